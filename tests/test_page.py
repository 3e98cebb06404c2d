"""Work on the page that needs no Python: answers by hand and by choice, practice and progress."""

import json
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from page_support import (
    answer,
    cells,
    check_numbers,
    download,
    open_file,
    press,
    rounded,
    says,
    stands,
    type_numbers,
    write_code,
)
from playwright.sync_api import expect
from selenium.webdriver import Keys
from sets_support import ROOT, SETS, solution
from site_support import LESSONS, linreg, tiny_course
from test_site import WCAG

from linreg_check import mistakes
from linreg_course.formats import built
from linreg_course.site.exercises import practice

pytestmark = pytest.mark.xdist_group("site")
SET = "least_squares"
PAGE = f"exercises/{SET}"
PAPER = solution(SET).default_paper
DATA = PAPER.tables["data"]
(RIGHT,) = rounded(PAPER, "slope")
(SWAPPED,) = rounded(PAPER, "slope", mistakes.slope_swapped(DATA.x, DATA.y).value)


def fetched(page):
    return " ".join(page.evaluate("performance.getEntriesByType('resource').map(e => e.name)"))


def faults_of_access(page):
    violations = Axe().run(page, options=WCAG).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations]


@pytest.mark.parametrize("name", SETS)
def test_a_set_shows_its_data_and_no_boilerplate_on_screen_or_paper(site, name):
    article = built.article(site.folder, f"exercises/{name}")
    assert article.select(".cell_output table")
    assert len(article.select(".answer")) == sum(bool(c.questions) for c in cells(name).values())
    assert not re.search(r"work\.(check|summary)\(", "".join(p.text for p in article("pre")))
    figures = sum(bool(cell.alt) for cell in cells(name).values())
    assert len(article.select(".cell_output img")) >= figures
    assert not article.select(".worked")


@pytest.mark.parametrize("name", LESSONS)
def test_the_code_on_a_lessons_page_is_in_the_notebook_that_runs_it(site, name):
    book = json.loads((site.folder / "notebooks" / f"{name}.ipynb").read_bytes())
    sources = {"".join(cell["source"]).strip() for cell in book["cells"]}
    shown = built.article(site.folder, f"book/{name}").select(".cell_input pre")
    assert shown
    assert {code.text.strip() for code in shown} <= sources


def test_a_hand_answer_is_told_why_from_disk_with_no_python(site, visit):
    page = visit((site.folder / f"{PAGE}.html").as_uri())
    assert not re.search("/data/|codemirror", fetched(page))
    check_numbers(page, "slope", "a lot")
    says(answer(page, "slope"), "“a lot” is not a number")
    check_numbers(page, "slope", SWAPPED.replace(".", ","))
    says(answer(page, "slope"), "swapping x and y")
    link = answer(page, "slope").locator(".verdict a")
    expect(link).to_have_attribute("href", re.compile(r"book/\w+\.html#\w"))
    dx, dy = (5 * DATA[name] - DATA[name].sum() for name in "xy")
    check_numbers(page, "slope", f"{dx @ dy}/{dx @ dx}")
    stands(page, "slope", "correct")
    says(page.locator("#work-start"), "1 of 9 points")
    assert page.workers == []
    press(answer(page, "rival_rss"), "Check")
    says(answer(page, "rival_rss"), "make serve")


def test_a_choice_and_its_hints_work_by_keyboard(site, visit):
    page = visit(site.url(PAGE))
    place = answer(page, "slope_reading")
    place.get_by_role("radio", name="flippers grew").focus()
    for key in ["Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    says(place, mistakes.slope_is_causal.why)
    for key in ["Tab", "Enter"]:
        page.keyboard.press(key)
    says(place, PAPER.key.questions["slope_reading"].hints[0])
    place.get_by_text("Penguins like these with").click()
    press(place, "Check")
    stands(page, "slope_reading", "correct")


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.full
def test_a_worked_page_is_accessible_and_fits_a_phone(site, visit, theme):
    page = visit(site.url("exercises/variance"), 360, color_scheme=theme, has_touch=True)
    texts = rounded(solution("variance").default_paper, "deviations")
    check_numbers(page, "deviations", f"[{', '.join(texts)}]", "", "", "", "")
    stands(page, "deviations", "correct")
    type_numbers(answer(page, "variance"), "3")
    answer(page, "variance").get_by_role("button", name="Change the sign").tap()
    expect(answer(page, "variance").get_by_role("textbox")).to_have_value("-3")
    press(answer(page, "variance"), "Check")
    press(answer(page, "variance"), "Hint")
    answer(page, "repaired_sd").get_by_role("textbox").tap()
    expect(answer(page, "repaired_sd").locator(".cm-content")).to_be_focused()
    page.locator(".identity summary").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert faults_of_access(page) == []
    assert page.workers == []


def test_a_verdict_goes_when_its_answer_or_an_earlier_one_changes(site, visit):
    page = visit(site.url(PAGE))
    carried = rounded(PAPER, "intercept", DATA.y.mean() - float(SWAPPED) * DATA.x.mean())
    check_numbers(page, "slope", SWAPPED)
    check_numbers(page, "intercept", *carried)
    says(answer(page, "intercept"), "starts from your slope")
    type_numbers(answer(page, "slope"), RIGHT)
    for question in ("slope", "intercept"):
        stands(page, question, "changed")
        expect(answer(page, question).locator(".is-mistake")).to_have_count(0)


def test_work_survives_a_reload_back_two_tabs_and_a_closed_tab(site, visit):
    first = visit(site.url(PAGE))
    second = first.context.new_page()
    second.goto(site.url(PAGE))
    check_numbers(first, "slope", RIGHT)
    answer(second, "zero_sum").get_by_role("textbox").fill("Misses cancel.")
    stands(second, "slope", "correct")
    second.close()
    type_numbers(answer(first, "intercept"), "3")
    for leave in [first.reload, lambda: (first.goto(site.url("book/index")), first.go_back())]:
        leave()
        stands(first, "slope", "correct")
        expect(answer(first, "intercept").get_by_role("textbox")).to_have_value("3")
        expect(answer(first, "zero_sum").get_by_role("textbox")).to_have_value("Misses cancel.")


def test_a_new_release_keeps_the_answers_and_drops_the_verdicts_that_it_outdates(site, visit):
    page = visit(site.url(PAGE))
    check_numbers(page, "slope", RIGHT)
    check_numbers(page, "intercept", *rounded(PAPER, "intercept"))
    stands(page, "intercept", "correct")
    soup = BeautifulSoup((site.folder / f"{PAGE}.html").read_text("utf-8"), "lxml")
    about = json.loads(soup.find(id="work-set").string)
    about["questions"]["slope"]["edition"] = "another"
    soup.find(id="work-set").string = json.dumps(about)
    page.route(site.url(PAGE), lambda r: r.fulfill(body=str(soup), content_type="text/html"))
    page.reload()
    stands(page, "slope", "changed")
    stands(page, "intercept", "correct")
    expect(answer(page, "slope").get_by_role("textbox")).to_have_value(RIGHT)


def test_a_browser_that_cannot_save_says_so_and_still_checks(site, visit):
    page = visit(site.url(PAGE))
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    check_numbers(page, "slope", RIGHT)
    stands(page, "slope", "correct")
    says(page.locator(".unsaved"), "not saving your work")


@pytest.mark.parametrize("text", ['Say """ and \\', "<b>ŷ</b> # é\n\nends in \\"])
def test_a_saved_copy_opens_on_another_device(site, visit, tmp_path, text):
    page = visit((site.folder / f"{PAGE}.html").as_uri())
    type_numbers(answer(page, "slope"), RIGHT.replace(".", ","))
    type_numbers(answer(page, "intercept"), "not, yet")
    write_code(answer(page, "rival_rss"), "rival_rss = 1  # a guess")
    answer(page, "zero_sum").get_by_role("textbox").fill(text)
    file = download(page, "Save a copy", tmp_path / "copy.ipynb")
    names = {}
    for cell in json.loads(file.read_bytes())["cells"]:
        if cell["metadata"].get("linreg_cell") in ("slope", "zero_sum"):
            exec(cell["source"], names)
    assert (names["slope"], names["zero_sum"].strip()) == (float(RIGHT), text)

    other = visit(site.url(PAGE))
    type_numbers(answer(other, "slope"), "5")
    other.once("dialog", lambda dialog: dialog.dismiss())
    with other.expect_event("dialog"):
        open_file(other, file)
    expect(answer(other, "slope").get_by_role("textbox")).to_have_value("5")
    other.once("dialog", lambda dialog: dialog.accept())
    open_file(other, file)
    stands(other, "slope", "correct")
    typed = {"intercept": "not, yet", "rival_rss": "rival_rss = 1  # a guess", "zero_sum": text}
    for question, value in typed.items():
        expect(answer(other, question).get_by_role("textbox")).to_have_value(value)


def test_a_file_that_is_not_this_sets_is_refused(site, visit):
    page = visit(site.url(PAGE))
    for file, words in [
        ("README.md", "is not a notebook."),
        ("exercises/variance.ipynb", "is for the set “variance”"),
        ("notebooks/variance.ipynb", "is not a notebook of this set"),
    ]:
        open_file(page, ROOT / file)
        says(page.locator("#work-end"), words)


def test_progress_and_mistakes_are_shown_and_can_be_cleared(site, visit):
    page = visit(site.url(PAGE))
    for text, status in [(SWAPPED, "mistake"), (RIGHT, "correct")]:
        check_numbers(page, "slope", text)
        stands(page, "slope", status)
    page.goto(site.url("book/index"))
    expect(page.locator(".bd-docs-nav .standing:not(:empty)")).to_contain_text("1/9")
    expect(page.locator("article table .standing:not(:empty)")).to_contain_text("1/9")
    page.locator("article").get_by_role("link", name="Go on with").click()
    expect(page.locator(":target h3")).to_contain_text("The intercept")

    page.get_by_role("link", name="Look back at your mistakes").click()
    listed = page.locator("#work-mistakes")
    says(listed, "Swapping x and y")
    says(listed, "since put right")
    assert faults_of_access(page) == []
    listed.get_by_role("link", name=mistakes.slope_swapped.section, exact=True).click()
    expect(page.locator(":target")).to_contain_text(mistakes.slope_swapped.section)
    page.go_back()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Clear everything")
    says(listed, "None so far")
    assert page.evaluate("Object.keys(localStorage).filter(k => k.startsWith('linreg'))") == []


def test_practice_names_a_mistake_supplies_t_and_keeps_its_place(site, visit):
    page = visit((site.folder / "book" / "practice.html").as_uri())
    dealt, bar = page.locator(".practice-set:visible"), page.locator(".practice-bar")
    number = int(re.search(r"Set (\d+)", dealt.inner_text())[1])
    paper = practice.papers()[number - 1]
    for name in paper.key.questions:
        if name == "variance_x":
            wrong = mistakes.divides_by_n(paper.tables["data"].x).value
            type_numbers(bar, *rounded(paper, name, wrong))
            press(bar, "Check")
            page.reload()
            says(bar, "dividing by n")
            expect(page.locator(".practice-step:visible")).to_have_count(1)
            press(bar, "Show this step")
            continue
        if name == "slope_interval":
            expect(page.locator(".practice-step:visible").last).to_contain_text("2.5706")
        expect(bar.get_by_role("textbox").first).to_have_accessible_name(
            re.compile(f"^{name.replace('_', ' ')},")
        )
        type_numbers(bar, *rounded(paper, name))
        page.keyboard.press("Enter")
    says(bar, "You found 13 of its 14")
    press(bar, "Deal new points")
    says(dealt, f"Set {number % practice.PROBLEMS + 1}")
    expect(page.locator(".practice-step:visible")).to_have_count(0)


@pytest.mark.full
def test_in_each_engine_an_answer_is_checked_and_kept(site, engine):
    engine.open(site.url(PAGE))
    engine.type(engine.find("#answer-slope input"), SWAPPED, Keys.ENTER)
    engine.find("#answer-slope .is-mistake", "swapping x and y")
    engine.click(engine.find("#answer-slope_reading label", "Penguins like these with"))
    engine.click(engine.find("#answer-slope_reading button", "Check"))
    engine.find("#answer-slope_reading .is-correct")
    engine.reload()
    assert engine.find("#answer-slope input").get_property("value") == SWAPPED
    engine.find("#work-start .score", "1 of 9 points")


@pytest.mark.full
def test_a_solutions_build_unfolds_each_worked_answer_beside_its_question(tmp_path):
    root = tiny_course(tmp_path, "A lesson.")
    for folder, suffix in [("solutions", "md"), ("exercises", "ipynb")]:
        (root / folder).mkdir()
        shutil.copy(ROOT / folder / f"{SET}.{suffix}", root / folder)
    (root / "book" / "one.md").rename(root / "book" / f"{SET}.md")
    toc = (root / "_toc.yml").read_text()
    entry = f"book/{SET}, sections: [{{file: {PAGE}}}]"
    (root / "_toc.yml").write_text(toc.replace("book/one", entry))
    run = linreg(root, "build", "--solutions")
    assert run.returncode == 0, run.stdout
    article = built.article(root / "_build" / "html", PAGE)
    assert len(article.select(".answer + details.worked")) == len(PAPER.key.questions)
    slope = article.select_one("#answer-slope + .worked")
    assert RIGHT in slope.strong.text
    assert slope.select(".cell_output math")
    assert "np.cov" in article.select_one("#answer-lin_reg + .worked pre").text
