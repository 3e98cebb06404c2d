"""The book as one PDF."""

import re
from collections import defaultdict

import pytest
from print_support import SCALE, accent_stands_clear
from pypdf import PdfReader
from site_support import PAGES

from linreg_course.formats import built, pdf
from linreg_course.html import render

HEADINGS = "h1, h2, h3, h4, dt, summary, .admonition-title, .cell_output p:has(> strong)"
FOOTER_TOP = 50  # points from the foot of a page


def lines_of(page):
    """From the top down, each line's runs of text with their fonts."""
    lines = defaultdict(list)

    def note(text, frame, place, font, _size):
        height, name = round(frame[5] + place[5] * frame[3]), str((font or {}).get("/BaseFont"))
        if text.strip() and height > FOOTER_TOP:
            lines[height].append((text, name))

    page.extract_text(visitor_text=note)
    return [lines[height] for height in sorted(lines, reverse=True)]


def is_in(style, line):
    return all(re.search(style, font) for _, font in line)


def squashed(text):
    return re.sub(r"\s", "", text)


@pytest.fixture(scope="module")
def printed(site, browser):
    """The lines of each page that has any, by its number."""
    pages = PdfReader(site.folder / pdf.FILE).pages
    return {number: lines for number, page in enumerate(pages, 1) if (lines := lines_of(page))}


@pytest.mark.full
def test_the_pdf_is_the_whole_book(site, browser):
    book = PdfReader(site.folder / "course.pdf")
    starts = {
        squashed(item.title): book.get_destination_page_number(item) + 1
        for item in book.outline
        if not isinstance(item, list)
    }
    contents = " ".join(" ".join(page.extract_text() for page in book.pages[1:3]).split())
    for name in PAGES:
        title = built.text(built.article(site.folder, name).h1)
        assert f"{title} {starts[squashed(title)]}" in contents
    assert re.search(r"\b20\b", book.pages[19].extract_text())
    links = [
        note.get_object().get("/A", {}) for page in book.pages for note in page.get("/Annots", [])
    ]
    assert not [link for link in links if link.get("/URI", "").startswith("file:")]
    assert "course.pdf" in (site.folder / "book" / "index.html").read_text("utf-8")


@pytest.mark.full
def test_no_scrap_of_code_is_alone_on_a_page(printed):
    opening_with_code = {n: lines for n, lines in printed.items() if is_in("Mono", lines[0])}
    assert any(is_in("Mono", line) for lines in printed.values() for line in lines)
    assert [number for number, lines in opening_with_code.items() if len(lines) <= 6] == []


@pytest.mark.full
def test_no_page_ends_with_a_heading(site, printed):
    headings = set()
    for name in PAGES:
        for heading in built.article(site.folder, name).select(HEADINGS):
            words = (each for each in heading.strings if not each.find_parent("math"))
            headings.add(squashed("".join(words)))

    def is_heading(line):
        words = [(text, font) for text, font in line if "Math" not in font]
        joined = squashed("".join(text for text, _ in words))
        return bool(words) and is_in("Bold", words) and joined in headings

    assert any(is_heading(lines[0]) for lines in printed.values())
    assert [number for number, lines in printed.items() if is_heading(lines[-1])] == []


@pytest.mark.full
def test_bars_and_hats_stand_clear_of_their_letters(site, visit):
    chapter = pdf.Chapter("one", "One", True, render.markdown(r"$\bar x$, $\hat y$, $\hat\beta$"))
    page = visit(site.url("book/index"), device_scale_factor=SCALE)
    page.emulate_media(media="print")
    page.set_content(render.page("print", title="Course", chapters=[chapter], numbers={}))
    page.evaluate("document.fonts.ready")
    assert list(map(accent_stands_clear, page.locator("mover").all())) == [True] * 3


def test_chrome_is_preferred_to_chromium_unless_one_is_named(tmp_path, monkeypatch):
    for name in ("chromium", "google-chrome"):
        (tmp_path / name).touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROMIUM", raising=False)
    assert pdf.find_browser() == str(tmp_path / "google-chrome")
    monkeypatch.setenv("CHROMIUM", "chromium")
    assert pdf.find_browser() == str(tmp_path / "chromium")
