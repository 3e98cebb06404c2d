"""What a wrong answer to an earlier question leads to in a later one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from linreg_helpers.inputs import Floats

from ..compare import numbers
from ..key import Question
from ..mistake import Wrong
from ..paper import Paper
from .problem import Problem


def inherited(paper: Paper, question: Question) -> list[tuple[str, Wrong]]:
    """Each listed mistake of an earlier question, with that question's name."""
    return _remembered(Problem(paper, question))


@lru_cache(maxsize=32)
def _remembered(problem: Problem) -> list[tuple[str, Wrong]]:
    return list(_carried(problem.paper, problem.question))


def _carried(paper: Paper, question: Question) -> Iterator[tuple[str, Wrong]]:
    for name in question.needs:
        if earlier := paper.key.questions.get(name):
            own = [(name, wrong) for wrong in paper.expected[name][0].wrongs]
            for source, wrong in [*own, *inherited(paper, earlier)]:
                if (result := step(paper, question, {name: wrong.value})) is not None:
                    yield source, wrong.mistake.gives(result)


def step(paper: Paper, question: Question, earlier: dict[str, Any]) -> Floats | None:
    with suppress(Exception):  # a wrong earlier value need not suit the formula
        return numbers(paper.work_out(question, **earlier).right)
    return None
