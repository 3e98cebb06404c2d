# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="prediction_intervals")

@key.table
def data(draw):
    points = recipes.friendly_points(draw, n=5)
    if points is None or points.x.max() < 7 or points.x.sum() > 25:
        return None
    return points

@key.table
def report(draw):
    return pd.DataFrame(
        {
            "prediction": [draw.randint(50, 100)],
            "RSE": [draw.randint(4, 13)],
            "h": [draw.randint(4, 16) / 100],
        }
    )

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["flipper_length_mm", "body_mass_g"]].dropna()
    birds = recipes.sample_rows(draw, birds, 130)
    return birds if birds.flipper_length_mm[:30].max() > 215 else None

def training_columns(penguins):
    return penguins.flipper_length_mm.to_numpy()[:30], penguins.body_mass_g.to_numpy()[:30]

def h_at(x, x0):
    return 1 / len(x) + (x0 - lr.mean(x)) ** 2 / ((len(x) - 1) * lr.variance(x))

def either_side(centre, reach):
    return np.array([centre - reach, centre + reach])


@key.value(decimals=3, hints=[
    "You need only the x column. Find its mean and its sum of squared deviations.",
    "One term comes from the number of points, and one from how far 7 is from the mean.",
])
def h_at_seven(data):
    x = data.x
    right, distance = h_at(x, 7), 7 - lr.mean(x)
    return expect(
        right,
        wrong(right - 1 / 5, "leaving 1/n out of h", """
            Even at the mean of x, the line can sit too high or too low. The term 1/n allows for
            that.""", section="The average case"),
        wrong(1 / 5 + distance**2 / lr.variance(x), "dividing by the variance of x in h", """
            Below the fraction goes the sum of the squared deviations, not their average.
            """, section="The average case"),
        wrong(1 / 5 + distance / (4 * lr.variance(x)), "forgetting to square the distance", """
            h is part of a variance, so the distance from the mean of x is squared.
            """, section="The average case"),
        wrong(1 + right, "adding the new case's 1 to h", """
            That is 1 + h, which the prediction interval needs. h itself is the line's part alone.
            """, section="The average case"),
    ).also(
        wrong(h_at(np.append(x, 7), 7), "counting the new case among the points", """
            The line was fitted without the new case, so n, the mean and Sxx all come from the
            points in the table.
            """, section="The average case"),
    )


added_standard_deviations = Mistake("adding the two standard deviations", """
    The case's noise and the line's error are independent, so it is their variances that add. Add
    first, and take the root afterwards.""", section="Adding the two variances")
took_the_line_as_exact = Mistake("leaving out h", """
    That allows for the case's own noise, but treats the fitted line as if it were the true one.
    """, section="Adding the two variances")

def slips_in_the_factor(centre, margin, h):
    return (
        added_standard_deviations.gives(either_side(centre, margin * (1 + h**0.5))),
        took_the_line_as_exact.gives(either_side(centre, margin)),
        wrong(either_side(centre, margin * (1 + h)), "leaving out the square root", """
            1 + h multiplies a variance. The RSE is a standard deviation, so it needs the root of
            that.""", section="Adding the two variances"),
    )

@key.value(decimals=2, hints=[
    "Is the target an average, or a single case? That decides what goes under the root.",
    "Multiply the root by the RSE and by t*. Then go that far to each side of the prediction.",
])
def delivery_limits(report):
    centre, margin, h = report.prediction[0], 2 * report.RSE[0], report.h[0]
    return expect(
        either_side(centre, margin * (1 + h) ** 0.5),
        mistakes.mean_interval_for_a_case.gives(either_side(centre, margin * h**0.5)),
        wrong(either_side(centre, margin / 2 * (1 + h) ** 0.5), "leaving out t*", """
            That reaches only one standard error to each side, which is far too little for 95%.
            """, section="Adding the two variances"),
        *slips_in_the_factor(centre, margin, h),
    )


def line_and_position(draw):
    x, y = recipes.noisy_line(draw)
    return x, y, round(float(draw.uniform(x.min(), x.max())), 2)

@key.function(cases=line_and_position,
              without=["prediction_interval", "mean_interval", "get_prediction"], points=2, hints=[
    "You need four things: the prediction, the RSE, h and t*.",
    "The RSE and t* have the same degrees of freedom. A line uses up two.",
])
def prediction_limits(x, y, x0):
    model, h = lr.fit(x, y), h_at(x, x0)
    centre, margin = model.predict(x0), model.t_star() * model.rse

    def with_multiplier(slope_reach):
        multiplier = slope_reach / model.standard_errors[1]
        return either_side(centre, multiplier * model.rse * (1 + h) ** 0.5)

    def with_rse(rse):
        return either_side(centre, model.t_star() * rse * (1 + h) ** 0.5)

    return expect(
        model.prediction_interval(x0)[0],
        mistakes.mean_interval_for_a_case(x, y, x0),
        *slips_in_the_factor(centre, margin, h),
        mistakes.multiplier_two(x, y).then(with_multiplier),
        mistakes.multiplier_normal(x, y).then(with_multiplier),
        mistakes.multiplier_n_minus_1(x, y).then(with_multiplier),
        mistakes.multiplier_one_sided(x, y).then(with_multiplier),
        mistakes.rse_divides_by_n(x, y).then(with_rse),
        mistakes.rse_divides_by_n_minus_1(x, y).then(with_rse),
    )


count_for_share = Mistake("counting without dividing", """
    That is the number of cases covered. The question asks for their share, between 0 and 1.""")

def share_inside(limits, values):
    return np.mean((limits[:, 0] <= values) & (values <= limits[:, 1]))

def limits_and_values(draw):
    centres = draw.randint(20, 60, size=draw.randint(15, 30))
    values = centres + draw.normal(0, 5, size=len(centres)).round()
    return either_side(centres, draw.randint(3, 8) + 0.5).T, values

@key.function(cases=limits_and_values, hints=[
    "Follow a value of 100 through the function, with limits of 0 and 10.",
    "Say in words what must be true of a value that is inside. Does the code say that?",
])
def coverage(limits, y_new):
    right = share_inside(limits, y_new)
    return expect(
        right,
        wrong(1.0, "asking for either condition", """
            Every number is above the low limit or below the high one. To be covered, it must be
            both.""", section="Counting held-out penguins"),
        wrong(np.mean(y_new <= limits[:, 1]), "checking only the high limit", """
            An interval can miss on either side, so each value must be compared with both its
            limits.""", section="Counting held-out penguins"),
        count_for_share.gives(right * len(y_new)),
    )


@key.value(hints=[
    "Which of the lesson's two people would ask this: the biologist or the vet?",
    "Use your function from question 3, or the matching method of a fitted model.",
])
def bird_limits(penguins):
    x, y = training_columns(penguins)
    model, everyone = lr.fit(x, y), lr.fit(penguins.flipper_length_mm, penguins.body_mass_g)
    return expect(
        model.prediction_interval(215)[0],
        mistakes.mean_interval_for_a_case(x, y, 215),
        mistakes.corner_band(x, y, 215),
        wrong(everyone.prediction_interval(215)[0], "fitting the held-out birds too", """
            They must play no part in the fit, or they cannot test it. Use the 30 training birds.
            """, section="Counting held-out penguins"),
        *slips_in_the_factor(model.predict(215), model.t_star() * model.rse, h_at(x, 215)),
    )


@key.value(hints=[
    "Pass all the held-out flipper lengths at once, to get a row of limits for each bird.",
    "Your repaired function from question 4 does the counting.",
])
def held_out_share(penguins):
    x, y = training_columns(penguins)
    x_new, y_new = penguins.flipper_length_mm.to_numpy()[30:], penguins.body_mass_g.to_numpy()[30:]
    model = lr.fit(x, y)
    right = share_inside(model.prediction_interval(x_new, 0.8), y_new)
    return expect(
        right,
        mistakes.mean_interval_for_a_case.gives(
            share_inside(model.mean_interval(x_new, 0.8), y_new)
        ),
        wrong(share_inside(model.prediction_interval(x_new), y_new), "using 95% intervals", """
            That is the helpers' default. Pass the level that the question asks for."""),
        wrong(share_inside(model.prediction_interval(x, 0.8), y), "counting the training birds", """
            The line and the width of its band were worked out from those birds, so they are no test
            of it. Count the held-out ones.""", section="Counting held-out penguins"),
        count_for_share.gives(right * len(y_new)),
    )


@key.value(points=2, hints=[
    "What is the variance of the mean of four independent errors, each of variance σ²?",
    "The line's error is the same for all four birds. Add its variance to that of their average "
    "noise, and carry on as for one bird.",
])
def four_bird_limits(penguins):
    x, y = training_columns(penguins)
    model, h = lr.fit(x, y), h_at(x, 215)

    def limits(factor):
        return either_side(model.predict(215), model.t_star() * model.rse * factor**0.5)

    return expect(
        limits(1 / 4 + h),
        wrong(limits((1 + h) / 4), "dividing both variances by four", """
            All four predictions come from the same line, so they share its error. Averaging reduces
            only the birds' own noise.""", section="Adding the two variances"),
        wrong(limits(1 + h / 4), "dividing h by four", """
            h belongs to the line, and weighing new birds does not improve the line. Which part of
            the miss differs from bird to bird?""", section="Adding the two variances"),
        wrong(limits(1 + h), "using the interval for one bird", """
            The noise of four independent birds partly cancels in their average.
            """, section="The standard error of a mean", lesson="inference"),
        wrong(limits(h), "using the interval for the mean", """
            That is for the average of all birds with such flippers. An average of only four still
            has some noise of its own.""", section="The next case"),
        took_the_line_as_exact.gives(limits(1 / 4)),
        added_standard_deviations.gives(limits((1 / 2 + h**0.5) ** 2)),
    )


@key.choice(wrong={
    "a": Mistake("expecting more data to remove a new case's noise", """
        More birds pin down the line. They do nothing about the next bird's distance from it.
        """, section="What more data can do"),
    "b": "The RSE would indeed stay about the same. But h would not, and one of the two intervals "
         "depends heavily on h.",
    "d": "h becomes about a hundredth of what it was, but a width depends on a square root. And "
         "one of the roots holds a term that does not shrink.",
}, hints=[
    "What happens to each term of h when there are 100 times as many birds?",
    "Put that new h into both square roots.",
])
def more_birds():
    return "c"


@key.choice(wrong={
    "b": Mistake("looking only at the total coverage", """
        A good total can hide intervals that are too wide in one place and too narrow in another.
        Work out the coverage for the largest houses alone.""", section="When the promise fails"),
    "c": "More rows would pin down the line, but one RSE would still have to serve for houses of "
         "every size.",
    "d": mistakes.data_must_be_normal,
}, hints=[
    "How many misses would you expect among any 400 houses, if the assumptions held?",
])
def house_misses():
    return "a"


key.written("light_bird", points=3, hints=["How wide is the mean's band with so many birds?"])
