"""The scores and the page on the class."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from ..classlist import tables
from ..classlist.gradebook import Gradebook
from ..html import render
from ..sets.prompts import Prompt
from ..sets.solution_file import Solution
from . import pages
from .adjustments import Adjustments, ForFile, ForQuestion, ForStudent
from .results import Line, Result

FIRST_COLUMNS = ["student", "file", "status", "score", "max_score"]
LAST_COLUMNS = ["student name", "how late", "late penalty", "gradebook cell"]
LAST_COLUMNS += ["notebook_id", "reason", "written", "total", "max_total"]


@dataclass(frozen=True)
class View:
    """What every output needs, beside the results."""

    solution: Solution
    prompts: dict[str, Prompt]
    weights: dict[str, float]
    rules: Adjustments
    book: Gradebook | None

    def title(self, name: str) -> str:
        return f"{self.prompts[name].number}. {self.prompts[name].title}"

    def option(self, name: str, letter: str) -> str:
        words = self.prompts[name].options.get(letter)
        return f"{letter}, “{words.rstrip('.')}”" if words else letter

    def names(self, written: bool) -> list[str]:
        questions = self.solution.key.questions
        return [name for name in questions if (questions[name].kind == "written") == written]


def scores(view: View, results: list[Result]) -> bytes:
    checked, fixed = view.names(written=False), FIRST_COLUMNS + LAST_COLUMNS
    names = checked + view.names(written=True)
    most = sum(view.weights[name] for name in checked)
    rows = [FIRST_COLUMNS + [f"{n} (question)" if n in fixed else n for n in names] + LAST_COLUMNS]
    for r in results:
        points = {line.name: line.points for line in r.lines}
        file, typed = (r.sent.upload.path, r.sent.attempt.notebook_id) if r.sent else ("", "")
        penalty = f"{r.delay.penalty * 100:g}%" if r.delay.penalty else ""
        cells = [r.student, file, r.status, r.score, most, *map(points.get, names)]
        cells += [r.name, r.delay.words, penalty, r.cell if r.cell != "-" else ""]
        cells += [typed, "; ".join(r.reasons), r.written, r.total, r.most]
        rows.append(
            [tables.as_text(c) if isinstance(c, str) else tables.as_number(c) for c in cells]
        )
    encoding = "utf_8" if str(rows).isascii() else "utf_8_sig"
    return tables.Table(Path(), rows, encoding=encoding).as_bytes()


def class_report(view: View, results: list[Result]) -> bytes:
    scored = [result for result in results if result.lines and not result.is_excused]
    totals = [r for r in results if r.share is not None and r.total is not None]
    lines = {name: [x for r in scored for x in r.lines if x.name == name] for name in view.weights}
    questions = [_question(view, name, lines[name]) for name in lines if view.weights[name]]
    listed = zip(results, pages.names(results), strict=True)
    for_class = [
        (
            kind,
            view.title(e.question)
            if isinstance(e, ForQuestion)
            else e.file
            if isinstance(e, ForFile)
            else "",
            e.reason,
        )
        for kind, e in view.rules.entries()
        if not isinstance(e, ForStudent)
    ]
    out_of = Counter(result.decided for result in totals).most_common(1)
    most = out_of[0][0] if out_of else 0
    points = [round((result.share or 0) * most, 2) for result in totals]
    page = render.page(
        "report",
        name=view.solution.name,
        size=len(scored),
        statuses=Counter(result.status for result in results),
        pending=sum(result.is_pending for result in scored),
        most=most,
        median=round(median(points or [0]), 2),
        totals=sorted(Counter(points).items(), reverse=True),
        checked=sorted((q for q in questions if not q["is_written"]), key=lambda q: q["right"]),
        written=[q for q in questions if q["is_written"]],
        adjustments=for_class,
        listed=[
            (r, page) for r, page in listed if r.status != "graded" or r.reasons or r.delay.words
        ],
    )
    return page.encode(errors="replace")


def _question(view: View, name: str, lines: list[Line]) -> dict[str, Any]:
    decided = [line for line in lines if line.points is not None and not line.is_in_doubt]
    lost = [line for line in decided if line.points != line.out_of and line.verdict]
    blank = [line for line in lost if line.verdict and line.verdict.status == "blank"]
    causes = [
        f"option {view.option(name, line.text)}" if line.text else line.verdict.cause
        for line in lost
        if line.verdict and line.verdict.cause
    ]
    return {
        "title": view.title(name),
        "is_written": name in view.names(written=True),
        "out_of": view.weights[name],
        "right": sum((line.points or 0) >= line.out_of for line in decided),
        "blank": len(blank),
        "undecided": len(lines) - len(decided),
        "mean": round(sum(line.points or 0 for line in decided) / (len(decided) or 1), 2),
        "causes": Counter(causes).most_common(),
    }
