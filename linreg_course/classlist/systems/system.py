"""What the grader must know of an LMS. The defaults describe a list that someone made by hand."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from .. import tables
from ..export import Export
from ..tables import Table

# In order of preference.
ID_HEADINGS = [
    "student id", "id", "sis user id", "id number", "student number", "username", "login", "email",
    "email address", "identifier", "student", "name", "full name",
]  # fmt: skip
NAME_HEADINGS = [
    ["full name"], ["name"], ["student name"], ["first name", "last name"],
    ["firstname", "lastname"], ["first name", "surname"], ["student"],
]  # fmt: skip
GRADE_HEADINGS = ("grade", "score", "mark", "points")


@dataclass(frozen=True)
class Label:
    """What a file's place in a download says about it."""

    system: "System"
    student: str
    prefix: str  # the part of the path that the student did not choose
    file: str  # and the part that they did
    name: str = ""  # of the student, or of their group
    attempt: int = 0  # larger for a later one
    time: datetime | None = None
    is_late: bool | None = None  # None if it does not say
    doubt: str = ""  # why it cannot be matched to a row


@dataclass(frozen=True)
class Match:
    rows: Sequence[int] = ()  # several for a group
    doubt: str = ""
    is_group: bool = False
    is_ambiguous: bool = False


@dataclass(frozen=True)
class Lateness:
    is_late: bool | None = None  # None if the LMS does not say
    time: datetime | None = None
    is_of_latest: bool = False  # it is said of the student's latest upload, whichever this is


class System:
    name = ""
    excused = ""  # what its importer takes for an excused student
    waiting: Collection[str] = ("", "-", "needs grading")  # cells that hold no grade yet
    locked: Collection[str] = ()
    exports_one_assignment = False
    on_missing = ""  # advice, when students in its export have no file

    # Its download.

    def labels(self, paths: Sequence[str], known: Collection[str]) -> dict[str, Label]:
        """For the paths that are in its form. `known` holds ids that are in the class."""
        return {path: label for path in paths if (label := self.label(path))}

    def label(self, path: str) -> Label | None:
        return None

    def is_clutter(self, path: str) -> bool:
        return False

    def match(self, export: Export, label: Label) -> Match:
        if export.system is self:
            return one_of(export.rows_with(label.student, [export.id_column]), label.student)
        return one_of(export.rows_for(label.student), label.student)

    def require_usable(self, export: Export) -> None:
        """Raise if this export cannot take the grades of this system's download."""

    def lateness(self, label: Label, export: Export | None, row: int | None) -> Lateness:
        return Lateness(label.is_late, label.time)

    def feedback_path(self, label: Label) -> str:
        """Where its bulk upload expects feedback, or "" if it has none."""
        return ""

    # Its export.

    def made(self, table: Table) -> bool:
        return True

    def is_student(self, table: Table, row: list[str]) -> bool:
        return row is not points_row([row])

    def id_column(self, table: Table) -> int:
        headings = [re.sub("[- ]", "", heading) for heading in table.headings]
        wanted = [heading.replace(" ", "") for heading in ID_HEADINGS]
        places = [headings.index(heading) for heading in wanted if heading in headings]
        filled = (p for p in places if any(row[p].strip() for row in table.records.values()))
        return next(filled, next(p for p, heading in enumerate(headings) if heading))

    def plain_id(self, cell: str) -> str:
        return cell.strip()

    def name_columns(self, table: Table) -> list[int]:
        found = next((names for names in NAME_HEADINGS if set(names) <= set(table.headings)), [])
        return [table.headings.index(name) for name in found]

    def who_columns(self, table: Table) -> list[int]:
        first = next(place for place, heading in enumerate(table.headings) if heading)
        said = {p for p, heading in enumerate(table.headings) if tables.WHO_WORDS.search(heading)}
        return sorted({first, *said} - set(self.assignments(table)))

    def assignments(self, table: Table) -> dict[int, str]:
        """The columns that take grades, each with its title."""
        return {p: heading for p, heading in enumerate(table.headings) if heading in GRADE_HEADINGS}

    def out_of(self, table: Table, column: int) -> str:
        row = points_row(list(table.records.values()))
        return row[column] if row else ""


def points_row(rows: list[list[str]]) -> list[str] | None:
    return next((row for row in rows if "points possible" in tables.tidy(" ".join(row))), None)


def one_of(rows: Sequence[int], who: str) -> Match:
    if len(rows) > 1:
        return Match(
            doubt=f"{who} could be the student in row {' or '.join(map(str, rows))}",
            is_ambiguous=True,
        )
    return Match(rows)


def titles(table: Table, pattern: re.Pattern[str]) -> dict[int, str]:
    """The headings that fit, each reduced to the pattern's first group."""
    found = {place: pattern.fullmatch(heading) for place, heading in enumerate(table.headings)}
    return {place: match[1] for place, match in found.items() if match}
