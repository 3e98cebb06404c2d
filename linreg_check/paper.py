"""One student's version of a set: their data, and what each answer should be."""

from __future__ import annotations

import copy
import hashlib
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from . import portable
from .compare import close, numbers
from .key import Expected, Key, Question
from .wanted import Wanted

if TYPE_CHECKING:
    import pandas as pd

MOST_DRAWS = 300
CASES = 4  # calls of a student's function, before those of `also_try`
MARGIN = 5  # tolerances that must separate any two recognised answers


@dataclass
class Paper:
    key: Key
    student: str
    tables: dict[str, pd.DataFrame]
    cases: dict[str, list[tuple[Any, ...]]] = field(default_factory=dict)
    # One entry for each case of a function; one in all for any other question.
    expected: dict[str, list[Expected]] = field(default_factory=dict)

    @cached_property
    def digests(self) -> dict[str, str]:
        """For each question, a digest of the data that it is answered on."""
        of_cases = {name: portable.digest(cases) for name, cases in self.cases.items()}
        return dict.fromkeys(self.key.questions, portable.digest(self.tables)) | of_cases

    def wanted(self, name: str) -> Wanted:
        question, rights = self.key.questions[name], [case.right for case in self.expected[name]]
        if question.kind == "written":
            return Wanted("written")
        if question.kind == "choice":
            options = sorted({str(rights[0]).lower(), *question.wrong_options})
            return Wanted("choice", options=options)
        return Wanted(question.kind, question.decimals, shapes=[numbers(r).shape for r in rights])

    def work_out(self, question: Question, **instead: Any) -> Expected:
        """A question's answer, from the right earlier values or from those given instead."""
        known = {name: each[0].right for name, each in self.expected.items()} | instead
        return question.expected(
            *(self.tables[n].copy() if n in self.tables else known[n] for n in question.needs)
        )


def normal_id(student: object) -> str:
    """An id without the differences of case, spacing and encoding that typing brings."""
    text = "" if student is None or student is ... else str(student)
    return unicodedata.normalize("NFKC", text).strip().casefold()


def stream(*words: object) -> np.random.RandomState:
    """Random numbers fixed by the words. NumPy has frozen RandomState, but not Generator."""
    digest = hashlib.sha256("\0".join(map(str, words)).encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))


def deal(key: Key, set_name: str, student: object = "") -> Paper:
    """Draw the student's data, again if need be, until every mistake can be told apart."""
    seed = set_name, normal_id(student)
    tables = {name: _draw(recipe, *seed, name) for name, recipe in key.tables.items()}
    paper = Paper(key, normal_id(student), {name: next(draws) for name, draws in tables.items()})
    for question in key.questions.values():
        if question.kind == "function":
            _deal_cases(paper, question, *seed)
    settled: set[str] = set()  # questions that their tables, as they stand, are known to suit
    for _ in range(MOST_DRAWS):
        question, clash = _first_clash(paper, settled)
        if not clash:
            for name, expected in paper.expected.items():
                paper.expected[name] = _reportable(key.questions[name], expected)
            return paper
        redrawn = tables_behind(key, question)
        paper.tables |= {name: next(tables[name]) for name in redrawn}
        settled = {
            name for name in settled if not redrawn & tables_behind(key, key.questions[name])
        }
    raise _no_fit(question, clash)


def _draw(recipe: Any, *seed: str) -> Any:
    draw, refusals = stream(*seed), 0
    while refusals < 10 * MOST_DRAWS:
        table = recipe(draw)
        refusals = refusals + 1 if table is None else 0
        if table is not None:
            # Python in the browser has 32-bit integers, whose squares overflow.
            narrow = [c for c, t in table.dtypes.items() if t.kind == "i" and t != np.int64]
            yield table.astype(dict.fromkeys(narrow, "int64")) if narrow else table.copy()
    raise ValueError(f"The recipe for {recipe.__name__} keeps returning None. Loosen its test.")


def _deal_cases(paper: Paper, question: Question, *seed: str) -> None:
    draw = stream(*seed, question.name)
    for _ in range(MOST_DRAWS):
        cases = [question.cases(draw) for _ in range(CASES)]
        expected = _on_cases(question, cases)
        if not (clash := _clash(question, expected)):
            more = [recipe(draw) for recipe in question.also_try]
            paper.cases[question.name] = cases + more
            paper.expected[question.name] = expected + _on_cases(question, more)
            return
    raise _no_fit(question, clash)


def _on_cases(question: Question, cases: list[tuple[Any, ...]]) -> list[Expected]:
    if not all(isinstance(case, tuple) for case in cases):
        raise ValueError(f"The cases of {question.name} must be tuples of arguments.")
    return [question.expected(*copy.deepcopy(case)) for case in cases]


def _first_clash(paper: Paper, settled: set[str]) -> tuple[Question, str]:
    for question in paper.key.questions.values():
        if question.kind == "function" or question.name in settled:
            continue
        paper.expected[question.name] = expected = [paper.work_out(question)]
        if question.kind == "value" and (clash := _clash(question, expected)):
            return question, clash
        settled.add(question.name)
    return question, ""


def _clash(question: Question, expected: list[Expected]) -> str:
    """Which two answers cannot be told apart, if any."""
    titles = ["the right answer", *(w.mistake.title for w in expected[0].wrongs if w.steers)]
    answers = [[e.right, *(w.value for w in e.wrongs if w.steers)] for e in expected]
    values = [[numbers(answer) for answer in case] for case in answers]
    if not np.isfinite(np.concatenate([value.ravel() for case in values for value in case])).all():
        return "an answer is not a finite number"
    for i, j in combinations(range(len(titles)), 2):
        if all(close(case[j], case[i], question, MARGIN) for case in values):
            return f"{titles[j]} gives the same as {titles[i]}"
    return ""


def _reportable(question: Question, expected: list[Expected]) -> list[Expected]:
    """Without the mistakes that this student's data cannot tell from another answer."""
    if not (wrongs := expected[0].wrongs) or question.kind == "choice":
        return expected
    values = [[numbers(e.wrongs[i].value) for e in expected] for i in range(len(wrongs))]
    rights = [numbers(e.right) for e in expected]

    def is_clear(i: int) -> bool:
        if wrongs[i].steers and not expected[0].accepted and len(expected) == 1:
            return True  # the draw has seen to that
        if any(close(values[i][0], numbers(fair), question) for fair in expected[0].accepted):
            return False
        rivals = [] if wrongs[i].steers else [rights, *values[:i], *values[i + 1 :]]
        return all(np.isfinite(value).all() for value in values[i]) and not any(
            all(close(a, b, question, MARGIN) for a, b in zip(values[i], rival, strict=True))
            for rival in rivals
        )

    clear = [i for i in range(len(wrongs)) if is_clear(i)]
    return [replace(e, wrongs=tuple(e.wrongs[i] for i in clear)) for e in expected]


def tables_behind(key: Key, question: Question) -> set[str]:
    behind = set(question.needs) & set(key.tables)
    for name in set(question.needs) - behind:
        behind |= tables_behind(key, key.questions[name])
    return behind


def _no_fit(question: Question, clash: str) -> ValueError:
    return ValueError(f"In {MOST_DRAWS} draws, no data suited {question.name}: {clash}.")
