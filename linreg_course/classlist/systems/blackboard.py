"""Blackboard. It translates the words in its file names and headings, but not their shape."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from .. import tables
from ..tables import Table
from .system import Label, System, titles

FILE = re.compile(
    r"(?P<prefix>(?:.*/)?(?P<title_and_user>[^/]+?_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5}))"
    r"(?:_(?P<file>[^/]*)|\.txt)"
)
COLUMN = re.compile(r".*\[.*\] ?\| ?\d+")
# A total is out of "up to" so many points.
ASSIGNMENT = re.compile(
    r"(?!(?:weighted )?total \[)(.*?) ?\[[^\]:]*: ?(\d[\d.,]*)[^\]]*\] ?\| ?\d+"
)
LAST_NAME, FIRST_NAME, USERNAME = range(3)


class Blackboard(System):
    name = "Blackboard"
    waiting = ("", "-", "needs grading", "needs marking", "in progress")

    def labels(self, paths: Sequence[str], known: Collection[str]) -> dict[str, Label]:
        """Titles and usernames may both hold underscores. The known ids show where they part."""
        found = super().labels(paths, known)
        parts = {path: label.student.split("_") for path, label in found.items()}

        def users(cut: int) -> dict[str, str]:
            return {path: "_".join(words[cut:]) for path, words in parts.items()}

        def known_users(cut: int) -> int:
            return len({user for user in users(cut).values() if tables.identifier(user) in known})

        shortest = min(map(len, parts.values()), default=0)
        cuts = [1] + [
            cut
            for cut in range(2, shortest)
            if len({tuple(words[:cut]) for words in parts.values()}) == 1
        ]
        best = max(cuts, key=known_users)
        rivals = [cut for cut in cuts if cut != best and known_users(cut) == known_users(best) > 0]
        for path, user in users(best).items():
            doubt = f"the username could be {user} or {users(rivals[0])[path]}" if rivals else ""
            found[path] = replace(found[path], student=user, doubt=doubt)
        return found

    def label(self, path: str) -> Label | None:
        if found := FILE.fullmatch(path):
            with suppress(ValueError):
                time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
                file = found["file"] or "receipt.txt"
                return Label(self, found["title_and_user"], found["prefix"], file, time=time)
        return None

    def made(self, table: Table) -> bool:
        return len(table.header) > USERNAME and any(map(COLUMN.fullmatch, table.headings))

    def id_column(self, table: Table) -> int:
        return USERNAME if (place := table.place("username")) is None else place

    def name_columns(self, table: Table) -> list[int]:
        is_translated = "username" not in table.headings
        return [FIRST_NAME, LAST_NAME] if is_translated else super().name_columns(table)

    def assignments(self, table: Table) -> dict[int, str]:
        return titles(table, ASSIGNMENT)

    def out_of(self, table: Table, column: int) -> str:
        return found[2] if (found := ASSIGNMENT.fullmatch(table.headings[column])) else ""
