"""A figure that replays samples whose errors come in clusters."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from ..distributions import t_star
from ..inputs import Floats
from .interactive import Interactive

TRUE_LINE = (10, 1)
ROWS = 120
SIZES = (1, 4, 12, 30)
CORRELATIONS = (0, 0.1, 0.3, 0.6)
COUNTS = np.arange(20, 1001, 20)  # the coverage is recorded after this many samples
STOPS = (20, 60, 200, 500, 1000)  # and these samples can be seen
INTERVALS = ("usual", "HC3", "clustered")


def shared_errors() -> Interactive:
    """Three intervals' running coverage, for each cluster size and correlation."""
    shared, own = noise()
    decks = [[_deck(size, rho, shared, own) for rho in CORRELATIONS] for size in SIZES]
    size, rho = SIZES[2], CORRELATIONS[2]
    x = _places(size)
    y = TRUE_LINE[0] + TRUE_LINE[1] * x + _errors(size, rho, shared, own)[-1]
    _, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.5))
    left.scatter(x, y, s=12, alpha=0.6, color=plots.BLUE, lw=0)
    left.axline((0, TRUE_LINE[0]), slope=TRUE_LINE[1], color=plots.GREEN, ls="--", label="truth")
    left.set(xlabel="x", ylabel="y", title=f"Clusters of {size}, ρ = {rho}")
    right.axhline(95, color=plots.GREY, linewidth=1)
    looks = [(plots.PINK, "-"), (plots.INK, ":"), (plots.BLUE, "-")]
    for name, covered, (colour, dashes) in zip(
        INTERVALS, decks[2][2]["covered"], looks, strict=True
    ):
        right.plot(COUNTS, 100 * covered / COUNTS, dashes, color=colour, label=name)
    right.set(xlabel="samples drawn", ylabel="coverage (%)", ylim=(20, 101))
    right.figure.legend(ncols=4, loc="outside lower center")
    seen = np.subtract(STOPS, 1)
    return Interactive(
        "shared_errors",
        truth=TRUE_LINE,
        sizes=SIZES,
        correlations=CORRELATIONS,
        counts=COUNTS,
        stops=STOPS,
        intervals=INTERVALS,
        places=[_places(size)[::size].round(3) for size in SIZES],
        shared=shared[seen],
        own=own[seen],
        decks=decks,
    )


def noise() -> Floats:
    """What clusters share, and each row's own part. A row for each sample, used by every deck."""
    return np.random.RandomState(7).normal(size=(2, COUNTS[-1], ROWS)).round(2)


def _places(size: int) -> Floats:
    """The rows of a cluster share an x, as a class shares a teacher."""
    return np.repeat(np.linspace(0, 4, ROWS // size), size)


def _errors(size: int, rho: float, shared: Floats, own: Floats) -> Floats:
    errors: Floats = rho**0.5 * shared[:, np.arange(ROWS) // size] + (1 - rho) ** 0.5 * own
    return errors


def _deck(size: int, rho: float, shared: Floats, own: Floats) -> dict[str, Any]:
    """All the samples at once: a thousand separate fits for each deck would take seconds."""
    x, errors, clusters = _places(size), _errors(size, rho, shared, own), ROWS // size
    dx = x - x.mean()
    w = dx / (dx @ dx)
    tilts = errors @ w
    e = errors - errors.mean(axis=1, keepdims=True) - np.outer(tilts, dx)
    totals = (w * e).reshape(-1, clusters, size).sum(axis=2)
    variances = [
        np.sum(e**2, axis=1) / (ROWS - 2) / (dx @ dx),
        np.sum((w * e / (1 - 1 / ROWS - w * dx)) ** 2, axis=1),
        np.sum(totals**2, axis=1) * clusters / (clusters - 1) * (ROWS - 1) / (ROWS - 2),
    ]
    multipliers = [[t_star(df, 0.95)] for df in (ROWS - 2, ROWS - 2, clusters - 1)]
    reach = np.sqrt(variances) * multipliers
    lines = np.column_stack([errors.mean(axis=1) - tilts * x.mean(), tilts]) + TRUE_LINE
    return {
        "covered": np.cumsum(np.abs(tilts) <= reach, axis=1)[:, COUNTS - 1],
        "lines": lines[np.subtract(STOPS, 1)].round(4),
    }
