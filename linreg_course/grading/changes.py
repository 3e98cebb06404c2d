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
            result.most,
        )
        for result in results
    }


def since(before: dict[str, Reported], results: list[Result]) -> Iterator[str]:
    now = reported(results)
    for result in results:
        new = now[result.student]
        old = before.get(result.student, Reported("missing", None, "", {}, 0))
        is_rescaled = old.most not in (0, new.most)
        if (was := _said(old, is_rescaled)) != (is_now := _said(new, is_rescaled)):
            yield f"{result.label}: {was} → {is_now} ({_why(old, new, result)})"


def _said(standing: Reported, with_most: bool) -> str:
    total = as_number(standing.total)
    total += f" of {as_number(standing.most)}" if total and with_most else ""
    return total if standing.status == "graded" else f"{total} {standing.status}".strip()


def _why(old: Reported, new: Reported, result: Result) -> str:
    if old.file != new.file:
        return (
            f"now from {result.sent.upload.path}" if result.sent else "their file no longer counts"
        )
    changed = [line for line in result.lines if line.points != old.points.get(line.name)]
    causes = [f"{line.name} {line.how or _by_default(line)}" for line in changed]
    causes += [f"{result.delay.penalty:.0%} off for lateness"] if old.penalty != new.penalty else []
    causes += ["the questions' weights changed"] if not causes and old.most != new.most else []
    if not causes or (new.status == "review" != old.status):
        causes += result.reasons
    return "; ".join(causes) or (
        "it waits for a mark" if result.is_pending else "its flags are settled"
    )


def _by_default(line: Line) -> str:
    if line.is_written:
        return "awaits a mark" if line.text else "left blank"
    return "judged again"
