# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, recipes, wrong

key = Key(lesson="logistic")

def curve(log_odds):
    return 1 / (1 + np.exp(-log_odds))

def stepped(X, y, b, penalty=0):
    """Newton's step, from the gradient and the curvature. The intercept is not penalised."""
    chances, ridge = curve(X @ b), penalty * np.diag(np.arange(len(b)) > 0)
    curvature = (X.T * chances * (1 - chances)) @ X + ridge
    return b + np.linalg.solve(curvature, X.T @ (y - chances) - ridge @ b)

def best_curve(penguins, penalty=0):
    X, b = np.column_stack([np.ones(len(penguins)), penguins.kg]), np.zeros(2)
    for _ in range(12):
        b = stepped(X, penguins.male.to_numpy(), b, penalty)
    return b

@key.table
def data(draw):
    slope, hours = draw.randint(3, 10) / 10, draw.randint(3, 9)
    log_odds = draw.choice([-1, 1]) * draw.randint(3, 16) / 10
    intercept = round(log_odds - slope * hours, 1)
    table = pd.DataFrame({"intercept": [intercept], "slope": [slope], "hours": [hours]})
    return table if intercept < 0 else None

@key.table
def penguins(draw):
    birds = lr.load("penguins")
    birds = birds[birds.species == "Adelie"].dropna(subset=["sex", "body_mass_g"])
    birds = recipes.sample_rows(draw, birds, 80)
    kg, male = birds.body_mass_g / 1000, (birds.sex == "male").astype(int)
    overlap = (kg[male == 0] > kg[male == 1].min()).sum()
    return pd.DataFrame({"kg": kg, "male": male}) if overlap >= 10 else None

penalised = Mistake("leaving scikit-learn's penalty on", """
    `LogisticRegression()` shrinks the slope unless you pass `C=np.inf`.
    """, section="Newton's method as weighted fits")
odds_for_chance = Mistake("stopping at the odds", """
    Odds compare yes with no. A chance compares yes with yes and no together.
    """, section="Odds and log odds")


@key.value(decimals=3, hints=[
    "The line gives the log odds. The exponential of that is the odds.",
    "The chance is the odds, divided by one more than the odds.",
])
def chance(data):
    log_odds = data.intercept[0] + data.slope[0] * data.hours[0]
    return expect(
        curve(log_odds),
        wrong(log_odds, "reporting the log odds as a chance", """
            The line can take any value. Put it through the logistic curve to get a chance.
            """, section="Odds and log odds"),
        odds_for_chance.gives(np.exp(log_odds)),
        wrong(curve(-log_odds), "dropping the minus sign in the curve", """
            That is the chance of failing. Higher log odds must give a higher chance.
            """, section="Odds and log odds"),
    )


@key.value(decimals=3, hints=[
    "An odds ratio multiplies odds, so turn the chance into odds first.",
    "Multiply, and then turn the new odds back into a chance.",
])
def tutored_chance(chance):
    odds = chance / (1 - chance)
    return expect(
        3 * odds / (1 + 3 * odds),
        wrong(3 * chance, "multiplying a chance by an odds ratio", """
            The ratio applies to the odds. A chance that was multiplied could pass 1.
            """, section="As odds"),
        odds_for_chance.gives(3 * odds),
        wrong(curve(np.log(odds) + 3), "adding the odds ratio to the log odds", """
            Multiplying the odds by 3 adds the logarithm of 3 to the log odds.
            """, section="As odds"),
    )


@key.value(decimals=3, hints=[
    "The curve's slope is the coefficient times π(1 − π). Where is that product largest?",
])
def steepest(data):
    slope, section = data.slope[0], "As chances: divide by four"
    ana = curve(data.intercept[0] + slope * data.hours[0])
    return expect(
        slope / 4,
        wrong(slope, "reading the coefficient as a change in chance", """
            The coefficient is in log odds per hour. The curve turns that into a smaller change in
            chance.""", section=section),
        wrong(np.exp(slope), "giving the odds ratio", """
            That multiplies the odds. The question asks what is added to the chance.
            """, section=section),
        wrong(slope / 2, "multiplying by π alone", """
            The curve's slope has both π and 1 − π in it.""", section=section),
    ).also(
        wrong(-data.intercept[0] / slope, "giving the hours at which the curve is steepest", """
            That is where it is steepest. The question asks how steep it is there.
            """, section="As chances: divide by four"),
        wrong(slope * ana * (1 - ana), "taking the slope at Ana's hours", """
            The curve is steepest where the chance is even.""", section=section),
    )


def answers_and_chances(draw):
    chances = draw.uniform(0.05, 0.95, size=draw.randint(6, 15)).round(2)
    y = (draw.uniform(size=len(chances)) < chances).astype(float)
    y[:2] = 0, 1
    return y, chances

@key.function(cases=answers_and_chances, without=["log_loss"], hints=[
    "For each case, find the chance that was given to what really happened.",
    "Add up the natural logarithms of those chances, and multiply by −2.",
])
def deviance(y, chances):
    logs = np.log(np.where(y == 1, chances, 1 - chances))
    return expect(
        -2 * logs.sum(),
        wrong(-logs.sum(), "stopping at the total loss", """
            The deviance is twice the total loss.""", section="Deviance"),
        wrong(logs.sum(), "giving the log-likelihood", """
            The deviance is −2 times that, so that lower is better.""", section="Deviance"),
        wrong(2 * logs.sum(), "leaving out the minus sign", """
            The logarithm of a chance is negative, and a deviance is positive.
            """, section="Deviance"),
        wrong(-logs.mean(), "giving the log loss", """
            That is the mean loss. The deviance is twice the sum.""", section="Deviance"),
        wrong(-2 * logs[y == 1].sum(), "leaving out the zeros", """
            They have a loss too, from the chance 1 − π that the model gave them.
            """, section="Which curve is best?"),
    )


def a_step(columns):
    def case(draw):
        X = np.column_stack([np.ones(20), draw.normal(size=(20, columns)).round(2)])
        y = (draw.uniform(size=20) < curve(X[:, 1])).astype(float)
        return X, y, draw.uniform(0.3, 0.9, size=columns + 1).round(2)

    return case

@key.function(cases=a_step(1), also_try=[a_step(3)], without=["LogisticRegression"], points=2,
              hints=[
    "The working response and the weights are right. Look at how the weights are used.",
    "Least squares squares each row's miss. What does that do to a factor on the row?",
])
def newton_step(X, y, b):
    chances = curve(X @ b)
    weights = chances * (1 - chances)
    working = X @ b + (y - chances) / weights

    def rows_times(factor):
        return np.linalg.lstsq(X * factor[:, None], working * factor)[0]

    section = "Newton's method as weighted fits"
    return expect(
        stepped(X, y, b),
        wrong(rows_times(weights), "multiplying the rows by the weights themselves", """
            The misses are then squared, so each row counts by the square of its weight.
            """, section=section),
        wrong(rows_times(np.ones(len(y))), "leaving out the weights", """
            The working responses have unequal variances, so they need a weighted fit.
            """, section=section),
        wrong(rows_times(weights**-0.5), "dividing by the root of the weights", """
            π(1 − π) is the variance of y, but it is one over the variance of the working response.
            So it is the weight already.""", section=section),
    )


@key.value(tolerance=2e-3, hints=[
    "For your own steps, X needs a column of ones beside the masses.",
    "What does `LogisticRegression` add to the loss unless you tell it not to?",
])
def fitted_slope(penguins):
    intercept, slope = best_curve(penguins)
    line = lr.fit(penguins.kg, penguins.male).slope
    return expect(
        slope,
        penalised.gives(best_curve(penguins, penalty=1)[1]),
        wrong(line, "fitting a straight line to the zeros and ones", """
            That slope is in chance per kilogram. The logistic slope is in log odds.
            """, section="Where a line fails"),
        wrong(4 * line, "stopping after one step", """
            Each step changes the weights and the working response. Repeat until the coefficients
            settle.""", section="Newton's method as weighted fits"),
        wrong(intercept, "taking the intercept for the slope", """
            The column of ones comes first, and so does its coefficient."""),
    )


@key.value(tolerance=1e-3, hints=[
    "The slope is per kilogram. How much do the log odds rise in 50 grams?",
    "Adding to the log odds multiplies the odds by the exponential of what was added.",
])
def odds_ratio(fitted_slope):
    rise = fitted_slope / 20
    return expect(
        np.exp(rise),
        wrong(rise, "giving the change in log odds", """
            That is added to the log odds. Its exponential multiplies the odds.
            """, section="As odds"),
        wrong(np.exp(fitted_slope), "giving the ratio for a whole kilogram", """
            Scale the slope to the step before you take the exponential.""", section="As odds"),
        wrong(np.exp(fitted_slope) / 20, "scaling after the exponential", """
            Odds ratios multiply, so a twentieth of the step does not have a twentieth of the
            ratio. Scale the log odds first.""", section="As odds"),
    )


@key.choice(wrong={
    "b": "A quarter is the odds at which the two costs balance. Turn it into a chance.",
    "c": "That makes the fewest errors, but it treats the two kinds as equally costly.",
    "d": "That would suit costly visits. Here it is the miss that costs more, so you should visit "
         "on weaker evidence.",
}, hints=["At a chance π, staying away costs 4π on average. What does a visit cost on average?"])
def threshold():
    return "a"


@key.choice(wrong={
    "a": "Mass sorts this sample perfectly. That is the very reason that the fit fails.",
    "b": "Any curve with its middle in the gap is beaten by a steeper one, so there is nothing to "
         "settle on.",
    "c": "A small sample can easily miss the overlap. Your 80 birds show that there is one.",
}, hints=["Which bird's loss would rise if the curve were made steeper?"])
def unsettled():
    return "d"


key.written("headline", points=2, hints=["What are the odds at an even chance? Double them."])
