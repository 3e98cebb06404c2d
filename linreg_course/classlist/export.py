"""A class list or a gradebook: which rows are students, and which row a name or an id means."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from ..errors import CourseError
from . import tables
from .tables import Table

if TYPE_CHECKING:
    from .systems import System


class Export:
    def __init__(self, table: Table, system: System) -> None:
        self.table, self.system = table, system
        self.students = {
            n: row for n, row in table.records.items() if system.is_student(table, row)
        }
        if not self.students:
            raise CourseError(f"{table.path} lists no students.")
        self.id_column = system.id_column(table)
        self._name_columns = system.name_columns(table)
        # Not every column will do: a file called 2.ipynb is not the student who scored 2.
        self._who_columns = {self.id_column, *self._name_columns, *system.who_columns(table)}
        self._cells_with: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for number, row in self.students.items():
            for place, cell in enumerate(row):
                key = tables.identifier(
                    system.plain_id(cell) if place in self._who_columns else cell
                )
                for each in {tables.identifier(cell), key, key.partition("@")[0]} - {""}:
                    self._cells_with[each].add((number, place))
        self._rows_named: dict[str, list[int]] = defaultdict(list)
        for number in self.students:
            self._rows_named[words(self.name(number))].append(number)

    @cached_property
    def ids(self) -> set[str]:
        """Whatever names a student, in the form that `tables.identifier` gives."""
        columns = self._who_columns - set(self._name_columns)
        return {
            key for key, cells in self._cells_with.items() if any(p in columns for _, p in cells)
        }

    def id(self, row: int) -> str:
        return self.system.plain_id(self.students[row][self.id_column])

    def name(self, row: int) -> str:
        return " ".join(" ".join(self.students[row][p] for p in self._name_columns).split())

    def rows_with(self, text: str, columns: Iterable[int] | None = None) -> list[int]:
        """The rows that hold this in one of the columns, or in any."""
        cells = self._cells_with.get(tables.identifier(text), set())
        places = None if columns is None else set(columns)
        return sorted({row for row, place in cells if places is None or place in places})

    def rows_named(self, name: str) -> list[int]:
        return self._rows_named.get(words(name), []) if words(name) else []

    def rows_for(self, text: str) -> list[int]:
        """The rows that this could mean, as an id, a login, an email or a name."""
        ids = self.rows_with(text, self._who_columns - set(self._name_columns))
        return ids or self.rows_named(text) or self.rows_with(text, self._name_columns)


def words(name: str) -> str:
    """A name, whatever its case, its punctuation and the order of its parts."""
    return " ".join(sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", tables.tidy(name)))))
