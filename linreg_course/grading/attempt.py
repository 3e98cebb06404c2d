"""One notebook, examined: its verdicts, and whatever is odd about it."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from linreg_check import lineage
from linreg_check.answer import BLANK
from linreg_check.verdict import Verdict

from ..sets import handout
from ..sets.solution_file import Solution
from . import notebook as notebooks
from . import stray_text, typed
from .evidence import Evidence
from .flags import Flag, Reason
from .notebook import Notebook, Unreadable
from .rerun import Rerun
from .weighing import Case, Deal

MOST_PROBLEMS = 10  # that a student is shown
ANOTHER_SET = "it is another assignment"
KEY_WORDS = r"\bload_key\b|linreg_check[./](keys|paper|work)\b|\._paper\b|\]\.solve\b"


@dataclass(frozen=True)
class Attempt:
    unreadable: str = ""  # why, if it is
    notebook_id: str = ""
    is_exam: bool = False
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # none for an undecided question
    texts: dict[str, str] = field(default_factory=dict)  # written answers, and options chosen
    problems: dict[int, str] = field(default_factory=dict)  # cells that failed
    flags: list[Flag] = field(default_factory=list)


class Examiner:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        key_module = re.escape(solution.key_file.removesuffix(".py"))
        self._reads_key = re.compile(rf"{KEY_WORDS}|(import|from|open|run).{{1,9}}{key_module}")

    @cached_property
    def handout(self) -> Notebook:
        return notebooks.read(handout.cut(self.solution, handout.Options()))

    def opening(self, notebook: Notebook) -> typed.Opening | None:
        """How the notebook starts this set. A blank copy of the first cell does not undo an id."""
        found = list(typed.openings(notebook.sources))
        own = [opening for opening in found if opening.set_name == self.solution.name]
        if own:
            return next((opening for opening in reversed(own) if opening.student != ""), own[0])
        if found:
            raise Unreadable(f"{ANOTHER_SET}: {found[0].set_name[:100]}")
        code, names = "\n".join(notebook.sources), "|".join(self.solution.key.questions)
        if not re.search(rf"\bcheck\(\s*({names})\s*=", code):
            raise Unreadable(
                f"it is not this assignment: it never starts the set {self.solution.name}"
            )
        return None

    def likely_id(self, notebook: Notebook) -> str:
        """The id as typed, or else as recorded. A rerun has the last word."""
        opening = self.opening(notebook)
        if opening and opening.student is not None:
            return opening.student
        return notebook.records[-1].student if notebook.records else ""

    def examine(self, notebook: Notebook, rerun: Rerun | None, deal: Deal) -> Attempt:
        opening = self.opening(notebook)
        if rerun and rerun.other_set and not rerun.ids:
            raise Unreadable(f"{ANOTHER_SET}: {rerun.other_set}")
        student = rerun.ids[-1] if rerun and rerun.ids else self.likely_id(notebook)
        evidence = Evidence(notebook, deal(student), rerun.failures if rerun else [])
        case = Case(evidence, rerun, deal, bool(opening and opening.is_exam), self._starters)
        for name in self.solution.key.questions:
            case.decide(name)
        texts = {name: self._text(name, case) for name in self.solution.key.questions}
        flags = case.flags + self._doubts(case, opening) + self._oddities(case, opening, texts)
        problems = {each.cell: str(each) for each in reversed(evidence.failures)}
        shown = dict(sorted(problems.items())[:MOST_PROBLEMS])
        texts = {name: text for name, text in texts.items() if text}
        return Attempt("", student, case.is_exam, case.verdicts, texts, shown, flags)

    @cached_property
    def _starters(self) -> set[str]:
        return set(map(lineage.digest, self.handout.sources))

    def _text(self, name: str, case: Case) -> str:
        kind, answer = self.solution.key.questions[name].kind, case.answers.get(name, BLANK)
        if kind == "choice":
            return case.evidence.paper.wanted(name).chosen(answer)
        if kind == "written" and answer.form != "text":
            return stray_text.recover(case.evidence.notebook, name, self.handout)
        return answer.value if kind == "written" else ""

    def _doubts(self, case: Case, opening: typed.Opening | None) -> list[Flag]:
        """What puts every lost point in doubt."""
        evidence, why = case.evidence, ""
        has_other_data = evidence.has_other_data
        if has_other_data is None:
            has_other_data = evidence.notebook.data_digest not in ("", self.handout.data_digest)
        if has_other_data:
            why = "the set's data has changed since this notebook was handed out"
        elif opening and opening.has_own_key and self.solution.is_bundled and case.told_right:
            why = "it was handed out with a key of its own, so name that solution file"
        elif (
            not case.rerun
            and not evidence.notebook.records
            and (not opening or opening.student is None)
        ):
            why = "only running the notebook would show whose data it used"
        has_lost = any(
            v.status not in ("correct", "recorded", "blank") for v in case.verdicts.values()
        )
        return [Flag(Reason.OTHER_DATA, why)] if why and has_lost else []

    def _oddities(
        self, case: Case, opening: typed.Opening | None, texts: dict[str, str]
    ) -> list[Flag]:
        notebook, rerun, flags = case.evidence.notebook, case.rerun, []
        own_code = [cell for cell in notebook.sources if lineage.digest(cell) not in self._starters]
        if found := self._reads_key.search(
            "\n".join([*own_code, *map(str, case.evidence.failures)])
        ):
            flags.append(Flag(Reason.READS_KEY, f"it reaches for the key, with {found[0]}"))
        elif not any(texts.values()) and all(map(case.is_untouched, self.solution.key.questions)):
            flags.append(Flag(Reason.UNTOUCHED, "nothing is answered: it may be the wrong file"))
        if rerun and len(ids := sorted(set(rerun.ids) - {""})) > 1:
            flags.append(Flag(Reason.ID, f"the notebook uses several ids: {', '.join(ids)}"))
        if not opening or (rerun and rerun.was_started_for_it):
            flags.append(Flag(Reason.NO_START, "the cell that starts the set is missing or broken"))
        return flags
