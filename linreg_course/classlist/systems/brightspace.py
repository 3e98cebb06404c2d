"""Brightspace. The numbers in its file names are not in its export, so it is matched by name."""

import re
from contextlib import suppress
from datetime import datetime

from ..export import Export
from ..tables import Table
from .system import Label, Match, System, one_of, titles

FILE = re.compile(
    r"(?P<prefix>(?:[^/]*/)*?(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- "
    r"(?P<time>[^/-]*\d{4}[^/-]*?)(?:/| - ))(?P<file>.+)"
)
ASSIGNMENT = re.compile(r"(.*?) points grade(?: <.*>)?")
TIME_FORMS = ["%b %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %b %Y %I%M %p"]


class Brightspace(System):
    name = "Brightspace"

    def label(self, path: str) -> Label | None:
        if not (found := FILE.fullmatch(path)):
            return None
        parts = found["id"], found["prefix"], found["file"], found["name"]
        return Label(self, *parts, time=_time(found["time"]))

    def is_clutter(self, path: str) -> bool:
        return path.rpartition("/")[2] == "index.html"

    def match(self, export: Export, label: Label) -> Match:
        return one_of(export.rows_named(label.name), label.name)

    def made(self, table: Table) -> bool:
        return "end-of-line indicator" in table.headings

    def id_column(self, table: Table) -> int:
        place = table.place("username", "orgdefinedid")
        return super().id_column(table) if place is None else place

    def plain_id(self, cell: str) -> str:
        return cell.strip().removeprefix("#")

    def assignments(self, table: Table) -> dict[int, str]:
        return titles(table, ASSIGNMENT)

    def out_of(self, table: Table, column: int) -> str:
        found = re.search(r"maxpoints:([^ >]+)", table.headings[column])
        return found[1] if found else ""


def _time(text: str) -> datetime | None:
    padded = re.sub(r"\b(\d{3}) (?=[AP]M)", r"0\1 ", text)  # 105 is five past one
    for form in TIME_FORMS:
        with suppress(ValueError):
            return datetime.strptime(padded, form)
    return None
