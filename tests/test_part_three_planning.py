"""The planning lesson's results, against values from statsmodels and SciPy."""

import numpy as np
import pytest
from lesson_support import names_in, reference_values
from statsmodels.stats.multitest import multipletests

from linreg_helpers.widgets.studies import study_stream

VALUES = reference_values("planning")


@pytest.fixture
def lesson():
    return names_in("planning")


def test_power(lesson):
    power = VALUES["power_n50_slope0.5_sigma2_sx1"]
    assert lesson.exact_power(50, 0.5) == pytest.approx(power)
    assert lesson.significant.mean() == pytest.approx(power, abs=0.03)


def test_sample_sizes(lesson):
    enough = VALUES["n_for_80_percent_exact"]
    assert lesson.exact_power(enough - 1, 0.5) < 0.8 < lesson.exact_power(enough, 0.5)
    assert lesson.needed == np.ceil(VALUES["n_for_80_percent_normal_rule"])
    too_few = np.ceil(VALUES["wrong"]["n_from_1.96_alone"])
    assert lesson.exact_power(too_few, 0.5) == pytest.approx(VALUES["wrong"]["power_at_that_n"])


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
def test_exaggeration():
    cases = {case["truth"]: case for case in study_stream().data["cases"]}
    for truth, name in [(1, "1"), (0.5, "half")]:
        expected = VALUES[f"significant_results_when_truth_is_{name}_se"]
        for measure in ("power", "exaggeration"):
            assert cases[truth][measure] == pytest.approx(expected[measure])


def test_two_verdicts(lesson):
    assert lesson.p_difference == pytest.approx(VALUES["difference_25_se10_minus_10_se10_p"])


def test_holm(lesson):
    assert lesson.holm(np.array(VALUES["p_values"])) == pytest.approx(VALUES["holm"])
    for p in np.random.default_rng(0).uniform(0, 0.6, size=(3, 8)).round(2):
        assert lesson.holm(p) == pytest.approx(multipletests(p, method="holm")[1])
    assert lesson.raw_alarms == pytest.approx(
        VALUES["any_false_alarm_in_20_independent_tests"], abs=0.02
    )
