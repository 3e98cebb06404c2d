"""The sheet of written answers. A run adds to it, and never changes what a person typed."""

import copy
import re
from pathlib import Path

from linreg_check.key import Key

from ..classlist import sheets
from ..errors import CourseError
from .results import Result, written

COLUMNS = ["student", "question", "answer", "out of", "mark", "comment", "note"]
CHANGED = "The answer changed after it was marked. Check the mark, then clear this note."


class WrittenSheet:
    def __init__(self, path: Path, key: Key) -> None:
        self.key = key
        self.sheet = (
            sheets.read(path, errors="strict")
            if path.exists()
            else sheets.Sheet(path, [list(COLUMNS)])
        )
        self._as_read = copy.deepcopy(self.sheet.rows)
        if missing := [name for name in COLUMNS if name not in self.sheet.headings]:
            raise CourseError(f"{path} has lost its column {missing[0]!r}. Put it back.")
        self._at = {name: self.sheet.headings.index(name) for name in COLUMNS}
        self._rows: dict[tuple[str, str], list[str]] = {}
        for number, row in self.sheet.records.items():
            question, mark = row[self._at["question"]].strip(), row[self._at["mark"]].strip()
            where = f"{path}, row {number}"
            if question not in [each.name for each in written(key)]:
                raise CourseError(
                    f"{where}: this set has no written question {question!r}. "
                    "Give each assignment its own --out folder."
                )
            value, most = sheets.number(mark), key.questions[question].points
            if mark and (value is None or value > most):
                raise CourseError(f"{where}: the mark {mark!r} is not a number from 0 to {most:g}.")
            entry = sheets.identifier(row[self._at["student"]]), question
            if entry in self._rows and mark != self._rows[entry][self._at["mark"]].strip():
                raise CourseError(f"{where}: this answer has a second row, with another mark.")
            self._rows[entry] = row

    def exchange(self, results: list[Result]) -> list[str]:
        """Give results their marks, and the sheet its new answers. Lists marks with no owner."""
        unclaimed = {entry for entry, row in self._rows.items() if row[self._at["mark"]].strip()}
        for question in written(self.key):
            graded = [result for result in results if result.verdicts]
            for result in graded:
                entry = sheets.identifier(result.student), question.name
                unclaimed.discard(entry)
                if entry not in self._rows:
                    self._add_row(entry, result.student, question.points)
                self._exchange_one(self._rows[entry], result, question.name)
            # Once marking has begun, a blank answer needs no mark typed to count as 0.
            if any(question.name in result.marks for result in graded):
                for result in graded:
                    if not result.texts[question.name]:
                        result.marks.setdefault(question.name, 0)
        if self.sheet.rows != self._as_read:
            self.sheet.save(self.sheet.path)
        return sorted({student for student, _ in unclaimed})

    def _add_row(self, entry: tuple[str, str], student: str, points: float) -> None:
        row = self._rows[entry] = [""] * len(self.sheet.headings)
        row[self._at["student"]], row[self._at["question"]] = sheets.as_text(student), entry[1]
        row[self._at["out of"]] = sheets.as_number(points)
        self.sheet.rows.append(row)

    def _exchange_one(self, row: list[str], result: Result, question: str) -> None:
        mark, text = sheets.number(row[self._at["mark"]]), sheets.as_text(result.texts[question])
        if _gist(text) != _gist(row[self._at["answer"]]) or (text and not row[self._at["answer"]]):
            row[self._at["answer"]] = text
            if mark is not None and CHANGED not in row[self._at["note"]]:
                row[self._at["note"]] = f"{row[self._at['note']]} {CHANGED}".strip()
        if CHANGED in row[self._at["note"]]:
            result.reasons.append(f"{question} changed after it was marked")
        if mark is not None:
            result.marks[question] = mark
        result.comments[question] = row[self._at["comment"]].strip()


def _gist(text: str) -> str:
    """What survives a spreadsheet's changes to spacing, quotes and encoding."""
    return re.sub(r"[^a-z0-9]", "", text.lower()) or "".join(text.split())
