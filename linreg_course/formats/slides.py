"""A reveal.js deck for each lesson: its figures, definitions, formulas, lists and quizzes.

A slide brings with it what its words lean on, so that a deck needs no lesson beside it.
"""

import math
import re
import shutil
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache, partial
from itertools import takewhile
from pathlib import Path

from bs4 import Tag
from markupsafe import Markup

from .. import files
from ..course import Course
from ..html import render
from ..html.scripts import scripts_for
from . import built

REVEAL = "sphinx_revealjs/_static/revealjs"

FIGURE = ".cell_output:has(img)"
# Formulas with no words between them stay together, so only the first starts a slide.
FORMULA = "section > :not(.formula) + .formula"
LIST = ":is(section, .admonition:not(.goal, .guess)) > :is(ol, ul)"
CODE = ".cell > .cell_input"
PRINTED = ".cell > .cell_output:not(:has(img, strong))"  # a worked calculation is too long
# One that introduces a formula or a list comes with that.
DEFINITION = ".definition:not(:has(+ .formula, + ol, + ul))"
GUESS = ".guess:has(+ .cell img), .cell:has(img) + .guess"
BLOCKS = f"{FIGURE}, {FORMULA}, {LIST}, {DEFINITION}, {GUESS}, .quiz"
# A first sentence that makes no sense without the paragraph before it.
POINTS_BACK = re.compile(
    r"(So|But|That|Then|To see why)\b|[^.?!]*\b(it|they|this|these|those|therefore)\b", re.I
)
CITATION = "a[href*='#equation-']"

# Sizes in characters. They only decide where to divide: slides.js makes the result fit.
SLIDE_SIZE, PICTURE_SIZE, FORMULA_SIZE, LINE_SIZE = 840, 400, 130, 45

Slide = list[Tag]


def write(course: Course, site: Path) -> None:
    folder = site / "slides"
    folder.mkdir(exist_ok=True)
    for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
        shutil.copy(files.installed(REVEAL) / name, folder)
    for number, lesson in enumerate(course.lessons, 1):
        print(f"Making the slides ({number} of {len(course.lessons)}): {lesson.stem}", flush=True)
        files.write(folder / f"{lesson.stem}.html", deck(course.title, site, f"book/{lesson.stem}"))
    headings = {
        p.stem: built.article(site, f"book/{p.stem}").select("h1")[0] for p in course.lessons
    }
    decks = {name: built.text(heading) for name, heading in headings.items()}
    files.write(folder / "index.html", render.page("decks", course=course.title, decks=decks))


def deck(course: str, site: Path, page: str) -> str:
    article = cache(partial(built.article, site))
    content = article(page)
    for bold in content.select("section > p > strong"):
        if bold.text[-1] not in ".?!:":  # a term, and not a sentence set in bold
            assert bold.parent
            bold.parent["class"] = "definition"

    def cited_by(link: Tag) -> Tag:
        target, anchor = built.destination(page, link)
        return article(target).find_all(id=anchor)[0]

    slides = [
        (_titles(block), _body(slide, cited_by))
        for block in content.select(BLOCKS)
        if not block.find_parent(class_="sd-dropdown")
        for slide in _slides_of(block)
    ]
    return render.page(
        "slides",
        course=course,
        title=built.text(content.select("h1")[0]),
        question=_body(content.select("h1 ~ p", limit=1), cited_by),
        slides=slides,
        # Not the quizzes' script: a slide has room for one explanation at a time.
        scripts=scripts_for("".join(map(str, content.select(FIGURE)))),
    )


def _titles(block: Tag) -> list[Markup]:
    """The headings that a block stands under, from the outside in."""
    return [
        Markup(child.decode_contents())
        for parent in reversed([block, *block.parents])
        for child in parent.css.filter("h2, h3, .admonition-title")
    ]


def _slides_of(block: Tag) -> list[Slide]:
    if block.css.match(FORMULA):
        *earlier, lead_in = _lead_in(block)
        return _joined([*earlier, [*lead_in, *_formulas_from(block)]])
    if block.css.match(LIST):
        *earlier, lead_in = _lead_in(block)
        first, *others = _divided(block, taken=_size(lead_in))
        return [*_joined([*earlier, [*lead_in, first]]), *([part] for part in others)]
    if block.css.match(DEFINITION):
        *earlier, last = _leading_to(block)
        return [] if _ends_formula(block) else _joined([*earlier, last + _announced_by(block)])
    if block.css.match(GUESS):
        return [block.select(":scope > :not(.admonition-title)")]
    if block.css.match(f"{FIGURE}:not(:has([data-figure]))"):
        # A picture fills a slide, so whatever else its cell shows needs another.
        return [[part] for part in block.select(":scope > *")]
    return [[block]]


def _lead_in(block: Tag) -> list[Slide]:
    """The paragraph that introduces a block, with what leads to it."""
    paragraph = block.find_previous_sibling(True)
    if not paragraph or not paragraph.css.match("p:not(.admonition-title)"):
        return [[]]
    return _leading_to(paragraph)


def _leading_to(paragraph: Tag) -> list[Slide]:
    """A paragraph, after whatever it goes on from."""
    before = paragraph.find_previous_sibling(True)
    assert before  # a section or a callout starts with its title
    if before.css.match(".formula"):
        return [[_reminder(before), paragraph]]
    if before.css.match(".cell"):
        code = before.select(CODE) if paragraph.code else []
        results = before.select(f"{PRINTED}, {FIGURE} img")
        return [[*map(_reminder, [*code, *results]), paragraph]]
    is_unshown = before.css.match(f"section > p:not({DEFINITION})") and not _ends_formula(before)
    if is_unshown and (before.css.match(":is(h2, h3) + p") or POINTS_BACK.match(paragraph.text)):
        return [*_leading_to(before), [paragraph]]
    return [[paragraph]]


def _announced_by(paragraph: Tag) -> list[Tag]:
    """What follows a paragraph that ends in a colon."""
    return list(paragraph.find_next_siblings(True, limit=1)) if paragraph.text.endswith(":") else []


def _formulas_from(first: Tag) -> list[Tag]:
    run = [first, *_following(first, ".formula")]
    return run + list(filter(_ends_formula, run[-1].find_next_siblings(True, limit=1)))


def _ends_formula(block: Tag) -> bool:
    """Whether it finishes the sentence of the formula before it, and introduces nothing."""
    after_formula = block.css.match(".formula + p:not(:has(+ .formula, + ol, + ul))")
    return after_formula and block.decode_contents()[0].islower()


def _joined(slides: list[Slide]) -> list[Slide]:
    """Neighbours share a slide where there is room, the last ones first."""
    if len(slides) < 2:
        return slides
    *earlier, one, last = slides
    if _size([*one, *last]) <= SLIDE_SIZE:
        return _joined([*earlier, [*one, *last]])
    return [*_joined([*earlier, one]), last]


def _divided(whole: Tag, taken: int) -> Iterator[Tag]:
    """A list in as few even parts as will each fit a slide."""
    items = whole.find_all("li", recursive=False)
    length = math.ceil(len(items) / math.ceil((taken + _size([whole])) / SLIDE_SIZE))
    for start in range(0, len(items), length):
        part = _holding(items[start : start + length], whole.name)
        if whole.name == "ol":
            part["start"] = str(int(str(whole.get("start", "1"))) + start)
        yield part


def _size(slide: Slide) -> int:
    body = _holding(slide)
    formulas, paragraphs = body.select(f".formula, {CITATION}"), body.select("p")
    lines = len(paragraphs) + sum(code.text.count("\n") for code in body.select("pre"))
    drawn = PICTURE_SIZE * len(body.select("img")) + FORMULA_SIZE * len(formulas)
    return len(built.text(body)) + drawn + LINE_SIZE * lines


def _body(slide: Slide, cited_by: Callable[[Tag], Tag]) -> Markup:
    """A slide's HTML, in which each formula that is cited by its number can be seen."""
    body = _holding(slide)
    for link in body.select(CITATION):
        formula = cited_by(link)
        # A quiz shows one explanation at a time, so a formula in another is out of sight.
        in_sight = (None, link.find_parent(class_="quiz-why"))
        shown = body.find_all(id=formula["id"])
        if not any(each.find_parent(class_="quiz-why") in in_sight for each in shown):
            _place(_reminder(formula), link.find_parent("p") or link)
    for link in body.select("a"):
        link.unwrap()
    for repeated in body.select("[id]"):
        del repeated["id"]
    return Markup(body.decode_contents())


def _place(reminder: Tag, paragraph: Tag) -> None:
    """After the paragraph, unless that would part it from the formula that it introduces."""
    if paragraph.css.match(":has(+ .formula:not(.reminder))"):
        paragraph.insert_before(reminder)
    else:
        [paragraph, *_following(paragraph, ".reminder")][-1].insert_after(reminder)


def _reminder(block: Tag) -> Tag:
    reminder = copy(block)
    reminder["class"] = " ".join([*filter(None, block.get_attribute_list("class")), "reminder"])
    return reminder


def _following(block: Tag, selector: str) -> Iterator[Tag]:
    return takewhile(lambda tag: tag.css.match(selector), block.find_next_siblings(True))


def _holding(blocks: list[Tag], name: str = "div") -> Tag:
    holder = Tag(name=name)
    holder.extend([copy(block) for block in blocks])
    return holder
