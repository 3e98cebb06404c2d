"""Cuts a notebook from a solution file: blank or solved, self-checking or for an exam."""

import ast
import hashlib
import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from linreg_check import portable
from linreg_check.key import Question
from linreg_check.paper import Paper

from ..myst import markup, notebook
from ..myst.notebook import JsonCell
from ..myst.source import Cell
from . import draws
from .solution_file import Solution

HOW_TO_HEADING = "**How this works.**"
HOW_TO = f"""\
{HOW_TO_HEADING} Run the cells in order. Replace each `...` with your answer, then run the \
`work.check` cell below it. Round only where a question says to. {{}} \
Save the notebook when you finish."""
WITH_CHECKS = """\
If the answer is wrong, the checker says why. For a hint, run `work.hint("{}")` with the \
question's name. Set your id before you begin, because it changes your numbers."""
WITHOUT_CHECKS = "That records the answer; it does not say whether it is right."


@dataclass(frozen=True)
class Options:
    student: str = ""
    solved: bool = False
    reasoning: bool = False  # keep the explanations of the worked answers
    exam: bool = False
    private: bool = False  # the key travels as a file beside the notebook
    in_course: bool = False  # the lessons' notebooks are within reach of a link


def cut(solution: Solution, options: Options) -> str:
    link = _link_from_course if options.in_course else link_from_anywhere
    cells, starter = [], None
    for cell in solution.source.cells:
        if not cell.is_code:
            text = cell.text if options.reasoning else markup.for_students(cell.text)
            if text := notebook.prose(solution.source, cell, text, link):
                cells.append(notebook.markdown(text))
        elif "starter" in cell.tags:
            starter = cell
        elif "answer" in cell.tags:
            cells += _question_cells(solution, cell, starter, options)
            starter = None
        elif not cell.tags or ("solution" in cell.tags and options.reasoning):
            cells.append(notebook.code(cell.text))
            cells[-1]["metadata"] |= {k: v for k, v in cell.metadata.items() if k == "mystnb"}
    cells[1:1] = _opening(solution, options)
    cells += [notebook.markdown("## Your progress"), notebook.code("work.summary()")]
    about: dict[str, Any] = _about_data(solution) | {"cells": cells_digest(cells, options)}
    if solution.files:
        about["files"] = {name: file_digest(each) for name, each in solution.files.items()}
    if options.in_course:
        about["generated"] = solution.name
    return notebook.dumps(cells, linreg=about)


def link_from_anywhere(target: str) -> str:
    """A link to a lesson would be dead outside the course. Any other stays."""
    file = PurePosixPath(target)
    return "" if (file.parent.name, file.suffix) == ("book", ".md") else target


def _link_from_course(target: str) -> str:
    if link_from_anywhere(target) == target:
        return target
    return f"../notebooks/{PurePosixPath(target).stem}.ipynb"


@lru_cache(maxsize=1)  # for a roster
def _about_data(solution: Solution) -> dict[str, str]:
    """Digests that change when an edit to the key changes the data that ids yield."""
    papers = [solution.default_paper, *(solution.paper(student) for student in "123")]
    return {"data": _digest([_tables(paper) for paper in papers]), "draws": draws.digest(solution)}


def start_call(solution: Solution, options: Options) -> str:
    key = f", key={_quoted(solution.key_file)}" if options.private else ""
    student = _quoted(options.student)
    return f"work = linreg_check.start({_quoted(solution.name)}, student={student}{key})"


def _opening(solution: Solution, options: Options) -> list[JsonCell]:
    names = list(solution.key.questions)
    if options.exam:
        packed = json.dumps(_exam_paper(solution.paper(options.student)), default=str)
        setup = (
            "# This cell holds your data. Run it, and leave it as it is.\n"
            "import linreg_check\n\n"
            f"work = linreg_check.exam({_quoted(solution.name)}, {packed!r})"
        )
        return [notebook.markdown(HOW_TO.format(WITHOUT_CHECKS)), notebook.code(setup, True)]
    setup = (
        "import linreg_check\n\n"
        "# If this is for a class, type your student id between the quotes.\n"
        + start_call(solution, options)
    )
    return [notebook.markdown(HOW_TO.format(WITH_CHECKS.format(names[0]))), notebook.code(setup)]


def _exam_paper(paper: Paper) -> dict[str, Any]:
    """What `linreg_check.exam` needs to record answers. None of it gives one away."""
    cases, digests = {}, dict(paper.digests)
    for name, arguments in paper.cases.items():
        try:
            cases[name] = portable.pack(arguments)
        except TypeError:  # only a rerun can try this function
            del digests[name]
    return {
        "version": 2,
        "drawn_for": paper.student,
        "tables": _tables(paper),
        "questions": list(paper.key.questions),
        "wanted": {name: asdict(paper.wanted(name)) for name in digests},
        "cases": cases,
        "digests": digests,
    }


def _question_cells(
    solution: Solution, answer: Cell, starter: Cell | None, options: Options
) -> list[JsonCell]:
    statements = solution.questions_in(answer)
    questions = solution.key.questions
    blank = "\n".join(_blank(questions[name], first) for name, first in statements.items())
    cells = [notebook.code(answer.text if options.solved else starter.text if starter else blank)]
    if starter and options.reasoning:
        cells.insert(0, notebook.markdown(f"```python\n{starter.text}\n```"))
    return cells + [notebook.code(f"work.check({name}={name})") for name in statements]


def _blank(question: Question, statement: ast.stmt) -> str:
    notes = [] if question.points == 1 else [f"{question.points:g} points"]
    if question.kind == "choice":
        notes.append("your choice, in quotes")
    elif question.decimals is not None:
        places = f"to {question.decimals} decimal" + "s" * (question.decimals != 1)
        notes.append(places if question.decimals else "a whole number")
    comment = f"  # {'; '.join(notes)}" if notes else ""
    if isinstance(statement, ast.FunctionDef):
        described = ast.get_docstring(statement)
        docstring = f'    """{described}"""\n' if described else ""
        signature = f"def {question.name}({ast.unparse(statement.args)}):"
        return f"{signature}{comment}\n{docstring}    return ..."
    if question.kind == "written":
        return f'{question.name} = r"""\n...\n"""{comment}'
    return f"{question.name} = ...{comment}"


def _tables(paper: Paper) -> dict[str, Any]:
    return {
        name: {"data": table.to_dict("list"), "index": table.index.tolist()}
        for name, table in paper.tables.items()
    }


def cells_digest(cells: list[JsonCell], options: Options) -> str:
    variant = [options.student, options.solved, options.exam]
    return _digest([variant, ["".join(cell["source"]) for cell in cells]])


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _digest(plain: object) -> str:
    return hashlib.sha256(json.dumps(plain, default=str).encode()).hexdigest()[:12]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
