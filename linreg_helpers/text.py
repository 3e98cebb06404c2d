"""Computed numbers, written out for a sentence or a formula."""

import math
from string import Template

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def num(value: float, decimals: int = 4) -> str:
    """A number to a fixed count of decimals, with a true minus sign."""
    return f"{value:z,.{decimals}f}".replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    return num(100 * share, decimals) + "%"


def scientific(value: float, decimals: int = 1) -> str:
    """A very small or very large number, such as a p-value, as a power of ten."""
    digits, power = f"{value:.{decimals}e}".split("e")
    return f"{digits.replace('-', '−')}×10{str(int(power)).translate(SUPERSCRIPTS)}"


def shorten(value: float) -> tuple[str, bool]:
    """A number as one would write it by hand, and whether that is exact.

    It keeps four decimals, or four significant digits if that is more.
    """
    if value != 0 and not 1e-5 <= abs(value) < 1e15:
        written = f"{value:.4e}"
    else:
        decimals = max(4, 3 - math.floor(math.log10(abs(value)))) if value != 0 else 4
        written = f"{value:z.{decimals}f}"
    exact = math.isclose(float(written), value, rel_tol=1e-13 if abs(value) < 1e6 else 4e-16)
    digits, _, power = written.partition("e")
    if exact:
        digits = digits.rstrip("0").rstrip(".")
    return (rf"{digits} \times 10^{{{int(power)}}}" if power else digits), exact


class _Formula(Template):
    delimiter = "@"


class Maths:
    """A formula that a notebook typesets."""

    def __init__(self, tex: str) -> None:
        self.tex = tex

    def __repr__(self) -> str:
        return self.tex

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.tex}$" if "\n" in self.tex else f"${self.tex}$"


def maths(tex: str, **values: float | str) -> Maths:
    r"""TeX with each @name filled in: ``maths(r"\bar x \approx @m", m=x.mean())``."""
    written = {
        name: value.replace("−", "-").replace(",", "{,}").replace("%", r"\%")
        if isinstance(value, str)
        else shorten(value)[0]
        for name, value in values.items()
    }
    return Maths(_Formula(tex.strip()).substitute(written))
