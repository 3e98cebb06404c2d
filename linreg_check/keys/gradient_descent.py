# Generated from a solution file. Edit that file, not this one.
import numpy as np

import linreg_helpers as lr
from linreg_check import FITTERS, Key, Mistake, expect, recipes, wrong

key = Key(lesson="gradient_descent")

@key.table
def data(draw):
    return recipes.friendly_points(draw, n=5)

@key.table
def cars(draw):
    priced = lr.load("automobile")[["engine_size", "price"]].dropna()
    return recipes.sample_rows(draw, priced, 40)

def mse_gradient(x, y, b):
    residuals = y - b[0] - b[1] * x
    return -2 * np.array([lr.mean(residuals), lr.mean(x * residuals)])

def walk(x, y, rate, n_steps, start=(0, 0)):
    b = np.array(start, dtype=float)
    for _ in range(n_steps):
        b = b - rate * mse_gradient(x, y, b)
    return tuple(b)

def walk_in_turn(x, y, rate, n_steps, start=(0, 0)):
    b = np.array(start, dtype=float)
    for _ in range(n_steps):
        for j in (0, 1):
            b[j] -= rate * mse_gradient(x, y, b)[j]
    return tuple(b)

def spread(x):
    return lr.mean((x - lr.mean(x)) ** 2) ** 0.5

uphill = Mistake("walking uphill", """
    The gradient points the way in which the loss rises, so a step subtracts it. Check the minus
    sign in the step, and the one in the gradient.""", section="The gradient")
summed = Mistake("using the gradient of the RSS", """
    The loss is the mean of the squared residuals, so its derivatives are divided by n too.
    """, section="The gradient")
lost_the_two = Mistake("leaving out the 2", """
    Differentiating a square brings down a 2. Our loss has no half in front to cancel it.
    """, section="The gradient")
moved_in_turn = Mistake("moving the intercept before finding the slope's derivative", """
    Both derivatives must come from the same line. Work out the whole gradient, and then move.
    """, section="One step by hand")


@key.value(decimals=1, hints=[
    "Make a column of residuals, and another of each residual times its x.",
    "Each derivative is the total of one of those columns, times the same constant.",
])
def first_gradient(data):
    g = mse_gradient(data.x, data.y, (1, 2))
    return expect(
        g,
        wrong(-g, "losing the minus sign", """
            A residual is observed minus predicted, so it falls as the line rises. The chain rule
            therefore puts a minus sign in front of both derivatives.""", section="The gradient"),
        summed.gives(len(data) * g),
        lost_the_two.gives(g / 2),
        wrong(g[::-1], "putting the slope's derivative first", """
            Both numbers are right, but the intercept's derivative comes first."""),
    )


@key.value(decimals=3, hints=[
    "Each coefficient moves against the sign of its own derivative.",
    "The length of each move is the rate times the size of that derivative.",
])
def first_step(first_gradient):
    start, g = np.array([1, 2]), np.array(first_gradient)
    return expect(
        start - 0.01 * g,
        uphill.gives(start + 0.01 * g),
        wrong(start - g, "leaving out the learning rate", """
            Each derivative is multiplied by the rate before it is subtracted.
            """, section="The gradient"),
        wrong(-0.01 * g, "reporting the move alone", """
            That is how far each coefficient changes. Add it to the line that you started from.
            """, section="One step by hand"),
    )


@key.value(decimals=3, hints=[
    "With a standardised predictor, where is the intercept heading?",
    "Each step multiplies the gap to that target by one factor, which depends on the rate.",
])
def after_three(data):
    target = lr.mean(data.y)
    return expect(
        target * (1 - 0.8**3),
        wrong(target * 0.8**3, "reporting the size of the gap", """
            That is how far the intercept still has to go. The question asks where it is.
            """, section="Why there is a limit"),
        wrong(target * 0.6, "taking three equal steps", """
            The derivative shrinks along with the gap, so each step is shorter than the last.
            """, section="Why there is a limit"),
        lost_the_two.gives(target * (1 - 0.9**3)),
    )


one_step_short = Mistake("stopping one step early", """
    The start does not count as a step. The loop should make `n_steps` moves.
    """, section="The loop")

def short_walk(draw):
    x, y = recipes.noisy_line(draw)
    return x, y, draw.randint(1, 5) / 1000, draw.randint(3, 7)

@key.function(cases=short_walk, also_try=[lambda draw: (*recipes.noisy_line(draw), 0.0005, 12)],
              without=FITTERS, points=2, hints=[
    "Inside the loop, find the residuals, then both derivatives, and then move.",
    "The residuals change whenever the line does, so find them afresh at each step.",
])
def descend(x, y, rate, n_steps):
    return expect(
        walk(x, y, rate, n_steps),
        uphill.gives(walk(x, y, -rate, n_steps)),
        summed.gives(walk(x, y, len(x) * rate, n_steps)),
        lost_the_two.gives(walk(x, y, rate / 2, n_steps)),
        moved_in_turn.gives(walk_in_turn(x, y, rate, n_steps)),
        one_step_short.gives(walk(x, y, rate, n_steps - 1)),
    )


def any_step(draw):
    x, y = recipes.noisy_line(draw)
    return x, y, draw.randint(-5, 6), draw.randint(-3, 4), draw.randint(1, 5) / 1000

@key.function(cases=any_step, without=FITTERS, hints=[
    "Run it for one step from zero, and compare with your `descend`. Which number differs?",
    "What value does `b0` hold at the moment when `g1` is worked out?",
])
def one_step(x, y, b0, b1, rate):
    return expect(
        walk(x, y, rate, 1, (b0, b1)),
        moved_in_turn.gives(walk_in_turn(x, y, rate, 1, (b0, b1))),
        uphill.gives(walk(x, y, -rate, 1, (b0, b1))),
    )


went_all_the_way = Mistake("going all the way to the least-squares line", """
    That is where the walk is heading. After so few steps, it has not yet arrived.""")

@key.value(hints=[
    "A standardised column has a mean of 0 and a standard deviation of 1. Check yours.",
    "Hand that column to your `descend`, in the place of x.",
])
def scaled_line(cars):
    x, y = cars.engine_size, cars.price
    centred = x - lr.mean(x)
    return expect(
        walk(centred / spread(x), y, 0.1, 15),
        wrong(walk(centred / lr.variance(x) ** 0.5, y, 0.1, 15),
            "using the standard deviation that divides by n − 1", """
            This question standardises with the one that divides by n. That is the default for a
            NumPy array, but a pandas column needs `ddof=0`.""", section="Scaling"),
        went_all_the_way.gives(lr.lin_reg(centred / spread(x), y)),
        one_step_short.gives(walk(centred / spread(x), y, 0.1, 14)),
        wrong(walk(x / spread(x), y, 0.1, 15), "scaling without centring", """
            Subtract the mean before you divide. Otherwise the intercept and the slope still do
            overlapping jobs, and the valley stays narrow.""", section="Scaling"),
    )


@key.value(hints=[
    "Write z in terms of x, put it into θ₀ + θ₁z, and multiply out the bracket.",
    "As a check, both forms must predict the same price for any one car.",
])
def original_line(cars, scaled_line):
    theta0, theta1 = scaled_line
    centre, s = lr.mean(cars.engine_size), spread(cars.engine_size)
    return expect(
        (theta0 - theta1 / s * centre, theta1 / s),
        wrong((theta0, theta1 / s), "converting only the slope", """
            θ₀ is the line's height at the mean engine size. The intercept is its height at zero.
            """, section="Back to the original units"),
        wrong((theta0 - theta1 * centre, theta1 / s), "using θ₁ to find the intercept", """
            The mean is in cubic inches, so it must be multiplied by the slope per cubic inch.
            """, section="Back to the original units"),
        went_all_the_way.gives(lr.lin_reg(cars.engine_size, cars.price)),
        wrong((theta0 - theta1 * s * centre, theta1 * s),
            "multiplying by the standard deviation", """
            θ₁ is the rise over a whole standard deviation. One cubic inch is a shorter step, and
            brings a smaller rise.""", section="Back to the original units"),
    )


@key.value(tolerance=0.0006, hints=[
    "Centring makes each coefficient's gap shrink, or grow, by a factor of its own.",
    "Write down both factors. As the rate rises, which reaches −1 first?",
])
def rate_limit(cars):
    x = cars.engine_size
    limit = 1 / spread(x) ** 2
    return expect(
        limit,
        wrong(limit / 2, "finding where the factor is zero", """
            At that rate the slope lands in one step. A somewhat higher one overshoots, but the gap
            still shrinks. Find where it stops shrinking.""", section="Why there is a limit"),
        wrong(1 / lr.mean(x**2), "using the sizes before centring", """
            The curvature comes from the column that the walk is given, and that one is centred.
            """, section="Why there is a limit"),
        wrong(1 / lr.variance(x), "using the sample variance for the curvature", """
            The curvature comes from the MSE, so it is a plain mean of squares, divided by n.
            """, section="Why there is a limit"),
    )


@key.choice(wrong={
    "a": "The steps are longer, but so is the way to go. Look at what the limit on the rate "
         "depends on.",
    "c": "There is further to go, but the steps are not of a fixed length. They are proportional "
         "to the gradient.",
    "d": "The coefficients carry the units of y, so a line that predicts cents needs different "
         "ones.",
}, hints=[
    "Does y appear in the factor that multiplies the gap?",
    "Try your `descend` on `price` and on `100 * price`, and compare.",
])
def in_cents():
    return "b"


key.written("flat_curve", points=2, hints=[
    "What shape are the contours, and what limits the rate?",
])
