"""Every page of the built site, as files and in a browser."""

import gzip
import re
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from sets_support import ROOT, SETS, solution
from site_support import LESSONS, PAGES

from linreg_course.myst import markup

pytestmark = pytest.mark.xdist_group("site")
SAMPLED = ("index", "least_squares", "search")
WCAG = {"preload": False, "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


@cache
def soup(path):
    return BeautifulSoup(path.read_text("utf-8"), "lxml")


@cache
def compressed(path):
    return len(gzip.compress(path.read_bytes()))


def _unless_sampled(name):
    """A few pages are checked in every run, and the others in the full one."""
    return pytest.param(name, marks=[] if name.endswith(SAMPLED) else [pytest.mark.full])


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (375, "dark")])
@pytest.mark.parametrize("name", [_unless_sampled(name) for name in [*PAGES, "search"]])
def test_a_page_is_accessible_light_and_fits(site, visit, name, width, theme):
    page = visit(site.url(name), width, color_scheme=theme)
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.evaluate("document.querySelectorAll('button.quiz-option').forEach(b => b.click())")
    page.evaluate("document.fonts.ready.then(() => new Promise(done => setTimeout(done, 400)))")
    assert page.evaluate("document.documentElement.dataset.theme") == theme
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    paths = {urlsplit(url.removeprefix(site.address)).path[1:] for url in [page.url, *fetched]}
    sizes = {path: compressed(site.folder / path) for path in paths}
    assert sum(size for path, size in sizes.items() if "_images/" not in path) <= 400_000
    assert sum(sizes.values()) <= 600_000
    assert not [path for path in paths if path.startswith("lite/")]

    violations = Axe().run(page, options=WCAG).response["violations"]
    assert [
        (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in violations
    ] == []


def test_no_link_is_broken(site):
    broken = []
    for file in [site.folder / f"{name}.html" for name in PAGES]:
        for link in soup(file).select("a[href]"):
            parts = urlsplit(link["href"])
            target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
            if parts.query.startswith("path="):
                target = site.folder / "lite" / "files" / parts.query.removeprefix("path=")
            if not parts.scheme and not (
                target.is_file() and (not parts.fragment or soup(target).find(id=parts.fragment))
            ):
                broken.append((file.name, link["href"]))
    assert broken == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_parts_and_its_buttons(site, name):
    lesson = soup(site.folder / "book" / f"{name}.html")
    assert len(lesson.select(".quiz")) >= 3
    assert lesson.select(f'article a[href="../exercises/{name}.html"]')
    for page, folder in [
        (lesson, "notebooks"),
        (soup(site.folder / "exercises" / f"{name}.html"), "exercises"),
    ]:
        links = {link.text: unquote(link["href"]) for link in page.select(".launch a")}
        notebook = f"{folder}/{name}.ipynb"
        assert links["Launch on Binder"].endswith(f"owner/course/main?urlpath=lab/tree/{notebook}")
        assert links["Download notebook"] == f"../{notebook}"
        assert (site.folder / notebook).read_bytes() == (ROOT / notebook).read_bytes()


def test_nothing_handed_out_holds_a_worked_solution(site):
    texts = []
    for path in site.folder.rglob("*"):
        if path.suffix in (".zip", ".whl"):
            with zipfile.ZipFile(path) as archive:
                assert not re.search("solutions/|linreg_course", " ".join(archive.namelist()))
                texts += [archive.read(name).decode(errors="ignore") for name in archive.namelist()]
        elif path.suffix in (".html", ".ipynb", ".md", ".txt", ".py") or path.stem == "searchindex":
            texts.append(path.read_text("utf-8"))
    everything = "\n".join(texts)
    sources = "\n".join(solution(name).source.path.read_text("utf-8") for name in SETS)
    reasons = markup.reasoning(sources)
    phrases = [found[0] for reason in reasons if (found := re.search(r"[a-z ,]{60,}", reason))]
    assert len(phrases) > 30
    assert [phrase for phrase in phrases if phrase in everything] == []
    assert not list(site.folder.glob("**/solutions"))


def test_the_maths_font_has_what_browsers_draw_unasked(site):
    from fontTools.ttLib import TTFont

    font = TTFont(site.folder / "_static" / "maths.woff2")
    assert "MATH" in font
    assert {ord(character) for character in "√∑≈𝑥𝛽"} <= set(font.getBestCmap())


def test_the_menu_opens_on_a_phone(site, visit):
    page = visit(site.url("book/variance"), 375)
    page.locator(".primary-toggle:visible").click()
    page.locator("#pst-primary-sidebar-modal").get_by_role(
        "link", name="Least squares"
    ).first.click()
    expect(page).to_have_url(site.url("book/least_squares"))


def test_the_contents_drawer_closes_on_a_choice_or_by_its_button(site, visit):
    page = visit(site.url("book/variance"), 360)
    drawer = page.locator("#pst-secondary-sidebar-modal")
    expect(page.locator(".drawer-close:visible")).to_have_count(0)
    for control in [drawer.get_by_role("button", name="Close"), drawer.get_by_role("link").nth(2)]:
        page.locator(".secondary-toggle:visible").click()
        control.click()
        expect(drawer).to_be_hidden()
    expect(page.locator("section:target > :is(h2, h3)")).to_be_in_viewport()


def test_a_quiz_explains_each_option_from_disk(site, visit):
    page = visit((site.folder / "index.html").as_uri())
    page.get_by_role("link", name="Start with lesson 1").click()
    page.goto((site.folder / "book" / "least_squares.html").as_uri())
    quiz = page.locator(".quiz").last
    expect(quiz.locator(".quiz-why")).to_have_count(0)
    quiz.get_by_role("button", name="2.3804").click()
    expect(quiz.locator(".quiz-why")).to_contain_text("is not right")
    quiz.get_by_role("button", name="2.0403").press("Enter")
    expect(quiz.locator(".quiz-why.right")).to_contain_text("cancel")
    page.get_by_role("button", name="Show the best line").click()
    expect(page.locator(".readout")).to_contain_text("No line does better")


def test_without_scripts_there_is_a_static_figure_and_a_fold(site, visit):
    page = visit(site.url("book/least_squares"), java_script_enabled=False)
    expect(page.locator(".cell_output:has([data-figure]) img")).to_be_visible()
    quiz = page.locator(".quiz").first
    expect(quiz.locator(".right")).to_be_hidden()
    quiz.get_by_text("Show the answer").click()
    expect(quiz.locator(".right")).to_be_visible()
