import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots


def draw_lost_cars(hp, dollars, lost, line, their_line):
    fig, ax = plt.subplots(figsize=(6, 4.2))
    ax.scatter(hp, dollars, s=18, alpha=0.75, color=plots.BLUE, lw=0, label="kept")
    ax.scatter(
        lost["horsepower"], lost["price"], s=28, marker="x", color=plots.INK, lw=1.2, label="lost"
    )
    for model, dashes, colour, name in [
        (line, "-", plots.ORANGE, "line for all"),
        (their_line, "--", plots.PINK, "line for kept"),
    ]:
        ends = np.array([model.x.min(), model.x.max()])
        ax.plot(ends, model.predict(ends), dashes, color=colour, label=name)
    ax.set(xlabel="power (horsepower)", ylabel="price (dollars)")
    ax.legend(loc="upper left")
    plt.show()


def draw_residuals_by_maker(cars, line, misses, by_make):
    order = by_make.mean().sort_values(kind="stable").index
    place = cars["make"].map({make: i for i, make in enumerate(order)})

    fig, (top, bottom) = plt.subplots(
        2, 1, figsize=(6, 6.6), sharey=True, gridspec_kw={"hspace": 0.08}
    )
    plots.residuals(line, top)
    top.set(xlabel="fitted price (dollars)", ylabel="residual (dollars)")
    top.set_xticks(range(10_000, 40_001, 10_000))
    bottom.scatter(place, misses, s=18, alpha=0.6, color=plots.BLUE, lw=0)
    bottom.axhline(0, color=plots.ORANGE)
    bottom.set_xticks(range(len(order)), order, rotation=90, fontsize=10)
    bottom.set(xlabel="maker", ylabel="residual (dollars)")
    plt.show()
