"""Moves each interactive figure, and compares what it shows with values worked out here."""

import json

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import linreg_helpers as lr
from linreg_helpers import widgets

pytestmark = pytest.mark.xdist_group("site")
X, Y = (column.to_numpy(float) for _, column in lr.load("seven_points").items())


class Figure:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".interactive")
        self.root.locator(".readout p").first.wait_for()
        self.root.scroll_into_view_if_needed()
        self.opening = self.root.get_by_role("status").inner_text()
        self.data = json.loads(self.root.get_attribute("data-numbers"))

    def shows(self, **expected):
        for name, value in expected.items():
            text = self.root.locator(f'[data-value="{name.replace("_", "-")}"]').first.inner_text()
            half_a_digit = 0.501 * 10 ** -len(text.partition(".")[2])
            shown = float(text.replace("−", "-").replace(",", ""))
            assert shown == pytest.approx(value, abs=half_a_digit + 1e-6 * abs(value)), name

    def keys(self, name, *keys):
        for key in keys:
            self.root.get_by_role("slider", name=name).press(key)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.root.get_by_role("radio", name=name, exact=True).check()

    def place(self, name):
        text = self.root.get_by_role("slider", name=name).get_attribute("aria-valuetext")
        return [float(part.split()[1]) for part in text.split(",")]

    def centre(self, name):
        handle = self.root.get_by_role("slider", name=name)
        handle.evaluate("node => node.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = handle.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def figure(site, visit):
    """Opens a lesson's figure on a small phone. Afterwards it must have moved, fit, and reset."""
    opened = []

    def open_figure(lesson, **options):
        opened.append(Figure(visit(site.url(f"book/{lesson}"), 360, 640, **options)))
        return opened[0]

    yield open_figure
    (used,) = opened
    assert used.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    plots, buttons = (used.root.locator(part).bounding_box() for part in (".panels", ".buttons"))
    header = used.page.locator(".bd-header-article").bounding_box()
    assert buttons["y"] + buttons["height"] - plots["y"] <= 640 - header["height"]
    assert used.root.get_by_role("status").inner_text() != used.opening
    used.press("Reset")
    assert used.root.get_by_role("status").inner_text() == used.opening


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def test_covariance_rectangles_by_mouse(figure):
    rectangles, x, y = figure("covariance"), X.copy(), Y.copy()
    left, top = rectangles.centre("Point 4")
    mouse = rectangles.page.mouse
    mouse.move(left, top), mouse.down(), mouse.move(left - 40, top + 120, steps=3), mouse.up()
    x[3], y[3] = rectangles.place("Point 4")
    assert x[3] < X[3] and y[3] < Y[3]
    rectangles.choose("100")
    rectangles.shows(covariance=np.cov(100 * x, y)[0, 1], r=np.corrcoef(x, y)[0, 1])


def test_beat_the_line_by_keyboard(figure):
    game = figure("least_squares")
    game.press("Show the best line")
    game.shows(rss=ols(X, Y).ssr)
    game.keys("Left end", "ArrowUp", "ArrowUp")
    game.keys("Right end", "Shift+ArrowDown")
    line = np.polyfit(*np.transpose([game.place("Left end"), game.place("Right end")]), 1)
    game.shows(rss=np.sum((Y - np.polyval(line, X)) ** 2), line_intercept=line[1])


def test_one_points_pull_by_touch(figure):
    pull = figure("diagnostics", has_touch=True)
    left, top = pull.centre("The extra point")
    session = pull.page.context.new_cdp_session(pull.page)
    for kind, shift in [
        ("touchStart", 0),
        ("touchMove", 30),
        ("touchMove", 60),
        ("touchEnd", None),
    ]:
        points = [] if shift is None else [{"x": left + shift, "y": top + shift}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    x, y = pull.place("The extra point")
    assert x > 13 and y < 8
    fit = ols([*pull.data["x"], x], [*pull.data["y"], y])
    influence = fit.get_influence()
    pull.shows(slope=fit.params[1], residual=fit.resid[-1])
    pull.shows(leverage=influence.hat_matrix_diag[-1], cook=influence.cooks_distance[0][-1])


def test_a_tap_moves_a_point_only_inside_the_axes(figure):
    rectangles = figure("covariance", has_touch=True)
    plot = rectangles.root.locator(".panels > div > svg")
    for label in plot.locator(".axes text").all():
        label.tap(force=True)
    assert rectangles.place("Point 1") == [X[0], Y[0]]
    plot.tap(position={"x": 70, "y": 30})
    assert rectangles.place("Point 1")[1] > Y.max()


@pytest.mark.parametrize(("across", "upright"), [("Left", "Up"), ("Right", "Down")])
def test_an_outliers_residual_stays_in_its_panel(figure, across, upright):
    pull = figure("diagnostics")
    pull.keys("The extra point", *[f"Arrow{across}"] * 20, *[f"Arrow{upright}"] * 24)
    residuals = pull.root.locator(".panels svg svg").last
    assert residuals.locator("path.dot.pink").get_attribute("d")
    assert residuals.locator(".beyond").count() == 0


def test_buttons_say_when_the_samples_run_out(figure):
    machine = figure("inference")
    for _ in range(5):
        machine.press("Draw 100")
    machine.shows(drawn=500)
    assert machine.root.get_by_role("button", name="Draw", disabled=True).count() == 2
    assert "no more samples" in machine.root.get_by_role("status").inner_text()


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_descent_takes_data_of_any_size(unit):
    cars = lr.load("automobile")
    x, y = unit * cars.curb_weight, cars.highway_mpg
    data = widgets.descent(x, y).data
    json.dumps(data, allow_nan=False)
    as_given, standardised = data["paths"]
    assert as_given[0][-1][2] < as_given[0][0][2]
    lowest = min(walk[-1][2] for walk in standardised)
    assert lowest == pytest.approx(ols(x, y).ssr / len(x), rel=1e-5)


def test_descent(figure):
    walk = figure("gradient_descent")
    walk.press("Take a step")
    b0, b1, _ = walk.data["paths"][0][1][0]
    errors = Y - b0 - b1 * X
    b0, b1 = b0 + 0.02 * errors.mean(), b1 + 0.02 * (errors * X).mean()
    walk.shows(mse=np.mean((Y - b0 - b1 * X) ** 2), line_steepness=b1)
    walk.keys("Steps taken", "End")
    walk.keys("Learning rate", *["ArrowRight"] * 4)
    assert "overshoot" in walk.root.inner_text()
    walk.choose("standardised")
    walk.shows(mse=ols(X, Y).ssr / 7, line_steepness=ols(X, Y).params[1])


def test_sampling_machine(figure):
    machine = figure("inference")
    machine.keys("Noise", "End")
    machine.keys("Spread", "Home")
    machine.press("Draw 100")
    x = np.linspace(-1, 1, 7)
    fits = [
        ols(x, 10 + 2 * x + 0.4 * np.array(e)) for e in machine.data["decks"][1]["tenths"][:101]
    ]
    machine.shows(slope=fits[-1].params[1], se=fits[-1].bse[1], true_se=4 / np.linalg.norm(x))
    machine.shows(covered=sum(low <= 2 <= high for low, high in (f.conf_int()[1] for f in fits)))
    machine.choose("2")
    machine.shows(covered=sum(abs(fit.params[1] - 2) <= 2 * fit.bse[1] for fit in fits))
    machine.shows(long_run=100 * (1 - 2 * stats.t.sf(2, 5)))


def test_two_bands(figure):
    bands = figure("prediction_intervals")
    bands.keys("Points", "ArrowRight", "ArrowRight")
    bands.keys("Predict at", "End")
    at_12 = ols(bands.data["x"][:50], bands.data["y"][:50]).get_prediction([1, 12])
    bands.shows(fitted=at_12.predicted_mean[0], mean=np.ptp(at_12.conf_int()) / 2)
    bands.shows(next=np.ptp(at_12.conf_int(obs=True)) / 2)


def test_strips(figure):
    strips = figure("regression_to_the_mean")
    strips.keys("Correlation", "ArrowRight")
    strips.keys("Strip at", "ArrowLeft")
    strips.choose("x from y")
    x, y = np.array(strips.data["x"]), np.array(strips.data["clouds"][4]["y"])
    r = np.corrcoef(x, y)[0, 1]
    strips.shows(r=r, predicted=r, average=x[np.abs(y - 1) < 0.25].mean())


def test_pool_or_split(figure):
    bills, birds = figure("groups"), lr.load("penguins").dropna(subset="bill_length_mm")
    bills.shows(pooled_steepness=-ols(birds.bill_length_mm, birds.bill_depth_mm).params.iloc[1])
    bills.choose("split, one slope")
    adjusted = sm.OLS.from_formula("bill_depth_mm ~ bill_length_mm + species", birds).fit()
    bills.shows(Gentoo_steepness=adjusted.params["bill_length_mm"])


def test_flexibility_dial(figure):
    dial = figure("flexibility")
    dial.keys("Degree", "ArrowRight", "ArrowRight")
    curve = np.polynomial.Polynomial.fit(*dial.data["train"], deg=dial.data["degrees"][2])
    for rows in ("train", "test"):
        x, y = np.array(dial.data[rows])
        dial.shows(**{rows: np.sqrt(np.mean((y - curve(x)) ** 2))})
