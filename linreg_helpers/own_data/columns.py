"""From a column's cells to numbers or groups. A doubtful cell raises an error that says why."""

import math
import re
from collections.abc import Collection
from numbers import Real
from typing import Any

import pandas as pd

from .layout import plain

TYPESET = str.maketrans({"−": "-", "\u00a0": " ", "\u202f": " ", "’": "'"})
TWO_READINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
LIKE_A_GAP = re.compile(r"[-–—.?]+|#.*|-9+|n/?a|n\.a\.|nan|null|missing|unknown")
IF_A_GAP = "or list it in missing if it marks a gap."


class Notation:
    """How a file writes its numbers and its gaps."""

    def __init__(self, decimal: str, thousands: str | None, missing: Collection[object]) -> None:
        if decimal not in (".", ",") or decimal == thousands:
            raise ValueError('decimal must be "." or ",", and unlike thousands.')
        self.decimal, self.thousands = decimal, thousands and thousands.translate(TYPESET)
        whole = r"\d+"
        if self.thousands:  # allowed only before a group of three digits
            whole += r"|[1-9]\d{0,2}(" + re.escape(self.thousands) + r"\d{3})+"
        fraction = re.escape(decimal) + r"\d+"
        self._number = re.compile(rf"[+-]?(({whole})({fraction})?|{fraction})([eE][+-]?\d+)?")
        self._gaps: set[object] = {"", *(plain(str(code)) for code in missing)}
        self._gaps |= {self.number(c) if isinstance(c, str) else c for c in missing} - {None}

    def number(self, cell: str) -> float | None:
        cell = cell.translate(TYPESET)
        if not self._number.fullmatch(cell):
            return None
        value = float(cell.replace(self.thousands or "", "").replace(self.decimal, "."))
        return value if math.isfinite(value) else None

    def is_gap(self, cell: str) -> bool:
        return plain(cell) in self._gaps or self.number(cell) in self._gaps


class Numbers:
    def __init__(
        self, cells: list[str], limits: tuple[float, float], notation: Notation, separator: str
    ) -> None:
        self.limits, self.notation = limits, notation
        # Commas between the columns, or a cell such as 48.5, show what the decimal mark is.
        self.mark_is_known = (separator, notation.decimal) == (",", ".") or any(
            notation.decimal in cell and not _has_two_readings(cell) for cell in cells
        )

    def read(self, cell: str) -> float:
        decimal, thousands = self.notation.decimal, self.notation.thousands
        settled = thousands is not None or (self.mark_is_known and decimal in cell)
        if not settled and _has_two_readings(cell):
            raise ValueError(
                "could hold a decimal mark or a thousands mark. Set "
                'thousands to its mark, or to "" if the file uses none.'
            )
        if (value := self.notation.number(cell)) is None:
            raise ValueError(
                f"is not a number with decimal={decimal!r} and thousands={thousands!r}. "
                f"Mend the cell or the settings, {IF_A_GAP}"
            )
        low, high = self.limits
        if not low <= value <= high:
            raise ValueError(
                f"reads as {value:g}, outside your limits of {low} to {high}. "
                f"Check the marks and the units, {IF_A_GAP}"
            )
        return value

    def collect(self, values: list[Any]) -> Any:
        return pd.Series(values, dtype=float).to_numpy()


class Groups:
    def __init__(self, labels: list[str]) -> None:
        self.listed = labels
        self.spellings = {plain(label): label for label in labels}

    def read(self, cell: str) -> str:
        if self.listed and plain(cell) not in self.spellings:
            raise ValueError(f"is not among your groups, {self.listed}. Mend it, {IF_A_GAP}")
        if not self.listed and LIKE_A_GAP.fullmatch(plain(cell)):
            raise ValueError(
                "may be a gap or a group. List it in missing if it is a gap. If it is a group, "
                "give a list of the column's groups in place of str."
            )
        return self.spellings.setdefault(plain(cell), cell)

    def collect(self, values: list[Any]) -> Any:
        return pd.Categorical(values, self.listed or sorted(self.spellings.values()))


def reader_for(
    name: str, kind: Any, cells: list[str], notation: Notation, separator: str
) -> Numbers | Groups:
    """`kind` is a pair of limits, str, a list of groups, or None. `cells` holds no gaps."""
    words = [cell for cell in cells if not LIKE_A_GAP.fullmatch(plain(cell))]
    is_words = bool(words) and all(word[0].isalpha() for word in words)
    match kind:
        case None if not is_words:
            return Numbers(cells, (-math.inf, math.inf), notation, separator)
        case _ if kind is None or kind is str:
            return Groups([])
        case [Real(), Real()] if is_words:
            raise ValueError(
                f"{name} holds words, such as {words[0]!r}. If they name groups, "
                f"write {name!r}: str in place of its limits."
            )
        case [Real(), Real()] if kind[0] <= kind[1]:
            return Numbers(cells, (kind[0], kind[1]), notation, separator)
        case [_, *_] if all(isinstance(label, str) for label in kind):
            return Groups(list(kind))
    raise ValueError(
        f"For {name}, give its lowest and highest believable values, such as (0, 100), "
        f"or str if it holds groups. You gave {kind!r}."
    )


def _has_two_readings(cell: str) -> bool:
    return bool(TWO_READINGS.fullmatch(cell.translate(TYPESET)))
