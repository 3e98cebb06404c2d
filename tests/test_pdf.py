"""The book as one PDF."""

import re

import pytest
from pypdf import PdfReader
from site_support import PAGES

from linreg_course.formats import built

pytestmark = pytest.mark.full


def test_the_pdf_is_the_whole_book(site, browser):
    book = PdfReader(site.folder / "course.pdf")
    starts = {
        item.title.strip(): book.get_destination_page_number(item) + 1
        for item in book.outline
        if not isinstance(item, list)
    }
    contents = " ".join(" ".join(page.extract_text() for page in book.pages[1:3]).split())
    for name in PAGES:
        title = built.text(built.article(site.folder, name).h1)
        assert f"{title} {starts[title]}" in contents
    assert re.search(r"\b20\b", book.pages[19].extract_text())
    links = [
        note.get_object().get("/A", {}) for page in book.pages for note in page.get("/Annots", [])
    ]
    assert not [link for link in links if link.get("/URI", "").startswith("file:")]
    assert "course.pdf" in (site.folder / "book" / "index.html").read_text("utf-8")
