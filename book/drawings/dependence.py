import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import to_rgba

from linreg_helpers import plots

_FLOW = {"xlabel": "year", "ylabel": "flow (10⁸ m³)"}


def draw_grids():
    rows = np.arange(12)
    gaps = np.abs(rows[:, None] - rows)
    together = rows[:, None] // 4 == rows // 4
    grids = {
        "Independent": 1.0 * (gaps == 0),
        "Clusters": np.where(gaps == 0, 1, 0.45 * together),
        "A series": 0.6**gaps,
    }

    fig, axes = plt.subplots(1, 3, figsize=(6.4, 2.6))
    for ax, (title, grid) in zip(axes, grids.items()):
        cells = np.tile(to_rgba(plots.BLUE), (*grid.shape, 1))
        cells[..., 3] = grid
        ax.imshow(cells, extent=(0.5, 12.5, 12.5, 0.5), interpolation="nearest")
        ax.set(title=title, xlabel="row", ylabel="row", xticks=[1, 6, 12], yticks=[1, 6, 12])
        ax.spines[:].set_visible(True)
        ax.label_outer()
    plt.show()


def draw_by_group(residuals, groups):
    order = groups.to_frame().assign(e=residuals).groupby(groups.name)["e"].mean().sort_values()
    place = groups.map({name: i for i, name in enumerate(order.index)})

    fig, ax = plt.subplots(figsize=(6, 3.9))
    ax.scatter(residuals, place, s=16, alpha=0.6, color=plots.BLUE, lw=0)
    ax.axvline(0, color=plots.ORANGE)
    ax.set_yticks(range(len(order)), order.index)
    ax.set(xlabel="residual investment (1947 prices)")
    plt.show()


def draw_trend_and_lag(year, flow, trend):
    e = trend.residuals

    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.3), width_ratios=[3, 2])
    left.plot(year, flow, ".-", color=plots.BLUE, linewidth=0.7, markersize=5)
    left.plot(year, trend.fitted, color=plots.ORANGE)
    left.set(**_FLOW)
    right.axhline(0, color=plots.GREY, linewidth=1)
    right.axvline(0, color=plots.GREY, linewidth=1)
    right.scatter(e[:-1], e[1:], s=14, alpha=0.6, color=plots.BLUE, lw=0)
    right.set(xlabel="last year's residual", ylabel="this year's residual")
    plt.show()


def draw_step(year, flow, trend, step):
    fig, ax = plt.subplots(figsize=(6, 3.5))
    ax.scatter(year, flow, s=16, alpha=0.7, color=plots.BLUE, lw=0)
    ax.plot(year, trend.fitted, "--", color=plots.PINK, label="a trend")
    ax.step(year, step.fitted, where="mid", color=plots.ORANGE, label="a step")
    ax.set(**_FLOW)
    ax.legend(ncols=2, loc="upper right")
    plt.show()


def draw_walks(first, second, fit):
    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.2))
    left.plot(first, color=plots.BLUE, linewidth=1.4, label="first")
    left.plot(second, "--", color=plots.PINK, linewidth=1.4, label="second")
    left.set(xlabel="step", ylabel="position")
    left.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0)
    plots.line(fit, right).set(xlabel="first walk", ylabel="second walk")
    plt.show()
