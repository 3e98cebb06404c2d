"""Which statements an answer comes from.

The cells may be a kernel's history or a saved notebook. If both give the same cells for an
answer, its code has not changed since it was checked.
"""

import ast
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .statements import Statement, names_used, split

Place = tuple[int, int]  # a cell, and a statement in it, both counting from 0


@dataclass(frozen=True)
class Lineage:
    cells: Sequence[str]
    place: Place  # where the answer is taken: at its check, or at the end
    expression: ast.expr
    statements: dict[Place, Statement]  # in order

    @property
    def digests(self) -> list[str]:
        """One for each cell that matters. An import does not: any cell may repeat it."""
        places = [self.place, *(p for p, each in self.statements.items() if not _is_import(each))]
        return sorted({digest(self.cells[cell]) for cell, _ in places if cell < len(self.cells)})

    @property
    def source(self) -> ast.AST | None:
        """The expression or the function that the answer was last set to, if that is plain."""
        if not isinstance(self.expression, ast.Name):
            return self.expression
        name = self.expression.id
        last = next((s for s in reversed(self.statements.values()) if name in _touches(s)), None)
        match last and last.node:
            case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, value):
                return value
            case ast.FunctionDef() as function:
                return function
        return None

    @property
    def is_unset(self) -> bool:
        name = self.expression.id if isinstance(self.expression, ast.Name) else None
        return bool(name) and not any(name in _touches(s) for s in self.statements.values())


@lru_cache(maxsize=4096)
def digest(cell: str) -> str:
    """Ignores blank lines, comment lines and line endings."""
    lines = [line.rstrip() for line in cell.splitlines()]
    code = "\n".join(line for line in lines if line and not line.lstrip().startswith("#"))
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:10]


def of_checks(cells: Sequence[str], question: str) -> Iterator[Lineage]:
    """For each check of a question, latest first."""
    for place, statement in _before(cells, (len(cells), 0), question):
        for name, value, names in _checks_in(statement):
            if name == question:
                yield Lineage(cells, place, value, _behind(cells, place, names))


def of_name(cells: Sequence[str], name: str) -> Iterator[Lineage]:
    """For each value that a name takes, latest first."""
    for (cell, index), statement in _before(cells, (len(cells), 0), name):
        if name in _touches(statement):
            after = cell, index + 1
            behind = _behind(cells, after, [name], called_at=(len(cells), 0))
            yield Lineage(cells, after, ast.Name(name, ast.Load()), behind)


@lru_cache(maxsize=4096)  # a class's notebooks have most of their cells in common
def _checks_in(statement: Statement) -> list[tuple[str | None, ast.expr, frozenset[str]]]:
    """Each question that is checked, with its value and the names that the check needs."""
    return [
        (each.arg, each.value, names_used(each.value) | names_used(node.func))
        for node in (ast.walk(statement.node) if statement.node else ())
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "check"
        for each in node.keywords
    ]


def _behind(
    cells: Sequence[str], place: Place, names: Iterable[str], called_at: Place | None = None
) -> dict[Place, Statement]:
    found: dict[Place, Statement] = {}
    waiting = [(name, place, called_at or place) for name in names]
    seen = set()
    while waiting:
        if (wanted := waiting.pop()) in seen:
            continue
        seen.add(wanted)
        name, used_at, called_at = wanted
        for earlier, statement in _before(cells, used_at, "" if name == "_" else name):
            if name in _touches(statement):
                found[earlier] = statement
                waiting += [(each, earlier, earlier) for each in statement.uses]
                waiting += [(each, called_at, called_at) for each in statement.uses_when_called]
            if name in statement.sets:
                break
    return dict(sorted(found.items()))


def _before(cells: Sequence[str], place: Place, word: str) -> Iterator[tuple[Place, Statement]]:
    """Latest first. Only cells that hold the word are parsed."""
    for cell in reversed(range(min(place[0] + 1, len(cells)))):
        if word in cells[cell]:
            for index, statement in reversed(list(enumerate(split(cells[cell])))):
                if (cell, index) < place:
                    yield (cell, index), statement


def _touches(statement: Statement) -> frozenset[str]:
    return statement.sets | statement.changes


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)
