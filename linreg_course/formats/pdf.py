"""The whole book as one PDF, printed by Chromium."""

import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup
from pypdf import PdfReader

from .. import files
from ..course import Course
from ..errors import CourseError
from ..html import render
from . import built

FILE = "course.pdf"
# Chrome comes first: on GitHub's Ubuntu runners, only it has a sandbox that works.
BROWSERS = ["google-chrome", "chromium", "chromium-browser", "chrome", "msedge"]
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    is_lesson: bool
    html: Markup


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *BROWSERS])), None)


def require_browser() -> str:
    if browser := find_browser():
        return browser
    raise CourseError("The PDF needs Chromium or Chrome. Put it on PATH, or set CHROMIUM to it.")


def write(course: Course, site: Path, pages: list[str]) -> None:
    chapters = [_chapter(site, page, pages) for page in pages]
    # One folder down, like every page, so that the pages' paths to their figures hold.
    source, numbers = site / "book" / "_print.html", dict[str, int]()
    try:
        for _ in range(2):  # the first printing finds the page numbers for the contents
            html = render.page("print", title=course.title, chapters=chapters, numbers=numbers)
            files.write(source, html)
            _print(source, site / FILE)
            reader = PdfReader(site / FILE)
            numbers = {
                name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
                for name, place in reader.named_destinations.items()
            }
    finally:
        source.unlink(missing_ok=True)


def _chapter(site: Path, page: str, pages: list[str]) -> Chapter:
    content = built.article(site, page)
    for needs_a_screen in content.select(".practice-set ~ .practice-set, #your-progress"):
        needs_a_screen.extract()
    for fold in content.select("details"):
        fold["open"] = ""
    for element in content.select("[id]"):
        element["id"] = _anchor(page, str(element["id"]))
    for link in content.select("a[href]:not([href*='://'])"):
        target, fragment = built.destination(page, link)
        if target in pages:
            link["href"] = f"#{_anchor(target, fragment)}"
        else:  # it would hold the path of the machine that built the book
            link.unwrap()
    title = built.text(content.select("h1")[0])
    return Chapter(
        _anchor(page), title, page.startswith("book/"), Markup(content.decode_contents())
    )


def _anchor(page: str, fragment: str = "") -> str:
    return f"{page.replace('/', '-')}--{fragment}".rstrip("-")


def _print(source: Path, target: Path) -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        printed = Path(scratch) / FILE
        command = [require_browser(), "--headless", *QUIET_FLAGS, *["--no-sandbox"] * is_root]
        command += [f"--user-data-dir={scratch}", f"--print-to-pdf={printed}"]
        command += ["--no-pdf-header-footer", "--generate-pdf-document-outline", source.as_uri()]
        run = subprocess.run(command, capture_output=True, text=True, timeout=600)
        if not printed.exists():
            raise CourseError(f"The browser could not print the book:\n{run.stderr[-2000:]}")
        files.write(target, printed.read_bytes())
