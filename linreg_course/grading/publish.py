"""Turns an assignment into its outputs, all from one list of results."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .. import files
from ..classlist.gradebook import Gradebook
from ..sets.prompts import prompts
from . import (
    adjustments,
    cells,
    changes,
    decisions,
    feedback,
    first_release,
    outputs,
    reports,
    students,
    written_sheet,
)
from .assignment import Assignment
from .cells import Filling
from .first_release import Earlier
from .record import Column
from .results import Result
from .written_sheet import WrittenSheet

MOST_LISTED = 25


@dataclass(frozen=True)
class Published:
    news: list[str]  # for the instructor
    problem: str = ""  # why the gradebook got no grade


def publish(
    assignment: Assignment, replacing: bool = False, earlier: Earlier | None = None
) -> Published:
    """The caller holds the folder's lock."""
    record, solution, book = assignment.record, assignment.solution, assignment.book
    out, state, submissions = record.out, record.state, assignment.submissions
    sheet, ledger = WrittenSheet(out / written_sheet.FILE, solution.key), assignment.ledger()
    typed = sheet.typed(submissions, ledger, decisions.marker_id("sheet", out))
    for decision in typed:
        ledger.add(decision)
    scorer = assignment.scorer(ledger)
    results, filling, contents = students.results(scorer), None, {}
    if book:
        filling = cells.fill(results, book, _column(assignment, book, results, earlier), replacing)
        results = [_with_cell(result, filling, ledger) for result in results]
    asked = prompts(solution)
    names = {r.submission.student: r.name for r in reversed(results) if r.submission}
    contents[written_sheet.FILE] = sheet.renewed(submissions, ledger, names, asked)
    if book and filling:
        contents[outputs.GRADEBOOK] = book.with_cells(filling.cells)
    view = reports.View(solution, asked, scorer.weights, assignment.rules, book)
    contents |= feedback.everything(view, results, scorer)
    contents[outputs.REPORT] = reports.class_report(view, results)
    contents[outputs.SCORES] = reports.scores(view, results)
    outputs.require_free(record, contents)

    news = (
        _listed("Changed since the last run:", list(changes.since(state.reported, results)))
        if state.reported
        else []
    )
    decisions.append(out, typed)
    state.decisions, state.reported = list(ledger.decisions.values()), changes.reported(results)
    state.column = filling.column if filling else state.column
    record.keep_solution(solution)
    copies = outputs.write(record, contents)
    if not (out / adjustments.FILE).exists():
        files.write(out / adjustments.FILE, adjustments.TEMPLATE.read_bytes())

    news += [f"{copy.name} may have been edited, so it is also kept as {copy}" for copy in copies]
    news += _on_results(results, str(out))
    if ownerless := sheet.ownerless(submissions):
        news.append(f"written.csv has marks for students not graded here: {', '.join(ownerless)}")
    if book and filling:
        news += _on_gradebook(results, book, filling, str(out / outputs.GRADEBOOK))
    news.append(f"Start with {out / outputs.REPORT}")
    return Published(news, _why_empty(results, book, filling) if book and filling else "")


def _column(
    assignment: Assignment, book: Gradebook, results: list[Result], earlier: Earlier | None
) -> Column:
    record = assignment.record
    column = first_release.column(earlier, results, book) if earlier else record.state.column
    if column.heading != book.heading:
        return Column(book.heading)
    if outputs.is_edited(record, outputs.GRADEBOOK):
        return cells.with_typed(column, book, record.out / outputs.GRADEBOOK)
    return column


def _with_cell(result: Result, filling: Filling, ledger: decisions.Ledger) -> Result:
    if result.row is None:
        return result
    kept = [filling.kept[result.row]] if result.row in filling.kept else []
    return students.flagged(replace(result, cell=filling.cells[result.row].strip()), kept, ledger)


def _on_results(results: list[Result], out: str) -> Iterator[str]:
    yield ", ".join(f"{n} {status}" for status, n in Counter(r.status for r in results).items())
    unmarked = {
        (result.submission.student, line.name)
        for result in results
        for line in result.lines
        if result.submission and line.is_written and line.text and line.points is None
    }
    if unmarked:
        yield f"Written answers to mark: {len(unmarked)}. Use `linreg mark {out}`, or written.csv."
    if pending := sum(result.is_pending and not result.is_excused for result in results):
        yield f"Grades that wait for a mark or a decision in `linreg mark {out}`: {pending}."
    elif unmarked:
        yield "Until marking begins, grades rest on the other questions."


def _on_gradebook(
    results: list[Result], book: Gradebook, filling: Filling, path: str
) -> Iterator[str]:
    if filling.filled:
        scale = f", out of {book.out_of:g}," if book.out_of else ""
        filled = f"{len(filling.filled)} cell" + "s" * (len(filling.filled) > 1)
        yield f"Filled {filled} of {book.heading!r}{scale} in {path}"
    kept = [f"{r.label}: {filling.kept[r.row].text}" for r in results if r.row in filling.kept]
    yield from _listed("Kept, because the grader did not write them (--replace overwrites):", kept)
    system = book.export.system
    if not system.excused and (excused := [r.label for r in results if r.is_excused]):
        yield f"Excuse these in the gradebook yourself: {', '.join(excused)}"
    if system.on_missing and filling.filled and any(r.status == "missing" for r in results):
        yield system.on_missing


def _why_empty(results: list[Result], book: Gradebook, filling: Filling) -> str:
    if filling.filled:
        return ""
    unplaced = [
        f.text for r in results if r.submission for f in r.submission.flags if r.row is None
    ]
    if filling.locked:
        why = "its cells are locked, as they are while grading is anonymous"
    elif filling.kept:
        why = "every cell holds something already"
    elif any(result.is_pending for result in results):
        why = "every grade waits for a mark or a decision"
    else:
        why = unplaced[0] if unplaced else "no file could be graded"
    return f"No cell of {book.heading!r} was filled: {why}. The other results are written."


def _listed(heading: str, lines: list[str]) -> list[str]:
    more = (
        [f"and {len(lines) - MOST_LISTED} more, in scores.csv"] if len(lines) > MOST_LISTED else []
    )
    return [heading, *(f"  {line}" for line in [*lines[:MOST_LISTED], *more])] if lines else []
