"""The weights lesson's results and its figure, against statsmodels, SciPy and scikit-learn."""

import numpy as np
import pytest
from lesson_support import names_in, reference_values
from scipy import optimize
from sklearn.linear_model import QuantileRegressor
from test_figures import figure, ols  # noqa: F401

import linreg_helpers as lr
from linreg_helpers.widgets.losses import three_losses

VALUES = reference_values("weights")


@pytest.fixture
def lesson():
    return names_in("weights")


def test_engels_weighted_line(lesson):
    right = VALUES["engel_wls_weights_1_over_income2"]
    ours = lesson.weighted_fit(lesson.X, lesson.food, 1 / lesson.income**2)
    assert ours == pytest.approx(list(right["coefficients"].values()))
    assert lesson.weighted.standard_errors[1] == pytest.approx(right["slope_se"])
    assert lesson.weighted.rse == pytest.approx(right["scale"])
    interval = 2000 * lesson.shares.prediction_interval(1 / 2000)[0]
    assert interval == pytest.approx(VALUES["engel_wls_prediction_interval_at_2000"])


def test_wrong_weights(lesson):
    wrong, income = VALUES["wrong"], lesson.income
    for name, weights in [("1_over_sd", 1 / income), ("variance", income**2)]:
        slope = lesson.weighted_fit(lesson.X, lesson.food, weights)[1]
        assert slope == pytest.approx(wrong[f"slope_weights_{name}"])
    assert lesson.slip == pytest.approx(wrong["slope_polyfit_given_1_over_variance"])
    own = lr.fit(income, lesson.food, weights=1 / lesson.plain.residuals**2)
    assert own.standard_errors[1] == pytest.approx(wrong["slope_se_weights_1_over_own_residual2"])


def test_hubers_fit_of_the_plant(lesson):
    right = VALUES["stackloss_huber_1.345_scale_median_abs_over_0.6745"]
    assert lesson.huber == pytest.approx(list(right["coefficients"].values()), rel=1e-5)
    assert lesson.corner / 1.345 == pytest.approx(right["scale"], rel=1e-5)
    assert list(np.flatnonzero(lesson.votes < 1) + 1) == right["rows_from_1_with_weight_below_1"]


def test_quantile_lines(lesson):
    for level, line in VALUES["engel_quantile_lines"].items():
        assert lesson.lines[float(level)] == pytest.approx(line, rel=1e-4)


def library_lines(x, y):
    squares = ols(x, y).params
    huber = optimize.least_squares(lambda b: y - b[0] - b[1] * x, squares, loss="huber", ftol=1e-14)
    median = QuantileRegressor(alpha=0).fit(x[:, None], y)
    return squares, huber.x, [median.intercept_, median.coef_[0]]


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
def test_every_line_of_the_figure_and_what_the_lesson_says_of_it():
    data = three_losses().data
    lines = np.array([[[f["line"] for f in fits] for fits in row] for row in data["fits"]])
    for i, j in np.ndindex(lines.shape[:2]):
        x, y = np.append(data["x"], data["places"][i]), np.append(data["y"], data["heights"][j])
        assert lines[i, j] == pytest.approx(np.array(library_lines(x, y)), abs=1e-3)
    near, far = lines[1, :, :, 1], lines[-1, :, :, 1]
    assert list(near[-1] == near[-2]) == [False, True, True]  # only squares keep following
    assert np.all(far[0] < 0) and data["without"][1] > 0.5  # leverage captures all three


@pytest.mark.xdist_group("site")
def test_the_figure_by_keyboard(figure):  # noqa: F811
    losses = figure("weights")
    losses.keys("point’s y", "End")
    losses.keys("point’s x", "ArrowRight")
    x, y = np.append(losses.data["x"], 12), np.append(losses.data["y"], 20)
    for name, (intercept, slope) in zip(losses.data["names"], library_lines(x, y), strict=True):
        losses.choose(name)
        miss = 20 - intercept - slope * 12
        losses.shows(slope=slope, miss=miss, weight=1 if name == "squares" else 1 / miss)
