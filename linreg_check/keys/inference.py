# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="inference")

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=6)

@key.table
def plan(draw):
    return pd.DataFrame(
        {
            "points at each x": [draw.randint(2, 8)],
            "spacing multiplied by": [draw.randint(2, 5)],
            "noise SD multiplied by": [draw.randint(2, 6)],
        }
    )

@key.table
def studies(draw):
    x = np.arange(5)
    fits = [lr.fit(x, 10 + 3 * x + draw.normal(0, 4, size=5)) for _ in range(200)]
    table = pd.DataFrame(
        {"slope": [fit.slope for fit in fits], "se": [fit.standard_errors[1] for fit in fits]}
    ).round(3)
    on_the_edge = ((table.slope - 3).abs() - 2 * table.se).abs() < 1e-6
    return None if on_the_edge.any() else table

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["flipper_length_mm", "body_mass_g"]].dropna()
    sample = recipes.sample_rows(draw, birds, 15)
    return sample if sample.flipper_length_mm.max() > 215 else None

def faint_line(draw):
    x = draw.uniform(0, 10, size=draw.randint(6, 15))
    y = 20 + draw.uniform(-1, 1) * x + draw.normal(0, 4, size=len(x))
    return x.round(2), y.round(2)


@key.value(decimals=3, hints=[
    "You need an estimate of the noise, and a measure of how spread out x is.",
    "Turn the RSS into the RSE. Then add up the squared deviations of x.",
])
def slope_se(data):
    x, y = data.x, data.y
    model = lr.fit(x, y)
    right = model.standard_errors[1]
    s_xx = 5 * lr.variance(x)
    to_four_decimals = right - 1e-4, right + 1e-4, round(model.rse**2 / s_xx, 4) ** 0.5
    return expect(
        right,
        mistakes.se_of_a_mean(x, y),
        mistakes.se_over_sd(x, y),
        wrong(right**2 / model.rse, "dividing by Sxx, not by its root", """
            Sxx is in squared units of x. A slope's standard error is in units of y per unit of x.
            """, section="The standard error of the slope"),
        wrong(right * model.rse, "using the square of the RSE", """
            The RSS over its degrees of freedom estimates a variance. Take its root to get the RSE.
            """, section="The standard error of the slope"),
        mistakes.rse_divides_by_n(x, y).then(lambda rse: right * rse / model.rse),
        mistakes.rse_divides_by_n_minus_1(x, y).then(lambda rse: right * rse / model.rse),
    ).accept(*to_four_decimals)


left_out_the_tilt = Mistake("leaving out the uncertainty in the tilt", """
    RSE / √n is the standard error of the line's height at the mean of x. Anywhere else, an error in
    the slope moves the line too.""", section="The standard error of the slope")

@key.value(decimals=2, hints=[
    "The intercept is the line's height at one particular x. Which?",
    "Two terms go under the root: one for the line's level, and one for its tilt.",
])
def intercept_se(data):
    model = lr.fit(data.x, data.y)
    to_four_decimals = [model.standard_errors[0] + slip for slip in (-5e-4, 5e-4)]
    se = round(model.standard_errors[1], 3)
    level, tilt = model.rse**2 / model.n, (se * lr.mean(data.x)) ** 2
    from_slope_se = (level + tilt) ** 0.5, se * lr.mean(data.x**2) ** 0.5
    return expect(
        model.standard_errors[0],
        left_out_the_tilt.gives(model.rse / model.n**0.5),
        wrong(model.standard_errors[1] * lr.mean(data.x),
            "leaving out the uncertainty in the level", """
            You allowed for the line's tilt. But even with the right slope, the whole line could sit
            too high or too low, and that adds a term under the root.
            """, section="The standard error of the slope"),
    ).accept(*to_four_decimals, *from_slope_se)


@key.value(decimals=3, hints=[
    "Write the slope's standard deviation as a fraction, and take the changes one at a time.",
    "What does repeating every point do to Sxx? What does stretching every deviation do?",
])
def spread_factor(plan):
    repeats, spacing, noise = plan.iloc[0]
    return expect(
        noise / (spacing * repeats**0.5),
        wrong(noise / (spacing * repeats), "dividing by the number of repeats, not by its root", """
            Repeating the points multiplies Sxx by the number of repeats, but Sxx is under a square
            root.""", section="The standard error of the slope"),
        wrong(noise / (spacing * repeats) ** 0.5, "taking the root of the change in spacing", """
            Sxx adds up squared deviations, so the change in spacing is squared before the root is
            taken.""", section="The standard error of the slope"),
        wrong(noise / repeats**0.5, "ignoring the spread of x", """
            That would be right for a mean. A slope is also steadied by x values that lie further
            apart.""", section="The standard error of the slope"),
    )


@key.function(cases=recipes.noisy_line, also_try=recipes.BOTH_WAYS,
              without=["confidence_intervals", "standard_errors", "summary", "linregress",
                       "conf_int"], points=2, hints=[
    "Go in order: the line, the residuals, the RSE, the SE, the multiplier.",
    "`stats.t.ppf` wants the share of the distribution that lies below the multiplier.",
])
def slope_interval(x, y):
    model = lr.fit(x, y)

    def limits(reach):
        return model.slope - reach, model.slope + reach

    def from_se(se):
        return limits(model.t_star() * se)

    return expect(
        model.confidence_intervals()[1],
        mistakes.multiplier_two(x, y).then(limits),
        mistakes.multiplier_normal(x, y).then(limits),
        mistakes.multiplier_n_minus_1(x, y).then(limits),
        mistakes.multiplier_one_sided(x, y).then(limits),
        mistakes.se_of_a_mean(x, y).then(from_se),
        mistakes.se_over_sd(x, y).then(from_se),
    )


@key.function(cases=faint_line, also_try=recipes.both_ways(faint_line),
              without=["p_values", "linregress", "summary"], hints=[
    "Both faults are in the last line, and each makes p too small.",
    "Does the sample size affect the tail area, as it should? Which tails are counted?",
])
def slope_p(x, y):
    from scipy import stats

    model = lr.fit(x, y)
    return expect(
        model.p_values[1],
        mistakes.multiplier_n_minus_1.gives(2 * stats.t.sf(abs(model.t_values[1]), model.n - 1)),
        mistakes.p_one_sided(x, y),
        mistakes.p_from_normal(x, y),
        wrong(mistakes.p_from_normal(x, y).value / 2,
            "counting one tail of the normal distribution", """
            Both faults are still there. Ask which distribution the ratio follows when the SE is
            estimated, and which values of it would count against a flat line.
            """, section="Testing the slope"),
    )


@key.value(hints=[
    "An interval contains the truth when its slope is within two of its own SEs of the truth.",
    "Make a column of True and False. Its mean is the share that are True.",
])
def coverage(studies):
    right = lr.mean((studies.slope - 3).abs() <= 2 * studies.se)
    return expect(
        right,
        wrong(1 - right, "counting the intervals that miss", """
            Coverage is the share of intervals that do contain the truth. Turn your comparison
            round.""", section="Confidence intervals"),
        wrong(lr.mean(studies.slope + 2 * studies.se >= 3), "checking only the upper limit", """
            An interval can miss by lying wholly below the truth or wholly above it. Check both
            limits.""", section="Confidence intervals"),
        wrong(lr.mean(studies.slope - 3 <= 2 * studies.se), "checking only the lower limit", """
            A slope far below the truth misses too. Compare the size of each miss, without its sign.
            """, section="Confidence intervals"),
        wrong(100 * right, "giving a percentage", """
            The count is right, but the question asks for a share between 0 and 1.
            """, section="Confidence intervals"),
    )


@key.value(hints=[
    "The interval is centred on the line's height at 215, which has its own standard error.",
    "Use the formula from question 2, with the distance from the mean flipper length to 215.",
])
def mean_mass_limits(penguins):
    x, y = penguins.flipper_length_mm, penguins.body_mass_g
    model = lr.fit(x, y)
    right = model.mean_interval(215)[0]
    height, sides = model.predict(215), np.array([-1, 1])
    se = (right[1] - height) / model.t_star()
    return expect(
        right,
        mistakes.corner_band(x, y, 215),
        left_out_the_tilt.gives(height + sides * model.t_star() * model.rse / model.n**0.5),
        mistakes.multiplier_two.gives(height + sides * 2 * se),
        mistakes.multiplier_normal.gives(height + sides * 1.96 * se),
    )


@key.choice(wrong={
    "a": mistakes.p_is_chance_of_zero,
    "c": "Failing to rule out a flat line does not show that the line is flat. Eight birds may be "
         "too few to reveal even a steep slope.",
    "d": "A p-value compares the slope with its standard error, so it does not give the slope's "
         "size. The interval may well include large slopes.",
}, hints=[
    "What do you suppose to be true when you work out a p-value?",
    "Picture their 95% interval. It contains zero. What else does it contain?",
])
def p_reading():
    return "b"


@key.choice(wrong={
    "a": mistakes.data_must_be_normal,
    "b": mistakes.data_must_be_normal,
    "c": "A lot of noise makes the standard error large, and rightly so. The assumption is that "
         "the errors' variance is the same everywhere, not that it is small.",
}, hints=[
    "List the four assumptions. Are they about the columns, or about the errors?",
    "In which case would one row's error tell you something about another's?",
])
def broken_assumption():
    return "d"


key.written("interval_meaning", points=2, hints=[
    "What is fixed, and what changes from one sample to the next?",
])
