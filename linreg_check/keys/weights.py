# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import FITTERS, Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="weights")

@key.table
def data(draw):
    sd = draw.permutation([1, 2, draw.choice([4, 5])])
    return pd.DataFrame({"reading": 40 + draw.permutation(20)[:3], "sd": sd})

@key.table
def misses(draw):
    sizes = [1, draw.randint(4, 7), draw.randint(7, 13), draw.randint(1, 3)]
    return pd.DataFrame({"residual": draw.permutation(np.multiply(sizes, [1, -1, 1, -1]))})

@key.table
def schools(draw):
    pupils = draw.permutation([4, 6, 9, 15, 30, 60, 120, 200]) + draw.randint(0, 4, 8)
    hours = draw.uniform(1, 9, 8).round(1)
    mark = 45 + 3 * hours + draw.normal(0, 14, 8) / np.sqrt(pupils)
    return pd.DataFrame({"hours": hours, "mark": mark.round(1), "pupils": pupils})

@key.table
def budgets(draw):
    return recipes.sample_rows(draw, lr.load("engel"), 60).round()

def line(x, y, weights):
    design = np.column_stack([np.ones(len(x)), x])
    weighted = design.T * np.asarray(weights)
    return np.linalg.solve(weighted @ design, weighted @ np.asarray(y))

by_sd = Mistake("weighting by one over the standard deviation", """
    That still trusts the noisy rows too much. A weight is a precision: one over the variance.
    """, section="Two scales")
by_variance = Mistake("weighting by the variance", """
    That gives the most say to the noisiest rows. A weight should fall as the noise grows.
    """, section="What wrong weights cost")
unweighted = Mistake("giving every row the same weight", """
    These rows are not equally precise, so they should not have an equal say.
    """, section="Two scales")
squared_again = Mistake("squaring the weights", """
    Whatever multiplies a row is squared in the loss. So the rows need the root of the weight, and
    so does the `w` of `np.polyfit`.""", section="What a library means by a weight")


@key.value(decimals=2, hints=[
    "Turn each standard deviation into a precision.",
    "Multiply each reading by its precision, add up, and divide by the total precision.",
])
def blend(data):
    reading, sd = data.reading.to_numpy(), data.sd.to_numpy()
    return expect(
        np.average(reading, weights=1 / sd**2),
        by_sd.gives(np.average(reading, weights=1 / sd)),
        by_variance.gives(np.average(reading, weights=sd**2)),
        unweighted.gives(reading.mean()),
        wrong((reading / sd**2).sum(), "not dividing by the total weight", """
            The shares of a blend must add up to one, or it is biased. Divide by the sum of the
            weights.""", section="Two scales"),
        wrong((reading / sd**2).mean(), "dividing by the number of readings", """
            The readings no longer count one each. Divide by the sum of their weights.
            """, section="Two scales"),
    )


@key.value(decimals=3, hints=[
    "The blend is a sum of shares times readings. What does a share do to a variance?",
    "Add up each squared share times its scale's variance. Then take the root.",
])
def blend_sd(data):
    variances = data.sd.to_numpy() ** 2
    shares = 1 / variances / (1 / variances).sum()
    variance = (shares**2 * variances).sum()
    return expect(
        np.sqrt(variance),
        wrong(variance, "stopping at the variance", """
            That is in grams squared. One more step gives the standard deviation."""),
        wrong(np.sqrt((shares * variances).sum()), "not squaring the shares", """
            Multiplying a reading by a share multiplies its variance by the square of that share.
            """, section="Two scales"),
        wrong(shares @ data.sd, "blending the standard deviations", """
            Independent errors partly cancel, so standard deviations do not add. Variances do.
            """, section="Two scales"),
        unweighted.gives(np.sqrt(variances.sum()) / 3),
        wrong(1 / np.sqrt(variance), "taking the root of the total precision", """
            A precision is one over a variance, so turn it over first.""", section="Two scales"),
    )


@key.value(decimals=2, hints=[
    "Which rows are inside the corner? They are treated just as least squares treats them.",
    "Beyond the corner, the weight times the size of the miss stays equal to the corner.",
])
def huber_weights(misses):
    e, section = misses.residual.to_numpy(), "When you cannot tell which rows are bad"
    right = np.minimum(1, 3 / abs(e))
    return expect(
        right,
        wrong(3 / abs(e), "letting a weight exceed one", """
            Inside the corner the loss is the plain square, so those rows all keep a weight of one.
            """, section=section),
        wrong(right**2, "squaring the ratio", """
            Then a row's tug would fade as its miss grew. Under Huber's loss it stays level.
            """, section=section),
        wrong(1.0 * (abs(e) <= 3), "dropping the rows beyond the corner", """
            Huber's loss caps a row's tug, and never removes it.""", section=section),
        wrong(np.where(e > 3, right, 1), "treating every negative miss as small", """
            A miss far below the line is beyond the corner too. Use its size.""", section=section),
        wrong(np.where(abs(e) > 3, 3 / e, 1), "keeping the sign of the miss", """
            A weight is never negative. Divide by the size of the miss.""", section=section),
        wrong(np.where(abs(e) > 3, 1 / abs(e), 1), "leaving the corner out of the ratio", """
            The weight should fall smoothly from one, starting at the corner.""", section=section),
    )


@key.value(decimals=1, hints=[
    "A positive residual is a point above the line. Should this line have many of those, or few?",
    "Add the sizes of the positive residuals, and of the negative ones. Each total has a rate.",
])
def tilted_loss(misses):
    e, section = misses.residual, "Median and quantile lines"
    above, below = e[e > 0].sum(), -e[e < 0].sum()
    return expect(
        0.9 * above + 0.1 * below,
        wrong(0.1 * above + 0.9 * below, "swapping the two charges", """
            That loss pushes the line down. A high quantile needs points above the line to be the
            costly ones.""", section=section),
        wrong(0.9 * above - 0.1 * below, "letting the negative misses cancel", """
            Every miss adds to a loss. Charge for its size, whichever side it is on.
            """, section=section),
        wrong(0.9 * (above + below), "charging both sides the same", """
            Equal charges give the median line. Points below the line are charged at 1 − τ.
            """, section=section),
    ).also(
        wrong((0.9 * above + 0.1 * below) / 4, "averaging the losses", """
            The question asks for the total, with nothing to divide by."""),
    )


def uneven_rows(draw):
    x, y = recipes.noisy_line(draw)
    return x, y, draw.uniform(0.5, 4, len(x)).round(2)

def falling_rows(draw):
    x, y, sd = uneven_rows(draw)
    return x, y if line(x, y, 1 / sd**2)[1] < 0 else -y, sd

@key.function(cases=uneven_rows, also_try=[falling_rows], points=2,
              without=[name for name in FITTERS if name != "lstsq"], hints=[
    "Build the design matrix first, with its column of ones.",
    "Divide each row of that matrix, and each y, by the row's sd. `sd[:, None]` is a column.",
])
def weighted_line(x, y, sd):
    right = line(x, y, 1 / sd**2)
    dx, dy = x - x.mean(), y - y.mean()
    off_centre = np.sum(dx * dy / sd**2) / np.sum(dx**2 / sd**2)
    return expect(
        right,
        by_sd.gives(line(x, y, 1 / sd)),
        by_variance.gives(line(x, y, sd**2)),
        squared_again.gives(line(x, y, 1 / sd**4)),
        unweighted.gives(lr.lin_reg(x, y)),
        mistakes.slope_first.gives(right[::-1]),
        wrong(lr.lin_reg(x / sd, y / sd), "not rescaling the column of ones", """
            The intercept is part of each row too. Divide its column by sd, and fit no other
            intercept.""", section="Rescale the rows"),
        wrong(line(x, y * sd, 1 / sd**2), "not rescaling y", """
            Both sides of a row's equation must be divided by its sd.
            """, section="Rescale the rows"),
        wrong((y.mean() - off_centre * x.mean(), off_centre), "centring on the plain means", """
            The weighted line passes through the weighted means, so measure the deviations from
            those.""", section="Rescale the rows"),
    )


def with_outliers(draw):
    x = draw.uniform(0, 10, 25).round(2)
    y = draw.uniform(-5, 5) + draw.uniform(-3, 3) * x + draw.normal(0, 1, 25)
    y[:4] += draw.uniform(8, 20, 4) * [1, 1, 1, -1]
    return x, y.round(2), round(draw.uniform(1.5, 2.5), 1)

def reweighted(x, y, corner, rounds=50, power=1):
    weights = np.ones(len(x))
    for _ in range(rounds):
        b = line(x, y, weights)
        last, weights = weights, (corner / np.maximum(abs(y - b[0] - b[1] * x), corner)) ** power
        if abs(weights - last).max() < 1e-7:
            break
    return b

@key.function(cases=with_outliers, tolerance=1e-3, points=2, hints=[
    "Print the slope in each round. Has it settled by the time that the loop ends?",
    "What does `np.polyfit` do with its `w` before it adds up the squares?",
])
def huber_line(x, y, corner):
    return expect(
        reweighted(x, y, corner),
        squared_again.gives(reweighted(x, y, corner, power=2)),
        wrong(reweighted(x, y, corner, rounds=2), "reweighting only once", """
            The weights come from a line that the outliers had dragged aside. Go round until the
            line stops changing.""", section="Fit, reweight, and fit again"),
        wrong(reweighted(x, y, corner, rounds=2, power=2), "leaving both faults in", """
            Look at how many times the loop goes round, and at what `np.polyfit` means by a weight.
            """, section="Fit, reweight, and fit again"),
    )


@key.value(hints=[
    "How does the variance of an average depend on the number of values in it?",
    "`lr.fit` takes `weights`, in proportion to one over each row's variance.",
])
def school_slope(schools):
    x, y, pupils = schools.to_numpy().T
    return expect(
        line(x, y, pupils)[1],
        unweighted.gives(lr.lin_reg(x, y)[1]),
        by_sd.gives(line(x, y, np.sqrt(pupils))[1]),
        by_variance.gives(line(x, y, 1 / pupils)[1]),
        squared_again.gives(line(x, y, pupils**2)[1]),
    )


@key.value(hints=[
    "If the standard deviation is in proportion to income, what is the variance in proportion to?",
    "Give `lr.fit` the weights, and read `slope` and `standard_errors`.",
])
def slope_and_se(budgets):
    x, y = budgets.income.to_numpy(), budgets.food.to_numpy()

    def both(weights):
        model = lr.fit(x, y, weights=weights)
        return model.slope, model.standard_errors[1]

    right = lr.fit(x, y, weights=1 / x**2)
    return expect(
        (right.slope, right.standard_errors[1]),
        by_sd.gives(both(1 / x)),
        by_variance.gives(both(x**2)),
        squared_again.gives(both(1 / x**4)),
        unweighted.gives(both(None)),
        wrong(both(1 / lr.fit(x, y).residuals ** 2), "weighting by each row's own residual", """
            One miss is a poor estimate of a variance. Rows that happen to lie near the first line
            take over, and the standard error comes out far too small.
            """, section="What wrong weights cost"),
        wrong((right.slope, right.standard_errors[0]), "taking the intercept's standard error", """
            The standard errors are in the coefficients' order, with the intercept first."""),
        wrong((right.intercept, right.standard_errors[0]), "reading the wrong coefficient", """
            That is the intercept of food on income. If you divided the rows by income, the two
            coefficients have changed places.""", section="A band that widens"),
    )


@key.value(hints=[
    "The new household has noise of its own. What is its weight, by the rule that you fitted with?",
    "`prediction_interval` takes `weights` too. Or predict the share of income, and multiply.",
])
def food_interval(budgets):
    x, y, section = budgets.income, budgets.food, "A band that widens"
    model = lr.fit(x, y, weights=1 / x**2)
    right = model.prediction_interval(1500, weights=1 / 1500**2)
    no_noise = Mistake("leaving out the new household's own noise", """
        The mean's interval does that, and so does a weight of one, which by this model's rule means
        an income of one franc. Work out the new case's weight as you did the others'.
        """, section=section)
    return expect(
        right,
        no_noise.gives(model.mean_interval(1500)),
        wrong(lr.fit(x, y).prediction_interval(1500), "using the ordinary band", """
            That band gives every household the same noise, whatever its income.
            """, section=section),
        wrong(model.prediction_interval(1500, weights=1 / 1500), "not squaring the new income", """
            The new case's weight must follow the same rule as the weights in the fit.
            """, section=section),
        wrong(right / 1500, "stopping at the share of income", """
            That interval is for food over income. Turn it back into francs.""", section=section),
    ).also(no_noise.gives(model.prediction_interval(1500, weights=1)))


def quantile_heights(x, y, levels):
    # The best line passes through two of the points, so trying every pair is exact and quick.
    first, second = np.nonzero(x[:, None] < x)
    slopes = (y[second] - y[first]) / (x[second] - x[first])
    intercepts = y[first] - slopes * x[first]
    e = np.column_stack([np.ones(len(slopes)), -intercepts, -slopes]) @ [y, np.ones(len(x)), x]
    total = e.sum(axis=1)
    below = -np.minimum(e, 0, out=e).sum(axis=1)
    return [(intercepts + 1500 * slopes)[np.argmin(level * total + below)] for level in levels]

@key.value(tolerance=1e-3, hints=[
    "The level is the share of households that lie below the line.",
    "Use scikit-learn's `QuantileRegressor` with `alpha=0`. It wants `income[:, None]`.",
])
def lavish_food(budgets):
    x, y, section = budgets.income.to_numpy(), budgets.food.to_numpy(), "Median and quantile lines"
    low, middle, high = quantile_heights(x, y, [0.1, 0.5, 0.9])
    return expect(
        high,
        wrong(low, "fitting the opposite quantile", """
            Nine in ten households lie above that line. The level is the share below it.
            """, section=section),
        wrong(middle, "fitting the median line", """
            Half of the households lie above that line. Set the level.""", section=section),
        wrong(np.quantile(y, 0.9), "taking the quantile of food alone", """
            That is one number for rich and poor alike. The quantile should depend on income.
            """, section=section),
    )


@key.choice(wrong={
    "a": Mistake("expecting Huber's loss to resist leverage", """
        It caps what a miss can do, but not the lever that multiplies it. This row is far out in x.
        """, section="None of them resists leverage"),
    "c": Mistake("looking for leverage in the residuals", """
        A row with so long a lever draws the line to itself, so its residual is small.
        """, section="None of them resists leverage"),
    "d": "The row moves far to the right, but no higher. Picture a line that reaches out to it.",
}, hints=["Sketch the cloud, with that row a hundred times as far to the right. Then try it."])
def slipped_income():
    return "b"


key.written("own_residuals", points=2, hints=[
    "Which rows get the largest weights, and where do they hold the new line?",
])
