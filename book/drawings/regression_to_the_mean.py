import matplotlib.pyplot as plt

from linreg_helpers import plots


def draw_two_tests(first, second, order, top, bottom):
    fig, ax = plt.subplots(figsize=(6, 4.4))
    middle = order[100:-100]
    ax.scatter(first[middle], second[middle], s=10, alpha=0.3, linewidths=0)
    for group, marker, colour, label in [
        (top, "^", plots.GREEN, "top hundred"),
        (bottom, "v", plots.PINK, "bottom hundred"),
    ]:
        ax.scatter(
            first[group], second[group], s=20, marker=marker, color=colour, lw=0, label=label
        )
    ax.axline((60, 60), slope=1, color=plots.GREY, linestyle="--", label="same mark twice")
    ax.set(xlabel="first test (simulated marks)", ylabel="second test (simulated marks)")
    ax.legend(loc="upper left")
    plt.show()


def _height_cloud(ax, scores, size):
    counts = scores.groupby(["parent", "child"]).size().reset_index(name="n")
    ax.scatter(counts["parent"], counts["child"], s=size * counts["n"], alpha=0.45, linewidths=0)
    ax.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="parents (standard units)")
    ax.set_ylabel("child (standard units)")


def draw_heights(scores, r_heights, child_averages):
    fig, ax = plt.subplots(figsize=(6, 4.8))
    _height_cloud(ax, scores, 7)
    ax.axline((0, 0), slope=1, color=plots.GREY, linestyle="--", label="just as extreme")
    ax.axline((0, 0), slope=r_heights, color=plots.ORANGE, label="least squares")
    ax.scatter(
        child_averages.index, child_averages, color=plots.INK, zorder=3, label="strip averages"
    )
    ax.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
    plt.show()


def draw_two_lines(scores, r_heights, child_averages, parent_averages):
    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.6), sharey=True)
    for ax in (left, right):
        _height_cloud(ax, scores, 2.5)
        ax.axline((0, 0), slope=1, color=plots.GREY, linestyle="--", linewidth=1.2)
    left.axvspan(0.95, 1.5, color=plots.GREY, alpha=0.35, linewidth=0)
    left.axline((0, 0), slope=r_heights, color=plots.ORANGE)
    left.scatter(child_averages.index, child_averages, s=18, color=plots.INK, zorder=3)
    left.set_title("Child from parents")
    right.axhspan(1.04, 1.43, color=plots.GREY, alpha=0.35, linewidth=0)
    right.axline((0, 0), slope=1 / r_heights, color=plots.PINK)
    right.scatter(parent_averages, parent_averages.index, s=18, color=plots.INK, zorder=3)
    right.set(title="Parents from child", ylabel="")
    plt.show()
