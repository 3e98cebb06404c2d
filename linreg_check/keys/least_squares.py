# Generated from a solution file. Edit that file, not this one.
import linreg_helpers as lr
from linreg_check import FITTERS, Key, expect, mistakes, recipes, wrong

key = Key(lesson="least_squares")

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=5)

@key.table
def penguins(draw):
    birds = lr.load("penguins")[["flipper_length_mm", "body_mass_g"]].dropna()
    return recipes.sample_rows(draw, birds, 30)

def through_the_means(x, y):
    return lambda slope: (lr.mean(y) - slope * lr.mean(x), slope)


@key.value(decimals=2, hints=[
    "Find the two means. Then make a column of deviations for x, and another for y.",
    "Add up the products of the deviations, and divide by the sum of x's squared deviations.",
])
def slope(data):
    x, y = data.x, data.y
    return expect(
        lr.lin_reg(x, y)[1],
        mistakes.slope_mixed_divisors(x, y),
        mistakes.slope_mixed_divisors_reversed(x, y),
        mistakes.slope_swapped(x, y),
        mistakes.slope_inverted(x, y),
        mistakes.r_for_slope(x, y),
        mistakes.no_regression_to_the_mean(x, y),
        mistakes.no_intercept(x, y),
        mistakes.end_points_joined(x, y),
    )


@key.value(decimals=2, hints=[
    "There is one point that every least-squares line passes through.",
    "Put the two means into the line's equation, and solve it for the intercept.",
])
def intercept(data, slope):
    rise = slope * lr.mean(data.x)
    return expect(
        lr.mean(data.y) - rise,
        wrong(lr.mean(data.y) + rise, "adding where you should subtract", """
            Going from the point of means back to x = 0 undoes the line's rise, so that rise is
            taken away from the mean of y.""", section="The intercept"),
    )


@key.value(hints=[
    "Start with the rival's five predictions, as one array.",
    "Subtract them from y, square each difference, and add up the squares.",
])
def rival_rss(data):
    predicted = 1 + 2 * data.x
    mean_square = lr.mse(data.y, predicted)
    return expect(
        len(data) * mean_square,
        wrong((data.y - predicted).sum() ** 2, "squaring after adding", """
            Adding first lets misses above the line cancel those below it. Square each residual, and
            then add.""", section="A number to rank them"),
        wrong(mean_square, "averaging the squares", """
            The RSS is a plain sum, with nothing to divide by.""", section="A number to rank them"),
        wrong(((data.y - 1 + 2 * data.x) ** 2).sum(), "leaving out the brackets", """
            `y - 1 + 2 * x` subtracts the 1 but adds the rest. Subtract the whole prediction."""),
    )


@key.function(cases=recipes.noisy_line, also_try=recipes.BOTH_WAYS, without=FITTERS, points=2,
              hints=[
    "Find the slope first, because the intercept needs it.",
    "If you use `np.cov` and `np.var`, check what each one divides by.",
])
def lin_reg(x, y):
    line = through_the_means(x, y)
    return expect(
        lr.lin_reg(x, y),
        mistakes.slope_first(x, y),
        mistakes.slope_mixed_divisors(x, y).then(line),
        mistakes.slope_mixed_divisors_reversed(x, y).then(line),
        mistakes.slope_swapped(x, y).then(line),
        mistakes.r_for_slope(x, y).then(line),
        mistakes.no_intercept(x, y).then(line),
    )


@key.function(cases=recipes.noisy_line, also_try=recipes.BOTH_WAYS, without=FITTERS, hints=[
    "Try it on points that lie exactly on a line whose slope you know.",
    "What does a mean divide by? What does `np.var` divide by here?",
])
def repaired_slope(x, y):
    return expect(
        lr.lin_reg(x, y)[1],
        mistakes.slope_mixed_divisors_reversed(x, y),
        mistakes.slope_mixed_divisors(x, y),
        wrong(lr.lin_reg(x, y)[1] * (len(x) - 1), "dividing a sum by a variance", """
            The variance below has been divided by n − 1, but the sum on top has not. Treat both
            alike.""", section="The trap of mixed divisors"),
    )


@key.value(hints=[
    "Your `lin_reg` will do the fitting. Which column is x here?",
    "The prediction is the intercept, plus the slope times the new flipper length.",
])
def predicted_mass(penguins):
    x, y = penguins.flipper_length_mm, penguins.body_mass_g
    b0, b1 = lr.lin_reg(x, y)

    def predict(slope):
        return lr.mean(y) + slope * (215 - lr.mean(x))

    return expect(
        lr.fit(x, y).predict(215),
        mistakes.slope_mixed_divisors(x, y).then(predict),
        mistakes.slope_swapped.gives(lr.fit(y, x).predict(215)),
        wrong(b1 * 215, "leaving the intercept out of the prediction", """
            The slope times x is only the rise from x = 0. Add the line's height there.
            """, section="The intercept"),
        wrong(b1 + b0 * 215, "mixing up the intercept and the slope", """
            `lin_reg` returns the intercept first, and `np.polyfit` the slope first. Check which of
            your two numbers multiplies the flipper length.
            """, section="Writing your own function"),
    )


@key.value(hints=[
    "Say your slope aloud with its units: so many grams per millimetre.",
    "How many grams is that per centimetre? And how many kilograms is that?",
])
def slope_kg_per_cm(penguins):
    cm, kg = penguins.flipper_length_mm / 10, penguins.body_mass_g / 1000
    right = lr.lin_reg(cm, kg)[1]
    return expect(
        right,
        wrong(right / 100, "converting the predictor's unit the wrong way", """
            A centimetre is a longer step than a millimetre, so more mass goes with it, not less.
            """, section="The slope"),
        wrong(right / 10, "converting only the mass", """
            A slope is in units of y per unit of x, so both changes of unit affect it.
            """, section="The slope"),
    )


@key.choice(wrong={
    "a": mistakes.slope_is_causal,
    "b": mistakes.line_holds_outside,
    "d": "The line describes an average. Single penguins lie above and below it, so a pair of "
         "them can go against the trend.",
}, hints=[
    "These are different adults, each measured once. What can such data compare?",
])
def slope_reading():
    return "c"


key.written("zero_sum", points=2, hints=["Think of the flat line through the mean of y."])
