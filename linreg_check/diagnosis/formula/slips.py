"""The slips that can be made in one term of a formula."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ... import mistakes
from ...verdict import ROUNDED
from .terms import OPERATIONS, Term

SIGN, LEFT_OUT, BRACKETS = "a wrong sign", "a term left out", "misplaced brackets"
POWER, OPERATION, QUANTITY = (
    "a square or a root",
    "a wrong operation",
    "a wrong quantity in the formula",
)
ARITHMETIC = "a slip in arithmetic"
EASILY_CONFUSED = [
    {"squares", "variance", "sd"},
    {"variance", "mean square"},
    {"products", "covariance"},
    {"covariance", "r"},
    {"slope", "intercept"},
    {"slope", "slope within"},
    {"r", "r squared"},
    {"mean", "total"},
    {"mean", "median", "midrange"},
    {"sd", "mean distance"},
    {"mean", "baseline", "other group"},
    {"rss", "rse", "slope se"},
    {"slope se", "intercept se"},
    {"residuals", "fitted", "deviations"},
    {"mae", "mse", "rmse", "rss"},
    {"slope interval", "mean interval", "case interval"},
]
# The mistakes that any set may list for a quantity, which apply wherever that quantity does.
CATALOGUE = {
    "variance": [mistakes.divides_by_n],
    "covariance": [mistakes.divides_by_n, mistakes.covariance_corner],
    "r": [mistakes.r_mixed_divisors, mistakes.r_without_root, mistakes.r_sign_lost],
    "slope": [
        mistakes.slope_swapped,
        mistakes.slope_mixed_divisors,
        mistakes.slope_mixed_divisors_reversed,
        mistakes.slope_inverted,
        mistakes.r_for_slope,
        mistakes.no_regression_to_the_mean,
        mistakes.no_intercept,
        mistakes.end_points_joined,
        mistakes.sorted_separately,
    ],
    "rse": [mistakes.rse_divides_by_n, mistakes.rse_divides_by_n_minus_1],
    "slope se": [mistakes.se_of_a_mean, mistakes.se_over_sd],
    "t star": [
        mistakes.multiplier_two,
        mistakes.multiplier_normal,
        mistakes.multiplier_n_minus_1,
        mistakes.multiplier_one_sided,
    ],
    "errors": [mistakes.residual_sign],
    "mse": [mistakes.broadcast_grid],
    "score": [mistakes.r_squared_swapped, mistakes.squared_correlation],
}
FITTED = {"rse", "slope se"}


class Slip(NamedTuple):
    value: Any  # what the term becomes
    cause: str
    did: str  # completes "Did you ...?"
    weight: float


def in_working(term: Term, by_hand: bool) -> Iterator[Slip]:
    """Slips in working the term out from its parts."""
    match term.operation, term.parts:
        case "+" | "-", (a, b):
            yield from _in_a_sum(term.operation, a, b)
        case "*", (a, b):
            yield from _in_a_product(a, b)
        case "/", (a, b):
            yield from _in_a_fraction(a, b)
        case "**", (a, b):
            yield from _in_a_power(a, b.value)
        case "sqrt", (a,):
            yield from _in_a_root(a)
        case "abs", (a,):
            yield Slip(a.value, SIGN, "keep the signs where only the sizes count", 0.8)
            yield Slip(a.value**2, POWER, "square where you should only drop the signs", 0.4)
        case "negative", (a,):
            yield Slip(a.value, SIGN, "lose a minus sign", 0.8)
        case "log", (a,):
            yield Slip(a.value, LEFT_OUT, "leave out a logarithm", 0.6)
            yield Slip(np.log10(a.value), OPERATION, "take a logarithm to base 10", 0.6)
        case "exp", (a,):
            yield Slip(a.value, LEFT_OUT, "forget to undo a logarithm", 0.6)
            yield Slip(10**a.value, OPERATION, "undo a natural logarithm with a power of 10", 0.6)
        case "degrees", (a,):
            yield Slip(a.value, "radians for degrees", "leave the angle in radians", 0.8)
        case "sum", (a,):
            yield from _in_a_total(a, by_hand)
        case "pick", (a, row) if not np.ndim(row.value):
            for i, other in enumerate(a.value):
                yield Slip(other, "the wrong row", "work with the wrong row", 0.3 if i else 0.5)


def in_using(term: Term, by_hand: bool) -> Iterator[Slip]:
    """Slips that put something else in the term's place."""
    value, it = term.value, describe(term)
    if term.operation == "number":
        yield from _in_a_constant(value)
    for rival in term.family:
        if (
            rival is not term
            and rival.name != term.name
            and np.shape(rival.value) == np.shape(value)
        ):
            cause = "a wrong divisor" if term.kind == "count" else QUANTITY
            yield Slip(
                rival.value, cause, f"use {rival.name} in place of {it}", likeness(term, rival)
            )
    if term.operation in ("+", "-", "/") and not np.ndim(value) and not term.name:
        yield Slip(value**2, POWER, f"square {it}, which should stay as it is", 0.2)
        yield Slip(value**0.5, POWER, f"take a root of {it}, which should stay as it is", 0.2)
    if term.operation == "-" and np.ndim(value) and not term.name:
        it = "the differences"
    elif not term.name or term.kind == "column":
        return
    if term.kind == "deviations":
        yield Slip(term.data[0].value, "not centring", f"use the values themselves, not {it}", 0.8)
    if np.ndim(value):
        for i in range(len(value) if by_hand else 0):
            yield Slip(
                value * np.where(np.arange(len(value)) == i, -1, 1),
                SIGN,
                f"get the sign of one of {it} wrong",
                0.25,
            )
        return
    if term.kind == "count" or (term.kind == "cell" and value == round(value)):
        for one in (1, -1):
            did = (
                "miscount the rows by one"
                if term.kind == "count"
                else f"use a number one away from {it}"
            )
            yield Slip(value + one, "out by one", did, 0.25)
    yield Slip(
        value**2,
        POWER,
        f"use the square of {it} in place of {it} itself",
        0.1 if term.kind == "count" else 0.3,
    )
    yield Slip(
        value**0.5,
        POWER,
        f"use the square root of {it} in place of {it} itself",
        0.1 if term.kind == "count" else 0.25,
    )
    yield Slip(-value, SIGN, f"give {it} the wrong sign", 0.3 if value < 0 else 0.05)
    if by_hand:
        for decimals in (2, 1, 0):
            if round(value, decimals):
                yield Slip(
                    round(value, decimals),
                    ROUNDED,
                    f"round {it} too early",
                    0.3 if decimals else 0.15,
                )
        for one in (1, -1) if term.kind == "mean" else ():
            yield Slip(value + one, ARITHMETIC, f"get {it} wrong by one", 0.15)


def catalogued(term: Term) -> Iterator[tuple[Any, Any]]:
    """Each mistake that is known for this quantity, and the value that it gives."""
    for mistake in CATALOGUE.get(term.kind, ()):
        if (term.kind in FITTED or mistake is mistakes.no_intercept) and "scipy" not in sys.modules:
            continue  # fitting would load SciPy, which takes seconds in a browser
        with suppress(ValueError, ZeroDivisionError):  # it need not suit these columns
            value = mistake(*(column.value for column in term.data)).value
            if term.kind == "t star":  # those mistakes give a whole margin
                value /= next(each.value for each in term.family if each.kind == "slope se")
            yield mistake, value


def describe(term: Term) -> str:
    """Its name, or a short formula. No more of the formula is given away than that."""
    if term.name:
        return term.name
    if term.operation == "number":
        return f"the {term.value:g}" if term.value in (1, 2) else "one of the question's numbers"
    words = [
        f"{p.value:g}" if p.operation == "number" and p.value in (1, 2) else p.name
        for p in term.parts
    ]
    if all(words) and len(" ".join(words)) < 20:
        match term.operation, words:
            case "+" | "-" | "/", (a, b) if " " not in a + b:
                return f"{a} {term.operation.replace('-', '−')} {b}"
            case "sqrt", (a,):
                return f"the root of {a}"
    return "one part of the formula"


def likeness(term: Term, rival: Term) -> float:
    if term.kind == rival.kind:
        return {"count": 0.7, "cell": 0.3}.get(term.kind, 0.4)
    is_close = any({term.kind, rival.kind} <= kinds for kinds in EASILY_CONFUSED)
    is_related = set(term.data) & set(rival.data) or term.kind == "slope within"
    return 0.5 if is_close and is_related else 0.02


def _in_a_sum(sign: str, a: Term, b: Term) -> Iterator[Slip]:
    join, one, other = OPERATIONS[sign], a.value, b.value
    if sign == "-":
        yield Slip(one + other, SIGN, "add where you should subtract", 0.6)
        yield Slip(other - one, SIGN, "subtract the wrong way round", 0.65)
        yield Slip(one + 0 * other, LEFT_OUT, f"forget to subtract {describe(b)}", 0.6)
    else:
        yield Slip(one - other, SIGN, "subtract where you should add", 0.4)
        yield Slip(one * other, OPERATION, "multiply where you should add", 0.15)
        yield Slip(one + 0 * other, LEFT_OUT, f"forget to add {describe(b)}", 0.6)
    yield Slip(other + 0 * one, LEFT_OUT, f"leave out {describe(a)}", 0.55)
    early = "add or subtract before you multiply or divide"
    if b.operation in ("*", "/"):
        value = OPERATIONS[b.operation](join(one, b.parts[0].value), b.parts[1].value)
        yield Slip(value, BRACKETS, early, 0.3)
    if a.operation in ("*", "/"):
        value = OPERATIONS[a.operation](a.parts[0].value, join(a.parts[1].value, other))
        yield Slip(value, BRACKETS, early, 0.2)
    if sign == "-" and b.operation in ("+", "-"):
        value = OPERATIONS[b.operation](one - b.parts[0].value, b.parts[1].value)
        yield Slip(value, BRACKETS, "subtract only the first term of a bracket", 0.55)


def _in_a_product(a: Term, b: Term) -> Iterator[Slip]:
    for kept, lost in [(a, b), (b, a)]:
        it = describe(lost)
        yield Slip(kept.value + 0 * lost.value, LEFT_OUT, f"forget to multiply by {it}", 0.6)
        yield Slip(
            kept.value / lost.value, OPERATION, f"divide by {it} where you should multiply", 0.3
        )
        if kept.operation in ("+", "-"):
            join, (c, d) = OPERATIONS[kept.operation], (part.value for part in kept.parts)
            for value in (join(c * lost.value, d), join(c, d * lost.value)):
                yield Slip(value, BRACKETS, "multiply only one term of a bracket", 0.35)
    yield Slip(a.value + b.value, OPERATION, "add where you should multiply", 0.25)


def _in_a_fraction(a: Term, b: Term) -> Iterator[Slip]:
    top, bottom, it = a.value, b.value, describe(b)
    yield Slip(
        bottom / top,
        "a fraction upside down",
        "turn a fraction upside down",
        0.1 if b.kind == "count" else 0.6,
    )
    yield Slip(top * bottom, OPERATION, f"multiply by {it} where you should divide", 0.35)
    yield Slip(top + 0 * bottom, LEFT_OUT, f"forget to divide by {it}", 0.65)
    if a.kind == "cell":
        yield Slip(1 / bottom, LEFT_OUT, f"leave out {a.name}", 0.4)
    did = "divide by only part of the bottom of a fraction, for want of brackets"
    if b.operation in ("+", "-", "*", "/"):
        value = OPERATIONS[b.operation](top / b.parts[0].value, b.parts[1].value)
        yield Slip(value, BRACKETS, did, 0.45)
    if a.operation in ("+", "-"):
        value = OPERATIONS[a.operation](a.parts[0].value, a.parts[1].value / bottom)
        yield Slip(value, BRACKETS, "divide only the last term on top of a fraction", 0.35)


def _in_a_power(a: Term, power: Any) -> Iterator[Slip]:
    base, it = a.value, describe(a)
    if np.ndim(power) or power != 2:
        for one in (1, -1):
            yield Slip(
                base ** (power + one), "out by one", "raise to a power that is out by one", 0.5
            )
        yield Slip(base * power, POWER, "multiply where you should raise to a power", 0.3)
        return
    for value in (base, np.abs(base)):
        yield Slip(value, POWER, f"forget to square {it}", 0.8)
        yield Slip(2 * value, POWER, f"double {it} where you should square", 0.3)
    yield Slip(base * np.abs(base), SIGN, "keep the minus when you squared a negative number", 0.5)
    if a.operation in ("+", "-", "*", "/"):
        join, (c, d) = OPERATIONS[a.operation], (part.value for part in a.parts)
        yield Slip(join(c**2, d**2), BRACKETS, "square the terms of a bracket one by one", 0.3)
        for value in (join(c**2, d), join(c, d**2)):
            yield Slip(value, BRACKETS, "square only part of a bracket", 0.25)


def _in_a_root(a: Term) -> Iterator[Slip]:
    yield Slip(a.value, POWER, f"leave out the square root{f' of {a.name}' if a.name else ''}", 0.9)
    yield Slip(a.value / 2, POWER, "halve where you should take a square root", 0.25)
    yield Slip(a.value**2, POWER, "square where you should take a square root", 0.25)
    if a.operation in ("+", "-", "*", "/"):
        join, (c, d) = OPERATIONS[a.operation], (part.value for part in a.parts)
        for value, weight in [(join(c**0.5, d), 0.5), (join(c, d**0.5), 0.35)]:
            yield Slip(
                value, BRACKETS, "take the root of only part of what belongs under it", weight
            )
        yield Slip(join(c**0.5, d**0.5), BRACKETS, "take the root of each term by itself", 0.4)


def _in_a_total(a: Term, by_hand: bool) -> Iterator[Slip]:
    terms, whole = a.value, a.value.sum()
    for count in (len(terms), len(terms) - 1):
        yield Slip(whole / count, "a mean for a sum", "average where you should only add up", 0.35)
    if a.operation in ("**", "abs", "*") and all(
        np.ndim(p.value) or p.is_constant for p in a.parts
    ):
        value = OPERATIONS[a.operation](*(part.value.sum() for part in a.parts))
        first = {"**": "square", "abs": "drop the signs", "*": "multiply"}[a.operation]
        yield Slip(value, BRACKETS, f"add up first, and {first} afterwards", 0.35)
    if not by_hand:
        return
    if np.isin(terms, (0, 1)).all():
        for one in (1, -1):
            yield Slip(whole + one, "out by one", "miscount by one", 0.5)
        return
    yield Slip(np.abs(terms).sum(), SIGN, "drop the minus signs before adding up", 0.4)
    negatives = a.parts[0].value < 0 if a.operation in ("**", "abs") else terms < 0
    for term, is_negative in zip(terms, negatives, strict=True):
        yield Slip(whole - term, "a row left out", "miss a row when adding up", 0.25)
        yield Slip(
            whole - 2 * term,
            SIGN,
            "give one term the wrong sign when adding up",
            0.3 if is_negative else 0.1,
        )
        yield Slip(whole + term, ARITHMETIC, "count a row twice when adding up", 0.04)
    for error, weight in [(10, 0.12), (1, 0.1), (2, 0.04)]:
        for value in (whole + error, whole - error):
            yield Slip(value, ARITHMETIC, "slip when adding up", weight)


def _in_a_constant(value: float) -> Iterator[Slip]:
    if value > 1 and (value**0.5).is_integer():
        yield Slip(value**0.5, POWER, "forget to square one of the question's numbers", 0.4)
    if value != 1:
        yield Slip(
            value**2, POWER, "square one of the question's numbers that should stay as it is", 0.2
        )
    for factor in (10, 0.1):
        did = "misplace the decimal point in one of the question's numbers"
        yield Slip(
            value * factor, "a power of ten", did, 0.05 if float(value).is_integer() else 0.4
        )
    for one in (1, -1) if float(value).is_integer() else ():
        yield Slip(
            value + one, "out by one", "use a number in the formula that is out by one", 0.15
        )
