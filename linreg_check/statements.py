"""A notebook cell as statements, each with the names that it sets and uses. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

MOST_REPAIRS = 20
STARTS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[A-Za-z_@]")
TIMING_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture)\b.*")
# What a block that does not parse was meant to set.
MEANT_TO_SET = re.compile(r"^(?:def|class) +(\w+)|^([\w, ]+)=(?!=)", re.MULTILINE)
CHANGING_METHODS = {"append", "extend", "fill", "fit", "insert", "pop", "remove", "sort", "update"}


@dataclass(frozen=True)
class Statement:
    lines: range  # counting from 1
    node: ast.stmt | None  # None if it does not parse
    sets: frozenset[str]
    changes: frozenset[str]  # in place
    uses: frozenset[str]
    uses_when_called: frozenset[str] = frozenset()
    syntax_error: str = ""


def without_magics(source: str) -> str:
    """Enough of IPython's syntax to read a cell, though not to run it."""
    if source.lstrip().startswith("%%"):
        return ""
    source = re.sub(r"(?m)^([ \t]*)%time +", r"\1", source)
    return re.sub(r"(?m)^([ \t]*)[%!][A-Za-z].*", r"\1pass", source)


@lru_cache(maxsize=4096)
def split(source: str, to_python: Callable[[str], str] = without_magics) -> tuple[Statement, ...]:
    """A block that does not parse is set apart, so that it does not take the rest with it."""
    lines = TIMING_MAGIC.sub(r"\1", source).replace("\r\n", "\n").splitlines(keepends=True)
    found: list[Statement] = []
    for _ in range(MOST_REPAIRS):
        try:
            body = _parse("".join(lines), to_python).body
            found += [_described(node, is_last=node is body[-1]) for node in body]
            break
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            found.append(_cut_out_block(lines, error))
    return tuple(sorted(found, key=lambda statement: statement.lines.start))


def names_used(node: ast.AST) -> frozenset[str]:
    names = _Names()
    names.visit(node)
    return frozenset(names.uses | names.uses_when_called)


def _parse(source: str, to_python: Callable[[str], str]) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except SyntaxError:
            blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
            rest = source.split("\n", blank_lines)[-1]  # IPython would drop them
            return ast.parse("\n" * blank_lines + to_python(rest))


def _cut_out_block(lines: list[str], error: Exception) -> Statement:
    """Empty the top-level block that holds the error, keeping the others' line numbers."""
    starts = [i for i, line in enumerate(lines) if STARTS_A_BLOCK.match(line)]
    at = getattr(error, "lineno", None)
    first = max((i for i in starts if at and i < at), default=0)
    end = min((i for i in starts if at and i >= at), default=len(lines))
    text, lines[first:end] = "".join(lines[first:end]), ["\n"] * (end - first)
    targets = " ".join(name for match in MEANT_TO_SET.findall(text) for name in match)
    sets, words = (frozenset(re.findall(r"\w+", part)) for part in (targets, text))
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    place = range(first + 1, end + 1)
    return Statement(place, None, sets, frozenset(), words - sets, syntax_error=message)


def _described(node: ast.stmt, is_last: bool) -> Statement:
    names = _Names()
    names.visit(node)
    if is_last and isinstance(node, ast.Expr):
        names.sets.add("_")
    found = map(frozenset, [names.sets, names.changes, names.uses, names.uses_when_called])
    return Statement(range(node.lineno, (node.end_lineno or node.lineno) + 1), node, *found)  # type: ignore[arg-type]


class _Names(ast.NodeVisitor):
    """Visits in the order of execution, so that a name set here is not also needed from above."""

    def __init__(self, local: Iterable[str] = ()) -> None:
        self.sets = set(local)
        self.changes: set[str] = set()
        self.uses: set[str] = set()
        self.uses_when_called: set[str] = set()

    def generic_visit(self, node: Any) -> None:
        match node:
            case ast.Name(name, ast.Store()):
                self.sets.add(name)
            case ast.Name(name) if name not in self.sets:
                self.uses.add(name)
            case ast.alias(name, other_name):
                self.sets.add(other_name or name.partition(".")[0])
            case ast.Assign(targets, value):
                self._visit_all(value, *targets)
            case ast.AnnAssign(target, _, value) | ast.NamedExpr(target, value) if value:
                self._visit_all(value, target)
            case ast.AugAssign(ast.Name(name) as target, _, value):
                self._visit_all(ast.Name(name, ast.Load()), value, target)
            case ast.For(target, values, body) | ast.AsyncFor(target, values, body):
                self._visit_all(values, target, *body, *node.orelse)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                inner = _Names(name for each in node.generators for name in _stored(each.target))
                ast.NodeVisitor.generic_visit(inner, node)
                self.uses |= (inner.uses | inner.uses_when_called) - self.sets
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                inner = _Names(each.arg for each in ast.walk(node) if isinstance(each, ast.arg))
                ast.NodeVisitor.generic_visit(inner, node)
                self.uses_when_called |= inner.uses | inner.uses_when_called
                self.sets |= {node.name} if hasattr(node, "name") else set()
            case _:
                self.changes |= _changed_by(node) - self.sets
                super().generic_visit(node)

    def _visit_all(self, *nodes: ast.AST) -> None:
        for node in nodes:
            self.visit(node)


def _stored(target: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]


def _changed_by(node: ast.AST) -> set[str]:
    match node:
        case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
            pass
        case ast.Call(ast.Attribute(owner, method), _, keywords) if (
            method in CHANGING_METHODS or any(keyword.arg == "inplace" for keyword in keywords)
        ):
            pass
        case _:
            return set()
    while isinstance(owner, ast.Subscript | ast.Attribute):
        owner = owner.value
    return {owner.id} if isinstance(owner, ast.Name) else set()
