"""Moodle. Its headings are translated, so its grading worksheet is also known by its shape."""

import re
from contextlib import suppress
from datetime import datetime

from ...errors import CourseError
from .. import tables
from ..export import Export, words
from ..tables import Table
from .system import Label, Lateness, Match, System

# Moodle takes underscores out of a name, and the first match is never the student's own choice.
FILE = re.compile(
    r"(?P<prefix>(?:[^/]*/)*?(?P<name>[^/_]*)_(?P<id>\d+)_assignsubmission_)[a-z]*_?/?(?P<file>.*)"
)
PARTICIPANT = re.compile(r"([^\d@]{3,})(\d+)")
WORKSHEET = 'the assignment\'s own "Download grading worksheet"'


class Moodle(System):
    name = "Moodle"
    exports_one_assignment = True

    def label(self, path: str) -> Label | None:
        found = FILE.fullmatch(path)
        return found and Label(self, found["id"], found["prefix"], found["file"], found["name"])

    def match(self, export: Export, label: Label) -> Match:
        # A group's folder has the group's id, which may also be some participant's.
        name = words(label.name)
        rows = super().match(export, label).rows
        if rows and words(export.name(rows[0])) == name:
            return Match(rows)
        beyond_names = range(2, len(export.table.header))
        group = export.table.place("group")
        places = beyond_names if group is None else [group]
        members = [
            n for n, r in export.students.items() if any(words(r[p]) == name for p in places)
        ]
        if name and members:
            return Match(members, is_group=True)
        named = set(words(" ".join(export.students[rows[0]][:2])).split()) if rows else set()
        if rows and not named & set(name.split()):
            who = export.name(rows[0])
            return Match(doubt=f"it is from {label.name}, but participant {label.student} is {who}")
        return Match(rows)

    def require_usable(self, export: Export) -> None:
        if export.system is not self:
            raise CourseError(
                f"{export.table.path} is not a grading worksheet with points, so it lacks the "
                f"participant numbers in Moodle's file names. Use {WORKSHEET}, not the gradebook's "
                "export."
            )

    def lateness(self, label: Label, export: Export | None, row: int | None) -> Lateness:
        if export is None or row is None:
            return Lateness()
        cells = dict(zip(export.table.headings, export.students[row], strict=False))
        time = None
        with suppress(ValueError):
            modified = cells.get("last modified (submission)", "")
            time = datetime.strptime(modified, "%A, %d %B %Y, %I:%M %p")
        status = tables.tidy(cells.get("status", "")).split()
        is_said = time or "submitted" in status  # not by a worksheet that is older than the file
        return Lateness("late" in status, time, is_of_latest=True) if is_said else Lateness()

    def feedback_path(self, label: Label) -> str:
        return f"{label.prefix.rpartition('/')[2]}file/feedback.html"

    def made(self, table: Table) -> bool:
        first = self.id_column(table)
        found = [PARTICIPANT.fullmatch(row[first].strip()) for row in table.records.values()]
        prefixes = {match and match[1] for match in found}
        has_shape = len(table.header) >= 5 and self._maximum_column(table) is not None
        is_numbered = len(prefixes) == 1 and all(found)
        return is_numbered and (table.headings[first] == "identifier" or has_shape)

    def id_column(self, table: Table) -> int:
        return next(place for place, heading in enumerate(table.headings) if heading)

    def plain_id(self, cell: str) -> str:
        return found[2] if (found := PARTICIPANT.fullmatch(cell.strip())) else cell.strip()

    def name_columns(self, table: Table) -> list[int]:
        return super().name_columns(table) or [self.id_column(table) + 1]

    def who_columns(self, table: Table) -> list[int]:
        first = next(iter(table.records.values()))
        return [*super().who_columns(table), *(p for p, cell in enumerate(first) if "@" in cell)]

    def assignments(self, table: Table) -> dict[int, str]:
        if (grade := table.place("grade")) is None and (most := self._maximum_column(table)):
            grade = most - 1
        return {} if grade is None else {grade: table.headings[grade]}

    def out_of(self, table: Table, column: int) -> str:
        if (most := self._maximum_column(table)) is None:
            raise CourseError(
                f"{table.path} has no maximum grade: the assignment uses a scale, which cannot "
                f'hold points. Set its grade type to "Point", then use {WORKSHEET} again.'
            )
        return next(iter(table.records.values()))[most]

    def _maximum_column(self, table: Table) -> int | None:
        """In any language, it is the last that holds one number for everyone."""
        if "maximum grade" in table.headings or "scale" in table.headings:
            return table.place("maximum grade")
        for place in reversed(range(3, len(table.header))):
            values = {tables.number(row[place]) for row in table.records.values()}
            if len(values) == 1 and all(values):
                return place
        return None
