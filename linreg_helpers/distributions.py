"""What a printed table of t or F would say.

SciPy is imported when it is first needed: in a browser it is as large as NumPy and pandas together.
"""

from functools import cache
from typing import Any

import numpy as np

from .inputs import Floats, require_level


def t_star(degrees_of_freedom: int, level: float) -> float:
    """The t for which this share of the distribution lies between -t and t."""
    require_level(level)
    return -float(_special().stdtrit(degrees_of_freedom, (1 - level) / 2))


def t_p_values(t: Floats, degrees_of_freedom: int) -> Floats:
    """The area of both tails beyond each t."""
    return 2 * _special().stdtr(degrees_of_freedom, -np.abs(t))


def f_p_value(f: float, added: int, degrees_of_freedom: int) -> float:
    """The area of the tail beyond F."""
    return float(_special().fdtrc(added, degrees_of_freedom, f))


@cache
def _special() -> Any:
    import scipy.special

    return scipy.special
