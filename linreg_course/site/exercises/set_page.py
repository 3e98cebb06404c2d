"""A set's page. Sphinx reads its prose, and each cell is put in when the page is written."""

import base64
import contextlib
import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.util import logging

from linreg_check import portable
from linreg_check.feedback import LOOKS
from linreg_check.paper import Paper
from linreg_helpers.text import num

from ... import files
from ...html import render
from ...myst import notebook
from ...sets import handout, solution_file
from ...sets.prompts import Prompt, prompts
from ...sets.solution_file import Solution
from . import lookup, reading, supplies
from .layout import Cell, Layout, layout, precision
from .runner import outputs, requests

logger = logging.getLogger(__name__)
PLACE = '<div data-place="{}"></div>'
PICTURE = re.compile(r'src="data:image/png;base64,([^"]*)"')


def setup(app: Sphinx) -> None:
    app.connect("source-read", _keep_the_prose, priority=400)
    app.connect("html-page-context", _put_in_the_cells)


def _solution_path(app: Sphinx, page: str) -> Path | None:
    path = Path(app.srcdir) / "solutions" / f"{Path(page).name}.md"
    return path if page.startswith("exercises/") and path.is_file() else None


def _keep_the_prose(app: Sphinx, page: str, source: list[str]) -> None:
    if path := _solution_path(app, page):
        app.env.note_dependency(str(path))
        texts = [
            PLACE.format(cell["metadata"]["linreg_cell"])
            if cell["cell_type"] == "code"
            else "".join(cell["source"])
            for cell in layout(solution_file.load(path)).notebook["cells"]
        ]
        kept = [text for text in texts if not text.startswith(handout.HOW_TO_HEADING)]
        source[0] = notebook.dumps([notebook.markdown(text) for text in kept])


def _put_in_the_cells(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if not (path := _solution_path(app, page)):
        return
    solution = solution_file.load(path)
    laid_out, asked = layout(solution), prompts(solution)
    given = [cell.key for cell in laid_out.cells if cell.kind == "given"]
    shown = _outputs(app, solution, laid_out, given)
    with_solutions = f"solutions/{solution.name}" in app.env.found_docs
    worked = _worked(app, solution, laid_out, asked) if with_solutions else {}
    for cell in laid_out.cells:
        html = render.page(
            "set_cell",
            cell=cell,
            code=_highlighted(app, cell.source),
            shown=shown.get(cell.key),
            note=_note(cell, solution.default_paper),
            worked=[worked[name] for name in cell.questions if name in worked],
            is_first=cell is laid_out.cells[0],
            is_last=cell is laid_out.cells[-1],
        )
        context["body"] = context["body"].replace(PLACE.format(cell.key), html)
    about = supplies.embedded("work-set", _about(app, solution, laid_out, asked))
    context["body"] += about


def _about(
    app: Sphinx, solution: Solution, laid_out: Layout, asked: dict[str, Prompt]
) -> dict[str, Any]:
    """What the scripts need at once. The rest waits at the address under "more"."""
    paper = solution.default_paper
    tabled = [cell.key for cell in laid_out.cells if cell.kind in ("hand", "choice")]
    contents = {solution.key_file: solution.key_text.encode()} | solution.files
    more = {
        "notebook": laid_out.notebook,
        "keyFile": solution.key_file,
        "files": {name: base64.b64encode(each).decode() for name, each in contents.items()},
        "lookup": lookup.tables(paper, tabled),
        "sections": reading.sections(app, paper),
    }
    questions = {
        name: {
            "number": asked[name].number,
            "title": asked[name].title.replace("`", ""),
            "points": question.points,
            "isWritten": question.kind == "written",
            "hints": list(question.hints),
            "size": int(np.prod(paper.wanted(name).shapes[:1])),
            "options": list(paper.wanted(name).options),
            # A stored verdict holds for as long as the question keeps its data and its answer.
            "edition": portable.digest([paper.digests[name], [e.right for e in each]]),
        }
        for name, question in solution.key.questions.items()
        for each in [paper.expected[name]]
    }
    given = [(cell.key, cell.source) for cell in laid_out.cells if cell.kind == "given"]
    return {
        "name": solution.name,
        "edition": supplies.digest(given, laid_out.notebook["metadata"]["linreg"]["data"]),
        "cells": [asdict(cell) for cell in laid_out.cells],
        "questions": questions,
        "looks": LOOKS,
        "more": supplies.publish_data(app, f"set-{solution.name}", more),
    }


def _note(cell: Cell, paper: Paper) -> str:
    questions = [paper.key.questions[name] for name in cell.questions]
    notes = [precision(questions[0])] if cell.kind == "hand" else []
    if (points := sum(question.points for question in questions)) != 1:
        notes.append(f"{points:g} points")
    return "; ".join(notes)


def _worked(
    app: Sphinx, solution: Solution, blank: Layout, asked: dict[str, Prompt]
) -> dict[str, dict[str, Any]]:
    """Each question's worked answer, with what the cells that explain it show."""
    solved, paper = layout(solution, solved=True), solution.default_paper
    handed_out = set(blank.sources.values())
    explaining: dict[str, list[str]] = {name: [] for name in asked}
    latest = next(iter(asked))
    for cell in solved.cells:
        latest = cell.questions[-1] if cell.questions else latest
        if cell.kind == "given" and cell.source not in handed_out:
            explaining[latest].append(cell.key)
    shown = _outputs(app, solution, solved, [key for keys in explaining.values() for key in keys])
    worked = {}
    for name, prompt in asked.items():
        question, right = paper.key.questions[name], paper.expected[name][0].right
        result = str(right) if question.kind == "choice" else ""
        if question.decimals is not None:
            result = "; ".join(num(value, question.decimals) for value in np.ravel(right))
        is_code = question.kind != "choice" and prompt.model_answer in solved.sources.values()
        worked[name] = {
            "result": result,
            "code": _highlighted(app, prompt.model_answer) if is_code else "",
            "text": prompt.model_answer if question.kind == "written" and not is_code else "",
            "notes": prompt.notes,
            "shown": [shown[key] for key in explaining[name]],
        }
    return worked


def _outputs(app: Sphinx, solution: Solution, cells: Layout, keys: list[str]) -> dict[str, Markup]:
    def as_file(picture: re.Match[str]) -> str:
        name = f"_images/{supplies.digest(picture[1])}.png"
        files.write(Path(app.outdir) / name, base64.b64decode(picture[1]))
        return f'src="../{name}"'

    alts = {cell.key: cell.alt for cell in cells.cells}
    matplotlib.use(outputs.BACKEND)
    with matplotlib.rc_context(), contextlib.chdir(solution.source.path.parent):
        reply = requests.answer(cells.sources, keys, solution.default_paper, render.markdown, alts)
    for key, each in reply["cells"].items():
        start = json.dumps(cells.sources[key].partition("\n")[0])
        if each["failure"]:
            problem = f"The cell that starts {start} fails with {each['failure']}"
            logger.warning(problem, location=str(solution.source.path))
        if PICTURE.search(each["html"]) and not alts[key]:
            problem = f"The figure of the cell that starts {start} needs alt text."
            logger.warning(problem, location=str(solution.source.path))
    return {key: Markup(PICTURE.sub(as_file, each["html"])) for key, each in reply["cells"].items()}


def _highlighted(app: Sphinx, code: str) -> Markup:
    builder: Any = app.builder
    return Markup(builder.highlighter.highlight_block(code, "ipython3"))
