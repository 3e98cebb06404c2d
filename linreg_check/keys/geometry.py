# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, recipes, wrong

key = Key(lesson="geometry")

INPUTS = ["horsepower", "curb_weight", "engine_size"]

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=5, falling=draw.randint(3) == 0)

@key.table
def trial(draw):
    groups = draw.randint(3, 7)
    return pd.DataFrame({
        "groups": [groups],
        "plants": [groups * draw.randint(4, 8)],
        "total_ss": [draw.randint(200, 300)],
        "within_ss": [draw.randint(80, 150)],
    })

@key.table
def estimates(draw):
    first, second = draw.randint(9, 30), draw.randint(31, 60)
    both = -draw.randint(3, 9)
    names = ["first", "second"]
    return pd.DataFrame({"first": [first, both], "second": [both, second]}, index=names)

@key.table
def cars(draw):
    return recipes.sample_rows(draw, lr.load("automobile")[[*INPUTS, "price"]].dropna(), 40)

def rss(cars, columns):
    y = cars.price.to_numpy(float)
    design = np.column_stack([np.ones(len(y)), *(cars[name] for name in columns)])
    return np.sum((y - design @ np.linalg.lstsq(design, y, rcond=None)[0]) ** 2)

def falls(cars, order):
    return -np.diff([rss(cars, order[:j]) for j in range(len(order) + 1)])

def rises(cars):
    without = [rss(cars, [other for other in INPUTS if other != name]) for name in INPUTS]
    return np.array(without) - rss(cars, INPUTS)

no_covariance = Mistake("leaving out the covariance", """
    Variances simply add only when the estimates are uncorrelated. Estimates from one fit seldom
    are, and the entries off the diagonal say by how much.""",
    section="How the estimates vary together")
added_errors = Mistake("adding the standard errors", """
    Standard errors do not add. Work with the variances and covariances, and take one root at the
    end.""", section="How the estimates vary together")
no_root = Mistake("stopping at the variance", """
    That is the variance of the combination. A standard error is its square root.""",
    section="The standard error of a combination")


@key.value(decimals=1, hints=[
    "The cosine is the arrows' dot product, divided by both of their lengths.",
    "A length is the root of a sum of squares. Finish with the inverse cosine, in degrees.",
])
def angle(data):
    x, y = data.x.to_numpy(float), data.y.to_numpy(float)
    r = lr.correlation(x, y)
    raw = x @ y / np.sqrt((x @ x) * (y @ y))
    return expect(
        np.degrees(np.arccos(r)),
        wrong(np.degrees(np.arccos(raw)), "leaving the means in", """
            That is the angle between the raw columns. Subtract each column's mean first.
            """, section="The correlation is a cosine"),
        wrong(np.degrees(np.arccos(r**2)), "taking R² for the cosine", """
            R² is the squared cosine. The cosine itself is the correlation, with its sign.
            """, section="The correlation is a cosine"),
    ).also(
        wrong(r, "stopping at the cosine", """
            That is the correlation, which is the angle's cosine. Take its inverse cosine.
            """, section="The correlation is a cosine"),
        wrong(np.arccos(r), "working in radians", """
            The angle is correct, but its unit is not. Multiply it by 180/π."""),
        wrong(np.degrees(np.arccos(-r)), "losing the sign of the dot product", """
            A negative dot product means an angle of more than 90°, and a positive one less.
            """, section="The correlation is a cosine"),
    )


@key.value(decimals=2, hints=[
    "The sums of squares between and within the groups add up to the total.",
    "Count each part's dimensions. The overall mean takes one, and each group's mean costs the "
    "residuals one. Then compare the squared lengths per dimension.",
])
def anova_f(trial):
    groups, n, total, within = trial.iloc[0]
    between, noise = total - within, within / (n - groups)
    section = "The analysis of variance"
    return expect(
        between / (groups - 1) / noise,
        wrong(between / within, "comparing sums of squares instead of mean squares", """
            The two parts fill different numbers of dimensions. Divide each by its degrees of
            freedom first.""", section=section),
        wrong(between / groups / noise, "counting a dimension for every group", """
            The overall mean has already taken one dimension. Count the dummies that the model
            needs.""", section=section),
        wrong(total / (groups - 1) / noise, "putting the total on top", """
            The total includes the variation within the groups. Only the part between them goes on
            top.""", section=section),
    ).also(
        wrong(between / (groups - 1) / (within / (n - 1)), "giving the residuals n − 1 dimensions",
              "Every group's mean was fitted, and each costs the residuals a dimension.",
              section=section),
        wrong(between / (groups - 1) / (within / (n - groups - 1)), "taking k to be the groups", """
            In n − k − 1, k counts the dummies, and the baseline group has none.
            """, section=section),
    )


@key.value(decimals=2, hints=[
    "The diagonal holds variances, not standard errors. Here c is 1 and −1.",
    "Multiply out the square of a difference. What sign does the middle term have?",
])
def difference_se(estimates):
    (first, both), (_, second) = estimates.to_numpy(float)
    section = "The standard error of a combination"
    return expect(
        np.sqrt(first + second - 2 * both),
        no_covariance.gives(np.sqrt(first + second)),
        added_errors.gives(np.sqrt(first) + np.sqrt(second)),
        no_root.gives(first + second - 2 * both),
        wrong(np.sqrt(first + second + 2 * both), "using the rule for a sum", """
            For a difference, twice the covariance is subtracted. Mind the signs: this covariance
            is itself negative.""", section=section),
        wrong(np.sqrt(first + second - both), "counting the covariance once", """
            The covariance stands in the matrix twice, once on each side of the diagonal, and both
            entries count.""", section=section),
    ).also(
        wrong(abs(np.sqrt(first) - np.sqrt(second)), "subtracting the standard errors", """
            Each coefficient brings its own error, so a difference is usually less sure than either.
            Work with the variances.
            """, section="The standard error of a combination"),
    )


def design(draw, predictors):
    n = draw.randint(7, 12)
    return (np.column_stack([np.ones(n), draw.uniform(1, 9, size=(n, predictors)).round(1)]),)

@key.function(cases=lambda draw: design(draw, 2), without=["leverage", "get_influence"],
              also_try=[lambda draw: design(draw, 1), lambda draw: design(draw, 4)], hints=[
    "The hat matrix has a row and a column for each case. Use `@`, `.T` and `np.linalg.inv`.",
    "A leverage is how far a fitted value follows its own y. `np.diag` picks those entries out.",
])
def leverages(X):
    hat, section = X @ np.linalg.solve(X.T @ X, X.T), "The hat matrix"
    return expect(
        np.diag(hat),
        wrong(hat, "returning the whole hat matrix", """
            The leverages are only the entries that pair a case with itself.""", section=section),
        wrong(np.diag(X @ X.T), "leaving out the inverse", """
            `X @ X.T` has the right shape, but it casts no shadow. The inverse of `X.T @ X` goes
            between the two.""", section=section),
        wrong(np.diag(X @ (1 / (X.T @ X)) @ X.T), "inverting each entry", """
            `1 / matrix` and `matrix ** -1` work entry by entry. The inverse of a matrix is
            `np.linalg.inv(matrix)`.""", section=section),
        wrong(hat.sum(axis=1), "adding up each row", """
            A row holds the weights of all the y values in one fitted value, and with an intercept
            they add up to one. You want only the case's own weight.""", section=section),
    )


def combination(draw, size):
    root = draw.normal(size=(size + 2, size)).round(1)
    return draw.choice([-2.0, -1.0, 1.0, 3.0], size=size), root.T @ root

@key.function(cases=lambda draw: combination(draw, 3),
              also_try=[lambda draw: combination(draw, 2), lambda draw: combination(draw, 5)],
              hints=[
    "Which entries of the matrix does the function never look at?",
    "Two matrix products, with c on each side, collect every entry.",
])
def combination_se(c, covariance):
    variances = np.diag(covariance)
    return expect(
        np.sqrt(c @ covariance @ c),
        no_covariance.gives(np.sqrt(c**2 @ variances)),
        added_errors.gives(c @ np.sqrt(variances)),
        no_root.gives(c @ covariance @ c),
    )


@key.value(hints=[
    "Before any predictor has entered, the model guesses the mean. What is its RSS?",
    "Fit one predictor, then two, then all three. Each sum is a fall from one RSS to the next.",
])
def sequential_ss(cars):
    right, total = falls(cars, INPUTS), rss(cars, [])
    section = "Sequential sums"
    return expect(
        right,
        wrong(rises(cars), "putting each predictor last", """
            Those are the partial sums. In a sequential table, a predictor is added only to those
            that came before it.""", section=section),
        wrong([total - rss(cars, [name]) for name in INPUTS], "fitting each predictor alone", """
            That counts what they share three times over. Keep the earlier predictors in the model
            as you add the next.""", section=section),
        wrong(np.cumsum(right), "keeping a running total", """
            Those are the explained sums of the three models. Each predictor gets only the step
            from the model before.""", section=section),
        wrong(total - np.cumsum(right), "listing each model's RSS", """
            A predictor's credit is how far the RSS falls when it enters, not what is left.
            """, section=section),
    )


@key.value(hints=[
    "In question 6, horsepower came first. Where must it come for this test?",
    "Find how far the RSS rises when horsepower alone is dropped. Divide by the full model's "
    "residual mean square.",
])
def power_f(cars):
    n, total, alone = len(cars), rss(cars, []), rss(cars, INPUTS[:1])
    left = rss(cars, INPUTS)
    rise, noise = rss(cars, INPUTS[1:]) - left, left / (n - 4)
    return expect(
        rise / noise,
        wrong((total - alone) / noise, "reading the first row of the sequential table", """
            That row ignores weight and engine size, so horsepower gets the credit for all that it
            shares with them. An adjusted test puts it last.""", section="Sequential sums"),
        wrong((total - alone) / (alone / (n - 2)), "testing horsepower alone", """
            A fit with one predictor holds nothing fixed. Compare the full model with one that
            lacks only horsepower.""", section="Partial sums"),
        wrong((total - left) / 3 / noise, "testing the whole model", """
            That asks whether any of the three predictors helps. Here the other two stay in.
            """, section="Partial sums"),
        wrong(rise / left, "dividing by the RSS itself", """
            Below the fraction goes the residual mean square: the RSS over its degrees of freedom.
            """, section="The analysis of variance"),
    )


@key.value(hints=[
    "Drop each predictor in turn from the full model, and note the rise in the RSS.",
    "Take the total of those rises from the ESS, and divide what is left by the ESS.",
])
def unassigned(cars):
    total, listed = rss(cars, []), rises(cars).sum()
    explained, section = total - rss(cars, INPUTS), "Partial sums"
    return expect(
        1 - listed / explained,
        wrong(0, "assuming that partial sums add up", """
            Sequential sums add up to the ESS. Partial sums leave out whatever more than one
            predictor could supply, so work each of them out.""", section=section),
        wrong(listed / explained, "giving the share that is listed", """
            That is the share which the partial sums cover. The question asks for the rest.
            """, section=section),
        wrong(1 - listed / total, "taking the total sum of squares for the ESS", """
            The total includes the RSS, which no predictor explains. Take that off first.
            """, section="The fit is a shadow"),
    )


@key.value(hints=[
    "`lr.fit` takes `intercept=False`. What does an ordinary R² compare a fit's RSS with?",
    "Both scores must have the same total below the fraction, and the RSS on top.",
])
def fair_r_squared(cars):
    x, y = cars.curb_weight.to_numpy(float), cars.price.to_numpy(float)
    fitted, total = x * (x @ y) / (x @ x), rss(cars, [])
    left, section = np.sum((y - fitted) ** 2), "Without an intercept"
    return expect(
        1 - left / total,
        wrong(1 - left / (y @ y), "using the uncentred R²", """
            That compares the fit with guessing a price of zero. The other line's R² compares it
            with guessing the mean.""", section=section),
        wrong(np.sum((fitted - y.mean()) ** 2) / total, "dividing the ESS by the total", """
            Without an intercept, the ESS and the RSS no longer add up to the total. Work from the
            RSS.""", section=section),
        wrong(lr.correlation(x, y) ** 2, "scoring the line with an intercept", """
            That is the squared correlation, which is the R² of the line with an intercept. Use the
            residuals of the line through the origin.""", section=section),
    )


@key.choice(wrong={
    "a": "Both end with the same columns, and only one weighted sum of those columns reaches the "
         "shadow of y. The order changes the route, not the fit.",
    "c": "Either route reaches the same shadow by perpendicular steps, so the squares add up to "
         "the same ESS.",
    "d": "A partial sum puts its predictor last, whatever order the columns were listed in.",
}, hints=["Both analysts have the same plane, and so the same shadow. What about the route to it?"])
def order_matters():
    return "b"


key.written("test_rows", points=2, hints=["What does Pythagoras need, and what guaranteed it?"])
