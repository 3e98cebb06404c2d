"""Code on the page, run by Pyodide: checking, ids, handing in and grading."""

import json
import re
import time

import nbformat
import pytest
from grading_support import grade
from page_support import (
    PATIENCE,
    answer,
    cells,
    check_code,
    check_numbers,
    download,
    enter_id,
    needs_pyodide,
    open_file,
    press,
    rounded,
    says,
    solved_sources,
    stands,
    type_numbers,
    write_code,
)
from playwright.sync_api import expect
from selenium.webdriver import Keys
from sets_support import SETS, solution

pytestmark = [pytest.mark.full, needs_pyodide]
SET = "least_squares"
PAGE = f"exercises/{SET}"


def graded_both_ways(name, folder):
    """The score and status of the one submission, with its code run and without."""
    rows = [
        grade(folder / "in", folder / f"out{len(options)}", *options, solution=name)["s42"]
        for options in ([], ["--no-run"])
    ]
    return [(float(row["score"]), row["status"]) for row in rows]


def hand_in(page, folder):
    file = download(page, "Hand in", folder / "in" / "s42.ipynb")
    nbformat.validate(json.loads(file.read_bytes()))
    return file


@pytest.mark.parametrize("name", SETS)
def test_a_set_solved_on_its_page_gets_full_marks(site, visit, tmp_path, name):
    page, paper = visit(site.url(f"exercises/{name}")), solution(name).paper("s42")
    enter_id(page, "S42 ")
    for key, cell in cells(name).items():
        place = answer(page, key)
        if cell.kind == "hand":
            type_numbers(place, *rounded(paper, key))
        elif cell.kind == "choice":
            place.locator(f"input[value='{paper.expected[key][0].right}']").check()
        elif cell.kind == "written":
            place.get_by_role("textbox").fill("An answer, in a sentence of my own.")
        elif cell.kind == "code":
            write_code(place, solved_sources(name)[key])
    hand_in(page, tmp_path)
    full = sum(each.points for each in paper.key.questions.values() if each.kind != "written")
    says(page.locator("#work-end"), f"with {full:g} of {full:g} points on the id s42")
    assert graded_both_ways(name, tmp_path) == [(full, "graded")] * 2


def test_mixed_work_is_graded_as_the_page_scored_it_and_opens_elsewhere(site, visit, tmp_path):
    page, paper = visit(site.url(PAGE)), solution(SET).paper("s42")
    default_slope = rounded(solution(SET).default_paper, "slope")
    check_numbers(page, "slope", *default_slope)
    check_code(page, "lin_reg", solved_sources(SET)["lin_reg"])
    stands(page, "lin_reg", "correct")

    enter_id(page, "s42")
    shown = page.locator(".cell_output table:visible").first.locator("td").all_inner_texts()
    assert shown == [str(each) for each in paper.tables["data"].to_numpy().ravel()]
    stands(page, "slope", "blank")
    stands(page, "lin_reg", "unchecked")
    check_numbers(page, "slope", *rounded(paper, "slope"))
    stands(page, "slope", "correct")
    type_numbers(answer(page, "intercept"), "-777")
    write_code(answer(page, "rival_rss"), "rival_rss = np.sum(oops)")
    write_code(answer(page, "predicted_mass"), "predicted_mass = (")
    file = hand_in(page, tmp_path)
    says(page.locator("#work-end"), "with 3 of 9 points")
    assert graded_both_ways(SET, tmp_path) == [(3, "graded")] * 2

    press(page, "Use the default data")
    stands(page, "slope", "correct")
    expect(answer(page, "slope").get_by_role("textbox")).to_have_value(*default_slope)

    other = visit(site.url(PAGE))
    open_file(other, file)
    says(other.locator(".identity"), "the id s42")
    press(other, "Check all")
    says(other.locator("#work-start"), "3 of 9 points")
    other.reload()
    assert (
        other.locator(".cell_output table:visible").first.locator("td").all_inner_texts() == shown
    )
    assert other.workers == []


def test_code_is_checked_in_place_and_can_be_stopped(site, visit):
    page, requested = visit(site.url(PAGE)), []
    page.context.on("request", lambda request: requested.append(request.url))
    place = answer(page, "rival_rss")
    check_code(page, "rival_rss", "print(len(x))\nrival_rss = np.mean((y - (1 + 2 * x)) ** 2)")
    says(place, "Loading Python")
    says(place, "averaging the squares")
    expect(place.locator(".cell_output")).to_have_text("5")
    libraries = set(re.findall("pandas|scipy|matplotlib|scikit", " ".join(requested)))
    assert libraries == {"pandas"}

    check_code(page, "rival_rss", "misses = y - x\nrival_rss = mises")
    says(place, "NameError")
    expect(place.locator(".failing")).to_have_text("rival_rss = mises")

    shows_html = (
        "class A:\n    _repr_html_ = lambda _: '<p onclick=x()>hi<script>x()</script>'\nA()"
    )
    check_code(page, "rival_rss", shows_html)
    expect(place.locator(".text_html")).to_have_js_property("innerHTML", "<p>hi</p>")

    check_code(page, "rival_rss", "while True: pass")
    says(place, "Running")
    page.wait_for_timeout(1000)  # to get from the first cell to this one
    press(place, "Stop")
    says(place, "Stopped. Your work is kept.")
    says(place.locator(".cm-content"), "while True: pass")
    check_code(page, "lin_reg", solved_sources(SET)["lin_reg"])  # which does not need the loop
    stands(page, "lin_reg", "correct")
    check_code(page, "predicted_mass", solved_sources(SET)["predicted_mass"])
    stands(page, "predicted_mass", "correct")
    write_code(answer(page, "lin_reg"), "def lin_reg(x, y):\n    return 0, 0")
    stands(page, "predicted_mass", "changed")


@pytest.mark.parametrize("file", ["pyodide.js", "pyodide.asm.wasm", "pandas-*"])
def test_a_failed_download_says_what_to_do(site, browser, file):
    with browser.new_context() as context:
        context.route(f"**/{file}", lambda route: route.fulfill(status=503))
        page = context.new_page()
        page.goto(site.url(PAGE))
        press(answer(page, "repaired_slope"), "Check")
        says(answer(page, "repaired_slope"), "Check your connection, and try again")
        if file == "pyodide.js":
            context.unroute_all()
            press(answer(page, "repaired_slope"), "Check")
            stands(page, "repaired_slope", "mistake")


def test_a_lessons_code_is_edited_run_and_reset_where_it_stands(site, visit):
    page = visit(site.url(f"book/{SET}"))

    def edited(words, code):
        cell = page.locator("div.cell", has=page.locator(".cell_input", has_text=words)).first
        press(cell, "Edit and run")
        write_code(cell, code)
        press(cell, "Run")
        return cell

    cell = edited("def rss(", "print(int(x.sum()))\nplt.plot(x, y)\nplt.show()")
    expect(cell.locator("img")).to_be_visible(timeout=PATIENCE)
    working = edited("steps.slope(", "steps.slope([0, 1, 2], [0, 7, 14])")
    expect(working.locator(".typeset mn").last).to_have_text("7", timeout=PATIENCE)
    page.reload()
    expect(cell.get_by_role("textbox")).to_have_value(re.compile("plt.plot"))
    press(cell, "Reset")
    says(cell, "def rss(")
    says(cell.locator(".cell_output").first, "A: ")


def test_in_each_engine_code_is_typed_and_checked(site, engine):
    engine.open(site.url(PAGE))
    engine.click(engine.find("#answer-rival_rss textarea"))
    editor = engine.find("#answer-rival_rss .cm-content")
    assert engine.run("return document.activeElement") == editor
    engine.press(Keys.END, *[Keys.BACKSPACE] * 3, "sum((y - 1 - 2 * x) ** 2)")
    engine.find("#answer-rival_rss .cm-line", "rival_rss = sum((y - 1 - 2 * x) ** 2)")
    engine.click(engine.find("#answer-rival_rss button", "Check"))
    for _ in range(PATIENCE // 1000):  # Python can take longer to load than `find` waits
        if not engine.all("#answer-rival_rss .verdict, #answer-rival_rss .trouble"):
            time.sleep(1)
    assert "Correct" in engine.find("#answer-rival_rss").text
