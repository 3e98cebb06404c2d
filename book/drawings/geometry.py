import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots


def _arrow(ax, start, end, colour):
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=style)


def _right_angle(ax, start, corner, end, size):
    back, on = (size * (p - corner) / np.linalg.norm(p - corner) for p in (start, end))
    ax.plot(*(corner + np.array([back, back + on, on])).T, color=plots.INK, lw=1)


def draw_two_views(pair):
    origin, level = np.zeros(2), np.full(2, pair.mean())

    fig, (rows, arrows) = plt.subplots(1, 2, figsize=(6.4, 3.5), width_ratios=[2, 3])
    rows.axhline(pair.mean(), color=plots.ORANGE)
    rows.vlines([1, 2], level, pair, color=plots.GREY, linestyles="--")
    rows.scatter([1, 2], pair, color=plots.BLUE, zorder=3)
    rows.text(0.55, pair.mean() + 0.15, "mean")
    rows.set(title="A dot for each case", xlabel="case", ylabel="y")
    rows.set(xticks=[1, 2], xlim=(0.5, 2.5), ylim=(0, 6))

    arrows.plot([0, 6], [0, 6], color=plots.GREY, lw=1)
    arrows.plot(*np.transpose([level, pair]), "--", color=plots.GREY)
    _arrow(arrows, origin, pair, plots.BLUE)
    _arrow(arrows, origin, level, plots.ORANGE)
    _right_angle(arrows, origin, level, pair, 0.4)
    arrows.text(*(pair + 0.15), "y")
    arrows.text(level[0] + 0.2, level[1] - 0.4, "the mean,\ntwice", va="top")
    arrows.text(4.6, 4.9, "equal guesses", rotation=45, ha="center", va="center", size=11)
    arrows.set(title="An arrow for the column", xlabel="case 1", ylabel="case 2")
    arrows.set(xlim=(0, 6), ylim=(0, 6), aspect="equal")
    plt.show()


def draw_shadow():
    origin, foot, tip = np.array([[0, 0], [5, 0.2], [5, 3.4]])
    others = {"ones": np.array([3, -1]), "x": np.array([3.6, 1.2])}

    fig, ax = plt.subplots(figsize=(6, 3.3))
    ax.fill([-1.6, 7, 9.4, 0.8], [-1.5, -1.5, 1.6, 1.6], color=plots.GREY, alpha=0.15)
    for name, end in others.items():
        _arrow(ax, origin, end, plots.INK)
        ax.text(end[0] + 0.1, end[1], name, va="center")
    _arrow(ax, origin, tip, plots.BLUE)
    _arrow(ax, origin, foot, plots.ORANGE)
    _arrow(ax, foot, tip, plots.GREY)
    _right_angle(ax, origin, foot, tip, 0.35)
    ax.text(2.9, 2.3, "y")
    ax.text(5.15, 0.1, "ŷ, the shadow")
    ax.text(5.15, 2.3, "e, the residuals")
    ax.text(6.9, -1.3, "all possible fits", ha="right", size=11)
    ax.set(xlim=(-1.6, 9.4), ylim=(-1.6, 3.6), aspect="equal")
    ax.set_axis_off()
    plt.show()


def draw_triangle(explained, rss):
    base, height = np.sqrt([explained, rss])
    origin, foot, tip = np.array([[0, 0], [base, 0], [base, height]])
    angle = np.arctan2(height, base)
    arc = np.linspace(0, angle, 20)

    fig, ax = plt.subplots(figsize=(6, 2.9))
    ax.plot([-0.5, 1.3 * base], [0, 0], color=plots.GREY, lw=1)
    _arrow(ax, origin, tip, plots.BLUE)
    _arrow(ax, origin, foot, plots.ORANGE)
    _arrow(ax, foot, tip, plots.GREY)
    _right_angle(ax, origin, foot, tip, 0.4)
    ax.plot(1.6 * np.cos(arc), 1.6 * np.sin(arc), color=plots.INK, lw=1)
    ax.text(1.8, 0.25, f"{np.degrees(angle):.1f}°")
    total = f"deviations of y\nlength² = {explained + rss:.2f}"
    ax.text(0.5 * base, 0.58 * height, total, ha="right")
    fitted = f"deviations of ŷ\nlength² = {explained:.2f}"
    ax.text(0.55 * base, -0.25, fitted, ha="center", va="top")
    ax.text(base + 0.25, height / 2, f"residuals\nlength² = {rss:.2f}", va="center")
    ax.text(1.3 * base, -0.25, "direction of x", ha="right", va="top", size=11)
    ax.set(xlim=(-0.5, 1.4 * base), ylim=(-1.4, height + 0.2), aspect="equal")
    ax.set_axis_off()
    plt.show()


def draw_species(mass, species):
    names = sorted(set(species))
    jitter = np.random.default_rng(0)

    fig, ax = plt.subplots(figsize=(6, 3.5))
    for place, name in enumerate(names):
        own = mass[species == name]
        across = place + jitter.uniform(-0.25, 0.25, len(own))
        ax.scatter(across, own, s=12, alpha=0.5, color=plots.BLUE, linewidths=0)
        (bar,) = ax.plot([place - 0.35, place + 0.35], [own.mean()] * 2, color=plots.ORANGE)
    overall = ax.axhline(mass.mean(), color=plots.GREY, linestyle="--")
    ax.legend([bar, overall], ["species' mean", "overall mean"], loc="upper left")
    ax.set_xticks(range(len(names)), names)
    ax.set(xlabel="species", ylabel="body mass (kg)")
    plt.show()
