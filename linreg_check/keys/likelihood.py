# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, recipes, wrong

key = Key(lesson="likelihood")

INPUTS = ["engine_size", "horsepower", "curb_weight"]

@key.table
def data(draw):
    return pd.DataFrame({"x": np.sort(draw.permutation(15)[:5] + 1)})

@key.table
def report(draw):
    return pd.DataFrame({
        "rows": [draw.randint(9, 16)],
        "predictors": [draw.randint(2, 5)],
        "rss": [draw.randint(150, 900)],
    })

@key.table
def beliefs(draw):
    se = draw.randint(2, 5)
    return pd.DataFrame({
        "centre": [draw.randint(14, 30), draw.randint(2, 8)],
        "sd": [se, se + draw.randint(1, 4)],
    }, index=["data", "prior"])

@key.table
def cars(draw):
    return recipes.sample_rows(draw, lr.load("automobile")[[*INPUTS, "price"]].dropna(), 40)

def rss(y, *columns):
    design = np.column_stack([np.ones(len(y)), *columns])
    return np.sum((y - design @ np.linalg.lstsq(design, y, rcond=None)[0]) ** 2)

def height(rss, n, divisor):
    """The normal log-likelihood, with the variance taken to be rss / divisor."""
    return -n / 2 * np.log(2 * np.pi * rss / divisor) - divisor / 2

used_rse = Mistake("using the RSE for the most likely σ", """
    The RSE allows for the coefficients that were fitted, which is right for intervals. But the
    likelihood peaks where the RSS is divided by n.""", section="The most likely spread")
sigma_uncounted = Mistake("not counting σ", """
    That is how statsmodels counts. Here, as in R, σ is a fitted parameter too.
    """, section="Two traps")


@key.value(decimals=2, hints=[
    "Each variance is σ² times a sum of squared weights, so σ² cancels.",
    "The short cut has two weights that are not zero: plus and minus one over the run. For least "
    "squares, the squared weights add up to one over Sxx.",
])
def variance_ratio(data):
    x = data.x.to_numpy(float)
    right = 2 * np.sum((x - x.mean()) ** 2) / np.ptp(x) ** 2
    section = "A contest between recipes"
    return expect(
        right,
        wrong(1 / right, "turning the ratio upside down", """
            By Gauss-Markov the short cut cannot have the smaller variance, so the ratio cannot be
            below one.""", section="The Gauss-Markov theorem"),
        wrong(np.sqrt(right), "comparing standard deviations", """
            That is the ratio of the standard errors. The question asks about variances.
            """, section=section),
        wrong(right / 2, "counting only one end point", """
            Both ends have an error, and the variances of independent errors add even when one is
            subtracted from the other.""", section=section),
    )


@key.value(decimals=2, hints=[
    "Does the peak of the likelihood take any account of how many coefficients were fitted?",
    "The most likely variance is the plain average of the squared residuals.",
])
def sigma_ml(report):
    n, k, total = report.iloc[0]
    section = "The most likely spread"
    return expect(
        np.sqrt(total / n),
        used_rse.gives(np.sqrt(total / (n - k - 1))),
        wrong(np.sqrt(total / (n - 1)), "dividing by n − 1", """
            That is the sample variance's divisor. Maximum likelihood makes no such correction.
            """, section=section),
        wrong(total / n, "stopping at the variance", """
            That estimates σ². Take its root.""", section=section),
    )


@key.value(decimals=2, hints=[
    "Turn each standard deviation into a precision: one over its square.",
    "The mean is the average of the two centres, weighted by precision. The precisions add up to "
    "the posterior's, which you must turn back into a standard deviation.",
])
def posterior(beliefs):
    centres, sds = beliefs.centre.to_numpy(float), beliefs.sd.to_numpy(float)
    precisions = sds**-2
    mean, sd = np.average(centres, weights=precisions), precisions.sum() ** -0.5
    by_sd, section = np.average(centres, weights=1 / sds), "A normal prior gives ridge"
    one_over_sd = Mistake("weighting by one over the standard deviation", """
        A precision is one over a variance. Square each standard deviation first.
        """, section=section)
    return expect(
        (mean, sd),
        one_over_sd.gives((by_sd, sd)),
        one_over_sd.gives((by_sd, 1 / np.sum(1 / sds))),
        wrong((np.average(centres, weights=sds**2), sd), "weighting by the variance", """
            That gives the greater say to the vaguer source. Weight by one over the variance.
            """, section=section),
        wrong((centres[0] * precisions[0] / precisions.sum(), sd), "shrinking towards zero", """
            This prior is not centred on zero. Its centre goes into the weighted average too.
            """, section=section),
        wrong((mean, sd**2), "giving the posterior variance", """
            The mean is right. One over the total precision is a variance, so take its root.
            """, section=section),
        wrong((mean, np.hypot(*sds)), "adding the variances", """
            The mean is right. But two sources of knowledge leave you surer than either alone: it
            is the precisions that add.""", section=section),
    ).also(one_over_sd.gives((by_sd, np.sum(1 / sds) ** -0.5)))


def misses(draw, n, size):
    return draw.normal(0, size, size=n).round(1), round(size * draw.uniform(0.6, 1.6), 1)

@key.function(cases=lambda draw: misses(draw, draw.randint(5, 12), 4), without=["logpdf", "pdf"],
              also_try=[lambda draw: misses(draw, 300, 50)], hints=[
    "Print the product for 500 residuals. What has happened to it?",
    "The logarithm of a product is the sum of the logarithms.",
])
def log_likelihood(residuals, sigma):
    n, squares = len(residuals), np.sum(residuals**2)
    front, section = -n * np.log(sigma * np.sqrt(2 * np.pi)), "Normal errors give squares"
    right = front - squares / (2 * sigma**2)
    return expect(
        right,
        wrong(-squares / (2 * sigma**2), "dropping the factor in front of the bell", """
            That factor does not affect which line is best, but it depends on σ, and it is part of
            the log-likelihood.""", section=section),
        wrong(front / n - squares / (2 * sigma**2), "counting the factor in front only once", """
            Every residual has a bell of its own, so that term appears n times.
            """, section=section),
        wrong(-right, "returning minus the log-likelihood", """
            That is the loss which a search would minimise. The log-likelihood has the other sign.
            """, section=section),
    )


def with_a_prior(draw):
    return *recipes.noisy_line(draw), round(draw.uniform(2, 5), 1), round(draw.uniform(0.2, 0.8), 2)

@key.function(cases=with_a_prior, also_try=recipes.both_ways(with_a_prior), without=["Ridge"],
              hints=[
    "A normal prior gives ridge. What is the penalty, in terms of the two standard deviations?",
    "The ridge slope is Sxy over Sxx plus the penalty. Both sums are of deviations.",
])
def believed_slope(x, y, sigma, prior_sd):
    dx, section = x - x.mean(), "A normal prior gives ridge"
    alpha = (sigma / prior_sd) ** 2

    def ridge(penalty):
        return dx @ y / (dx @ dx + penalty)

    return expect(
        ridge(alpha),
        wrong(ridge(sigma / prior_sd), "leaving the standard deviations unsquared", """
            The penalty is a ratio of two variances.""", section=section),
        wrong(ridge(1 / alpha), "turning the penalty upside down", """
            A narrower prior should shrink the slope more, and so should noisier data. Check which
            variance is on top.""", section=section),
        wrong(ridge(1 / prior_sd**2), "leaving σ out of the penalty", """
            The noisier the data, the more the prior counts, so σ belongs in the penalty too.
            """, section=section),
        wrong(x @ y / (x @ x + alpha), "leaving the means in", """
            That forces the line through the origin. With a free intercept, use deviations from
            the means.""", section=section),
    )


@key.value(hints=[
    "Both the line and σ must take their most likely values.",
    "Give your `log_likelihood` the fit's residuals, and the σ that question 2 was about.",
])
def peak(cars):
    n, left = len(cars), rss(cars.price, cars.engine_size)
    return expect(
        height(left, n, n),
        used_rse.gives(height(left, n, n - 2)),
        wrong(height(left, n, n - 1), "dividing by n − 1", """
            That is the divisor of pandas' `std`, and of `ddof=1`. The likelihood peaks where the
            RSS is divided by n.""", section="The most likely spread"),
    )


@key.value(hints=[
    "List everything that was estimated from the data.",
    "Start from minus twice the maximised log-likelihood, and add 2 for each thing on your list.",
])
def aic(cars, peak):
    section = "AIC and BIC"
    return expect(
        -2 * peak + 6,
        sigma_uncounted.gives(-2 * peak + 4),
        wrong(-2 * peak + 2, "counting only the slope", """
            The intercept and σ were fitted too.""", section=section),
        wrong(-2 * peak + 3, "charging 1 for each parameter", """
            On the scale of minus twice the log-likelihood, each parameter costs 2.
            """, section=section),
        wrong(-2 * peak + 3 * np.log(len(cars)), "working out the BIC", """
            A charge of log n for each parameter gives the BIC.""", section=section),
    )


@key.value(points=2, hints=[
    "Start with this model's own AIC. Its likelihood is a density per unit of what?",
    "To get a density per dollar, divide each car's density by its price. What does that do to "
    "the log-likelihood, and then to the AIC?",
])
def log_aic(cars):
    n, logs = len(cars), np.log(cars.price)
    left, section = rss(logs, cars.engine_size), "Two traps"
    own, shift = -2 * height(left, n, n) + 6, logs.sum()
    return expect(
        own + 2 * shift,
        wrong(own, "leaving the AIC on the log scale", """
            That scores densities of log price, and question 7 scores densities of price. Convert
            this one before you compare them.""", section=section),
        wrong(own + shift, "adding the sum of the logs only once", """
            That sum comes off the log-likelihood, and the AIC has minus twice the log-likelihood.
            """, section=section),
        wrong(own - 2 * shift, "converting the wrong way", """
            A dollar is a far smaller step than a unit of log price, so the density per dollar is
            lower, and the AIC higher.""", section=section),
        sigma_uncounted.gives(own + 2 * shift - 2),
        used_rse.gives(-2 * height(left, n, n - 2) + 6 + 2 * shift),
    )


@key.value(hints=[
    "Each model has its own most likely σ, and so its own peak.",
    "The statistic is twice the gain in the maximised log-likelihood.",
])
def likelihood_ratio(cars):
    n, small = len(cars), rss(cars.price, cars.engine_size)
    large, section = rss(cars.price, cars[INPUTS]), "The likelihood ratio"
    right = n * np.log(small / large)
    return expect(
        right,
        wrong(right / 2, "forgetting to double the gain", """
            The statistic is twice the gain, which puts it on the chi-squared scale.
            """, section=section),
        wrong(-right, "subtracting the wrong way round", """
            The larger model cannot have the lower peak, so the statistic is never negative.
            """, section=section),
    ).also(
        wrong((small - large) / 2 / (large / (n - 4)), "working out F", """
            F rests on the same two sums of squares, but it is on another scale.
            """, section=section),
        used_rse.gives(2 * (height(large, n, n - 4) - height(small, n, n - 2))),
    )


@key.choice(wrong={
    "a": "That is a confidence interval's promise. A credible interval covers less often when the "
         "true slope is one that the prior thought far-fetched.",
    "c": "The interval is about the true slope. A new sample's estimate has noise of its own, and "
         "is not shrunk by the prior.",
    "d": "Someone with another prior, or another model of the noise, gets another posterior from "
         "the same data.",
}, hints=["What was multiplied together to make the posterior?"])
def credible_reading():
    return "b"


key.written("beyond_squares", points=2, hints=["Which estimates were allowed into the contest?"])
