# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="covariance")

@key.table
def data(draw):
    points = recipes.friendly_points(draw, n=5, falling=bool(draw.randint(2)))
    if points is None:
        return None
    products = (points.x - points.x.mean()) * (points.y - points.y.mean())
    # Rectangles of both signs, so that the signs matter.
    return points if products.min() < 0 < products.max() else None

@key.table
def matrix(draw):
    spreads = draw.permutation(np.arange(2, 10))[:3]
    # Correlations of these sizes always make a possible matrix.
    links = np.triu(draw.randint(20, 46, size=(3, 3)) * draw.choice([-1, 1], size=(3, 3)), 1)
    entries = (links + links.T + 100 * np.eye(3, dtype=int)) * np.outer(spreads, spreads)
    entries = np.sign(entries) * (np.abs(entries) // 100)
    return pd.DataFrame(entries, columns=list("abc"), index=list("abc")) if entries.all() else None

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["bill_length_mm", "body_mass_g"]].dropna()
    return recipes.sample_rows(draw, birds, 30)

left_as_a_sum = Mistake("stopping at the sum of the products", """
    That total tends to grow in size with the number of points. The covariance is an average, so one
    division is still to do.""", section="Covariance",
    formula=lambda x, y: lr.covariance(x, y) * (len(x) - 1))
not_centred = Mistake("multiplying the values themselves", """
    Each rectangle is drawn from the point of means, not from the origin. Subtract the means before
    you multiply.""", section="Signed rectangles",
    formula=lambda x, y: np.sum(x * y) / (len(x) - 1))
signs_dropped = Mistake("counting every area as positive", """
    A point that is high in one column and low in the other has a negative product, which must count
    against the rest.""", section="Signed rectangles",
    formula=lambda x, y: np.sum(np.abs((x - lr.mean(x)) * (y - lr.mean(y)))) / (len(x) - 1))


@key.value(decimals=2, hints=[
    "Find the two means. Then make a column of deviations for x, and another for y.",
    "Multiply the two deviations in each row, keeping the signs. Add the products, and divide as "
    "you would for a variance.",
])
def covariance(data):
    x, y = data.x, data.y
    return expect(
        lr.covariance(x, y),
        mistakes.divides_by_n(x, y),
        left_as_a_sum(x, y),
        not_centred(x, y),
        signs_dropped(x, y),
    )


@key.value(decimals=2, hints=[
    "Square the deviations that you already have, to get the variance of each column.",
    "The covariance is in units of x times units of y. What must you divide by to cancel both?",
])
def correlation(data, covariance):
    x, y = data.x, data.y
    return expect(
        covariance / (lr.variance(x) * lr.variance(y)) ** 0.5,
        mistakes.r_mixed_divisors(x, y),
        mistakes.r_without_root(x, y),
    )


@key.value(decimals=2, hints=[
    "You need three entries: one covariance and two variances.",
    "A variance sits where a column meets itself. It is not yet a standard deviation.",
])
def r_from_matrix(matrix):
    s = matrix.to_numpy()
    return expect(
        s[0, 2] / (s[0, 0] * s[2, 2]) ** 0.5,
        mistakes.r_without_root.gives(s[0, 2] / (s[0, 0] * s[2, 2])),
        wrong(s[0, 2], "taking the covariance for the correlation", """
            The entries of a covariance matrix still carry their units. Divide them out to get r.
            """, section="Correlation"),
        wrong(s[0, 1] / (s[0, 0] * s[1, 1]) ** 0.5, "reading the entries for a and b", """
            Each row and each column of the matrix stands for one column of the data. Use only the
            entries whose row and column are a or c.""", section="Reading NumPy's matrix"),
    )


@key.value(hints=[
    "A score says how many standard deviations a value lies above the mean.",
    "Check what `np.std` divides by when you do not tell it.",
])
def scores(data):
    x = data.x.to_numpy()
    deviations, variance = x - lr.mean(x), lr.variance(x)
    return expect(
        deviations / variance**0.5,
        mistakes.divides_by_n(x).then(lambda small: deviations / small**0.5),
        wrong(deviations / variance, "dividing the deviations by the variance", """
            A score counts standard deviations. Dividing by the variance does not cancel the units.
            """, section="Standard scores"),
        wrong(x / variance**0.5, "leaving the mean in", """
            A score says how far a value lies from its mean, so subtract the mean before you divide.
            """, section="Standard scores"),
        wrong(x - lr.mean(x) / variance**0.5, "leaving out the brackets", """
            Python divides before it subtracts, so only the mean was divided. Put brackets round the
            whole deviation."""),
    )


@key.function(cases=recipes.noisy_line, also_try=recipes.BOTH_WAYS,
              without=["cov", "covariance", "corrcoef", "corr", "correlation", "pearsonr"],
              points=2, hints=[
    "Follow the steps of question 1. Multiplying two arrays multiplies them row by row.",
    "Take n from the length of an argument, so that the function works on any data.",
])
def my_covariance(x, y):
    return expect(
        lr.covariance(x, y),
        mistakes.divides_by_n(x, y),
        mistakes.covariance_matrix(x, y),
        left_as_a_sum(x, y),
        not_centred(x, y),
        wrong(0, "adding the deviations before multiplying them", """
            Each column of deviations adds up to zero. Multiply the two deviations in each row
            first, and then add.""", section="Covariance"),
        wrong(mistakes.divides_by_n(x, y).value - 1, "dividing by n and then subtracting 1", """
            Python divides before it subtracts, so `total / n - 1` does not divide by n − 1."""),
    )


@key.function(cases=recipes.noisy_line, also_try=recipes.BOTH_WAYS,
              without=["corrcoef", "corr", "correlation", "pearsonr", "linregress"], points=2,
              hints=[
    "Try it on points that lie exactly on a falling line. What should it return?",
    "Which entry of the matrix does it read? And what do `np.cov` and `np.std` divide by?",
])
def repaired_r(x, y):
    spreads = (lr.variance(x) * lr.variance(y)) ** 0.5
    corner = mistakes.covariance_corner(x, y).then(lambda top: top / spreads)
    return expect(
        lr.correlation(x, y),
        wrong(corner.value * len(x) / (len(x) - 1), "leaving both faults in place", """
            Look at which entry of the matrix goes on top, and at what each NumPy call divides by.
            """, section="Correlation"),
        corner,
        mistakes.r_mixed_divisors(x, y),
        mistakes.r_without_root(x, y),
    )


@key.value(hints=[
    "Print what `np.cov` returns. Which of its numbers appears twice?",
    "Pick an entry with `[row, column]`, counting from zero.",
])
def penguin_covariance(penguins):
    x, y = penguins.bill_length_mm, penguins.body_mass_g
    return expect(
        lr.covariance(x, y),
        mistakes.covariance_matrix(x, y),
        mistakes.covariance_corner(x, y),
        wrong(lr.variance(y), "reading the variance of body mass", """
            An entry on the diagonal pairs a column with itself. You want one that pairs the two
            different columns.""", section="Reading NumPy's matrix"),
        mistakes.divides_by_n(x, y),
    )


@key.value(hints=[
    "Take the three changes one at a time. What does each do to a deviation from the mean?",
    "Whatever multiplies one side of every rectangle also multiplies the covariance.",
])
def her_covariance(penguin_covariance):
    return expect(
        penguin_covariance / 10_000,
        wrong(penguin_covariance, "leaving the covariance as it was", """
            It is the correlation that ignores units. A covariance is in units of x times units of
            y.""", section="The trouble with units"),
        wrong(penguin_covariance / 1000, "converting only the mass", """
            Both sides of every rectangle change, so both changes of unit affect its area.
            """, section="The trouble with units"),
        wrong(penguin_covariance / 10, "converting only the bill length", """
            Both sides of every rectangle change, so both changes of unit affect its area.
            """, section="The trouble with units"),
        wrong(penguin_covariance * 10_000, "converting the wrong way", """
            A larger unit makes the numbers smaller, and the deviations shrink with them.
            """, section="The trouble with units"),
        wrong(penguin_covariance / 100_000, "taking a centimetre to be 100 millimetres", """
            Check each conversion by itself. A centimetre is 10 millimetres."""),
        wrong(penguin_covariance / 10_000**2, "squaring the factors", """
            A variance squares its factor because both sides of the rectangle come from one column.
            Here each column supplies just one side.""", section="The trouble with units"),
    )


@key.choice(wrong={
    "a": Mistake("taking a large covariance for a strong link", """
        A change of units could make either covariance as large as you please, so their sizes cannot
        be compared.""", section="The trouble with units"),
    "c": Mistake("taking a negative correlation for a weak one", """
        The sign gives the direction only. Points exactly on a falling line have r = −1.
        """, section="Getting an eye for r"),
    "d": Mistake("reading a correlation as a cause", """
        A correlation describes the cases as they were found. Something else may drive both columns,
        so it does not say what changing one would do.""", section="What r does not say"),
}, hints=[
    "Which of the two numbers would survive a change of units?",
    "Think separately about what its sign tells you and what its size tells you.",
])
def stronger_link():
    return "b"


key.written("watering", points=2, hints=["Sketch growth against water, and mark the two means."])
