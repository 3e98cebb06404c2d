"""A question on one student's data, or on one trial of their function."""

import inspect
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from linreg_helpers.inputs import Floats

from ..compare import numbers
from ..key import Question
from ..paper import Paper


@dataclass(frozen=True, eq=False)
class Problem:
    paper: Paper
    question: Question
    trial: int = 0

    def __hash__(self) -> int:
        return hash((id(self.paper), self.question.name, self.trial))

    def __eq__(self, other: object) -> bool:
        is_same_paper = isinstance(other, Problem) and other.paper is self.paper
        return is_same_paper and hash(other) == hash(self)

    @cached_property
    def right(self) -> Floats:
        return numbers(self.paper.expected[self.question.name][self.trial].right)

    @property
    def is_by_hand(self) -> bool:
        return self.question.decimals is not None

    @property
    def is_interval(self) -> bool:
        words = " ".join([self.question.name, *self.question.hints])
        is_named_so = bool(re.search("interval|limits", words, re.IGNORECASE))
        return is_named_so and self.right.shape == (2,) and self.right[0] < self.right[1]

    @cached_property
    def inputs(self) -> dict[str, Any]:
        """A function's arguments, or the tables that a value comes from in the end."""
        if self.question.kind == "function":
            names = inspect.signature(self.question.solve).parameters
            return dict(zip(names, self.paper.cases[self.question.name][self.trial], strict=False))
        found = {}
        for name in self.question.needs:
            if name in self.paper.tables:
                found[name] = self.paper.tables[name]
            else:
                found |= Problem(self.paper, self.paper.key.questions[name]).inputs
        return found


def are_flags(values: Floats) -> bool:
    """Whether each is a yes or a no."""
    return values.ndim == 1 and bool(((values == 0) | (values == 1)).all())
