"""From submissions to students: groups, partners, the missing, and each one's adjustments."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from ..classlist import tables
from . import adjustments, ids
from .adjustments import Entry, Extension, ForStudent, Partner, QuestionPoints, Received, Total, Who
from .decisions import Ledger
from .flags import Flag, Reason
from .results import Result
from .scoring import Personal, Scorer
from .submissions import Submission

Person = int | str  # a row of the gradebook; failing that, a label
E = TypeVar("E", bound=Entry)


def results(scorer: Scorer) -> list[Result]:
    """One for each student, with the missing last."""
    export, theirs = scorer.export, defaultdict[Person, list[Submission]](list)
    for submission in scorer.submissions:
        for person in _people(submission):
            theirs[person].append(submission)
    entries = defaultdict[Person, list[tuple[str, ForStudent]]](list)
    for kind, entry in scorer.rules.entries():
        if isinstance(entry, ForStudent):
            for person in _meant(entry.student, kind, entry, scorer):
                entries[person].append((kind, entry))
    partners = {
        person: [s for p in _meant(e.works_with, kind, e, scorer) for s in theirs.get(p, [])]
        for person, own in entries.items()
        for kind, e in own
        if isinstance(e, Partner)
    }
    people = dict.fromkeys([*theirs, *partners, *(export.students if export else [])])
    found = [
        _result(person, theirs.get(person, []), partners.get(person, []), entries[person], scorer)
        for person in people
    ]
    with_ids = zip(found, ids.flags(found, export), strict=True)
    return [flagged(result, more, scorer.ledger) for result, more in with_ids]


def flagged(result: Result, more: list[Flag], ledger: Ledger) -> Result:
    """With these flags too, and without any that a person has settled."""
    submission = result.submission

    def is_open(flag: Flag) -> bool:
        if result.given_total is not None and (flag.holds or flag.reason is Reason.HOW_LATE):
            return False
        if flag.question or not submission:
            return True
        return not ledger.standing(submission.student, flag.subject).is_about(submission.digest)

    return replace(result, flags=list(filter(is_open, [*result.flags, *more])))


def _people(submission: Submission) -> list[Person]:
    return [*submission.rows] or [submission.student]


def _meant(who: Who, kind: str, entry: Entry, scorer: Scorer) -> list[Person]:
    rows = scorer.export.rows_for(str(who)) if scorer.export else []
    if len(rows) > 1:
        raise adjustments.error_in(kind, entry, f"could mean {len(rows)} students. Use an id")
    label = tables.identifier(str(who))
    labelled = [each for each in scorer.submissions if tables.identifier(each.student) == label]
    if rows or labelled:
        return [*rows] or _people(labelled[0])
    if isinstance(entry, Partner) and who == entry.student and not scorer.export:
        return [str(who)]  # nothing else lists a student who has no file
    raise adjustments.error_in(kind, entry, f"names {who}, who is not in scores.csv")


def _result(
    person: Person,
    own: list[Submission],
    partners: list[Submission],
    entries: list[tuple[str, ForStudent]],
    scorer: Scorer,
) -> Result:
    def of_kind(kind: type[E]) -> list[E]:
        return [entry for _, entry in entries if isinstance(entry, kind)]

    export, row = scorer.export, person if isinstance(person, int) else None
    extension, received = next(iter(of_kind(Extension)), None), next(iter(of_kind(Received)), None)
    personal = Personal(row, of_kind(QuestionPoints), extension, received)
    tried = [scorer.result(submission, personal) for submission in [*own, *partners]]
    nothing = Result("", row=row, most=sum(scorer.weights.values()))
    result = max(tried, key=lambda each: (bool(each.lines), each.total or 0), default=nothing)
    if len([each for each in tried if each.lines]) > 1 and not partners:
        several = Flag(Reason.ATTEMPTS, "this student is in several submissions; the best counts")
        result = replace(result, flags=[*result.flags, several])
    if personal.points and not result.lines:
        problem = "is for a student with no graded notebook. Give them a [[total]]"
        raise adjustments.error_in("points", personal.points[0], problem)
    total = next((entry.points for entry in of_kind(Total)), None)
    alone = [each.student for each in own if len(each.rows) < 2]
    return replace(
        result,
        student=alone[0] if alone else export.id(row) if export and row else str(person),
        name=export.name(row) if export and row else "",
        flags=[*result.flags, *_above_full_marks(result, total)],
        given_total=total,
        is_excused=any(kind == "excuse" for kind, _ in entries),
        notes=[f"{kind}: {entry.reason}" for kind, entry in entries],
    )


def _above_full_marks(result: Result, total: float | None) -> list[Flag]:
    """A bonus, points on the gradebook's scale, or points given before a question was dropped."""
    given = [(x.name, x.points, x.out_of) for x in result.lines if x.how == "adjusted"]
    return [
        Flag(Reason.ABOVE_FULL, f"{name} is set to {points:g} out of {most:g}")
        for name, points, most in (given if total is None else [("the total", total, result.most)])
        if points and points > most
    ]
