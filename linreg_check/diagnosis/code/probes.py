"""Change the data in a plain way, and see whether the student's result follows the right one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from linreg_helpers.inputs import Floats

from ...paper import stream
from ...verdict import Finding
from ..problem import are_flags
from ..values import items
from .trials import Trials

SHIFT = 10
ROWS_TRIED = 4
FACTORS = {1: "stay the same", -1: "change only in sign", 2: "double", 0.5: "halve"}
FACTORS |= {4: "be multiplied by four", 0.25: "be divided by four"}
MOST_ITEMS = 3  # of an answer, that are followed one by one
Inputs = dict[str, Any]
Change = Callable[[Floats], Floats]


class Test(NamedTuple):
    change: Change
    when: str
    cause: str
    question: str


TESTS = [
    Test(
        lambda values: 2 * values,
        "every value of {} is doubled",
        "the wrong units",
        "Follow the units through each step. Where do they go astray?",
    ),
    Test(
        lambda values: values + SHIFT,
        f"{SHIFT} is added to every value of {{}}",
        "a result that depends on where zero is",
        "Look at each mean and each intercept. Is it the one that belongs there?",
    ),
    Test(
        np.negative,
        "every value of {} changes sign",
        "treating the two signs differently",
        "Does your code treat both directions as it should?",
    ),
]


class Column(NamedTuple):
    """A table's column, or a function's argument."""

    input: str
    name: Any
    label: str

    def is_a_size(self, inputs: Inputs) -> bool:
        return self.name is not None and not (inputs[self.input][self.name] < 0).any()

    def changed(self, inputs: Inputs, change: Change) -> Inputs:
        whole = inputs[self.input].copy()
        if self.name is None:
            whole = whole.astype(float)
            whole[:] = change(np.asarray(whole))
        else:
            whole[self.name] = change(whole[self.name].to_numpy(float))
        return inputs | {self.input: whole}


def probed(trials: Trials) -> Finding | None:
    """Each finding is a fact about the student's code, which they can try for themselves."""
    right = trials.failing.right
    if trials.unedited is None or are_flags(right) or _holds_a_choice(right):
        return None
    prober, shared = _Prober(trials), []
    for column in _columns(prober.inputs):
        match prober.dependence(column, _scrambled):
            case True, False:
                message = (
                    f"Your result stays the same when {column.label} changes, and the right one "
                    "does not. Is it left out, or is its effect lost?"
                )
                return Finding("wrong", message, "data not used")
            case False, True:
                message = (
                    f"Your result changes when {column.label} does, and the right one does not. "
                    "Is that the data that the question means?"
                )
                return Finding("wrong", message, "the wrong data")
            case True, True:
                shared.append(column)
    return next(filter(None, prober.on_columns(shared)), None)


class _Prober:
    def __init__(self, trials: Trials) -> None:
        assert trials.unedited is not None
        self.trials, self.inputs = trials, trials.failing.inputs
        self.before = trials.failing.right, trials.unedited

    def dependence(
        self, column: Column, change: Callable[[Floats, int], Floats]
    ) -> tuple[bool, ...] | None:
        """Whether the right result moves, and whether the student's does."""

        def moves(turn: int) -> tuple[bool, ...] | None:
            after = self.trials.on(column.changed(self.inputs, lambda each: change(each, turn)))
            pairs = zip(self.before, after or (), strict=False)
            return after and tuple(not _agree(*two, 1e-9) for two in pairs)

        # A count can stay where it is by luck, so a difference has to show more than once.
        first = moves(0)
        is_settled = not first or first[0] == first[1] or first == moves(1) == moves(2)
        return first if is_settled else None

    def on_columns(self, columns: list[Column]) -> Iterator[Finding | None]:
        for column in [] if self.trials.is_coarse else columns[-2:]:
            rows = len(self.inputs[column.input])
            for row in np.unique(np.linspace(0, rows - 1, ROWS_TRIED).astype(int)):
                yield self._row_left_out(column, row)
        for change, when, cause, question in TESTS:
            for column in reversed(columns):  # a response is usually listed last
                if change is np.negative and column.is_a_size(self.inputs):
                    continue
                inputs = column.changed(self.inputs, change)
                yield self._failing(inputs, when.format(column.label), cause, question)
        yield self._failing(
            _upside_down(self.inputs),
            "the rows come in reverse order",
            "depending on the rows' order",
            "Which step relies on it?",
        )

    def _row_left_out(self, column: Column, row: int) -> Finding | None:
        def in_one_row(values: Floats, turn: int) -> Floats:
            values = values.copy()
            values[row] += (3, -7, 20)[turn] * (np.nanstd(values) + 1)
            return values

        if self.dependence(column, in_one_row) != (True, False):
            return None
        message = (
            f"Your result stays the same when {column.label} changes at position {row}, and the "
            "right one does not. Does every row count in your code?"
        )
        return Finding("wrong", message, "the wrong rows")

    def _failing(self, inputs: Inputs, when: str, cause: str, question: str) -> Finding | None:
        right, theirs = self.before
        after = self.trials.on(inputs)
        if not after or not right.shape == theirs.shape == after[0].shape == after[1].shape:
            return None
        parts: list[tuple[Any, str]] = [(..., "the result")]
        if right.ndim == 1 and right.size <= MOST_ITEMS:
            parts += [(i, items([i], right)) for i in range(right.size)]
        for part, subject in parts:
            for response, should in _RESPONSES:
                holds = _agree(response(right[part]), after[0][part], 1e-9)
                if holds and not _agree(response(theirs[part]), after[1][part], 1e-4):
                    message = (
                        f"Here is a test that your code fails. When {when}, {subject} should "
                        f"{should}, and yours does not. {question}"
                    )
                    return Finding("wrong", message, cause)
                if holds:
                    break
        return None


_RESPONSES: list[tuple[Change, str]] = [
    *((partial(np.multiply, factor), words) for factor, words in FACTORS.items()),
    (lambda values: values + SHIFT, f"go up by {SHIFT}"),
    (lambda values: values - SHIFT, f"go down by {SHIFT}"),
    (lambda values: values[::-1] if np.ndim(values) else values, "come in reverse order too"),
]


def _holds_a_choice(right: Floats) -> bool:
    """A whole number beside a measured one is often meant to be typed, so it follows no data."""
    return right.size <= MOST_ITEMS and len(set(np.ravel(right == right.round()))) > 1


def _columns(inputs: Inputs) -> Iterator[Column]:
    tables = [value for value in inputs.values() if hasattr(value, "columns")]
    names = [name for table in tables for name in table.columns]
    for name, value in inputs.items():
        if hasattr(value, "columns"):
            for each in value.select_dtypes("number"):
                where = f" in `{name}`" if names.count(each) > 1 else ""
                yield Column(name, each, f"`{each}`{where}")
        elif getattr(value, "ndim", 0) and value.dtype.kind in "fi":
            yield Column(name, None, f"`{name}`")


def _scrambled(values: Floats, turn: int) -> Floats:
    """Other values of the same kind, with any gaps where they were."""
    return values * stream("probe", turn).uniform(0.5, 1.5, values.shape)


def _upside_down(inputs: Inputs) -> Inputs:
    def flipped(value: Any) -> Any:
        if hasattr(value, "iloc"):
            return value.iloc[::-1].set_axis(value.index)
        return value[::-1] if np.ndim(value) else value

    return {name: flipped(value) for name, value in inputs.items()}


def _agree(one: Any, other: Any, tolerance: float) -> bool:
    if np.shape(one) != np.shape(other):
        return False
    return bool(np.abs(one - other).max() <= tolerance * np.abs([one, other]).max() + 1e-10)
