"""Says which grades differ from the last run's, and why."""

from collections.abc import Iterator

from ..classlist.tables import as_number
from .record import Reported
from .results import Line, Result


def reported(results: list[Result]) -> dict[str, Reported]:
    return {
        result.student: Reported(
            result.status,
            result.total,
            result.sent.upload.key if result.sent else "",
            {line.name: line.points for line in result.lines},
            result.delay.penalty,
        )
        for result in results
    }


def since(before: dict[str, Reported], results: list[Result]) -> Iterator[str]:
    now = reported(results)
    for result in results:
        new = now[result.student]
        old = before.get(result.student, Reported("missing", None, "", {}, 0))
        if (old.status, as_number(old.total)) != (new.status, as_number(new.total)):
            yield f"{result.label}: {_said(old)} → {_said(new)} ({_why(old, new, result)})"


def _said(standing: Reported) -> str:
    total = as_number(standing.total)
    return total if standing.status == "graded" else f"{total} {standing.status}".strip()


def _why(old: Reported, new: Reported, result: Result) -> str:
    if old.file != new.file:
        return (
            f"now from {result.sent.upload.path}" if result.sent else "their file no longer counts"
        )
    changed = [line for line in result.lines if line.points != old.points.get(line.name)]
    causes = [f"{line.name} {line.how or _by_default(line)}" for line in changed]
    causes += [f"{result.delay.penalty:.0%} off for lateness"] if old.penalty != new.penalty else []
    return "; ".join(causes or result.reasons) or "its flags are settled"


def _by_default(line: Line) -> str:
    if line.is_written:
        return "awaits a mark" if line.text else "left blank"
    return "judged again"
