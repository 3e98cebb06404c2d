"""What follows _toc.yml and _config.yml: the title, the lists of lessons, and dropped links."""

import os
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..course import Course, Lesson, Part
from ..myst.source import read

TITLE = re.compile(r"^# (.+)", re.MULTILINE)
MINUTES = re.compile(r"[Aa]llow (\d+) minutes")


def setup(app: Sphinx) -> None:
    app.add_directive("lessons", Lessons)
    app.add_directive("lesson-plan", LessonPlan)
    app.connect("source-read", _fill_front_page)
    app.connect("doctree-read", _unlink_dropped_pages)


class Listing(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        course = Course(Path(self.env.srcdir))
        for path in [course.root / "_toc.yml", *course.lessons, *course.solutions]:
            self.env.note_dependency(str(path))
        return self.parse_text_to_nodes(self.markdown(course))

    def markdown(self, course: Course) -> str:
        raise NotImplementedError

    def row(self, lesson: Lesson, field: str, *more: str) -> list[str]:
        """A link to the lesson, a field of its front matter, and any further columns."""
        source = read(lesson.path)
        heading = TITLE.search(source.cells[0].text if source.cells else "")
        number = f"{lesson.number}. " if lesson.number else ""
        title = heading[1] if heading else lesson.path.stem
        address = _address(lesson.path, Path(self.env.doc2path(self.env.docname)))
        return [f"[{number}{title}]({address})", str(source.metadata.get(field, "")), *more]


class Lessons(Listing):
    """The first part in full, and each later one in a fold, to keep the page short."""

    def markdown(self, course: Course) -> str:
        blocks = []
        for part in (parts := course.parts):
            rows = [self.row(lesson, "question") for lesson in _written(part)]
            table = _table(["Lesson", "Its question"], "|---|---|", rows)
            size = f"{len(rows)} lesson{'' if len(rows) == 1 else 's'}"
            if part is not parts[0]:
                blocks.append(f":::{{dropdown}} {part.caption or 'More'}: {size}\n{table}\n:::")
                continue
            times = [minutes(lesson.path) for lesson in _written(part)]
            length = (
                f", each of {max(map(int, times))} minutes or less" if times and all(times) else ""
            )
            whole = (
                " They are a complete short course by themselves." if parts[1:] and rows[1:] else ""
            )
            blocks += [f"**{part.caption or 'The course'}** has {size}{length}.{whole}", table]
        return "\n\n".join(blocks)


class LessonPlan(Listing):
    def markdown(self, course: Course) -> str:
        rows = [
            self.row(
                lesson,
                "outcome",
                minutes(lesson.path),
                minutes(course.root / "solutions" / lesson.path.name),
            )
            for part in course.parts
            for lesson in _written(part)
        ]
        headings = ["Lesson", "Afterwards, a student can", "Read", "Do"]
        return _table(headings, "|---|---|--:|--:|", rows)


def _written(part: Part) -> list[Lesson]:
    """Sphinx itself reports an entry whose file is missing."""
    return [lesson for lesson in part.lessons if lesson.path.is_file()]


def minutes(path: Path) -> str:
    """The time that a lesson or a set asks for above its first section, or ""."""
    found = path.is_file() and MINUTES.search(path.read_text("utf-8").partition("\n## ")[0])
    return found[1] if found else ""


def _table(headings: list[str], rule: str, rows: list[list[str]]) -> str:
    head, *body = (
        "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in row) + " |"
        for row in [headings, *rows]
    )
    return "\n".join([head, rule, *body])


def _address(target: Path, page: Path) -> str:
    return Path(os.path.relpath(target, page.parent)).as_posix()


def _fill_front_page(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname != app.config.root_doc:
        return
    course, page = Course(Path(app.srcdir)), Path(app.env.doc2path(docname))
    for name in ("_config.yml", "_toc.yml"):
        app.env.note_dependency(str(course.root / name))
    title = re.sub(r"([\\`*_$<>\[\]&{#])", r"\\\1", " ".join(str(course.title).split()))
    first = _address(next(iter(course.lessons), page), page)
    source[0] = source[0].replace("{{first_lesson}}", first).replace("{{title}}", title)


def _unlink_dropped_pages(app: Sphinx, page: nodes.document) -> None:
    """A page that exists but is not listed was dropped. One that does not exist is a mistake."""
    for link in list(page.findall(addnodes.pending_xref)):
        target = link["reftarget"]
        if link.get("refdomain") != "doc" or target in app.env.found_docs:
            continue
        if any(Path(app.srcdir, target + suffix).is_file() for suffix in (".md", ".ipynb")):
            words = link[0].children or [nodes.Text(Path(target).name.replace("_", " "))]
            link.replace_self(words)
