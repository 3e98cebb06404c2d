"""Which of the cells above a cell must run before it."""

import ast
from collections.abc import Collection, Sequence

from linreg_check.statements import Statement, split

ALWAYS_SETS = ast.Assign | ast.FunctionDef | ast.Import | ast.ImportFrom
RANDOM = {"random", "default_rng", "RandomState"}


def needed(cells: Sequence[str], targets: Collection[int]) -> list[int]:
    """The places of the targets, and of each cell that sets or changes a name which they need."""
    statements = [split(cell) for cell in cells[: max(targets, default=-1) + 1]]
    generators = _generators([each for cell in statements for each in cell])
    # A function looks its names up when it is called, which may be far below where it was written.
    in_functions: set[str] = set()
    while True:
        chosen, wanted = [], set[str]()
        for place, cell in reversed(list(enumerate(statements))):
            touched = {name for s in cell for name in s.sets | s.changes}
            if any(s.uses & generators for s in cell):
                touched |= generators
            if place in targets or touched & (wanted | in_functions):
                chosen.append(place)
                for statement in reversed(cell):
                    if isinstance(statement.node, ALWAYS_SETS):
                        wanted -= statement.sets
                    wanted |= statement.uses
        found = {name for place in chosen for s in statements[place] for name in s.uses_when_called}
        if found <= in_functions:
            return chosen[::-1]
        in_functions |= found


def _generators(statements: list[Statement]) -> set[str]:
    """Random generators, and functions that draw from one. To use one is to change it."""
    found: set[str] = set()
    for each in statements:
        match each.node:
            case ast.Assign(value=ast.Call(function)):
                if RANDOM & set(ast.unparse(function).split(".")):
                    found |= each.sets
            case ast.FunctionDef() if each.uses_when_called & found:
                found |= each.sets
    return found
