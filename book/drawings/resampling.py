import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots

_AXES = {"xlabel": "flipper length (mm)", "ylabel": "body mass (g)"}


def draw_resampled_lines(x, y, drawn, boot_slopes, slope):
    ends = np.array([x.min(), x.max()])

    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.4))
    left.scatter(x, y, s=12, color=plots.BLUE, alpha=0.6, linewidths=0)
    for picked in drawn[:30]:
        heights = lr.fit(x[picked], y[picked]).predict(ends)
        left.plot(ends, heights, color=plots.ORANGE, lw=1, alpha=0.35)
    left.set(**_AXES, title="The first 30 lines")
    right.hist(boot_slopes, bins=40, color=plots.ORANGE, alpha=0.6, histtype="stepfilled")
    right.axvline(slope, ls="--", color=plots.INK, lw=1.5)
    right.text(slope - 6, 0.9 * right.get_ylim()[1], "our slope", ha="right", fontsize=11)
    right.set(xlabel="slope (g per mm)", ylabel="resamples", title="All the slopes", xlim=(0, 65))
    plt.show()


def draw_two_noises(simulate):
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.1), sharey=True)
    for ax, name in zip(axes, ["Even", "Uneven"]):
        xs, ys = simulate(np.random.default_rng(4), 100, 1, name == "Uneven")
        ax.scatter(xs, ys, s=14, color=plots.BLUE, alpha=0.7, linewidths=0)
        ax.plot([0, 10], [10, 30], "--", color=plots.GREEN, label="truth")
        ax.set(xlabel="x", title=f"{name} noise (simulated)")
    axes[0].set(ylabel="y")
    axes[0].legend(loc="upper left")
    plt.show()


def draw_line_up(flipper, panels):
    fig, axes = plt.subplots(2, 2, figsize=(6.4, 4.8), sharex=True, sharey=True)
    for ax, (name, masses) in zip(axes.flat, panels.items()):
        ax.scatter(flipper, masses, s=18, color=plots.BLUE, alpha=0.7, linewidths=0)
        span = np.array([flipper.min(), flipper.max()])
        ax.plot(span, lr.fit(flipper, masses).predict(span), color=plots.ORANGE)
        ax.set(title=name, **_AXES)
        ax.label_outer()
    plt.show()


def draw_null_slopes(observed, null_slopes):
    edges = observed / 8 * np.arange(-24, 25)
    counts = np.histogram(null_slopes, edges)[0]
    centres = (edges[1:] + edges[:-1]) / 2
    colours = [plots.ORANGE if abs(centre) > observed else plots.GREY for centre in centres]

    fig, ax = plt.subplots(figsize=(6, 3.2))
    ax.bar(centres, counts, width=observed / 8, color=colours, alpha=0.65)
    for sign, name, side in [(1, "observed", "left"), (-1, "its mirror", "right")]:
        ax.axvline(sign * observed, ls="--", color=plots.INK, lw=1.5)
        ax.text(sign * (observed + 1), 0.9 * counts.max(), name, ha=side)
    ax.set(xlabel="slope after shuffling (g per mm)", ylabel="shuffles")
    plt.show()
