"""A line that carries a bell at each point."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from ..inputs import Data, Floats, pair
from ..ols import fit
from .interactive import Interactive, padded

SIGMAS = (0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)
OPENING_SIGMA = 2.0
PRIORS = {"none": None, "SD 1": 1.0, "SD ½": 0.5}
REACH = 3.0  # a density of 1 is drawn this many units of x long


def _normal(miss: Floats, sigma: float) -> Floats:
    return -((miss / sigma) ** 2) / 2 - float(np.log(sigma * np.sqrt(2 * np.pi)))


def _laplace(miss: Floats, sigma: float) -> Floats:
    width = sigma / 2**0.5
    return -np.abs(miss) / width - float(np.log(2 * width))


# Each bell's log density, and the intercept that suits it best for a given slope.
BELLS: dict[str, tuple[Callable[[Floats, float], Floats], Callable[[Floats], float]]] = {
    "normal": (_normal, np.mean),
    "Laplace": (_laplace, np.median),
}


def bells_on_a_line(x: Data, y: Data) -> Interactive:
    """The likelihood of a line, for each bell, spread and prior on the slope."""
    xs, ys = pair(x, y, at_least=3)
    model, misses = fit(xs, ys), OPENING_SIGMA * np.linspace(-3, 3, 61)
    limits = {"xLimits": padded(xs, 0.3), "yLimits": padded(ys, 0.5)}
    ax = plots.line(model, plt.subplots()[1])
    bell = REACH * np.exp(_normal(misses, OPENING_SIGMA))
    heights = REACH * np.exp(_normal(model.residuals, OPENING_SIGMA))
    for x_i, centre in dict(zip(xs, model.fitted, strict=True)).items():
        ax.fill_betweenx(centre + misses, x_i, x_i + bell, color=plots.GREY, alpha=0.25)
    ax.hlines(ys, xs, xs + heights, color=plots.PINK, linewidth=3, label="the bell's height")
    ax.set(xlabel="x", ylabel="y")
    ax.legend(loc="upper left")
    best = [
        [[_best_line(xs, ys, name, sigma, sd) for sd in PRIORS.values()] for sigma in SIGMAS]
        for name in BELLS
    ]
    return Interactive(
        "bells_on_a_line",
        x=xs,
        y=ys,
        bells=list(BELLS),
        sigmas=SIGMAS,
        opening=SIGMAS.index(OPENING_SIGMA),
        priors=PRIORS,
        best=best,
        reach=REACH,
        **limits,
    )


def _best_line(x: Floats, y: Floats, bell: str, sigma: float, prior: float | None) -> list[float]:
    from scipy.optimize import minimize_scalar  # slow to import, and only this figure needs it

    log_density, centre = BELLS[bell]

    def loss(slope: float) -> float:
        levels = y - slope * x
        penalty = (slope / prior) ** 2 / 2 if prior else 0.0
        return penalty - float(log_density(levels - centre(levels), sigma).sum())

    slope = float(minimize_scalar(loss).x)
    return [centre(y - slope * x), slope]
