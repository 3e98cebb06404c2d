import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots
from linreg_helpers.text import num


def draw_two_sets(x_four, y_a, y_b):
    fig, axes = plt.subplots(1, 2, figsize=(6, 2.7), sharey=True)
    for ax, name, values in zip(axes, "AB", [y_a, y_b]):
        ax.axhline(0, color=plots.GREY, linewidth=1, linestyle="--")
        ax.axvline(0, color=plots.GREY, linewidth=1, linestyle="--")
        ax.scatter(x_four, values, s=60, zorder=3)
        ax.set(title=f"Set {name}", xlabel="x", xlim=(-2.6, 2.6), ylim=(-1.6, 1.6))
        ax.set(xticks=range(-2, 3), yticks=[-1, 0, 1])
    axes[0].set_ylabel("y")
    plt.show()


def draw_signed_rectangles(x, y, areas, most, least):
    fig, ax = plt.subplots(figsize=(6, 4.2))
    for i, colour, hatch in [(most, plots.BLUE, None), (least, plots.ORANGE, "///")]:
        sides = x[i] - x.mean(), y[i] - y.mean()
        shape = {"xy": (x.mean(), y.mean()), "width": sides[0], "height": sides[1]}
        ax.add_patch(plt.Rectangle(**shape, color=colour, alpha=0.15))
        ax.add_patch(plt.Rectangle(**shape, color=colour, fill=False, hatch=hatch))
    ax.axvline(x.mean(), color=plots.GREY, linestyle="--", linewidth=1)
    ax.axhline(y.mean(), color=plots.GREY, linestyle="--", linewidth=1)
    ax.scatter(x, y, zorder=3)
    middle = (x[most] + x.mean()) / 2, (y[most] + y.mean()) / 2
    ax.text(middle[0], middle[1] - 0.6, f"area +{areas[most]:.2f}", ha="center", va="top")
    ax.text(x[least] - 0.1, 41.1, f"area {num(areas[least], 2)}", ha="right", va="center")
    ax.text(middle[0], y[most] + 0.25, r"$x_i - \bar x$", ha="center", va="bottom")
    ax.text(x[most] + 0.1, middle[1], r"$y_i - \bar y$", va="center")
    for across, up, sign in [(9, 48, "+"), (2.6, 34.6, "+"), (2.6, 48, "−"), (9, 34.6, "−")]:
        word, colour = ("positive", plots.BLUE) if sign == "+" else ("negative", plots.ORANGE)
        side = "right" if across > x.mean() else "left"
        ax.text(across, up, word, color=colour, ha=side, va="center", weight="bold")
    ax.set(xlabel="x", ylabel="y", xlim=(2.4, 9.2), ylim=(33.8, 48.8))
    plt.show()


def draw_clouds(rng):
    """Returns the correlation of each cloud."""
    cloud_r = {}
    fig, axes = plt.subplots(2, 2, figsize=(5.6, 5.2), sharex=True, sharey=True)
    for ax, name, target in zip(axes.flat, "ABCD", [0.5, -0.95, 0, 0.8]):
        across, noise = rng.normal(size=(2, 120))
        # Remove the chance correlation, so that each cloud has exactly its target.
        noise = lr.fit(across, noise).residuals
        across = (across - across.mean()) / across.std(ddof=1)
        noise = noise / noise.std(ddof=1)
        up = target * across + np.sqrt(1 - target**2) * noise
        cloud_r[name] = lr.correlation(across, up)
        ax.scatter(across, up, s=14, alpha=0.7, linewidths=0)
        ax.set(title=name, xlim=(-4, 4), ylim=(-4, 4))
        ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    fig.supxlabel("x (standard scores)", size=12)
    fig.supylabel("y (standard scores)", size=12)
    plt.show()
    return cloud_r


def draw_misleading_sets(curve_x, curve_y, grid_x, grid_y, far_x, far_y):
    fig, (left, right) = plt.subplots(1, 2, figsize=(6, 3))
    left.scatter(curve_x, curve_y)
    left.set(
        title=f"A curve: r = {num(lr.correlation(curve_x, curve_y), 2)}", xlabel="x", ylabel="y"
    )
    left.set_xticks(range(-4, 5, 2))
    right.scatter(grid_x, grid_y)
    right.scatter(far_x[-1], far_y[-1], color=plots.PINK, marker="D")
    right.set(
        title=f"A far point: r = {num(lr.correlation(far_x, far_y), 2)}", xlabel="x", ylabel="y"
    )
    right.set(xticks=[0, 4, 8, 12], yticks=[0, 4, 8, 12])
    plt.show()
