"""Each question as the student read it, with its model answer: what a marker or a page shows."""

import ast
import inspect
import re
from dataclasses import dataclass, field
from string import ascii_lowercase

from ..myst import markup, notebook
from ..myst.source import Cell
from .handout import link_from_anywhere
from .solution_file import Solution

NUMBERED = re.compile(r"(\d+[a-z]?)[.):] +(.*)")


@dataclass(frozen=True)
class Prompt:
    number: str  # as in "3" or "3b"; its place in the set if no heading gives one
    title: str
    text: str  # Markdown, options included
    options: dict[str, str]  # each letter of a choice, with its words
    model_answer: str  # code, or the text of a written answer
    notes: str  # Markdown: the worked reasoning, and how to mark


@dataclass
class _Section:
    """What stands under one heading. Each list of text or notes belongs to one answer cell."""

    heading: str = ""
    answers: list[Cell] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=lambda: [[]])
    notes: list[list[str]] = field(default_factory=lambda: [[]])


def prompts(solution: Solution) -> dict[str, Prompt]:
    """By question's name, in the order of the handout."""
    found: dict[str, Prompt] = {}
    for section in _sections(solution):
        numbered = NUMBERED.fullmatch(section.heading)
        asked = [
            (name, statement, place)
            for place, cell in enumerate(section.answers)
            for name, statement in solution.questions_in(cell).items()
        ]
        for part, (name, statement, place) in enumerate(asked):
            if numbered:
                letter = ascii_lowercase[part % 26] if len(asked) > 1 else ""
                number, title = numbered[1] + letter, numbered[2]
            else:
                number, title = str(len(found) + 1), name.replace("_", " ").capitalize()
            text, notes = ("\n\n".join(each[place]) for each in (section.texts, section.notes))
            model = _model_answer(solution, name, statement) or section.answers[place].text
            found[name] = Prompt(number, title, text, _options(solution, name, text), model, notes)
    return found


def _sections(solution: Solution) -> list[_Section]:
    sections = [_Section()]

    def add(to: list[str], cell: Cell, text: str) -> None:
        if text := notebook.prose(solution.source, cell, text, link_from_anywhere):
            to.append(text)

    for cell in solution.source.cells:
        if "answer" in cell.tags:
            section = sections[-1]
            section.answers.append(cell)
            section.texts.append([])
            if len(section.notes) < len(section.answers):
                section.notes.append([])
        elif not cell.is_code:
            for heading, text in markup.under_headings(cell.text):
                if heading:
                    sections.append(_Section(heading))
                add(sections[-1].texts[-1], cell, markup.for_students(text))
                for reasoning in markup.reasoning(text):
                    add(sections[-1].notes[-1], cell, reasoning)
    return sections


def _options(solution: Solution, name: str, text: str) -> dict[str, str]:
    """An option starts at its bold letter, and runs to the next one or the end of its paragraph."""
    question = solution.key.questions[name]
    if question.kind != "choice":
        return {}
    words = dict.fromkeys(solution.default_paper.wanted(name).options, "")
    letter = rf"\*\*\(?({'|'.join(map(re.escape, words))})[.)]?\*\*"
    end = rf"(?:\n *[-*] |,? or |[,;] |\s)\s*(?={letter})|\n\n|\??$"
    for option in re.finditer(rf"{letter}\s*(.*?)(?:{end})", text, re.DOTALL | re.IGNORECASE):
        words[option[1].lower()] = " ".join(option[2].split())
    return words


def _model_answer(solution: Solution, name: str, statement: ast.stmt) -> str:
    """A written answer's text, if it is given as a plain string."""
    value = getattr(statement, "value", None)
    if solution.key.questions[name].kind == "written" and isinstance(value, ast.Constant):
        return inspect.cleandoc(str(value.value))
    return ""
