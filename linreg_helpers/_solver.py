"""The linear algebra behind a fit, in NumPy alone.

The table [1 | X | y] is factored as QR, with Q's columns perpendicular and of length one. The
small triangle R holds all that least squares needs, so Q is never formed.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .describe import NEGLIGIBLE
from .inputs import Floats

BLOCK = 4096  # rows handled at a time, which fit in the processor's cache
PERFECT = 1e-14  # residuals below this share of the data's size are rounding error
SMALL = 1500  # for a table of up to this many numbers, the careful route is also the quickest
MOST_INFLATION = 1e4  # up to this VIF, sums of products keep about 12 digits
LEAST_SQUARE = 1e-280  # smaller sums of squares may have lost terms to underflow


class Solution(NamedTuple):
    centre: Floats  # what was subtracted from each column of [1 | X | y]
    coefficients: Floats  # of the centred columns
    r_inverse: Floats  # times its transpose, this is the inverse of XᵀX for those columns
    residual_norm: float  # the square root of the RSS
    y_spread: float  # the same, for the fit with an intercept alone


def solve(table: Floats, names: list[str], intercept: bool, weights: Floats | None) -> Solution:
    """Fit the last column of `table` on the others. With an intercept, the first is all ones."""
    n, p = table.shape[0], table.shape[1] - 1
    first_slope = 1 if intercept else 0
    total_weight = n if weights is None else float(weights.sum())
    # Centring keeps a large offset from swamping the digits that vary. The column of ones
    # then takes up the means' own rounding error, as centring a second time would.
    if intercept:
        centre = table.sum(axis=0) / n if weights is None else weights / total_weight @ table
        centre[0] = 0
    else:
        centre = np.zeros(p + 1)
    r = _from_products(table, centre, weights) if table.size > SMALL else None
    if r is None:
        r = _from_reflections(table, centre, weights)

    # Each column's length about its mean, and about zero. Q does not change lengths.
    spreads = np.hypot.reduce(r[first_slope:], axis=0)
    sizes = np.hypot(spreads, centre * total_weight**0.5)
    if intercept:
        sizes[0] = abs(r[0, 0])
    varies = (spreads > NEGLIGIBLE * sizes).tolist()
    for j in range(first_slope, p):
        if not varies[j]:
            raise ValueError(
                f"{names[j]} is constant, so it has no slope. Leave it out, or use rows in which "
                "it varies. (The intercept needs no column of ones.)"
            )
        if r[j, j] == 0:
            r[j, j] = 1e-17 * sizes[j]  # so that the test for dependence can report it

    # One call gives both R⁻¹ and the coefficients.
    right_sides = np.eye(p, p + 1)
    right_sides[:, p] = r[:p, p]
    solved = np.asarray(np.linalg.solve(r[:p, :p], right_sides), float)
    r_inverse, coefficients = solved[:, :p], solved[:, p]
    _require_independent(r_inverse, sizes, spreads, names)

    residual_norm = abs(float(r[p, p])) if n > p else 0.0
    if residual_norm <= PERFECT * (sizes[p] + np.abs(coefficients).dot(sizes[:p])):
        residual_norm = 0.0
    y_spread = float(spreads[p]) if varies[p] else 0.0
    return Solution(centre, coefficients, r_inverse, residual_norm, y_spread)


def _blocks(table: Floats, centre: Floats, weights: Floats | None) -> Iterator[Floats]:
    """The centred table, with each row scaled by the root of its weight."""
    for start in range(0, len(table), BLOCK):
        block = table[start : start + BLOCK] - centre
        if weights is not None:
            block *= np.sqrt(weights[start : start + BLOCK, None])
        yield block


def _from_products(table: Floats, centre: Floats, weights: Floats | None) -> Floats | None:
    """R by the quick route, from the columns' sums of products, or None if it would lose digits.

    Products square the data, which does harm only where one column nearly follows from the rest.
    """
    with np.errstate(all="ignore"):
        products = np.sum([block.T @ block for block in _blocks(table, centre, weights)], axis=0)
        squares = products.diagonal()
        try:
            r = np.linalg.cholesky(products, upper=True)
            inflation = np.sum(np.linalg.inv(r) ** 2, axis=1) * squares
        except np.linalg.LinAlgError:
            return None
    return r if inflation.max() <= MOST_INFLATION and squares.min() >= LEAST_SQUARE else None


def _from_reflections(table: Floats, centre: Floats, weights: Floats | None) -> Floats:
    """R by the careful route. Factoring the blocks' stacked triangles gives that of the whole."""
    parts = [_householder(block) for block in _blocks(table, centre, weights)]
    return parts[0] if len(parts) == 1 else _householder(np.vstack(parts))


def _householder(block: Floats) -> Floats:
    # This is mode="r", which on a small table spends longer clearing the corner than factoring.
    r = np.linalg.qr(block, mode="raw")[0].T[: block.shape[1]]
    return r * _upper_triangle(*r.shape)


@lru_cache(maxsize=16)
def _upper_triangle(rows: int, columns: int) -> Floats:
    return np.triu(np.ones((rows, columns)))


def _require_independent(
    r_inverse: Floats, sizes: Floats, spreads: Floats, names: list[str]
) -> None:
    # One over a row's length is the part of that column which the others leave unexplained.
    lengths = np.hypot.reduce(r_inverse, axis=1).tolist()
    for j, size in enumerate(sizes.tolist()[:-1]):
        if not lengths[j] * size < 1 / NEGLIGIBLE:
            shares = np.abs(r_inverse @ (r_inverse[j] / lengths[j])) * spreads[:-1]
            involved = [names[i] for i in np.flatnonzero(shares > 1e-6 * shares.max())]
            raise ValueError(
                f"The columns {', '.join(involved)} are linearly dependent: one can be worked out "
                "from the rest, so no single set of coefficients fits best. Drop one of them."
            )
