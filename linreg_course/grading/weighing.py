"""Decides each question of a notebook, from its rerun and from what was saved in it.

A point is lost without a flag only to a wrong or blank answer, or to an error that the student
would have seen too.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from linreg_check.answer import BLANK, Answer
from linreg_check.judge import judge, shortcuts
from linreg_check.paper import Paper
from linreg_check.verdict import Verdict

from .evidence import ANYWHERE, Evidence
from .flags import Flag, Reason
from .rerun import SKIPPED, Failure, Rerun

Deal = Callable[[str], Paper]


@dataclass
class Case:
    """The questions of one notebook, decided in order."""

    evidence: Evidence
    rerun: Rerun | None
    deal: Deal
    is_exam: bool
    starters: set[str]
    answers: dict[str, Answer] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)

    @property
    def told_right(self) -> bool:
        return any(flag.reason is Reason.TOLD_RIGHT for flag in self.flags)

    def is_untouched(self, name: str) -> bool:
        is_blank = self.answers.get(name) == BLANK and self.evidence.typed(name) == BLANK
        return is_blank or self.evidence.is_as_handed_out(name, self.starters)

    def decide(self, name: str) -> None:
        question = self.evidence.paper.key.questions[name]
        if question.kind == "written":  # a person reads it, so the words as typed are enough
            ran = self.rerun.answers.get(name, ("", None))[1] if self.rerun else None
            record = self.evidence.fresh_record(name)
            self._take(
                name, ran or self.evidence.typed(name) or (record.answer if record else BLANK)
            )
            return
        if self.rerun:
            self._decide_from_rerun(name, self.rerun)
        else:
            self._decide_from_record(name)
        if not (verdict := self.verdicts.get(name)) or self._is_in_doubt(name):
            return
        answer, wanted = self.answers[name], self.evidence.paper.wanted(name)
        if verdict.status == "correct":
            if used := shortcuts(question, answer):
                self._flag(Reason.SHORTCUT, name, f"to be written out, but calls {used[0]}")
        elif (
            self.is_exam
            and verdict.status == "wrong"
            and (wanted.slip(answer) or wanted.wrong_shape(answer))
        ):
            self._flag(Reason.FORM, name, f"could not be judged. {verdict.message}")
        elif self.evidence.notebook.told.get(name) == "correct":
            self._flag(Reason.TOLD_RIGHT, name, "checked as right, but this key rejects it")

    def _decide_from_record(self, name: str) -> None:
        evidence = self.evidence
        if literal := evidence.typed(name):
            self._take(name, literal)
        elif record := evidence.fresh_record(name):
            self._take(name, record.answer)
        elif error := evidence.saved_error(name):
            self._take(name, Answer("error", f"failed: {error}"))
        elif evidence.is_as_handed_out(name, self.starters):
            self._take(name, BLANK)
        elif evidence.records(name):
            self._flag(Reason.UNDECIDED, name, "changed since it was checked")
        else:
            self._flag(Reason.UNDECIDED, name, "no saved record")

    def _decide_from_rerun(self, name: str, rerun: Rerun) -> None:
        evidence = self.evidence
        student, answer = rerun.answers.get(name, (evidence.paper.student, BLANK))
        if answer == BLANK:
            answer = evidence.typed(name) or BLANK
        verdict = self._take(name, answer, student)
        record = evidence.fresh_record(name)
        saved = record and (
            verdict if record.answer == answer else self._judge(name, record.answer)
        )
        if verdict.status == "correct":
            if saved and saved.status != "correct":
                self._flag(Reason.RERUN_ONLY, name, "right when rerun, but wrong as saved")
            return
        trouble, is_unseen = self._trouble(name, answer, rerun)
        if record and saved and trouble:
            if self._take(name, record.answer).status == "correct":
                self._flag(Reason.RESCUED, name, f"right as saved, though in the rerun {trouble}")
            return
        if answer == BLANK and trouble:
            self._take(name, Answer("error", f"failed: {trouble}"))
        if is_unseen:
            self._flag(Reason.FAILED, name, f"may have worked for the student, but here {trouble}")
        elif saved.status == "correct" if saved else self._was_once_right(name):
            self._flag(Reason.DISAGREES, name, "right when checked, but not when rerun")

    def _trouble(self, name: str, answer: Answer, rerun: Rerun) -> tuple[str, bool]:
        """What went wrong on the way to an answer, and whether the student may not have seen it."""
        evidence = self.evidence
        if evidence.typed(name) == answer != BLANK:
            return "", False
        failures = evidence.failures_behind(name)
        if evidence.typed(name) == BLANK:  # only a failed check could hide an answer
            failures = [
                each for each in failures if each.kind == "NameError" and each in evidence.unseen
            ]
        if unseen := [each for each in failures if each in evidence.unseen]:
            return _located(unseen[0]), True
        if error := next((each.value for each in answer.results if each.form == "error"), ""):
            is_anywhere = ANYWHERE.search(error) or ("NameError" in error and not evidence.unseen)
            was_seen = evidence.notebook.told.get(name) == "error" or bool(is_anywhere)
            return f"the function {error}", not was_seen
        if not rerun.finished and evidence.typed(name) != BLANK:
            return "the notebook hung or crashed too often to be run to its end", True
        return (_located(failures[0]) if failures else ""), False

    def _was_once_right(self, name: str) -> bool:
        records = self.evidence.records(name)
        if records:
            return self._judge(name, records[-1].answer).status == "correct"
        return self.evidence.notebook.told.get(name) == "correct"

    def _judge(self, name: str, answer: Answer, student: str | None = None) -> Verdict:
        paper = self.evidence.paper if student is None else self.deal(student)
        return judge(paper, name, self.answers | {name: answer}, self.is_exam)

    def _take(self, name: str, answer: Answer, student: str | None = None) -> Verdict:
        self.answers[name], self.verdicts[name] = answer, self._judge(name, answer, student)
        return self.verdicts[name]

    def _flag(self, reason: Reason, name: str, text: str) -> None:
        self.flags.append(Flag(reason, text, name))

    def _is_in_doubt(self, name: str) -> bool:
        return any(flag.holds and flag.question == name for flag in self.flags)


def _located(failure: Failure) -> str:
    return (
        f"in cell {failure.cell}, {failure}"
        if failure.kind == SKIPPED
        else f"cell {failure.cell} raised {failure}"
    )
