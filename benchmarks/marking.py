"""How long a marker waits, with 250 different answers to one question."""

import json
import shutil
import statistics
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from linreg_course import files
from linreg_course.formats import pdf

from .timing import LINREG, command, duration, once, show

SET, ANSWERS = "least_squares", 250
PACE = 250  # ms between keys: far quicker than anyone reads
# From each key to the frame that shows the next answer, and to its mark being on disk.
WATCH = """() => {
  const text = (id) => document.getElementById(id).textContent;
  Object.assign(window, { drawn: [], saved: [], bare: 0 });
  let pressed;
  addEventListener("keydown", (event) => {
    pressed = event.timeStamp;
    requestAnimationFrame(() => setTimeout(() => drawn.push(performance.now() - event.timeStamp)));
    bare += !document.getElementById("card").hidden && !text("numbers");
  });
  new MutationObserver(() => {
    if (text("saving") === "All saved") saved.push(performance.now() - pressed);
  }).observe(document.getElementById("saving"), { childList: true });
}"""


def graded_class(work: Path) -> Path:
    command(*LINREG, "sample", SET, "--out", work, "--students", ANSWERS + 2)()
    with zipfile.ZipFile(work / "submissions.zip") as archive:
        for name in (name for name in archive.namelist() if name.endswith(".ipynb")):
            book = json.loads(archive.read(name))
            source = f"work.check(zero_sum='Misses cancel, says {name}.')"
            book["cells"].append({"cell_type": "code", "source": source})
            files.write(work / "class" / name, json.dumps(book))
    options = ["--no-run", "--gradebook", work / "gradebook.csv", "--out", work / "out"]
    command(*LINREG, "grade", SET, work / "class", *options)()
    return work / "out"


def measure(page: Page, out: Path) -> list[list[str]]:
    start = time.perf_counter()
    with subprocess.Popen([*LINREG, "mark", str(out)], stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(next(x for x in server.stdout or [] if x.startswith("Mark at")).split()[-1])
            page.wait_for_selector("#numbers h2")
            opening = time.perf_counter() - start
            page.evaluate(WATCH)
            for number in range(ANSWERS):
                page.keyboard.press(str(number % 3))
                page.wait_for_timeout(PACE)
            page.wait_for_selector("#rest")
            drawn, saved, bare = page.evaluate("[drawn, saved, bare]")
            finishing = once(lambda: (page.click("#finish"), page.wait_for_selector("#news")))
        finally:
            server.kill()
    return [
        ["From the command to the first answer", duration(opening), ""],
        ["From a key to the next answer", *_spread(drawn)],
        ["From a key to its mark on disk", *_spread(saved)],
        ["Answers shown before their numbers", f"{bare} of {ANSWERS}", ""],
        ["Finish", duration(finishing), ""],
    ]


def _spread(milliseconds: list[float]) -> list[str]:
    return [duration(statistics.median(milliseconds) / 1000), duration(max(milliseconds) / 1000)]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = shutil.which(pdf.find_browser() or "chromium")
        page = playwright.chromium.launch(executable_path=path, args=pdf.QUIET_FLAGS).new_page()
        rows = measure(page, graded_class(Path(folder)))
        show([f"Marking {ANSWERS} answers", "Median", "Worst"], rows)
