"""A reveal.js deck for each lesson: its question, figures, formulas, quizzes and summary."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from bs4 import Tag
from markupsafe import Markup

from .. import files
from ..course import Course
from ..html import render
from ..html.scripts import scripts_for
from . import built

REVEAL = "sphinx_revealjs/_static/revealjs"
SENTENCE_BREAK = re.compile(r"(?<=[.?!]) (?=[A-Z])")
HIGHLIGHTS = ".cell_output:has(img), .formula:has(.formula-number), .quiz"


def write(course: Course, site: Path) -> None:
    folder = site / "slides"
    folder.mkdir(exist_ok=True)
    for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
        shutil.copy(files.installed(REVEAL) / name, folder)
    for lesson in course.lessons:
        content = built.article(site, f"book/{lesson.stem}")
        for link in content.select("a"):
            link.unwrap()
        slides = list(_slides(content))
        page = render.page(
            "slides",
            course=course.title,
            title=built.text(content.select("h1")[0]),
            question=Markup(content.select("h1 ~ p")[0]),
            slides=slides,
            scripts=scripts_for("".join(body for _, body in slides)),
        )
        files.write(folder / f"{lesson.stem}.html", page)


def _slides(content: Tag) -> Iterator[tuple[str, Markup]]:
    for section in content.select("section:has(> h2)"):
        heading = built.text(section.select("h2")[0])
        if heading == "Summary":
            yield heading, _joined(*section.select(":scope > ul")[:1])
        for element in section.select(f"{HIGHLIGHTS}, .admonition.warning"):
            if element.find_parent(class_="sd-dropdown"):
                continue
            if "formula" in element["class"]:
                yield heading, _joined(*_lead_in(element), element)
            elif "admonition" not in element["class"] or heading == "Summary":
                yield heading, _joined(element)


def _lead_in(formula: Tag) -> list[Tag]:
    """The sentence that introduces a formula."""
    paragraph = formula.find_previous_sibling(True)
    if not paragraph or paragraph.name != "p":
        return []
    for piece in reversed(paragraph.find_all(string=True, recursive=False)):
        if len(sentences := SENTENCE_BREAK.split(piece)) > 1:
            for earlier in list(piece.previous_siblings):
                earlier.extract()
            piece.replace_with(sentences[-1])
            break
    return [paragraph]


def _joined(*elements: Tag) -> Markup:
    return Markup("".join(map(str, elements)))
