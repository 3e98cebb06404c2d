# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, wrong
from linreg_helpers.distributions import t_star

key = Key(lesson="dependence")

@key.table
def data(draw):
    return pd.DataFrame({
        "classes": [draw.randint(6, 16)],
        "each": [draw.randint(16, 32)],
        "rho": [draw.choice([0.1, 0.15, 0.2, 0.25, 0.3])],
        "se": [draw.randint(4, 10) / 10],
    })

@key.table
def pulls(draw):
    pull = np.repeat(draw.permutation([3, -1, -2]), 2) + draw.randint(-2, 3, 6)
    pull[-1] -= pull.sum()
    return pd.DataFrame({"cluster": list("AABBCC"), "pull": pull})

@key.table
def days(draw):
    e = np.cumsum(draw.randint(-3, 4, 6))
    e -= e.sum() // 6
    e[-1] -= e.sum()
    runs = e[1:] @ e[:-1] > 0
    return pd.DataFrame({"day": range(1, 7), "residual": e}) if runs else None

@key.table
def firms(draw):
    table, start = lr.load("grunfeld"), draw.randint(1935, 1950)
    chosen = draw.permutation(sorted(set(table.firm)))[:8]
    rows = table[table.firm.isin(chosen) & table.year.between(start, start + 5)]
    return rows[["firm", "year", "invest", "value"]].reset_index(drop=True)

@key.table
def prices(draw):
    walks = 100 + draw.normal(0, 2, (2, 60)).cumsum(axis=1).round(1)
    table = pd.DataFrame({"tea": walks[0], "tin": walks[1]})
    by_levels, by_changes = (abs(np.corrcoef(each)[0, 1]) for each in (walks, np.diff(walks)))
    return table if by_levels > 0.4 and 0.01 < by_changes < 0.2 else None

def pulls_of(x, y):
    dx = x - x.mean()
    return dx / np.sum(dx**2) * lr.fit(x, y).residuals

hc3_for_clusters = Mistake("using HC3 for clusters", """
    HC3 lets the variances differ, but still takes the rows to be independent.
    """, section="Clustered standard errors")
squared_first = Mistake("squaring each pull before adding", """
    That treats the rows as independent. Add up the pulls in each cluster first, so that those
    which point the same way build up.""", section="Clustered standard errors")
no_root = Mistake("stopping at the variance", """
    That is the square of a standard error. Take its root.""")


def design_effect(data):
    return 1 + (data.each[0] - 1) * data.rho[0]

@key.value(decimals=1, hints=[
    "How many classmates does each pupil have? Each adds one correlation to the design effect.",
    "Divide the total number of pupils by the design effect.",
])
def effective_size(data):
    classes, each, rho = data.classes[0], data.each[0], data.rho[0]
    n, effect, section = classes * each, design_effect(data), "The design effect"
    return expect(
        n / effect,
        wrong(effect, "stopping at the design effect", """
            That is how many of these pupils it takes to match one independent pupil.
            """, section=section),
        wrong(n / (1 + each * rho), "counting each pupil as their own classmate", """
            A pupil's own variance is the 1 in the formula. The covariances are with the others.
            """, section=section),
        wrong(n / (1 + (classes - 1) * rho), "using the number of classes for their size", """
            Errors are shared within a class, so it is the number of classmates that counts.
            """, section=section),
        wrong(n / np.sqrt(effect), "dividing by the root of the design effect", """
            The root is for standard errors. A sample size goes with the variance.
            """, section=section),
        wrong(n * effect, "multiplying by the design effect", """
            Shared errors make the sample worth less, not more.""", section=section),
    )


@key.value(decimals=2, hints=[
    "The design effect multiplies a variance. What does it do to a standard error?",
])
def mended_se(data):
    se, effect, section = data.se[0], design_effect(data), "The design effect"
    return expect(
        se * np.sqrt(effect),
        wrong(se * effect, "multiplying by the whole design effect", """
            The design effect multiplies the variance, which is the square of the standard error.
            """, section=section),
        wrong(se / np.sqrt(effect), "shrinking the standard error", """
            Shared errors cancel less, so the mean varies more than the report says.
            """, section=section),
        wrong(se * np.sqrt(data.each[0]), "counting each class as one pupil", """
            That would be right if classmates were exact copies. They are only partly alike.
            """, section=section),
        no_root.gives(se**2 * effect),
    ).also(
        wrong(se / np.sqrt(data.classes[0] * data.each[0] / effect),
            "dividing by the root of the effective size", """
            The report's figure is a standard error, so it has been divided by a root of n already.
            It needs only the correction.
            """, section="The design effect"),
    )


@key.value(decimals=2, hints=[
    "Find each cluster's total. Square the totals, and add them up.",
    "The factor is K / (K − 1) times (n − 1) / (n − 2). It goes under the root.",
])
def by_cluster(pulls):
    pull, section = pulls.pull.to_numpy(), "Clustered standard errors"
    squares, factor = np.sum(pull.reshape(3, 2).sum(axis=1) ** 2), 3 / 2 * 5 / 4
    return expect(
        np.sqrt(factor * squares),
        squared_first.gives(np.sqrt(factor * np.sum(pull**2))),
        no_root.gives(factor * squares),
        wrong(np.sqrt(squares), "leaving out the CR1 factor", """
            Residuals run small, and with so few clusters the factor matters.""", section=section),
        wrong(np.sqrt(3 / 2 * squares), "using only the first part of the factor", """
            CR1 has one ratio for the clusters and another for the rows.""", section=section),
        wrong(factor * np.sqrt(squares), "putting the factor outside the root", """
            The factor multiplies the variance, so it goes under the root.""", section=section),
    ).also(
        wrong(np.sqrt(factor * squares) / 2, "averaging the pulls in each cluster", """
            A cluster's rows push the slope together, so their pulls are added up.
            """, section="Clustered standard errors"),
    )


@key.value(decimals=2, hints=[
    "Multiply each residual by the one before it. Six days make five products.",
    "Divide the sum of those products by the sum of all six squares.",
])
def lag_one(days):
    e, section = days.residual.to_numpy(), "Rows in time"
    products, squares = e[1:] @ e[:-1], e @ e
    return expect(
        products / squares,
        wrong(np.sum(np.diff(e) ** 2) / squares, "working out Durbin-Watson", """
            That statistic squares the differences of neighbours. The correlation multiplies them.
            """, section=section),
        wrong((products + e[0] * e[-1]) / squares, "pairing the last day with the first", """
            The first day has no day before it, so there are only five products.
            """, section=section),
        wrong(products / 5 / (squares / 6), "averaging the two sums", """
            The formula divides one plain sum by the other.""", section=section),
        wrong(products / (e[1:] @ e[1:]), "leaving a square out", """
            The sum below the fraction has all six squares.""", section=section),
    ).also(
        wrong(products / (e[:-1] @ e[:-1]), "leaving a square out", """
            The sum below the fraction has all six squares.""", section=section),
        wrong(np.corrcoef(e[1:], e[:-1])[0, 1], "correlating the two shifted columns", """
            That centres and scales each column of five by itself. In a long series it comes to
            nearly the same, but not in one so short.""", section=section),
    )


def grouped_rows(draw):
    count = draw.randint(4, 9)
    cluster = draw.permutation(np.repeat(np.arange(count), draw.permutation(count) + 2))
    x = draw.normal(5, 2, count)[cluster] + draw.normal(size=len(cluster))
    y = draw.uniform(-3, 3) * x + draw.normal(0, 3, count)[cluster] + draw.normal(size=len(x))
    return x.round(2), y.round(2), cluster

@key.function(cases=grouped_rows, without=["robust_standard_errors", "robust_summary"], points=2,
              hints=[
    "A row's pull is its deviation in x, over the sum of squared deviations, times its residual.",
    "`np.bincount(cluster, values)` adds up the values in each cluster.",
])
def cluster_se(x, y, cluster):
    pull, section = pulls_of(x, y), "Clustered standard errors"
    n, count, totals = len(x), cluster.max() + 1, np.bincount(cluster, pull)
    factor, squares = count / (count - 1) * (n - 1) / (n - 2), np.sum(totals**2)
    means = totals / np.bincount(cluster)
    return expect(
        np.sqrt(factor * squares),
        squared_first.gives(np.sqrt(factor * np.sum(pull**2))),
        no_root.gives(factor * squares),
        wrong(np.sqrt(squares), "leaving out the CR1 factor", """
            Residuals run small, so CR1 scales the sum up a little.""", section=section),
        wrong(np.sqrt(count / (count - 1) * squares), "using only the first part of the factor", """
            CR1 has one ratio for the clusters and another for the rows.""", section=section),
        wrong(factor * np.sqrt(squares), "putting the factor outside the root", """
            The factor multiplies the variance, so it goes under the root.""", section=section),
        wrong(np.sqrt(factor * np.sum(means**2)), "averaging the pulls in each cluster", """
            A cluster moves the slope by the total of its rows' pulls.""", section=section),
    )


def series(draw, lags=None):
    x = np.arange(draw.randint(30, 50), dtype=float)
    y = draw.uniform(-1, 1) * x + draw.normal(size=len(x)).cumsum()
    return x, y.round(2), lags or draw.randint(2, 6)

@key.function(cases=series, also_try=[lambda draw: series(draw, lags=7)], points=2, hints=[
    "In the grid, how many cells hold the product of rows 1 and 2?",
    "With `lags=1`, which lags does the loop visit?",
])
def newey_west(x, y, lags):
    pull, section = pulls_of(x, y), "Newey-West standard errors"
    steps = np.arange(1, lags + 1)
    products = np.array([pull[lag:] @ pull[:-lag] for lag in steps])
    faded = (1 - steps / (lags + 1)) * products

    def root(band):
        return np.sqrt(pull @ pull + band.sum())

    return expect(
        root(2 * faded),
        wrong(root(faded), "counting each lag once", """
            Each pair of rows is in the grid twice, once on each side of the diagonal.
            """, section=section),
        wrong(root(2 * faded[:-1]), "stopping one lag short", """
            `range` leaves out its end, so the last lag is never added.""", section=section),
        wrong(root(faded[:-1]), "leaving both faults in", """
            Check which lags the loop visits, and how often each pair of rows is in the grid.
            """, section=section),
    )


@key.value(hints=[
    "Which rows share their errors? Those are the clusters.",
    "`lr.robust_summary` takes `clusters`. By hand, t has one degree of freedom fewer than firms.",
])
def firm_interval(firms):
    model, section = lr.fit(firms.value, firms.invest), "Clustered standard errors"
    intercept_se, se = lr.robust_standard_errors(model, firms.firm)

    def interval(se, df):
        return model.slope + np.array([-1, 1]) * t_star(df, 0.95) * se

    by_year = lr.robust_standard_errors(model, firms.year)[1]
    return expect(
        interval(se, 7),
        wrong(model.confidence_intervals()[1], "using the usual standard error", """
            That counts six years of one firm as six independent rows.""", section=section),
        hc3_for_clusters.gives(interval(lr.robust_standard_errors(model)[1], 46)),
        wrong(interval(se, 46), "taking the degrees of freedom from the rows", """
            The standard error is estimated from one total for each firm, so count the firms.
            """, section=section),
        wrong(interval(se, 8), "giving every firm a degree of freedom", """
            The firms' totals add up to zero, so one of them is not free.""", section=section),
        wrong(interval(se, 6), "taking two degrees of freedom from the firms", """
            The usual rule for a clustered interval takes off one, whatever the model.
            """, section=section),
        wrong(model.slope + np.array([-1.96, 1.96]) * se, "using 1.96 with few clusters", """
            With so few firms the standard error is itself uncertain, so the multiplier comes from
            t.""", section="Few clusters"),
        wrong(interval(by_year, 5), "clustering by year", """
            That lets the firms of one year be alike, but takes the years of one firm to be
            independent.""", section=section),
        wrong(model.intercept + np.array([-1, 1]) * t_star(7, 0.95) * intercept_se,
              "reading the intercept's row", "The slope's interval is in the row named `value`."),
    )


@key.value(hints=[
    "Add a dummy for every firm but one, or subtract each firm's means from both columns.",
    "If you demean, count the degrees of freedom yourself: each firm's mean has used one.",
])
def within_firms(firms):
    section = "An intercept for each group"
    x, y = (firms[name].to_numpy().reshape(8, 6) for name in ("value", "invest"))
    dx, dy = ((each - each.mean(axis=1, keepdims=True)).ravel() for each in (x, y))
    short, pooled = lr.fit(dx, dy), lr.fit(x.ravel(), y.ravel())
    only_y = lr.fit(x.ravel(), dy)

    def counting(df):
        return short.slope, np.sqrt(short.rss / df / (dx @ dx))

    forgot = Mistake("demeaning without counting the groups", """
        The slope is right. But a mean was estimated for each firm, and the fit was not told, so it
        has too many degrees of freedom.""", section=section)
    return expect(
        counting(39),
        forgot.gives(counting(46)),
        forgot.gives(counting(47)),
        wrong(counting(40), "not counting the slope", """
            The slope uses a degree of freedom too, as well as each firm's mean.
            """, section=section),
        wrong(counting(38), "counting one intercept too many", """
            The firms' means replace the overall intercept. They do not come on top of it.
            """, section=section),
        wrong((pooled.slope, pooled.standard_errors[1]), "fitting one intercept for all", """
            That slope mostly compares large firms with small ones.""", section=section),
        wrong((only_y.slope, only_y.standard_errors[1]), "demeaning only the response", """
            Subtract each firm's mean from the predictor too.""", section=section),
    )


@key.value(hints=[
    "A random walk's positions depend on each other. What about it is independent?",
    "Use `np.diff` on both prices.",
])
def fair_t(prices):
    x, y, section = prices.tea.to_numpy(), prices.tin.to_numpy(), "Unrelated random walks"
    changes = lr.fit(np.diff(x), np.diff(y))
    with_time = lr.fit(np.column_stack([x, np.arange(len(x))]), y)
    return expect(
        changes.t_values[1],
        wrong(lr.fit(x, y).t_values[1], "using the usual standard error for a series", """
            That takes sixty dependent weeks for sixty independent ones.""", section=section),
        wrong(lr.fit(x[1:], np.diff(y)).t_values[1], "taking the changes of only one series", """
            A link between two prices is a link between the changes in both.""", section=section),
        wrong(with_time.t_values[1], "adding a straight trend", """
            A random walk wanders about any line that you fit to it, so its errors are still
            dependent.""", section=section),
        wrong(changes.t_values[0], "taking the intercept's t", """
            The t values come in the order of the coefficients, with the intercept first."""),
    )


@key.value(hints=[
    "When you really forecast, where do the unknown weeks lie, compared with the known ones?",
    "Fit on `week[:48]` and `tin[:48]`, and predict the others.",
])
def forecast_rmse(prices):
    y, week, section = prices.tin.to_numpy(), np.arange(60), "Test on later rows"

    def score(train, test):
        return lr.rmse(y[test], lr.fit(week[train], y[train]).predict(week[test]))

    early, late, tea = week[:48], week[48:], prices.tea.to_numpy()
    return expect(
        score(early, late),
        wrong(score(week, late), "fitting on the test weeks too", """
            The line has then seen the weeks that it is meant to forecast.""", section=section),
        wrong(score(early, early), "scoring the training weeks", """
            That says how well the line fits the past. Score it on the weeks that you held out.
            """, section=section),
        wrong(score(week[12:], week[:12]), "holding out the first weeks", """
            That predicts the past from the future. A forecast runs the other way.
            """, section=section),
        wrong(lr.rmse(y[late], lr.fit(tea[early], y[early]).predict(tea[late])),
              "predicting tin from tea", "A trend in time has the week's number as its predictor."),
        wrong(score(early, late) ** 2, "stopping at the MSE", """
            The RMSE is the root of the mean squared miss."""),
    )


@key.choice(wrong={
    "a": Mistake("using HC3 for a series", """
        HC3 ignores every covariance between rows, and it leaves the line as it is.
        """, section="The variance of a sum"),
    "b": Mistake("mending the standard error before the mean", """
        Below, above and below again is an arch. A wider interval would still be about a line that
        has the wrong shape.""", section="A wrong mean can look like dependence"),
    "c": "The order of the rows changes neither the fit nor its usual standard error. Shuffling "
         "only hides the evidence.",
}, hints=["Sketch those residuals against the year. What shape do they make?"])
def next_step():
    return "d"


key.written("two_schools", points=2, hints=[
    "What else do the pupils of one school share? How many independent units got each method?",
])
