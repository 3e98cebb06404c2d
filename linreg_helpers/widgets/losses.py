"""A figure that fits the same points under three losses."""

from itertools import combinations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from ..inputs import Floats
from .interactive import Interactive

CORNER = 1.0  # of Huber's loss; fixed, so that only the point changes between fits
HEAVIEST = 3.0  # absolute misses give an infinite weight to a point on the line
PLACES = (4, 8, 12, 16, 24)
HEIGHTS = tuple(range(0, 21, 2))


def three_losses() -> Interactive:
    """Nine simulated points and a tenth that moves, with each row's weight in each fit."""
    x = np.array([1.0, 1.7, 2.6, 3.1, 3.9, 4.8, 5.3, 6.4, 7.0])
    y = (4 + 0.6 * x + np.random.RandomState(4).normal(0, 0.6, len(x))).round(2)
    fits = [
        [_fits(np.append(x, place), np.append(y, height)) for height in HEIGHTS] for place in PLACES
    ]
    names, without = ["squares", "Huber", "absolute"], np.polyfit(x, y, 1)[::-1]
    ends = np.array([0, PLACES[1] + 1])
    _, axes = plt.subplots(1, 3, sharey=True, figsize=(6.4, 2.9))
    for ax, name, fit in zip(axes, names, fits[1][-1], strict=True):
        areas = 36 * fit["weights"]
        ax.plot(ends, without[0] + without[1] * ends, "--", color=plots.GREY)
        ax.plot(ends, fit["line"][0] + fit["line"][1] * ends, color=plots.ORANGE)
        ax.scatter(x, y, areas[:-1], plots.BLUE, alpha=0.7, lw=0, zorder=3)
        ax.scatter(PLACES[1], HEIGHTS[-1], areas[-1], plots.PINK, lw=0)
        ax.scatter(PLACES[1], HEIGHTS[-1], 160, "none", edgecolors=plots.PINK)
        ax.set(title=name.capitalize(), xlabel="x", ylim=(0, HEIGHTS[-1] + 2))
    axes[0].set(ylabel="y")
    settings = {"places": PLACES, "heights": HEIGHTS, "corner": CORNER, "names": names}
    return Interactive("three_losses", x=x, y=y, without=without, fits=fits, **settings)


def _fits(x: Floats, y: Floats) -> list[dict[str, Any]]:
    """Under squares, Huber's loss and absolute misses."""
    design = np.column_stack([np.ones(len(x)), x])
    squares = huber = np.linalg.lstsq(design, y)[0]
    for _ in range(1000):
        weights = CORNER / np.maximum(np.abs(y - design @ huber), CORNER)
        last, huber = huber, np.linalg.solve(design.T * weights @ design, design.T * weights @ y)
        if np.abs(huber - last).max() < 1e-8:
            break
    # A best line under absolute misses always passes through two of the points.
    pairs = np.array(list(combinations(range(len(x)), 2)))
    lines = np.linalg.solve(design[pairs], y[pairs, None])[..., 0]
    absolute = lines[np.abs(y - lines @ design.T).sum(axis=1).argmin()]
    inverse_misses = 1 / np.maximum(np.abs(y - design @ absolute), 1 / HEAVIEST)
    return [
        {"line": line.round(4), "weights": weight.round(3)}
        for line, weight in [
            (squares, np.ones(len(x))),
            (huber, weights),
            (absolute, inverse_misses),
        ]
    ]
