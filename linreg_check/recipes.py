"""Ways to draw data that several sets share. Changing one changes what student ids yield."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_helpers.inputs import Floats

Cases = Callable[[np.random.RandomState], tuple[Any, ...]]


def friendly_points(
    draw: np.random.RandomState, n: int = 5, falling: bool = False
) -> pd.DataFrame | None:
    """Small whole numbers x and y with whole means and a clear but imperfect trend."""
    x = draw.randint(1, 10, size=n)
    slope = draw.randint(2, 7) / 2 * (-1 if falling else 1)
    y = np.floor(slope * x).astype(int) + draw.randint(-4, 5, size=n)
    y += draw.randint(2, 12) - y.min()
    x[-1] += -x.sum() % n
    y[-1] += -y.sum() % n
    if len(set(x)) < min(n - 1, 5) or len(set(y)) < 3:
        return None
    r = lr.correlation(x, y) * np.sign(slope)
    # Whole numbers can land exactly on a round limit, where rounding would decide the draw.
    return pd.DataFrame({"x": x, "y": y}) if 0.6001 < r < 0.9701 else None


def seven_points(draw: np.random.RandomState) -> pd.DataFrame:
    """Friendly points for a whole calculation by hand. One set in three falls."""
    falling = draw.randint(3) == 0
    while (table := friendly_points(draw, 7, falling)) is None:
        pass
    return table


def noisy_line(draw: np.random.RandomState) -> tuple[Floats, Floats]:
    """Arrays x and y of any size, position and direction, to try a student's function on."""
    n = draw.randint(6, 20)
    x = draw.uniform(-5, 5) + draw.uniform(0, 10, size=n)
    slope = draw.uniform(0.5, 3) * draw.choice([-1, 1])
    y = draw.uniform(-20, 20) + slope * x + draw.normal(0, 3, size=n)
    return x.round(2), y.round(2)


def both_ways(cases: Cases) -> tuple[Cases, Cases]:
    """For `also_try`: cases that start with x and y, made to rise and made to fall.

    By chance, all of a student's other trials may slope the same way.
    """

    def sloping(sign: int, draw: np.random.RandomState) -> tuple[Any, ...]:
        x, y, *others = cases(draw)
        return x, y if sign * lr.covariance(x, y) > 0 else -y, *others

    return partial(sloping, 1), partial(sloping, -1)


BOTH_WAYS = both_ways(noisy_line)


def sample_rows(draw: np.random.RandomState, table: pd.DataFrame, n: int) -> pd.DataFrame:
    """n different rows of a table, in random order, numbered from 0."""
    return table.iloc[draw.permutation(len(table))[:n]].reset_index(drop=True)
