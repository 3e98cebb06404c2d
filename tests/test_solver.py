"""The solver on long and wide tables, and what a fit imports."""

import subprocess
import sys

import exact
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import linreg_helpers as lr


def test_scipy_waits_until_a_t_value_is_needed():
    script = """
import sys
import linreg_helpers as lr
x, y = [1, 2, 3, 4] * 800, [2, 3, 5, 6] * 800
for model in lr.fit(x[:4], y[:4]), lr.fit(x, y, weights=x):
    model.predict(5), model.standard_errors, model.adjusted_r_squared, model.covariance
    lr.cooks_distance(model), lr.robust_standard_errors(model)
lr.lin_reg(x, y), lr.vif(x), lr.bootstrap(x, y, 5)
print("scipy" in sys.modules, "pandas" in sys.modules)
model.t_star()
print("scipy" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False", "False", "True"]


@pytest.mark.parametrize("overlap", [1, 3e-2, 1e-3, 1e-5])
@pytest.mark.parametrize("unit", [1e-158, 1, 1e140])
def test_a_long_table_keeps_its_digits_however_its_columns_overlap(overlap, unit):
    first, other, noise = np.random.default_rng(0).normal(size=(3, 20))
    columns = [(first + 1e3) * unit, first + overlap * other]
    y = 5 + first + other + noise
    # Repeating every row changes no coefficient.
    model = lr.fit(np.tile(np.column_stack(columns), (250, 1)), np.tile(y, 250))
    assert_allclose(model.coefficients, exact.coefficients(columns, y), rtol=1e-10)


@pytest.mark.parametrize("unit", [1e-200, 1e140])
@pytest.mark.parametrize("n", [70, 400])
def test_a_wide_table_takes_any_units(n, unit):
    x, y = np.split(np.random.default_rng(0).normal(size=(n, 61)), [60], axis=1)
    assert_allclose(lr.fit(x * unit, y).t_values, sm.OLS(y, sm.add_constant(x)).fit().tvalues)
    x[:, 50] = x[:, 3] - x[:, 40]
    with pytest.raises(ValueError, match="columns x4, x41, x51 are linearly dependent"):
        lr.fit(x * unit, y)


def test_a_long_table_is_refused_or_perfect_as_a_short_one_is():
    a, b = np.random.default_rng(0).normal(size=(2, 5000))
    assert lr.fit(a, 3 * a + 1).rss == 0
    with pytest.raises(ValueError, match="x2 is constant"):
        lr.fit(np.column_stack([a, 0.1 + 1e-17 * b]), b)
    with pytest.raises(ValueError, match="x1, x2 are linearly dependent"):
        lr.fit(np.column_stack([a, a / 7 + 1e9]), b)
