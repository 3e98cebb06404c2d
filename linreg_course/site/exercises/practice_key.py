"""The questions of the practice page: one for each step of `steps.regression`, in its order."""

from typing import Any

import numpy as np

import linreg_helpers as lr
from linreg_check import mistakes, recipes
from linreg_check.key import Expected, Key, expect
from linreg_check.mistake import Mistake

key = Key()
# For each step, its question and that question's symbol. None is a step that is supplied.
STEPS = [
    ("mean_x", r"\bar x"),
    ("variance_x", "s_x^2"),
    ("mean_y", r"\bar y"),
    ("covariance", "s_{xy}"),
    ("slope", r"\hat\beta_1"),
    ("intercept", r"\hat\beta_0"),
    ("rss", r"\text{RSS}"),
    ("variance_y", "s_y^2"),
    ("r_squared", "R^2"),
    ("rse", r"\text{RSE}"),
    ("slope_se", r"\text{SE}(\hat\beta_1)"),
    ("intercept_se", r"\text{SE}(\hat\beta_0)"),
    None,
    ("slope_interval", r"(\text{lower},\ \text{upper})"),
    ("intercept_interval", r"(\text{lower},\ \text{upper})"),
]

undivided = Mistake(
    "stopping at the sum",
    "That is the sum over the points. It still has to be divided by n − 1.",
    mistakes.divides_by_n.lesson,
    mistakes.divides_by_n.section,
)
root_left_out = Mistake(
    "leaving out the square root",
    "This is in squared units. Take its square root, to come back to the units of the data.",
)


@key.table
def data(draw: np.random.RandomState) -> Any:
    return recipes.seven_points(draw)


def _mean(values: Any) -> Expected:
    one_short = Mistake("dividing the sum by n − 1", "A mean divides by n. Count the points.")
    return expect(lr.mean(values), one_short.gives(values.sum() / (len(values) - 1)))


def _variance(values: Any) -> Expected:
    return expect(
        lr.variance(values),
        mistakes.divides_by_n(values),
        mistakes.sd_for_variance(values),
        undivided.gives(lr.variance(values) * (len(values) - 1)),
    )


def _interval(data: Any, coefficient: int) -> Expected:
    model = lr.fit(data.x, data.y)
    centre, se = model.coefficients[coefficient], model.standard_errors[coefficient]
    sides = np.array([-se, se])
    no_multiplier = Mistake(
        "leaving out the multiplier", "The interval reaches t* standard errors to each side."
    )
    return expect(
        model.confidence_intervals()[coefficient],
        mistakes.multiplier_two.gives(centre + 2 * sides),
        no_multiplier.gives(centre + sides),
    )


@key.value(decimals=1, hints=["Add up the values of x, and divide by how many there are."])
def mean_x(data: Any) -> Expected:
    return _mean(data.x)


@key.value(decimals=2, hints=["Square each deviation from the mean, add, and divide by n − 1."])
def variance_x(data: Any) -> Expected:
    return _variance(data.x)


@key.value(decimals=1, hints=["Do for y what you did for x."])
def mean_y(data: Any) -> Expected:
    return _mean(data.y)


@key.value(decimals=2, hints=["Multiply each point's two deviations, add, and divide by n − 1."])
def covariance(data: Any) -> Expected:
    right = lr.covariance(data.x, data.y)
    return expect(
        right, mistakes.divides_by_n(data.x, data.y), undivided.gives(right * (len(data) - 1))
    )


@key.value(decimals=2, hints=["Divide the covariance by one of the two variances."])
def slope(data: Any) -> Expected:
    x, y = data.x, data.y
    return expect(
        lr.lin_reg(x, y)[1],
        mistakes.slope_mixed_divisors(x, y),
        mistakes.slope_mixed_divisors_reversed(x, y),
        mistakes.slope_swapped(x, y),
    )


@key.value(decimals=2, hints=["The line passes through the point of means."])
def intercept(data: Any, slope: float) -> Expected:
    rise = slope * lr.mean(data.x)
    added = Mistake(
        "adding where you should subtract",
        "From the point of means, x = 0 lies backwards along the line, so take the rise away.",
        "least_squares",
        "The intercept",
    )
    return expect(lr.mean(data.y) - rise, added.gives(lr.mean(data.y) + rise))


@key.value(decimals=1, hints=["Find each fitted value, subtract it from y, square, and add."])
def rss(data: Any) -> Expected:
    model = lr.fit(data.x, data.y)
    where = "least_squares", "A number to rank them"
    averaged = Mistake("averaging the squares", "The RSS is a plain sum.", *where)
    unsquared = Mistake("adding the residuals' sizes", "Square each residual first.", *where)
    return expect(
        model.rss, averaged.gives(model.rss / model.n), unsquared.gives(abs(model.residuals).sum())
    )


@key.value(decimals=2, hints=["Do for y what you did for x."])
def variance_y(data: Any) -> Expected:
    return _variance(data.y)


@key.value(decimals=3, hints=["Compare the RSS with the sum of y's squared deviations."])
def r_squared(data: Any) -> Expected:
    model = lr.fit(data.x, data.y)
    unexplained = Mistake(
        "stopping at the share left unexplained", "R² is the rest: take this share from 1."
    )
    over_variance = Mistake(
        "dividing the RSS by the variance of y",
        "The RSS is a sum, so compare it with the sum of y's squared deviations.",
    )
    return expect(
        model.r_squared,
        unexplained.gives(1 - model.r_squared),
        over_variance.gives(1 - model.rss / lr.variance(data.y)),
    )


@key.value(decimals=2, hints=["The line has used up two degrees of freedom."])
def rse(data: Any) -> Expected:
    right = lr.fit(data.x, data.y).rse
    return expect(right, mistakes.rse_divides_by_n(data.x, data.y), root_left_out.gives(right**2))


@key.value(decimals=2, hints=["You need the RSE, and the sum of x's squared deviations."])
def slope_se(data: Any) -> Expected:
    x, y = data.x, data.y
    right = lr.fit(x, y).standard_errors[1]
    return expect(right, mistakes.se_of_a_mean(x, y), mistakes.se_over_sd(x, y))


@key.value(decimals=2, hints=["Under the root are two terms: one with n, one with the mean of x."])
def intercept_se(data: Any) -> Expected:
    model = lr.fit(data.x, data.y)
    right = model.standard_errors[0]
    return expect(
        right, mistakes.se_of_a_mean(data.x, data.y), root_left_out.gives(right**2 / model.rse)
    )


@key.value(decimals=2, hints=["Go t* standard errors to each side of the slope."])
def slope_interval(data: Any) -> Expected:
    return _interval(data, 1)


@key.value(decimals=2, hints=["Go t* standard errors to each side of the intercept."])
def intercept_interval(data: Any) -> Expected:
    return _interval(data, 0)
