# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="resampling")

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=5)

@key.table
def picks(draw):
    rows = draw.randint(5, size=5)
    return pd.DataFrame({"row": rows}) if len(set(rows)) == 4 else None

@key.table
def shuffled(draw):
    slopes = draw.normal(0, 1.6, size=19).round(1) + 0.0
    if (np.abs(slopes) == 2).any() or slopes.min() > -2 or slopes.max() < 2:
        return None
    return pd.DataFrame({"slope": slopes})

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["flipper_length_mm", "body_mass_g"]].dropna()
    return recipes.sample_rows(draw, birds, 40)

@key.table
def resampled_rows(draw):
    return pd.DataFrame(draw.randint(40, size=(500, 40)))

def slopes_of(xs, ys):
    """A slope for each row of xs and ys. Either may be one row, shared by all."""
    dx = xs - xs.mean(axis=-1, keepdims=True)
    return np.sum(dx * ys, axis=-1) / np.sum(dx**2, axis=-1)

def resampled_birds(penguins, resampled_rows):
    rows = resampled_rows.to_numpy()
    return penguins.flipper_length_mm.to_numpy()[rows], penguins.body_mass_g.to_numpy()[rows]


dropped_repeats = Mistake("counting a repeated row only once", """
    A row that is drawn twice counts twice, in the means and in the sums. A resample has as many
    rows as the sample.""", section="Drawing with replacement")
resampled_only_y = Mistake("resampling y but not x", """
    That gives each x some other row's y. The same row numbers must go into both columns.
    """, section="Drawing with replacement")

@key.value(decimals=2, hints=[
    "Copy out the x and the y of each row drawn. You should end up with five pairs.",
    "Find the means of these five pairs, and measure the deviations from those new means.",
])
def resample_slope(data, picks):
    x, y, rows = data.x.to_numpy(), data.y.to_numpy(), picks.row.to_numpy()
    distinct = np.unique(rows)
    return expect(
        lr.lin_reg(x[rows], y[rows])[1],
        dropped_repeats.gives(lr.lin_reg(x[distinct], y[distinct])[1]),
        resampled_only_y.gives(lr.lin_reg(x, y[rows])[1]),
        wrong(lr.lin_reg(x, y)[1], "fitting the original rows", """
            That is the sample's own slope. The resample repeats some rows and leaves out others.
            """, section="Drawing with replacement"),
    ).also(
        wrong(lr.lin_reg(x[rows - 1], y[rows - 1])[1], "counting the rows from 1", """
            The table's first row is row 0, so each number that was drawn means the row after the
            one that you took.
            """, section="Drawing with replacement"),
    )


one_tail = Mistake("counting only one tail", """
    A slope as far from zero in the other direction is just as extreme. Compare the sizes of the
    slopes, without their signs.""", section="Counting the shuffles")
kept_the_signs = Mistake("counting the slopes above the observed one", """
    Extreme means far from zero, in either direction. Take the signs off both the shuffled slopes
    and the observed one before you compare them.""", section="Counting the shuffles")
added_one_once = Mistake("adding the real data on one side of the fraction only", """
    The observed arrangement is one of the extreme ones, and also one of the total.
    """, section="Counting the shuffles")
left_out_the_data = Mistake("leaving the real data out of the count", """
    The observed arrangement is one more, and it is as extreme as itself. It belongs both above and
    below the fraction.""", section="Counting the shuffles")

def share_with_the_data(extreme):
    return (np.sum(extreme) + 1) / (len(extreme) + 1)

@key.value(decimals=3, hints=[
    "Mark every slope that is at least as far from zero as the observed one, on either side.",
    "How many arrangements are there with the real one included? How many of them are extreme?",
])
def shuffle_p(shuffled):
    slopes = shuffled.slope.to_numpy()
    return expect(
        share_with_the_data(np.abs(slopes) >= 2),
        one_tail.gives(share_with_the_data(slopes <= -2)),
        kept_the_signs.gives(share_with_the_data(slopes >= -2)),
        added_one_once.gives(np.sum(np.abs(slopes) >= 2) / (len(slopes) + 1)),
        left_out_the_data.gives(np.mean(np.abs(slopes) >= 2)),
        added_one_once.gives((np.sum(np.abs(slopes) >= 2) + 1) / len(slopes)),
    )


def line_and_resamples(draw):
    x, y = recipes.noisy_line(draw)
    count = draw.randint(3, 6)
    while True:
        resamples = draw.randint(len(x), size=(count, len(x)))
        if np.ptp(x[resamples], axis=1).min() > 0:
            return x, y, resamples

@key.function(cases=line_and_resamples, also_try=recipes.both_ways(line_and_resamples),
              without=["bootstrap"], points=2, hints=[
    "A `for` loop over a 2-D array hands you one of its rows at a time.",
    "Index both columns with that row, fit the line, and keep the slope in a list.",
])
def bootstrap_slopes(x, y, resamples):
    lines = np.array([lr.lin_reg(x[rows], y[rows]) for rows in resamples])
    distinct = [np.unique(rows) for rows in resamples]
    return expect(
        lines[:, 1],
        resampled_only_y.gives(slopes_of(x, y[resamples])),
        wrong(slopes_of(x[resamples], y), "resampling x but not y", """
            That gives each y some other row's x. The same row numbers must go into both columns.
            """, section="Drawing with replacement"),
        dropped_repeats.gives(np.array([slopes_of(x[rows], y[rows]) for rows in distinct])),
        wrong(lines[:, 0], "keeping the intercepts", """
            `lr.lin_reg` returns the intercept first and the slope second. `np.polyfit` does the
            reverse.""", section="Writing your own function", lesson="least_squares"),
    )


def weak_line_and_orders(draw):
    n = draw.randint(12, 20)
    x = draw.uniform(0, 10, size=n).round(4)
    y = (20 + draw.uniform(-0.5, 0.5) * x + draw.normal(0, 3, size=n)).round(4)
    return x, y, np.array([draw.permutation(n) for _ in range(draw.randint(30, 60))])

@key.function(cases=weak_line_and_orders, also_try=recipes.both_ways(weak_line_and_orders),
              points=2, hints=[
    "Print the shuffled slopes. Do they vary, as slopes made by chance should?",
    "Suppose that the observed slope is steep and negative. Which shuffles get counted?",
])
def permutation_p(x, y, orders):
    seen, slopes = lr.lin_reg(x, y)[1], slopes_of(x, y[orders])
    return expect(
        share_with_the_data(np.abs(slopes) >= abs(seen)),
        kept_the_signs.gives(share_with_the_data(slopes >= seen)),
        one_tail.gives(share_with_the_data(slopes >= abs(seen))),
        left_out_the_data.gives(np.mean(np.abs(slopes) >= abs(seen))),
        wrong(1.0, "shuffling both columns together", """
            Reordering whole rows keeps every pair, so every shuffle has the observed slope. Leave x
            where it is.""", section="The permutation test"),
        wrong(share_with_the_data(np.abs(slopes_of(x[orders], y)) >= abs(seen)),
            "shuffling x in place of y", """
            That is a valid test too, but it makes different pairs from these orders. Each row of
            `orders` is meant for y."""),
    )


@key.value(hints=[
    "Your function from question 3 gives a slope for each resample.",
    "A standard error says how much an estimate varies. You now hold 500 estimates.",
])
def bootstrap_se(penguins, resampled_rows):
    slopes = slopes_of(*resampled_birds(penguins, resampled_rows))
    right = lr.variance(slopes) ** 0.5
    model = lr.fit(penguins.flipper_length_mm, penguins.body_mass_g)
    return expect(
        right,
        wrong(right / len(slopes) ** 0.5, "dividing by the root of the number of resamples", """
            That could be made as small as you like by looping for longer. The spread of the slopes
            is already the standard error.""", section="The bootstrap standard error"),
        wrong(right / len(penguins) ** 0.5, "dividing by the root of the number of birds", """
            Each slope was fitted to a whole resample, so its spread already reflects the sample's
            size.""", section="The bootstrap standard error"),
        wrong(model.standard_errors[1], "using the formula's standard error", """
            That makes a good comparison, but the bootstrap's comes from the resampled slopes alone.
            """, section="The bootstrap standard error"),
        mistakes.divides_by_n(slopes).then(np.sqrt),
    )


@key.value(hints=[
    "What share of the resampled slopes lies outside the interval? How much on each side?",
    "A quantile is named by the share of values below it. You need one for each limit.",
])
def slope_limits(penguins, resampled_rows):
    slopes = slopes_of(*resampled_birds(penguins, resampled_rows))
    return expect(
        np.quantile(slopes, [0.05, 0.95]),
        wrong(np.quantile(slopes, [0.1, 0.9]), "cutting 10% from each tail", """
            That leaves the middle 80%. The share outside the interval is split between two tails.
            """, section="The percentile interval"),
        wrong(np.quantile(slopes, [0.025, 0.975]), "finding the 95% interval", """
            The method is right, but this question asks for another level, which needs other
            quantiles.""", section="The percentile interval"),
        wrong(np.percentile(slopes, [0.05, 0.95]), "passing shares to np.percentile", """
            `np.percentile` counts from 0 to 100, so both your limits are at the very bottom of the
            histogram. `np.quantile` is the one that takes shares.
            """, section="The percentile interval"),
    )


@key.value(points=2, hints=[
    "Loop over the resamples again. This time you need each line's intercept too.",
    "Make both predictions from each line and divide them. That gives 500 ratios.",
])
def ratio_limits(penguins, resampled_rows):
    xs, ys = resampled_birds(penguins, resampled_rows)
    slopes = slopes_of(xs, ys)
    long, short = (ys.mean(axis=1) + slopes * (at - xs.mean(axis=1)) for at in (220, 185))
    fixed = lr.lin_reg(penguins.flipper_length_mm, penguins.body_mass_g)[0]

    def middle(values):
        return np.quantile(values, [0.025, 0.975])

    return expect(
        middle(long / short),
        wrong(middle(long) / middle(short)[::-1],
            "dividing the limits of two separate intervals", """
            The two predictions come from one line, so they vary together. Work out the ratio within
            each resample, and take the quantiles last.""", section="When there is no formula"),
        wrong(middle((fixed + 220 * slopes) / (fixed + 185 * slopes)),
            "using the sample's intercept with every resampled slope", """
            Here a steeper line tends to start lower, so each resample needs its own intercept too.
            """, section="When there is no formula"),
        wrong(middle(short / long), "turning the ratio upside down", """
            The prediction for the longer flippers goes above the fraction."""),
    )


@key.choice(wrong={
    "a": "More resamples make the limits steadier from run to run. They add no information about "
         "penguins, so the histogram stays as wide as it was.",
    "c": "The interval would shrink, but it would describe a study of 160 birds that you never "
         "made. It would miss the true slope far too often.",
    "d": "More birds do help, but a standard error falls with the square root of their number. "
         "Twice as many is not enough.",
}, hints=[
    "Which of the plans bring in any new information?",
    "How does a standard error depend on the size of the sample?",
])
def halve_the_width():
    return "b"


@key.choice(wrong={
    "a": Mistake("treating linked rows as independent", """
        That imitates a study of 240 separate birds, so the interval would be too short.
        """, section="Does it keep its promise?"),
    "b": "Shuffling breaks the pairs. It shows what slopes look like when there is no link, and "
         "not how precise this slope is.",
    "c": "That gives back the same 60 birds every time, so the slope would never vary.",
}, hints=[
    "A resample should imitate a repeat of the study. What did the team pick at random?",
])
def what_to_resample():
    return "d"


key.written("million_resamples", points=3, hints=["What is every one of the resamples made of?"])
