import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots

_FRANCS = {"xlabel": "income (francs)", "ylabel": "food (francs)"}


def draw_blends(blend_variance):
    shares = np.linspace(0.45, 1, 100)

    fig, ax = plt.subplots(figsize=(6, 3.4))
    ax.plot(shares, blend_variance(shares), color=plots.BLUE)
    ax.axhline(blend_variance(1), color=plots.GREY, linestyle="--", linewidth=1)
    tries = {
        "plain average": (0.5, 10, 0),
        "by 1 / SD": (0.75, 2, 8),
        "good scale\nalone": (1, -24, 9),
    }
    for name, (share, *offset) in tries.items():
        place = share, blend_variance(share)
        ax.plot(*place, "s", color=plots.PINK)
        ax.annotate(name, place, offset, textcoords="offset points")
    best = 0.9, blend_variance(0.9)
    ax.plot(*best, "o", color=plots.ORANGE)
    ax.annotate("best", best, (0, -17), textcoords="offset points", ha="center")
    ax.set(xlabel="share given to the good scale", ylabel="variance of the blend (g²)")
    ax.set(xlim=(0.43, 1.07), ylim=(0.5, 3))
    plt.show()


def draw_rescaled_residuals(income, plain, rescaled):
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.3))
    for ax, residuals in zip(axes, [plain, rescaled]):
        ax.scatter(income, residuals, s=14, alpha=0.6, color=plots.BLUE, lw=0)
        ax.axhline(0, color=plots.ORANGE)
        ax.set(xlabel=_FRANCS["xlabel"])
    axes[0].set(title="Ordinary fit", ylabel="residual (francs)")
    axes[1].set(title="Weighted fit", ylabel="residual / income")
    plt.show()


def draw_averages(table, everyone, unweighted):
    ends = np.array([table.index.min(), table.index.max()])

    fig, ax = plt.subplots()
    ax.scatter(table.index, table["mean"], 3 * table["size"], plots.BLUE, alpha=0.6, lw=0)
    ax.plot(ends, everyone.predict(ends), color=plots.ORANGE, label="every child")
    ax.plot(ends, unweighted.predict(ends), "--", color=plots.PINK, label="averages, unweighted")
    ax.set(xlabel="parents' height (inches)", ylabel="children's average (inches)")
    ax.legend()
    plt.show()


def draw_bands(income, food, bands):
    order = np.argsort(income)

    fig, axes = plt.subplots(1, 2, sharey=True, figsize=(6.4, 3.6))
    for ax, (title, band) in zip(axes, bands.items()):
        held = (band[:, 0] <= food) & (food <= band[:, 1])
        ax.fill_between(income[order], *band[order].T, color=plots.ORANGE, alpha=0.25, lw=0)
        ax.scatter(income[held], food[held], s=10, alpha=0.6, color=plots.BLUE, lw=0)
        ax.scatter(income[~held], food[~held], s=26, color=plots.PINK, marker="x", label="outside")
        ax.set(title=title, **_FRANCS)
        ax.label_outer()
    axes[0].legend(loc="upper left")
    plt.show()


def draw_losses(corner):
    misses = np.linspace(-4, 4, 400)
    sizes = np.abs(misses)
    huber = np.where(sizes <= corner, misses**2, 2 * corner * sizes - corner**2)
    losses = [
        ("squares", misses**2, np.ones(len(misses)), plots.BLUE, "--"),
        ("Huber", huber, np.minimum(1, corner / sizes), plots.ORANGE, "-"),
        ("absolute", sizes, 1 / sizes, plots.PINK, ":"),
    ]

    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.4))
    for name, loss, weight, colour, dashes in losses:
        left.plot(misses, loss, dashes, color=colour, label=name)
        right.plot(misses, weight, dashes, color=colour)
    left.set(xlabel="miss", ylabel="loss", ylim=(0, 10))
    right.set(xlabel="miss", ylabel="weight", ylim=(0, 2))
    fig.legend(ncols=3, loc="outside upper center")
    plt.show()


def draw_days(squares, huber, corner):
    days = np.arange(1, len(squares) + 1)

    fig, ax = plt.subplots(figsize=(6, 3.6))
    ax.axhspan(-corner, corner, color=plots.GREY, alpha=0.15, lw=0, label="full weight")
    ax.axhline(0, color=plots.GREY, linewidth=1)
    ax.scatter(days, squares, color=plots.PINK, marker="x", label="squares")
    ax.scatter(days, huber, color=plots.BLUE, label="Huber")
    ax.set(xlabel="day", ylabel="residual (tenths of 1%)", xticks=days[::2])
    ax.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), columnspacing=1)
    plt.show()


def draw_quantile_lines(income, food, lines):
    ends = np.array([income.min(), income.max()])

    fig, ax = plt.subplots()
    ax.scatter(income, food, s=14, alpha=0.6, color=plots.BLUE, lw=0)
    for level, (intercept, slope) in lines.items():
        heights = intercept + slope * ends
        ax.plot(ends, heights, "-" if level == 0.5 else "--", color=plots.ORANGE)
        ax.text(ends[1] + 60, heights[1], f"τ = {level}", va="center")
    ax.set(xlim=(0, 1.17 * ends[1]), **_FRANCS)
    plt.show()
