"""Checks on a fit: overlapping predictors, influential rows, and uneven or shared noise."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from . import _display, _rows, distributions
from .inputs import Data, Floats, predictors
from .ols import Model, fit

if TYPE_CHECKING:
    import pandas as pd


def vif(x: Data) -> Floats:
    """Each predictor's variance inflation factor: 1 / (1 - R²) of its fit on the others."""
    columns, names = _independent_columns(x)
    r_squared = np.zeros(len(names))  # a lone predictor has no others to explain it
    if len(names) > 1:
        for j in range(len(names)):
            others = np.delete(columns, j, axis=1)
            r_squared[j] = fit(others, columns[:, j]).r_squared
    with np.errstate(divide="ignore"):  # an R² that rounds to 1 gives infinity
        return _display.labelled(1 / (1 - r_squared), names)


def cooks_distance(model: Model) -> Floats:
    """How far the fitted values move when each row is left out."""
    model.require_noise("Cook's distance is")
    scaled = _left_out_residuals(model) / model.rse
    return scaled**2 * model.leverage / len(model.coefficients)


def robust_standard_errors(model: Model, clusters: Data = None) -> Floats:
    """Standard errors that let each row have its own error variance (the HC3 version).

    With `clusters`, a label for each row, the rows of a cluster may also share their errors
    (the CR1 version).
    """
    # How far each coefficient moves when one row's y rises by 1. A column for each row.
    pulls = model.from_basis @ model.basis.T
    if clusters is None:
        shifts = pulls * _left_out_residuals(model)
    else:
        model.require_noise("Clustered standard errors are")
        cluster = _rows.cluster_numbers(clusters, model.n, model.row_labels)
        count = cluster.max() + 1
        correction = count / (count - 1) * (model.n - 1) / model.degrees_of_freedom
        totals = [np.bincount(cluster, pull) for pull in pulls * model.weighted_residuals]
        shifts = np.sqrt(correction) * np.array(totals)
    root_sum_of_squares = np.hypot.reduce(shifts, axis=1)
    return _display.labelled(root_sum_of_squares, model.names)


def robust_summary(model: Model, clusters: Data = None, level: float = 0.95) -> pd.DataFrame:
    """`model.summary()`, with intervals, t and p from the robust or clustered standard errors.

    With `clusters`, t has one degree of freedom fewer than there are clusters.
    """
    model.require_noise("Robust intervals are")
    if clusters is None:
        degrees_of_freedom = model.degrees_of_freedom
    else:
        count = int(_rows.cluster_numbers(clusters, model.n, model.row_labels).max()) + 1
        degrees_of_freedom = count - 1
    se = robust_standard_errors(model, clusters)
    # An error can cancel to nothing, as for a cluster's own dummy. That is no sign of precision.
    se = np.where(se > 1e-9 * model.standard_errors, se, np.nan)
    estimate, reach = model.coefficients, distributions.t_star(degrees_of_freedom, level) * se
    t = estimate / se
    p = distributions.t_p_values(t, degrees_of_freedom)
    interval = {"low": estimate - reach, "high": estimate + reach}
    return _display.table(model.names, {"estimate": estimate, "se": se, **interval, "t": t, "p": p})


def _independent_columns(x: Data) -> tuple[Floats, list[str]]:
    """Any fit refuses constant or dependent columns, and names them."""
    model = fit(x, np.zeros(len(predictors(x)[0])))
    return model.x, model.names[1:]


def _left_out_residuals(model: Model) -> Floats:
    """Each row's miss by the model fitted without it."""
    slack = 1 - model.leverage
    if slack.min() < 1e-12:
        raise ValueError(
            f"The row at position {slack.argmin()} has leverage 1: it alone fixes a coefficient, "
            "so the model cannot be fitted without it. Add rows like it, or drop that predictor."
        )
    return model.weighted_residuals / slack
