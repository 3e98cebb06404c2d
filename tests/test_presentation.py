import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_helpers as lr
from linreg_course.html import mathml
from linreg_helpers import plots, steps
from linreg_helpers.text import maths, num, percent, scientific

X, Y = np.array([1, 2, 3, 4]), np.array([2, 3, 5, 6])
SEVEN = lr.load("seven_points")


def test_an_exact_calculation_never_says_approximately():
    working = repr(steps.intercept(X, Y))
    assert r"\frac{7}{3}" in working
    assert "2.25 + 0.25 + 0.25 + 2.25" in working
    assert r"\approx" not in repr(steps.variance([1, 2, 6]))


def test_rounded_lines_say_approximately():
    working = repr(steps.regression(SEVEN.x, SEVEN.y))
    for number in ["2.0403", "29.2097", "15.6855", "0.8246", "0.4208", r"[0.9586,\ {3.1221}]"]:
        assert rf"&\approx {number}" in working
    assert not re.search(r"&= [^\n]*\d\.\d{4}", working)


def test_negative_terms_get_brackets():
    assert "-3 + (-0.5)" in repr(steps.covariance(X, -Y))


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (1e9, 1), (0, -1e-8), (0, 1e20)])
@pytest.mark.parametrize("n", [3, 10, 10_000])
def test_working_is_valid_tex_and_short_for_any_data(offset, scale, n):
    x, y = np.random.default_rng(n).normal(size=(2, n))
    x = x * scale + offset
    working = repr(steps.regression(x, y) + steps.correlation(x, y) + steps.errors(x, y))
    formulas = re.findall(r"\$\$(.+?)\$\$|\$(.+?)\$", working, re.DOTALL)
    assert all(mathml.convert(block or inline, True) for block, inline in formulas)
    assert (r"\cdots" in working) == (n > 10)
    assert max(map(len, working.splitlines())) < 160


def test_numbers_for_prose():
    assert [num(-1234.567, 1), num(-1e-9, 2)] == ["−1,234.6", "0.00"]
    assert [percent(0.898, 1), scientific(4.675e-86)] == ["89.8%", "4.7×10⁻⁸⁶"]
    assert maths("@a + @b", a=1 / 3, b=num(-1000, 0)).tex == "0.3333 + -1{,}000"


def test_the_plots_draw_the_fit():
    model = lr.fit(X, Y)
    _, (left, right) = plt.subplots(1, 2)
    assert plots.line(model, left) is left
    assert_allclose(left.collections[0].get_offsets(), np.c_[X, Y])
    assert_allclose(left.lines[0].get_xydata(), [[1, 1.9], [4, 6.1]])
    drawn = plots.residuals(model, right).collections[0].get_offsets()
    assert_allclose(drawn, [[1.9, 0.1], [3.3, -0.3], [4.7, 0.3], [6.1, -0.1]])
    with pytest.raises(ValueError, match="one predictor"):
        plots.line(lr.fit(np.c_[X, X**2], Y))
    plt.close("all")
