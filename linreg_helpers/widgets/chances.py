"""The figure in which the reader fits a logistic curve by hand."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from ..inputs import Data, pair
from .interactive import Interactive, padded


def s_curve(x: Data, y: Data, best: Sequence[float], labels: tuple[str, str]) -> Interactive:
    """Answers of 0 or 1, the curve whose log odds are the line `best`, and each case's loss."""
    from scipy.special import expit

    x, y = pair(x, y)
    intercept, slope = best
    log_odds = intercept + slope * x
    losses = np.logaddexp(0, log_odds) - y * log_odds
    grid = np.linspace(x.min(), x.max(), 100)
    _, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.4))
    for answer, colour, marker in [(1, plots.BLUE, "o"), (0, plots.PINK, "^")]:
        rows = y == answer
        left.scatter(x[rows], y[rows], 16, colour, marker=marker, alpha=0.5, lw=0)
        right.scatter(x[rows], losses[rows], 16, colour, marker=marker, label=f"y = {answer}")
    left.plot(grid, expit(intercept + slope * grid), color=plots.ORANGE)
    left.set(xlabel=labels[0], ylabel=labels[1])
    right.set(xlabel=labels[0], ylabel="each case's loss")
    right.legend(ncols=2, loc="lower right", bbox_to_anchor=(1, 1), borderpad=0, columnspacing=1)
    return Interactive(
        "s_curve",
        x=x,
        y=y,
        best=[intercept, slope],
        bestLoss=losses.sum(),
        posts=np.quantile(x, [0.25, 0.75]),
        xLimits=padded(x, 0.05),
        labels=labels,
    )
