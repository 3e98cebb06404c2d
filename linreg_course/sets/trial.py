"""Runs a set as a student would, so that its author meets its faults first."""

import ast
import contextlib
import io
import warnings
from typing import Any

import matplotlib

from linreg_check.verdict import Verdict
from linreg_check.work import Work

from ..myst.source import Cell
from .data_files import students_folder
from .solution_file import Solution, blame


def verdicts(solution: Solution, student: str, solved: bool) -> dict[str, Verdict]:
    """How each question fares with the worked answers, or with none."""
    matplotlib.use("agg")
    with students_folder(solution.files):
        return _verdicts(solution, student, solved)


def _verdicts(solution: Solution, student: str, solved: bool) -> dict[str, Verdict]:
    work = Work(solution.paper(student))
    names: dict[str, Any] = {"__name__": "__main__", "work": work}
    found = {}
    for cell in solution.source.cells:
        if cell.is_code and cell.tags in ([], ["answer" if solved else "starter"]):
            _run(solution, cell, names)
        if "answer" in cell.tags:
            for name in solution.questions_in(cell):
                found[name] = work.check(**{name: names.setdefault(name, ...)})
    return found


def require_sound(solution: Solution) -> None:
    for student in ("", "trial"):
        first, second = (solution.paper(student).tables for _ in range(2))
        for name, table in first.items():
            if not table.equals(second[name]):
                raise solution.error_at(name, f"{name} must take all its randomness from `draw`")
        for name, verdict in verdicts(solution, student, solved=True).items():
            if verdict.status not in ("correct", "recorded"):
                problem = f"the key rejects the worked answer to {name}: {verdict.message}"
                raise solution.error_at(name, problem)
    verdicts(solution, "", solved=False)


def _run(solution: Solution, cell: Cell, names: dict[str, Any]) -> None:
    code = compile(ast.Module(cell.statements(), []), str(solution.source.path), "exec")
    quiet = contextlib.redirect_stdout(io.StringIO())
    with blame(solution.source), quiet, warnings.catch_warnings(action="ignore"):
        exec(code, names)
