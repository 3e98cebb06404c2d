# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

from linreg_check import Key, Mistake, expect, wrong

key = Key(lesson="planning")

@key.table
def data(draw):
    return pd.DataFrame({
        "plots": [draw.choice([17, 26, 37])],
        "sigma": [draw.randint(6, 14)],
        "sd_x": [draw.randint(2, 5)],
        "effect": [draw.randint(6, 13) / 10],
        "r": [draw.choice([0.6, 0.7, 0.8])],
    })

@key.table
def farms(draw):
    se = draw.randint(20, 40, size=2) / 10
    slope = se * [draw.uniform(2.1, 2.7), draw.uniform(0.7, 1.5)]
    return pd.DataFrame({"soil": ["clay", "sand"], "slope": slope.round(1), "se": se})

@key.table
def rehearsals(draw):
    se = draw.uniform(0.85, 1.15, size=400)
    slope = draw.uniform(0.5, 0.8) + se * draw.normal(size=400)
    table = pd.DataFrame({"slope": slope, "se": se}).round(3)
    # Keep clear of the threshold, so that rounding cannot decide which results pass.
    return table[abs(abs(table.slope / table.se) - 1.96) > 0.001].head(300).reset_index(drop=True)

def plan(data):
    return data.sigma[0], data.sd_x[0], data.effect[0]

one_tail = Mistake("counting only the positive results", """
    The test is two-sided, so an estimate far below zero is significant too. Compare the size of
    each ratio with the threshold.""", section="Significant, and too large")


@key.value(decimals=3, hints=[
    "The standard error is σ over the root of Sxx.",
    "Sxx is the variance of x times n − 1.",
])
def planned_se(data):
    (sigma, sd_x, _), n = plan(data), data.plots[0]
    section = "A standard error with no data"
    return expect(
        sigma / (sd_x * (n - 1) ** 0.5),
        wrong(sigma / (sd_x * n**0.5), "using n for n − 1", """
            That is close, but a sample variance divides Sxx by n − 1.""", section=section),
        wrong(sigma / (sd_x * (n - 1)), "leaving out the root", """
            A standard error falls with the root of the number of cases.""", section=section),
        wrong(sigma / (sd_x**2 * (n - 1) ** 0.5), "using the variance of x", """
            The root of Sxx holds the standard deviation of x, not its square.""", section=section),
    ).also(
        wrong(sigma / (sd_x * (n - 1)) ** 0.5,
            "putting the standard deviation of x under the root", """
            Sxx is n − 1 times the variance of x, so its root holds the standard deviation itself.
            """, section="A standard error with no data"),
        wrong(sigma / n**0.5, "using the standard error of a mean", """
            A slope's precision also depends on how far x is spread.""", section=section),
        wrong(sigma / (n - 1) ** 0.5, "leaving out the spread of x", """
            Doses that are further apart hold the line more firmly.""", section=section),
    )


on_the_threshold = Mistake("planning with 1.96", """
    That puts the truth on the threshold, so half of the estimates fall short of it.
    """, section="How many cases?")

def whole(count):
    return np.ceil(round(count, 6))

@key.value(decimals=1, hints=[
    "How many standard errors from zero must the effect be, for 80% power?",
    "Set the standard error equal to the effect over that multiplier, and solve for n.",
])
def plots_needed(data):
    sigma, sd_x, effect = plan(data)
    ratio, section = sigma / (effect * sd_x), "How many cases?"
    return expect(
        1 + (2.8 * ratio) ** 2,
        on_the_threshold.gives(1 + (1.96 * ratio) ** 2),
        wrong(1 + 2.8 * ratio, "leaving out the square", """
            The standard error falls with the root of n − 1, so solving for n needs a square.
            """, section=section),
        wrong(1 + 2.8 * ratio**2, "leaving the multiplier outside the square", """
            Both sides are squared whole, so the multiplier is squared too.""", section=section),
    ).also(
        wrong((1.96 * ratio) ** 2, "planning with 1.96, and leaving out the 1", """
            With 1.96 you would find the effect only half the time. Power needs the larger
            multiplier, and the square gives n − 1.
            """, section="How many cases?"),
        wrong((2.8 * ratio) ** 2, "leaving out the 1", """
            You are one short. The square gives n − 1.""", section=section),
        on_the_threshold.gives(whole(1 + (1.96 * ratio) ** 2)),
    ).accept(1 + (2.801585218 * ratio) ** 2).accept(whole(1 + (2.8 * ratio) ** 2))


@key.value(decimals=2, hints=[
    "What share of the errors' variance does the covariate account for?",
    "Find the variance that is left, and then take its root.",
])
def new_sigma(data):
    sigma, r, section = data.sigma[0], data.r[0], "A baseline covariate"
    return expect(
        sigma * (1 - r**2) ** 0.5,
        wrong(sigma * (1 - r**2), "shrinking σ by the share of variance", """
            1 − r² is the share of the variance that is left. A standard deviation shrinks by its
            root.""", section=section),
        wrong(sigma * (1 - r), "taking away a share r of σ", """
            The covariate removes a share r² of the variance. Work with variances, and take the
            root last.""", section=section),
        wrong(sigma * (1 - r) ** 0.5, "using r for r²", """
            The share of variance that a predictor accounts for is the square of its correlation.
            """, section=section),
    ).also(
        wrong(sigma * r, "giving the part that the covariate explains", """
            The noise is what the covariate leaves unexplained.""", section=section),
    )


@key.choice(wrong={
    "a": "Doses so close together give a small Sxx, so both the slope and any curve are poorly "
         "measured.",
    "b": "That gives the most precise slope, but two averages always lie on a line, so you could "
         "not see the crop level off.",
    "d": "The standard error depends on the spread of x, as well as on n.",
}, hints=["What makes Sxx large? How many different doses does it take to see a bend?"])
def design():
    return "c"


@key.value(decimals=2, hints=[
    "You need the difference of the slopes, and the standard error of that difference.",
    "Independent variances add, even when the estimates are subtracted.",
])
def gap_in_ses(farms):
    (clay, sand), (a, b) = farms.slope, farms.se
    section = "Two verdicts are not a comparison"
    only_one = Mistake("using only one standard error", """
        Both slopes are uncertain, so their difference is more uncertain than either.
        """, section=section)
    return expect(
        (clay - sand) / np.hypot(a, b),
        wrong((clay - sand) / (a + b), "adding the standard errors", """
            It is the variances that add. Square, add, and take the root.""", section=section),
        only_one.gives((clay - sand) / a),
        wrong(clay / a - sand / b, "subtracting the two t values", """
            That compares the verdicts. Subtract the estimates, and divide by the standard error of
            their difference.""", section=section),
    ).also(only_one.gives((clay - sand) / b))


@key.value(hints=[
    "Make an array that is True where a result is significant.",
    "The mean of such an array is the share of its entries that are True.",
])
def power(rehearsals):
    t = rehearsals.slope / rehearsals.se
    share = np.mean(abs(t) > 1.96)
    return expect(
        share,
        one_tail.gives(np.mean(t > 1.96)),
        wrong(1 - share, "counting the misses", """
            Power is the chance of finding the effect.""", section="Power"),
    ).also(
        wrong(np.mean(abs(rehearsals.slope) > 1.96), "leaving out the standard errors", """
            The threshold is in standard errors, so divide each estimate by its own.
            """, section="Power"),
        wrong(np.mean(abs(t) > 2.8), "testing with the planning multiplier", """
            2.8 is where the truth should be for good power. The test itself still uses 1.96.
            """, section="How many cases?"),
    )


@key.value(hints=[
    "Pick out the significant estimates with your array from question 6.",
    "Take absolute values on top of the fraction, but not below it.",
])
def exaggeration(rehearsals):
    slope, t = rehearsals.slope, rehearsals.slope / rehearsals.se
    kept, section = slope[abs(t) > 1.96], "Significant, and too large"
    return expect(
        abs(kept).mean() / slope.mean(),
        wrong(kept.mean() / slope.mean(), "letting the wrong signs cancel", """
            Some significant estimates are negative. Take their sizes before you average.
            """, section=section),
        wrong(abs(kept).mean() / abs(slope).mean(), "taking sizes below the fraction too", """
            The errors cancel only if the estimates keep their signs. Their mean size is larger
            than the truth.""", section=section),
        one_tail.gives(slope[t > 1.96].mean() / slope.mean()),
        wrong(abs(slope).mean() / slope.mean(), "keeping every study", """
            The top of the fraction is for the significant estimates alone.""", section=section),
    )


@key.choice(wrong={
    "a": Mistake("trusting observed power", """
        Observed power is worked out from the estimate over its standard error, just as the p-value
        is. It cannot add to what the p-value said.""", section="Significant, and too large"),
    "c": "A large p-value does not show that the effect is zero. The confidence interval may hold "
         "effects that matter.",
    "d": "That changes the number, but it would still be the p-value in disguise.",
}, hints=["Which quantity do both the p-value and the observed power come from?"])
def observed_power():
    return "b"


def some_p_values(draw):
    return (draw.permutation(np.arange(1, 120))[:draw.randint(4, 9)] / 1000,)

def close_and_large(draw):
    return (np.array([0.7, 0.021, 0.6, 0.02, draw.randint(1, 10) / 1000]),)

@key.function(cases=some_p_values, also_try=[close_and_large], without=["multipletests"], points=2,
              hints=[
    "Try it on two p-values that are nearly equal. Which comes out smaller?",
    "In sorted order, no adjusted value may be below the one before it.",
])
def holm(p):
    rank = np.argsort(np.argsort(p))
    products = p * (len(p) - rank)
    raised = np.array([products[rank <= place].max() for place in rank])
    lowered = np.array([products[rank >= place].min() for place in rank])
    section = "Many tests"
    return expect(
        np.minimum(raised, 1),
        wrong(np.minimum(products, 1), "letting the adjusted values fall", """
            A larger p-value could then pass after a smaller one has failed. Raise each product to
            the largest so far.""", section=section),
        wrong(np.minimum(len(p) * p, 1), "using Bonferroni's correction", """
            Holm's multiplier falls by one at each step.""", section=section),
        wrong(np.sort(np.minimum(raised, 1)), "returning the values in sorted order", """
            Each adjusted value must go back to the place of its own test.""", section=section),
        wrong(np.minimum(lowered, 1), "lowering the earlier values", """
            A failure stops the tests that come after it, so raise the later values instead.
            """, section=section),
        wrong(np.minimum(np.maximum.accumulate(products), 1), "raising them in the order given", """
            The running maximum must go from the smallest p-value to the largest. Take it before
            you put the values back.""", section=section),
    )


key.written("advice", points=2, hints=["What did the choice do to the p-value? And to the slope?"])
