"""A formula as a tree of terms, each of which knows its value and may have a name."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

FUNCTIONS = ["abs", "arccos", "cos", "degrees", "exp", "log", "log10", "sign"]
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "**": np.power,
    "negative": np.negative,
    "sqrt": np.sqrt,
    **{name: getattr(np, name) for name in FUNCTIONS},
    "sum": np.add.reduce,
    "pick": lambda values, rows: values[rows.astype(int)],
    "list": lambda *items: np.array(items),
    "routes": lambda first, *others: first,  # several ways to the same value
}


@dataclass(eq=False)
class Term:
    """`twin` is its value on slightly shaken data, where no two quantities agree by accident."""

    operation: str  # one of OPERATIONS, or for a leaf "number" or "given"
    parts: tuple[Term, ...] = ()
    name: str = ""
    kind: str = ""  # such as "mean", which the mean of x and the mean of y share
    family: list[Term] = field(default_factory=list, repr=False)  # what it might be taken for
    is_earlier: bool = False  # the answer to an earlier question
    data: tuple[Term, ...] = ()  # the columns that a named quantity is worked out from

    @cached_property
    def value(self) -> Any:
        return OPERATIONS[self.operation](*(part.value for part in self.parts))

    @cached_property
    def twin(self) -> Any:
        return OPERATIONS[self.operation](*(part.twin for part in self.parts))

    @cached_property
    def is_constant(self) -> bool:
        return self.operation != "given" and all(part.is_constant for part in self.parts)

    def walk(self, seen: set[Term]) -> Iterator[Term]:
        """Each term once, after its parts."""
        if self not in seen:
            seen.add(self)
            for part in self.parts:
                yield from part.walk(seen)
            yield self

    def __add__(self, other: Term | float) -> Term:
        return apply("+", self, other)

    def __sub__(self, other: Term | float) -> Term:
        return apply("-", self, other)

    def __rsub__(self, other: float) -> Term:
        return apply("-", other, self)

    def __mul__(self, other: Term | float) -> Term:
        return apply("*", self, other)

    def __truediv__(self, other: Term | float) -> Term:
        return apply("/", self, other)

    def __rtruediv__(self, other: float) -> Term:
        return apply("/", other, self)

    def __pow__(self, other: Term | float) -> Term:
        return apply("**", self, other)


def apply(operation: str, *parts: Term | float) -> Term:
    return Term(operation, tuple(p if isinstance(p, Term) else number(p) for p in parts))


def number(value: float) -> Term:
    return leaf(value, value, "number")


def leaf(value: Any, twin: Any, operation: str = "given") -> Term:
    term = Term(operation)
    term.value, term.twin = np.asarray(value, float)[()], np.asarray(twin, float)[()]
    return term


def sqrt(term: Term) -> Term:
    return apply("sqrt", term)


def total(term: Term) -> Term:
    return apply("sum", term)


def either_side(centre: Term, margin: Term) -> Term:
    return apply("list", centre - margin, centre + margin)
