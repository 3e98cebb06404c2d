"""The one column of an export that takes this assignment's grades."""

import re
from dataclasses import replace

from ..errors import CourseError
from . import tables
from .export import Export

EXCUSED = ("ex", "excused", "exempt")


class Gradebook:
    def __init__(self, export: Export, set_name: str, column: str | None = None) -> None:
        self.export, self._table, self._system = export, export.table, export.system
        self._assignments = self._system.assignments(self._table)
        self.column = self._named(column) if column else self._guessed(set_name)
        self.heading = self._table.header[self.column]
        self.out_of = self._out_of()
        self._has_decimal_commas = self._shows_decimal_commas()

    def cell(self, row: int) -> str:
        return self.export.students[row][self.column]

    def is_empty(self, cell: str) -> bool:
        return tables.tidy(cell) in self._system.waiting

    def is_locked(self, cell: str) -> bool:
        return tables.tidy(cell) in self._system.locked

    def as_cell(self, grade: float) -> str:
        text = tables.as_number(grade)
        return text.replace(".", ",") if self._has_decimal_commas else text

    def with_cells(self, cells: dict[int, str]) -> bytes:
        """The export, saved as it came, with these rows' cells changed."""
        rows = [list(row) for row in self._table.rows]
        for number, cell in cells.items():
            rows[number - 1][self.column] = cell
        return replace(self._table, rows=rows).as_bytes()

    def _named(self, name: str) -> int:
        wanted, headings = tables.tidy(name), self._table.headings
        exact = [p for p, heading in enumerate(headings) if heading == wanted]
        exact = exact or [p for p, title in self._assignments.items() if title == wanted]
        if len(exact) == 1:
            return exact[0]
        how_many = "several columns" if exact else "no column"
        raise self._choose(f"has {how_many} called {name!r}", exact)

    def _guessed(self, set_name: str) -> int:
        headings, places = self._table.headings, list(self._assignments)
        name = re.compile(rf"\b{re.escape(tables.tidy(set_name))}\b")
        among = places if self._system.name else range(len(headings))
        named = [place for place in among if name.search(headings[place])]
        if len(named) == 1:
            return named[0]
        if named or len(places) != 1:
            raise self._choose("does not show which column to fill", named or places)
        cells = [row[places[0]] for row in self.export.students.values()]
        is_unused = all(self.is_empty(cell) or self.is_locked(cell) for cell in cells)
        if is_unused or self._system.exports_one_assignment:
            return places[0]
        problem = f"has one assignment, which holds grades already and is not called {set_name}"
        raise self._choose(problem, places)

    def _choose(self, problem: str, places: list[int]) -> CourseError:
        header = self._table.header
        names = "".join(f"\n  {header[place]}" for place in places or range(len(header)))
        return CourseError(f"{self._table.path} {problem}. Name the column with --column:{names}")

    def _out_of(self) -> float | None:
        stated = self._system.out_of(self._table, self.column).strip()
        points = tables.number(stated)
        if stated and (not points or re.fullmatch(r"\d,\d{3}", stated)):
            raise CourseError(
                f"{self._table.path} says that {self.heading!r} is out of {stated!r}. "
                "Change that to a plain number above 0, such as 10."
            )
        return points

    def _shows_decimal_commas(self) -> bool:
        places = {self.column, *self._assignments}
        cells = [row[place] for row in self._table.records.values() for place in places]
        cells.append(self._system.out_of(self._table, self.column))
        marks = {mark for cell in cells if tables.number(cell) is not None for mark in cell}
        return "," in marks or (self._table.separator == ";" and "." not in marks)


def is_excused(cell: str) -> bool:
    return tables.tidy(cell) in EXCUSED


def same(cell: str, other: str) -> bool:
    """Whether two cells say the same, however a spreadsheet or an LMS has rewritten them."""
    value = tables.number(cell)
    return (
        tables.tidy(cell) == tables.tidy(other) if value is None else value == tables.number(other)
    )
