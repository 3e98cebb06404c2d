"""The figure that blurs or hides part of a simulated sample."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from ..inputs import Floats
from ..ols import fit
from .interactive import Interactive

SLOPE, SKILL_SD, STUDENTS, SAMPLES = 2, 8, 200, 1000
LABELS = {"xlabel": "x: skill (marks)", "ylabel": "y: project (marks)"}
# For each kind of damage, its five sizes: the SD of the noise, or the percentage of rows hidden.
AMOUNTS = {
    "blur y": [0, 6, 12, 18, 24],
    "blur x": [0, 3, 6, 9, 12],
    "hide at random": [0, 25, 50, 65, 80],
    "hide by x": [0, 25, 50, 65, 80],
    "hide by y": [0, 25, 50, 65, 80],
}


def spoiled_data() -> Interactive:
    """One simulated class, spoiled in five ways, with the average slope over many classes."""
    draw = np.random.RandomState(5)
    x = draw.normal(60, SKILL_SD, (SAMPLES, STUDENTS)).round(1)
    y = (SLOPE * x + draw.normal(0, 5, x.shape)).round(1)
    noise = draw.normal(size=x.shape).round(2)
    # Rows are hidden from the end of each of these orders.
    orders = {"hide at random": noise.argsort(), "hide by x": x.argsort(), "hide by y": y.argsort()}

    def spoil(kind: str, amount: int) -> tuple[Floats, Floats]:
        if kind == "blur y":
            return x, y + amount * noise
        if kind == "blur x":
            return x + amount * noise, y
        kept = orders[kind][:, : STUDENTS * (100 - amount) // 100]
        return np.take_along_axis(x, kept, 1), np.take_along_axis(y, kept, 1)

    _, axes = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(6.4, 5.4))
    for ax, kind in zip(axes.flat, ["blur y", "blur x", "hide by x", "hide by y"], strict=True):
        x_seen, y_seen = (column[0] for column in spoil(kind, AMOUNTS[kind][3]))
        model = fit(x_seen, y_seen)
        ax.scatter(x_seen, y_seen, s=10, alpha=0.5, color=plots.BLUE, linewidths=0)
        ax.axline((60, SLOPE * 60), slope=SLOPE, color=plots.GREEN, linestyle="--", label="truth")
        ax.axline((60, model.predict(60)), slope=model.slope, color=plots.ORANGE, label="fit")
        ax.set(title=f"{kind.capitalize()}: slope {model.slope:.2f}", **LABELS)
        ax.label_outer()
    axes[1, 1].legend(loc="upper left")
    kinds = [
        {
            "name": kind,
            "order": orders[kind][0] if kind in orders else None,
            "fits": [_summary(amount, *spoil(kind, amount)) for amount in amounts],
        }
        for kind, amounts in AMOUNTS.items()
    ]
    truth = {"slope": SLOPE, "variance": SKILL_SD**2}
    return Interactive(
        "spoiled_data", x=x[0], y=y[0], noise=noise[0], kinds=kinds, truth=truth, **LABELS
    )


def _summary(amount: int, x: Floats, y: Floats) -> dict[str, Any]:
    """Each row is one class. The first is the one on show."""
    model = fit(x[0], y[0])
    dx = x - x.mean(axis=1, keepdims=True)
    return {
        "amount": amount,
        "n": model.n,
        "line": model.coefficients,
        "se": model.standard_errors[1],
        "average": np.mean(np.sum(dx * y, axis=1) / np.sum(dx**2, axis=1)),
    }
