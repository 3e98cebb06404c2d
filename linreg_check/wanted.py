"""The form that a question wants. It gives nothing away, so an exam can check it at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .answer import Answer
from .compare import numbers
from .verdict import Finding

ERROR = "an error in the code"


@dataclass(frozen=True)
class Wanted:
    kind: str
    decimals: int | None = None
    options: Sequence[str] = ()
    shapes: Sequence[Sequence[int]] = ()  # of the value, or of a function's result on each case

    def slip(self, answer: Answer) -> Finding | None:
        """What keeps an answer from being compared with the key, if anything does."""
        if answer.form == "blank":
            return Finding("blank", "Replace the `...` with your answer.")
        if answer.form == "error":
            return _failure(answer)
        if self.kind == "written" and answer.form != "text":
            message = "Write your answer in sentences, between the quotes."
            return Finding("wrong", message, "not text")
        if self.kind == "choice" and not self.chosen(answer):
            options = ", ".join(f'`"{option}"`' for option in self.options)
            return Finding("wrong", f"Answer with one of {options}, in quotes.", "not an option")
        if self.kind == "function":
            return self._slip_in_function(answer)
        return _not_numbers(answer, "Your answer") if self.kind == "value" else None

    def wrong_shape(self, answer: Answer) -> Finding | None:
        for result, shape in zip(answer.results, self.shapes, strict=False):
            if (given := numbers(result.value).shape) != tuple(shape):
                message = f"The shape is wrong: {_count(given)}, where {_count(shape)} should be."
                if self.decimals and not shape and given == (2,):
                    message += " Python writes decimals with a point, not a comma."
                return Finding("wrong", message, "wrong shape")
        return None

    def chosen(self, answer: Answer) -> str:
        """The one option that an answer names, as in "b", "(B)" or "b. stay the same"; or ""."""
        if answer.form == "numbers" and np.ndim(answer.value) == 0:
            answer = Answer("text", f"{answer.value:g}")
        text = answer.value.lower().strip("().* ") if answer.form == "text" else ""
        if text in self.options:
            return text
        any_option = "|".join(map(re.escape, self.options))
        named = re.fullmatch(
            rf"(?:option|answer|choice)?[\s:(*]*({any_option})(?:\s*[.):*–—-]+(\s.*)?)?", text, re.S
        )
        another = rf"(?<![\w.])({any_option})[.):](\s|$)|^\W*((or|and)\W+)?({any_option})\W*$"
        return named[1] if named and not re.search(another, named[2] or "") else ""

    def _slip_in_function(self, answer: Answer) -> Finding | None:
        if answer.form != "calls" or len(answer.calls) != len(self.shapes):
            message = "Pass the function itself, by its name alone, with no brackets after it."
            return Finding("wrong", message, "not a function")
        for call in answer.calls:
            if call.form == "error":
                return _failure(call)
            if call.form == "nothing":
                message = "returns nothing. End it with `return`: printing is not enough."
                return Finding("wrong", f"Your function {message}", "no return")
            if slip := _not_numbers(call, "Your function's result"):
                return slip
        return None


def _failure(answer: Answer) -> Finding:
    return Finding("error", f"Your code {answer.value}", ERROR)


def _not_numbers(answer: Answer, subject: str) -> Finding | None:
    if answer.form == "numbers":
        if np.isfinite(answer.value).all():
            return None
        message = "holds NaN or infinity. Look for missing values, or a division by zero."
        return Finding("wrong", f"{subject} {message}", "NaN")
    message = {
        "text": "is text. Give the number itself, with no quotes.",
        "nothing": "is `None`. Assign the value itself: `print` returns nothing.",
        "blank": "still holds a `...`.",
    }.get(answer.form, f"is of type `{answer.value}`, which is not the number or numbers wanted.")
    return Finding("wrong", f"{subject} {message}", "not a number")


def _count(shape: Sequence[int]) -> str:
    if len(shape) > 1:
        return f"a {'×'.join(map(str, shape))} table"
    return f"{shape[0]} numbers" if shape else "one number"
