"""What goes in the gradebook's column. A cell that the grader did not write is kept."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..classlist import gradebook, tables
from ..classlist.export import Export
from ..classlist.gradebook import Gradebook
from ..errors import CourseError
from .flags import Flag, Reason
from .record import Column
from .results import Result


@dataclass(frozen=True)
class Filling:
    column: Column  # to remember
    cells: dict[int, str] = field(default_factory=dict)  # for every student's row
    filled: list[int] = field(default_factory=list)
    kept: dict[int, Flag] = field(default_factory=dict)
    locked: list[int] = field(default_factory=list)


def with_typed(column: Column, book: Gradebook, edited: Path) -> Column:
    """Takes in what a person has typed into the gradebook that the grader wrote."""
    table = tables.read(edited)
    if (place := table.place(tables.tidy(column.heading))) is None:
        raise CourseError(
            f"{edited} has lost its column {column.heading!r}. Put it back, or delete the file."
        )
    saved, typed = Export(table, book.export.system), dict(column.typed)
    now = {_student(book.export, row): book.cell(row) for row in book.export.students}
    for row, cells in saved.students.items():
        student, cell = _student(saved, row), cells[place]
        if gradebook.same(cell, column.last.get(student, now.get(student, ""))):
            continue
        if book.is_empty(cell):
            typed.pop(student, None)
        elif student not in now:
            raise CourseError(
                f"{edited}, row {row}: {cell!r} was typed for a student whom the export does not "
                "have under that id. Enter it in the LMS instead, and delete the file."
            )
        else:
            typed[student] = cell
    return replace(column, typed=typed)


def fill(results: list[Result], book: Gradebook, column: Column, replacing: bool) -> Filling:
    filling = Filling(_caught_up(column, book))
    for result in results:
        if result.row is not None:
            student = _student(book.export, result.row)
            cell = _cell(result, result.row, student, book, filling, replacing)
            filling.cells[result.row] = filling.column.last[student] = cell
    return filling


def _caught_up(column: Column, book: Gradebook) -> Column:
    """Forgets what the export shows that the LMS has moved on from.

    A person may type the very grade that the grader once gave, such as full marks. It is theirs if
    any cell shows that a later gradebook was imported.
    """
    now = {_student(book.export, row): book.cell(row) for row in book.export.students}
    imported = max(_run_of(cell, column.entered.get(who, [])) or 0 for who, cell in now.items())
    entered, typed = {}, dict(column.typed)
    for student, own in column.entered.items():
        entered[student] = own[max(0, sum(run <= imported for run, _ in own) - 1) :]
    for student in typed.keys() & now.keys():
        cell = now[student]
        is_new = not gradebook.same(cell, column.exported.get(student, cell))
        if gradebook.same(cell, typed[student]):
            entered.pop(student, None)
        elif is_new and not book.is_empty(cell) and _run_of(cell, entered.get(student, [])) is None:
            del typed[student]  # it has been changed in the LMS since
    return Column(book.heading, entered, {}, typed, now, column.runs + 1)


def _run_of(cell: str, entered: list[tuple[int, str]]) -> int | None:
    return next((run for run, ours in entered if gradebook.same(cell, ours)), None)


def _cell(
    result: Result, row: int, student: str, book: Gradebook, filling: Filling, replacing: bool
) -> str:
    column, ours = filling.column, _grade(result, book)
    held, entered = column.typed.get(student, book.cell(row)), column.entered.get(student, [])
    if book.is_locked(held):
        filling.locked.append(row)
        return held
    was_ours = student not in column.typed and _run_of(held, entered) is not None
    if not ours:  # a grade of ours that no longer stands is taken back
        return "" if was_ours else held
    if not was_ours and not book.is_empty(held):
        if replacing and not gradebook.is_excused(held):
            entered = [(0, book.cell(row))]  # the next run must not bring the export's back
        elif gradebook.same(held, ours):  # it stays a person's, in case ours changes
            filling.filled.append(row)
            return held
        else:
            text = f"the gradebook holds {held.strip()}, which is kept; this work earns {ours}"
            filling.kept[row] = Flag(Reason.KEPT, text)
            return held
    column.typed.pop(student, None)
    is_new = not entered or not gradebook.same(entered[-1][1], ours)
    column.entered[student] = [*entered, (column.runs, ours)] if is_new else entered
    filling.filled.append(row)
    return ours


def _grade(result: Result, book: Gradebook) -> str:
    if result.is_excused:
        return book.export.system.excused
    return "" if result.share is None else book.as_cell(result.share * (book.out_of or result.most))


def _student(export: Export, row: int) -> str:
    """The same in any later export. Namesakes with no id are told apart by their order."""
    student = tables.identifier(export.id(row))
    alike = export.rows_with(student, [export.id_column]) if student else []
    return (
        student
        if alike == [row]
        else f"{student} {export.name(row)} {alike.index(row) if alike else ''}"
    )
