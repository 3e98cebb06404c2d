"""The logistic lesson's results, against values from statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from lesson_support import names_in, reference_values
from sets_support import FEW_IDS, paper

VALUES = reference_values("logistic")
WRONG = VALUES["wrong"]


@pytest.fixture
def lesson():
    return names_in("logistic")


def test_the_fit(lesson):
    expected = VALUES["adelie_male_on_kg"]
    assert len(lesson.male) == expected["n"]
    assert lesson.b == pytest.approx(list(expected["coefficients"].values()))
    assert np.diag(lesson.covariance) ** 0.5 == pytest.approx(list(expected["se"].values()))
    interval = [lesson.middle, lesson.low, lesson.high]
    assert interval == pytest.approx(VALUES["chance_at_4kg_and_interval"], rel=1e-5)


def test_the_scores(lesson):
    male, chances = lesson.male, lesson.chances
    deviances = [lesson.deviance(male, chances), lesson.deviance(male, male.mean())]
    assert deviances == pytest.approx(VALUES["deviance_and_null_deviance"])
    scores = [
        deviances[0] / (2 * len(male)),
        np.mean((male - chances) ** 2),
        np.mean((chances > 0.5) == male),
    ]
    assert scores == pytest.approx(VALUES["log_loss_brier_accuracy"])


def test_the_traps(lesson):
    slope = lesson.default.coef_[0, 0]
    assert slope == pytest.approx(WRONG["sklearn_default_penalty_slope"], rel=1e-3)
    outside = (lesson.line.fitted < 0) | (lesson.line.fitted > 1)
    assert outside.sum() == WRONG["straight_line_fits_outside_0_1"]
    assert lesson.logistic(lesson.b @ [1, 3.6]) == pytest.approx(WRONG["chance_at_3.6kg_right"])


def test_separation(lesson):
    separated = np.all((lesson.X_two @ lesson.b_two > 0) == lesson.gentoo)
    assert separated == VALUES["gentoo_and_adelie_separated_by_depth_and_mass"]


def test_the_sets_key_agrees_with_statsmodels():
    for student in FEW_IDS:
        dealt = paper("logistic", student)
        birds = dealt.tables["penguins"]
        theirs = sm.Logit(birds.male, sm.add_constant(birds.kg)).fit(disp=False)
        assert dealt.expected["fitted_slope"][0].right == pytest.approx(theirs.params["kg"])
