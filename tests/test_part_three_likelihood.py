"""The likelihood lesson's results, against values from statsmodels and SciPy."""

import pytest
from lesson_support import names_in, reference_values

VALUES = reference_values("likelihood")


@pytest.fixture
def lesson():
    return names_in("likelihood")


def test_the_two_recipes(lesson):
    found = {"least_squares": lesson.w @ lesson.w, "end_points": lesson.c @ lesson.c}
    assert found == pytest.approx(VALUES["seven_slope_variance_over_sigma2"])


def test_the_peak(lesson):
    line = lesson.line
    assert lesson.peak(line) == pytest.approx(VALUES["seven_log_likelihood"])
    assert [lesson.sigma_ml, line.rse] == pytest.approx(VALUES["seven_sigma_mle_and_rse"])
    with_rse = lesson.log_likelihood(line.residuals, line.rse)
    assert with_rse == pytest.approx(VALUES["wrong"]["log_likelihood_with_rse"])


def test_the_criteria_count_sigma(lesson):
    aic, bic, _ = lesson.criteria(lesson.line).values()
    assert [aic, bic] == pytest.approx(VALUES["seven_aic_bic_counting_sigma_as_R_does"])
    assert aic - 2 == pytest.approx(VALUES["seven_aic_bic_statsmodels"][0])


def test_engels_budgets(lesson):
    found = {
        "francs": lesson.criteria(lesson.in_francs)["AIC"],
        "logs_with_jacobian": lesson.converted,
    }
    assert found == pytest.approx(VALUES["engel_aic_counting_sigma"])
    unconverted = lesson.criteria(lesson.in_logs)["AIC"]
    assert unconverted == pytest.approx(VALUES["wrong"]["engel_aic_logs_without_jacobian"])


def test_the_posterior(lesson):
    found = [lesson.centre, lesson.width]
    assert found == pytest.approx(VALUES["seven_posterior_mean_sd_sigma2_prior1"])
    assert lesson.share * lesson.line.slope == pytest.approx(VALUES["seven_ridge_slope_alpha4"])
