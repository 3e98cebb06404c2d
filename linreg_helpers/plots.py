"""The course's figure style, and the two plots that every fit deserves."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.rcsetup import cycler

from .ols import Model

# From Okabe and Ito's palette, which readers with colour blindness can tell apart.
BLUE = "#0072b2"  # data
ORANGE = "#d55e00"  # the fitted line
GREEN = "#009e73"  # the truth, or held-out data
PINK = "#c2609b"  # a rival or a mistake
GREY = "#767f89"  # guides, such as means and residuals
INK = "#222832"

CROWDED = 2000  # with more points than this, each is drawn as a faint speck


def style() -> None:
    """Give every later figure the course's look."""
    plt.rcParams.update(
        {
            "figure.figsize": (6, 3.8),
            "figure.constrained_layout.use": True,
            "font.size": 12,
            "axes.titlesize": 12,
            "axes.titlelocation": "left",
            "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PINK, GREY]),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": GREY,
            "axes.labelcolor": INK,
            "text.color": INK,
            "xtick.color": GREY,
            "ytick.color": GREY,
            "xtick.labelcolor": INK,
            "ytick.labelcolor": INK,
            "lines.linewidth": 2,
            "legend.frameon": False,
            "legend.fontsize": 11,
        }
    )


def line(model: Model, ax: Axes | None = None) -> Axes:
    """The data and the fitted line of a model with one predictor."""
    if model.x.shape[1] > 1:
        raise ValueError("A line needs one predictor. For several, use plots.residuals(model).")
    ax = _points(model.x[:, 0], model.y, ax)
    ends = np.array([model.x.min(), model.x.max()])
    ax.plot(ends, model.predict(ends), color=ORANGE, label="least-squares line")
    ax.set(xlabel=model.names[-1], ylabel=model.y_name)
    return ax


def residuals(model: Model, ax: Axes | None = None) -> Axes:
    """The residuals against the fitted values."""
    ax = _points(model.fitted, model.residuals, ax)
    ax.axhline(0, color=ORANGE)
    ax.set(xlabel=f"fitted {model.y_name}", ylabel="residual")
    return ax


def _points(x: np.ndarray, y: np.ndarray, ax: Axes | None) -> Axes:
    ax = ax or plt.subplots()[1]
    crowded = len(x) > CROWDED
    size, alpha = (2, 0.2) if crowded else (18, 0.6) if len(x) > 40 else (40, 1.0)
    ax.scatter(x, y, s=size, alpha=alpha, color=BLUE, linewidths=0, rasterized=crowded)
    return ax
