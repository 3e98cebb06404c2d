"""Reads and checks a solution file: the one source of an exercise set."""

import ast
import hashlib
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from linreg_check.key import Key
from linreg_check.paper import Paper, deal

from ..course import BUNDLED, Course
from ..errors import CourseError
from ..myst import tokens
from ..myst.source import Cell, Source, read
from . import data_files, released

TAGS = ("key", "answer", "starter", "solution")
MISWRITTEN_CELL = re.compile(r"^\s*(:?tags:|.*\{code-cell\}|```+ *(worked|solution)\b).*", re.M)
KEY_HEADER = "# Generated from a solution file. Edit that file, not this one."


@dataclass(frozen=True, eq=False)
class Solution:
    source: Source
    key: Key
    files: dict[str, bytes] = field(default_factory=dict)  # by path from the set's folder

    @property
    def name(self) -> str:
        return self.source.path.stem

    @property
    def key_file(self) -> str:
        return f"{self.name}_key.py"

    @property
    def key_text(self) -> str:
        cells = [cell.text.strip() for cell in _key_cells(self.source, self.files)]
        return f"{KEY_HEADER}\n" + "\n\n\n".join(cells) + "\n"

    @property
    def digest(self) -> str:
        """Changes whenever the key's text or one of the files does."""
        contents = {self.key_file: self.key_text.encode()} | self.files
        each = [(name, hashlib.sha256(contents[name]).hexdigest()) for name in sorted(contents)]
        return hashlib.sha256(repr(each).encode()).hexdigest()[:16]

    @property
    def is_bundled(self) -> bool:
        """Whether students already have this very key in the released package."""
        return not self.files and released.has_key(self.name, self.key_text)

    @cached_property
    def default_paper(self) -> Paper:
        return self.paper()

    def questions_in(self, cell: Cell) -> dict[str, ast.stmt]:
        """The questions whose names a cell sets, each with the first statement that does."""
        found: dict[str, ast.stmt] = {}
        for statement in cell.statements():
            for name in _names_set_by(statement):
                if name in self.key.questions:
                    found.setdefault(name, statement)
        return found

    def error_at(self, name: str, message: str) -> CourseError:
        """An error at the line where the key declares this table or question."""
        return self.source.error(_key_line(self.source, name) or 1, message)

    def paper(self, student: str = "") -> Paper:
        with blame(self.source):
            return deal(self.key, self.name, student)


def find(name_or_path: str) -> Path:
    """A solution file's path, or the name of a set in this course or in the bundled one."""
    roots = [Path(), BUNDLED]
    with suppress(CourseError):  # there need be no course here
        roots.insert(1, Course.here().root)
    for path in [Path(name_or_path), *(r / "solutions" / f"{name_or_path}.md" for r in roots)]:
        if path.is_file():
            return path
    names = ", ".join(sorted({p.stem for root in roots for p in root.glob("solutions/*.md")}))
    raise CourseError(f"{name_or_path} is not a file or a bundled set. The sets are: {names}.")


def load(path: Path) -> Solution:
    source = read(path)
    if not source.cells or source.cells[0].is_code or not source.cells[0].text.startswith("# "):
        raise source.error(1, "a solution file starts with a title, as in: # My exercises")
    for cell in source.cells:
        _check_form(source, cell)
    files = data_files.read(source)
    namespace: dict[str, Any] = {"__file__": str(path.absolute())}
    for cell in _key_cells(source, files):
        with blame(source):
            exec(compile(ast.Module(cell.statements(), []), str(path), "exec"), namespace)
    key = namespace.get("key")
    if not isinstance(key, Key) or "data" not in key.tables or not key.questions:
        message = "cells tagged key must set `key = Key()`, a table called data, and a question"
        raise source.error(1, message)
    solution = Solution(source, key, files)
    _check_answers(solution)
    _ = solution.default_paper  # a key that cannot deal one is refused now
    return solution


@contextmanager
def blame(source: Source) -> Iterator[None]:
    """Report a failure in the set's code at its line in the file."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(source.path)]
        named = [
            _key_line(source, word) for word in re.findall(r"\w+(?=:| must| keeps)", str(error))
        ]
        line = next((n for n in [*reversed(lines), *named] if n), 1)
        raise source.error(line, f"{type(error).__name__}: {error}") from error


def _key_cells(source: Source, files: dict[str, bytes]) -> list[Cell]:
    cells = [cell for cell in source.cells if "key" in cell.tags]
    if not files:
        return cells
    preamble = Cell(True, data_files.KEY_PREAMBLE, 1, {}, 1)
    return [preamble, *(replace(c, text=data_files.located(c.text, files)) for c in cells)]


def _key_line(source: Source, name: str) -> int:
    for cell in source.cells:
        if "key" in cell.tags and (found := re.search(rf"(def |\"|'){name}\b", cell.text)):
            return cell.line + cell.text.count("\n", 0, found.start())
    return 0


def _check_form(source: Source, cell: Cell) -> None:
    """Refuse whatever could let a worked answer through to the handout."""
    if not cell.is_code:
        prompt = tokens.rewrite(cell.text, lambda span: _blanked(span, cell.text))
        if stray := MISWRITTEN_CELL.search(prompt):
            line = cell.line + prompt.count("\n", 0, stray.end())
            raise source.error(line, "a cell must open at the margin, as in ```{code-cell}")
        return
    if (
        len(cell.tags) > 1
        or not set(cell.tags) <= set(TAGS)
        or set(cell.metadata) - {"tags", "mystnb", "code"}
    ):
        found = ", ".join(f"{option}: {value}" for option, value in cell.metadata.items())
        raise source.error(
            cell.options_line, f"a cell takes one tag of {', '.join(TAGS)}, not {found}"
        )
    try:
        cell.statements()
    except SyntaxError as error:
        raise source.error(error.lineno or cell.line, f"SyntaxError: {error.msg}") from None


def _blanked(span: tokens.Span, text: str) -> str | None:
    is_hidden = span.kind == "comment" or span.name == "solution"
    return "\n" * text.count("\n", span.start, span.end) if is_hidden else None


def _check_answers(solution: Solution) -> None:
    source, answered, started = solution.source, set[str](), set[str]()
    for cell in source.cells:
        if not cell.is_code or "key" in cell.tags or "solution" in cell.tags:
            continue
        names = set(solution.questions_in(cell))
        if not cell.tags and names:
            raise source.error(cell.line, f"this cell sets {min(names)}: tag it answer or starter")
        if cell.tags and not names:
            raise source.error(cell.line, "this cell sets the name of no question in the key")
        if again := names & answered:
            raise source.error(cell.line, f"{min(again)} was already answered above")
        if started and names != started:
            raise source.error(cell.line, f"the answer to {min(started)} must follow its starter")
        started = names if "starter" in cell.tags else set()
        answered |= names - started
    for name in solution.key.questions:
        if name not in answered:
            raise solution.error_at(name, f"no cell tagged answer sets {name}")


def _names_set_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    stored = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return [node.id for node in stored if isinstance(node.ctx, ast.Store)]
