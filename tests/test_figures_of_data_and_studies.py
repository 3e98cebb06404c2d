"""Moves the figures of imperfect_data, planning and logistic, and checks what they show."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from test_figures import figure, ols  # noqa: F401

pytestmark = pytest.mark.xdist_group("site")


def test_spoiled_data(figure):  # noqa: F811
    spoiled = figure("imperfect_data")
    x, y, noise = (np.array(spoiled.data[name]) for name in ("x", "y", "noise"))
    spoiled.keys("How much", "ArrowRight")
    spoiled.shows(slope=ols(x, y + 12 * noise).params[1])
    spoiled.choose("hide by y")
    kept = np.argsort(y)[:100]
    spoiled.shows(slope=ols(x[kept], y[kept]).params[1], se=ols(x[kept], y[kept]).bse[1])
    assert spoiled.root.locator("path.dot.blue").get_attribute("d").count("M") == 100
    spoiled.choose("blur x")
    spoiled.shows(slope=ols(x + 6 * noise, y).params[1], theory=1.28)
    average = spoiled.root.locator('[data-value="average"]').inner_text()
    assert float(average) == pytest.approx(1.28, abs=0.015)


def test_study_stream(figure):  # noqa: F811
    stream = figure("planning")
    stream.press("Run 100")
    stream.keys("Truth", "ArrowLeft")
    estimates = 0.5 + np.array(stream.data["errors"][:130])
    stream.shows(mean=estimates.mean(), power=100 * stats.foldnorm.sf(1.96, 0.5))
    stream.choose("significant")
    sizes = np.abs(estimates[np.abs(estimates) > stats.norm.ppf(0.975)])
    stream.shows(significant=len(sizes), ratio=sizes.mean() / 0.5)
    assert stream.root.locator("path.dot.blue").count() == 0


def test_s_curve(figure):  # noqa: F811
    curve = figure("logistic")
    model = sm.Logit(curve.data["y"], sm.add_constant(curve.data["x"]))
    curve.press("Show the best curve")
    curve.shows(loss=-model.fit(disp=False).llf)
    curve.keys("Left point", "ArrowDown", "ArrowDown", "ArrowDown")
    curve.keys("Right point", "Shift+ArrowDown")
    chances = [curve.place(name)[1] for name in ("Left point", "Right point")]
    assert chances[0] == 0.01  # it stops short of zero, whose log odds are infinite
    slope, intercept = np.polyfit(curve.data["posts"], stats.logistic.ppf(chances), 1)
    curve.choose("log odds")
    curve.shows(loss=-model.loglike([intercept, slope]), steepness=slope)
    assert curve.root.get_by_role("group", name="Plot of log odds").count() == 1
