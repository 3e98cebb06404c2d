import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyBboxPatch

import linreg_helpers as lr
from linreg_helpers import plots

_AXES = {"xlabel": "size (m²)", "ylabel": "price (£ thousand)"}
_ENDS = np.array([50, 200])


def draw_baseline(size, price, baseline):
    fig, ax = plt.subplots()
    ax.vlines(size, baseline, price, color=plots.GREY, linewidth=1, label="residuals")
    ax.axhline(baseline, color=plots.PINK, label="baseline: the mean price")
    ax.scatter(size, price, color=plots.BLUE, zorder=3)
    ax.set(**_AXES)
    ax.legend(loc="upper left")
    plt.show()


def draw_fitted_line(size, price, line):
    fig, ax = plt.subplots()
    ax.vlines(size, line.predict(size), price, color=plots.GREY, linewidth=1)
    ax.plot(_ENDS, line.predict(_ENDS), color=plots.ORANGE, label="fitted line")
    ax.scatter(size, price, color=plots.BLUE, zorder=3)
    ax.scatter(
        170,
        line.predict(170),
        marker="D",
        s=70,
        color=plots.INK,
        zorder=4,
        label="prediction at 170 m²",
    )
    ax.set(**_AXES)
    ax.legend(loc="upper left")
    plt.show()


def draw_many_samples(simulate, true_f):
    """Returns each line's gaps from the truth at its two ends, by size of sample."""
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.6), sharey=True)
    gaps = {}
    for ax, n in zip(axes, [30, 300]):
        heights = np.array([lr.fit(*simulate(n)).predict(_ENDS) for _ in range(20)])
        gaps[n] = heights - true_f(_ENDS)
        drawn = ax.plot(_ENDS, heights.T, color=plots.ORANGE, linewidth=0.8)
        (truth,) = ax.plot(_ENDS, true_f(_ENDS), "--", color=plots.GREEN, linewidth=2.5)
        ax.set(title=f"samples of {n} houses", xlabel=_AXES["xlabel"])
    axes[0].set(ylabel=_AXES["ylabel"])
    axes[0].legend([drawn[0], truth], ["estimates", "true signal"], loc="upper left")
    plt.show()
    return gaps


def draw_map():

    fig, ax = plt.subplots(figsize=(6, 5.6))
    ax.set(xlim=(-1, 101), ylim=(-1, 101))
    ax.axis("off")

    def box(left, bottom, width, height, colour, tint=0.08, edge=1.2):
        shape = FancyBboxPatch(
            (left, bottom), width, height, boxstyle="round,pad=0,rounding_size=1.5"
        )
        shape.set(facecolor=to_rgba(colour, tint), edgecolor=colour, linewidth=edge)
        ax.add_patch(shape)

    def region(left, bottom, width, height, colour, title, note, tint=0.08):
        box(left, bottom, width, height, colour, tint)
        ax.text(left + 3, bottom + height - 2.5, title, va="top", weight="bold", size=13)
        ax.text(left + 3, bottom + height - 7.5, note, va="top")

    region(0, 0, 100, 100, plots.GREY, "Machine learning", "rules learnt from examples", tint=0)
    region(3, 26, 94, 60, plots.BLUE, "Supervised learning", "each example comes with its answer")
    region(6, 29, 43, 43, plots.BLUE, "Regression", "predict a quantity")
    region(51, 29, 43, 43, plots.GREY, "Classification", "predict a category")
    region(3, 3, 46, 20, plots.GREY, "Unsupervised", "find structure, with\nno answers given")
    region(51, 3, 46, 20, plots.GREY, "Reinforcement", "learn to act, by\ntrial and reward")

    methods = {
        9: ["linear regression", "regression trees", "neural networks"],
        54: ["logistic regression", "classification trees", "neural networks"],
    }
    for left, names in methods.items():
        for bottom, name in zip([50, 41, 32], names):
            ours = name == "linear regression"
            look = (plots.ORANGE, 0.25, 2.5) if ours else (plots.GREY, 0, 0.8)
            box(left, bottom, 37, 7, *look)
            weight = "bold" if ours else "normal"
            ax.text(left + 18.5, bottom + 3.4, name, ha="center", va="center", weight=weight)
    plt.show()
