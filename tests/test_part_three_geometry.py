"""The geometry lesson's results, against values from statsmodels and SciPy."""

import numpy as np
import pytest
import statsmodels.api as sm
from lesson_support import names_in, reference_values

VALUES = reference_values("geometry")
COLUMNS = {"AIRFLOW": "air_flow", "WATERTEMP": "water_temp", "ACIDCONC": "acid_conc"}


@pytest.fixture
def lesson():
    return names_in("geometry")


def test_the_seven_points(lesson):
    assert np.degrees(np.arccos(lesson.cosine)) == pytest.approx(VALUES["seven_angle_degrees"])
    assert lesson.seven == pytest.approx(np.array(VALUES["seven_covariance_of_estimates"]))
    uncentred = 1 - lesson.forced.rss / (lesson.y @ lesson.y)
    assert uncentred == pytest.approx(VALUES["wrong"]["seven_r2_no_intercept_uncentred"])


@pytest.mark.parametrize(
    ("table", "acid_p"),
    [("sequential_ss", "acid_p_right"), ("sequential_ss_reversed", "acid_p_read_from_first_row")],
)
def test_sequential_sums(lesson, table, acid_p):
    sums = dict(VALUES[f"stackloss_{table}"])
    assert lesson.full.rss == pytest.approx(sums.pop("Residual"))
    found = lesson.sequential([COLUMNS[name] for name in sums])
    assert list(found["SS"]) == pytest.approx(list(sums.values()))
    assert found.loc["acid_conc", "p"] == pytest.approx(VALUES["wrong"][acid_p])


def test_partial_sums(lesson):
    assert lesson.rises == pytest.approx([VALUES["stackloss_partial_ss"][c] for c in COLUMNS])
    assert sum(lesson.rises) == pytest.approx(VALUES["wrong"]["partial_ss_added_up"])
    explained = lesson.rss_of([]) - lesson.full.rss
    assert explained == pytest.approx(VALUES["wrong"]["explained_ss_right"])


def test_the_hat_matrix(lesson):
    assert np.trace(lesson.H) == pytest.approx(VALUES["stackloss_trace_of_hat"])
    rmse = np.sqrt(np.mean(lesson.left_out**2))
    assert rmse == pytest.approx(VALUES["stackloss_leave_one_out_rmse"])


def test_the_penguins(lesson):
    assert [lesson.f, *lesson.table["df"]] == pytest.approx(VALUES["penguin_one_way_F_df"])
    found = [lesson.c @ lesson.slopes.coefficients, lesson.se]
    assert found == pytest.approx(VALUES["gentoo_slope_and_se"])
    parts = lesson.slopes.standard_errors[lesson.c == 1]
    assert np.hypot(*parts) == pytest.approx(VALUES["wrong"]["gentoo_se_without_covariance"])
    assert parts.sum() == pytest.approx(VALUES["wrong"]["gentoo_se_by_adding_ses"])


def test_what_the_lesson_says_of_statsmodels(lesson):
    fit = sm.OLS.from_formula(f"stack_loss ~ {' + '.join(lesson.inputs)}", lesson.plant).fit()
    by_default = sm.stats.anova_lm(fit).sum_sq[lesson.inputs]
    assert list(by_default) == pytest.approx(list(lesson.sequential(lesson.inputs)["SS"]))
    for kind in (2, 3):
        partial = sm.stats.anova_lm(fit, typ=kind).sum_sq[lesson.inputs]
        assert list(partial) == pytest.approx(lesson.rises)
