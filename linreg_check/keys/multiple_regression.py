# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import FITTERS, Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="multiple_regression")
PREDICTORS = ["bill_length_mm", "body_mass_g", "bill_depth_mm"]

@key.table
def data(draw):
    x1 = draw.randint(1, 7, size=5)
    x2 = x1 + draw.randint(0, 5, size=5)
    y = draw.randint(1, 4) * x1 + draw.randint(1, 3) * x2 + draw.randint(0, 5, size=5)
    for column in (x1, x2, y):
        column[-1] += -column.sum() % 5
    if min(len(set(x1)), len(set(x2))) < 3 or not 0.3001 < lr.correlation(x1, x2) < 0.9001:
        return None
    return pd.DataFrame({"x1": x1, "x2": x2, "y": y})

@key.table
def report(draw):
    s_yy = 20 * draw.randint(20, 40)
    rss = 10 * draw.randint(10, 30)
    return pd.DataFrame(
        {"n": [draw.randint(14, 30)], "k": [draw.randint(2, 6)], "Syy": [s_yy], "RSS": [rss]}
    )

@key.table
def penguins(draw):
    birds = lr.load("penguins")[[*PREDICTORS, "flipper_length_mm"]].dropna()
    return recipes.sample_rows(draw, birds, 60)

def overlapping_columns(draw):
    n, k = draw.randint(12, 30), draw.randint(3, 6)
    inputs = draw.uniform(0, 10, size=k) + draw.normal(size=(n, k)) + draw.normal(size=(n, 1))
    y = draw.uniform(5, 20) + (inputs * draw.uniform(-2, 2, size=k)).sum(axis=1)
    return inputs.round(2), (y + draw.normal(0, 2, size=n)).round(2)


@key.value(decimals=2, points=2, hints=[
    "Make three columns of deviations. You need five sums of their squares and products.",
    "The sums give two equations, and each holds both slopes. Eliminate one of the slopes.",
])
def slopes(data):
    alone = [mistakes.simple_for_adjusted(data[name], data.y).value for name in ("x1", "x2")]
    return expect(
        lr.fit(data[["x1", "x2"]], data.y).coefficients[1:],
        mistakes.simple_for_adjusted.gives(alone),
    ).also(
        wrong([alone[0], lr.fit(data.x2, lr.fit(data.x1, data.y).residuals).slope],
            "fitting one predictor, and then the other to what is left", """
            The first predictor then takes the credit for all that the two share. Least squares
            finds both slopes at once.
            """, section="Holding the others fixed"),
    )


@key.value(decimals=2, hints=[
    "Write out both predictions with symbols, and subtract. What happens to the intercept?",
    "Each predictor contributes its own difference times its own slope. Mind the signs.",
])
def difference(slopes):
    return expect(
        2 * slopes[0] - slopes[1],
        wrong(2 * slopes[0], "changing only the first predictor", """
            One coefficient is enough only when the other predictors are the same. These cases
            differ in both, so both terms change.""", section="Holding the others fixed"),
        wrong(2 * slopes[0] + slopes[1], "counting both differences as rises", """
            Case A is lower in the second predictor, so that difference is negative.
            """, section="Holding the others fixed"),
    )


forgot_the_intercept = Mistake("leaving the intercept out of the degrees of freedom", """
    The model estimates an intercept as well as its k slopes, and each takes one off n.
    """, section="Judging the whole model")
counted_one_predictor = Mistake("using n − 2 degrees of freedom", """
    n − 2 is for a line with one predictor. Every further slope takes one more off n.
    """, section="Judging the whole model")

@key.value(decimals=2, hints=[
    "How much squared error did the model remove, compared with guessing the mean?",
    "Share that among the predictors, and compare it with the square of the RSE.",
])
def f_statistic(report):
    n, k, s_yy, rss = report.iloc[0]
    ratio = (s_yy - rss) / rss
    r2, freedom = round(1 - rss / s_yy, 4), n - k - 1
    to_four_decimals = [
        r2 / (1 - r2) * freedom / k,
        round(r2 / k, 4) / round((1 - r2) / freedom, 4),
        round((s_yy - rss) / k, 4) / round(rss / freedom, 4),
        round(ratio, 4) * round(freedom / k, 4),
    ]
    return expect(
        ratio * (n - k - 1) / k,
        forgot_the_intercept.gives(ratio * (n - k) / k),
        counted_one_predictor.gives(ratio * (n - 2) / k),
        wrong(ratio, "comparing the two sums of squares directly", """
            Each sum must first be divided by its degrees of freedom, so that useless predictors
            give a ratio near one.""", section="The F test"),
    ).accept(*to_four_decimals)


def columns_of(k):
    return lambda draw: (draw.normal(size=(30, k)).round(2), draw.normal(size=30).round(2))

@key.function(cases=overlapping_columns, also_try=[columns_of(1), columns_of(7)], without=FITTERS,
              points=2, hints=[
    "Build the design matrix first. `np.column_stack` joins columns side by side.",
    "`np.linalg.solve(left, right)` finds the b for which `left @ b` equals `right`. What are the "
    "two here?",
])
def coefficients(inputs, y):
    right = lr.fit(inputs, y).coefficients
    return expect(
        right,
        wrong(lr.fit(inputs, y, intercept=False).coefficients, "leaving out the column of ones", """
            Without it the model has no intercept, so the fit is forced through the origin and one
            coefficient is missing.""", section="Matrix form and the normal equations"),
        wrong(np.roll(right, -1), "putting the column of ones last", """
            The numbers are right, but they come out in the order of the columns, and the intercept
            should be first.""", section="Matrix form and the normal equations"),
    )


@key.function(cases=lambda draw: overlapping_columns(draw)[:1],
              also_try=[lambda draw: columns_of(7)(draw)[:1]],
              without=["vif", "variance_inflation_factor"], hints=[
    "Which columns does the function never look at?",
    "`lr.fit` accepts several predictors, and a slice such as `2:` picks several columns.",
])
def first_vif(inputs):
    right = lr.vif(inputs)[0]
    return expect(
        right,
        wrong(lr.vif(inputs[:, :2])[0], "looking at only one other predictor", """
            A column can be well predicted by several others together, though it is not close to any
            one of them. Fit it on all the others at once.
            """, section="The variance inflation factor"),
        wrong(right**0.5, "taking the square root of the VIF", """
            The root is the factor for the standard error. The VIF is the factor for the variance.
            """, section="The variance inflation factor"),
    ).also(
        wrong(1 / (1 - np.max(np.corrcoef(inputs.T)[0, 1:] ** 2)),
            "using only the closest other predictor", """
            Several columns together can predict it far better than any one does. Fit it on all the
            others at once.
            """, section="The variance inflation factor"),
    )


@key.choice(wrong={
    "b": "The square is worked out from the area, but it is not a weighted sum of the columns. "
         "Only linear dependence leaves the solution undecided.",
    "c": "A high correlation gives a high VIF and wide intervals. There is still just one "
         "solution, so long as the overlap is not perfect.",
    "d": "A ratio of two columns is not a weighted sum of them, so it brings something that the "
         "model could not already express.",
}, hints=[
    "Which one can be built by multiplying existing columns by constants and adding?",
    "The design matrix has three columns already, not two.",
])
def redundant():
    return "a"


@key.value(hints=[
    "To hold a measurement fixed, put it in the model.",
    "Fit all three predictors together. Remember that the intercept is listed first.",
])
def depth_slope(penguins):
    y = penguins.flipper_length_mm
    weights = lr.fit(penguins[PREDICTORS], y).coefficients
    return expect(
        weights[3],
        wrong(weights[2], "reading the coefficient one place too early", """
            That is the slope of body mass. The intercept comes first, and moves each slope along by
            one.""", section="Holding the others fixed"),
        mistakes.simple_for_adjusted(penguins.bill_depth_mm, y),
    )


@key.value(hints=[
    "One gram and one millimetre are not comparable steps. What measures a column's spread?",
    "Scale each slope by its own column's spread, and compare the sizes without their signs.",
])
def strongest(penguins):
    x, y = penguins[PREDICTORS], penguins.flipper_length_mm
    per_sd = lr.fit(x, y).coefficients[1:] * [lr.variance(x[name]) ** 0.5 for name in x]
    return expect(int(np.abs(per_sd).argmax()), mistakes.ranked_by_raw_coefficient(x, y))


@key.value(hints=[
    "Start from the RSS and the sum of the squared deviations of flipper length.",
    "Each has its own degrees of freedom. How many coefficients did this model estimate?",
])
def adjusted(penguins):
    model = lr.fit(penguins[PREDICTORS], penguins.flipper_length_mm)
    n, left = model.n, 1 - model.r_squared
    return expect(
        1 - left * (n - 1) / model.degrees_of_freedom,
        wrong(model.r_squared, "reporting plain R²", """
            Plain R² never falls when a predictor is added. Divide each sum of squares by its
            degrees of freedom first.""", section="Adjusted R-squared"),
        forgot_the_intercept.gives(1 - left * (n - 1) / (n - 3)),
        counted_one_predictor.gives(1 - left * (n - 1) / (n - 2)),
    )


key.written("two_legs", points=2, hints=[
    "How much does the left leg vary among people whose right legs are the same length?",
])
