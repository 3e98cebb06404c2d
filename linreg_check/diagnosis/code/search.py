"""Try edits until one makes the answer right, and say where it was without saying what it was."""

import ast
import copy
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, islice
from typing import Any

import numpy as np

from linreg_helpers.inputs import Floats

from ...answer import Answer
from ...compare import close, numbers
from ...statements import names_used
from ...verdict import Finding
from ..formula.reading import formula
from ..problem import Problem
from . import seal
from .edits import Edit
from .last_step import in_last_step
from .probes import probed
from .program import Notebook, Program
from .seal import OutOfTime, sealed
from .trees import name, replaced
from .trials import Trials, is_same
from .vocabulary import Seen, Vocabulary

PLAIN = 1.45  # the dearest edits that are tried before whole parts are replaced, and in pairs
MOST_LOOKS = 30  # at the values of one expression
MOST_PAIRED = 50
KEPT_BACK = 0.3  # of the time, for narrowing down a slip that no edit mends
STALE = Finding(
    "wrong",
    "Your code gives the right answer when its lines are run afresh. Has something changed one of "
    "its values since? Run its cells again, from the top.",
    "cells run out of order",
)


def mend(
    problem: Problem,
    answer: Answer,
    notebook: Notebook,
    seconds: float,
    thorough: bool,
    is_unexplained: bool,
) -> Finding | None:
    """Unless `thorough`, only single edits are tried."""
    end = seal.clock() + seconds
    # A student's code can be anything, and a check must still give its verdict.
    with suppress(OutOfTime, Exception), sealed() as guard, np.errstate(all="ignore"):
        guard.deadline, program = end, Program(notebook)
        if program.is_typed:
            return None
        trials = Trials(problem, answer, program, guard)
        if trials.is_faithful:
            search = _Search(program, trials)
            trials.deadline = end - KEPT_BACK * seconds * is_unexplained
            with suppress(OutOfTime):
                if found := search.run(thorough):
                    return found
            trials.deadline = end
            return search.narrowed() if is_unexplained else None
        is_value = problem.question.kind == "value" and not trials.is_coarse
        return STALE if is_value and trials.is_right(trials.unedited, 0) else None
    return None


class _Search:
    def __init__(self, program: Program, trials: Trials) -> None:
        self.program, self.trials, self.case = program, trials, trials.cases[0]
        self.nearer: list[Edit] = []  # edits that seem to remove one fault of two
        right, expected = trials.rights[self.case], trials.paper.expected[trials.question.name]
        self.one_fault = [
            -right,
            right**2,
            right / 2,
            *(numbers(w.value) for w in expected[self.case].wrongs),
        ]
        self.seen = self._watched()

    def run(self, thorough: bool) -> Finding | None:
        values = self.trials.replay.before[-1]
        edits = self.program.edits(
            Vocabulary(self.trials.problem, self.program.module, values, self.seen)
        )
        thorough = thorough and not self.trials.is_coarse
        plain = [edit for edit in edits if self.program.cost(edit) <= PLAIN]
        waiting, halfway = iter(edits), (seal.clock() + self.trials.deadline) / 2
        for edit in islice(waiting, len(plain)):
            if found := self._one_of([edit]):
                return found
            if thorough and seal.clock() > halfway:
                break
        if not thorough:
            return self._one_of(waiting)
        if part := self._wrong_part():
            with suppress(OutOfTime):  # an edit says more than a part does, if there is time for it
                return self._one_of(waiting) or part
            return part
        return self._one_of(waiting) or self._two_of(self._pairs(edits, plain))

    def narrowed(self) -> Finding | None:
        """What can still be said when no edit mends it."""
        step, test = in_last_step(self.trials.failing, self.program, self.seen), None
        with suppress(OutOfTime):
            test = probed(self.trials)
        if step and test:
            return test._replace(message=f"{step.message}\n{test.message}")
        return step or test

    def _watched(self) -> dict[ast.AST, Seen]:
        """What each expression came to, which rules out most edits without trying them."""
        nodes = list(self.program.values())
        seen: dict[ast.AST, Seen] = {}

        def watch(index: int, value: Any) -> Any:
            known = seen.setdefault(nodes[index], Seen())
            if known.looks < MOST_LOOKS:
                known.add(value)
            return value

        changes: dict[ast.AST, Any] = {
            node: ast.Call(name("__watch__"), [ast.Constant(i), node], [])
            for i, node in enumerate(nodes)
        }
        run = self.trials.prepared(replaced(self.program.module, changes).body)
        self.trials.result(run, self.case, {"__watch__": watch}, nan=True)
        return seen

    def _one_of(self, edits: Iterable[Edit]) -> Finding | None:
        for edit in edits:
            if self._mends(edit):
                message = f"One change would make it right. Look at {self._pointer(edit)}"
                return Finding("wrong", message, edit.kind.cause)
        return None

    def _pairs(self, edits: Sequence[Edit], plain: Sequence[Edit]) -> Iterator[tuple[Edit, Edit]]:
        yield from ((first, second) for second in edits for first in self.nearer[:3])
        pairs = combinations(plain[:MOST_PAIRED], 2)
        yield from sorted(pairs, key=lambda two: sum(map(self.program.cost, two)))

    def _two_of(self, pairs: Iterable[tuple[Edit, Edit]]) -> Finding | None:
        for pair in pairs:
            if pair[0].changes.keys().isdisjoint(pair[1].changes) and self._mends(*pair):
                in_order = sorted(pair, key=lambda edit: getattr(edit.at, "lineno", 0))
                first, second = map(self._pointer, in_order)
                message = f"Two changes would make it right. Look at {first}\nThen at {second}"
                return Finding("wrong", message, in_order[0].kind.cause)
        return None

    def _wrong_part(self) -> Finding | None:
        """The smallest expression which, given the value of a known quantity, mends the answer."""
        trials = self.trials

        @cache
        def known(case: int) -> dict[tuple[str, int], Any]:
            return dict(_quantities(Problem(trials.paper, trials.question, case)))

        def is_right(run: Any, label: tuple[str, int], case: int) -> bool:
            part = {"__part__": copy.copy(known(case).get(label))}
            return trials.is_right(trials.result(run, case, part), case)

        functions = [s for s in self.program.editable if isinstance(s, ast.FunctionDef)]
        outside = {name for function in functions for name in names_used(function)}
        nodes = [node for node in self.seen if not isinstance(node, ast.Name) or node.id in outside]
        for node in sorted(nodes, key=lambda each: sum(1 for _ in ast.walk(each))):
            shape = self.seen[node].shape
            labels = [
                label for label, value in known(self.case).items() if np.shape(value) == shape
            ]
            if labels:
                run = trials.prepared(replaced(self.program.module, {node: name("__part__")}).body)
            for label in labels:
                if all(is_right(run, label, case) for case in trials.cases):
                    message = (
                        f"Look at {self.program.place(node)}. Is it meant to be {label[0]}? "
                        "It comes to something else. The rest is right."
                    )
                    return Finding("wrong", message, f"a wrong formula for {label[0]}")
        return None

    def _pointer(self, edit: Edit) -> str:
        return f"{self.program.place(edit.at)}. {edit.kind.question}"

    def _mends(self, *edits: Edit) -> bool:
        statements = self.program.edited(*edits)
        run = self.trials.prepared(statements)
        result = self.trials.result(run, self.case)
        if self.trials.is_right(result, self.case):
            return self.trials.holds_up(run, statements)
        if len(edits) == 1 and result is not None and self._is_nearer(result):
            self.nearer += edits
        return False

    def _is_nearer(self, result: Floats) -> bool:
        """Whether what is left is a listed mistake, or more of the items are right."""
        before, right = self.trials.unedited, self.trials.rights[self.case]
        if before is not None and result.shape == right.shape == before.shape and result.ndim:
            rightly = [
                np.sum(np.abs(each - right) <= 1e-6 * np.abs(right)) for each in (result, before)
            ]
            if rightly[0] > rightly[1]:
                return True
        has_one_fault = any(
            result.shape == value.shape
            and abs(result.flat[0] - value.flat[0]) <= 1e-3 * abs(value.flat[0])
            and close(result, value, self.trials.question)
            for value in self.one_fault
            if value.size
        )
        return has_one_fault and (before is None or not is_same(result, before))


def _quantities(problem: Problem) -> Iterator[tuple[tuple[str, int], Any]]:
    """The named steps towards the answer, each labelled by its name and its turn with that name."""
    root, quantities = formula(problem)
    used, names = set(root.walk(set())), list[str]()
    for term in sorted(quantities.named, key=lambda each: each not in used):
        is_the_answer = close(np.asarray(term.value), problem.right, problem.question)
        if not is_the_answer and term.kind not in ("column", "cell"):
            yield (term.name, names.count(term.name)), term.value
            names.append(term.name)
