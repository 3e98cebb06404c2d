"""The linear algebra behind a fit, in NumPy alone.

The table [1 | X | y] is factored as QR, with Q's columns perpendicular and of length one. The
small triangle R holds all that least squares needs, so Q is never formed. There are two routes to
R. Reflections keep the most digits. Sums of products are quicker on a large table, but square the
data, which does harm where one column nearly follows from the rest.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .describe import NEGLIGIBLE
from .inputs import Floats

BLOCK = 4096  # rows handled at a time, which fit in the processor's cache
SMALL = 8192  # for a table of up to this many numbers, reflections are as quick as products
NARROW = 16  # up to this many columns, the count of calls costs more than the arithmetic
MOST_INFLATION = 1e4  # up to this VIF, sums of products keep about 12 digits
LEAST_SQUARE = 1e-280  # smaller sums of squares may have lost terms to underflow
PERFECT = 1e-14  # residuals below this share of the data's size are rounding error


class Solution(NamedTuple):
    centre: Floats  # what was subtracted from each column of [1 | X | y]
    coefficients: Floats  # of the centred columns
    r_inverse: Floats  # times its transpose, this is the inverse of XᵀX for those columns
    lengths: Floats  # of the rows of r_inverse
    residual_norm: float  # the square root of the RSS
    y_spread: float  # the same, for the fit with an intercept alone


def solve(table: Floats, names: list[str], intercept: bool, weights: Floats | None) -> Solution:
    """Fit the last column of `table` on the others. With an intercept, the first is all ones."""
    total_weight = len(table) if weights is None else float(weights.sum())
    # Centring keeps a large offset from swamping the digits that vary. The column of ones
    # then takes up the means' own rounding error, as centring a second time would.
    if intercept:
        centre = np.add.reduce(table) if weights is None else weights @ table
        centre /= total_weight
        centre[0] = 0
    else:
        centre = np.zeros(table.shape[1])

    if table.size > SMALL:
        # Whatever goes wrong on the quick route, the careful one decides.
        with np.errstate(all="ignore"), suppress(ValueError):
            products = np.zeros((len(centre), len(centre)))
            for block in _blocks(table, centre, weights):
                products += block.T @ block
            r = np.asarray(np.linalg.cholesky(products, upper=True), float)
            solution = _from_triangle(r, centre, total_weight, names, intercept)
            if _kept_its_digits(solution, products.diagonal()):
                return solution
    # Factoring the blocks' stacked triangles gives that of the whole.
    parts = [_by_reflections(block) for block in _blocks(table, centre, weights)]
    r = parts[0] if len(parts) == 1 else _by_reflections(np.vstack(parts))
    return _from_triangle(r, centre, total_weight, names, intercept)


def _blocks(table: Floats, centre: Floats, weights: Floats | None) -> Iterator[Floats]:
    """The centred table, with each row scaled by the root of its weight."""
    for start in range(0, len(table), BLOCK):
        block = table[start : start + BLOCK] - centre
        if weights is not None:
            block *= np.sqrt(weights[start : start + BLOCK, None])
        yield block


def _kept_its_digits(solution: Solution, squares: Floats) -> bool:
    """Whether no column, y included, is nearly explained by the others."""
    vifs = solution.lengths**2 * squares[:-1]
    return bool(
        squares.min() >= LEAST_SQUARE
        and vifs.max() <= MOST_INFLATION
        and np.append(solution.coefficients**2, 1) @ squares
        <= MOST_INFLATION * solution.residual_norm**2
    )


def _by_reflections(block: Floats) -> Floats:
    # This is mode="r", which on a small table spends longer clearing the corner than factoring.
    r = np.linalg.qr(block, mode="raw")[0].T[: block.shape[1]]
    return r * _upper_triangle(*r.shape)


@lru_cache(maxsize=16)
def _upper_triangle(rows: int, columns: int) -> Floats:
    return np.triu(np.ones((rows, columns)))


@lru_cache(maxsize=16)
def _identity(rows: int, columns: int) -> Floats:
    return np.eye(rows, columns)


def _from_triangle(
    r: Floats, centre: Floats, total_weight: float, names: list[str], intercept: bool
) -> Solution:
    p, first_slope = len(names), 1 if intercept else 0
    # Each column's length about its mean, and about zero. Q does not change lengths.
    spreads = np.zeros(p + 1)
    spreads[first_slope:] = _row_lengths(r[first_slope:, first_slope:].T)
    sizes = np.hypot(spreads, centre * total_weight**0.5)
    varies = (spreads > NEGLIGIBLE * sizes).tolist()
    if not all(varies[first_slope:p]):
        raise ValueError(
            f"{names[varies.index(False, first_slope)]} is constant, so it has no slope. Leave it "
            "out, or use rows in which it varies. (The intercept needs no column of ones.)"
        )
    for j, entry in enumerate(r.diagonal().tolist()[:p]):
        if entry == 0:
            r[j, j] = 1e-17 * sizes[j]  # so that the test for dependence can report it

    right_sides = _identity(p, p + 1).copy()
    right_sides[:, p] = r[:p, p]
    solved = _back_substitute(r[:p, :p], right_sides)
    r_inverse, coefficients = solved[:, :p], solved[:, p]

    # One over a row's length is the part of that column which the others leave unexplained.
    lengths = _row_lengths(r_inverse)
    is_independent = (1 / lengths > NEGLIGIBLE * sizes[:p]).tolist()
    if not all(is_independent):
        j = is_independent.index(False)
        shares = np.abs(r_inverse @ (r_inverse[j] / lengths[j])) * spreads[:p]
        involved = [names[i] for i in np.flatnonzero(shares > 1e-6 * shares.max())]
        raise ValueError(
            f"The columns {', '.join(involved)} are linearly dependent: one can be worked out "
            "from the rest, so no single set of coefficients fits best. Drop one of them."
        )

    residual_norm = abs(r.item(p, p)) if len(r) > p else 0.0
    if residual_norm <= PERFECT * (sizes.item(p) + np.abs(coefficients).dot(sizes[:p])):
        residual_norm = 0.0
    y_spread = spreads.item(p) if varies[p] else 0.0
    return Solution(centre, coefficients, r_inverse, lengths, residual_norm, y_spread)


def _row_lengths(matrix: Floats) -> Floats:
    if len(matrix) > NARROW:
        squares = np.einsum("ij,ij->i", matrix, matrix)
        if squares.min() > LEAST_SQUARE and squares.max() < np.inf:
            return np.sqrt(squares)
    return np.hypot.reduce(matrix, axis=1)  # slower for each number, but it squares none


def _back_substitute(triangle: Floats, right_sides: Floats) -> Floats:
    """NumPy has no solver for triangles, so halve a wide one: its empty corner needs no work."""
    if len(triangle) <= 3 * NARROW:
        return np.asarray(np.linalg.solve(triangle, right_sides), float)
    half = len(triangle) // 2
    lower = _back_substitute(triangle[half:, half:], right_sides[half:])
    remaining = right_sides[:half] - triangle[:half, half:] @ lower
    return np.vstack([_back_substitute(triangle[:half, :half], remaining), lower])
