# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="imperfect_data")

@key.table
def data(draw):
    true_sd = draw.randint(6, 15)
    return pd.DataFrame({
        "true_sd": [true_sd],
        "noise_sd": [draw.randint(3, true_sd)],
        "slope_seen": [draw.randint(12, 60) / 10],
    })

@key.table
def diaries(draw):
    salt = draw.normal(9, 2, size=80)
    return pd.DataFrame({
        "first": salt + draw.normal(0, 1.6, size=80),
        "second": salt + draw.normal(0, 1.6, size=80),
        "pressure": 105 + 2.5 * salt + draw.normal(0, 5, size=80),
    }).round(1)

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["flipper_length_mm", "body_mass_g"]].dropna()
    birds = recipes.sample_rows(draw, birds, 40)
    birds.loc[draw.permutation(40)[:12], "body_mass_g"] = np.nan
    return birds

multiplied = Mistake("multiplying by the reliability", """
    The noise has already multiplied the slope by the reliability. Doing so again flattens it
    further, where you want to undo it.""", section="Undoing it")
by_root = Mistake("dividing by the root of the reliability", """
    The noise inflates the variance below the slope's fraction, so the correction is a ratio of
    variances, with no root.""", section="Reliability")
uncorrected = Mistake("leaving the slope uncorrected", """
    That is the slope on the noisy measurement. The slope on the true value is steeper.
    """, section="Undoing it")

def corrections(slope, reliability):
    return expect(
        slope / reliability,
        multiplied.gives(slope * reliability),
        by_root.gives(slope / reliability**0.5),
        uncorrected.gives(slope),
    )

def ways_to_fit(penguins):
    x, y = penguins.flipper_length_mm, penguins.body_mass_g
    complete = lr.fit(x[y.notna()], y.dropna())
    on_line = np.where(y.notna(), y, complete.predict(x))
    return complete, lr.fit(x, y.fillna(y.mean())), lr.fit(x, on_line)


@key.value(decimals=3, hints=[
    "The reliability is the share of the readings' variance that is real.",
    "Square each standard deviation. The variance of a reading is the sum of the two.",
])
def reliability(data):
    real, noise = data.true_sd[0], data.noise_sd[0]
    share = real**2 / (real**2 + noise**2)
    return expect(
        share,
        wrong(real / (real + noise), "using standard deviations for variances", """
            Independent variances add, but standard deviations do not. Square them first.
            """, section="Reliability"),
        wrong(1 - share, "giving the share that is noise", """
            A perfect instrument has a reliability of 1, so the true variance goes on top.
            """, section="Reliability"),
        wrong(share**0.5, "taking the root of the share", """
            That is the correlation of a reading with the truth. The reliability is a ratio of
            variances.""", section="Reliability"),
        wrong(1 - noise**2 / real**2, "comparing the noise with the true variance alone", """
            Below the fraction goes the variance of the readings, which includes the noise.
            """, section="Reliability"),
    ).also(
        wrong(real**2 / (real + noise) ** 2, "adding the standard deviations before squaring", """
            It is the variances that add. Square each standard deviation first.
            """, section="Reliability"),
    )


@key.value(decimals=2, hints=[
    "Does noise in the predictor make a line steeper or flatter?",
    "The slope seen is the true slope times the reliability. Solve for the true slope.",
])
def true_slope(data, reliability):
    return corrections(data.slope_seen[0], reliability)


@key.value(decimals=3, hints=[
    "Averaging leaves the true values alone. What does it do to the variance of the noise?",
])
def reliability_of_four(data):
    real, noise = data.true_sd[0] ** 2, data.noise_sd[0] ** 2
    return expect(
        real / (real + noise / 4),
        wrong(real / (real + noise / 16), "dividing the noise's standard deviation by four", """
            A mean of four has a quarter of the variance, which is half of the standard deviation.
            """, section="Undoing it"),
        wrong(real / (real + noise / 2), "dividing the noise's variance by two", """
            It is the standard deviation that is divided by the root of the count. The variance is
            divided by the count itself.""", section="Undoing it"),
        wrong(real / (real + noise), "treating the mean like one reading", """
            The four readings share their true value but not their noise, so only the noise's
            variance shrinks.""", section="Undoing it"),
    )


@key.value(hints=[
    "You need one slope from `lr.fit`, and one correlation from `lr.correlation`.",
    "The correlation of a test with a retest is itself the reliability.",
])
def salt_slope(diaries):
    first, second, pressure = diaries["first"], diaries["second"], diaries["pressure"]
    slope, r = lr.fit(first, pressure).slope, lr.correlation(first, second)
    return corrections(slope, r).also(
        wrong(slope / r**2, "squaring the retest correlation", """
            Both diaries are noisy, so their correlation is already a share of variance.
            """, section="Undoing it"),
        wrong(slope / lr.correlation(first, pressure), "correlating a diary with the response", """
            The reliability says how well the measurement agrees with a repeat of itself. The
            response plays no part in it.""", section="Undoing it"),
        wrong(lr.fit(second, pressure).slope / r, "fitting on the second diary", """
            That is as good an estimate, but the question asks for the fit on `first`."""),
        wrong(lr.fit((first + second) / 2, pressure).slope, "only averaging the diaries", """
            A mean of two is less noisy than one diary, but its slope is still too flat.
            """, section="Undoing it"),
        mistakes.slope_swapped(first, pressure).then(lambda swapped: swapped / r),
    )


@key.choice(wrong={
    "a": "The diary is in the model, but usual intake is not. People with the same diary still "
         "differ in how much salt they usually eat.",
    "b": "A larger study shrinks the standard errors. Each person's diary is as noisy as before, "
         "so the bias stays.",
    "d": "Noise pulls the noisy predictor's own slope towards zero. What that slope loses can be "
         "picked up by a predictor that goes with it.",
}, hints=["Of two people with the same diary, one drinks more. Who probably eats more salt?"])
def water():
    return "c"


@key.value(hints=[
    "The gaps depend on nothing. Does a bird with no mass say anything about the slope?",
    "`~np.isnan(mass)` picks the complete rows. Use it on both columns.",
])
def honest_se(penguins):
    complete, with_mean, from_line = ways_to_fit(penguins)
    with_zero = lr.fit(penguins.flipper_length_mm, penguins.body_mass_g.fillna(0))
    return expect(
        complete.standard_errors[1],
        wrong(with_mean.standard_errors[1], "filling the gaps with the mean", """
            That invents birds whose mass is unrelated to their flippers, and flattens the line.
            """, section="Filling the gaps"),
        wrong(from_line.standard_errors[1], "filling the gaps from the line", """
            The invented birds fit perfectly and are counted as evidence, so the standard error is
            too small.""", section="Filling the gaps"),
        wrong(with_zero.standard_errors[1], "filling the gaps with zeros", """
            A bird that was not weighed does not weigh nothing.""", section="Filling the gaps"),
        wrong(complete.rse, "giving the residual standard error", """
            That is the scatter of the birds about the line. The slope's standard error is in
            `standard_errors`."""),
        wrong(complete.standard_errors[0], "taking the intercept's standard error", """
            `standard_errors` lists the intercept first, and then the slope."""),
    )


@key.value(hints=[
    "`np.where` can take the real mass where there is one, and the prediction elsewhere.",
    "Fit the filled column on all the flipper lengths. Their standard error goes on top.",
])
def se_ratio(penguins, honest_se):
    _, with_mean, from_line = ways_to_fit(penguins)
    return expect(
        from_line.standard_errors[1] / honest_se,
        wrong(honest_se / from_line.standard_errors[1], "dividing the other way round", """
            Your colleague's standard error goes on top."""),
        wrong(with_mean.standard_errors[1] / honest_se, "filling the gaps with the mean", """
            Your colleague gives each bird the line's prediction for its own flipper length.
            """, section="Filling the gaps"),
    )


@key.choice(wrong={
    "a": "Gaps that depend on nothing leave a smaller random sample, with no bias.",
    "b": "These gaps depend on x alone. Whole strips go, and the rest keep their averages.",
    "d": "These gaps depend on x alone. Some strips are thinned, but at random, so their averages "
         "are still right.",
}, hints=["Among birds with the same flippers, does the chance of a gap depend on the mass?"])
def harmful_gaps():
    return "c"


def filled_copies(count):
    return lambda draw: (draw.normal(draw.uniform(-5, 5), 0.4, size=count).round(2),
                         draw.uniform(0.2, 0.7, size=count).round(2))

@key.function(cases=filled_copies(5), also_try=[filled_copies(3), filled_copies(20)], points=2,
              hints=[
    "Work with variances: one from the standard errors, and one from the estimates.",
    "The between-variance divides by B − 1, and is then multiplied by 1 + 1/B.",
])
def pool(estimates, ses):
    count, within, between = len(ses), lr.mean(ses**2), lr.variance(estimates)
    extra = (1 + 1 / count) * between

    def pooled(variance):
        return lr.mean(estimates), variance**0.5

    section = "Pooling the copies"
    return expect(
        pooled(within + extra),
        wrong(pooled(within), "leaving out the between-variance", """
            That treats the filled values as measured. The spread of the estimates shows what the
            gaps cost.""", section=section),
        wrong(pooled(lr.mean(ses) ** 2), "averaging the standard errors and stopping there", """
            That treats the filled values as measured. Work with variances, and add the one between
            the estimates.""", section=section),
        wrong(pooled(between), "giving only the spread of the estimates", """
            That is the doubt that the gaps add. Even a full table would have a standard error, so
            add the within-variance.""", section=section),
        wrong(pooled(within + between), "leaving out the factor 1 + 1/B", """
            A mean of only B random copies has some variance of its own.""", section=section),
        wrong(pooled(within + extra * (count - 1) / count), "dividing the between-variance by B",
              "`np.var` needs `ddof=1` to divide by B − 1.", section=section),
        wrong(pooled(lr.mean(ses) ** 2 + extra), "squaring the mean standard error", """
            Square each standard error first, and then average.""", section=section),
        wrong(pooled((within + extra) ** 2), "returning the variance", """
            The two parts add up to the square of the standard error.""", section=section),
    )


key.written("mean_filling", points=2, hints=["Picture the filled points on the scatter plot."])
