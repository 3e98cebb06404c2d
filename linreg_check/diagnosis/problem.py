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


@dataclass(frozen=True)
class Problem:
    paper: Paper
    question: Question
    trial: int = 0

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
