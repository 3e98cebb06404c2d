"""Centre, spread, and how two columns move together. All are the sample versions."""

import numpy as np

from .inputs import Data, Floats, label, pair, vector

# Variation below this share of a column's size is rounding error, not information.
NEGLIGIBLE = 1e-13


def mean(x: Data) -> float:
    """The sum of the values over their number."""
    xs = vector(x)
    return float(xs.sum() / len(xs))


def variance(x: Data) -> float:
    """The sum of squared deviations from the mean, over n - 1."""
    dx = deviations(vector(x, at_least=2))
    return float(dx @ dx / (len(dx) - 1))


def covariance(x: Data, y: Data) -> float:
    """The sum of products of the two columns' deviations, over n - 1."""
    dx, dy = map(deviations, pair(x, y, at_least=2))
    return float(dx @ dy / (len(dx) - 1))


def correlation(x: Data, y: Data) -> float:
    """The sum of products of the two columns' standard scores, over n - 1."""
    xs, ys = pair(x, y, at_least=2)
    zx, zy = standard_scores(xs, label(x, "x")), standard_scores(ys, label(y, "y"))
    return float(np.clip(zx @ zy / (len(zx) - 1), -1, 1))


def deviations(x: Floats) -> Floats:
    """Each value's signed distance from the mean."""
    rough = x - x.sum() / len(x)
    # A second pass removes the first mean's rounding error.
    return rough - rough.sum() / len(x)


def standard_scores(x: Floats, name: str) -> Floats:
    """Deviations, counted in standard deviations."""
    if is_constant(x):
        raise ValueError(f"{name} is constant, so it has no correlation. Use a column that varies.")
    dx = deviations(x)
    dx /= np.abs(dx).max()  # so that squaring cannot underflow
    return dx / np.sqrt(dx @ dx / (len(dx) - 1))


def is_constant(x: Floats) -> bool:
    low, high = x.min(), x.max()
    return bool(high - low <= NEGLIGIBLE * max(-low, high))
