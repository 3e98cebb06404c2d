"""How results show themselves. Nothing here computes a statistic."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .inputs import Floats

if TYPE_CHECKING:
    import pandas as pd

FIVE_DIGITS = "{:.5g}".format
SMALLEST_P = 2.2e-16  # R prints none below this


def table(names: Sequence[str], columns: dict[str, Floats]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(columns, index=names)


class Printout(NamedTuple):
    """A table of coefficients, and the lines under it."""

    table: pd.DataFrame
    lines: list[str]

    def as_text(self) -> str:
        return "\n".join([self.table.to_string(float_format=FIVE_DIGITS), *self.lines])

    def as_html(self) -> str:
        lines = "<br>".join(map(escape, self.lines))
        return f"{self.table.to_html(float_format=FIVE_DIGITS, border=0)}<p>{lines}</p>"


# These three are worded and rounded as the last lines of R's summary are.


def rse_line(rse: float, degrees_of_freedom: int) -> str:
    rounded = float(f"{rse:.4g}")
    return f"Residual standard error: {rounded:g} on {degrees_of_freedom} degrees of freedom"


def r_squared_line(r_squared: float, adjusted: float) -> str:
    return f"Multiple R-squared: {r_squared:.4g}, Adjusted R-squared: {adjusted:.4g}"


def f_line(statistic: float, p_value: float, added: int, degrees_of_freedom: int) -> str:
    p = f"< {SMALLEST_P}" if p_value < SMALLEST_P else f"{p_value:.4g}"
    return f"F-statistic: {statistic:.4g} on {added} and {degrees_of_freedom} DF, p-value: {p}"


class Labelled(np.ndarray[Any, np.dtype[np.float64]]):
    """An array that prints each entry's name, and gives an entry by its name or its position.

    A Series would not do: there, `[1]` is not a position.
    """

    names: Sequence[str] = ()  # a copy or a slice has none, as its entries may have moved

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return np.asarray(self)[key]
        if key not in self.names:
            raise KeyError(f"There is no {key!r}. Choose from: {', '.join(self.names)}.")
        return np.asarray(self)[self.names.index(key)]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Arithmetic gives plain arrays and numbers."""
        return np.asarray(array)[()]

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        return labelled(np.asarray(self).round(decimals, out), self.names)

    def sort(self, *arguments: Any, **options: Any) -> None:
        self.names = ()
        super().sort(*arguments, **options)

    def __repr__(self) -> str:
        if not self.names:
            return repr(np.asarray(self))
        width = max(map(len, self.names))
        rows = zip(self.names, map(FIVE_DIGITS, self.tolist()), strict=True)
        return "\n".join(f"{name:<{width}}  {value}" for name, value in rows)

    def __str__(self) -> str:
        return repr(self) if self.names else str(np.asarray(self))


def labelled(values: Floats, names: Sequence[str]) -> Labelled:
    array = values.view(Labelled)
    array.names = list(names)
    return array
