"""What the page is sent: every card at once, and a student's own numbers and code on demand."""

import re
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from linreg_check import lineage
from linreg_check.feedback import LOOKS

from ..grading import notebook
from ..grading.attempt import Examiner
from ..grading.decisions import Ledger
from ..grading.flags import Reason
from ..grading.notebook import CodeCell
from ..html import render
from ..sets.prompts import prompts
from ..sets.solution_file import Solution
from . import advice
from .desk import Desk
from .piles import Case, Pile

MOST_ROWS = 60


class Views:
    """Those of one version of the set."""

    def __init__(self, desk: Desk, solution: Solution) -> None:
        self.desk, self.solution, self.prompts = desk, solution, prompts(solution)
        self._paper = lru_cache(maxsize=300)(solution.paper)
        self._examiner = Examiner(solution)

    def everything(self) -> dict[str, Any]:
        desk, (piles, ledger) = self.desk, self.desk.lay_out()
        return {
            "set": self.solution.name,
            "marker": desk.marker,
            "share": f"{desk.share.part} of {desk.share.of}" if desk.share.of > 1 else "",
            "news": desk.news,
            "guides": {name: self._guide(name) for name in self.prompts},
            "piles": [self._pile(pile, ledger) for pile in piles],
        }

    def numbers(self, case: Case) -> str:
        """The right values for this student's data, and that data."""
        attempt = case.sent.attempt
        if attempt.unreadable:
            return ""
        paper = self._paper(attempt.notebook_id)
        values = [
            (self.prompts[name], paper.expected[name][0].right, attempt.verdicts.get(name))
            for name, question in self.solution.key.questions.items()
            if question.kind == "value"
        ]
        return _render("numbers", paper=paper, values=values, looks=LOOKS, most_rows=MOST_ROWS)

    def _guide(self, name: str) -> str:
        prompt = self.prompts[name]
        is_code = bool(re.search(rf"^(def )?{name}\s*[=(]", prompt.model_answer, re.MULTILINE))
        is_prose = self.solution.key.questions[name].kind == "written" and not is_code
        return _render("guide", prompt=prompt, is_prose=is_prose)

    def _pile(self, pile: Pile, ledger: Ledger) -> dict[str, Any]:
        prompt = self.prompts.get(pile.question)
        return {
            "question": pile.question,
            "title": render.inline(f"{prompt.number}\\. {prompt.title}") if prompt else "Review",
            "blanks": pile.blanks,
            "cards": [self._card(card, ledger) for card in pile.cards],
        }

    def _card(self, card: list[Case], ledger: Ledger) -> dict[str, Any]:
        first = card[0]
        return {
            "question": first.question,
            "text": first.text if first.is_written else None,
            "outOf": self.desk.out_of(first),
            "settling": "" if first.question else advice.settling(first),
            "cases": [_case(case, ledger) for case in card],
        }

    def evidence(self, case: Case) -> str:
        """Why a submission is listed for review, and the code in question."""
        if case.is_written:
            return ""
        code, attempt = self._code(case), case.sent.attempt
        shown = self._relevant(code, case.question)
        return _render(
            "evidence",
            case=case,
            # The page itself shows a dispute, for as long as it lasts.
            flags=[flag for flag in case.flags if flag.reason is not Reason.MARKERS_DIFFER],
            what_to_do=advice.WHAT_TO_DO,
            lines=advice.lines_to_paste(case),
            verdict=attempt.verdicts.get(case.question),
            looks=LOOKS,
            shown=shown,
            code=code,
            problems=attempt.problems,
        )

    def _code(self, case: Case) -> list[CodeCell]:
        if case.sent.attempt.unreadable:
            return []
        path = self.desk.assignment.record.path_of(case.sent.upload.digest)
        return notebook.read(path.read_bytes()).code

    def _relevant(self, code: list[CodeCell], question: str) -> list[CodeCell]:
        """The cells that the student changed. For a question, those behind it, nearest first."""
        sources = [cell.source for cell in code]
        handed_out = set(map(lineage.digest, self._examiner.handout.sources))
        own = [
            index for index, text in enumerate(sources) if lineage.digest(text) not in handed_out
        ]
        if not question:
            return [code[index] for index in own]
        found = chain(
            lineage.of_checks(sources, question), islice(lineage.of_name(sources, question), 1)
        )
        places = {cell for each in found for cell, _ in [each.place, *each.statements]}
        return [code[index] for index in reversed(own) if index in places]


def _case(case: Case, ledger: Ledger) -> dict[str, Any]:
    standing = case.standing(ledger)
    return {
        "id": case.id,
        "who": case.who,
        "points": standing.points if standing.is_about(case.about) else None,
        "comment": "" if standing.is_disputed else standing.comment,
        "isDisputed": standing.is_disputed,
        "replaces": standing.ids,
        "marks": [
            {"marker": each.marker, "points": each.points, "comment": each.comment}
            for each in standing.decisions
            if each.points is not None
        ],
    }


def _figures(value: Any) -> str:
    if isinstance(value, str | int | np.integer):
        return str(value)
    if np.ndim(value):
        shown = [_figures(each) for each in np.asarray(value)[:12]]
        return f"[{', '.join(shown)}{', …' if len(value) > 12 else ''}]"
    return f"{value:.6g}" if isinstance(value, float | np.floating) else str(value)


def _prose(text: str) -> Markup:
    try:
        return render.markdown(text)
    except ValueError:  # TeX that Jupyter draws and MathML cannot must not stop the marking
        return Markup("<pre>{}</pre>").format(text)


_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_templates.filters.update(
    prose=_prose, inline=render.inline, with_code=render.with_code, figures=_figures
)


def _render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)
