"""Notebooks whose bytes depend only on their content."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias

from . import markup
from .source import Cell, Source

JsonCell: TypeAlias = dict[str, Any]

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def markdown(text: str) -> JsonCell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def code(text: str, collapsed: bool = False) -> JsonCell:
    # Jupyter reads the first of these, and Colab the second.
    metadata = {"jupyter": {"source_hidden": True}, "cellView": "form"} if collapsed else {}
    cell = {"cell_type": "code", "metadata": metadata, "source": text}
    return cell | {"execution_count": None, "outputs": []}


def prose(source: Source, cell: Cell, text: str, link: Callable[[str], str]) -> str:
    """A cell's text as plain Markdown. An error gives the line."""
    texts = [each.text for each in source.cells if not each.is_code]
    labels = [label for each in texts for label in markup.equation_labels(each)]
    try:
        return markup.plain(text, source.path.parent, labels, link)
    except markup.MarkupError as error:
        offset = cell.text[: max(cell.text.find(error.text), 0)].count("\n")
        raise source.error(cell.line + offset, str(error)) from None


def dumps(cells: list[JsonCell], **metadata: Any) -> str:
    seen: Counter[str] = Counter()
    written = []
    for cell in cells:
        text = cell["source"]
        seen[text] += 1
        cell_id = hashlib.sha256(f"{seen[text]}{text}".encode()).hexdigest()[:12]
        written.append(cell | {"id": cell_id, "source": text.splitlines(keepends=True)})
    book = {"cells": written, "metadata": METADATA | metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(book, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
