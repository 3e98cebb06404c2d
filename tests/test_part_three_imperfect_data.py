"""The lesson on noisy and missing data, against values from statsmodels and SciPy."""

import numpy as np
import pytest
import statsmodels.api as sm
from lesson_support import names_in, reference_values
from sets_support import solution
from statsmodels.imputation.bayes_mi import MI

import linreg_helpers as lr

VALUES = reference_values("imperfect_data")


@pytest.fixture
def lesson():
    return names_in("imperfect_data")


def described(model):
    return {"n": model.n, "slope": model.slope, "se": model.standard_errors[1]}


def test_attenuation(lesson):
    assert lesson.reliability == pytest.approx(VALUES["reliability_64_36"])
    assert lesson.truth == pytest.approx(VALUES["attenuated_slope_from_2"])
    assert lesson.noisy_x.slope == pytest.approx(VALUES["attenuated_slope_from_2"], abs=0.05)
    assert lesson.noisy_x.rse**2 == pytest.approx(VALUES["residual_variance_from_25"], rel=0.06)


def test_the_noisy_confounder(lesson):
    _, chess, test = lesson.models["the test"].coefficients
    assert [test, chess] == pytest.approx(VALUES["noisy_confounder_slopes_truth_1_0"], abs=0.04)


def test_the_cars(lesson):
    assert described(lesson.complete) == pytest.approx(
        VALUES["cars_losses_on_height_complete_cases"]
    )
    priced = lesson.cars["price"].notna().to_numpy()  # the reference leaves out the other cars
    for name, filled in [("with_mean", lesson.with_mean), ("from_line", lesson.from_line)]:
        model = lr.fit(lesson.height[priced], filled[priced])
        assert described(model) == pytest.approx(VALUES["wrong"][f"losses_filled_{name}"])


def test_pooling_agrees_with_statsmodels(lesson):
    class Replay:
        """Hands statsmodels the lesson's filled copies in turn."""

        data, copies = None, iter(lesson.copies)

        def update(self):
            self.data = next(self.copies)

    theirs = MI(
        Replay(),
        sm.OLS,
        model_args_fn=lambda x: (lesson.y, sm.add_constant(x)),
        burn=0,
        skip=0,
        nrep=len(lesson.copies),
    ).fit()
    assert lesson.pool(lesson.copies, lesson.y) == pytest.approx((theirs.params[1], theirs.bse[1]))


def test_the_sets_key_pools_by_rubins_rules():
    key = solution("imperfect_data").key
    inputs = VALUES["rubin_inputs"]
    expected = key.questions["pool"].expected(
        np.array(inputs["estimates"]), np.array(inputs["ses"])
    )
    assert expected.right == pytest.approx(VALUES["rubin_estimate_and_se"])
    assert expected.wrongs[0].value[1] == pytest.approx(VALUES["wrong"]["rubin_se_without_between"])
