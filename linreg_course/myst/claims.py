"""Claims: the asserts in a lesson's hidden cells, and the sentences that they quote."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from .markup import EVAL
from .source import Cell, Source

LINK = re.compile(r"\[([^\[\]]+)\]\([^)\s]*\)")
SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+(?![a-z])|\n\s*\n|\n(?=\s*(?:[-|#]|\d+\.|:::))|:::.*\n")
BROKEN = "linreg_broken_claim"


def find(cell: Cell) -> list[ast.Assert]:
    """A cell's claims. An assert that the reader can see is part of the teaching, not a claim."""
    if not (cell.is_hidden and "assert" in cell.text):
        return []
    nodes = (node for statement in cell.statements() for node in ast.walk(statement))
    asserts = [node for node in nodes if isinstance(node, ast.Assert)]
    return sorted(asserts, key=lambda node: (node.lineno, node.col_offset))


def quotation(claim: ast.Assert) -> str:
    words = getattr(claim.msg, "value", "")
    return words.strip() if isinstance(words, str) else ""


def misquoted(source: Source) -> Iterator[tuple[int, str]]:
    """The line and the fault of each claim that does not point to exactly one sentence."""
    for cell in source.cells:
        for claim in find(cell) if cell.form != "code-cell" else []:
            words = quotation(claim)
            lines = [line for line, _ in _sentences(source, words)]
            if not words:
                yield claim.lineno, 'Quote the words that this defends: assert …, "the words"'
            elif not lines:
                yield claim.lineno, f'This claim quotes words that the lesson lacks: "{words}"'
            elif len(lines) > 1:
                where = ", ".join(map(str, lines))
                yield claim.lineno, f'"{words}" is on lines {where}. Quote enough to pick one.'


def reporting(source: Source, cell: Cell) -> str:
    """The cell's code, with each false claim displayed for `broken` to find, so that all run."""

    def report(claim: ast.Assert) -> str:
        test = ast.unparse(claim.test)
        if found := _sentences(source, quotation(claim)):
            line, sentence = found[0]
            message = f'No longer true: "{sentence}" Line {claim.lineno} claims that {test}'
        else:
            line, message = claim.lineno, f"No longer true: {ast.unparse(claim)}"
        shown = f"{{'text/plain': {message!r}}}, metadata={{{BROKEN!r}: {line}}}, raw=True"
        return f"None if ({test}) else __import__('IPython').display.display({shown})"

    return _replace(_value_last(cell), report)


def broken(outputs: Iterable[dict[str, Any]]) -> list[tuple[int, str]]:
    """The line and the message of each false claim, among the outputs of `reporting` code."""
    reports = [output for output in outputs if BROKEN in output.get("metadata", {})]
    return sorted({(each["metadata"][BROKEN], each["data"]["text/plain"]) for each in reports})


def removed(cell: Cell) -> str:
    """The cell's code without its claims."""
    if not find(cell):
        return cell.text
    blocks = [
        block
        for statement in cell.statements()
        for node in ast.walk(statement)
        for _, block in ast.iter_fields(node)
        if isinstance(block, list) and block and all(isinstance(s, ast.Assert) for s in block)
    ]
    # A block that held only claims still needs a body.
    bodies = {block[0].lineno for block in blocks}
    code = _replace(cell, lambda claim: "pass" if claim.lineno in bodies else BROKEN)
    code = re.sub(rf"(?m)^[ \t]*{BROKEN}[ \t]*(#.*)?$\n?", "", code).replace(BROKEN, "pass")
    return re.sub(r"\n{4,}", "\n\n\n", code).strip()


def _value_last(cell: Cell) -> Cell:
    """A cell shows only its last line's value, so carry that past any claims below it."""
    if cell.form != "hidden" or not find(cell):
        return cell
    statements = cell.statements()
    last = next((s for s in reversed(statements) if not isinstance(s, ast.Assert)), None)
    if not isinstance(last, ast.Expr) or last is statements[-1] or last.col_offset:
        return cell
    lines = cell.text.split("\n")
    lines[last.lineno - cell.line] = f"_shown = {lines[last.lineno - cell.line]}"
    return replace(cell, text="\n".join([*lines, "_shown"]))


def _replace(cell: Cell, replacement: Callable[[ast.Assert], str]) -> str:
    lines = cell.text.encode().split(b"\n")  # ast counts columns in bytes
    for claim in reversed(find(cell)):
        first, last = claim.lineno - cell.line, (claim.end_lineno or 0) - cell.line
        before, after = lines[first][: claim.col_offset], lines[last][claim.end_col_offset :]
        lines[first : last + 1] = [before + replacement(claim).encode() + after]
    return b"\n".join(lines).decode()


def _sentences(source: Source, words: str) -> list[tuple[int, str]]:
    """The line and the text of each sentence, of prose or of alt text, that holds these words."""
    if not (wanted := _as_read(words).split()):
        return []
    pattern, found = re.compile(r"\s+".join(map(re.escape, wanted))), []
    for cell in source.cells:
        line, text = (cell.options_line - 1, cell.alt) if cell.is_code else (cell.line, cell.text)
        text = _as_read(text)
        for match in pattern.finditer(text):
            breaks = list(SENTENCE_BREAK.finditer(text))
            start = max((b.end() for b in breaks if b.end() <= match.start()), default=0)
            end = min((b.start() for b in breaks if b.start() >= match.end()), default=len(text))
            sentence = " ".join(text[start:end].split())
            found.append((line + text.count("\n", 0, match.start()), sentence))
    return found


def _as_read(text: str) -> str:
    """Text without emphasis or the targets of links, and with … for each computed number."""
    return LINK.sub(r"\1", EVAL.sub("…", text)).replace("*", "")
