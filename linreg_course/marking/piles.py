"""What there is to decide: a pile of cards for each written question, and one for review."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .. import files
from ..grading import cells, students
from ..grading.assignment import Assignment
from ..grading.decisions import Ledger, Standing
from ..grading.flags import Flag, Reason
from ..grading.results import Result
from ..grading.scoring import text_digest
from ..grading.submissions import Sent, Submission
from .share import Share


@dataclass(frozen=True)
class Case:
    """One submission's answer, or one doubt about it: what a decision is made on."""

    submission: Submission
    sent: Sent
    who: str
    subject: str
    about: str
    question: str = ""
    is_written: bool = False
    flags: list[Flag] = field(default_factory=list)
    score: float | None = None  # on the checked questions

    @property
    def id(self) -> str:
        return files.digest(repr([self.submission.student, self.subject, self.about]))

    @property
    def text(self) -> str:
        return self.submission.text(self.question) if self.is_written else ""

    def standing(self, ledger: Ledger) -> Standing:
        """A written answer keeps the mark of its earlier wording. Anything else starts afresh."""
        standing = ledger.standing(self.submission.student, self.subject)
        return standing if self.is_written else standing.on(self.about)


@dataclass(frozen=True)
class Pile:
    question: str  # none for the review list
    cards: list[list[Case]]  # word-for-word copies share a card
    blanks: int = 0  # answers that need no mark


def piles(assignment: Assignment, ledger: Ledger, share: Share) -> list[Pile]:
    results = students.results(assignment.scorer(ledger))
    questions = assignment.solution.key.questions.values()
    found = [_written(q.name, results, ledger, share) for q in questions if q.kind == "written"]
    found.append(_review(assignment, results, ledger, share))
    return [pile for pile in found if pile.cards]


def _written(question: str, results: list[Result], ledger: Ledger, share: Share) -> Pile:
    names, alike = _names(results), defaultdict[str, dict[str, Case]](dict)
    for result in results:
        is_to_mark = any(
            line.name == question and line.how not in ("dropped", "adjusted")
            for line in result.lines
        )
        if is_to_mark and (submission := result.submission) and result.sent:
            sent, about = submission.writing(question), text_digest(submission.text(question))
            who = names[submission.student]
            case = Case(submission, sent or result.sent, who, question, about, question, True)
            alike[" ".join(case.text.split())][submission.student] = case
    blanks = alike.pop("", {})
    # A blank counts as 0 once any answer has a mark. With no other answer, it must be given one.
    alike[""] = {s: c for s, c in blanks.items() if not alike or c.standing(ledger).decisions}
    cards = [
        list(cases.values())
        for text, cases in alike.items()
        if cases and (share.holds(text) or _is_disputed(list(cases.values()), ledger))
    ]
    return Pile(question, cards, len(blanks) - len(alike[""]))


def _review(assignment: Assignment, results: list[Result], ledger: Ledger, share: Share) -> Pile:
    # What is settled stays in the pile, so that a marker can go back on it.
    unsettled = students.results(assignment.scorer(Ledger([], {})))
    written = {n for n, q in assignment.solution.key.questions.items() if q.kind == "written"}
    names, cases = _names(results), dict[str, Case]()
    scores = {result.submission.student: result.score for result in results if result.submission}
    for result, flag in [*_flags(unsettled), *_flags(results), *_kept(assignment, results)]:
        submission, sent = result.submission, result.sent
        if submission and sent and flag.question not in written and not result.is_excused:
            about = sent.upload.key if flag.question else submission.digest
            who = names.get(submission.student, result.label)
            case = Case(submission, sent, who, flag.subject, about, flag.question)
            case = replace(case, score=scores.get(submission.student))
            case = cases.setdefault(case.id, case)
            if flag not in case.flags:
                case.flags.append(flag)
    cards = [
        [case]
        for case in sorted(cases.values(), key=_urgency)
        if share.holds(case.submission.sent[0].upload.digest) or _is_disputed([case], ledger)
    ]
    return Pile("", cards)


def _flags(results: list[Result]) -> Iterator[tuple[Result, Flag]]:
    return ((result, flag) for result in results for flag in result.flags if flag.needs_a_look)


def _kept(assignment: Assignment, results: list[Result]) -> list[tuple[Result, Flag]]:
    if not assignment.book:
        return []
    kept = cells.fill(results, assignment.book, assignment.record.state.column, False).kept
    return [(result, kept[result.row]) for result in results if result.row in kept]


def _names(results: list[Result]) -> dict[str, str]:
    """Everyone who shares each submission."""
    sharing = defaultdict(list)
    for result in results:
        if result.submission:
            sharing[result.submission.student].append(result.label)
    return {student: ", ".join(labels) for student, labels in sharing.items()}


def _is_disputed(card: list[Case], ledger: Ledger) -> bool:
    return any(case.standing(ledger).is_disputed for case in card)


def _urgency(case: Case) -> tuple[int, str]:
    """Those that hold a grade back come first, and like stands with like."""
    return list(Reason).index(case.flags[0].reason), case.question
