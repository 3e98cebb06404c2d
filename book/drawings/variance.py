import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots
from linreg_helpers.text import num


def draw_number_lines(x, y):
    fig, axes = plt.subplots(2, 1, figsize=(6, 3))
    for ax, values, name, first in zip(axes, [x, y], "xy", [0, 35]):
        level = [np.sum(values[:i] == value) for i, value in enumerate(values)]
        ax.scatter(values, np.array(level) + 0.6, s=90, color=plots.BLUE)
        ax.scatter(values.mean(), -0.3, marker="^", s=90, color=plots.INK, clip_on=False)
        ax.text(values.mean(), 2.3, "mean", ha="center")
        ax.vlines(values.mean(), 0, 2.1, color=plots.GREY, linestyle=":", linewidth=1.5)
        ax.set(xlim=(first - 0.5, first + 12.5), ylim=(0, 3), xlabel=name, yticks=[])
        ax.set_xticks(range(first, first + 13, 2))
        ax.spines["left"].set_visible(False)
    plt.show()


def draw_deviations(x):
    rows = np.arange(1, len(x) + 1)

    fig, ax = plt.subplots(figsize=(6, 3.4))
    ax.axvline(x.mean(), color=plots.GREY, linestyle=":")
    ax.hlines(rows, x.mean(), x, color=plots.GREY)
    ax.scatter(x, rows, color=plots.BLUE, zorder=3)
    for row, value in zip(rows, x):
        gap = value - x.mean()
        side = "left" if gap > 0 else "right"
        ax.text(value + 0.15 * np.sign(gap), row, num(gap, 2), ha=side, va="center")
    ax.text(x.mean() + 0.1, 0.4, "mean", va="center")
    ax.set(xlabel="x", ylabel="case", xlim=(2, 9), ylim=(7.6, 0), yticks=rows)
    plt.show()


def draw_divisors(sizes, average_sums):
    fig, ax = plt.subplots()
    ax.axhline(4, color=plots.GREEN, linestyle="--", label="the true variance")
    ax.plot(sizes, average_sums / (sizes - 1), "o", color=plots.ORANGE, label="dividing by n − 1")
    ax.plot(sizes, average_sums / sizes, "s-", color=plots.PINK, linewidth=1, label="dividing by n")
    ax.set(xlabel="size of each sample, n", ylabel="average estimate of the variance")
    ax.set(xlim=(0, 31), ylim=(0, 4.5))
    ax.legend(loc="lower right")
    plt.show()
