"""Canvas."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from .. import tables
from ..export import Export
from ..tables import Table
from .system import Label, Match, System, points_row, titles

# Canvas keeps _digits_ out of a name, so the first such run is the id.
FILE = re.compile(
    r"(?P<prefix>(?:.*/)?(?:"
    r"(?P<late_anonymous>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})"
    r"|(?P<name>(?:(?!_\d+_)[^\s/])*?)(?P<late>_(?i:late))?_(?P<id>[1-9]\d*)"
    r")_(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$)))(?P<file>[^/]+)"
)
ASSIGNMENT = re.compile(r"(?!.*\b(?:current|final) (?:score|points|grade)\b)(.*?) ?\(\d+\)")
ANONYMOUS = "Canvas hides whose this is while grading is anonymous"


class Canvas(System):
    name = "Canvas"
    excused = "EX"
    locked = ("n/a",)
    on_missing = (
        "Canvas's export shows no groups. If students worked in groups, name each [[partner]] in "
        "adjustments.toml."
    )

    def labels(self, paths: Sequence[str], known: Collection[str]) -> dict[str, Label]:
        # Names such as hw_1_2_ann and hw_1_2_bo only look like Canvas's, where each id has one
        # name and each upload its own number.
        found = super().labels(paths, known)
        names = Counter(student for student, _ in {(x.student, x.name) for x in found.values()})
        uploads = Counter(label.prefix for label in found.values() if label.attempt)
        return {p: x for p, x in found.items() if names[x.student] == 1 and uploads[x.prefix] < 2}

    def label(self, path: str) -> Label | None:
        if not (found := FILE.fullmatch(path)):
            return None
        return Label(
            self,
            found["id"] or f"anon_{found['anonymous']}",
            found["prefix"],
            found["file"],
            found["name"] or "",
            int(found["upload"] or 0),
            is_late=bool(found["late"] or found["late_anonymous"]),
            doubt=ANONYMOUS if found["anonymous"] else "",
        )

    def match(self, export: Export, label: Label) -> Match:
        # The id is Canvas's own, so a student number that happens to equal it must not count.
        if export.system is not self and (place := export.table.place("id")) is not None:
            return Match(rows if len(rows := export.rows_with(label.student, [place])) == 1 else ())
        return super().match(export, label)

    def feedback_path(self, label: Label) -> str:
        # It comes back under the name of the student's own upload, so it is a notebook too.
        return f"{label.prefix.rpartition('/')[2]}feedback.ipynb" if label.attempt else ""

    def made(self, table: Table) -> bool:
        has_section = "section" in table.headings or points_row(table.rows) is not None
        return "id" in table.headings and has_section and bool(self.assignments(table))

    def is_student(self, table: Table, row: list[str]) -> bool:
        name = tables.tidy(" ".join(row[p] for p in self.name_columns(table)).replace(",", " "))
        is_policies = not name and not row[self.id_column(table)].strip()
        is_test_student = name in ("student test", "test student")
        return super().is_student(table, row) and not is_policies and not is_test_student

    def id_column(self, table: Table) -> int:
        return table.headings.index("id")

    def assignments(self, table: Table) -> dict[int, str]:
        return titles(table, ASSIGNMENT)
