"""Builds submissions, and grades them through the command line."""

import csv
import json

import pytest
from sets_support import code_cells

from linreg_course.cli import main
from linreg_course.grading import launchers
from linreg_course.myst import notebook

SET = "least_squares"
FULL = 9
CONFINEMENT = ["--unconfined"] if launchers.obstacle() else []
needs_confinement = pytest.mark.skipif(
    bool(launchers.obstacle()), reason=f"cannot confine code: {launchers.obstacle()}"
)


def solved(student=""):
    """The code cells of a notebook that earns every point."""
    return [cell.replace('student=""', f"student={student!r}") for cell in code_cells(SET, True)]


def at(cells, text):
    return next(i for i, cell in enumerate(cells) if text in cell)


def as_notebook(cells):
    return notebook.dumps([notebook.code(cell) for cell in cells])


def write_class(folder, submissions):
    for name, content in submissions.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content)
        (folder / name).write_text(
            as_notebook(content) if isinstance(content, list) else content, "utf-8"
        )
    return folder


def rows(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def grade(source, out, *options, solution=SET):
    command = ["grade", solution, source, "--out", out, *CONFINEMENT, *options]
    assert main([str(word) for word in command]) == 0
    return {row["student"]: row for row in rows(out / "scores.csv")}
