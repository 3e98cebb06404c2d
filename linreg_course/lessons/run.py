"""A lesson as an executed notebook, with its prose numbers filled in."""

import ast
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from ..myst import markup, notebook
from ..myst.notebook import JsonCell
from ..myst.source import Cell, Source, read
from . import kernel

INTRODUCTION = (
    "*To run this notebook, choose Run All. Figures appear once you do. The numbers in the text "
    "belong to the data as given, and do not follow your edits.*"
)
Outputs = list[dict[str, Any]]


def generate_notebook(path: Path, lessons: Collection[str]) -> str:
    source = read(path)
    results = iter(_execute(source))

    def link(target: str) -> str:
        file = PurePosixPath(target)
        if file.suffix == ".ipynb":
            return target
        return f"{file.stem}.ipynb" if file.stem in lessons else ""

    cells = []
    for cell in source.cells:
        if cell.is_code:
            cells += _code_cells(cell, next(results))
        else:
            filled = markup.EVAL.sub(lambda _: _inline(next(results)), cell.text)
            cells.append(notebook.markdown(notebook.prose(source, cell, filled, link)))
    first_code = next((i for i, cell in enumerate(cells) if "outputs" in cell), 0)
    cells.insert(first_code, notebook.markdown(INTRODUCTION))
    for count, each in enumerate((cell for cell in cells if "outputs" in cell), 1):
        for numbered in [each, *each["outputs"]]:
            if "execution_count" in numbered:
                numbered["execution_count"] = count
    return notebook.dumps(cells, linreg={"generated": path.stem})


def _execute(source: Source) -> list[Outputs]:
    """The outputs of each code cell and each {eval}, in the order of the page."""
    pieces = list(_pieces(source))
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for _, code in pieces])
    folder = source.path.parent
    client = NotebookClient(
        book,
        kernel_manager_class=kernel.Manager,
        timeout=120,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
    )
    try:
        client.execute(env=os.environ | kernel.environment(folder.parent, "png"))
    except CellExecutionError as error:
        line, code = pieces[client.code_cells_executed - 1]
        raise source.error(line, f"{error.ename}: {error.evalue}\n{code}") from None
    return [cell.outputs for cell in book.cells]


def _pieces(source: Source) -> Iterator[tuple[int, str]]:
    for cell in source.cells:
        if cell.is_code:
            yield cell.line, cell.text
        else:
            for role in markup.EVAL.finditer(cell.text):
                yield cell.line + cell.text.count("\n", 0, role.start()), role[1].replace("\n", " ")


def _inline(outputs: Outputs) -> str:
    data = outputs[0]["data"] if outputs else {"text/plain": ""}
    if typeset := data.get("text/markdown") or data.get("text/latex"):
        return typeset
    text = data["text/plain"]
    return (ast.literal_eval(text) if text[:1] in ("'", '"') else text).replace("$", r"\$")


def _code_cells(cell: Cell, outputs: Outputs) -> list[JsonCell]:
    hidden = "remove-input" in cell.tags
    statements = cell.statements() if hidden else []
    if hidden and all(isinstance(statement, ast.Assert) for statement in statements):
        return []  # it guards the prose, and would only trip a student who changes the data
    if len(statements) == 1 and isinstance(statements[0], ast.Expr) and len(outputs) == 1:
        data = outputs[0].get("data", {})
        if "text/markdown" in data:
            return [notebook.markdown(data["text/markdown"])]
        if "text/latex" in data:
            return [notebook.markdown(f"$$\n{data['text/plain']}\n$$")]
    result = notebook.code(cell.text, collapsed=hidden or "hide-input" in cell.tags)
    if any("image/png" in output.get("data", {}) for output in outputs):
        # Images differ between machines, so a description stands in until the cell is run.
        described = re.sub(r"\s+", " ", f"Figure: {cell.alt}")
        data = {"text/markdown": f"*{described}*", "text/plain": described}
        printed = [output for output in outputs if output["output_type"] == "stream"]
        outputs = [*printed, {"output_type": "display_data", "data": data, "metadata": {}}]
        result["metadata"]["tags"] = ["nbval-ignore-output"]
    return [result | {"outputs": outputs}]
