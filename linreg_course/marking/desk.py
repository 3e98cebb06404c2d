"""One marker at one assignment's folder: reads what is to decide, and saves what is decided."""

import threading
from dataclasses import dataclass
from pathlib import Path

from ..errors import CourseError
from ..grading import assignment, decisions, record
from ..grading.decisions import Decision, Ledger
from ..grading.publish import publish
from .piles import Case, Pile, piles
from .share import Share


@dataclass(frozen=True)
class Mark:
    """A decision, as the page sends it."""

    case: str
    points: float | None
    comment: str
    replaces: list[str]


class Desk:
    def __init__(self, out: Path, name: str, share: Share) -> None:
        if not record.Record.read(out):  # before the lock makes a folder of a mistyped name
            raise CourseError(f"Nothing has been graded in {out}. Name `linreg grade`'s --out.")
        self.out, self.share, self.marker = out, share, decisions.marker_id(name, out)
        self._cases: dict[str, Case] = {}  # all that any open page may be showing
        self._writing = threading.Lock()
        self.publish()

    def publish(self) -> None:
        """Takes in written.csv, and brings every output up to date."""
        with self._writing, record.locked(self.out):
            reopened = assignment.reopen(self.out)
            published = publish(reopened)
            self.assignment = reopened
            self.news = [*published.news, *filter(None, [published.problem])]

    def lay_out(self) -> tuple[list[Pile], Ledger]:
        with self._writing:
            ledger = self.assignment.ledger()
            found = piles(self.assignment, ledger, self.share)
            self._cases |= {case.id: case for pile in found for card in pile.cards for case in card}
        return found, ledger

    def case(self, case_id: str) -> Case:
        if case_id not in self._cases:
            raise CourseError("This answer is not among those being marked. Reload the page.")
        return self._cases[case_id]

    def out_of(self, case: Case) -> float:
        question = self.assignment.solution.key.questions.get(case.question)
        return question.points if question else 1

    def save(self, marks: list[Mark]) -> None:
        """They are on disk when this returns. If one is refused, none is saved."""
        with self._writing:
            decisions.append(self.out, [self._decision(mark) for mark in marks])

    def _decision(self, mark: Mark) -> Decision:
        case = self.case(mark.case)
        if mark.points is not None and not 0 <= mark.points <= self.out_of(case):
            raise CourseError(f"{mark.points:g} is not a mark from 0 to {self.out_of(case):g}.")
        return Decision(
            marker=self.marker,
            student=case.submission.student,
            file=case.submission.sent[0].upload.digest,
            subject=case.subject,
            about=case.about,
            points=mark.points,
            comment=mark.comment.strip(),
            replaces=mark.replaces,
        )
