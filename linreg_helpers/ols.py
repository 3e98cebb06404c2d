"""Least squares: the fitted model and what can be inferred from it."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _display, _rows, distributions, inputs
from ._solver import solve
from .describe import covariance, is_constant, mean, variance
from .inputs import Data, Floats

if TYPE_CHECKING:
    import pandas as pd


def lin_reg(x: Data, y: Data) -> tuple[float, float]:
    """The intercept and the slope of the least-squares line, in that order."""
    x, y = _columns_for_a_line(x, y)
    slope = covariance(x, y) / variance(x)
    intercept = mean(y) - slope * mean(x)
    return intercept, slope


def fit(x: Data, y: Data, intercept: bool = True, *, weights: Data = None) -> Model:
    """Fit y on x by least squares. x is one column, a 2-D array or a DataFrame.

    With `weights`, each row's squared miss is multiplied by its weight, which should be in
    proportion to 1 / the variance of that row's error.
    """
    return Model(x, y, intercept, weights=weights)


class Model:
    """A least-squares fit. Whatever has one entry per coefficient lists the intercept first."""

    def __init__(self, x: Data, y: Data, intercept: bool = True, *, weights: Data = None) -> None:
        matrix, self._columns = inputs.predictors(x)
        response = inputs.vector(y, "y")
        self.n, k = matrix.shape
        inputs.require_same_rows(x, y, self.n, len(response), ("x", "y"))
        self.row_labels = _rows.labels(x, y)
        self.weights = None if weights is None else _rows.weights(weights, self.n, self.row_labels)
        if hasattr(intercept, "__len__"):
            raise ValueError("intercept must be True or False. Give weights as weights=….")
        self.has_intercept = bool(intercept)
        predictor_names = list(map(str, self._columns) if self._columns else _unnamed(k))
        self.names = ["intercept", *predictor_names] if intercept else predictor_names
        self.y_name = inputs.label(y, "y")
        p = len(self.names)
        self.degrees_of_freedom = self.n - p
        if self.n < max(p, 2):
            raise ValueError(
                f"x has {self.n} row(s), too few to fit {p} coefficient(s). "
                f"Use at least {max(p, 2)} rows."
            )
        # A copy, so that changing the caller's data afterwards cannot change the model.
        table = np.empty((self.n, p + 1), order="F")
        table[:, 0], table[:, p - k : p], table[:, p] = 1, matrix, response
        table.flags.writeable = False
        self.x, self.y = table[:, p - k : p], table[:, p]
        self._solution = solve(table, self.names, self.has_intercept, self.weights)

        # The solver works with centred columns. Undoing that changes only the intercept.
        centre, centred_coefficients, r_inverse, lengths, _, _ = self._solution
        self.coefficients: Floats = centred_coefficients.copy()
        self.coefficients[0] += centre.item(p) - centre[:p].dot(centred_coefficients)
        self._first_from_basis = r_inverse[0] - centre[:p].dot(r_inverse)
        self._errors_per_unit_noise = lengths.copy()
        self._errors_per_unit_noise[0] = math.hypot(*self._first_from_basis.tolist())

    @property
    def intercept(self) -> float:
        """The prediction when every predictor is zero."""
        return float(self.coefficients[0]) if self.has_intercept else 0.0

    @property
    def slope(self) -> float:
        """The change in the prediction per unit of the one predictor."""
        if self.x.shape[1] > 1:
            raise ValueError("There are several predictors, so no one slope. Use .coefficients.")
        return float(self.coefficients[-1])

    def predict(self, x_new: Data) -> Any:
        """A prediction for each new case, or a float for one number. Names pick the columns."""
        predictions = self._predict(self._new_rows(x_new))
        return float(predictions[0]) if np.isscalar(x_new) else predictions

    @property
    def fitted(self) -> Floats:
        """The predictions for the rows that the model was fitted on."""
        return self._predict(self._centred(self.x))

    @property
    def residuals(self) -> Floats:
        """Observed minus fitted."""
        centre, coefficients = self._solution.centre, self._solution.coefficients
        return (self.y - centre[-1]) - self._centred(self.x) @ coefficients

    @property
    def weighted_residuals(self) -> Floats:
        """Each residual times the root of its weight. Good weights leave these evenly spread."""
        return self.residuals if self.weights is None else self.residuals * np.sqrt(self.weights)

    @property
    def leverage(self) -> Floats:
        """The weight of each row's own y in its fitted value."""
        return np.sum(self.basis**2, axis=1)

    @property
    def rss(self) -> float:
        """The residual sum of squares."""
        return self._solution.residual_norm**2

    @property
    def rse(self) -> float:
        """The residual standard error: the estimate of the errors' standard deviation."""
        self._require_spare_rows()
        return self._solution.residual_norm / self.degrees_of_freedom**0.5

    @property
    def r_squared(self) -> float:
        """The share of squared error removed, compared with guessing the mean of y."""
        return 1 - (self._solution.residual_norm / self._y_spread()) ** 2

    @property
    def adjusted_r_squared(self) -> float:
        """R² with each sum of squares over its degrees of freedom, so that predictors must pay."""
        self._require_spare_rows()
        return 1 - (1 - self.r_squared) * (self.n - 1) / self.degrees_of_freedom

    @property
    def standard_errors(self) -> Floats:
        """How much each coefficient would vary from sample to sample."""
        return self.rse * self._errors_per_unit_noise

    @property
    def covariance(self) -> Floats:
        """The coefficients' covariances, RSE² (XᵀX)⁻¹. The diagonal holds the squared SEs."""
        spread = self.rse * self.from_basis
        return spread @ spread.T

    @property
    def t_values(self) -> Floats:
        """Each coefficient's distance from zero, in standard errors."""
        self.require_noise("t and p are")
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Floats:
        """The two-sided chance of so large a t, if the true coefficient were zero."""
        return distributions.t_p_values(self.t_values, self.degrees_of_freedom)

    def t_star(self, level: float = 0.95) -> float:
        """How many standard errors an interval at this level reaches to each side."""
        self._require_spare_rows()
        return distributions.t_star(self.degrees_of_freedom, level)

    def confidence_intervals(self, level: float = 0.95) -> Floats:
        """A row for each coefficient: low, high."""
        return self._interval(self.coefficients, self.standard_errors, level)

    def mean_interval(self, x_new: Data, level: float = 0.95) -> Floats:
        """Where the average y of all cases like each new one lies: low, high."""
        return self._case_interval(self._new_rows(x_new), 0.0, level)

    def prediction_interval(
        self, x_new: Data, level: float = 0.95, *, weights: Data = None
    ) -> Floats:
        """Where the y of each single new case is likely to fall: low, high.

        After a weighted fit, give the new cases' `weights`, on the same scale as the fit's.
        """
        rows = self._new_rows(x_new)
        if weights is None and self.weights is not None:
            raise ValueError(
                "The fit is weighted, so a new case's noise depends on its weight. Give it as "
                "prediction_interval(x_new, weights=…), by the same rule as the fit's weights."
            )
        if weights is None:
            return self._case_interval(rows, 1.0, level)
        return self._case_interval(rows, 1 / _rows.new_weights(weights, x_new, len(rows)), level)

    def summary(self, level: float = 0.95) -> pd.DataFrame:
        """A row for each coefficient. A statistic that is undefined for this fit is left out."""
        inputs.require_level(level)
        columns = {"estimate": self.coefficients}
        with suppress(ValueError):  # each line needs all that the one before it needs
            columns["se"] = self.standard_errors
            columns["low"], columns["high"] = self.confidence_intervals(level).T
            columns["t"], columns["p"] = self.t_values, self.p_values
        return _display.table(self.names, columns)

    @property
    def basis(self) -> Floats:
        """Q: the model's columns, recombined to be perpendicular and of length one."""
        basis = self._centred(self.x) @ self._solution.r_inverse
        return basis if self.weights is None else basis * np.sqrt(self.weights)[:, None]

    @property
    def from_basis(self) -> Floats:
        # This matrix turns amounts of the columns of `basis` into coefficients.
        return np.vstack([self._first_from_basis, self._solution.r_inverse[1:]])

    def require_noise(self, subject: str) -> None:
        if self.rse == 0:
            raise ValueError(
                f"{subject} undefined: the fit is perfect, so there is no noise to compare with. "
                f"Check whether {self.y_name} is constant or was computed from the predictors."
            )

    def _require_spare_rows(self) -> None:
        if self.degrees_of_freedom == 0:
            raise ValueError(
                f"The noise cannot be estimated: {self.n} coefficients fit any {self.n} rows "
                "exactly, which leaves no degrees of freedom. Use more rows."
            )

    def _y_spread(self) -> float:
        """The root of the RSS that guessing the mean would leave."""
        if self.has_intercept and self._solution.y_spread > 0:
            return self._solution.y_spread
        if is_constant(self.y):
            raise ValueError(
                f"R² is undefined: {self.y_name} is constant, so there is no variation to "
                "explain. Report the RMSE instead."
            )
        misses = self.y - np.average(self.y, weights=self.weights)
        misses -= np.average(misses, weights=self.weights)  # the first mean's rounding error
        return self._length(misses)

    def _length(self, misses: Floats) -> float:
        scaled = misses if self.weights is None else misses * np.sqrt(self.weights)
        return float(np.hypot.reduce(scaled))

    def _centred(self, x: Floats) -> Floats:
        rows = np.ones((len(x), len(self.names)), order="F")
        rows[:, -x.shape[1] :] = x
        rows -= self._solution.centre[:-1]
        return rows

    def _new_rows(self, x_new: Data) -> Floats:
        return self._centred(inputs.new_cases(x_new, self._columns, self.x.shape[1]))

    def _predict(self, rows: Floats) -> Floats:
        return rows @ self._solution.coefficients + self._solution.centre[-1]

    def _case_interval(self, rows: Floats, own_noise: float | Floats, level: float) -> Floats:
        leverage = np.sum((rows @ self._solution.r_inverse) ** 2, axis=1)
        return self._interval(self._predict(rows), self.rse * np.sqrt(own_noise + leverage), level)

    def _interval(self, estimates: Floats, errors: Floats, level: float) -> Floats:
        reach = self.t_star(level) * errors
        return np.array([estimates - reach, estimates + reach]).T

    def _printout(self) -> _display.Printout:
        kind = "Fit" if self.weights is None else "Weighted fit"
        lines = [f"{kind} of {self.y_name} on {self.n} rows."]
        try:
            rse = self.rse
            lines[0] += " Low and high bound the 95% confidence interval."
            lines.append(_display.rse_line(rse, self.degrees_of_freedom))
            lines.append(_display.r_squared_line(self.r_squared, self.adjusted_r_squared))
            self.require_noise("t, p and F are")
            lines.append(_display.f_line(*f_test(self)))
        except ValueError as reason:
            lines.append(str(reason))
        return _display.Printout(self.summary(), lines)

    def __repr__(self) -> str:
        return self._printout().as_text()

    def _repr_html_(self) -> str:
        return self._printout().as_html()


class FTest(NamedTuple):
    statistic: float
    p_value: float
    added: int  # how many more coefficients the larger model has
    degrees_of_freedom: int  # the larger model's


def f_test(model: Model, smaller: Model | None = None) -> FTest:
    """Whether `model` removes more of the RSS than chance would, compared with a `smaller` one.

    By default that has no predictors. The result holds `statistic`, `p_value`, and F's two
    degrees of freedom, `added` and `degrees_of_freedom`.
    """
    model.require_noise("F is")
    if smaller is None:
        smaller_rss, added = _rss_with_no_predictors(model), model.x.shape[1]
    else:
        _require_nested(model, smaller)
        smaller_rss, added = smaller.rss, len(model.names) - len(smaller.names)
    removed = max(smaller_rss - model.rss, 0.0)  # rounding can take it just below zero
    statistic = (removed / added) / (model.rss / model.degrees_of_freedom)
    p_value = distributions.f_p_value(statistic, added, model.degrees_of_freedom)
    return FTest(statistic, p_value, added, model.degrees_of_freedom)


def _rss_with_no_predictors(model: Model) -> float:
    """That of guessing the mean or, with no intercept, of guessing zero."""
    return (model._y_spread() if model.has_intercept else model._length(model.y)) ** 2


def _require_nested(model: Model, smaller: Model) -> None:
    if not isinstance(smaller, Model):
        raise ValueError("smaller must be a model from lr.fit, fitted on fewer predictors.")
    if not np.array_equal(model.y, smaller.y):
        raise ValueError(
            f"The models are not nested: one fits {model.y_name} on {model.n} rows, and the other "
            f"different values, of {smaller.y_name} on {smaller.n} rows. Fit both to the same "
            "response, on the same rows in the same order."
        )
    weights = [np.ones(m.n) if m.weights is None else m.weights for m in (model, smaller)]
    if not np.allclose(weights[0], weights[1], rtol=1e-12, atol=0):
        raise ValueError("The models are not nested: their weights differ. Give both the same.")
    if len(smaller.names) >= len(model.names):
        raise ValueError(
            f"The models are not nested: the first has {len(model.names)} coefficients, and the "
            f"second {len(smaller.names)}. The first must have more: f_test(larger, smaller)."
        )
    large, small = model.basis, smaller.basis
    out_of_reach = small - large @ (large.T @ small)
    if np.linalg.norm(out_of_reach) > 1e-6:
        raise ValueError(
            f"The models are not nested: the columns {', '.join(smaller.names)} cannot all be "
            f"made from {', '.join(model.names)}. Compare such models by cross-validation."
        )


@cache
def _unnamed(k: int) -> tuple[str, ...]:
    return ("x",) if k == 1 else tuple(f"x{j + 1}" for j in range(k))


def _columns_for_a_line(x: Data, y: Data) -> tuple[Floats, Floats]:
    if getattr(x, "ndim", None) != 1 and inputs.predictors(x)[0].shape[1] > 1:
        raise ValueError("A line has one predictor. For several, use lr.fit(x, y).coefficients.")
    xs, ys = inputs.pair(x, y, at_least=2)
    name = inputs.label(x, "x")
    if is_constant(xs):
        raise ValueError(f"{name} is constant, so it has no slope. Use rows in which it varies.")
    if xs.max() - xs.min() < 1 / inputs.LARGEST:
        raise ValueError(f"{name} varies too little to be squared. Express it in smaller units.")
    return xs, ys
