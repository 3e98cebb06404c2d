"""Finds decimals that were typed into prose or maths where they should have been computed."""

import ast
import re
from collections.abc import Iterator

from .source import Cell, Source

# Conventions, not results. A page lists any others under `constants` in its front matter.
CONSTANTS = {"0.05", "0.95", "0.025", "0.975", "1.96", "2.5%", "97.5%"}
DECIMAL = re.compile(r"(?<![\w.:])\d*\.\d+(?!\.?\d)(?:\\?%)?|(?<=\d,)\d{3}\.\d+")
NOT_PROSE = re.compile(r"\]\([^)\s]*\)|https?://\S+|doi:\S+|^```\w+\n.*?^```$", re.M | re.S)


def find(source: Source) -> Iterator[tuple[int, str]]:
    """The line and the text of each typed decimal."""
    allowed = CONSTANTS | {str(constant) for constant in source.metadata.get("constants", [])}
    for cell in source.cells:
        for line, text in _shown_text(cell):
            text = NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), text)
            for match in DECIMAL.finditer(text):
                if (number := match[0].replace("\\", "")) not in allowed:
                    yield line + text.count("\n", 0, match.start()), number


def _shown_text(cell: Cell) -> Iterator[tuple[int, str]]:
    if not cell.is_code:
        yield cell.line, cell.text
        return
    yield cell.line, cell.alt
    if not re.search(r"\b(maths|Math|Markdown|Latex)\(", cell.text):
        return
    for node in (node for statement in cell.statements() for node in ast.walk(statement)):
        called = getattr(getattr(node, "func", None), "id", "")
        if isinstance(node, ast.Call) and called in ("maths", "Math", "Markdown", "Latex"):
            yield node.lineno, ast.unparse(node)
