# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="evaluation")

@key.table
def data(draw):
    points = recipes.friendly_points(draw, n=5, falling=True)
    if points is None:
        return None
    # A slope in whole halves keeps the fitted values easy to work out by hand.
    halves = 2 * lr.lin_reg(points.x, points.y)[1]
    return points if abs(halves - round(halves)) < 1e-9 else None

@key.table
def forecasts(draw):
    observed = draw.randint(15, 40, size=4)
    errors = draw.randint(-7, 8, size=4)
    if not errors.min() < 0 < errors.max():
        return None
    return pd.DataFrame({"observed": observed, "predicted": observed - errors})

@key.table
def cars(draw):
    chosen = recipes.sample_rows(draw, lr.load("automobile")[["curb_weight", "highway_mpg"]], 60)
    return chosen.assign(part=["train"] * 40 + ["test"] * 20)

def imperfect_predictions(draw):
    _, y = recipes.noisy_line(draw)
    y_hat = y + draw.uniform(1, 3) + draw.normal(0, 2, size=len(y))
    return y, y_hat.round(2)

def predictions_in_a_column(draw):
    y, y_hat = imperfect_predictions(draw)
    return y, y_hat.reshape(-1, 1)

share_left = Mistake("reporting the share that remains", """
    The ratio of the two sums of squares is the share of the baseline's error that is left. R² is
    the share that has gone.""", section="R-squared",
    formula=lambda y, y_hat: 1 - lr.r_squared(y, y_hat))


@key.value(decimals=1, hints=[
    "Put each x into the line's equation, to make a column of fitted values.",
    "A point above the line has a positive residual. Check that your five add up to zero.",
])
def residuals(data):
    model = lr.fit(data.x, data.y)
    return expect(
        model.residuals,
        mistakes.residual_sign(data.y, model.fitted),
        wrong(model.y - lr.mean(data.y), "measuring from the mean of y", """
            Those are the misses of the baseline. A residual is measured from the line's height at
            that point's own x.""", section="Fitted values and residuals"),
        wrong(model.fitted, "stopping at the fitted values", """
            Those are the line's heights. A residual is the gap between a point and the line.
            """, section="Fitted values and residuals"),
        wrong(np.abs(model.residuals), "dropping the signs", """
            The sizes are right, but a residual keeps its sign, to show which side of the line it is
            on.""", section="Fitted values and residuals"),
    )


@key.value(decimals=2, hints=[
    "Start with the RSS: square your residuals, and add them up.",
    "How many numbers were estimated to draw the line? Each costs a degree of freedom.",
])
def rse(data, residuals):
    variance = np.sum(residuals**2) / (len(data) - 2)
    return expect(
        variance**0.5,
        mistakes.rse_divides_by_n(data.x, data.y),
        mistakes.rse_divides_by_n_minus_1(data.x, data.y),
        wrong(variance, "stopping before the root", """
            That estimates the variance of the noise, in squared units. The RSE is in the units of
            y.""", section="The residual standard error"),
    )


@key.value(decimals=3, hints=[
    "What would the sum of squared misses be if you guessed the mean of y every time?",
    "Your RSS is the part of that sum which remains. What share has gone?",
])
def r_squared(data, residuals):
    rss, fitted = np.sum(residuals**2), lr.fit(data.x, data.y).fitted
    rounded_rse = np.sqrt(rss / 3).round(2)
    return expect(
        1 - rss / (lr.variance(data.y) * (len(data) - 1)),
        share_left(data.y, fitted),
        mistakes.r_squared_swapped(data.y, fitted),
        wrong(1 - rss / lr.variance(data.y), "comparing the RSS with the variance of y", """
            The RSS is a sum, so compare it with a sum: the squared deviations of y, not yet divided
            by anything.""", section="R-squared"),
    ).accept(1 - 3 * rounded_rse**2 / (4 * lr.variance(data.y)))


@key.value(decimals=2, hints=[
    "This is a one-predictor line on its own training data. How are R² and r linked?",
    "Two numbers have the same square. What tells you which of them is r?",
])
def correlation(data, r_squared):
    sign = np.sign(lr.lin_reg(data.x, data.y)[1])
    return expect(
        sign * np.sqrt(r_squared),
        mistakes.r_sign_lost(data.x, data.y),
        wrong(sign * r_squared, "giving R² the sign of the slope", """
            The sign is right, but R² is the square of the correlation, so a root is still to take.
            """, section="R-squared"),
    ).accept(sign * np.sqrt(np.round(r_squared, 3)))


took_two_off = Mistake("taking two off the number of test cases", """
    Nothing was estimated from the test cases, so they lose no degrees of freedom. Take a plain
    average.""", section="Errors on new data")

@key.value(decimals=2, hints=[
    "Make a column of errors. Beside it put their sizes, and then their squares.",
    "Average each of those two columns. One of the averages needs a further step.",
])
def mae_and_rmse(forecasts):
    y, y_hat, m = forecasts.observed, forecasts.predicted, len(forecasts)
    mae, rmse = lr.mae(y, y_hat), lr.rmse(y, y_hat)
    return expect(
        (mae, rmse),
        wrong((lr.mean(y - y_hat), rmse), "averaging the errors with their signs", """
            Misses above then cancel misses below. For the MAE, drop each sign before you average.
            """, section="Errors on new data"),
        wrong((mae, rmse**2), "stopping at the MSE", """
            The MSE is in squared units. The RMSE is its square root.
            """, section="Errors on new data"),
        took_two_off.gives((mae, rmse * (m / (m - 2)) ** 0.5)),
        wrong((rmse, mae), "putting the RMSE first", """
            Both numbers are right, but the question asks for the MAE and then the RMSE.
            """, section="Errors on new data"),
    )


@key.function(cases=predictions_in_a_column, also_try=[imperfect_predictions],
              without=["mean_squared_error", "root_mean_squared_error", "mse", "rmse"], hints=[
    "Make two small arrays with those shapes, and print the shape of their difference.",
    "There should be one error for each case. Give both arrays the same shape first.",
])
def repaired_mse(y, y_hat):
    right, grid = lr.mse(y, y_hat), mistakes.broadcast_grid(y, y_hat).value
    is_column = y_hat.ndim == 2
    return expect(right, mistakes.broadcast_grid.gives(grid if is_column else right)).also(
        wrong(right if is_column else grid, "making `y` a column, whatever `y_hat` is", """
            That suits the colleague, but now two flat arrays make an n×n grid. Give both arguments
            the same shape.""", section="Errors on new data"),
    )


spread_of_predictions = Mistake("dividing the spread of the predictions by that of y", """
    That ratio equals R² for a least-squares line on its own training data, but not in general. It
    never compares a prediction with its own observation. Work from the errors.
    """, section="R-squared",
    formula=lambda y, y_hat: np.sum((y_hat - lr.mean(y)) ** 2) / np.sum((y - lr.mean(y)) ** 2))
divisors_differ = Mistake("dividing the MSE by the sample variance", """
    The MSE divides by n and the sample variance by n − 1, so the divisors do not cancel. Compare
    the two sums of squares themselves.""", section="R-squared",
    formula=lambda y, y_hat: 1 - lr.mse(y, y_hat) / lr.variance(y))

def hopeless_predictions(draw):
    y, y_hat = imperfect_predictions(draw)
    return y, y_hat + 100

@key.function(cases=imperfect_predictions, also_try=[hopeless_predictions],
              without=["r2_score", "r_squared"], points=2, hints=[
    "You need two sums of squared misses: the model's and the baseline's.",
    "Test it on predictions that are all too high by 100. The score should be dreadful.",
])
def my_r_squared(y, y_hat):
    return expect(
        lr.r_squared(y, y_hat),
        mistakes.r_squared_swapped(y, y_hat),
        mistakes.squared_correlation(y, y_hat),
        share_left(y, y_hat),
        spread_of_predictions(y, y_hat),
        divisors_differ(y, y_hat),
    )


@key.value(points=2, hints=[
    "`lr.lin_reg` gives the intercept and the slope. Which rows may it see?",
    "Predict from the test cars' weights, and compare with the same cars' observed values.",
])
def held_out_mse(cars):
    train, test = cars[cars.part == "train"], cars[cars.part == "test"]
    y, m = test.highway_mpg, len(test)

    def predicted_from(rows):
        return lr.fit(rows.curb_weight, rows.highway_mpg).predict(test.curb_weight)

    right = lr.mse(y, predicted_from(train))
    return expect(
        right,
        mistakes.scored_on_training_rows(train.curb_weight, train.highway_mpg),
        mistakes.broadcast_grid(y, predicted_from(train)),
        wrong(lr.mse(y, predicted_from(test)), "fitting a new line to the test rows", """
            A line fitted to those rows has seen their answers, so they no longer test it. Keep the
            line from the training rows as it is.""", section="Errors on new data"),
        wrong(lr.mse(y, predicted_from(cars)), "fitting the line to all the rows", """
            The test rows then help to choose the line that they are meant to test. Fit on the
            training rows alone.""", section="Errors on new data"),
        took_two_off.gives(right * m / (m - 2)),
        wrong(right**0.5, "taking the root of the MSE", """
            That is the RMSE. The question asks for the mean of the squared errors itself.
            """, section="Errors on new data"),
    )


@key.choice(wrong={
    "a": mistakes.high_r_squared_validates,
    "b": Mistake("reading R² as a share of the points", """
        R² is a share of squared error, not a count of hits. A line can score highly and miss every
        point.""", section="R-squared"),
    "c": Mistake("expecting the training score on new data", """
        The line was tuned to its training rows, so they tend to flatter it. On new rows R² may be
        lower, or even negative.""", section="Errors on new data"),
}, hints=[
    "Write down the definition of R². What two things does it compare?",
    "For each statement, try to imagine data with this R² for which it is false.",
])
def high_score():
    return "d"


key.written("accuracy_claim", points=2, hints=[
    "How well would you do by guessing 37 °C for everyone? What if you used kelvins?",
])
