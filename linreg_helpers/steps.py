"""Every hand calculation of the course, set out term by term for any data.

Each step is computed at full precision and rounded only to be shown.
"""

import numpy as np

from . import describe, metrics
from .inputs import Data, Floats, pair, vector
from .ols import Model, fit
from .working import Working, chain, line, step, table, tidy, total

B0, B1 = r"\hat\beta_0", r"\hat\beta_1"


def mean(x: Data, symbol: str = "x") -> Working:
    """The sum, then the division."""
    values = vector(x, symbol)
    return step(
        f"The mean of ${symbol}$",
        chain(rf"\textstyle\sum {symbol}_i", total(values), line("#", values.sum())),
        chain(
            rf"\bar {symbol}",
            line(r"\frac{#}{#}", values.sum(), len(values)),
            line("#", describe.mean(values)),
        ),
    )


def variance(x: Data, symbol: str = "x") -> Working:
    """The mean, the squared deviations, and their sum over n - 1."""
    values = vector(x, symbol, at_least=2)
    return mean(values, symbol) + _variance(values, symbol)


def covariance(x: Data, y: Data, *, from_start: bool = True) -> Working:
    """The products of the deviations, and their sum over n - 1.

    Here and below, `from_start=False` leaves out the steps that lead up to this one.
    """
    xs, ys = pair(x, y, at_least=2)
    dx, dy = _deviations(xs), _deviations(ys)
    products = dx * dy
    s_xy = float(tidy(products.sum(), np.abs(products).sum()))
    own = step(
        "The covariance",
        table({r"x_i - \bar x": dx, r"y_i - \bar y": dy, r"\text{product}": products}),
        chain("S_{xy}", total(products), line("#", s_xy)),
        chain(
            "s_{xy}",
            line(r"\frac{S_{xy}}{n - 1}"),
            line(r"\frac{#}{#}", s_xy, len(xs) - 1),
            line("#", 0.0 if s_xy == 0 else describe.covariance(xs, ys)),
        ),
    )
    return mean(xs) + mean(ys, "y") + own if from_start else own


def correlation(x: Data, y: Data, *, from_start: bool = True) -> Working:
    """The covariance over both standard deviations."""
    r = float(tidy(np.array(describe.correlation(x, y)), 1))
    s_xy = 0.0 if r == 0 else describe.covariance(x, y)
    parts = s_xy, describe.variance(x), describe.variance(y)
    own = step(
        "The correlation",
        chain(
            "r",
            r"\frac{s_{xy}}{\sqrt{s_x^2 \, s_y^2}}",
            line(r"\frac{#}{\sqrt{# \times #}}", *parts),
            line("#", r),
        ),
    )
    if not from_start:
        return own
    return variance(x) + variance(y, "y") + covariance(x, y, from_start=False) + own


def slope(x: Data, y: Data, *, from_start: bool = True) -> Working:
    """The covariance over the variance of x."""
    model = _line(x, y)
    b1 = _coefficients(model)[1]
    s_xy = 0.0 if b1 == 0 else describe.covariance(x, y)
    own = step(
        "The slope",
        chain(
            B1,
            r"\frac{s_{xy}}{s_x^2}",
            line(r"\frac{#}{#}", s_xy, describe.variance(x)),
            line("#", b1),
        ),
    )
    if not from_start:
        return own
    return variance(x) + mean(y, "y") + covariance(x, y, from_start=False) + own


def intercept(x: Data, y: Data, *, from_start: bool = True) -> Working:
    """The intercept that puts the line through the point of means."""
    b0, b1 = _coefficients(_line(x, y))
    own = step(
        "The intercept",
        chain(
            B0,
            rf"\bar y - {B1} \bar x",
            line(r"# - # \times #", describe.mean(y), b1, describe.mean(x)),
            line("#", b0),
        ),
    )
    return slope(x, y) + own if from_start else own


def rss(x: Data, y: Data) -> Working:
    """The table of fitted values and residuals, and the residual sum of squares."""
    model = _line(x, y)
    e = tidy(model.residuals, np.abs(model.y).max()) if model.rss else np.zeros(model.n)
    columns = {"x_i": model.x[:, 0], "y_i": model.y, r"\hat y_i": model.y - e, "e_i": e}
    return step(
        "The residuals and their sum of squares",
        table(columns | {"e_i^2": e**2}),
        chain(r"\text{RSS}", total(e**2), line("#", model.rss)),
    )


def rse(x: Data, y: Data) -> Working:
    """The residual standard error, from the RSS."""
    model = _line(x, y)
    return step(
        "The residual standard error",
        chain(
            r"\text{RSE}",
            r"\sqrt{\frac{\text{RSS}}{n - 2}}",
            line(r"\sqrt{\frac{#}{#}}", model.rss, model.degrees_of_freedom),
            line("#", model.rse),
        ),
    )


def r_squared(x: Data, y: Data) -> Working:
    """R², from the RSS and the total sum of squares."""
    model = _line(x, y)
    return step(
        "The share of variation explained",
        chain(
            "R^2",
            r"1 - \frac{\text{RSS}}{S_{yy}}",
            line(r"1 - \frac{#}{#}", model.rss, _sum_of_squares(model.y)),
            line("#", float(tidy(np.array(model.r_squared), 1))),
        ),
    )


def errors(y: Data, y_hat: Data) -> Working:
    """The MAE, MSE and RMSE of any predictions."""
    observed, predicted = pair(y, y_hat, metrics.NAMES)
    e, n = tidy(observed - predicted, np.abs(observed).max()), len(observed)
    working = step("The errors", table({"y_i": observed, r"\hat y_i": predicted, "e_i": e}))
    for title, name, term, terms, result in [
        ("absolute", "MAE", r"\lvert e_i \rvert", np.abs(e), metrics.mae(e, 0 * e)),
        ("squared", "MSE", "e_i^2", e**2, metrics.mse(e, 0 * e)),
    ]:
        working += step(
            f"The mean {title} error",
            chain(rf"\textstyle\sum {term}", total(terms), line("#", terms.sum())),
            chain(rf"\text{{{name}}}", line(r"\frac{#}{#}", terms.sum(), n), line("#", result)),
        )
    root = chain(r"\text{RMSE}", line(r"\sqrt{#}", result), line("#", metrics.rmse(e, 0 * e)))
    return working + step("The root mean squared error", root)


def standard_errors(x: Data, y: Data) -> Working:
    """The standard errors of the slope and of the intercept."""
    model = _line(x, y)
    s_xx, (se_intercept, se_slope) = _sum_of_squares(model.x[:, 0]), model.standard_errors
    numbers = model.rse, model.n, describe.mean(x), s_xx
    return step(
        "The standard error of the slope",
        chain(
            rf"\text{{SE}}({B1})",
            r"\frac{\text{RSE}}{\sqrt{S_{xx}}}",
            line(r"\frac{#}{\sqrt{#}}", model.rse, s_xx),
            line("#", se_slope),
        ),
    ) + step(
        "The standard error of the intercept",
        chain(
            rf"\text{{SE}}({B0})",
            r"\text{RSE} \sqrt{\frac{1}{n} + \frac{\bar x^2}{S_{xx}}}",
            line(r"# \sqrt{\frac{1}{#} + \frac{#^2}{#}}", *numbers),
            line("#", se_intercept),
        ),
    )


def intervals(x: Data, y: Data, level: float = 0.95) -> Working:
    """The t intervals for the slope and the intercept."""
    model = _line(x, y)
    limits, t_star = model.confidence_intervals(level), model.t_star(level)
    working = step(
        f"The multiplier for {100 * level:g}% confidence",
        f"From the $t$ distribution with $n - 2 = {model.degrees_of_freedom}$ degrees of freedom:",
        chain("t^*", line("#", t_star)),
    )
    for j, name, symbol in [(1, "slope", B1), (0, "intercept", B0)]:
        numbers = _coefficients(model)[j], t_star, model.standard_errors[j]
        working += step(
            f"The interval for the {name}",
            chain(
                r"\text{CI}",
                rf"{symbol} \pm t^* \, \text{{SE}}({symbol})",
                line(r"# \pm # \times #", *numbers),
                line(r"[#,\ {#}]", *limits[j]),
            ),
        )
    return working


def regression(x: Data, y: Data, level: float = 0.95) -> Working:
    """The whole calculation, from the means to the t intervals, as far as it is defined."""
    model = _line(x, y)
    working = intercept(x, y) + rss(x, y) + _variance(model.y, "y")
    if not describe.is_constant(model.y):
        working += r_squared(x, y)
    if model.degrees_of_freedom == 0:
        reason = "Any line through two points fits them exactly, so the noise cannot be estimated."
        return working + step("No standard errors", reason)
    return working + rse(x, y) + standard_errors(x, y) + intervals(x, y, level)


def _variance(values: Floats, symbol: str) -> Working:
    d, sum_name = _deviations(values), f"S_{{{symbol}{symbol}}}"
    deviation = rf"{symbol}_i - \bar {symbol}"
    return step(
        f"The variance of ${symbol}$",
        table({f"{symbol}_i": values, deviation: d, f"({deviation})^2": d**2}),
        chain(sum_name, total(d**2), line("#", float(d @ d))),
        chain(
            f"s_{symbol}^2",
            rf"\frac{{{sum_name}}}{{n - 1}}",
            line(r"\frac{#}{#}", float(d @ d), len(d) - 1),
            line("#", describe.variance(values)),
        ),
    )


def _line(x: Data, y: Data) -> Model:
    vector(x)  # the hand formulas are for one predictor
    return fit(x, y)


def _coefficients(model: Model) -> tuple[float, float]:
    """The intercept and the slope, with rounding error around zero shown as zero."""
    y_size = np.abs(model.y).max()
    b0 = tidy(np.array(model.intercept), y_size)
    return float(b0), float(tidy(np.array(model.slope), np.ptp(model.y) / np.ptp(model.x)))


def _deviations(values: Floats) -> Floats:
    return tidy(describe.deviations(values), np.abs(values).max())


def _sum_of_squares(values: Floats) -> float:
    return describe.variance(values) * (len(values) - 1)
