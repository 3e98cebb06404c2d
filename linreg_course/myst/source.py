"""A MyST file as cells that know their line."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ..errors import CourseError
from . import forms

LARGEST_BYTES = 5_000_000
# A cell's options are a block of YAML between dashes, or lines of the form ":name: value".
CELL_OPTIONS = re.compile(r"---\n(?P<block>.*?\n)---\n|(?P<lines>(?::[^\n]*\n)*)", re.DOTALL)


@dataclass(frozen=True)
class Cell:
    is_code: bool
    text: str
    line: int  # of the text's first line, counting from 1
    metadata: dict[str, Any]
    options_line: int
    form: str = "code-cell"  # the directive that a code cell was written with

    @property
    def tags(self) -> list[str]:
        tags = self.metadata.get("tags") or []
        return tags if isinstance(tags, list) else [tags]

    @property
    def is_hidden(self) -> bool:
        return "remove-input" in self.tags

    @property
    def alt(self) -> str:
        return self.metadata.get("mystnb", {}).get("image", {}).get("alt", "").strip()

    def statements(self) -> list[ast.stmt]:
        """The cell's code, with the file's line numbers."""
        return ast.parse("\n" * (self.line - 1) + self.text).body


@dataclass(frozen=True)
class Source:
    path: Path
    metadata: dict[str, Any]
    cells: list[Cell]

    def error(self, line: int, message: str) -> CourseError:
        return CourseError(f"{self.path}:{line}: {message}")


def read(path: Path) -> Source:
    if path.stat().st_size > LARGEST_BYTES:
        raise CourseError(f"{path} is over {LARGEST_BYTES // 10**6} MB, too large to be a source.")
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return parse(text, path)


def parse(text: str, path: Path) -> Source:
    source, lines = Source(path, {}, []), text.split("\n")
    position, start, form = 0, 0, ""

    def add(is_code: bool, text: str, line: int, metadata: dict[str, Any]) -> None:
        skipped = text[: len(text) - len(text.lstrip())].count("\n")
        if text.strip():
            body = "\n".join(text.split("\n")[skipped:]).rstrip()
            cell = Cell(is_code, body, line + skipped, metadata, start + 2, form if is_code else "")
            source.cells.append(cell)

    for token in forms.BLOCKS.parse(text):
        form, argument = forms.cell_form(token)
        start, end = token.map or (0, 0)
        if token.type == "front_matter":
            source.metadata.update(_options(source, token.content, 1))
            position = end
        elif form:
            add(False, "\n".join(lines[position:start]), position + 1, {})
            head = CELL_OPTIONS.match(token.content)
            assert head  # the pattern also matches no options at all
            written = head["block"] or re.sub("(?m)^:", "", head["lines"] or "")
            first_line = start + 2 + head[0].count("\n")
            try:
                metadata = forms.cell_metadata(form, argument, _options(source, written, start + 2))
            except ValueError as error:
                raise source.error(start + 1, str(error)) from None
            add(True, token.content[head.end() :], first_line, metadata)
            position = end
    add(False, "\n".join(lines[position:]), position + 1, {})
    return source


def _options(source: Source, text: str, line: int) -> dict[str, Any]:
    try:
        options = yaml.safe_load(text) or {}
    except yaml.YAMLError as error:
        raise source.error(line, f"these options are not valid YAML: {error}") from None
    if not isinstance(options, dict):
        raise source.error(line, "write each option as a name, a colon, a space and a value")
    return options
