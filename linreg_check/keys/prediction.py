# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, recipes, wrong

key = Key(lesson="prediction")

@key.table
def data(draw):
    km = draw.permutation(9)[:5] + 1
    minutes = 6 + 3 * km + draw.randint(-4, 5, size=5)
    minutes[-1] += -minutes.sum() % 5
    return pd.DataFrame({"km": km, "minutes": minutes})

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["flipper_length_mm", "body_mass_g"]].dropna()
    birds = recipes.sample_rows(draw, birds, 60)
    birds["part"] = ["training"] * 40 + ["test"] * 20
    similar = (birds.flipper_length_mm[:40] - 215).abs() <= 5
    return birds if similar.sum() >= 4 else None

signs_left_on = Mistake("leaving the signs on", """
    Misses above the prediction have cancelled those below it. Drop each sign before you average.
    """, section="Guessing the mean")
total_miss = Mistake("adding up the misses without dividing", """
    That is the total miss. An average shares it out among the cases.
    """, section="Guessing the mean")


@key.value(hints=[
    "How many deliveries does the table describe?",
    "Count the rows, or let Python count them with `len`.",
])
def n_cases(data):
    return expect(
        len(data),
        wrong(data.size, "counting every entry of the table", """
            A case is one whole row: one delivery, with both its distance and its time.
            """, section="Thirty houses"),
        wrong(len(data) - 1, "reading the last row's label", """
            Python numbers the rows from zero, so the last label is one short of the count.
            """, section="Thirty houses"),
    ).also(
        wrong(len(data.columns), "counting the columns", """
            Each column is one thing that was measured. Each row is one case.
            """, section="Thirty houses"),
    )


@key.value(decimals=1, hints=[
    "The baseline gives every case the same guess. Which column is it trying to guess?",
    "Add up that column, and divide by the number of cases.",
])
def baseline(data):
    return expect(
        lr.mean(data.minutes),
        wrong(lr.mean(data.km), "averaging the predictor", """
            The baseline is a guess at the response, so it is the mean of the column that you want
            to predict.""", section="Guessing the mean"),
        wrong(data.minutes.sum(), "adding up without dividing", """
            A mean is the total divided by the number of cases.""", section="Guessing the mean"),
        wrong(data.minutes.median(), "taking the middle value", """
            That is the median. It is a sensible guess, but this course's baseline is the mean.
            """, section="Guessing the mean"),
    ).also(
        wrong(data.minutes.sum() / data.km.sum(), "giving the minutes per kilometre", """
            The baseline ignores the distance. It guesses the same time for every delivery.
            """, section="Guessing the mean"),
    )


@key.value(decimals=1, hints=[
    "Write down a residual for each delivery: its time minus the baseline.",
    "Cross out the minus signs, and take the mean of what is left.",
])
def baseline_miss(data, baseline):
    residuals = data.minutes - baseline
    return expect(
        lr.mean(residuals.abs()),
        signs_left_on.gives(lr.mean(residuals)),
        total_miss.gives(residuals.abs().sum()),
    ).also(
        wrong(residuals.abs().median(), "taking the middle miss", """
            That is the median of the misses. Add them up, and divide by their number.
            """, section="Guessing the mean"),
    )


@key.choice(wrong={
    "a": "The weight is a quantity, but it is the predictor. The response is yes or no, so this "
         "is classification.",
    "b": "No customer comes with a right group to learn from, so this is unsupervised.",
    "c": "A depot's number is only a name, and halfway between two depots is not an answer. This "
         "is classification.",
}, hints=[
    "For each job, name the response, if there is one.",
    "Would it make sense to take the mean of that response's values?",
])
def regression_job():
    return "d"


@key.value(hints=[
    "Arithmetic on an array acts on every entry, so one line makes all the predictions.",
    "Store the predictions under a name. Then take them away from the observed times.",
])
def rule_residuals(data):
    km, minutes = data.km.to_numpy(), data.minutes.to_numpy()
    predicted = 5 + 3 * km
    return expect(
        minutes - predicted,
        wrong(predicted - minutes, "subtracting the wrong way round", """
            A residual is observed minus predicted, so a delivery that took longer than predicted
            has a positive one.""", section="Guessing the mean"),
        wrong(predicted, "stopping at the predictions", """
            These are the rule's predictions. Now compare them with the observed times.
            """, section="Guessing the mean"),
        wrong(np.abs(minutes - predicted), "dropping the signs", """
            A residual keeps its sign, which says whether the prediction was too low or too high.
            """, section="Guessing the mean"),
        wrong(minutes - 5 + 3 * km, "leaving out the brackets", """
            `minutes - 5 + 3 * km` subtracts the 5 but adds the rest. Subtract the whole prediction.
            """),
    )


def observed_and_predicted(draw):
    observed = draw.uniform(10, 60, size=draw.randint(6, 15))
    return observed.round(1), (observed + draw.normal(0, 5, size=len(observed))).round(1)

@key.function(cases=observed_and_predicted,
              also_try=[lambda draw: tuple(draw.uniform(10, 60, size=(2, 40)).round(1))],
              without=["mae", "mean_absolute_error"], points=2, hints=[
    "Follow your steps from question 3: subtract, drop the signs, average.",
    "`np.abs` drops signs, and `np.mean` averages. Which must act first?",
])
def average_miss(observed, predicted):
    residuals = observed - predicted
    return expect(
        lr.mae(observed, predicted),
        signs_left_on.gives(lr.mean(residuals)),
        wrong(abs(lr.mean(residuals)), "dropping the sign after averaging", """
            By then the misses have already cancelled. Drop the sign of each residual first.
            """, section="Guessing the mean"),
        total_miss.gives(np.abs(residuals).sum()),
    )


@key.value(hints=[
    "First make an array that is True for each bird within 5 mm of 215.",
    "Put that array in square brackets after `mass` to keep those birds alone.",
])
def similar_mass(penguins):
    birds = penguins[penguins.part == "training"]
    gap, mass = birds.flipper_length_mm - 215, birds.body_mass_g
    return expect(
        lr.mean(mass[gap.abs() <= 5]),
        wrong(lr.mean(mass), "averaging all the training birds", """
            That is the baseline, which ignores the flippers. Keep only the similar birds.
            """, section="Using the size"),
        wrong(mass[gap <= 5].mean(), "testing only the upper limit", """
            Birds with much shorter flippers have been let in. It is the distance from 215, without
            its sign, that must be small.""", section="Using the size"),
        wrong(mass[gap.abs() < 5].mean(), "leaving out the ends of the range", """
            Flippers of exactly 210 or 220 mm count too. Use `<=` in place of `<`."""),
        wrong(mass[gap.abs() <= 15].mean(), "keeping the lesson's range of 15 either side", """
            The range here is narrower. How far are 210 and 220 from 215?"""),
        wrong(215 + gap[gap.abs() <= 5].mean(), "averaging the flipper lengths", """
            The flippers only choose the birds. The prediction is the mean of those birds' masses.
            """, section="Using the size"),
    )


@key.value(hints=[
    "Which birds' masses would you know at the moment when you had to predict?",
    "One group of birds should make the guess, and the other should score it.",
])
def fair_miss(penguins):
    known = penguins.body_mass_g[penguins.part == "training"]
    new = penguins.body_mass_g[penguins.part == "test"]
    return expect(
        lr.mean(abs(new - lr.mean(known))),
        wrong(lr.mean(abs(new - lr.mean(new))), "taking the guess from the test birds", """
            The guess was made from the very masses that it is meant to predict. A rule may learn
            only from the training data.""", section="Testing on new cases"),
        wrong(lr.mean(abs(known - lr.mean(known))), "scoring on the training birds", """
            Those birds made the guess. Score it on the birds that were kept back.
            """, section="Testing on new cases"),
        wrong(lr.mean(abs(new - lr.mean(penguins.body_mass_g))),
            "taking the guess from all the birds", """
            The test birds still have a share in that mean. They must play no part in making the
            guess.""", section="Testing on new cases"),
    )


@key.choice(wrong={
    "a": Mistake("expecting more cases to remove the noise", """
        More birds shrink the gap between the estimate and f, but that gap is already small. Each
        new bird's own error stays.""", section="Estimating the signal"),
    "c": Mistake("overfitting", """
        That copies the training birds' noise, which says nothing about a new bird.
        """, section="Testing on new cases"),
    "d": Mistake("adding noise to a prediction", """
        Your random error would have nothing to do with the bird's own, so on average the misses
        would grow.""", section="Estimating the signal"),
}, hints=[
    "A miss has two parts. Which of them is left when the estimate is close to f?",
    "That part collects everything that flipper length does not tell you.",
])
def next_step():
    return "b"


key.written("perfect_score", points=2, hints=["Would the true f itself score zero?"])
