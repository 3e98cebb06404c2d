# Generated from a solution file. Edit that file, not this one.
import numpy as np
import pandas as pd

import linreg_helpers as lr
from linreg_check import Key, Mistake, expect, mistakes, recipes, wrong

key = Key(lesson="audit")

COLUMNS = ["make", "normalized_losses", "horsepower", "curb_weight", "price"]

cleaned_separately = Mistake("cleaning one column by itself", """
    That keeps cars which lack the other value. Drop rows from the table first, and take the columns
    out afterwards.""", section="Missing values", lesson="derivation")
misnumbered = Mistake("pairing the right value with the wrong number", """
    Give the claim's number as it is printed in the report, not its position in your list.""")
accused_a_sound_claim = Mistake("recalculating a sound claim", """
    Your value is right, and so is the report's, to the digits that it shows. Check the other claims
    in this part.""", section="Claims that hold")

def usable(cars):
    return cars.dropna(subset=["horsepower", "price"])

# Each part gives its claims' wording, right values and possible errors.

def on_the_data(cars):
    x, y = usable(cars).horsepower, usable(cars).price
    return {
        "The mean price, in dollars": expect(
            lr.mean(y),
            wrong(cars.price.fillna(0).mean(), "filling the gaps with zeros", """
                A zero is a value, and a gap is the lack of one. Leave those rows out.
                """, section="Missing values", lesson="derivation"),
            cleaned_separately.gives(cars.price.mean()),
        ),
        "The sample variance of horsepower": expect(
            lr.variance(x), mistakes.divides_by_n(x), mistakes.sd_for_variance(x)
        ),
        "The correlation of horsepower and price": expect(
            lr.correlation(x, y), mistakes.r_mixed_divisors(x, y)
        ),
    }

def on_the_fit(cars):
    cars = usable(cars)
    x, y = cars.horsepower, cars.price
    line = lr.fit(x, y)
    return {
        "The line's slope, in dollars per horsepower": expect(
            line.slope,
            mistakes.slope_mixed_divisors(x, y),
            mistakes.sorted_separately(x, y),
            mistakes.slope_inverted(x, y),
            mistakes.no_intercept(x, y),
        ),
        "The line's RSE, in dollars": expect(
            line.rse, mistakes.rse_divides_by_n(x, y), mistakes.rse_divides_by_n_minus_1(x, y)
        ),
        "The slope for horsepower with curb_weight (and nothing else) held fixed": expect(
            lr.fit(cars[["horsepower", "curb_weight"]], y).coefficients[1],
            mistakes.simple_for_adjusted(x, y),
        ),
    }

def on_uncertainty(cars):
    x, y = usable(cars).horsepower, usable(cars).price
    line = lr.fit(x, y)

    def half(limits):
        return np.ptp(limits) / 2

    return {
        "The half-width of the usual 95% t interval for the line's slope": expect(
            half(line.confidence_intervals()[1]),
            mistakes.multiplier_normal(x, y),
            mistakes.multiplier_one_sided(x, y),
            mistakes.se_over_sd(x, y).then(lambda se: line.t_star() * se),
        ),
        "The robust (HC3) standard error of the line's slope": expect(
            lr.robust_standard_errors(line)[1],
            wrong(line.standard_errors[1], "taking the usual standard error for the robust one", """
                The usual formula supposes that every car has the same noise. This claim is about
                the one that does not.""", section="The interval for the slope"),
        ),
        "The half-width of the usual 95% interval for the price of one new car with 100 "
        "horsepower, from the line": expect(
            half(line.prediction_interval(100)),
            mistakes.mean_interval_for_a_case(x, y, 100).then(half),
        ),
    }

def on_testing(cars):
    cars = usable(cars)
    train, test = cars[cars.role == "train"], cars[cars.role == "test"]
    y, predicted = test.price, lr.fit(train.horsepower, train.price).predict(test.horsepower)
    return {
        "The RMSE on the test cars, in dollars": expect(
            lr.rmse(y, predicted),
            mistakes.scored_on_training_rows(train.horsepower, train.price).then(np.sqrt),
            mistakes.broadcast_grid(y, predicted).then(np.sqrt),
        ),
        "The R² on the test cars, against their own mean price": expect(
            lr.r_squared(y, predicted),
            mistakes.squared_correlation(y, predicted),
            mistakes.r_squared_swapped(y, predicted),
        ),
        "The mean residual of the test cars, in dollars": expect(
            lr.mean(y - predicted), mistakes.residual_sign(y, predicted).then(np.mean)
        ),
    }

PARTS = [on_the_data, on_the_fit, on_uncertainty, on_testing]

def claims(part, cars):
    """A part's claims. Any of them can also be worked out on too few rows."""
    too_few = part(cars.dropna())
    return {
        wording: expect(
            claim.right, *claim.wrongs, mistakes.dropped_too_many_rows.gives(too_few[wording].right)
        )
        for wording, claim in part(cars).items()
    }

# For each conclusion: sound wordings, faulty wordings, and what a wrong verdict overlooks.
CONCLUSIONS = [
    (
        [
            "Among these cars, the more powerful ones cost more on average.",
            "The slope may partly reflect other ways in which powerful cars differ.",
        ],
        [
            "The slope tells a maker how much adding power would raise a car's price.",
            "With weight held fixed, the slope is the effect of power on price.",
        ],
        "Does it only compare cars, or does it say what changing one would do?",
    ),
    (
        [
            "The intercept is not a fair price for a car with no engine.",
            "The line can be evaluated at 450 horsepower, but these cars cannot vouch for it.",
        ],
        [
            "The intercept is a fair price for a car with no engine.",
            "A prediction interval makes the line safe to use at 450 horsepower.",
        ],
        "Over what range of horsepower is there any evidence, and does it stay within that?",
    ),
    (
        [
            "The slope's p-value is worked out by supposing that the true slope is zero.",
            "A small p-value does not show that single prices can be predicted well.",
        ],
        [
            "The slope's p-value is the chance that the true slope is zero.",
            "A small p-value guarantees that single prices can be predicted well.",
        ],
        "What does a p-value suppose, and what is it the chance of?",
    ),
    (
        [
            "The t interval does not require the horsepower column to be normal.",
            "Even with a high R², a line may be the wrong shape.",
        ],
        [
            "The t interval is valid only if the horsepower column is normal.",
            "A high R² would prove that a line is the right shape.",
        ],
        "What does the model assume, and what can check those assumptions?",
    ),
]

def draw_cars(draw):
    every = lr.load("automobile")[COLUMNS]
    groups = [
        (every.dropna(), 36 + draw.randint(5)),
        (usable(every[every.normalized_losses.isna()]), 6 + draw.randint(5)),
        (every[every.price.isna()], 1 + draw.randint(3)),
        (every[every.horsepower.isna()], 1),
    ]
    cars = pd.concat([recipes.sample_rows(draw, rows, n) for rows, n in groups])
    cars = recipes.sample_rows(draw, cars, len(cars))
    cars["role"] = np.where(np.arange(len(cars)) % 3 == 2, "test", "train")
    return cars

@key.table
def data(draw):
    # The report depends on the cars, so the two are drawn together and share a table.
    cars, report = draw_cars(draw), []
    for part in PARTS:
        faulty = draw.randint(3)
        for i, (wording, claim) in enumerate(claims(part, cars).items()):
            value = claim.right
            if i == faulty:
                value = claim.wrongs[draw.randint(len(claim.wrongs))].value
                if abs(value / claim.right - 1) < 0.005:
                    return None
            report.append((wording, float(f"{value:.5g}")))
    is_faulty = draw.permutation(4) < draw.randint(1, 4)
    for conclusion, faulty in zip(CONCLUSIONS, is_faulty, strict=True):
        report.append((conclusion[int(faulty)][draw.randint(2)], np.nan))
    return cars.join(pd.DataFrame(report, columns=["claim", "reported"]))

@key.table
def excerpt(draw):
    r, sd_x, sd_y = draw.randint(4, 10) / 10, draw.choice([2, 4, 5]), draw.randint(6, 20)
    quoted = [sd_y / sd_x, r * sd_x / sd_y, sd_y / sd_x / r][draw.randint(3)]
    return pd.DataFrame({"r": [r], "sd_x": sd_x, "sd_y": sd_y, "quoted_slope": round(quoted, 2)})

def repair(data, part):
    """The number and the right value of a part's faulty claim."""
    first = 3 * PARTS.index(part) + 1
    cars = data.drop(columns=["claim", "reported"])
    right, wrongs = None, []
    for number, claim in enumerate(claims(part, cars).values(), start=first):
        if abs(data.reported[number - 1] / claim.right - 1) < 0.001:
            wrongs.append(accused_a_sound_claim.gives((number, claim.right)))
        else:
            right = number, claim.right
        wrongs += [slip.mistake.gives((number, slip.value)) for slip in claim.wrongs]
    others = {*range(first - 1, first + 3), right[0] - first, right[0] - first + 1} - {right[0]}
    wrongs += [misnumbered.gives((other, right[1])) for other in sorted(others)]
    return expect(right, *wrongs)


@key.value(decimals=2, hints=[
    "A slope is the correlation with the units put back.",
    "Its units are those of y per unit of x. Which standard deviation goes on top?",
])
def true_slope(excerpt):
    r, sd_x, sd_y = excerpt.loc[0, ["r", "sd_x", "sd_y"]]
    return expect(
        r * sd_y / sd_x,
        mistakes.no_regression_to_the_mean.gives(sd_y / sd_x),
        mistakes.slope_swapped.gives(r * sd_x / sd_y),
        mistakes.slope_inverted.gives(sd_y / sd_x / r),
        mistakes.r_for_slope.gives(r),
        wrong(r**2 * sd_y / sd_x, "using R² in place of r", """
            The slope takes the correlation itself, with its sign, and not its square.
            """, section="The slope", lesson="least_squares"),
    )


@key.value(hints=[
    "`raw.isna().sum()` shows where the gaps are. Which of those columns does the line read?",
    "Look at the `subset` argument of `dropna`.",
])
def usable_rows(data):
    cars = data.drop(columns=["claim", "reported"])
    return expect(
        len(usable(cars)),
        mistakes.dropped_too_many_rows(cars),
        wrong(len(cars), "counting every row", """
            Some of your cars lack a horsepower or a price, and a line cannot use them.
            """, section="The rows"),
        cleaned_separately.gives(cars.price.count()),
    )


@key.value(points=2, hints=[
    "Work out all three from the usable cars. A sound claim matches in every digit shown.",
    "If two of yours disagree with the report, check your own rows and divisors.",
])
def data_repair(data):
    return repair(data, on_the_data)


@key.value(points=2, hints=[
    "Two of these claims come from one model, and the third needs another.",
    "To hold a column fixed, put it in the model. The intercept comes first in `coefficients`.",
])
def fit_repair(data):
    return repair(data, on_the_fit)


@key.value(points=2, hints=[
    "A fitted model has a method for each kind of interval. Is claim 9 about a mean or a case?",
    "`lr.robust_standard_errors` gives the HC3 version, with the intercept's first.",
])
def uncertainty_repair(data):
    return repair(data, on_uncertainty)


@key.value(points=2, hints=[
    "Fit on one set of cars, predict the other, and make one array of test residuals.",
    "All three numbers come from those residuals. R² also needs the spread of the test prices.",
])
def test_repair(data):
    return repair(data, on_testing)


@key.value(points=2, hints=[
    "None of these needs a new calculation. Ask what evidence each would need.",
    "Look for a cause, a step outside the data, or a statistic asked to prove too much.",
])
def would_sign(data):
    right = [int(data.claim[12 + i] in sound) for i, (sound, _, _) in enumerate(CONCLUSIONS)]
    return expect(
        right,
        *(
            Mistake(f"misjudging claim {13 + i}", f"Read it again. {question}").gives(
                [1 - verdict if j == i else verdict for j, verdict in enumerate(right)]
            )
            for i, (_, _, question) in enumerate(CONCLUSIONS)
        ),
    )


def steeply_falling(draw):
    x, y = recipes.noisy_line(draw)
    return x, y - 20 * x

@key.function(cases=recipes.noisy_line, also_try=[steeply_falling], hints=[
    "You need two fits. The first is only there to find the row.",
    "`argmax` gives the position of the largest value. Remove it from both arrays.",
])
def slope_without_top_row(x, y):
    model = lr.fit(x, y)

    def without(scores):
        keep = np.arange(len(x)) != np.argmax(scores)
        return lr.fit(x[keep], y[keep]).slope

    return expect(
        without(lr.cooks_distance(model)),
        wrong(without(np.abs(model.residuals)), "leaving out the largest residual", """
            A miss counts for less near the centre of x. Cook's distance counts leverage too.
            """, section="Leverage and influence", lesson="diagnostics"),
        wrong(without(model.leverage), "leaving out the largest leverage", """
            A far-out row that agrees with the others changes little. Cook's distance counts its
            miss too.""", section="Leverage and influence", lesson="diagnostics"),
        wrong(model.slope, "keeping every row", """
            This is the slope of the original fit. `np.delete` returns a new array, so fit to that.
            """, section="Claims that hold"),
    )


def written_cells(draw):
    cells = [f"{draw.randint(1, 99)}.{draw.randint(1000):03}" for _ in range(2)]
    cells += [f"{draw.randint(-99, 99)},{draw.randint(1, 100)}" for _ in range(2)]
    cells += [str(draw.randint(1000))]
    return ([cells[i] for i in draw.permutation(len(cells))],)

@key.function(cases=written_cells, also_try=[lambda draw: (["1.234,5", "-7.654.321,25"],)], hints=[
    "Try it on the two examples in the question.",
    "Print the text after each `replace`. What does the second one remove?",
])
def read_cells(cells):
    marks = str.maketrans({".": None, ",": "."})
    return expect(
        [float(cell.translate(marks)) for cell in cells],
        wrong([float(c.replace(",", "").replace(".", "")) for c in cells],
            "removing the decimal mark too", """
            Once the comma has become a point, it cannot be told from a thousands mark.
            """, section="Numbers that are misread"),
        wrong([float(c.translate(marks) if "," in c else c) for c in cells],
            "reading the thousands mark as a decimal point", """
            Python takes any point for a decimal point, so the large numbers come out far too small.
            """, section="Numbers that are misread"),
    )


key.written("my_report", points=4, hints=["The lesson's revised report is a pattern to follow."])
