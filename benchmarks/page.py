"""How soon a verdict comes on a set's page, beside the same question in JupyterLite.

Set PYODIDE to a folder that holds Pyodide, so that the network is not what is timed.
"""

import gzip
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from linreg_course.commands.serve import server
from linreg_course.course import Course
from linreg_course.formats import pdf
from linreg_course.sets import solution_file
from linreg_course.site.exercises.layout import Cell, layout

from .timing import LINREG, ROOT, Rows, command, duration, once, show

SITE = Path(os.environ.get("LINREG_SITE", ROOT / "_build" / "html"))
SETS = [path.stem for path in Course(ROOT).lessons[:6]]
VISITS = 3  # to each, in turns. The middle time counts
# From a click on Check to the frame that shows the verdict, in seconds.
TIMED_CHECK = """(answer) => new Promise((done) => {
  const start = performance.now();
  answer.querySelector("button.main").click();
  const look = () => answer.querySelector(".verdict:not(.is-changed)")
    ? done((performance.now() - start) / 1000) : requestAnimationFrame(look);
  requestAnimationFrame(look);
})"""


@cache
def compressed(path: str) -> int:
    file = SITE / path
    return len(gzip.compress(file.read_bytes())) if file.is_file() else 0


@cache
def cells(name: str, solved: bool = False) -> list[Cell]:
    return layout(solution_file.load(ROOT / "solutions" / f"{name}.md"), solved).cells


def worked_code(name: str) -> list[tuple[str, str]]:
    solved = {cell.key: cell.source for cell in cells(name, True)}
    return [(cell.key, solved[cell.key]) for cell in cells(name) if cell.kind == "code"]


@contextmanager
def first_visit(browser: Browser) -> Iterator[tuple[Page, Callable[[], str]]]:
    """A page with an empty cache, and a function that gives the weight of what it has fetched."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(300_000)
        paths = set[str]()
        context.on("request", lambda request: paths.add(urlsplit(request.url).path[1:]))
        yield context.new_page(), lambda: f"{sum(map(compressed, paths)) / 1e6:.1f} MB"


def check(page: Page, key: str, code: str) -> float:
    answer = page.locator(f"#answer-{key}")
    answer.get_by_role("textbox").focus()
    answer.locator(".cm-content").fill(code)
    return answer.evaluate(TIMED_CHECK, timeout=300_000)


def on_the_page(browser: Browser, address: str, name: str) -> tuple[float, str, list[float]]:
    with first_visit(browser) as (page, weight):
        (first, *later), start = worked_code(name), time.perf_counter()
        page.goto(f"{address}exercises/{name}.html")
        check(page, *first)
        return time.perf_counter() - start, weight(), [check(page, *each) for each in later]


def in_jupyterlite(browser: Browser, address: str, name: str) -> tuple[float, str]:
    key, code = worked_code(name)[0]
    opening = [cell.source for cell in cells(name) if cell.key == "start" or cell.kind == "given"]
    with first_visit(browser) as (page, weight):

        def answer() -> None:
            page.goto(f"{address}lite/notebooks/index.html?path=exercises/{name}.ipynb")
            # Until the file arrives, a spinner covers one empty cell.
            editor = page.locator(".jp-NotebookPanel:not(:has(> .jp-Spinner)) .jp-CodeCell")
            editor = editor.locator(".cm-content").first
            editor.fill("\n".join([*opening[:2], code, f"work.check({key}={key})"]))
            editor.press("Control+Enter")
            page.locator(".jp-OutputArea", has_text=f": {key}").wait_for()

        return once(answer), weight()


def code_verdicts(browser: Browser, address: str) -> Rows:
    for name in SETS:
        visits = [
            (on_the_page(browser, address, name), in_jupyterlite(browser, address, name))
            for _ in range(VISITS)
        ]
        ours, weight, later = sorted(page for page, _ in visits)[VISITS // 2]
        theirs, their_weight = sorted(lite for _, lite in visits)[VISITS // 2]
        first = [duration(ours), weight, duration(theirs), their_weight, f"{theirs / ours:.1f}×"]
        yield [name, *first, duration(median(later)), duration(max(later))]


def hand_verdicts(browser: Browser, address: str) -> Rows:
    for route, root in [("Served", address), ("From disk", f"{SITE.as_uri()}/")]:
        times = []
        for name in SETS:
            with first_visit(browser) as (page, _):
                page.goto(f"{root}exercises/{name}.html")
                for answer in page.locator(".answer.hand").all():
                    for box in answer.get_by_role("textbox").all():
                        box.fill("2,5")
                    times.append(answer.evaluate(TIMED_CHECK))
        yield [route, duration(median(times)), duration(max(times))]


def run() -> None:
    if not (pyodide := os.environ.get("PYODIDE")):
        print("\nThe page's verdicts were not timed: set PYODIDE to a folder that holds Pyodide.")
        return
    if "LINREG_SITE" not in os.environ:
        command(*LINREG, "build", "--pyodide", Path(pyodide).resolve(), cwd=ROOT)()
    running = server(SITE, 0)
    address = f"http://127.0.0.1:{running.server_port}/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=pdf.require_browser(), args=pdf.QUIET_FLAGS
        )
        show(["A verdict by hand", "Median", "Slowest"], hand_verdicts(browser, address))
        headings = ["First code verdict", "On the page", "Gzipped", "In JupyterLite", "Gzipped"]
        show([*headings, "Sooner", "Later, median", "Slowest"], code_verdicts(browser, address))
    running.shutdown()
