# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="regression_to_the_mean")

@key.table
def exams(draw):
    sd_x, sd_y = draw.permutation([4, 6, 8, 10, 12])[:2]
    mean_x, mean_y = draw.randint(45, 66, size=2)
    row = {
        "mean_x": mean_x,
        "sd_x": sd_x,
        "mean_y": mean_y,
        "sd_y": sd_y,
        "r": draw.choice([4, 6, 7, 8]) / 10,
        "mark": mean_x + sd_x * draw.choice([-5, -4, -3, 3, 4, 5]) // 2,
    }
    return pd.DataFrame([row])

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=5)

@key.table
def clinic(draw):
    usual = draw.normal(130, 12, size=600)
    before, after = (usual + draw.normal(0, 9, size=(2, 600))).round().astype(int)
    high = draw.permutation(np.flatnonzero(before >= 145))
    group = np.full(600, "not enrolled")
    group[high[::2]], group[high[1::2]] = "treated", "control"
    after[high[::2]] -= draw.randint(3, 7)
    return pd.DataFrame({"before": before, "after": after, "group": group})

def mean_change(rows):
    return lr.mean(rows.after - rows.before)


share_lost = Mistake("taking r for the share that is lost", """
    r is the share of the standard score that is kept. A high correlation means little falling back.
    """, section="Using the rule")

@key.value(decimals=1, hints=[
    "How many standard deviations is the mark from the first exam's mean?",
    "Shrink that score, and turn it into a mark with the second exam's mean and spread.",
])
def second_mark(exams):
    row = exams.iloc[0]
    ratio = row.sd_y / row.sd_x

    def predict(slope):
        return row.mean_y + slope * (row.mark - row.mean_x)

    return expect(
        predict(row.r * ratio),
        mistakes.no_regression_to_the_mean.gives(predict(ratio)),
        mistakes.slope_inverted.gives(predict(ratio / row.r)),
        mistakes.r_for_slope.gives(predict(row.r)),
        share_lost.gives(predict((1 - row.r) * ratio)),
        wrong(row.r * (row.mark - row.mean_x) / row.sd_x, "stopping in standard units", """
            That is the predicted standard score. One move remains: turn it back into a mark.
            """, section="Using the rule"),
        wrong(row.r * row.mark, "multiplying the mark itself by r", """
            That pulls the mark towards zero. It is the distance from the mean, in standard
            deviations, that shrinks.""", section="Using the rule"),
    )


@key.value(decimals=2, hints=[
    "The second exam is now the predictor. What is this student's standard score on it?",
    "The rule in standard units is the same in both directions.",
])
def first_mark(exams, second_mark):
    row = exams.iloc[0]
    distance = (second_mark - row.mean_y) / row.sd_y * row.sd_x
    return expect(
        row.mean_x + row.r * distance,
        wrong(row.mean_x + distance / row.r, "running the same line backwards", """
            That line was fitted to predict y from x. Students chosen by their second mark are a
            different group, and they regress towards the mean as well.
            """, section="Two regression lines"),
        mistakes.no_regression_to_the_mean.gives(row.mean_x + distance),
    )


@key.value(decimals=2, hints=[
    "Write each of the two slopes in terms of r and the standard deviations.",
    "What is left when you multiply them together?",
])
def y_on_x(data):
    x, y = data.x, data.y
    return expect(
        lr.fit(x, y).slope,
        mistakes.slope_inverted(x, y),
        mistakes.no_regression_to_the_mean(x, y),
        mistakes.slope_swapped(x, y),
    )


def cloud_and_strip(draw):
    x = draw.normal(50, 10, size=200).round(1)
    y = (20 + x / 2 + draw.normal(0, 6, size=200)).round(1)
    # No point can lie on an edge, where rounding would decide whether it is in.
    return x, y, draw.randint(45, 60), draw.randint(2, 5) + 0.25

def points_on_the_edges(draw):
    return np.arange(40.0, 61.0), draw.normal(45, 6, size=21).round(3), 50, 3.0

@key.function(cases=cloud_and_strip, also_try=[points_on_the_edges], hints=[
    "Make an array of True and False that says which points are in the strip.",
    "That array comes from x, and it can be used to pick values out of y.",
])
def strip_average(x, y, centre, half_width):
    inside = abs(x - centre) < half_width
    return expect(
        lr.mean(y[inside]),
        wrong(lr.mean(y[x - centre < half_width]), "leaving one side of the strip open", """
            Every x far to the left of the centre has a negative difference, which passes the test.
            Use the size of the difference.""", section="The line of averages"),
        wrong(lr.mean(x[inside]), "averaging x in the strip", """
            x chooses the points, but it is their y that we want to predict.
            """, section="The line of averages"),
    )


def line_and_case(draw):
    x, y = recipes.noisy_line(draw)
    return x, y, round(x.max() - 0.5, 2)

def line_and_low_case(draw):
    x, y = recipes.noisy_line(draw)
    return x, y, round(x.min() + 0.5, 2)

@key.function(cases=line_and_case, also_try=recipes.both_ways(line_and_low_case), hints=[
    "A prediction takes three moves. How many does this function make?",
    "Nothing here looks at which y goes with which x. What number does?",
])
def predict_y(x, y, x_new):
    def predict(slope):
        return lr.mean(y) + slope * (x_new - lr.mean(x))

    as_extreme = predict((lr.variance(y) / lr.variance(x)) ** 0.5)
    return expect(
        lr.fit(x, y).predict(x_new),
        wrong(as_extreme, "predicting a case to be just as extreme", """
            A standard score carries over unchanged only when the points lie exactly on a rising
            line.""", section="Using the rule"),
        wrong(lr.correlation(x, y) * as_extreme, "multiplying the whole prediction by r", """
            That pulls it towards zero. Only its distance from the mean should shrink.
            """, section="Using the rule"),
        mistakes.slope_inverted(x, y).then(predict),
    )


@key.value(hints=[
    "Find every person's change first, as one array.",
    "Then keep the rows where `group` is `'control'`, and average them.",
])
def control_change(clinic):
    right = mean_change(clinic[clinic.group == "control"])
    return expect(
        right,
        wrong(-right, "subtracting the other way round", """
            A change is after minus before, so a fall in pressure is negative."""),
        wrong(mean_change(clinic[clinic.group != "treated"]),
            "averaging over everyone who was not treated", """
            Most of those people were never enrolled. The controls are the ones who were chosen for
            a high reading and then left untreated.""", section="The regression fallacy"),
    )


@key.value(hints=[
    "What would have happened to the treated group with no treatment?",
    "Question 6 estimates that. How much further did the treated group move?",
])
def effect(clinic, control_change):
    treated = mean_change(clinic[clinic.group == "treated"])
    others = mean_change(clinic[clinic.group == "not enrolled"])
    return expect(
        treated - control_change,
        wrong(treated, "crediting the treatment with the whole change", """
            The treated were chosen for high readings, so they would have tended to fall anyway.
            """, section="The regression fallacy"),
        wrong(treated - others, "comparing with the people who were not enrolled", """
            They were not chosen for high readings, so they do not show how far such readings fall
            by themselves.""", section="The regression fallacy"),
        wrong(control_change - treated, "subtracting the groups the other way round", """
            The effect is what happened with the treatment, minus what happened without it."""),
    )


@key.choice(wrong={
    "a": "The fall is the luck that the chosen group had on average. That depends on how noisy "
         "the measurement is, and not only on how many are chosen.",
    "b": "An average of five readings has less luck in it than one reading, but it still has some.",
    "c": share_lost,
}, hints=[
    "Split a `before` value into the person's usual pressure and their luck.",
    "What does averaging do to the spread of each part?",
])
def five_readings():
    return "d"


key.written("cameras", points=3, hints=[
    "Why might a junction top the list in one particular year?",
])
