import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots
from linreg_helpers.text import num


def draw_landscape(x, y, best, rss):
    grid0, grid1 = np.meshgrid(np.linspace(17, 41, 90), np.linspace(0, 4.1, 90))
    heights = np.sum((y - grid0[..., None] - grid1[..., None] * x) ** 2, axis=-1)

    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.4))
    left.contour(grid1, grid0, heights, [25, 60, 150, 350], colors=plots.BLUE, linewidths=1)
    left.axhline(best.intercept, color=plots.GREY, linestyle="--", linewidth=1)
    left.scatter(best.slope, best.intercept, color=plots.ORANGE, zorder=3)
    left.set(xlabel="slope $b_1$", ylabel="intercept $b_0$", title="Contours of the RSS")

    tilts = best.slope + np.linspace(-1, 1, 60)
    right.plot(tilts, [rss(best.intercept, tilt) for tilt in tilts], color=plots.BLUE)
    for name, shift in zip("PQR", [-0.7, 0, 0.7]):
        tilt, reach = best.slope + shift, np.array([-0.25, 0.25])
        height, rate = rss(best.intercept, tilt), 2 * np.sum(x**2) * shift
        colour = plots.PINK if shift else plots.ORANGE
        right.plot(tilt + reach, height + rate * reach, color=colour)
        right.scatter(tilt, height, color=colour, zorder=3)
        right.text(tilt - 0.15 * shift, height + 16, name, ha="center")
    right.set(xlabel="slope $b_1$", ylabel="RSS", title="Along the dashed cut", ylim=(0, 250))
    plt.show()


def draw_sorted_pairs(x_any, y_any, x_sorted, y_sorted):
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.4), sharey=True)
    panels = [("As drawn", x_any, y_any), ("Sorted separately", x_sorted, y_sorted)]
    for ax, (title, across, up) in zip(axes, panels):
        plots.line(lr.fit(across, up), ax)
        ax.set(xlabel="simulated x", ylabel="simulated y", xticks=range(0, 11, 2))
        ax.set_title(f"{title}\nr = {num(lr.correlation(across, up), 2)}")
    axes[1].set_ylabel("")
    plt.show()
