# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="variance")

SHORTCUTS = ["var", "nanvar", "std", "nanstd", "cov", "variance", "covariance", "stdev"]

@key.table
def data(draw):
    celsius = draw.randint(8, 16) + draw.randint(0, 11, size=5)
    celsius[-1] += -celsius.sum() % 5
    return pd.DataFrame({"celsius": celsius}) if len(set(celsius)) >= 4 else None

@key.table
def smudged(draw):
    legible = draw.randint(-5, 6, size=3)
    if not 2 <= abs(legible.sum()) <= 7:
        return None
    return pd.DataFrame({"deviation": legible})

@key.table
def penguins(draw):
    return recipes.sample_rows(draw, lr.load("penguins")[["body_mass_g"]].dropna(), 12)

def some_values(draw):
    values = draw.uniform(-20, 50) + draw.uniform(0, 30, size=draw.randint(6, 15))
    return (values.round(1),) if lr.variance(values) > 4 else some_values(draw)

def sum_of_squares(values):
    return lr.variance(values) * (len(values) - 1)

never_divided = Mistake("stopping at the sum of squares", """
    That total grows with the number of values. One division turns it into a variance.
    """, section="Variance and standard deviation")
squared_after_adding = Mistake("adding the deviations before squaring them", """
    Deviations from the mean always add up to zero. Square each one first.
    """, section="Deviations")
root_left_out = Mistake("leaving out the square root", """
    That is the variance, which is in squared units. The standard deviation is its root.
    """, section="Variance and standard deviation")
minus_one_outside = Mistake("dividing by n and then subtracting 1", """
    Python divides before it subtracts, so `total / n - 1` does not divide by n − 1.""")


@key.value(decimals=1, hints=[
    "Find the mean first. It is a whole number.",
    "Take the mean away from each temperature. Your five results should add up to zero.",
])
def deviations(data):
    right = data.celsius.to_numpy() - lr.mean(data.celsius)
    return expect(
        right,
        wrong(-right, "subtracting each value from the mean", """
            A deviation is the value minus the mean, so a warm day has a positive one.
            """, section="Deviations"),
        wrong(np.abs(right), "dropping the signs", """
            A deviation keeps its sign, which says on which side of the mean the value lies.
            """, section="Deviations"),
    )


@key.value(decimals=2, hints=[
    "Square each deviation. The square of a negative number is positive.",
    "Add up the squares, and divide by the number of degrees of freedom.",
])
def variance(data):
    values = data.celsius
    return expect(
        lr.variance(values),
        mistakes.divides_by_n(values),
        mistakes.sd_for_variance(values),
        never_divided.gives(sum_of_squares(values)),
        wrong(abs(values - lr.mean(values)).sum() / (len(values) - 1),
            "dropping the signs in place of squaring", """
            That is a measure of spread, but it is not the variance, which squares each deviation.
            """, section="Variance and standard deviation"),
        squared_after_adding.gives(0),
    )


@key.value(decimals=2, hints=[
    "Your variance is in squared degrees.",
    "Which operation undoes a square?",
])
def sd(variance):
    return expect(np.sqrt(variance), root_left_out.gives(variance))


@key.value(decimals=2, hints=[
    "One day is 5 degrees Celsius above the mean. How far above is it in Fahrenheit?",
    "If every deviation is multiplied by the same factor, what happens to their squares?",
])
def fahrenheit_variance(variance):
    right = variance * (9 / 5) ** 2
    return expect(
        right,
        wrong(variance * 9 / 5, "scaling the variance without squaring the factor", """
            Each deviation is multiplied by the factor, and the variance is built from their
            squares.""", section="Shifting and scaling"),
        wrong(right + 32, "adding the shift to the variance", """
            Adding 32 moves the mean along with every value, so it changes no deviation.
            """, section="Shifting and scaling"),
        wrong(variance * 9 / 5 + 32, "converting the variance as if it were a temperature", """
            A variance is built from squared deviations. Ask what the multiplying does to a
            deviation, and what the adding does.""", section="Shifting and scaling"),
    ).accept((np.sqrt(variance).round(2) * 9 / 5) ** 2)


@key.value(decimals=2, hints=[
    "What do deviations from the mean always add up to?",
    "Once you have all four deviations, you do not need the values or their mean.",
])
def smudged_variance(smudged):
    legible = smudged.deviation.to_numpy()
    all_four = np.append(legible, -legible.sum())
    return expect(
        lr.variance(all_four),
        mistakes.divides_by_n(all_four),
        wrong(np.sum(legible**2) / 3, "leaving out the smudged deviation", """
            All four squares belong in the sum. The other three deviations tell you what the fourth
            must be.""", section="Degrees of freedom"),
        wrong(lr.variance(legible), "treating the three deviations as a sample of their own", """
            They are already deviations, from the mean of four values. Recover the fourth, and
            square them as they stand.""", section="Degrees of freedom"),
        never_divided.gives(sum_of_squares(all_four)),
    )


def many_values(draw):
    return (draw.normal(0, 10, size=40).round(1),)

@key.function(cases=some_values, also_try=[many_values], without=SHORTCUTS, points=2, hints=[
    "Follow your hand calculation: the mean, the deviations, their squares, the sum.",
    "`** 2` squares every entry of an array. Take the divisor from the array's length.",
])
def sample_variance(values):
    return expect(
        lr.variance(values),
        mistakes.divides_by_n(values),
        mistakes.sd_for_variance(values),
        never_divided.gives(sum_of_squares(values)),
        squared_after_adding.gives(0),
        minus_one_outside.gives(sum_of_squares(values) / len(values) - 1),
        wrong(lr.variance(values) / len(values),
            "averaging the squares and then dividing again", """
            `np.mean` has already divided by n. Add the squares up, and divide only once.
            """, section="Variance and standard deviation"),
    )


@key.function(cases=some_values, also_try=[many_values], without=SHORTCUTS, hints=[
    "If the values are in metres, what are the units of the function's result?",
    "In which order does Python do a division and a subtraction?",
])
def repaired_sd(values):
    unbracketed = sum_of_squares(values) / len(values) - 1
    return expect(
        np.sqrt(lr.variance(values)),
        wrong(unbracketed, "leaving both faults in", """
            Try the function on the values 1, 4 and 7, and compare each step with a hand
            calculation."""),
        minus_one_outside.gives(np.sqrt(unbracketed)),
        root_left_out.gives(lr.variance(values)),
        wrong(np.sqrt(sum_of_squares(values)) / (len(values) - 1),
            "taking the root before dividing", """
            The standard deviation is the root of the whole variance, so the division belongs inside
            the root.""", section="Variance and standard deviation"),
        mistakes.divides_by_n(values).then(np.sqrt),
    )


@key.value(hints=[
    "You can change the units before you find the standard deviation, or after.",
    "What does `np.std` divide by, unless you tell it otherwise?",
])
def mass_sd_kg(penguins):
    kg = penguins.body_mass_g / 1000
    right = np.sqrt(lr.variance(kg))
    return expect(
        right,
        mistakes.divides_by_n(kg).then(np.sqrt),
        root_left_out.gives(lr.variance(kg)),
        wrong(right * 1000, "leaving the result in grams", """
            A standard deviation has the units of the data. A kilogram is a thousand grams.
            """, section="Shifting and scaling"),
        wrong(right / 1000, "squaring the factor for a standard deviation", """
            Only the variance is in squared units. A standard deviation scales as the values do.
            """, section="Shifting and scaling"),
        wrong(np.std(penguins.body_mass_g.to_numpy()),
            "calling `np.std` on the grams, with no `ddof`", """
            There are two things to mend. The answer is wanted in kilograms, and `np.std` divides by
            n unless you tell it otherwise.""", section="Libraries disagree"),
    )


@key.choice(wrong={
    "a": "The sum of squares grows along with the divisor. Weighing more penguins does not make "
         "penguins more alike.",
    "b": "That is roughly what happens to the sum of squares, but the divisor grows too.",
    "d": Mistake("reading unbiased as exact", """
        Unbiased means right on average over many samples. Any one sample can still be too high or
        too low.""", section="What unbiased does not mean"),
}, hints=[
    "What quantity is each of the two sample variances trying to estimate?",
    "Recall the lesson's figure of the average estimate at each size of sample.",
])
def larger_sample():
    return "c"


key.written("not_a_fudge", points=2, hints=["From which centre are the deviations measured?"])
