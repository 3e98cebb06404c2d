"""Everything else that a user waits for."""

import io
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

import linreg_check
import linreg_helpers as lr
from linreg_course.commands.init import copy_course
from linreg_course.course import Course
from linreg_helpers import plots, steps

from .fitting import simulated
from .timing import LINREG, ROOT, Rows, best, command, duration, once, show


def drawn(plot: Callable[..., Any], model: lr.Model) -> None:
    plot(model).figure.savefig(io.BytesIO(), format="png")
    plt.close("all")


def helper_calls(n: int) -> dict[str, Callable[[], object]]:
    x, y = simulated(n, 1)
    model = lr.fit(x, y)
    return {
        "predict": partial(model.predict, x),
        "prediction_interval": partial(model.prediction_interval, x),
        "leverage": lambda: model.leverage,
        "cooks_distance": partial(lr.cooks_distance, model),
        "steps.regression": partial(steps.regression, x, y),
        "plots.line, drawn": partial(drawn, plots.line, model),
        "plots.residuals, drawn": partial(drawn, plots.residuals, model),
    }


def helpers() -> Rows:
    small, large = helper_calls(7), helper_calls(10**5)
    for name in small:
        yield [name, *map(duration, best(small[name], large[name], budget=0.3))]


def checker() -> Rows:
    starts, checks = [], []
    for path in Course(ROOT).solutions:
        linreg_check.start(path.stem)  # pays for the imports
        for student in range(10):
            starts.append(once(partial(linreg_check.start, path.stem, student)))
        work = linreg_check.start(path.stem)
        for name, question in work.questions.items():
            # A wrong answer takes longest, because every known mistake is tried on it.
            right = partial(lambda q, *case: q.expected(*case).right, question)
            answer = right if question.kind == "function" else -12345.678
            checks.append(once(partial(work.check, **{name: answer})))
    for name, times in [("start", sorted(starts)), ("check", sorted(checks))]:
        yield [name, duration(times[len(times) // 2]), duration(times[-1])]


def preview_delay(course: Path, name: str) -> float:
    lesson = course / "book" / f"{name}.md"
    words = [*LINREG, "serve", "--port", "0"]
    with subprocess.Popen(words, cwd=course, stdout=subprocess.PIPE, text=True) as serving:
        ready = (line for line in serving.stdout or [] if line.startswith("Ready"))
        next(ready)
        lesson.write_text(lesson.read_text("utf-8") + "\nAn edit.\n", "utf-8")
        seconds = once(partial(next, ready))
        serving.terminate()
    return seconds


def commands(course: Path) -> Rows:
    copy_course(course)
    (course / "roster.csv").write_text("id\n" + "".join(f"s{n}\n" for n in range(500)))
    for name, line in {
        "`linreg --help`": "--help",
        "`linreg assign`": "assign least_squares --out out",
        "`linreg worksheet`, 500 students": "worksheet --roster roster.csv --out out",
        "`linreg sync`, one lesson": "sync least_squares",
        "`linreg sync`, everything": "sync",
        "`linreg build`, clean": "build",
    }.items():
        yield [name, duration(once(command(*LINREG, *line.split(), cwd=course)))]
    for lesson in ("least_squares", "flexibility"):
        yield [f"`linreg serve`, after editing {lesson}", duration(preview_delay(course, lesson))]


def run() -> None:
    plt.switch_backend("agg")
    show(["Helper", "7 rows", "100,000 rows"], helpers())
    show(["Checker, over all sets", "Median", "Slowest"], checker())
    with tempfile.TemporaryDirectory() as folder:
        show(["Command", "Time"], commands(Path(folder)))
