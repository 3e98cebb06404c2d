"""What a run writes: the scores, a page for each student, and a page on the class."""

import hashlib
import re
from collections import Counter
from pathlib import Path
from statistics import median

from linreg_check.feedback import LOOKS

from .. import files
from ..classlist import sheets
from ..html import render
from ..sets.solution_file import Solution
from .results import Result, checked, worth, written

FIRST_COLUMNS = ["student", "file", "status", "score", "max_score"]
LAST_COLUMNS = ["notebook_id", "reason", "written", "total", "max_total"]


def write_scores(path: Path, solution: Solution, results: list[Result]) -> None:
    key, fixed = solution.key, FIRST_COLUMNS + LAST_COLUMNS
    names = [*(question.name for question in checked(key) + written(key))]
    most, most_in_all = worth(checked(key)), worth(checked(key) + written(key))
    rows = [FIRST_COLUMNS + [f"{n} (question)" if n in fixed else n for n in names] + LAST_COLUMNS]
    for r in results:
        cells = [r.student, r.file, r.status, r.score, most, *map((r.points | r.marks).get, names)]
        cells += [r.notebook_id, "; ".join(r.reasons), r.written, r.total, most_in_all]
        rows.append(
            [sheets.as_text(c) if isinstance(c, str) else sheets.as_number(c) for c in cells]
        )
    sheets.Sheet(path, rows, prefix=sheets.BOM * (not str(rows).isascii())).save(path)


def write_feedback(folder: Path, solution: Solution, results: list[Result]) -> None:
    most = worth(checked(solution.key))
    for result, name in zip(results, _page_names(results), strict=True):
        if result.file:
            page = render.page("feedback", solution=solution, result=result, most=most, looks=LOOKS)
            files.write(folder / name, page)


def write_class_report(path: Path, solution: Solution, results: list[Result]) -> None:
    scored = [result for result in results if result.verdicts]
    scores = [result.score or 0 for result in scored]
    questions = []
    for question in checked(solution.key):
        verdicts = [result.verdicts[question.name] for result in scored]
        statuses = Counter(verdict.status for verdict in verdicts)
        causes = Counter(verdict.cause for verdict in verdicts if verdict.cause).most_common()
        right, blank = statuses["correct"], statuses["blank"]
        questions.append({"name": question.name, "right": right, "blank": blank, "causes": causes})
    pages = zip(results, _page_names(results), strict=True)
    report = render.page(
        "report",
        solution=solution,
        size=len(scored),
        statuses=Counter(result.status for result in results),
        most=worth(checked(solution.key)),
        median=median(scores or [0]),
        scores=sorted(Counter(scores).items(), reverse=True),
        questions=sorted(questions, key=lambda question: question["right"]),
        flagged=[(result, page) for result, page in pages if result.status != "graded"],
    )
    files.write(path, report)


def _page_names(results: list[Result]) -> list[str]:
    """File names that stay inside the folder, and differ even where case does not count."""
    safe = [re.sub(r"^\W|[^\w.@+-]", "_", result.student)[:60] for result in results]
    counts = Counter(name.casefold() for name in safe)
    return [
        f"{name}.html"
        if counts[name.casefold()] == 1
        else f"{name}-{hashlib.sha256(ascii(result.file).encode()).hexdigest()[:6]}.html"
        for name, result in zip(safe, results, strict=True)
    ]
