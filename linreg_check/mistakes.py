"""The mistakes that the course recognises. Exercises and quizzes share them.

Call one on data to get what it leads to: ``slope_swapped(x, y).value``.
"""

from typing import Any

import numpy as np

import linreg_helpers as lr
from linreg_helpers.inputs import Data, pair, vector

from .mistake import Mistake


def _slope(x: Data, y: Data) -> float:
    x, y = pair(x, y)
    return lr.covariance(x, y) / lr.variance(x)


def _sd(x: Data) -> float:
    return lr.variance(x) ** 0.5


def _slope_se(x: Data, y: Data) -> float:
    return float(lr.fit(x, y).standard_errors[1])


def _t_quantile(degrees_of_freedom: int, below: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(degrees_of_freedom, below))


def _normal_p(x: Data, y: Data) -> float:
    from scipy.special import ndtr

    return float(2 * ndtr(-abs(lr.fit(x, y).t_values[1])))


def _join_ends(x: Data, y: Data) -> float:
    xs, ys = vector(x), vector(y)
    return float((ys[xs.argmax()] - ys[xs.argmin()]) / np.ptp(xs))


def _corner_band(x: Data, y: Data, x_new: float) -> Any:
    intercepts, slopes = lr.fit(x, y).confidence_intervals()
    heights = np.add.outer(intercepts, slopes * x_new)
    return np.array([heights.min(), heights.max()])


# Variance, covariance and correlation

divides_by_n = Mistake(
    "dividing by n",
    "A sample variance or covariance divides by n − 1, because deviations from the sample's own "
    "mean run a little small. `np.var` and `np.std` divide by n unless you pass `ddof=1`.",
    "variance",
    "Why divide by n − 1",
    lambda x, y=None: lr.covariance(x, x if y is None else y) * (len(x) - 1) / len(x),
)
sd_for_variance = Mistake(
    "taking the standard deviation for the variance",
    "The variance is in squared units, and the standard deviation is its square root. "
    "Stop before the root.",
    "variance",
    "Variance and standard deviation",
    _sd,
)
covariance_matrix = Mistake(
    "keeping the whole covariance matrix",
    "`np.cov(x, y)` returns a 2×2 table. The variances are on its diagonal, and the one number "
    "that you want is off it.",
    "covariance",
    "Reading NumPy's matrix",
    lambda x, y: np.cov(x, y),
)
covariance_corner = Mistake(
    "reading the corner of the covariance matrix",
    "Entry `[0, 0]` pairs x with itself, so it is the variance of x. You want the entry that "
    "pairs x with y.",
    "covariance",
    "Reading NumPy's matrix",
    lambda x, y: lr.variance(x),
)
r_mixed_divisors = Mistake(
    "mixing divisors in r",
    "The covariance was divided by n − 1 but the standard deviations by n, as `np.cov` and "
    "`np.std` do by default. That inflates the size of r, even past 1. Use one divisor for all.",
    "covariance",
    "Correlation",
    lambda x, y: lr.correlation(x, y) * len(x) / (len(x) - 1),
)
r_without_root = Mistake(
    "leaving out the square root in r",
    "The units cancel only if the covariance is divided by the two standard deviations. "
    "You divided by the two variances.",
    "covariance",
    "Correlation",
    lambda x, y: lr.covariance(x, y) / (lr.variance(x) * lr.variance(y)),
)

# The line

slope_mixed_divisors = Mistake(
    "mixing divisors",
    "The covariance was divided by n − 1 but the variance by n, as `np.cov` and `np.var` do by "
    "default. The divisors no longer cancel, so the line comes out too steep. Use one for both.",
    "least_squares",
    "The trap of mixed divisors",
    lambda x, y: _slope(x, y) * len(x) / (len(x) - 1),
)
slope_mixed_divisors_reversed = Mistake(
    "mixing divisors the other way",
    "The covariance was divided by n but the variance by n − 1. The divisors no longer cancel, "
    "so the line comes out too flat. Use one for both.",
    "least_squares",
    "The trap of mixed divisors",
    lambda x, y: _slope(x, y) * (len(x) - 1) / len(x),
)
slope_swapped = Mistake(
    "swapping x and y",
    "That fits the line for predicting x from y. The variance below the fraction must be that of "
    "the predictor, the column that you predict from.",
    "least_squares",
    "The slope",
    lambda x, y: _slope(y, x),
)
slope_inverted = Mistake(
    "inverting the line for the other direction",
    "The line that predicts x from y makes the horizontal misses small. Solving it for y does not "
    "make the vertical misses as small as they can be: each direction needs its own fit.",
    "regression_to_the_mean",
    "Two regression lines",
    lambda x, y: 1 / _slope(y, x),
)
r_for_slope = Mistake(
    "taking r for the slope",
    "The correlation has no units, while a slope is in units of y per unit of x. They agree only "
    "when the two columns have the same standard deviation.",
    "least_squares",
    "The slope",
    lr.correlation,
)
no_regression_to_the_mean = Mistake(
    "leaving r out of the slope",
    "The ratio of the standard deviations would be the slope only if the correlation were "
    "perfect. A weaker one pulls each prediction towards the mean, by the factor r.",
    "least_squares",
    "The slope",
    lambda x, y: np.sign(lr.correlation(x, y)) * _sd(y) / _sd(x),
)
no_intercept = Mistake(
    "forcing the line through the origin",
    "Σxy / Σx² is the best slope for a line with no intercept. For a line that is free to move up "
    "and down, subtract the means before you multiply.",
    "least_squares",
    "The slope",
    lambda x, y: lr.fit(x, y, intercept=False).slope,
)
end_points_joined = Mistake(
    "joining the end points",
    "Rise over run between the leftmost and rightmost points ignores all the others. The "
    "least-squares slope is built from every point.",
    "least_squares",
    "The slope",
    _join_ends,
)
sorted_separately = Mistake(
    "sorting the columns separately",
    "Sorting x and y one at a time gives each x some other row's y, and makes any data rise. "
    "Sort whole rows, or do not sort: the fit does not depend on their order.",
    "derivation",
    "Keep the pairs together",
    lambda x, y: _slope(np.sort(x), np.sort(y)),
)
slope_first = Mistake(
    "putting the slope before the intercept",
    "Both numbers are right, but this course lists the intercept first. "
    "(`np.polyfit` uses the other order.)",
    "least_squares",
    "Writing your own function",
    lambda x, y: lr.lin_reg(x, y)[::-1],
)
dropped_too_many_rows = Mistake(
    "dropping rows for columns that are not in use",
    "A bare `dropna()` removes a row for a gap in any column, even one that the model never "
    "reads. Name the columns that you need with `subset=`.",
    "derivation",
    "Missing values",
    lambda table: len(table.dropna()),
)

# Evaluation

residual_sign = Mistake(
    "subtracting the wrong way round",
    "A residual is observed minus fitted, so a point above the line has a positive one.",
    "evaluation",
    "Fitted values and residuals",
    lambda y, y_hat: vector(y_hat) - vector(y),
)
rse_divides_by_n = Mistake(
    "dividing the RSS by n",
    "The fit chose its coefficients to make these very residuals small. The RSE allows for that "
    "by taking one off n for each coefficient, the intercept included.",
    "evaluation",
    "The residual standard error",
    lambda x, y: (lr.fit(x, y).rss / len(y)) ** 0.5,
)
rse_divides_by_n_minus_1 = Mistake(
    "dividing the RSS by n − 1",
    "n − 1 allows for one estimate, as in a variance. A line has two, its intercept and its slope, "
    "and each takes one off n.",
    "evaluation",
    "The residual standard error",
    lambda x, y: (lr.fit(x, y).rss / (len(y) - 1)) ** 0.5,
)
broadcast_grid = Mistake(
    "subtracting a column from a row",
    "One array has shape (n,) and the other (n, 1), so NumPy subtracted every prediction from "
    "every observation, in an n×n grid. Flatten both with `np.ravel` first.",
    "evaluation",
    "Errors on new data",
    lambda y, y_hat: np.mean(np.subtract.outer(vector(y), vector(y_hat)) ** 2),
)
r_squared_swapped = Mistake(
    "swapping the arguments of R²",
    "R² compares the errors with the spread of the observed values, so the order matters: "
    "observed first, then predicted.",
    "evaluation",
    "R-squared",
    lambda y, y_hat: lr.r_squared(y_hat, y),
)
r_sign_lost = Mistake(
    "losing the sign of r",
    "Squaring hides the direction, and a square root cannot bring it back. r has the sign of "
    "the slope.",
    "evaluation",
    "R-squared",
    lambda x, y: abs(lr.correlation(x, y)),
)
squared_correlation = Mistake(
    "squaring a correlation to get a test R²",
    "A correlation forgives predictions that are all too high, or all too spread out, so its "
    "square can flatter the model. On new data, work R² out from the squared errors.",
    "evaluation",
    "R-squared",
    lambda y, y_hat: lr.correlation(y, y_hat) ** 2,
)
scored_on_training_rows = Mistake(
    "scoring the model on its training rows",
    "The model was tuned to those rows, so they tend to flatter it. Score it on rows that played "
    "no part in the fit.",
    "evaluation",
    "Errors on new data",
    lambda x, y: lr.fit(x, y).rss / len(y),
)

# Inference. The multipliers give the half-width of the slope's 95% interval.

se_of_a_mean = Mistake(
    "using the standard error of a mean",
    "RSE / √n is the uncertainty in the line's height at the centre. The slope's uncertainty also "
    "depends on how widely the x values are spread.",
    "inference",
    "The standard error of the slope",
    lambda x, y: lr.fit(x, y).rse / len(x) ** 0.5,
)
se_over_sd = Mistake(
    "dividing the RSE by the standard deviation of x",
    "That would not shrink as the sample grows. Divide by the root of the sum of squared "
    "deviations, not of their average.",
    "inference",
    "The standard error of the slope",
    lambda x, y: lr.fit(x, y).rse / _sd(x),
)
multiplier_two = Mistake(
    "using 2 as the multiplier",
    "Two standard errors is a rule of thumb for large samples. Here the noise is itself "
    "estimated from few points, so take the multiplier from the t distribution.",
    "inference",
    "Confidence intervals",
    lambda x, y: 2 * _slope_se(x, y),
)
multiplier_normal = Mistake(
    "using the normal multiplier",
    "1.96 is right when the size of the noise is known. Yours is estimated, and the t "
    "distribution widens the interval to allow for that.",
    "inference",
    "Confidence intervals",
    lambda x, y: 1.96 * _slope_se(x, y),
)
multiplier_n_minus_1 = Mistake(
    "using n − 1 degrees of freedom",
    "n − 1 belongs to the interval for a mean. A line estimates two numbers, and each uses up a "
    "degree of freedom.",
    "inference",
    "Confidence intervals",
    lambda x, y: _t_quantile(len(x) - 1, 0.975) * _slope_se(x, y),
)
multiplier_one_sided = Mistake(
    "using a one-sided multiplier",
    "A 95% interval leaves 2.5% in each tail, so it needs the 0.975 quantile. "
    "The 0.95 quantile gives a 90% interval.",
    "inference",
    "Confidence intervals",
    lambda x, y: _t_quantile(len(x) - 2, 0.95) * _slope_se(x, y),
)
p_one_sided = Mistake(
    "counting only one tail",
    "A slope as far from zero in the other direction would be just as surprising, "
    "so the p-value counts both tails.",
    "inference",
    "Testing the slope",
    lambda x, y: lr.fit(x, y).p_values[1] / 2,
)
p_from_normal = Mistake(
    "taking p from the normal distribution",
    "The standard error is an estimate, so the ratio follows a t distribution. Its tails are "
    "heavier, and the normal ones make the evidence look stronger than it is.",
    "inference",
    "Testing the slope",
    _normal_p,
)
corner_band = Mistake(
    "combining the coefficients' limits into a band",
    "The two estimates are linked: with data to the right of zero, a line that is too steep tends "
    "to start too low. Pairing their extremes counts lines that miss the data altogether.",
    "inference",
    "Four lines and a band",
    _corner_band,
)
mean_interval_for_a_case = Mistake(
    "using the mean's interval for a single case",
    "That interval says where the line is. One new case also has its own noise about the line, "
    "and its interval must include that.",
    "prediction_intervals",
    "The next case",
    lambda x, y, x_new: lr.fit(x, y).mean_interval(x_new)[0],
)

# Several predictors

simple_for_adjusted = Mistake(
    "taking a simple slope for an adjusted one",
    "Fitted alone, a predictor also takes the credit for whatever varies along with it. To hold "
    "the others fixed, put them in the same model.",
    "multiple_regression",
    "Holding the others fixed",
    _slope,
)
ranked_by_raw_coefficient = Mistake(
    "ranking predictors by their raw coefficients",
    "A coefficient's size depends on its predictor's units. Compare the change in the prediction "
    "for one standard deviation of each.",
    "multiple_regression",
    "Comparing coefficients",
    lambda x, y: int(np.abs(lr.fit(x, y).coefficients[1:]).argmax()),
)
scaled_before_splitting = Mistake(
    "scaling before splitting",
    "The means and standard deviations were taken from all the rows, so the test rows helped to "
    "shape the penalty. Learn the scaling from the training rows alone.",
    "flexibility",
    "Leakage",
)

# Misreadings, for choices

slope_is_causal = Mistake(
    "reading a slope as a cause",
    "A slope compares cases that differ in x. They may differ in other ways too, so it does not "
    "say what would happen if you changed x.",
    "least_squares",
    "What the line does not say",
)
line_holds_outside = Mistake(
    "trusting the line outside the data",
    "The data can vouch for a straight line only over the range that they cover.",
    "least_squares",
    "What the line does not say",
)
data_must_be_normal = Mistake(
    "asking x or y to be normal",
    "Normality is assumed of the errors about the line, to make intervals and tests exact. "
    "The columns themselves may have any shape.",
    "inference",
    "The assumptions",
)
high_r_squared_validates = Mistake(
    "taking a high R² as proof of the model",
    "R² says how much better the fit is than guessing the mean. A line through a clear curve "
    "can score highly and still be the wrong shape.",
    "evaluation",
    "R-squared",
)
every_outlier_moves_the_slope = Mistake(
    "assuming that every outlier moves the slope",
    "To tilt the line far, a point needs both a large miss and an unusual x. An outlier at the "
    "mean of x only shifts the line up or down.",
    "diagnostics",
    "Leverage and influence",
)
p_is_chance_of_zero = Mistake(
    "reading p as the chance that the slope is zero",
    "The p-value is worked out by supposing that the slope is zero. It is the chance of data at "
    "least this extreme under that supposition, not the chance that the supposition is true.",
    "inference",
    "Testing the slope",
)
