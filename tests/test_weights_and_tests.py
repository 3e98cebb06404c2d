"""Weighted fits, F tests, robust and clustered intervals, and what a model prints."""

import pickle
import re
import subprocess

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.metrics import r2_score

import linreg_helpers as lr

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]
PLANT = lr.load("stackloss")
CONDITIONS = PLANT[["air_flow", "water_temp", "acid_conc"]]
FIRMS = lr.load("grunfeld")


@pytest.fixture(
    params=[
        (n, k, intercept, weighted)
        for n, k in [(12, 1), (40, 3), (4500, 2), (130, 70)]
        for intercept in (True, False)
        for weighted in (True, False)
    ],
    ids=str,
)
def fits(request):
    """The same model, by the helpers and by statsmodels."""
    n, k, intercept, weighted = request.param
    rng = np.random.default_rng(n)
    x, weights = rng.normal(2, size=(n, k)), rng.uniform(0.1, 9, n)
    y = 1 + x.sum(axis=1) / n**0.5 + rng.normal(size=n) / np.sqrt(weights)
    design = sm.add_constant(x) if intercept else x
    ours = lr.fit(x, y, intercept, weights=weights if weighted else None)
    return ours, sm.WLS(y, design, weights if weighted else np.ones(n)).fit()


def test_every_statistic_agrees_with_statsmodels(fits):
    ours, theirs = fits
    peer, new_weights = theirs.model, np.array([0.5, 1, 4, 2, 7])
    rescaled = sm.OLS(peer.wendog, peer.wexog).fit().get_influence()
    new = theirs.get_prediction(peer.exog[:5], weights=new_weights)
    for found, right in [
        (ours.coefficients, theirs.params),
        (ours.covariance, theirs.cov_params()),
        (ours.standard_errors, theirs.bse),
        (ours.p_values, theirs.pvalues),
        (ours.confidence_intervals(), theirs.conf_int()),
        (ours.fitted, theirs.fittedvalues),
        (ours.residuals, theirs.resid),
        (ours.weighted_residuals, theirs.wresid),
        ([ours.rss, ours.rse**2], [theirs.ssr, theirs.scale]),
        (ours.r_squared, r2_score(ours.y, theirs.fittedvalues, sample_weight=peer.weights)),
        (lr.f_test(ours), [theirs.fvalue, theirs.f_pvalue, theirs.df_model, theirs.df_resid]),
        (ours.leverage, rescaled.hat_matrix_diag),
        (lr.cooks_distance(ours), rescaled.cooks_distance[0]),
        (ours.mean_interval(ours.x[:5]), new.conf_int()),
        (ours.prediction_interval(ours.x[:5], weights=new_weights), new.conf_int(obs=True)),
    ]:
        assert_allclose(found, right, rtol=1e-8, atol=1e-12)
    if ours.has_intercept:
        assert ours.adjusted_r_squared == pytest.approx(theirs.rsquared_adj)


@pytest.mark.parametrize("clustered", [False, True])
def test_robust_summaries_agree_with_statsmodels(fits, clustered):
    ours, theirs = fits
    groups = np.arange(ours.n) ** 2 % 7
    options = {"cov_type": "cluster", "groups": groups} if clustered else {"cov_type": "HC3"}
    right = theirs.get_robustcov_results(use_t=True, **options)
    found = lr.robust_summary(ours, [f"g{g}" for g in groups] if clustered else None, level=0.9)
    columns = [right.params, right.bse, right.conf_int(0.1), right.tvalues, right.pvalues]
    assert_allclose(found, np.column_stack(columns), rtol=1e-8, atol=1e-12)
    assert found.index.equals(ours.summary().index)
    assert found.columns.equals(ours.summary().columns)


def test_an_error_that_cancels_is_not_reported_as_precision():
    x = pd.get_dummies(FIRMS["firm"], drop_first=True).assign(year=FIRMS["year"])
    found = lr.robust_summary(lr.fit(x, FIRMS["invest"]), FIRMS["firm"].astype("category"))
    assert found.loc["IBM"].drop("estimate").isna().all()
    assert found.loc["year"].notna().all()


@pytest.mark.parametrize("unit", [1e-100, 1e100])
@pytest.mark.parametrize("copies", [1, 800])
def test_only_the_ratios_of_weights_matter(unit, copies):
    x, y, weights = (np.tile(column, copies) for column in (X, Y, [1.0, 5, 2, 9]))
    scaled, plain = lr.fit(x, y, weights=weights * unit), lr.fit(x, y, weights=weights)
    assert_allclose(scaled.summary(), plain.summary(), rtol=1e-9)
    assert_allclose(
        scaled.prediction_interval(X, weights=unit), plain.prediction_interval(X, weights=1)
    )


@pytest.mark.parametrize("weights", [None, 1 / PLANT["air_flow"]])
@pytest.mark.parametrize("columns", [CONDITIONS[["acid_conc"]], CONDITIONS.sum(axis=1) / 3 + 1e6])
def test_f_between_nested_models_agrees_with_statsmodels(columns, weights):
    y = PLANT["stack_loss"]
    ours = [lr.fit(x, y, weights=weights) for x in (CONDITIONS, columns)]
    large, small = (
        sm.WLS(y, sm.add_constant(x), 1 if weights is None else weights).fit()
        for x in (CONDITIONS, columns)
    )
    assert lr.f_test(*ours) == pytest.approx((*large.compare_f_test(small), large.df_resid))


def test_models_that_are_not_nested_are_refused():
    y, air = PLANT["stack_loss"], PLANT["air_flow"]
    large = lr.fit(CONDITIONS, y)
    for first, second, reason in [
        (large, lr.fit(air**2, y), "cannot all be made from"),
        (lr.fit(CONDITIONS, y, intercept=False), lr.fit(air, y), "cannot all be made from"),
        (large, lr.fit(air, np.log(y)), "same response"),
        (large, lr.fit(air[1:], y[1:]), "on 20 rows"),
        (large, lr.fit(air, y, weights=air), "weights differ"),
        (lr.fit(air, y), large, "first must have more"),
        (large, large, "first must have more"),
        (large, ["air_flow"], "from lr.fit"),
        (lr.fit(X, X), None, "perfect"),
    ]:
        with pytest.raises(ValueError, match=reason):
            lr.f_test(first, second)


def test_bad_weights_and_clusters_are_refused():
    x, shuffled = pd.Series(X), pd.Series([1, 1, 2, 2])[::-1]
    model, weighted = lr.fit(x, Y), lr.fit(x, Y, weights=X)
    for call, reason in [
        (lambda: lr.fit(X, Y, weights=[1, 0, -1, 1]), "2 of the weights"),
        (lambda: lr.fit(X, Y, weights=[1, np.nan, 1, 1]), "weights has 1 missing"),
        (lambda: lr.fit(X, Y, weights=2), "for 4 rows"),
        (lambda: lr.fit(x, Y, weights=shuffled), "row labels"),
        (lambda: lr.fit(X, Y, [1, 2, 3, 4]), "weights="),
        (lambda: weighted.prediction_interval(5), "depends on its weight"),
        (lambda: weighted.prediction_interval(x, weights=shuffled), "row labels"),
        (lambda: lr.robust_summary(model, "firm"), "one column"),
        (lambda: lr.robust_summary(model, [1, 2]), "for 4 rows"),
        (lambda: lr.robust_summary(model, shuffled), "row labels"),
        (lambda: lr.robust_summary(model, ["a", None, "b", "b"]), "1 missing"),
        (lambda: lr.robust_summary(model, [1, 1, 1, 1]), "same cluster"),
        (lambda: lr.robust_summary(lr.fit(X, X)), "perfect"),
        (lambda: lr.fit([1, 2], [3, 5]).t_star(), "no degrees of freedom"),
        (lambda: lr.fit([1, 2], [3, 5]).adjusted_r_squared, "no degrees of freedom"),
        (lambda: lr.lin_reg(np.multiply(X, 1e-200), Y), "smaller units"),
    ]:
        with pytest.raises(ValueError, match=reason):
            call()


def test_a_model_does_not_follow_later_changes_to_its_weights():
    weights = np.ones(4)
    model = lr.fit(X, Y, weights=weights)
    weights[0] = 9
    assert_allclose(model.leverage, [0.7, 0.3, 0.3, 0.7])


def test_errors_and_vifs_are_labelled_and_still_arrays():
    model = lr.fit(CONDITIONS, PLANT["stack_loss"])
    for found, names in [
        (lr.robust_standard_errors(model), model.names),
        (lr.vif(CONDITIONS), model.names[1:]),
    ]:
        plain = np.array(found)
        for shown in (repr(found), str(found.round(1))):
            assert [line.split()[0] for line in shown.splitlines()] == names
        assert found["acid_conc"] == found[-1] == plain[-1]
        assert type(found.max()) is np.float64
        for use in [
            lambda a: a[::-1],
            lambda a: a[:, None] * 2,
            lambda a: a[a > a.min()],
            lambda a: (np.sqrt(a), np.sort(a), a @ a, list(a)),
            lambda a: pd.Series(a, index=range(5, 5 + len(a))),
            lambda a: pd.DataFrame({"a": a}),
            lambda a: pickle.loads(pickle.dumps(a)),
        ]:
            assert repr(use(found)) == repr(use(plain))
        with pytest.raises(KeyError, match="air_flow"):
            found["air"]
        found.sort()
        assert "acid_conc" not in repr(found)


def test_the_printout_ends_as_rs_summary_does():
    assert repr(lr.fit(CONDITIONS, PLANT["stack_loss"])).splitlines()[-3:] == [
        "Residual standard error: 3.243 on 17 degrees of freedom",
        "Multiple R-squared: 0.9136, Adjusted R-squared: 0.8983",
        "F-statistic: 59.9 on 3 and 17 DF, p-value: 3.016e-09",
    ]


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "x", "y", "weights"),
    [
        ("stackloss", ["air_flow", "water_temp", "acid_conc"], "stack_loss", None),
        ("engel", ["income"], "food", "income"),
        ("iris", ["sepal_width"], "sepal_length", None),
        ("automobile", ["height"], "price", None),
    ],
)
def test_the_printout_agrees_with_r_itself(name, x, y, weights):
    table = lr.load(name).dropna(subset=[y])
    script = (
        f"summary(lm({y} ~ {' + '.join(x)}, read.csv(file('stdin')), "
        f"weights = {weights or 'NULL'}))"
    )
    printed = subprocess.check_output(["Rscript", "-e", script], input=table.to_csv(), text=True)
    right = [re.sub(r"\s+", " ", line).strip() for line in printed.strip().splitlines()[-3:]]
    model = lr.fit(table[x], table[y], weights=table[weights] if weights else None)
    assert repr(model).splitlines()[-3:] == right
