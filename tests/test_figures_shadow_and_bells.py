"""The figures of the geometry and likelihood lessons, against statsmodels and SciPy."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import QuantileRegressor, Ridge
from test_figures import X, Y, figure, ols  # noqa: F401

from linreg_helpers.widgets import projection

pytestmark = pytest.mark.xdist_group("site")


@pytest.mark.parametrize(("presses", "angle"), [(1, 70), (3, 90), (7, 130)])
def test_shadow_on_a_plane(figure, presses, angle):  # noqa: F811
    shadow = figure("geometry")
    shadow.keys("Angle", *["ArrowRight"] * presses)
    shadow.choose("x₂")
    shadow.choose("above")
    x1, x2 = projection.predictors(angle)
    by_1, by_2, by_both = (
        sm.OLS(projection.RESPONSE, np.column_stack(columns)).fit().ess
        for columns in ([x1], [x2], [x1, x2])
    )
    shadow.shows(r=x1 @ x2 / np.linalg.norm(x1) / np.linalg.norm(x2))
    shadow.shows(sequential_a=by_2, sequential_b=by_both - by_2, sequential=by_both)
    shadow.shows(partial_a=by_both - by_2, partial_b=by_both - by_1)

    # Seen from above, the two steps must meet at a right angle on the screen.
    first, second = (
        shadow.root.locator(f"path.{colour}").evaluate(
            """path => {
                const [a, b] = [0, path.getTotalLength()].map(at => path.getPointAtLength(at));
                return [b.x - a.x, b.y - a.y].map(step => step / path.getTotalLength());
            }"""
        )
        for colour in ("green", "pink")
    )
    assert np.dot(first, second) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("name", "bell"), [("normal", stats.norm(0, 4)), ("Laplace", stats.laplace(0, 4 / np.sqrt(2)))]
)
def test_a_dragged_lines_likelihood(figure, name, bell):  # noqa: F811
    bells = figure("likelihood")
    bells.keys("Right end", "ArrowUp", "ArrowUp")
    bells.keys("Spread", "End")
    bells.choose(name)
    bells.choose("SD ½")
    ends = np.transpose([bells.place("Left end"), bells.place("Right end")])
    line = np.polyfit(*ends, 1)
    expected = bell.logpdf(Y - np.polyval(line, X)).sum()
    bells.shows(log_likelihood=expected, score=expected + stats.norm.logpdf(line[0], 0, 0.5))


def test_the_best_line_for_each_bell_and_prior(figure):  # noqa: F811
    bells = figure("likelihood")
    bells.press("Show the best line")
    bells.shows(line_intercept=ols(X, Y).params[0], line_steepness=ols(X, Y).params[1])

    bells.choose("Laplace")
    bells.press("Show the best line")
    misses = Y - QuantileRegressor(alpha=0).fit(X[:, None], Y).predict(X[:, None])
    bells.shows(log_likelihood=stats.laplace.logpdf(misses, 0, np.sqrt(2)).sum())

    bells.choose("normal")
    bells.choose("SD 1")
    bells.press("Show the best line")
    bells.shows(line_steepness=Ridge(alpha=4).fit(X[:, None], Y).coef_[0])
    assert "No line does better" in bells.root.inner_text()
