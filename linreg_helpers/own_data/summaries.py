"""Finds rows that sum up the others. Taken as a case, one such row can decide a whole fit."""

import re
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..inputs import Floats

TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|sums?)\W*")
# These can also name a group or a person, so they count only as a row's own, unique label.
LABEL = re.compile(
    r"(.* )?totals?\W*( .*)?|(overall |grand )?"
    r"(overall|averages?|avg|means?|median|minimum|maximum|st(andar)?d\.? ?dev(iation)?)\W*"
)
ROUNDING = 1e-3  # a spreadsheet adds its cells before it rounds them
FEWEST_TERMS = 6  # over all the columns. Fewer small whole numbers often add up by chance.


def find(table: pd.DataFrame, numbers: pd.DataFrame, keep: Collection[Hashable]) -> list[Any]:
    """The rows that `table` labels as summaries, or whose `numbers` are totals in any language."""
    may_be = ~table.index.isin(keep)
    values = np.nan_to_num(numbers.to_numpy(dtype=float, na_value=np.nan), posinf=0, neginf=0)
    found = _labelled(table) & may_be
    start = 0
    while len(hits := np.flatnonzero(_add_up_those_above(values[start:]) & may_be[start:])):
        found[start + hits[0]] = True
        start += hits[0] + 1  # the next subtotal begins here
    cases = np.flatnonzero(~found)
    for order in (cases, cases[::-1]):  # a grand total, at the bottom or the top
        found[order[-1:]] |= _add_up_those_above(values[order])[-1:] & may_be[order[-1:]]
    return table.index[found].tolist()


def _labelled(table: pd.DataFrame) -> NDArray[np.bool_]:
    found, has_label = np.zeros((2, len(table)), dtype=bool)
    for column in [table.index, *(column for _, column in table.items())]:
        words = pd.Index([cell.casefold() if isinstance(cell, str) else "" for cell in column])
        totals = np.array([bool(TOTAL.fullmatch(word)) for word in words], dtype=bool)
        labels = np.array([bool(LABEL.fullmatch(word)) for word in words], dtype=bool)
        if len(table) == 1 or not totals.all():
            found |= totals | (labels & ~has_label & ~words.duplicated(keep=False))
        has_label |= np.array([word[:1].isalpha() for word in words], dtype=bool)
    return found


def _add_up_those_above(values: Floats) -> NDArray[np.bool_]:
    def sum_above(terms: NDArray[Any]) -> Floats:
        return np.cumsum(terms, axis=0) - terms

    sums, terms = sum_above(values), sum_above(values != 0)
    # Gains and losses wander back to their own total by chance, so losses must be few.
    mostly_one_sign = np.abs(sums) >= sum_above(np.abs(values)) / 2
    is_sum = np.isclose(values, sums, rtol=ROUNDING, atol=0) & mostly_one_sign & (terms >= 3)
    return np.sum(terms * is_sum, axis=1) >= FEWEST_TERMS
