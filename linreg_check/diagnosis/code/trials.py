"""Run a version of the student's program, and see whether it gives the right answer."""

import ast
import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from linreg_helpers.inputs import Floats

from ...answer import Answer
from ...compare import close, numbers
from ...key import Question
from ...paper import Paper, stream
from ..problem import Problem
from . import seal
from .program import Program
from .replay import ANSWER, Replay, Run
from .seal import Inert, OutOfTime, Seal

SHORTEST_TRIAL = 0.03  # seconds that any trial is allowed
OTHER_DRAWS = 3


class Trials:
    """Any of its methods raises OutOfTime once the seal's first deadline has passed."""

    def __init__(self, problem: Problem, answer: Answer, program: Program, guard: Seal) -> None:
        self.problem, self.program, self.guard = problem, program, guard
        self.paper, self.question, self.deadline = problem.paper, problem.question, guard.deadline
        self.rights = [numbers(case.right) for case in self.paper.expected[self.question.name]]
        shown = [numbers(r.value) if r.form == "numbers" else None for r in answer.results]
        # A case that the student's code fails comes first, since most edits fail there too.
        self.cases = sorted(range(len(shown)), key=lambda case: self.is_right(shown[case], case))
        self.shown = shown[self.cases[0]]
        started = seal.clock()
        self.patience = self.deadline - started
        self.replay = self._replay(self.paper, program.module.body)
        self.unedited = self.result(self.prepared(program.module.body), self.cases[0], nan=True)
        self.patience = 4 * (seal.clock() - started) + SHORTEST_TRIAL

    @property
    def is_faithful(self) -> bool:
        """Whether the program gives here what it gave in the notebook."""
        if self.shown is None or self.unedited is None:
            return self.shown is None and self.unedited is None
        return is_same(self.unedited, self.shown)

    @cached_property
    def is_coarse(self) -> bool:
        """Whether so few answers are possible that some edit could hit the right one by luck."""
        right = self.problem.right
        if self.question.kind == "function":
            return False
        steps = (10.0**-d for d in range(4) if np.allclose(right, right.round(d), 1e-12, 0))
        has_few_digits = np.abs(right).max() < 2000 * next(steps, 0)
        return self.problem.is_by_hand or bool(has_few_digits)

    def prepared(self, statements: Sequence[ast.stmt]) -> Run | None:
        with suppress(SyntaxError, TypeError, ValueError):  # such as `return` outside its function
            return self.replay.prepared(statements)
        return None

    def result(
        self, run: Run | None, case: int, extra: Mapping[str, Any] = {}, nan: bool = False
    ) -> Floats | None:
        """None if it fails. So does making a NaN, which would have LAPACK print a complaint."""
        self.guard.deadline = self.deadline
        self.guard.tick()
        self.guard.deadline = min(self.deadline, seal.clock() + self.patience)
        faults: Any = "ignore" if nan else "raise"
        with suppress(Exception, SystemExit, OutOfTime), np.errstate(all=faults, under="ignore"):
            value = run(extra) if run else None
            if self.question.kind == "function":
                value = value(*copy.deepcopy(self.paper.cases[self.question.name][case]))  # type: ignore[misc]
            return None if value is None else numbers(value)
        return None

    def is_right(self, result: Floats | None, case: int) -> bool:
        return result is not None and close(result, self.rights[case], self.question)

    def holds_up(self, run: Run | None, statements: Sequence[ast.stmt]) -> bool:
        """Whether a program that is right on the first case is right on more than luck."""
        if not all(self.is_right(self.result(run, case), case) for case in self.cases[1:]):
            return False
        for paper in self._other_papers if self.is_coarse else ():
            self.guard.deadline = self.deadline
            try:
                replay = self._replay(paper, [*self.program.behind(statements), *statements])
                result = numbers(replay.before[-1][ANSWER])
            except Exception:
                return False
            if not close(result, Problem(paper, self.question).right, self.question):
                return False
        return True

    @cached_property
    def failing(self) -> Problem:
        """The case that every edit is tried on first."""
        return Problem(self.paper, self.question, self.cases[0])

    def on(self, inputs: dict[str, Any]) -> tuple[Floats, Floats] | None:
        """The right result and the student's, from other inputs. None if either fails."""
        self.guard.deadline, statements = self.deadline, self.program.module.body
        self.guard.tick()
        with suppress(Exception, SystemExit):
            if self.question.kind == "function":
                right = self.question.expected(*copy.deepcopy(list(inputs.values()))).right
                theirs = self.replay.prepared(statements)({})(*copy.deepcopy(list(inputs.values())))
            else:
                paper = Paper(self.paper.key, "", self.paper.tables | inputs)
                _work_out(paper, self.question)
                right, replay = Problem(paper, self.question).right, self._replay(paper, statements)
                is_whole = replay.failures == self.replay.failures
                theirs = replay.before[-1][ANSWER] if is_whole else np.nan
            both = numbers(right), numbers(theirs)
            return both if all(np.isfinite(each).all() for each in both) else None
        return None

    @cached_property
    def _other_papers(self) -> list[Paper]:
        papers = []
        for i in range(OTHER_DRAWS):
            draw, paper = stream("another", i), Paper(self.paper.key, "", dict(self.paper.tables))
            for table in self.problem.inputs:
                while (drawn := self.paper.key.tables[table](draw)) is None:
                    self.guard.tick()
                paper.tables[table] = drawn
            _work_out(paper, self.question)
            papers.append(paper)
        return papers

    def _replay(self, paper: Paper, statements: Sequence[ast.stmt]) -> Replay:
        notebook, tables = self.program.notebook, dict(paper.tables)
        work = SimpleNamespace(data=tables["data"], tables=tables, check=Inert(), hint=Inert())
        own = {k: v for k, v in notebook.names.items() if k[:1] != "_" and k not in ("In", "Out")}
        start = own | dict.fromkeys(notebook.work, work) | {"__numpy__": np}
        return Replay(self.guard, statements, start)


def is_same(one: Floats, other: Floats) -> bool:
    return one.shape == other.shape and np.allclose(one, other, 1e-9, 0, equal_nan=True)


def _work_out(paper: Paper, question: Question) -> None:
    for earlier in question.needs:
        if earlier in paper.key.questions:
            _work_out(paper, paper.key.questions[earlier])
    paper.expected[question.name] = [paper.work_out(question)]
