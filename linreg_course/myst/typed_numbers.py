"""Finds numbers that were typed into prose or maths where they should have been computed."""

import ast
import re
from collections.abc import Iterator

from . import claims
from .source import Cell, Source

# Conventions, not results. A page lists any others under `constants` in its front matter.
CONSTANTS = {"0.05", "0.95", "0.025", "0.975", "1.96", "2.5%", "97.5%"}
DECIMAL = re.compile(r"(?<![\w.:])\d*\.\d+(?!\.?\d)(?:\\?%)?|(?<=\d,)\d{3}\.\d+")
NOT_PROSE = re.compile(r"\]\([^)\s]*\)|https?://\S+|doi:\S+|^```\w+\n.*?^```$", re.M | re.S)
WHOLE = re.compile(r"(?<![\w.,:\\])(?:\d{1,3}(?:(?:,|\{,\})\d{3})+|\d+)(?![\d]|\.\d)(?:\\?%)?")
WHOLE_CONSTANTS = {"100", "1000", "1%", "5%", "10%", "50%", "90%", "95%", "99%", "100%"}
LARGEST_UNCHECKED = 10  # up to here, nearly all are steps, powers and counts of terms
NO_WHOLE_RESULT = re.compile(r"`[^`\n]+`|^ *\d+\. |^:\w+:.*|[Aa]llow \d+ minutes", re.M)


def find(source: Source) -> Iterator[tuple[int, str]]:
    """The line and the text of each typed decimal and, from format 2 on, whole number."""
    allowed = CONSTANTS | {str(constant) for constant in source.metadata.get("constants", [])}
    checks_whole = source.metadata.get("lesson_format", 1) != 1
    given = allowed | WHOLE_CONSTANTS | set(_given(source)) if checks_whole else set()
    for cell in source.cells:
        for line, text in _shown_text(cell):
            text = NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), text)
            for match in DECIMAL.finditer(text):
                if (number := match[0].replace("\\", "")) not in allowed:
                    yield line + text.count("\n", 0, match.start()), number
            if checks_whole:
                text = NO_WHOLE_RESULT.sub("", DECIMAL.sub("", text))
                for match in WHOLE.finditer(text):
                    number = _digits(match[0])
                    is_small = number.isdigit() and int(number) <= LARGEST_UNCHECKED
                    if not is_small and number not in given:
                        yield line + text.count("\n", 0, match.start()), number


def _digits(written: str) -> str:
    return re.sub(r"[^\d%]", "", written)


def _given(source: Source) -> Iterator[str]:
    """Whole numbers that the code on the page sets, or that a claim quotes and so defends."""
    for cell in source.cells:
        if cell.is_code and not cell.is_hidden:
            yield from map(_digits, WHOLE.findall(re.sub(r"#.*|(?<=\d)_", "", cell.text)))
        for claim in claims.find(cell):
            yield from map(_digits, WHOLE.findall(claims.quotation(claim)))


def _shown_text(cell: Cell) -> Iterator[tuple[int, str]]:
    if not cell.is_code:
        yield cell.line, cell.text
        return
    yield cell.options_line - 1 if cell.form == "plot" else cell.line, cell.alt
    if not re.search(r"\b(maths|Math|Markdown|Latex)\(", cell.text):
        return
    for node in (node for statement in cell.statements() for node in ast.walk(statement)):
        called = getattr(getattr(node, "func", None), "id", "")
        if isinstance(node, ast.Call) and called in ("maths", "Math", "Markdown", "Latex"):
            yield node.lineno, ast.unparse(node)
