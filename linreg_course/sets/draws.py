"""Tells whether an edit to a set can change the data that a student's id yields.

Comparing a few ids' data would miss an edit that moves one student in two hundred. This compares
the causes: the recipes, and every value that can ask for another draw.
"""

import ast
import hashlib
import math

from linreg_check.compare import numbers
from linreg_check.paper import tables_behind

from . import released
from .solution_file import Solution

WARNING = (
    "Warning: {name} can now deal some ids other data than {before}. If students have it already, "
    "undo the edit. To add a mistake safely, put it in expect(...).also(...)."
)


def warning(solution: Solution) -> str:
    """Empty unless this is a released set, edited in a way that can change an id's data."""
    if released.draws(solution.name) in ("", digest(solution)):
        return ""
    return WARNING.format(name=solution.name, before="the released set of that name")


def digest(solution: Solution) -> str:
    paper, key = solution.default_paper, solution.key
    causes: list[object] = [
        ast.unparse(statement)
        for cell in solution.source.cells
        if "key" in cell.tags
        for statement in cell.statements()
        if isinstance(statement, ast.FunctionDef) and statement.name in key.tables
    ]
    for table in paper.tables.values():
        causes.append(table.to_csv(float_format=_rough, lineterminator="\n"))
    for question in key.questions.values():
        if question.kind == "value":
            (expected,) = paper.expected[question.name]
            values = [expected.right, *(wrong.value for wrong in expected.wrongs if wrong.steers)]
            written = sorted([_rough(number) for number in numbers(v).flat] for v in values)
            behind = sorted(tables_behind(key, question))
            causes.append([question.decimals, question.tolerance, behind, written])
    return hashlib.sha256(repr(causes).encode()).hexdigest()[:16]


def _rough(number: float) -> str:
    """The same on any machine. The factor moves a round number off the edge between two digits."""
    return f"{number * math.pi:.4e}" if abs(number) > 1e-9 else "0"
