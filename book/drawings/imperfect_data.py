import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots


def draw_cuts(x, y):
    fig, (left, right) = plt.subplots(1, 2, sharey=True, figsize=(6.4, 3.5))
    centres = np.arange(49.5, 65, 3)
    for ax, kept in [(left, x < 60), (right, y < 120)]:
        ax.scatter(x[~kept], y[~kept], s=6, color=plots.GREY, alpha=0.3, linewidths=0)
        ax.scatter(x[kept], y[kept], s=6, color=plots.BLUE, alpha=0.25, linewidths=0)
        ax.axline((60, 120), slope=2, color=plots.GREEN, linestyle="--", label="truth")
        line = lr.fit(x[kept], y[kept])
        ax.axline((60, line.predict(60)), slope=line.slope, color=plots.ORANGE, lw=1.2, label="fit")
        strips = [rows for centre in centres if (rows := kept & (abs(x - centre) < 1.5)).any()]
        means = np.array([(x[rows].mean(), y[rows].mean()) for rows in strips])
        ax.scatter(*means.T, s=26, color=plots.INK, zorder=3, label="strip averages")
        ax.set(xlabel="skill (marks)", xlim=(47, 68), ylim=(92, 138))
    left.axvline(60, color=plots.GREY, linewidth=1)
    right.axhline(120, color=plots.GREY, linewidth=1)
    left.set(title="Cut by x", ylabel="project (marks)")
    right.set(title="Cut by y")
    fig.legend(*left.get_legend_handles_labels(), ncols=3, loc="outside lower center")
    plt.show()


def draw_fills(height, known, fills):
    fig, axes = plt.subplots(1, 2, sharey=True, figsize=(6.4, 3.6))
    ends = np.array([height.min(), height.max()])
    for ax, (title, losses) in zip(axes, fills.items()):
        ax.scatter(height[known], losses[known], s=12, alpha=0.5, linewidths=0, label="recorded")
        ax.plot(ends, lr.fit(height, losses).predict(ends), color=plots.ORANGE, linewidth=1.2)
        ax.plot(height[~known], losses[~known], "x", color=plots.PINK, mew=1.6, label="filled in")
        ax.set(title=title, xlabel="height (inches)")
    axes[0].set_ylabel("insurance losses (index)")
    fig.legend(*axes[0].get_legend_handles_labels(), ncols=2, loc="outside lower center")
    plt.show()


def draw_completions(completed, y, known):
    fig, axes = plt.subplots(1, len(completed), sharex=True, sharey=True, figsize=(6.4, 3.2))
    for number, (ax, x) in enumerate(zip(axes, completed), 1):
        ax.scatter(x[known], y[known], s=8, alpha=0.5, linewidths=0, label="recorded")
        ax.plot(x[~known], y[~known], "x", ms=4, color=plots.PINK, label="drawn at random")
        ax.set_title(f"Copy {number}: {lr.fit(x, y).slope:.2f}")
    axes[0].set_ylabel("project (marks)")
    axes[1].set_xlabel("test (marks)")
    fig.legend(*axes[0].get_legend_handles_labels(), ncols=2, loc="outside lower center")
    plt.show()
