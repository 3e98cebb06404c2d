"""What a browser fetches for each lesson, beside the same text in a stock Jupyter Book."""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from linreg_course.commands.serve import server
from linreg_course.course import Course
from linreg_course.formats import pdf

from .timing import LINREG, ROOT, command, show


def kilobytes(browser: Browser, site: Path, pages: list[str]) -> list[list[float]]:
    """Compressed sizes without the figures, and with them. Outside requests are not counted."""
    running, sizes = server(site, 0), []
    address = f"http://127.0.0.1:{running.server_port}/"
    for name in pages:
        page, paths = browser.new_page(), set()
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.on("response", lambda r, paths=paths: r.ok and paths.add(urlsplit(r.url).path[1:]))
        page.goto(f"{address}{name}.html", wait_until="networkidle")
        page.close()
        each = {path: len(gzip.compress((site / path).read_bytes())) / 1000 for path in paths}
        sizes.append([sum(v for p, v in each.items() if "_images" not in p), sum(each.values())])
    running.shutdown()
    return [list(column) for column in zip(*sizes, strict=True)]


def build_stock(folder: Path, lessons: list[str]) -> Path:
    for name in lessons:
        shutil.copy(ROOT / "notebooks" / f"{name}.ipynb", folder)
    chapters = "".join(f"- file: {name}\n" for name in lessons[1:])
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: {lessons[0]}\nchapters:\n{chapters}")
    (folder / "_config.yml").write_text("execute: {execute_notebooks: 'off'}\n")
    command(Path(sys.executable).with_name("jupyter-book"), "build", folder)()
    return folder / "_build" / "html"


def run() -> None:
    lessons = [path.stem for path in Course(ROOT).lessons]
    command(*LINREG, "build", cwd=ROOT)()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=pdf.require_browser(), args=pdf.QUIET_FLAGS
        )
        text, whole = kilobytes(browser, ROOT / "_build" / "html", [f"book/{n}" for n in lessons])
        stock, _ = kilobytes(browser, build_stock(Path(folder), lessons), lessons)
    rows = {
        "This site, before figures": text,
        "This site, with figures": whole,
        "Stock Jupyter Book, before figures and MathJax": stock,
    }
    table = ([name, f"{median(kb):.0f} kB", f"{max(kb):.0f} kB"] for name, kb in rows.items())
    show(["A lesson page, gzipped", "Median", "Heaviest"], table)
