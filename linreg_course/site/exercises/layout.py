"""A set's handout, read as what its page shows: prose, given cells and places to answer."""

import ast
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from linreg_check.answer import is_blank
from linreg_check.key import Question
from linreg_check.paper import Paper

from ...sets import handout
from ...sets.solution_file import Solution
from .runner.requests import CHECK, START

Kind = Literal["given", "hand", "choice", "written", "code", "hidden"]
TALKS_TO_CHECKER = ("work.check(", "work.hint(", "work.summary(")


@dataclass
class Cell:
    key: str  # names it in stored work, so it stays the same when its text is mended
    kind: Kind
    source: str
    alt: str = ""
    questions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Layout:
    notebook: dict[str, Any]  # each code cell has its key in its metadata
    cells: list[Cell]

    @property
    def sources(self) -> dict[str, str]:
        return {cell.key: cell.source for cell in self.cells}


def layout(solution: Solution, solved: bool = False) -> Layout:
    options = handout.Options(solved=solved, reasoning=solved, in_course=True)
    notebook = json.loads(handout.cut(solution, options))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    checks = {f"work.check({name}={name})": name for name in solution.key.questions}
    cells: list[Cell] = []
    last_question, since = "", 0
    for cell in code:
        source = "".join(cell["source"])
        if handout.start_call(solution, options) in source:
            cells.append(Cell(START, "hidden", source))
        elif name := checks.get(source):
            answer = next(each for each in reversed(cells) if not each.key.startswith(CHECK))
            answer.questions.append(name)
            answer.key, answer.kind = answer.questions[0], _kind(answer, solution.default_paper)
            cells.append(Cell(CHECK + name, "hidden", source))
            last_question, since = name, 0
        else:
            since += 1
            is_hidden = source.startswith(TALKS_TO_CHECKER) and "\n" not in source
            alt = cell["metadata"].get("mystnb", {}).get("image", {}).get("alt", "")
            key = f"after:{last_question}:{since}"
            cells.append(Cell(key, "hidden" if is_hidden else "given", source, alt))
    for cell, ours in zip(code, cells, strict=True):
        cell["metadata"]["linreg_cell"] = ours.key
    return Layout(notebook, cells)


def precision(question: Question) -> str:
    plural = "" if question.decimals == 1 else "s"
    return f"to {question.decimals} decimal{plural}" if question.decimals else "to a whole number"


def _kind(answer: Cell, paper: Paper) -> Kind:
    """A field takes the place of a plain blank. Anything else is code."""
    match ast.parse(answer.source).body:
        case [ast.Assign(value=ast.Constant(value))] if is_blank(value):
            wanted = paper.wanted(answer.questions[0])
        case _:
            return "code"
    if wanted.kind == "value" and wanted.decimals is not None and len(wanted.shapes[0]) < 2:
        return "hand"
    return (
        "choice" if wanted.kind == "choice" else "written" if wanted.kind == "written" else "code"
    )
