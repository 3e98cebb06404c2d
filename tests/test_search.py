"""The site's search, which is tried from disk, where it has the least to work with."""

import json
from urllib.parse import quote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from site_support import linreg, tiny_course

from linreg_course.formats import built
from linreg_course.html import mathml
from linreg_course.site.search import passages_of

pytestmark = pytest.mark.xdist_group("site")
FIND = "queries => queries.map(query => CourseSearch.find(query).found.map(({url}) => url))"


@pytest.fixture
def search(site, visit):
    """For each query, the addresses of its results, best first."""
    page = visit((site.folder / "search.html").as_uri())
    return lambda *queries: page.evaluate(FIND, queries)


def test_every_term_finds_its_definition_and_its_lesson(site, search):
    glossary = BeautifulSoup((site.folder / "book" / "glossary.html").read_bytes(), "lxml")
    for permalink in glossary.select(".headerlink"):
        permalink.extract()
    terms = glossary.select("article dt")
    assert len(terms) > 100
    lost = []
    for term, found in zip(terms, search(*map(built.text, terms)), strict=True):
        links = term.find_next_sibling("dd").select("a.internal")
        lessons = tuple(f"book/{link['href']}" for link in links)
        if f"book/glossary.html#{term['id']}" not in found[:3]:
            lost.append((term.text, "definition"))
        if not any(url.startswith(lessons) for url in found[:3]):
            lost.append((term.text, "lesson"))
    assert lost == []


@pytest.mark.parametrize(
    "spellings",
    [
        ["R2", "R²", "r squared", "R-squared", "R^2"],
        ["p-value", "P values"],
        ["standardise", "standardize"],
        ["Cook's distance", "cook’s distance", "cooks distance"],
        ["heteroscedasticity", "heterosced"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_agree(search, spellings):
    first, *others = search(*spellings)
    assert first and others == [first] * len(others)


@pytest.mark.parametrize(
    ("query", "lesson"),
    [
        ("standard error", "inference"),
        ("p-value", "inference"),
        ("lasso", "flexibility"),
        ("Galton", "regression_to_the_mean"),
    ],
)
def test_the_lesson_that_teaches_it_is_in_the_first_three(search, query, lesson):
    assert f"book/{lesson}.html" in [urlsplit(url).path for url in search(query)[0][:3]]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_result_opens_at_its_section_with_the_words_marked(site, visit, theme):
    page = visit(site.url("book/variance"), color_scheme=theme)
    page.keyboard.press("Control+k")
    page.keyboard.type("standard error\n")
    page.locator(".search-summary").wait_for()
    box, icon = page.locator(".bd-search-container input"), page.locator("main form i")
    expect(box).to_have_value("standard error")
    assert icon.bounding_box()["x"] + icon.bounding_box()["width"] <= box.bounding_box()["x"]
    page.locator("#search-results a[href*=inference]").first.click()
    page.wait_for_url("**/inference.html*")
    expect(page.locator("section:target > :is(h2, h3)")).to_be_in_viewport()
    marked = page.locator("section:target .highlighted").first
    shade = {"light": "rgb(255, 229, 138)", "dark": "rgb(92, 74, 0)"}[theme]
    expect(marked).to_have_css("background-color", shade)


@pytest.mark.parametrize("query", ["<img src=x> zzzz", "((", "the"])
def test_a_query_that_finds_nothing_is_repeated_as_text(site, visit, query):
    page = visit(f"{site.url('search')}?q={quote(query)}")
    expect(page.locator(".search-summary")).to_contain_text(f"Nothing was found for “{query}”")


def test_an_excerpt_keeps_a_formulas_meaning():
    formula = mathml.convert(r"\frac{\bar x - 1}{\sqrt{n - 2}} + e^{2x} + r^2", display=False)
    page = BeautifulSoup(f"<section id=a><h1>A</h1>{formula}</section>", "lxml")
    assert [p["text"] for p in passages_of("a", page)] == ["(x̄ − 1)/(√(n − 2)) + e^(2x) + r²"]


@pytest.mark.full
def test_the_index_follows_lessons_that_are_added_and_dropped(tmp_path):
    def indexed():
        run = linreg(tmp_path, "build")
        assert run.returncode == 0, run.stdout
        script = (tmp_path / "_build" / "html" / "searchindex.js").read_text("utf-8")
        return {entry["url"] for entry in json.loads(script.partition("=")[2].rstrip(";"))}

    tiny_course(tmp_path, "## Owls\n\nThey hoot.")
    assert "book/one.html#owls" in indexed()
    toc, book = tmp_path / "_toc.yml", tmp_path / "book"
    toc.write_text(toc.read_text().replace("book/one", "book/two"))
    (book / "two.md").write_text((book / "one.md").read_text().replace("Owls", "Newts"))
    (book / "one.md").unlink()
    assert indexed() == {"book/two.html#newts"}
