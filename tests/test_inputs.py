"""Each kind of awkward input, through every public function that it applies to."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_helpers as lr
from linreg_helpers import steps

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]
FITS = [lr.lin_reg, lr.fit, lr.bootstrap, steps.slope, steps.regression, steps.intervals]
SCORES = [lr.mae, lr.mse, lr.rmse, lr.r_squared, steps.errors]
OF_TWO = [lr.covariance, lr.correlation, steps.covariance, steps.correlation, *FITS, *SCORES]
MODEL = lr.fit(X, Y)
OF_ONE = [lr.mean, lr.variance, lr.vif, steps.variance, MODEL.predict, MODEL.prediction_interval]
DATES = pd.date_range("2020-01-01", periods=4)
BAD = [
    ([1, np.nan, np.nan, 4], "2 missing.*dropna"),
    ([-np.inf, np.nan, 3, 4], "^(?!.*dropna).*1 infinite.*log of zero.*isfinite"),
    ("rent ~ area", "^(?!.*na_values).*no formulas"),
    (["flat", "house", None, "flat"], "^(?!.*na_values).*dropna.*get_dummies"),
    (["48,5", "72", "35,5", "?"], "^(?!.*na_values).*'48,5'.*decimal="),
    (["2024-03-01", "2024-03-02", "2024-03-05", "2024-03-09"], "to_datetime"),
    ([1, None, 3, 4], "1 missing"),
    (pd.Series([1, pd.NA, 3, 4], dtype="Int64", name="size"), "size has 1 missing"),
    (pd.Series([True, pd.NA, False, True], dtype="boolean"), "1 missing"),
    (np.ma.array(X, mask=[0, 1, 0, 0]), "1 missing"),
    (pd.Series(["1", "?", "3", "4"], name="power"), r"power holds text.*na_values='\?'"),
    (pd.DataFrame({"power": [1, "?", 3, 4]}), "power holds text"),
    (["1", "2", "3", "4"], "to_numeric"),
    (pd.Series(X, dtype="category"), "categories"),
    (pd.DataFrame({"group": pd.Categorical(X)}), "categories"),
    (DATES, "days"),
    (pd.Series(DATES.tz_localize("UTC")), "days"),
    (list(DATES.date), "days"),
    (DATES - DATES[0], "days"),
    ([1j, 2, 3, 4], "not a real number"),
    ({1, 2, 3, 4}, "not a real number"),
    ([[1], [2, 3], [4], [5]], "differ in length"),
    ([1e200, 2, 3, 4], "larger units"),
    ([], "empty"),
]


@pytest.mark.parametrize(("bad", "reason"), BAD)
def test_bad_values_are_refused_everywhere(bad, reason):
    calls = [(f, (bad,)) for f in OF_ONE]
    calls += [(f, arguments) for f in OF_TWO for arguments in [(bad, Y), (X, bad)]]
    for function, arguments in calls:
        with pytest.raises(ValueError, match=reason):
            function(*arguments)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_following_the_advice_for_groups_keeps_gaps_out_of_the_baseline(dtype):
    kind = pd.Series(["flat", "flat", "house", "house", None], dtype=dtype)
    table = pd.DataFrame({"kind": kind, "rent": [1, 3, 6, 8, 100]})
    with pytest.raises(ValueError, match="kind holds") as refusal:
        lr.fit(table[["kind"]], table["rent"])
    first, then = re.search(r"first run (.*), or rows.* use (.*)\.$", str(refusal.value)).groups()
    names = {"table": table, "pd": pd}
    exec(f"{first}; x = {then}", names)
    assert_allclose(lr.fit(names["x"], names["table"]["rent"]).coefficients, [2, 5])


@pytest.mark.parametrize("function", OF_TWO)
def test_rows_that_may_not_belong_together_are_refused(function):
    for index in ([3, 2, 1, 0], [0, 1, 2, 9]):
        with pytest.raises(ValueError, match="row labels"):
            function(pd.Series(X), pd.Series(Y, index=index))
    with pytest.raises(ValueError, match="4 rows but"):
        function(X, Y[:3])


@pytest.mark.parametrize("function", [lr.covariance, lr.correlation, lr.r_squared, *FITS])
def test_one_row_is_refused_where_it_is_too_few(function):
    with pytest.raises(ValueError, match="at least 2"):
        function([1], [2])


def test_what_is_defined_is_not_refused():
    assert lr.mse([1], [3]) == 4
    assert lr.variance([0.1, 0.1, 0.1]) == 0
    assert lr.covariance([0.1, 0.1, 0.1], [1, 2, 4]) == 0


@pytest.mark.parametrize("column", [np.c_[Y], pd.DataFrame({"y": Y})])
def test_a_column_is_not_broadcast(column):
    assert lr.mse(column, X) == lr.mse(X, column) == 2.5
    assert lr.lin_reg(X, column) == pytest.approx((0.5, 1.4))


@pytest.mark.parametrize("dtype", ["uint8", "int32", "float16", "float32", object])
def test_narrow_types_do_not_overflow(dtype):
    assert lr.mse(np.array([10, 50], dtype), np.array([30, 20], dtype)) == 650
    assert lr.lin_reg(np.array(X, dtype), np.array(Y, dtype)) == pytest.approx((0.5, 1.4), 1e-14)


def test_booleans_count_as_zero_and_one():
    assert lr.mse([True, False], [False, False]) == 0.5
    table = pd.DataFrame({"x": X, "late": [False, False, True, True]})
    assert_allclose(lr.fit(table, Y).coefficients, [1, 1, 1])


def test_offset_and_scale_do_no_harm():
    assert lr.fit(np.add(X, 1e9), Y).slope == pytest.approx(1.4, rel=1e-14)
    assert lr.fit(np.add(X, 1e9), Y).predict(1e9 + 5) == pytest.approx(7.5, rel=1e-14)
    for scale in (1e-8, 1e-200):
        model = lr.fit(np.multiply(X, scale), Y)
        assert model.slope == pytest.approx(1.4 / scale)
        assert model.p_values[1] == pytest.approx(0.0100505, abs=1e-7)
        assert lr.correlation(np.multiply(X, scale), Y) == pytest.approx(0.98**0.5)


@pytest.mark.parametrize("function", [lr.correlation, *FITS])
@pytest.mark.parametrize("x", [[0.1] * 3, [0] * 3, [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_predictor_is_refused(function, x):
    with pytest.raises(ValueError, match="x is constant"):
        function(x, [1, 2, 4])


@pytest.mark.parametrize(
    "twin", [lambda d: 1 - d, lambda c: c * 1.8 + 32, lambda c: c, lambda c: c / 7 + 1e9]
)
def test_dependent_columns_are_named(twin):
    table = pd.DataFrame({"first": [0, 1, 1, 0, 1, 0], "other": [3, 1, 4, 1, 5, 9]})
    table["second"] = twin(table["first"])
    for call in (lambda: lr.fit(table, range(6)), lambda: lr.vif(table)):
        with pytest.raises(ValueError, match="columns first, second are linearly dependent"):
            call()


@pytest.mark.parametrize(
    ("x", "y", "line", "undefined", "reason"),
    [
        ([1, 2], [3, 5], (1, 2), ["rse", "standard_errors", "p_values"], "degrees of freedom"),
        ([0.1, 0.2, 0.7], [0.4, 0.7, 2.2], (0.1, 3), ["t_values", "p_values"], "perfect"),
        (X, [0.1] * 4, (0.1, 0), ["r_squared", "p_values"], "constant"),
    ],
)
def test_undefined_statistics_raise_but_the_model_displays(x, y, line, undefined, reason):
    model = lr.fit(x, y)
    assert (model.intercept, model.slope) == pytest.approx(line)
    for statistic in undefined:
        with pytest.raises(ValueError, match=reason):
            getattr(model, statistic)
    assert reason in repr(model)
    assert "<table" in model._repr_html_()
    assert "The slope" in repr(steps.regression(x, y))


def test_new_cases_are_matched_by_name():
    table = pd.DataFrame({"a": [1, 2, 3, 5], "b": [1, 0, 4, 2], "note": list("wxyz")})
    model = lr.fit(table[["a", "b"]], 1 + 2 * table.a + 10 * table.b)
    assert_allclose(model.predict(table[["note", "b", "a"]]), [13, 5, 47, 31])
    for row in (table.iloc[2][::-1], {"b": 4, "a": 3}, [3, 4]):
        assert_allclose(model.predict(row), [47])
    with pytest.raises(ValueError, match=r"lack \['b'\]"):
        model.mean_interval(table[["a"]])
    with pytest.raises(ValueError, match="2 predictor"):
        model.predict([1, 2, 3])
    with pytest.raises(ValueError, match="coefficients"):
        lr.lin_reg(table[["a", "b"]], Y)


def test_one_number_can_be_predicted():
    assert MODEL.predict(5) == pytest.approx(7.5)
    assert MODEL.prediction_interval(5).shape == (1, 2)


def test_other_refusals_name_their_cause():
    for call, reason in [
        (lambda: MODEL.confidence_intervals(95), "such as 0.95"),
        (lambda: lr.load("irises"), "Choose from"),
        (lambda: lr.bootstrap(X, Y, resamples=0), "whole number"),
        (lambda: lr.r_squared([1, 1], [1, 2]), "constant"),
        (lambda: lr.mean([X, Y]), "one column"),
        (lambda: lr.fit(pd.DataFrame(np.c_[X, Y], columns=["a", "a"]), Y), "same name"),
        (lambda: lr.cooks_distance(lr.fit([0, 0, 0, 1], Y)), "leverage 1"),
    ]:
        with pytest.raises(ValueError, match=reason):
            call()


def test_names_stay_text_in_a_models_html():
    model = lr.fit(pd.Series(X, name="<i>"), pd.Series(Y, name="<b>"))
    assert "<i>" not in model._repr_html_()
    assert "<b>" not in model._repr_html_()
