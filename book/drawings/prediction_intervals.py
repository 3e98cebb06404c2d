import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots


def draw_mean_band(x, y, model, beyond):
    grid = np.linspace(x.min(), x.max(), 50)

    ax = plots.line(model)
    ax.fill_between(
        grid, *model.mean_interval(grid).T, color=plots.ORANGE, alpha=0.25, lw=0, label="95% band"
    )
    ax.scatter(
        x[beyond],
        y[beyond],
        s=190,
        facecolors="none",
        edgecolors=plots.INK,
        label="outside the band",
    )
    ax.legend(loc="upper left")
    plt.show()


def draw_next_case():
    span = np.array([3, 7])

    fig, ax = plt.subplots(figsize=(6, 3.5))
    ax.plot(span, 30 + 2 * span, "--", color=plots.GREEN, label="true line")
    ax.plot(span, 31.5 + 1.4 * span, color=plots.ORANGE, label="fitted line")
    ax.scatter([7, 7], [41.3, 44], color=[plots.ORANGE, plots.GREEN], zorder=3)
    ax.scatter([7], [48.5], s=70, color=plots.BLUE, zorder=3, label="new case")
    for bottom, top, words in [(41.3, 44, "the line's error"), (44, 48.5, "its own noise")]:
        arrow = {"arrowstyle": "<->", "color": plots.INK, "shrinkA": 1, "shrinkB": 1}
        ax.annotate("", (7.2, top), (7.2, bottom), arrowprops=arrow)
        ax.text(7.35, (bottom + top) / 2, words, va="center")
    ax.set(xlabel="x", ylabel="y", xlim=(2.8, 9.2), yticks=[], title="A sketch of one miss")
    ax.set_xticks([7], ["$x_0$"])
    ax.legend(loc="upper left")
    plt.show()


def draw_held_out(flipper, mass, line, test, in_case):
    lengths = np.linspace(flipper.min(), flipper.max(), 50)
    hit, missed = test[in_case], test[~in_case]

    fig, ax = plt.subplots(figsize=(6, 4.2))
    for band, colour, alpha, label in [
        (line.prediction_interval, plots.BLUE, 0.3, "the next case"),
        (line.mean_interval, plots.ORANGE, 0.6, "the mean"),
    ]:
        ax.fill_between(lengths, *band(lengths).T, color=colour, alpha=alpha, lw=0, label=label)
    ax.scatter(
        flipper[hit], mass[hit], s=14, color=plots.GREEN, linewidths=0, label="held out, covered"
    )
    ax.scatter(
        flipper[missed], mass[missed], marker="x", color=plots.PINK, label="held out, missed"
    )
    ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)", ylim=(1500, 7200))
    ax.legend(loc="upper left")
    plt.show()


def draw_broken_bands(noises, stream, inside):
    """Returns, for each kind of noise, the fit, the new cases and whether its band held each."""
    outcomes = {}
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.4), sharey=True)
    for ax, (name, noise) in zip(axes, noises.items()):
        old_x, new_x = stream.uniform(0, 10, size=2000), stream.uniform(0, 10, size=20_000)
        old_y, new_y = (10 + 2 * at + noise(at) for at in (old_x, new_x))
        fitted = lr.fit(old_x, old_y)
        held = inside(fitted.prediction_interval(new_x), new_y)
        outcomes[name] = fitted, new_x, new_y, held
        across = np.linspace(0, 10, 20)
        ax.fill_between(across, *fitted.prediction_interval(across).T, alpha=0.3, lw=0)
        shown_x, shown_y, good = new_x[:300], new_y[:300], held[:300]
        ax.scatter(shown_x[good], shown_y[good], s=9, color=plots.GREEN, linewidths=0)
        ax.scatter(
            shown_x[~good], shown_y[~good], s=25, marker="x", color=plots.PINK, label="missed"
        )
        ax.set(xlabel="x", title=f"{name} (simulated)")
    axes[0].set(ylabel="y of new cases")
    axes[0].legend(loc="upper left")
    plt.show()
    return outcomes
