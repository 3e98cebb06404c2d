"""What a student is told."""

import numpy as np
import pandas as pd
import pytest

import linreg_check
import linreg_helpers as lr
from linreg_check import mistakes
from linreg_check.compare import looks_rounded, numbers
from linreg_check.key import Question
from linreg_check.paper import stream


@pytest.fixture
def work():
    return linreg_check.start("least_squares", student="s1")


@pytest.fixture
def line(work):
    return np.polyfit(work.data.x, work.data.y, 1)[::-1]


def defined(source):
    names = {"__name__": "__main__", "np": np, "lr": lr}
    exec(source, names)
    return names["lin_reg"]


@pytest.mark.parametrize(
    "form", [float, np.float32, lambda v: [v], lambda v: (v,), pd.Series, lambda v: np.array([[v]])]
)
def test_every_right_form_is_accepted(work, line, form):
    assert work.check(slope=form(line[1])).status == "correct"


@pytest.mark.parametrize("form", ["tuple", "list", "np.array", "lambda b: (b[0], b[1:])"])
def test_a_function_may_return_any_right_form(work, form):
    function = defined(f"def lin_reg(x, y): return ({form})(np.polyfit(x, y, 1)[::-1])")
    verdict = work.check(lin_reg=function)
    assert verdict.status == "correct"
    assert "`polyfit` does the work" in verdict.message


def test_mixed_divisors_are_explained_without_the_answer(work, line):
    x, y = work.data.x, work.data.y
    verdict = work.check(slope=np.cov(x, y)[0, 1] / np.var(x))
    assert (verdict.status, verdict.cause) == ("mistake", "mixing divisors")
    assert "“The trap of mixed divisors” in the least squares lesson" in verdict.message
    assert f"{line[1]:.1f}" not in repr(verdict) + verdict._repr_html_()


def test_a_right_step_from_a_wrong_value_is_reported_as_that(work, line):
    x, y = work.data.x, work.data.y
    unchecked = work.check(intercept=y.mean() - line[1] * 5 / 4 * x.mean())
    assert "Did you start from a wrong `slope`?" in unchecked.message
    assert unchecked.cause == "mixing divisors"
    work.check(slope=17)
    verdict = work.check(intercept=y.mean() - 17 * x.mean())
    assert (verdict.status, verdict.cause) == ("mistake", "carrying on from slope")


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (..., "blank", "Replace"),
        (None, "wrong", "`None`"),
        (np.nan, "wrong", "NaN"),
        ("2.04", "wrong", "no quotes"),
        ((2, 4), "wrong", "not a comma"),
        (np.eye(2), "wrong", "2×2 table"),
        ([[1], [2, 3]], "wrong", "type `list`"),
        ({"a": 1}, "wrong", "type `dict`"),
        (np.mean, "wrong", "type"),
        (10**400, "wrong", "type `int`"),
        (-1234.5, "wrong", "work.hint"),
    ],
)
def test_slips_in_a_value(work, answer, status, words):
    verdict = work.check(slope=answer)
    assert verdict.status == status
    assert words in verdict.message


@pytest.mark.parametrize(("given", "right"), [([2, 9000.5], [3, 9000.5]), (1001, 1000)])
def test_a_wrong_entry_or_count_is_not_called_rounding(given, right):
    assert not looks_rounded(numbers(given), numbers(right), Question("q", "value"))


def test_rounding_too_early(work, line):
    assert work.check(slope=round(line[1], 2)).status == "correct"
    assert "rounded too early" in work.check(slope=line[1] + 0.012).message
    birds = work.tables["penguins"]
    mass = np.polyval(np.polyfit(birds.flipper_length_mm, birds.body_mass_g, 1), 215)
    assert "rounded too early" in work.check(predicted_mass=round(mass)).message


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("...", "blank", "Replace"),
        ("return ...", "blank", "Replace"),
        ("x + y", "wrong", "`return`"),
        ("return 1.0, 2.0", "wrong", "same result"),
        ("return x.mean()", "wrong", "one number, where 2 numbers"),
        ("b = 1\n    return b / 0", "error", "ZeroDivisionError on line 3"),
        ("raise SystemExit", "error", "SystemExit"),
        ("return np.polyfit(x, y, 1)", "mistake", "slope before the intercept"),
    ],
)
def test_slips_in_a_function(work, body, status, words):
    verdict = work.check(lin_reg=defined(f"def lin_reg(x, y):\n    {body}"))
    assert verdict.status == status
    assert words in verdict.message


def test_changing_the_data_or_the_arguments_does_not_change_the_key(work, line):
    work.data["x"] = 0
    assert work.check(slope=line[1]).status == "correct"
    function = defined("def lin_reg(x, y):\n    b = lr.lin_reg(x, y)\n    x *= 2\n    return b")
    assert [work.check(lin_reg=function).status for _ in range(2)] == ["correct"] * 2


def test_choices(work):
    assert work.check(slope_reading=" (C) ").status == "correct"
    assert work.check(slope_reading="a").cause == "reading a slope as a cause"
    assert '`"d"`' in work.check(slope_reading=3).message


def test_hints_come_one_at_a_time_and_progress_adds_up(work, line):
    assert ["1 of 2" in repr(work.hint("slope")), "2 of 2" in repr(work.hint("slope"))] == [
        True
    ] * 2
    assert work.check(slope=line[1], intercept=...).status == "blank"
    assert "1 of 9 points" in repr(work.summary())


def test_misuse_is_explained(work):
    for call, words in [
        (lambda: work.check(slop=1), 'This set has: "slope"'),
        (lambda: work.check(1), "Name the question"),
        (lambda: linreg_check.start("nothing"), "least_squares"),
        (lambda: linreg_check.start("mine", key="mine_key.py"), "same folder"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_a_students_text_stays_text(work):
    function = defined("def lin_reg(x, y): raise ValueError('<img src=x>')")
    assert "<img" not in work.check(lin_reg=function)._repr_html_()


def test_an_id_ignores_case_and_spaces(work):
    assert linreg_check.start("least_squares", student="  S1\t").data.equals(work.data)


def test_the_random_stream_is_frozen():
    assert stream("a", "b").randint(1000, size=4).tolist() == [922, 735, 903, 62]


X, Y = (column.to_numpy() for _, column in lr.load("seven_points").items())
FITTED = np.polyval(np.polyfit(X, Y, 1), X)


@pytest.mark.parametrize(
    ("wrong", "value"),
    [
        (mistakes.divides_by_n(X), 2.5306),
        (mistakes.sd_for_variance(X), 1.7182),
        (mistakes.covariance_corner(X, Y), 2.9524),
        (mistakes.r_mixed_divisors(X, Y), 1.0594),
        (mistakes.r_without_root(X, Y), 0.1369),
        (mistakes.slope_mixed_divisors(X, Y), 2.3804),
        (mistakes.slope_mixed_divisors_reversed(X, Y), 1.7488),
        (mistakes.slope_swapped(X, Y), 0.4042),
        (mistakes.slope_inverted(X, Y), 2.4743),
        (mistakes.r_for_slope(X, Y), 0.9081),
        (mistakes.no_regression_to_the_mean(X, Y), 2.2469),
        (mistakes.no_intercept(X, Y), 6.9955),
        (mistakes.end_points_joined(X, Y), 2),
        (mistakes.sorted_separately(X, Y), 2.1532),
        (mistakes.residual_sign(Y, FITTED).then(lambda e: e[0]), -2.5887),
        (mistakes.rse_divides_by_n(X, Y), 1.4969),
        (mistakes.rse_divides_by_n_minus_1(X, Y), 1.6169),
        (mistakes.broadcast_grid(Y, FITTED), 23.3102),
        (mistakes.r_squared_swapped(Y, FITTED), 0.7873),
        (mistakes.se_of_a_mean(X, Y), 0.6694),
        (mistakes.se_over_sd(X, Y), 1.0308),
        (mistakes.multiplier_two(X, Y), 0.8417),
        (mistakes.multiplier_normal(X, Y), 0.8248),
        (mistakes.multiplier_n_minus_1(X, Y), 1.0297),
        (mistakes.multiplier_one_sided(X, Y), 0.8480),
        (mistakes.p_one_sided(X, Y), 0.0023),
        (mistakes.mean_interval_for_a_case(X, Y, 6).then(lambda i: np.ptp(i) / 2), 1.8285),
        (mistakes.corner_band(X, Y, 6).then(lambda i: round(np.ptp(i) / 2, 2)), 12.61),
    ],
)
def test_the_catalogue_on_the_seven_points(wrong, value):
    assert wrong.value == pytest.approx(value, abs=5e-5)
