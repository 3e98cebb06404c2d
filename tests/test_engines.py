"""Every formula, figure and quiz, in Chromium, Firefox and WebKit."""

import re

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys
from site_support import PAGES

from linreg_course.html import mathml

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("site")]
PHONE, HEADER = (360, 640), 48

MISDRAWN = """
document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
document.querySelectorAll("article [hidden]:not(input)").forEach((part) => (part.hidden = false));
const box = (element) => element.getBoundingClientRect();
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((element) => box(element).width);
const sticksOut = (cell) => all("mi, mn", cell).map(box).some(({ left, right }) =>
  left < box(cell).left - 3 || right > box(cell).right + (cell.nextElementSibling ? 3 : 6));
const standsApart = (side) => box(side.parentElement).right - box(side).right > 3;
const overlaps = (row) => all(":scope > *", row).map(box).some(({ left }, i, parts) =>
  i && left < parts[i - 1].right - 4);
const isAdrift = (formula, room = box(formula.parentElement), own = box(formula)) =>
  formula.matches(".formula-body > *") && own.width < room.width - 4 &&
  Math.abs(own.left + own.right - room.left - room.right) > 6;
const isMisdrawn = (formula) =>
  isAdrift(formula) ||
  all("mtd", formula).some(sticksOut) ||
  all("mtd[style*='text-align: right'] > :last-child", formula).some(standsApart) ||
  [formula, ...all("mrow, mtd", formula)].some(overlaps);
document.body.offsetHeight;
return document.fonts.ready.then(() =>
  all("article math").filter(isMisdrawn).map((formula) => formula.textContent));
"""

UNEXPLAINED = """
return [...document.querySelectorAll(".quiz")].filter((quiz) => {
  const options = [...quiz.querySelectorAll("button.quiz-option")];
  for (const option of options) option.click();
  return !options.every((option) => option.nextElementSibling.querySelector(".quiz-why")) ||
    quiz.querySelectorAll("button.right").length !== 1;
}).map((quiz) => quiz.textContent);
"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page_on_a_phone(site, engine, name):
    engine.resize(*PHONE)
    engine.open(site.url(name))
    for option in engine.all("button.quiz-option")[:1]:
        engine.click(option)
        engine.find(".quiz-why")
    assert engine.run(UNEXPLAINED) == []
    for figure in engine.all("[data-figure]"):
        try_every_control(engine, figure)
    assert engine.run(MISDRAWN) == []
    assert engine.run("return document.documentElement.scrollWidth") <= PHONE[0]


def try_every_control(engine, figure):
    def drawing():
        shown = figure.get_property("innerHTML")
        assert not re.search("NaN|undefined|Infinity", shown)
        return re.findall(r' d="[^"]*"|data-value=.*?</b>', shown)

    def changes(action, *arguments):
        before = drawing()
        action(*arguments)
        engine.wait(lambda: drawing() != before, "a control changed nothing")
        used = [engine.find(part, within=figure).rect for part in (".panels", ".buttons")]
        assert used[1]["y"] + used[1]["height"] - used[0]["y"] <= PHONE[1] - HEADER

    engine.find(".readout p", within=figure)
    opening = drawing()
    *buttons, reset = engine.all("button", within=figure)
    for handle in engine.all(".handle", within=figure)[:1]:
        changes(engine.drag, handle, 10, -15)
        changes(engine.press, Keys.DOWN)
    for button in buttons:
        changes(engine.click, button)
    for option in engine.all("[type=radio]:not(:checked)", within=figure):
        changes(engine.click, option)
    for slider in engine.all("[type=range]", within=figure):
        changes(engine.type, slider, Keys.HOME if int(slider.get_property("value")) else Keys.END)
    engine.click(reset)
    engine.wait(lambda: drawing() == opening, "Reset did not")


def rows_of_ink(engine, formulas, picture):
    """For each formula, set as in a lesson's text, the rows of pixels that it darkens."""
    engine.run(
        "const strip = document.createElement('p');"
        "strip.style = 'position: fixed; inset: 0; z-index: 9999; padding-top: 20px;"
        " display: grid; grid: auto / auto-flow 60px; color: black; background: white';"
        "strip.innerHTML = arguments[0];"
        "document.querySelector('article').append(strip)",
        "".join(f"<span>&ensp;{mathml.convert(tex, display=False)}</span>" for tex in formulas),
    )
    engine.screenshot(picture)
    ink = np.array(Image.open(picture).convert("L"))[:80, : 60 * len(formulas)] < 215
    return [np.flatnonzero(cell.any(axis=1)) for cell in np.hsplit(ink, len(formulas))]


def test_accents_stand_clear_of_their_letters(site, engine, tmp_path):
    engine.resize(1280, 800)
    engine.open(site.url("book/inference"))
    formulas = [rf"\{mark} {letter}" for letter in ["x", "y", r"\beta"] for mark in ["bar", "hat"]]
    heights, gaps = [], []
    for rows in rows_of_ink(engine, formulas, tmp_path / "accents.png"):
        (last,) = np.flatnonzero(np.diff(rows) > 1)
        heights.append(last + 1)
        gaps.append(rows[last + 1] - rows[last] - 1)
    assert 2 <= min(gaps) <= max(gaps) <= 4, gaps
    assert min(heights[1::2]) > max(heights[::2]), "a hat is taller than a bar"


def test_subscripts_are_level(site, engine):
    engine.open(site.url("book/inference"))
    tops = engine.run(
        "const line = document.querySelector('article p');"
        "line.innerHTML = arguments[0];"
        "return [...line.querySelectorAll('mn')].map(digit => digit.getBoundingClientRect().top)",
        mathml.convert(r"b_1 \beta_1 y_1 \hat\beta_1", display=False),
    )
    assert len(tops) == 4 and np.ptp(tops) <= 1


def test_a_word_is_as_small_in_a_subscript_as_a_digit_is(site, engine):
    engine.open(site.url("book/inference"))
    word, digit = engine.run(
        "const line = document.querySelector('article p');"
        "line.innerHTML = arguments[0];"
        "return [...line.querySelectorAll('mtext, mn')].map(e => getComputedStyle(e).fontSize)",
        mathml.convert(r"n_\text{test} n_1", display=False),
    )
    assert word == digit


def test_search_and_the_drawer(site, engine):
    engine.resize(*PHONE)
    engine.open(f"{site.url('search')}?q=R2")
    engine.click(engine.find("#search-results a[href*='#']:not([href*=glossary])"))
    engine.find("section:target")
    engine.click(engine.find(".secondary-toggle"))
    engine.click(engine.find("dialog[open] a.nav-link"))
    engine.wait(lambda: not engine.all("dialog[open]"), "the drawer stayed open")
