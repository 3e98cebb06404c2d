import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots


def draw_users(users):
    fig, ax = plt.subplots()
    for value, name, marker, colour in [
        (0, "no PhD", "o", plots.BLUE),
        (1, "PhD", "^", plots.PINK),
    ]:
        group = users[users["phd"] == value]
        ax.scatter(group["hours"], group["minutes"], s=22, marker=marker, color=colour, label=name)
    ax.set(xlabel="work (hours a day)", ylabel="time on the site (minutes a day)")
    ax.legend()
    plt.show()


def draw_overlap(overlap, rng):
    """Returns the simulated pairs of estimates, by the correlation of the predictors."""
    raw = rng.normal(size=(50, 2))
    first = raw[:, 0] - raw[:, 0].mean()
    second = lr.fit(first, raw[:, 1]).residuals
    first, second = first / first.std(), second / second.std()
    estimates = {}

    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.5), sharex=True, sharey=True)
    for ax, r in zip(axes, [0, overlap]):
        design = np.column_stack([np.ones(50), first, r * first + np.sqrt(1 - r**2) * second])
        responses = (design @ [0, 1, 1])[:, None] + rng.normal(size=(50, 5000))
        estimates[r] = np.linalg.lstsq(design, responses, rcond=None)[0][1:]
        ax.scatter(*estimates[r][:, :300], s=8, alpha=0.5, color=plots.ORANGE, linewidths=0)
        ax.scatter(1, 1, marker="+", s=200, color=plots.INK)
        ax.set(title=f"Predictors with r = {r}", xlabel="estimate of weight 1", aspect="equal")
    axes[0].set(ylabel="estimate of weight 2")
    axes[0].annotate(
        "truth", (1, 1), (0.1, 0.2), arrowprops={"arrowstyle": "-", "color": plots.INK}
    )
    plt.show()
    return estimates
