"""The dependence lesson's results and its figure, against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from lesson_support import names_in, reference_values
from test_figures import figure  # noqa: F401

from linreg_helpers.widgets import clustered

VALUES = reference_values("dependence")


@pytest.fixture
def lesson():
    return names_in("dependence")


def test_the_design_effect_and_the_cars(lesson):
    assert lesson.effect == pytest.approx(VALUES["design_effect_size20_icc0.1"])
    se = lesson.cluster_se(lesson.power, lesson.price, lesson.maker)
    interval = lesson.by_maker.loc["horsepower", ["low", "high"]]
    assert [se, *interval] == pytest.approx(VALUES["cars_by_maker_CR1_se_and_interval"])


def test_the_firms(lesson):
    value = lesson.by_firm.loc["value"]
    assert value["estimate"] == pytest.approx(VALUES["grunfeld_11_firms_value_slope"])
    errors = {"usual": lesson.pooled.standard_errors[1], "cluster_CR1": value["se"]}
    assert errors == pytest.approx(VALUES["grunfeld_value_se"])
    assert [value["low"], value["high"]] == pytest.approx(VALUES["grunfeld_value_interval_t_10_df"])
    within = [lesson.short.coefficients[0], lesson.mended]
    assert within == pytest.approx(VALUES["grunfeld_fixed_effects_value_and_usual_se"])
    forgetful = lesson.lr.fit(lesson.within[lesson.inputs], lesson.within["invest"])
    wrong = VALUES["wrong"]["demeaned_se_forgetting_firm_df"]
    assert forgetful.standard_errors[1] == pytest.approx(wrong)


def test_the_nile(lesson):
    trend, step = lesson.trend, lesson.step
    assert [trend.slope, trend.standard_errors[1]] == pytest.approx(
        VALUES["nile_trend_and_usual_se"]
    )
    found = [lesson.lag_one(trend.residuals), sm.stats.durbin_watson(trend.residuals)]
    assert found == pytest.approx(VALUES["nile_lag1_and_durbin_watson"])
    found = [step.slope, sm.stats.durbin_watson(step.residuals)]
    assert found == pytest.approx(VALUES["nile_step_at_1899_and_durbin_watson"])
    se = lesson.newey_west(lesson.year, lesson.flow, 4)
    both = {"plain": se, "corrected": se * np.sqrt(100 / 98)}
    assert both == pytest.approx(VALUES["nile_newey_west_4_lags_se"])


@pytest.mark.parametrize("lags", [0, 2, 8])
def test_newey_west_at_other_lags(lesson, lags):
    model = sm.OLS(lesson.flow, sm.add_constant(lesson.year))
    right = model.fit(cov_type="HAC", cov_kwds={"maxlags": lags}).bse[1]
    assert lesson.newey_west(lesson.year, lesson.flow, lags) == pytest.approx(right)


def covered(size, rho, samples):
    """How many of the figure's first samples each of statsmodels' intervals covers."""
    cluster = np.arange(120) // size
    x, counts = 4 * cluster / cluster.max(), np.zeros(3)
    kinds = [{}, {"cov_type": "HC3"}, {"cov_type": "cluster", "cov_kwds": {"groups": cluster}}]
    for shared, own in zip(*clustered.noise()[:, :samples], strict=True):
        y = 10 + x + np.sqrt(rho) * shared[cluster] + np.sqrt(1 - rho) * own
        model = sm.OLS(y, sm.add_constant(x))
        intervals = [model.fit(use_t=True, **kind).conf_int()[1] for kind in kinds]
        counts += [low <= 1 <= high for low, high in intervals]
    return counts


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
def test_the_figures_coverage_and_what_the_lesson_says_of_it():
    decks = clustered.shared_errors().data["decks"]
    counts = np.array([[deck["covered"] for deck in row] for row in decks])
    assert list(counts[3, 2, :, 9]) == list(covered(30, 0.3, 200))
    final = counts[..., -1] / 1000
    assert np.abs(final[..., 0] - final[..., 1]).max() < 0.03  # HC3 is no help
    assert final[3, 1, 0] < final[1, 3, 0]  # large clusters with little correlation are worse
    assert final[3, 0, 2] < 0.92 < final[3, 0, 0]  # four clusters are too few


@pytest.mark.xdist_group("site")
def test_the_figure_by_keyboard(figure):  # noqa: F811
    record = figure("dependence")
    record.keys("Correlation", "End")
    record.keys("Cluster size", "ArrowLeft")
    record.keys("Samples", "Home", "ArrowRight")
    usual, hc3, by_cluster = 100 * covered(4, 0.6, 60) / 60
    record.shows(usual_coverage=usual, HC3_coverage=hc3, clustered_coverage=by_cluster)
    record.shows(effect=2.8, worth=120 / 2.8)
