# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, expect, mistakes, recipes, wrong

key = Key(lesson="diagnostics")

@key.table
def data(draw):
    points = recipes.friendly_points(draw, n=5)
    if points is None:
        return None
    points = points.sort_values("x", kind="stable").reset_index(drop=True)
    model = lr.fit(points.x, points.y)
    suits = 0.4001 < model.leverage[-1] < 0.8001 and abs(model.residuals[-1]) > 0.5001
    return points if suits else None

@key.table
def cars(draw):
    known = lr.load("automobile")[["horsepower", "price"]].dropna()
    return recipes.sample_rows(draw, known, 60)

@key.table
def growth(draw):
    day = np.arange(1, 31)
    height = 5 + 2 * day + draw.randint(6, 11) / 100 * day**2 + draw.normal(0, 1, size=30)
    return pd.DataFrame({"day": day, "height": height.round(1)})


@key.value(decimals=2, hints=[
    "You need only the x column. Start with its deviations from the mean.",
    "What share of the sum of squared deviations is the last row's? One more term is added.",
])
def leverage(data):
    right, n = lr.fit(data.x, data.y).leverage[-1], len(data)
    share = right - 1 / n
    return expect(
        right,
        wrong(share, "leaving out the 1/n", """
            Raising a point lifts the whole line as well as tilting it. Leverage has a term for
            each.""", section="Leverage"),
        wrong(1 / n + (n - 1) * share, "dividing by the variance of x", """
            The squared deviation is divided by the sum of all the squared deviations, with no n −
            1.""", section="Leverage"),
    )


@key.value(decimals=2, hints=[
    "You need its residual, from the table, and its leverage.",
    "The line followed the point by a share h of the full miss. The residual is what is left.",
])
def left_out_miss(data, leverage):
    e = lr.fit(data.x, data.y).residuals[-1]
    return expect(
        e / (1 - leverage),
        wrong(e * (1 - leverage), "multiplying by 1 − h", """
            A point pulls the line towards itself. Without that pull its miss is larger, not
            smaller.""", section="The miss when a point is left out"),
        wrong(e, "using the ordinary residual", """
            That is the miss from a line that this point helped to choose. Allow for its leverage.
            """, section="The miss when a point is left out"),
        wrong(e / leverage, "dividing by h", """
            The line takes up a share h of the full miss. The residual is the share that is left.
            """, section="The miss when a point is left out"),
        mistakes.residual_sign.gives(-e / (1 - leverage)),
    ).accept(round(e, 4) / (1 - leverage), round(e, 4) / (1 - np.round(leverage, 4)))


@key.choice(wrong={
    "a": mistakes.every_outlier_moves_the_slope,
    "c": "The line would follow the point all the way only if its leverage were one. The other "
         "points hold it back.",
    "d": "Leverage is smallest at the mean of x, but it is not zero there. The line must still "
         "pass through the point of means.",
}, hints=[
    "What does the new point add to the sums S_xy and S_xx?",
    "What does it do to the mean of y?",
])
def added_outlier():
    return "b"


@key.function(cases=recipes.noisy_line, without=["cooks_distance"], points=2, hints=[
    "Do questions 1 and 2 for all the rows at once, as arrays.",
    "Leaving a point out moves the fitted values by a squared total of d² times h. What is that "
    "compared with?",
])
def cooks(x, y):
    model = lr.fit(x, y)
    right, slack = lr.cooks_distance(model), 1 - model.leverage
    return expect(
        right,
        wrong(right * slack**2, "using the ordinary residual in Cook's distance", """
            The fitted values move in proportion to the left-out residual. The ordinary one
            understates the influence of the points with most leverage.
            """, section="Cook's distance"),
        wrong(right * slack, "dividing by 1 − h only once", """
            The whole left-out residual is squared, and that includes its divisor.
            """, section="Cook's distance"),
        wrong(2 * right, "leaving out the number of coefficients", """
            The yardstick is the squared RSE times the number of coefficients, intercept included.
            """, section="Cook's distance"),
        wrong(right * model.rse, "dividing by the RSE, not its square", """
            The moves are in squared units of y. The yardstick must be too, or the units do not
            cancel.""", section="Cook's distance"),
        wrong(right * model.rse**4, "multiplying by the squared RSE", """
            Python reads `a / 2 * b` as `(a / 2) * b`. Put the whole divisor in brackets."""),
    )


@key.function(cases=recipes.noisy_line, without=["robust_standard_errors", "robust_summary"],
              hints=[
    "The weights are right. Which miss should stand in for each row's noise?",
    "Each term, before it is squared, should be the change in the slope when that row is left out.",
])
def robust_se(x, y):
    model = lr.fit(x, y)
    terms = (model.residuals * (x - lr.mean(x)) / ((len(x) - 1) * lr.variance(x))) ** 2
    return expect(
        lr.robust_standard_errors(model)[1],
        wrong(terms.sum() ** 0.5, "squaring the ordinary residuals", """
            That is HC0. A point pulls the line towards itself, so its residual understates its
            noise.""", section="Robust standard errors"),
        wrong((terms / (1 - model.leverage)).sum() ** 0.5,
            "dividing each squared residual by 1 − h", """
            That is a milder version, called HC2. HC3 corrects each residual before it is squared.
            """, section="Robust standard errors"),
        wrong((terms / (1 - model.leverage) ** 4).sum() ** 0.5,
            "dividing each residual by the square of 1 − h", """
            The last line squares the misses, divisor and all. Yours has been squared twice.
            """, section="Robust standard errors"),
        wrong(model.standard_errors[1], "using the usual standard error", """
            The RSE gives every row the same variance. A robust standard error lets each have its
            own.""", section="Robust standard errors"),
    )


@key.choice(wrong={
    "a": mistakes.high_r_squared_validates,
    "b": "Robust standard errors allow for unequal variance. They change no prediction, and here "
         "the predictions are what is wrong.",
    "c": "The pattern runs through all the points. Trim its ends, and the rest will show a "
         "smaller copy of it.",
}, hints=[
    "Could you guess the sign of a residual from its fitted value? Should you be able to?",
])
def next_step():
    return "d"


@key.value(hints=[
    "`np.argmax` gives the position of an array's largest value.",
    "`np.delete(array, position)` returns a copy without that entry. Use it on both columns.",
])
def both_slopes(cars):
    model = lr.fit(cars.horsepower, cars.price)

    def slopes(scores):
        rest = cars.drop(index=scores.argmax())
        return model.slope, lr.fit(rest.horsepower, rest.price).slope

    return expect(
        slopes(lr.cooks_distance(model)),
        wrong(slopes(lr.cooks_distance(model))[::-1], "putting the slopes in the other order", """
            Both are right. Give the slope with all the cars first."""),
        wrong(slopes(np.abs(model.residuals)), "leaving out the car with the largest residual", """
            A large miss is only half of influence. Cook's distance also counts the point's
            leverage.""", section="Leverage and influence"),
    )


@key.value(hints=[
    "The model's input is the log of horsepower. What should you give to `predict`?",
    "`np.exp` undoes `np.log`.",
])
def typical_price(cars):
    model = lr.fit(np.log(cars.horsepower), np.log(cars.price))
    log_price = model.predict(np.log(150))
    return expect(
        np.exp(log_price),
        wrong(log_price, "leaving the prediction as a logarithm", """
            The line predicts the log of the price. One more step turns that into dollars.
            """, section="Back to francs"),
        wrong(model.predict(150),
            "forgetting the logarithm of the new value, and the exponential", """
            The line knows only logarithms. The new horsepower must go in as one, and the prediction
            comes out as one.""", section="Back to francs"),
        wrong(np.exp(model.predict(150)), "forgetting the logarithm of the new value", """
            The line was fitted to the log of horsepower, so that is what `predict` must be given.
            """, section="Back to francs"),
        wrong(np.exp(lr.fit(cars.horsepower, np.log(cars.price)).predict(150)),
            "taking the logarithm of price alone", """
            That is another model, in which each extra horsepower multiplies the price by the same
            factor. Here both columns are to be logged.""", section="Reading the slope"),
    )


@key.value(hints=[
    "By what factor is horsepower multiplied? What does that do to the prediction?",
    "You can check by predicting the prices at 100 and at 150 horsepower.",
])
def percent_dearer(cars):
    slope = lr.fit(np.log(cars.horsepower), np.log(cars.price)).slope
    factor = 1.5**slope
    return expect(
        100 * (factor - 1),
        wrong(50 * slope, "multiplying the percentage by the slope", """
            That shortcut is close only for small steps. For a large one, work with the factor by
            which x is multiplied.""", section="Reading the slope"),
        wrong(factor, "giving the factor", """
            That is the ratio of the two predictions. Turn it into a percentage increase."""),
        wrong(100 * factor, "giving one price as a percentage of the other", """
            That includes the 100% that the cheaper car costs. The question asks only for the
            increase."""),
        wrong(100 * 0.5**slope, "multiplying horsepower by a half", """
            That would be a car with 50% less. The factor is the new horsepower over the old.
            """, section="Reading the slope"),
        wrong(factor - 1, "giving the increase as a fraction", """
            The size is right, but the question asks for it in per cent."""),
    )


key.written("deleting_rows", points=2, hints=[
    "Does the formula for the interval know how the remaining rows were chosen?",
])
