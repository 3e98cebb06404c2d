"""Figures on the contours of the loss."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..describe import mean
from ..inputs import Data, Floats, pair
from ..ols import Model, fit
from .interactive import Interactive, padded

RATES = [0.001, 0.01, 0.028, 0.031, 0.1, 0.4, 0.9, 1.05]
STEPS = 40


def beat_the_line(x: Data, y: Data) -> Interactive:
    """A line's squared residuals, and its place on the contours of the RSS."""
    model = fit(*pair(x, y))
    scene, xs = _scene(model), model.x[:, 0]
    _, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.6))
    plots.line(model, left).set(title="The smallest squares", aspect="equal", adjustable="datalim")
    for x_i, y_i, fitted in zip(xs, model.y, model.fitted, strict=True):
        left.fill_between([x_i, x_i + fitted - y_i], y_i, fitted, color=plots.ORANGE, alpha=0.2)
    _draw_contours(right, scene)
    return Interactive("beat_the_line", **scene)


def descent(x: Data, y: Data) -> Interactive:
    """Gradient descent on the MSE at several learning rates, with x as given and standardised."""
    model = fit(*pair(x, y))
    scene, xs = _scene(model), model.x[:, 0]
    start = np.array([0.7 * model.intercept, 1.25 * model.slope])
    scene["interceptLimits"] = _widened(scene["interceptLimits"], start[:1])
    scene["slopeLimits"] = _widened(scene["slopeLimits"], start[1:])
    scene["yLimits"] = _widened(scene["yLimits"], start[0] + start[1] * xs)
    rates, too_fast = list(RATES), _unstable_rate(xs)
    while rates[1] >= too_fast:  # large values of x need smaller steps
        rates.insert(0, float(f"{rates[0] / 10:.0e}"))
    scalings = [(0.0, 1.0), (mean(xs), float(xs.std()))]
    paths = [[_walk(model, start, rate, *scaling) for rate in rates] for scaling in scalings]
    _, axes = plt.subplots(1, 2, sharey=True, figsize=(6.4, 3.6))
    fastest = max(rate for rate in rates if rate < too_fast)
    shown = [("x as given", paths[0], fastest), ("x standardised", paths[1], 0.1)]
    for ax, (title, walks, rate) in zip(axes, shown, strict=True):
        _draw_contours(ax, scene)
        path = walks[rates.index(rate)]
        ax.plot(path[:, 1], path[:, 0], ".-", color=plots.PINK, linewidth=1)
        ax.set(title=f"{title}, rate {rate}")
        ax.label_outer()
    return Interactive("descent", rates=rates, paths=paths, lowest=model.rss / model.n, **scene)


def _widened(limits: list[float], values: Floats) -> list[float]:
    low, high = padded([*values, np.mean(limits)])
    return [min(limits[0], low), max(limits[1], high)]


def _unstable_rate(xs: Floats) -> float:
    """The learning rate above which each step overshoots by more than the last."""
    design = np.column_stack([np.ones(len(xs)), xs])
    return float(len(xs) / np.linalg.norm(design, 2) ** 2)


def _walk(model: Model, start: Floats, rate: float, centre: float, unit: float) -> Floats:
    """A row for each step: the intercept and the slope in the original units, and the MSE.

    A walk that diverges ends before its MSE overflows.
    """
    design = np.column_stack([np.ones(model.n), (model.x[:, 0] - centre) / unit])
    to_original = np.array([[1, -centre / unit], [0, 1 / unit]])
    weights, rows = np.linalg.solve(to_original, start), []
    for _ in range(STEPS + 1):
        errors = model.y - design @ weights
        with np.errstate(over="ignore"):
            loss = np.mean(errors**2)
        if not np.isfinite(loss):
            break
        rows.append([*(to_original @ weights), loss])
        weights = weights + rate * 2 * errors @ design / model.n
    return np.array(rows)


def _scene(model: Model) -> dict[str, Any]:
    # Lines of equal RSS are circles in the coordinates of the model's basis.
    angles = np.linspace(0, 2 * np.pi, 61)
    ring = (model.from_basis @ [np.cos(angles), np.sin(angles)]).T * model.rss**0.5
    contours = [model.coefficients + size * ring for size in (0.5, 1, 2, 3, 4.5, 6.5, 9, 12)]
    intercepts, slopes = contours[2].T
    return {
        "x": model.x[:, 0],
        "y": model.y,
        "best": model.coefficients,
        "bestRss": model.rss,
        "contours": contours,
        "xLimits": padded(model.x, 0.25),
        "yLimits": padded(model.y, 0.4),
        "slopeLimits": padded(slopes),
        "interceptLimits": padded(intercepts),
    }


def _draw_contours(ax: Axes, scene: dict[str, Any]) -> None:
    for contour in scene["contours"]:
        ax.plot(contour[:, 1], contour[:, 0], color=plots.GREY, linewidth=0.7)
    ax.scatter(scene["best"][1], scene["best"][0], color=plots.ORANGE, zorder=3)
    ax.set(xlim=scene["slopeLimits"], ylim=scene["interceptLimits"])
    ax.set(xlabel="slope", ylabel="intercept", title="Contours of the RSS")
