"""A lesson as an executed notebook, with its prose numbers filled in."""

import ast
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from ..errors import CourseError
from ..myst import claims, markup, notebook
from ..myst.notebook import JsonCell
from ..myst.source import Cell, Source, read
from . import drawings, kernel, names

INTRODUCTION = (
    "*To run this notebook, choose Run All. Figures appear once you do. The numbers in the text "
    "belong to the data as given, and do not follow your edits.*"
)
PYTHON = TransformerManager().transform_cell  # from a cell, which may hold magics
Outputs = list[dict[str, Any]]


def generate_notebook(path: Path, lessons: Collection[str]) -> str:
    source = read(path)
    _stop_on(source, faults(source))
    outputs = _execute(source)
    _stop_on(source, claims.broken(output for each in outputs for output in each))
    results = iter(outputs)

    def link(target: str) -> str:
        file = PurePosixPath(target)
        if file.suffix == ".ipynb":
            return target
        return f"{file.stem}.ipynb" if file.stem in lessons else ""

    cells: list[JsonCell] = []
    left_out: dict[str, int] = {}  # names that a student's kernel will lack, and their cells' lines
    for cell in source.cells:
        if cell.is_code:
            made = _code_cells(source, cell, next(results))
            left_out = _still_left_out(source, cell, made, left_out)
            cells += made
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


def faults(source: Source) -> list[tuple[int, str]]:
    """What is wrong with a lesson's hidden cells, as far as can be seen without running them."""
    try:
        return list(claims.misquoted(source))
    except SyntaxError as error:
        raise source.error(error.lineno or 1, f"SyntaxError: {error.msg}") from None


def runnable(source: Source, cell: Cell) -> str:
    """The code that a cell runs when the page is made."""
    return drawings.prepend(source.path, claims.reporting(source, cell))


def _stop_on(source: Source, problems: list[tuple[int, str]]) -> None:
    if problems:
        raise CourseError("\n".join(str(source.error(*problem)) for problem in problems))


def _still_left_out(
    source: Source, cell: Cell, made: list[JsonCell], left_out: dict[str, int]
) -> dict[str, int]:
    """Follow the names that only `claims` cells define, and refuse a cell that needs one."""
    if cell.form == "claims":
        return left_out | dict.fromkeys(names.defined(PYTHON(cell.text)), cell.line)
    code = PYTHON("".join(each["source"] for each in made if each["cell_type"] == "code"))
    for name in sorted(names.needed(code) & left_out.keys()):
        raise source.error(
            cell.line,
            f"this cell uses `{name}` from the claims at line {left_out[name]}, which students "
            "do not get. Define it in a {hidden} cell, or give the claims' one another name.",
        )
    own = names.defined(code)
    return {name: line for name, line in left_out.items() if name not in own}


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
        line, _ = pieces[client.code_cells_executed - 1]
        # A false claim further up may well be the cause.
        false = claims.broken(output for cell in book.cells for output in cell.outputs)
        _stop_on(source, [*false, (line, f"{error.ename}: {error.evalue}")])
    return [cell.outputs for cell in book.cells]


def _pieces(source: Source) -> Iterator[tuple[int, str]]:
    for cell in source.cells:
        if cell.is_code:
            yield cell.line, runnable(source, cell)
        else:
            for role in markup.EVAL.finditer(cell.text):
                yield cell.line + cell.text.count("\n", 0, role.start()), role[1].replace("\n", " ")


def _inline(outputs: Outputs) -> str:
    data = outputs[0]["data"] if outputs else {"text/plain": ""}
    if typeset := data.get("text/markdown") or data.get("text/latex"):
        return typeset
    text = data["text/plain"]
    return (ast.literal_eval(text) if text[:1] in ("'", '"') else text).replace("$", r"\$")


def _code_cells(source: Source, cell: Cell, outputs: Outputs) -> list[JsonCell]:
    code = claims.removed(cell)  # they would only trip a student who changes the data
    statements = ast.parse(PYTHON(code)).body if cell.is_hidden else []
    if cell.form == "claims" or (cell.is_hidden and not statements):
        return []
    if len(statements) == 1 and isinstance(statements[0], ast.Expr) and len(outputs) == 1:
        data = outputs[0].get("data", {})
        if "text/markdown" in data:
            return [notebook.markdown(data["text/markdown"])]
        if "text/latex" in data:
            return [notebook.markdown(f"$$\n{data['text/plain']}\n$$")]
    collapsed = cell.is_hidden or "hide-input" in cell.tags
    result = notebook.code(drawings.prepend(source.path, code), collapsed=collapsed)
    if any("image/png" in output.get("data", {}) for output in outputs):
        # Images differ between machines, so a description stands in until the cell is run.
        described = re.sub(r"\s+", " ", f"Figure: {cell.alt}")
        data = {"text/markdown": f"*{described}*", "text/plain": described}
        printed = [output for output in outputs if output["output_type"] == "stream"]
        outputs = [*printed, {"output_type": "display_data", "data": data, "metadata": {}}]
        result["metadata"]["tags"] = ["nbval-ignore-output"]
    return [result | {"outputs": outputs}]
