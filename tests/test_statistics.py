import json
from pathlib import Path

import exact
import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.datasets import load_iris
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg_helpers as lr

REFERENCE = json.loads((Path(__file__).parent / "reference_values.json").read_text())
EXAMPLES = {
    "seven_points": ("seven_points", "x", "y"),
    "iris_petal_width_on_length": ("iris", "petal_length", "petal_width"),
    "automobile_price_on_horsepower": ("automobile", "horsepower", "price"),
}
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def simulated(seed, n, k):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, k)) + rng.normal(size=(n, 1)) + rng.uniform(-5, 5, k)
    return x, 3 + x @ rng.normal(size=k) + rng.normal(size=n)


@pytest.mark.parametrize("example", EXAMPLES)
def test_reference_values(example):
    name, x_name, y_name = EXAMPLES[example]
    table = lr.load(name).dropna(subset=[x_name, y_name])
    x, y, right = table[x_name], table[y_name], REFERENCE[example]
    model = lr.fit(x, y)
    found = {
        "n": model.n,
        "mean_x": lr.mean(x),
        "var_y": lr.variance(y),
        "cov": lr.covariance(x, y),
        "r": lr.correlation(x, y),
        "intercept": lr.lin_reg(x, y)[0],
        "slope": model.slope,
        "rss": model.rss,
        "rse": model.rse,
        "r2": model.r_squared,
        "se": model.standard_errors,
        "t": model.t_values,
        "p": model.p_values,
        "t_star_95": model.t_star(),
        "ci_95": model.confidence_intervals(),
    }
    if "test_mse" in right:
        test = lr.load(f"{name}_test")
        found["test_mse"] = lr.mse(test[y_name], model.predict(test))
        found["test_mae"] = lr.mae(test[y_name], model.predict(test))
    for statistic, value in found.items():
        assert_allclose(value, right[statistic], rtol=1e-11, err_msg=statistic)


@quick
@given(st.integers(0, 10**6), st.sampled_from([9, 40, 5000]), st.integers(1, 5), st.booleans())
def test_a_fit_agrees_with_statsmodels(seed, n, k, intercept):
    x, y = simulated(seed, n, k)
    design = sm.add_constant(x) if intercept else x
    ours, theirs = lr.fit(x, y, intercept=intercept), sm.OLS(y, design).fit()
    influence, new = theirs.get_influence(), theirs.get_prediction(design[:3] * 1)
    for found, right in [
        (ours.coefficients, theirs.params),
        (ours.standard_errors, theirs.bse),
        (ours.p_values, theirs.pvalues),
        (ours.confidence_intervals(0.9), theirs.conf_int(0.1)),
        (ours.fitted, theirs.fittedvalues),
        (ours.residuals, theirs.resid),
        (ours.leverage, influence.hat_matrix_diag),
        (ours.r_squared, metrics.r2_score(y, theirs.fittedvalues)),
        (ours.mean_interval(x[:3]), new.conf_int()),
        (ours.prediction_interval(x[:3], 0.8), new.conf_int(obs=True, alpha=0.2)),
        (lr.cooks_distance(ours), influence.cooks_distance[0]),
        (lr.robust_standard_errors(ours), theirs.HC3_se),
    ]:
        assert_allclose(found, right, rtol=1e-8, atol=1e-10)


@quick
@given(
    st.lists(st.tuples(st.integers(-999, 999), st.integers(-999, 999)), min_size=2, max_size=20),
    st.sampled_from([0, 1e6, 1e9]),
    st.sampled_from([2.0**-400, 1e-8, 1, 1e12]),
)
def test_a_line_agrees_with_exact_fractions(points, offset, scale):
    x, y = np.array([(-1000, 7), *points], dtype=float).T
    x = (x + offset) * scale
    unit = y.std() / np.ptp(x) + 1e-300
    assert lr.variance(x) == pytest.approx(float(exact.covariance(x, x)), rel=1e-13, abs=0)
    slope = exact.covariance(x, y) / exact.covariance(x, x)
    assert lr.lin_reg(x, y)[1] == pytest.approx(float(slope), rel=1e-12, abs=1e-13 * unit)


def test_an_ill_conditioned_polynomial_keeps_its_digits():
    x = np.arange(21.0)
    columns = [x**power for power in range(1, 6)]
    y = sum(columns) + 1 + 1000 * np.cos(x)
    found = lr.fit(np.column_stack(columns), y).coefficients
    assert_allclose(found, exact.coefficients(columns, y), rtol=1e-9)


def test_predictors_in_very_different_units_are_all_kept():
    model = lr.fit([[1e7, 0], [2e7, 1], [3e7, 1], [4e7, 0]], [1, 7, 8, 4])
    assert_allclose(model.coefficients[1:], [1e-7, 5])


def test_metrics_agree_with_scikit_learn():
    y, y_hat = np.random.default_rng(1).normal(size=(2, 30))
    assert lr.mae(y, y_hat) == pytest.approx(metrics.mean_absolute_error(y, y_hat))
    assert lr.rmse(y, y_hat) == pytest.approx(metrics.root_mean_squared_error(y, y_hat))
    assert lr.r_squared(y, y_hat) == pytest.approx(metrics.r2_score(y, y_hat))


def test_vif_agrees_with_statsmodels():
    x, _ = simulated(2, 50, 4)
    right = [variance_inflation_factor(sm.add_constant(x), j) for j in range(1, 5)]
    assert_allclose(lr.vif(x), right)


@pytest.mark.parametrize("k", [1, 3])
def test_each_bootstrap_row_is_a_fit_of_resampled_pairs(k):
    x, y = simulated(3, 30, k)
    resamples = np.random.default_rng(5).integers(30, size=(20, 30), dtype=np.int32)
    right = [sm.OLS(y[rows], sm.add_constant(x[rows])).fit().params for rows in resamples]
    assert_allclose(lr.bootstrap(x, y, resamples=20, seed=5), right, rtol=1e-9)


def test_degenerate_resamples_are_redrawn():
    slopes = lr.bootstrap([0, 0, 1], [1, 3, 7], resamples=500)[:, 1]
    assert set(slopes.round(9)) == {4, 5, 6}


def test_resamples_that_miss_a_far_point_are_kept():
    slopes = lr.bootstrap([1, 2, 3, 4, 1e9], [2, 4, 6, 8, 0], resamples=600)[:, 1]
    assert np.mean(np.isclose(slopes, 2)) == pytest.approx(0.8**5, abs=0.06)


def test_a_bootstrap_that_cannot_succeed_is_refused():
    with pytest.raises(ValueError, match="too few distinct rows"):
        lr.bootstrap(*simulated(0, 14, 13), resamples=5)


def test_bundled_iris_is_scikit_learns():
    theirs, ours = load_iris(), lr.load("iris")
    assert (ours.iloc[:, :4].to_numpy() == theirs.data).all()
    assert list(ours.species) == list(theirs.target_names[theirs.target])


@pytest.mark.parametrize("name", ["stackloss", "grunfeld", "nile"])
def test_bundled_data_are_statsmodels(name):
    theirs = getattr(sm.datasets, name).load_pandas().data.rename(columns=str.lower)
    ours = lr.load(name).rename(columns=lambda column: column.replace("_", ""))
    assert ours.to_dict("list") == theirs.to_dict("list")


def test_a_model_does_not_follow_later_changes_to_its_data():
    x, y = np.array([1.0, 2, 3, 4]), np.array([2.0, 3, 5, 6])
    model = lr.fit(x, y)
    x[:], y[:] = 0, 0
    assert_allclose(model.residuals, [0.1, -0.3, 0.3, -0.1])
