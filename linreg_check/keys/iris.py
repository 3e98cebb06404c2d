# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="iris")

def from_each_species(draw, count):
    iris = lr.load("iris").rename_axis("flower").reset_index()
    parts = [recipes.sample_rows(draw, rows, count) for _, rows in iris.groupby("species")]
    columns = ["flower", "species", "petal_length", "petal_width"]
    return pd.concat(parts, ignore_index=True)[columns]

@key.table
def data(draw):
    return lr.load("iris")

@key.table
def trio(draw):
    return from_each_species(draw, 1).drop(columns="flower")

@key.table
def mine(draw):
    rows = from_each_species(draw, 12)
    distinct = rows.groupby("species")[["petal_length", "petal_width"]].nunique()
    return rows if (distinct >= 3).all().all() else None

def fit_petals(rows):
    return lr.fit(rows.petal_length.to_numpy(), rows.petal_width.to_numpy())

def score(train, rows):
    return lr.mse(rows.petal_width, fit_petals(train).predict(rows.petal_length.to_numpy()))


left_as_a_sum = Mistake("adding without averaging", """
    A mean error is per case, so divide the total by the number of cases.
    """, section="Score the test pairs")

@key.value(decimals=3, hints=[
    "Work out the rule's width for each flower, and subtract it from the observed width.",
    "Average the sizes of those errors.",
])
def rule_mae(trio):
    guesses = 0.3 * trio.petal_length
    right = lr.mae(trio.petal_width, guesses)
    return expect(
        right,
        wrong(lr.mean(trio.petal_width - guesses), "letting the errors cancel", """
            A guess that is too wide does not make up for one that is too narrow. Drop each error's
            sign before you average.""", section="Score the test pairs"),
        left_as_a_sum.gives(len(trio) * right),
    )


@key.choice(wrong={
    "a": mistakes.data_must_be_normal,
    "c": "They are real flowers, and a large share of the data. Being different from the rest is "
         "no reason to delete them, and the model will be asked about others like them.",
    "d": mistakes.high_r_squared_validates,
}, hints=[
    "Does anything in a regression assume a shape for x?",
    "What might the clusters be, and what would show whether one line suits them all?",
])
def first_look():
    return "b"


@key.value(hints=[
    "The response is what you want to estimate. Take the petal columns, not the sepal ones.",
    "Find the slope from the covariance and the variance, then go through the means.",
])
def line(data):
    x, y = data.petal_length, data.petal_width

    def through_the_means(slope):
        return lr.mean(y) - slope * lr.mean(x), slope

    return expect(
        lr.lin_reg(x, y),
        mistakes.slope_first(x, y),
        mistakes.slope_swapped.gives(lr.lin_reg(y, x)),
        mistakes.slope_mixed_divisors(x, y).then(through_the_means),
        mistakes.slope_mixed_divisors_reversed(x, y).then(through_the_means),
        mistakes.sorted_separately(x, y).then(through_the_means),
    )


refitted = Mistake("fitting again on the test rows", """
    A line fitted to the test rows has seen the answers. Keep the intercept and the slope from the
    training rows, and only predict.""", section="Score the test pairs")
took_the_root = Mistake("taking the square root", """
    That is the RMSE, in centimetres. The MSE is the figure before the root.
    """, section="Score the test pairs")

@key.value(points=2, hints=[
    "Put the test lengths through the line that you already have.",
    "Subtract the predictions from the test widths, square, and take the mean.",
])
def test_mse(data, line):
    test = lr.load("iris_test")
    predicted = line[0] + line[1] * test.petal_length
    right = lr.mse(test.petal_width, predicted)
    return expect(
        right,
        mistakes.scored_on_training_rows(data.petal_length, data.petal_width),
        mistakes.broadcast_grid(test.petal_width, predicted),
        refitted.gives(score(test, test)),
        took_the_root.gives(right**0.5),
        left_as_a_sum.gives(len(test) * right),
    )


def batches(draw):
    train = np.concatenate([draw.uniform(1, 2, size=8), draw.uniform(4, 7, size=12)])
    new = draw.uniform(0.2, 9, size=draw.randint(15, 30))
    # No distance can equal the reach, so rounding error never decides a count.
    return draw.permutation(train).round(1), new.round(1), float(draw.choice([0.25, 0.35, 0.45]))

def on_the_limit(draw):
    return np.array([5.0, 1.0, 2.0]), draw.permutation([0.5, 1.5, 2.5, 3.5, 4.5, 6.0]), 0.5

@key.function(cases=batches, also_try=[on_the_limit], hints=[
    "Start with one new length. How far is it from the nearest training length?",
    "Loop over the new lengths, and count those whose smallest distance is too large.",
])
def count_unsupported(train, new, reach):
    far = int(np.sum(np.abs(np.subtract.outer(new, train)).min(axis=1) > reach))
    beyond = int(np.sum((new < train.min() - reach) | (new > train.max() + reach)))
    return expect(
        far,
        wrong(beyond, "checking only the ends of the range", """
            A length can lie between the smallest and the largest and still be in a gap, far from
            any flower. Measure its distance from the nearest training length.
            """, section="Phase 6: Deployment"),
        wrong(len(new) - far, "counting the supported lengths", """
            These are the lengths that do have a training length nearby. Count the others.
            """, section="Phase 6: Deployment"),
    )


fitted_on_everything = Mistake("fitting on all the iris rows", """
    Those include the held-out flowers, which must play no part in the fit. Use `mine` alone.
    """, section="Phase 3: Data preparation")

@key.value(hints=[
    "These are the steps of questions 3 and 4, with two other tables.",
    "The coefficients come from `mine`. The lengths and widths to score come from `held_out`.",
])
def pooled_mse(mine):
    iris = lr.load("iris")
    held_out = iris.drop(index=mine.flower)
    right = score(mine, held_out)
    return expect(
        right,
        mistakes.scored_on_training_rows(mine.petal_length, mine.petal_width),
        fitted_on_everything.gives(score(iris, held_out)),
        wrong(score(mine, iris), "scoring on all the iris rows", """
            Those include the flowers that the line was fitted to. Score it on `held_out` alone.
            """, section="Score the test pairs"),
        refitted.gives(score(held_out, held_out)),
        took_the_root.gives(right**0.5),
    )


@key.value(hints=[
    '`mine.groupby("species")` gives each name with its rows, in alphabetical order.',
    "Fit each group of rows as you fitted the whole table, and keep only the slope.",
])
def species_slopes(mine):
    groups = [rows for _, rows in mine.groupby("species")]
    whole = [rows for _, rows in lr.load("iris").groupby("species")]
    swapped = [lr.fit(rows.petal_width, rows.petal_length).slope for rows in groups]
    right = np.array([fit_petals(rows).slope for rows in groups])
    n = len(groups[0])
    return expect(
        right,
        wrong([fit_petals(mine).slope] * 3, "using the pooled slope for every species", """
            Each fit must see the rows of one species only. Check that your loop fits the group, and
            not the whole table.""", section="Back to the data: a line for each species"),
        fitted_on_everything.gives([fit_petals(rows).slope for rows in whole]),
        wrong([fit_petals(rows).coefficients[0] for rows in groups], "keeping the intercepts", """
            The fits are right, but `lr.lin_reg` gives the intercept first and the slope second.
            """, section="Phase 4: Modelling"),
        mistakes.slope_swapped.gives(swapped),
        mistakes.slope_mixed_divisors.gives(right * n / (n - 1)),
    )


@key.value(hints=[
    "Use only the virginica rows of `mine`. How many degrees of freedom do they leave?",
    "Find the RSE, then the slope's standard error, then the multiplier from t.",
])
def virginica_interval(mine):
    rows = mine[mine.species == "virginica"]
    x, y, model = rows.petal_length, rows.petal_width, fit_petals(rows)
    every_virginica = lr.load("iris").query("species == 'virginica'")

    def around(reach):
        return model.slope - reach, model.slope + reach

    return expect(
        model.confidence_intervals()[1],
        mistakes.multiplier_two(x, y).then(around),
        mistakes.multiplier_normal(x, y).then(around),
        mistakes.multiplier_n_minus_1(x, y).then(around),
        mistakes.multiplier_one_sided(x, y).then(around),
        mistakes.se_of_a_mean(x, y).then(lambda se: around(model.t_star() * se)),
        fitted_on_everything.gives(fit_petals(every_virginica).confidence_intervals()[1]),
    )


@key.value(points=2, hints=[
    "Each species needs its own intercept as well as its own slope.",
    "Group `held_out` by species, find each group's errors, and join them with `np.concatenate`.",
])
def species_mse(mine):
    iris = lr.load("iris")
    held_out = iris.drop(index=mine.flower)

    def by_species(train, test):
        groups = test.groupby("species")
        total = sum(len(rows) * score(train[train.species == name], rows) for name, rows in groups)
        return total / len(test)

    right = by_species(mine, held_out)
    return expect(
        right,
        mistakes.scored_on_training_rows.gives(by_species(mine, mine)),
        refitted.gives(by_species(held_out, held_out)),
        fitted_on_everything.gives(by_species(iris, held_out)),
        wrong(3 * right, "adding the species' MSEs", """
            Each of those is already an average. Gather the squared errors of all the held-out
            flowers, and take one mean.""", section="Score the test pairs"),
        took_the_root.gives(right**0.5),
    )


key.written("report", points=3, hints=[
    "Compare questions 6 and 9. What must a user know to choose among the separate lines?",
])
