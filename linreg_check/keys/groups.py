# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import FITTERS, Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="groups")

@key.table
def data(draw):
    shapes = np.array([[-1, 0, 1], [-2, 0, 2], [-2, -1, 3], [-2, 1, 1]])
    dx = shapes[draw.permutation(4)[:2]]
    dy = dx + draw.randint(-1, 3, size=(2, 3))
    dy[:, -1] -= dy.sum(axis=1)
    x = dx + np.array([[draw.randint(3, 5)], [draw.randint(8, 12)]])
    y = dy + np.array([[draw.randint(13, 19)], [draw.randint(5, 9)]])
    table = pd.DataFrame({"group": list("AAABBB"), "x": x.ravel(), "y": y.ravel()})
    reverses = (dx * dy).sum(axis=1).min() > 0 and lr.covariance(table.x, table.y) < -1.001
    return table if reverses and y.min() > 0 else None

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["species", "bill_length_mm", "bill_depth_mm"]].dropna()
    sample = recipes.sample_rows(draw, birds, 75)
    if sample.species.value_counts().min() < 10 or sample.species.nunique() < 3:
        return None
    x, y = sample.bill_length_mm, sample.bill_depth_mm
    return sample if lr.fit(x, y).slope < 0 < parallel(x, y, sample.species)[-1] else None

def dummies_of(labels):
    return pd.get_dummies(np.asarray(labels), drop_first=True, dtype=int).to_numpy()

def parallel(x, y, labels):
    return lr.fit(np.column_stack([dummies_of(labels), x]), y).coefficients

def own_slopes(x, y, labels):
    return [lr.fit(x[labels == name], y[labels == name]).slope for name in np.unique(labels)]

def coded_slope(x, y, labels):
    codes = np.unique(labels, return_inverse=True)[1]
    return lr.fit(np.column_stack([codes, x]), y).coefficients[-1]

def some_labels(draw):
    names = np.array(["east", "north", "south", "west"])[: draw.randint(3, 5)]
    return draw.permutation(np.repeat(names, draw.randint(4, 8, size=len(names))))

def grouped_points(draw):
    labels = some_labels(draw)
    codes = np.unique(labels, return_inverse=True)[1]
    x = draw.uniform(0, 20, size=4)[codes] + draw.normal(0, 2, size=len(codes))
    y = draw.uniform(0, 40, size=4)[codes] + draw.uniform(1, 3) * x
    return x.round(2), (y + draw.normal(0, 2, size=len(codes))).round(2), labels

averaged_the_slopes = Mistake("averaging the groups' own slopes", """
    A group whose x values are more spread out says more about the slope, and must count for more.
    Add up the sums over the groups first, and divide once.""", section="Within and between")
coded_as_numbers = Mistake("coding the groups as 0, 1, 2", """
    One column of codes forces the groups' lines to be evenly spaced, in the order of the codes.
    Each group needs an intercept of its own.""", section="Dummy variables")


@key.value(decimals=1, hints=[
    "Write down what the model predicts when G is 0, and when G is 1.",
    "Which single number predicts a group's y values best?",
])
def dummy_fit(data):
    a, gap = lr.lin_reg(data.group == "B", data.y)
    return expect(
        (a, gap),
        wrong((a, a + gap), "taking a dummy's coefficient for its group's mean", """
            The prediction for group B is the intercept plus the coefficient. So the coefficient is
            a difference.""", section="Dummy variables"),
        wrong((a + gap, -gap), "making B the baseline", """
            The baseline is the group whose dummy is zero, and the intercept is its prediction.
            """, section="Dummy variables"),
        wrong((a, -gap), "subtracting the means the wrong way round", """
            The coefficient is what you add to the baseline's mean to reach the other group's.
            """, section="Dummy variables"),
    )


@key.value(decimals=2, hints=[
    "Measure each x and each y from the mean of its own group.",
    "Use those six pairs of deviations as you would for any slope: products over squares.",
])
def shared_slope(data):
    means = data.groupby("group")[["x", "y"]].transform("mean")
    return expect(
        parallel(data.x, data.y, data.group)[-1],
        mistakes.simple_for_adjusted(data.x, data.y),
        averaged_the_slopes.gives(np.mean(own_slopes(data.x, data.y, data.group))),
        wrong(lr.fit(means.x, means.y).slope, "joining the two groups' means", """
            That is the between slope. The parallel lines compare each point with its own group.
            """, section="Within and between"),
    )


@key.value(decimals=2, hints=[
    "Each line passes through its own group's point of means.",
    "Find each line's intercept from the shared slope. The dummy takes you from A's to B's.",
])
def line_gap(data, shared_slope):
    a, gap = lr.lin_reg(data.group == "B", data.y - shared_slope * data.x)
    return expect(
        gap,
        wrong(lr.fit(data.group == "B", data.y).slope,
            "taking the gap between the means for the gap between the lines", """
            The groups' means lie at different values of x. With x in the model, the dummy compares
            the groups at the same x.""", section="Parallel lines"),
        wrong(a + gap, "giving group B's own intercept", """
            The dummy's coefficient is how far that intercept lies from the baseline's.
            """, section="Parallel lines"),
        wrong(-gap, "subtracting B's intercept from A's", """
            The coefficient is what you add to the baseline's line to reach the other group's.
            """, section="Parallel lines"),
    )


@key.function(cases=lambda draw: (some_labels(draw),),
              also_try=[lambda draw: (np.array(["tea", "coffee", "coffee", "tea", "tea"]),)],
              hints=[
    "Try it on a few labels, and add up the dummies in each row.",
    "`np.unique` returns the names in alphabetical order. Which one needs no column?",
])
def design(labels):
    every = np.column_stack([np.ones(len(labels)), labels[:, None] == np.unique(labels)])
    return expect(
        np.delete(every, 1, axis=1),
        wrong(every, "keeping a dummy for every group", """
            The dummies add up to the column of ones, so the columns are not linearly independent.
            """, section="The dummy trap"),
        wrong(every[:, :-1], "making the last group the baseline", """
            That escapes the trap, and makes the same predictions. But the question asks for
            differences from the first group.""", section="Dummy variables"),
        wrong(every[:, 1:], "dropping the column of ones", """
            That escapes the trap, but leaves no baseline. The question asks you to keep the
            intercept.""", section="The dummy trap"),
    )


def six_groups(draw):
    codes = draw.permutation(np.repeat(np.arange(6), draw.randint(3, 6, size=6)))
    x, y = draw.normal(codes, 2, size=(2, len(codes))).round(2)
    return x, y, np.array(list("ABCDEF"))[codes]

@key.function(cases=grouped_points, also_try=[six_groups], without=FITTERS, points=2, hints=[
    "Loop over `np.unique(labels)`. Then `x[labels == name]` is one group's x values.",
    "Keep two running totals, one of products and one of squares. Divide after the loop.",
])
def within_slope(x, y, labels):
    sizes = np.unique(labels, return_counts=True)[1]
    return expect(
        parallel(x, y, labels)[-1],
        mistakes.simple_for_adjusted(x, y),
        averaged_the_slopes.gives(np.mean(own_slopes(x, y, labels))),
        coded_as_numbers.gives(coded_slope(x, y, labels)),
        wrong(np.average(own_slopes(x, y, labels), weights=sizes),
            "weighting the groups' slopes by their numbers of rows", """
            A group counts by its sum of squared deviations in x, which reflects its spread too.
            """, section="Within and between"),
    ).also(
        wrong(own_slopes(x, y, labels)[-1], "keeping only the last group's sums", """
            Each pass of the loop must add to the two totals. With `=`, it replaces them.
            """, section="Within and between"),
    )


@key.value(hints=[
    "What is the same for the two birds? The model must hold that fixed.",
    "Fit depth on length and the species' dummies. Which terms cancel between the birds?",
])
def depth_difference(penguins):
    x, y, labels = penguins.bill_length_mm, penguins.bill_depth_mm, penguins.species
    slope = parallel(x, y, labels)[-1]
    return expect(
        4 * slope,
        mistakes.simple_for_adjusted(x, y).then(lambda simple: 4 * simple),
        coded_as_numbers.gives(4 * coded_slope(x, y, labels)),
        averaged_the_slopes.gives(4 * np.mean(own_slopes(x, y, labels))),
        wrong(slope, "stopping at the slope", """
            That is the difference for one millimetre of length. These bills differ by more."""),
        wrong(4 * parallel(x, y, labels)[1], "taking a dummy's coefficient for the slope", """
            The coefficients follow the order of your columns, after the intercept. `summary()`
            shows their names."""),
    )


@key.value(hints=[
    "Add a column for each dummy times length, or fit each species by itself.",
    "Predict for both species at that length. Or centre length so that one coefficient is the "
    "answer.",
])
def gentoo_gap(penguins):
    lines = {
        name: lr.fit(rows.bill_length_mm, rows.bill_depth_mm)
        for name, rows in penguins.groupby("species")
    }

    def gap(at):
        return lines["Gentoo"].predict(at) - lines["Adelie"].predict(at)

    shared = parallel(penguins.bill_length_mm, penguins.bill_depth_mm, penguins.species)
    return expect(
        gap(44),
        wrong(gap(0), "reading the dummy as the gap at every length", """
            With an interaction, the dummy's coefficient is the gap where the predictor is zero.
            Lines that are not parallel have another gap elsewhere.""", section="Interactions"),
        wrong(shared[2], "keeping the lines parallel", """
            Dummies alone change only the intercepts. For separate slopes, add the product of each
            dummy with length.""", section="Interactions"),
        wrong(gap(45), "comparing bills of 45 mm", """
            The dummy gives the gap at whatever length you subtract. This question asks about
            another length than the lesson did.""", section="Interactions"),
        wrong(gap(44 + 44), "centring the lengths, and then putting in the uncentred one", """
            Once you have subtracted a number from every length, subtract it from the new length
            too.""", section="Interactions"),
        wrong(-gap(44), "subtracting the Gentoo's depth from the Adelie's", """
            The size is right. A shallower Gentoo bill makes the gap negative."""),
    )


@key.choice(wrong={
    "a": Mistake("ignoring a confounder", """
        Tutored pupils were weaker to begin with, and tutoring would take the blame.
        """, section="What to hold fixed"),
    "b": Mistake("holding a mediator fixed", """
        Homework is one of the ways in which tutoring works. Holding it fixed hides that part of the
        effect.""", section="What to hold fixed"),
    "d": Mistake("holding a collider fixed", """
        Both tutoring and the exam mark affect the award. Comparing pupils with the same award
        creates a false link between them.""", section="What to hold fixed"),
}, hints=[
    "Draw an arrow from each cause to its effect.",
    "Which variables affect tutoring, and which are affected by it?",
])
def what_to_adjust():
    return "c"


key.written("room_for_doubt", points=2, hints=[
    "Two pupils agree in every column, yet only one takes tutoring. Why might that be?",
])
