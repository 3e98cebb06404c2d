"""What a wrong answer to an earlier question leads to in a later one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from linreg_helpers.inputs import Floats

from ..compare import numbers
from ..key import Question
from ..mistake import Wrong
from ..paper import Paper


def inherited(paper: Paper, question: Question) -> Iterator[tuple[str, Wrong]]:
    """Each listed mistake of an earlier question, with that question's name."""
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
