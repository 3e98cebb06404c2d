"""The figure that runs one study over and over, and can keep only its significant results."""

from statistics import NormalDist

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from .interactive import Interactive

NORMAL = NormalDist()
CUT = NORMAL.inv_cdf(0.975)
TRUTHS = (0.5, 1, 1.5, 2, 2.8, 4)  # in standard errors


def study_stream() -> Interactive:
    """Estimates from simulated studies whose standard error is known to be 1."""
    errors = np.random.RandomState(8).normal(size=1000).round(2)
    truth = 1
    estimates, number = truth + errors[:100], np.arange(1, 101)
    significant = np.abs(estimates) > CUT
    _, ax = plt.subplots()
    ax.axhspan(-CUT, CUT, color=plots.GREY, alpha=0.15, linewidth=0)
    ax.scatter(number[~significant], estimates[~significant], 14, label="not significant")
    ax.scatter(
        number[significant], estimates[significant], 24, plots.PINK, marker="s", label="significant"
    )
    ax.axhline(truth, color=plots.GREEN, linestyle="--", label="truth")
    ax.set(xlabel="simulated study", ylabel="estimate (standard errors)")
    ax.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), columnspacing=1, handletextpad=0.3)
    return Interactive("study_stream", errors=errors, cut=CUT, cases=[_long_run(t) for t in TRUTHS])


def _long_run(truth: float) -> dict[str, float]:
    """The share of results that are significant, and their mean size over the truth."""
    above, below = NORMAL.cdf(truth - CUT), NORMAL.cdf(-truth - CUT)
    total_size = truth * (above - below) + NORMAL.pdf(CUT - truth) + NORMAL.pdf(CUT + truth)
    power = above + below
    return {"truth": truth, "power": power, "exaggeration": total_size / power / truth}
