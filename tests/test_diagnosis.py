"""What an answer that no key lists is told, from its numbers alone."""

import subprocess
import sys
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sets_support import SETS, solution

import linreg_helpers as lr
from linreg_check import diagnosis
from linreg_check.answer import observe
from linreg_check.compare import numbers
from linreg_check.diagnosis.formula.reading import formula
from linreg_check.diagnosis.problem import Problem
from linreg_check.judge import judge
from linreg_check.key import Key
from linreg_check.paper import deal, stream
from linreg_check.work import load_key

X, Y = np.array([1, 2, 4, 7, 11]), np.array([23, 41, 52, 94, 115])
DX, DY = X - X.mean(), Y - Y.mean()
SLOPE, INTERCEPT = np.polyfit(X, Y, 1)
RESIDUALS = Y - INTERCEPT - SLOPE * X
RSE = np.sqrt(RESIDUALS @ RESIDUALS / 3)

# An instructor's own set, which lists no mistake at all.
key = Key()


@key.table
def data(draw):
    return pd.DataFrame({"x": X, "y": Y})


@key.table
def shop(draw):
    return pd.DataFrame({"takings": [8140], "costs": [2375], "days": [23]})


@key.value(decimals=3)
def slope(data):
    return np.polyfit(data.x, data.y, 1)[0]


@key.value(decimals=3)
def slope_se(data):
    return lr.fit(data.x, data.y).standard_errors[1]


@key.value(decimals=2)
def daily(shop):
    takings, costs, days = shop.iloc[0]
    return (takings - costs) / days**0.5


@key.value(decimals=3)
def intercept(data):
    return np.polyfit(data.x, data.y, 1)[1]


@key.value(decimals=2)
def span(shop):
    return np.hypot(shop.takings[0], shop.costs[0])


@key.value(decimals=2)
def per_root(shop):
    return shop.takings[0] * shop.days[0] ** -0.5


@key.value()
def height(data):
    return lr.fit(data.x, data.y).predict(6)


@key.value()
def share(data):
    return float(np.cos(data.x.iloc[1] / 3))


@key.value()
def residuals(data):
    return lr.fit(data.x, data.y).residuals


@key.value()
def limits(data):
    return np.quantile(data.y / 7, [0.1, 0.9])


@key.value()
def rising(data):
    return (np.diff(data.y) > 20).astype(int)


@key.function(cases=lambda draw: (draw.normal(size=3000),))
def spread(values):
    return values.var(ddof=1)


PAPER = deal(key, "private")
SHARE, (LOW, HIGH) = np.cos(2 / 3), np.quantile(Y / 7, [0.1, 0.9])


def told(name, value, paper=PAPER):
    return judge(paper, name, {name: observe(value, paper.cases.get(name))})


@cache
def bundled(name):
    return deal(load_key(name), name, "s1")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("share", -SHARE, "not the sign"),
        ("share", 100 * SHARE, "percentage"),
        ("share", SHARE / 1000, "decimal point"),
        ("share", 1 / SHARE, "upside down"),
        ("share", SHARE**2, "square root"),
        ("share", 1 - SHARE, "left over"),
        ("share", SHARE * 5, "add up where you should average"),
        ("share", SHARE * 5 / 4, "wrong divisor"),
        ("share", round(SHARE * 5 / 4, 4), "wrong divisor"),
        ("residuals", RESIDUALS[[0, 1, 3, 2, 4]], "order"),
        ("residuals", RESIDUALS + 1.7 * (X == 7), "Check the 4th number"),
        ("residuals", RESIDUALS + 1.7, "same amount"),
        ("residuals", RESIDUALS * 1.7, "same factor"),
        ("limits", (LOW - 0.3, HIGH + 0.3), "centre is right, but the interval is too wide"),
        ("limits", (LOW + 0.3, HIGH + 0.3), "width is right"),
        ("height", INTERCEPT, "intercept"),
        ("share", SLOPE, "the slope"),
    ],
)
def test_values_are_compared(name, value, words):
    assert words in told(name, value).message


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("slope", (DX @ DY - DX[0] * DY[0]) / (DX @ DX), "miss a row when adding up"),
        ("slope", DX @ DY / abs(DX).sum(), "forget to square the deviations of `x`"),
        ("slope_se", RSE / (DX @ DX), "leave out the square root of Sxx"),
        ("slope_se", RSE / np.sqrt(DY @ DY), "use Syy in place of Sxx"),
        ("daily", (8140 + 2375) / 23**0.5, "add where you should subtract"),
        ("daily", 8140 - 2375 / 23**0.5, "only the last term on top"),
        ("daily", 8140 / 23**0.5, "forget to subtract `costs`"),
        (
            "slope",
            DX @ DY / 4 / X.std(ddof=1),
            "standard deviation of `x` in place of the variance",
        ),
        ("intercept", X.mean() - SLOPE * Y.mean(), "swap the mean of `y` and the mean of `x`"),
        ("span", (8140 + 2375) ** 0.5, "leave out the squares"),
        ("per_root", 8140 * 23**0.5, "upside down"),
    ],
)
def test_one_slip_in_the_formula_is_put_as_a_question(name, value, words):
    verdict = told(name, round(value, key.questions[name].decimals))
    assert verdict.status == "wrong"
    assert words in verdict.message
    assert verdict.message.startswith("This is only a guess.")
    assert verdict.message.endswith("?")


def test_a_mistake_that_another_set_lists_is_recognised_here():
    steep = np.cov(X, Y)[0, 1] / np.var(X)
    assert told("height", Y.mean() + steep * (6 - X.mean())).cause == "mixing divisors"
    assert told("slope", round(np.polyfit(Y, X, 1)[0], 3)).cause == "swapping x and y"


def test_which_yes_or_no_is_wrong_is_kept_back():
    assert told("rising", [0, 0, 1, 1]).status == "correct"
    assert told("rising", [0, 1, 1, 1]).cause == "unrecognised"


def test_only_a_function_that_rounds_is_told_so():
    def defined(body):
        names = {"__name__": "__main__"}
        exec(f"def spread(values): return {body}", names)
        return names["spread"]

    assert told("spread", defined("round(values.var(ddof=1), 3)")).cause == "rounding too early"
    assert told("spread", defined("values.var()")).cause == "a wrong divisor"
    assert told("spread", defined("values.var(ddof=1) * 1.0004")).cause == "a constant factor"


@pytest.mark.parametrize("name", SETS)
def test_any_numbers_get_a_verdict(name):
    paper = bundled(name)
    for question in (q for q in paper.key.questions.values() if q.kind == "value"):
        shape = numbers(paper.expected[question.name][0].right).shape
        for value in (-1.7e308, 5e-324):
            assert told(question.name, np.full(shape, value), paper).message


def test_few_random_numbers_are_given_a_cause():
    causes = []
    for name in SETS:
        paper, draw = bundled(name), stream("test", name)
        for question in (q for q in paper.key.questions.values() if q.decimals is not None):
            right = numbers(paper.expected[question.name][0].right)
            known = {repr(value.tolist()) for value in diagnosis.candidates(paper, question.name)}
            for _ in range(300):
                value = (right * 3 ** draw.uniform(-1, 1, right.shape)).round(question.decimals)
                causes.append(repr(value.tolist()) in known)
    assert 0 < np.mean(causes) < 0.03  # by hand alone, with the listed mistakes and rounding


def test_the_candidates_are_just_the_values_that_are_given_a_cause():
    listed = {float(value) for value in diagnosis.candidates(PAPER, "daily")}
    assert all(told("daily", value).cause not in ("", "unrecognised") for value in listed)
    beside = {round(value + 0.01, 2) for value in listed} - listed
    assert {told("daily", value).cause for value in beside} <= {"", "unrecognised"}
    with pytest.raises(ValueError, match="not answered by hand"):
        diagnosis.candidates(PAPER, "height")


def test_a_formula_is_read_from_a_solution_file_as_it_is_from_a_key():
    for paper in (solution("inference").paper("s1"), bundled("inference")):
        root, _ = formula(Problem(paper, paper.key.questions["spread_factor"]))
        assert sum(term.kind == "cell" for term in root.walk(set())) == 3


def test_diagnosis_does_not_import_scipy():
    script = (
        "import sys, linreg_check; work = linreg_check.start('covariance');"
        "assert work.check(correlation=7.7).cause == 'unrecognised';"
        "assert 'scipy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
