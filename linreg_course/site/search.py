"""The search page and its index, which holds each section's text and each glossary entry.

Sphinx's own search ranks whole pages, and Pagefind's does not run from disk.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from .. import files
from ..formats import built

STEMMER = [f"sphinx/search/minified-js/{part}-stemmer.js" for part in ("base", "porter")]
# Not prose, or not to be given away in an excerpt.
UNSEARCHED = (
    ".launch, .headerlink, .toctree-wrapper, .formula, .cell_output :is(pre, .text_html), "
    "details.hide, .quiz-option, .quiz > details, .practice-set"
)
AS_TEXT = {"¯": "\u0304", "ˆ": "\u0302", "=": " = ", "≈": " ≈ ", "+": " + ", "−": " − "}


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-collect-pages", lambda _: [("search", {}, "search.html")])
    app.connect("html-page-context", _index_page)
    app.connect("build-finished", _write_index)


def _index_page(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    # A file for each, because a rebuild writes only some pages, and in several processes.
    if page in app.env.found_docs:
        passages = list(passages_of(page, BeautifulSoup(context["body"], "lxml")))
        files.write(_index_of(app, page), json.dumps(passages))


def _write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    pages = sorted(app.env.found_docs)
    passages = [p for page in pages for p in json.loads(_index_of(app, page).read_bytes())]
    # Scripts, because a page that is opened from disk may fetch nothing else.
    site, index = Path(app.outdir), json.dumps(passages, separators=(",", ":"))
    files.write(site / "searchindex.js", f"globalThis.PASSAGES = {index};")
    stemmer = "\n".join(files.installed(part).read_text("utf-8") for part in STEMMER)
    files.write(site / "_static" / "stemmer.js", stemmer)


def _index_of(app: Sphinx, page: str) -> Path:
    return Path(app.doctreedir) / "search" / f"{page}.json"


def passages_of(page: str, body: BeautifulSoup) -> Iterator[dict[str, Any]]:
    for element in body.select(UNSEARCHED):
        element.extract()
    _flatten_maths(body)
    title = built.text(body.h1) if body.h1 else page

    def passage(target: Tag, heading: Tag, content: Tag) -> dict[str, Any]:
        return {
            "url": f"{page}.html#{target['id']}",
            "page": title,
            "title": built.text(heading.extract()),
            "text": built.text(content.extract()),
        }

    for term in body.select("dt[id^=term-]"):
        definition = term.find_next_siblings("dd", limit=1)[0]
        lessons = [
            posixpath.normpath(f"{page}/../{link['href']}")
            for link in definition.select("a.internal")
        ]
        yield passage(term, term, definition) | {"taughtAt": lessons}
    # From the last, so that a section has lost its subsections before its text is taken.
    for heading in reversed(body.select("section[id] > :is(h1, h2, h3, h4, h5, h6)")):
        assert heading.parent
        if (section := passage(heading.parent, heading, heading.parent))["text"]:
            yield section


def _flatten_maths(body: BeautifulSoup) -> None:
    """Makes a formula's text read as it would be typed."""
    for sign in body.select("mo"):
        sign.string = AS_TEXT.get(sign.text, sign.text)
    for part in reversed(body.select("mfrac, msqrt, msup, msubsup")):  # the innermost first
        *before, last = part.find_all(recursive=False)
        if part.name == "mfrac":
            part.string = f"{_grouped(before[0])}/{_grouped(last)}"
        elif part.name == "msqrt":
            part.string = f"√{_grouped(part)}"
        else:
            last.string = "²" if last.text == "2" else f"^{_grouped(last)}"


def _grouped(part: Tag) -> str:
    is_one_symbol = re.fullmatch(r"√?([\d.]+|[^\W\d][\w\u0300-\u036f]*)", part.text)
    return part.text if is_one_symbol else f"({part.text})"
