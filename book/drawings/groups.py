import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots

_LOOKS = {
    "Adelie": {"color": plots.BLUE, "marker": "o"},
    "Chinstrap": {"color": plots.PINK, "marker": "s"},
    "Gentoo": {"color": plots.GREEN, "marker": "^"},
}


def draw_within_and_between(toy, toy_means, within_slope, toy_pooled):
    fig, ax = plt.subplots()
    for (name, rows), marker in zip(toy.groupby("group"), "os"):
        mx, my = toy_means.loc[name]
        ax.scatter(rows.x, rows.y, color=plots.BLUE, marker=marker, zorder=3)
        (rising,) = ax.plot(rows.x, my + within_slope * (rows.x - mx), color=plots.ORANGE)
        ax.text(mx, my + 2.6, f"group {name}", ha="center")
    rising.set_label("within")
    ax.plot(toy_means.x, toy_means.y, "+:", color=plots.INK, markersize=14, label="between")
    ax.plot([1, 7], toy_pooled.predict([1, 7]), "--", color=plots.PINK, label="pooled")
    ax.set(xlabel="x", ylabel="y", ylim=(2.3, 12.6), yticks=range(4, 13, 2))
    ax.legend(loc="upper right")
    plt.show()


def draw_species_lines(species, length, depth, flipper, mass):
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.7))
    for ax, xs, ys in zip(axes, [length, flipper], [depth, mass / 1000]):
        for name, look in _LOOKS.items():
            rows = species == name
            ends = np.array([xs[rows].min(), xs[rows].max()])
            ax.scatter(xs[rows], ys[rows], s=14, alpha=0.75, linewidths=0, label=name, **look)
            ax.plot(ends, lr.fit(xs[rows], ys[rows]).predict(ends), color=plots.ORANGE)
    axes[0].set(xlabel="bill length (mm)", ylabel="bill depth (mm)")
    axes[1].set(xlabel="flipper length (mm)", ylabel="body mass (kg)")
    fig.legend(
        *axes[0].get_legend_handles_labels(), ncols=3, loc="outside upper center", markerscale=2
    )
    plt.show()


def draw_causes():
    places = {
        "fertiliser": (0, 0),
        "leaves": (1, 0),
        "yield": (2, 0),
        "soil": (1, 1),
        "score": (1, -1),
    }
    fig, ax = plt.subplots(figsize=(4.6, 2.6))
    boxes = []
    for name, place in places.items():
        edge = plots.BLUE if place[0] != 1 else plots.GREY
        frame = {"boxstyle": "round,pad=0.4", "fc": "none", "ec": edge, "lw": 1.5}
        boxes.append(ax.text(*place, name, ha="center", va="center", bbox=frame))
    for start, end in [(0, 1), (1, 2), (3, 0), (3, 2), (0, 4), (2, 4)]:
        arrow = {"arrowstyle": "-|>", "color": plots.INK, "lw": 1.5, "shrinkA": 4, "shrinkB": 4}
        arrow |= {"patchA": boxes[start].get_bbox_patch(), "patchB": boxes[end].get_bbox_patch()}
        ax.annotate("", boxes[end].get_position(), boxes[start].get_position(), arrowprops=arrow)
    ax.set(xlim=(-0.4, 2.3), ylim=(-1.35, 1.35))
    ax.axis("off")
    plt.show()
