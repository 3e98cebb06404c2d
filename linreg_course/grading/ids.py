"""Flags on the id that a notebook's data was dealt for."""

from collections import Counter
from collections.abc import Iterator

from ..classlist.export import Export
from .flags import Flag, Reason
from .results import Result


def flags(results: list[Result], export: Export | None) -> Iterator[list[Flag]]:
    """For each result in turn."""
    attempts = {
        r.submission.student: r.sent.attempt for r in results if r.submission and r.sent and r.lines
    }
    users = Counter(attempt.notebook_id for attempt in attempts.values())
    # Where most share their exam's id with others, it names a version and not a student.
    is_versioned = sum(count for count in users.values() if count > 1) > len(attempts) / 2

    def doubts(result: Result) -> Iterator[str]:
        if not (result.submission and result.sent and result.lines):
            return
        attempt, typed = result.sent.attempt, result.sent.attempt.notebook_id
        if not typed:
            if users[""] < len(attempts) / 2 and not attempt.is_exam:
                yield "the id is blank, though most of the class typed one"
            return
        is_version = attempt.is_exam and (not export.rows_for(typed) if export else is_versioned)
        if is_version:
            return
        if users[typed] > 1:
            yield f"another student also uses the id {typed}"
        own = {result.row, *result.submission.rows} - {None}
        if export and own and own.isdisjoint([*export.rows_with(typed), *export.rows_for(typed)]):
            yield f"the id {typed} is not one of this student's"

    return ([Flag(Reason.ID, text) for text in doubts(result)] for result in results)
