# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import FITTERS, Key, expect, mistakes, recipes, wrong

key = Key(lesson="derivation")

@key.table
def data(draw):
    points = recipes.friendly_points(draw, n=5)
    if points is None:
        return None
    e = points.y - 3 - 2 * points.x
    return points if e.sum() and (points.x * e).sum() else None

@key.table
def smudged(draw):
    known = draw.randint(-3, 4, size=3)
    if not known.all() or abs(known @ [3, 2, 1]) > 5:
        return None
    return pd.DataFrame({"x": [1, 2, 3, 4, 5], "residual": [*known, np.nan, np.nan]})

@key.table
def cars(draw):
    columns = ["make", "normalized_losses", "bore", "horsepower", "price"]
    rows = recipes.sample_rows(draw, lr.load("automobile")[columns], draw.randint(50, 71))
    return rows if rows.bore.isna().any() and rows.price.isna().any() else None


@key.value(decimals=0, hints=[
    "Make a column of this line's residuals: observed minus predicted.",
    "One derivative needs the sum of that column. The other needs each entry times its x.",
])
def derivatives(data):
    e = data.y - 3 - 2 * data.x
    right = -2.0 * np.array([e.sum(), (data.x * e).sum()])
    return expect(
        right,
        wrong(-right, "losing the minus sign", """
            A residual is observed minus predicted, so raising either coefficient takes something
            away from it. The chain rule carries that sign into both derivatives.
            """, section="Two partial derivatives"),
        wrong(right / 2, "leaving out the 2", """
            Differentiating a square brings down a 2. It can be divided away only after the
            derivative has been set to zero.""", section="Two partial derivatives"),
        wrong([right[0], right[0]], "leaving x out of the slope's derivative", """
            The chain rule multiplies by the derivative of the inside. In a residual, the slope is
            multiplied by that point's x.""", section="Two partial derivatives"),
        wrong(right / -2, "stopping at the two sums", """
            Those are the right sums, but the chain rule puts a factor in front of each.
            """, section="Two partial derivatives"),
    )


uphill = (
    "That step goes uphill. The derivative is the change in the RSS per unit rise in the slope, "
    "and you want the RSS to fall. Check its sign in question 1."
)

@key.choice(wrong={
    "a": uphill,
    "b": uphill,
    "c": "A partial derivative already holds the other coefficient fixed. If it is not zero, "
         "moving this coefficient alone can lower the RSS.",
}, hints=[
    "Sketch the RSS against the slope as a U. On which side is the derivative positive?",
])
def downhill(data):
    return "a" if (data.x * (data.y - 3 - 2 * data.x)).sum() > 0 else "b"


@key.value(decimals=1, hints=[
    "The normal equations say that two sums are zero. Write both out, with two unknowns.",
    "Multiply the simpler equation by 4 and subtract it from the other.",
])
def lost_residuals(smudged):
    known = smudged.dropna()
    total, weighted = known.residual.sum(), (known.x * known.residual).sum()
    right = np.array([weighted - 5 * total, 4 * total - weighted])
    return expect(
        right,
        wrong([-total / 2, -total / 2], "using only the first normal equation", """
            Your residuals add up to zero, but so would many other pairs. The derivative with
            respect to the slope gives a second condition.
            """, section="Set the derivatives to zero"),
        wrong(-right, "matching the known sums instead of cancelling them", """
            Each sum over all five points is zero, so the missing terms must be the negative of what
            the known ones add up to.""", section="Set the derivatives to zero"),
    ).also(
        wrong([-weighted - 5 * total, 4 * total + weighted],
            "keeping the sign of the weighted sum", """
            All five products of x and the residual add up to zero, so the two that are missing add
            up to minus the other three.
            """, section="Set the derivatives to zero"),
    )


@key.value(decimals=1, hints=[
    "The proof of the minimum splits the excess into two charges.",
    "One charge needs the number of points, and the other needs x's squared deviations.",
])
def excess_rss(data):
    n, variance = len(data), lr.variance(data.x)
    s_xx = (n - 1) * variance
    return expect(
        4 * n + 9 * s_xx,
        wrong(4 + 9 * s_xx, "counting the shift only once", """
            Shifting the line moves it at every point, so that charge is paid n times.
            """, section="Why it is a minimum"),
        wrong(4 * n + 9 * variance, "using the variance of x for its sum of squares", """
            The charge for a tilt adds up over the points. It needs the sum of the squared
            deviations, with nothing to divide by.""", section="Why it is a minimum"),
        wrong(2 * n + 3 * s_xx, "leaving the shift and the tilt unsquared", """
            The loss is made of squares. A line that is twice as far off pays four times the charge.
            """, section="Why it is a minimum"),
    )


@key.function(cases=lambda draw: (*recipes.noisy_line(draw), float(draw.randint(2, 10))),
              also_try=[lambda draw: (*recipes.noisy_line(draw), -2.5)], without=FITTERS, points=2,
              hints=[
    "There is one unknown, so there is one derivative to set to zero.",
    "Split that equation into a sum that has the slope as a factor and a sum that does not.",
])
def pinned_slope(x, y, b0):
    return expect(
        lr.fit(x, y - b0, intercept=False).slope,
        wrong(lr.fit(x, y).slope, "using the slope for a free intercept", """
            That formula came from putting the best intercept into the slope's equation. Here the
            intercept is given, so leave it in the equation as it is.
            """, section="Solve for the slope"),
        wrong((lr.mean(y) - b0) / lr.mean(x), "making the residuals add up to zero", """
            That condition comes from differentiating with respect to the intercept, which is not
            free here. Differentiate with respect to the slope.
            """, section="Set the derivatives to zero"),
        wrong(lr.fit(x, y, intercept=False).slope, "taking the given intercept to be zero", """
            A constant disappears when it is differentiated by itself, but this one is inside the
            square. The chain rule keeps the whole residual.""", section="Two partial derivatives"),
        wrong((x @ y - b0) / (x @ x), "subtracting the intercept outside the sum", """
            The intercept is part of every residual, so it too is multiplied by each point's x.
            """, section="Two partial derivatives"),
    )


def clock_readings(draw):
    x, y = recipes.noisy_line(draw)
    return x + 1.7e9, y

@key.function(cases=clock_readings, also_try=[recipes.noisy_line], without=FITTERS, tolerance=1e-4,
              hints=[
    "Compare its results on `x` and on `x + 1e9`. How large do the products become?",
    "Find an equal formula in which the numbers are made small before they are multiplied.",
])
def steady_slope(x, y):
    return expect(lr.fit(x, y).slope, mistakes.slope_mixed_divisors(x, y))


@key.function(cases=recipes.noisy_line, also_try=recipes.BOTH_WAYS, hints=[
    "After the first line, does each x still sit beside its own y?",
    "The fit does not need sorted data. Only the values at which you predict do.",
])
def fitted_in_order(x, y):
    model, ordered = lr.fit(x, y), np.sort(x)

    def heights(slope):
        return lr.mean(y) + slope * (ordered - lr.mean(x))

    return expect(
        model.predict(ordered),
        mistakes.sorted_separately(x, y).then(heights),
        wrong(model.fitted, "leaving the fitted values in the order of the rows", """
            The line is right now, but its values were asked for in order of increasing x.
            """, section="Keep the pairs together"),
        wrong(np.sort(model.fitted), "sorting the fitted values themselves", """
            That works only for a rising line. It is x that should increase, so a falling line's
            values must fall."""),
        wrong(heights(lr.fit(ordered, y).slope), "sorting x and leaving y as it was", """
            That breaks the pairs too. Either move whole rows, or fit the line before you sort.
            """, section="Keep the pairs together"),
    )


@key.value(tolerance=1e-9, hints=[
    "Tell `pd.read_csv` which mark stands for a missing value.",
    "A row is usable if it has both of the columns in the fit, whatever else it lacks.",
])
def usable_rows(cars):
    return expect(
        len(cars.dropna(subset=["bore", "price"])),
        mistakes.dropped_too_many_rows(cars),
        wrong(len(cars), "keeping every row", """
            Until pandas is told what `?` means, it reads the mark as text and finds no gaps to
            drop. Pass `na_values` when you read the file, and keep the table that `dropna` returns.
            """, section="Missing values"),
    )


@key.value(hints=[
    "Take both columns from the one cleaned table, so that the pairs stay together.",
    "Your `steady_slope` will do the rest. The predictor goes first.",
])
def price_slope(cars):
    usable, complete, filled = cars.dropna(subset=["bore", "price"]), cars.dropna(), cars.copy()
    filled[["bore", "price"]] = cars[["bore", "price"]].fillna(0)
    x, y = usable.bore, usable.price
    powered = cars.dropna(subset=["horsepower", "price"])
    return expect(
        lr.fit(x, y).slope,
        mistakes.dropped_too_many_rows.gives(lr.fit(complete.bore, complete.price).slope),
        wrong(lr.fit(filled.bore, filled.price).slope, "filling the gaps with zeros", """
            An unknown value is not zero. That invents cars with no price or no cylinders, and they
            pull the line towards themselves. Drop those rows.""", section="Missing values"),
        wrong(lr.fit(powered.horsepower, powered.price).slope, "predicting from horsepower", """
            That was the lesson's predictor. Here it is `bore`, both in the fit and in `subset=`.
            """),
        mistakes.sorted_separately(x, y),
        mistakes.slope_swapped(x, y),
        mistakes.slope_mixed_divisors(x, y),
    )


key.written("two_faults", points=2, hints=[
    "What is zero at the bottom of a bowl? Where else is it zero?",
])
