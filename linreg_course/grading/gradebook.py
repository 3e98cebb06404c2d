"""The instructor's own export: which row is whose, and one column to fill."""

import re
from collections import defaultdict
from pathlib import Path

from linreg_check.key import Key

from ..classlist import sheets
from ..errors import CourseError
from .results import Result, worth
from .submissions import Submission

ID_HEADINGS = {"Canvas": "id", "Blackboard": "username", "Moodle": "identifier"}
# How Canvas and Blackboard end the heading of an assignment's column.
ASSIGNMENT = re.compile(r"(?!(?:weighted )?total \[)(.*?) ?(?:\(\d+\)|\[total pts.*\| ?\d+)")
PLAIN_HEADINGS = ("grade", "score", "mark", "points")
MOODLE_ID = re.compile(r"\D+?(\d+)")


class Gradebook:
    def __init__(
        self, path: Path, column: str | None, set_name: str, submissions: list[Submission]
    ) -> None:
        self.sheet = sheets.read(path)
        self.students = self.sheet.records
        self._points_row: list[str] = []
        for number, row in list(self.students.items()):
            labels = [sheets.tidy(cell) for cell in row]
            if "points possible" in labels:
                self._points_row = self.students.pop(number)
            elif self.sheet.headings[:2] == ["student", "id"] and not any(labels[:2]):
                del self.students[number]  # Canvas's row of posting policies
        if not self.students:
            raise CourseError(f"{path} lists no students.")
        self._lms = max(ID_HEADINGS, key=[s.lms for s in submissions].count)
        self._is_moodle = self._lms == "Moodle" or "identifier" in self.sheet.headings
        self.column = self._named_column(column) if column else self._only_column(set_name)
        self.heading = self.sheet.rows[self.sheet.header_at][self.column]
        self.points = self._points_possible()

        self._first = next(place for place, heading in enumerate(self.sheet.headings) if heading)
        self._rows_with: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for number, row in self.students.items():
            for place, cell in enumerate(row):
                for key in self._keys(cell, place) if place != self.column else []:
                    self._rows_with[key].add((place, number))
        # Not every column will do: a file called 2.ipynb is not the student who scored 2.
        self._id_columns = [
            place
            for place, heading in enumerate(self.sheet.headings)
            if (place == self._first or sheets.HEADING_WORDS.search(heading))
            and not ASSIGNMENT.fullmatch(heading)
        ] or [self._first]
        self._id_column = self._find_id_column(submissions)
        self._claims: dict[int, list[Result]] = defaultdict(list)

    def match(self, results: list[Result]) -> list[Result]:
        """Pair results with rows, note what looks amiss, and return the missing students."""
        by_file = [self._row_named_by_file(result) for result in results]
        taken = set(by_file)
        for result, number in zip(results, by_file, strict=True):
            if (
                number is None
                and (typed := self._row_in_id_columns(result.notebook_id)) not in taken
            ):
                number = typed
                if result.lms:
                    result.reasons.append("only the id in the notebook matches a gradebook row")
            if number is None:
                result.reasons.append("the gradebook has no row for this, so no grade is entered")
            else:
                self._claims[number].append(result)
        for number, claimants in self._claims.items():
            for result in claimants:
                self._note_doubts(result, number, shared=len(claimants) > 1)
        return [
            Result(self._plain_id(row[self._id_column]), name=self._name(row), reasons=["no file"])
            for number, row in self.students.items()
            if number not in self._claims
        ]

    def _row_named_by_file(self, result: Result) -> int | None:
        number = self._row_for(result.student, [self._id_column])
        return number if number or result.lms else self._row_in_id_columns(result.student)

    def _row_in_id_columns(self, student: str) -> int | None:
        return self._row_for(student, self._id_columns)

    def _note_doubts(self, result: Result, number: int, shared: bool) -> None:
        result.name = self._name(self.students[number])
        if shared:
            result.reasons.append("several files match one gradebook row; the best counts")
        if result.notebook_id and number not in self._rows_for(result.notebook_id):
            result.reasons.append(f"the id {result.notebook_id} is not one of this student's")
        if self._is_excused(number):
            result.reasons.append("the gradebook says excused, and is left so")

    def _is_excused(self, number: int) -> bool:
        return sheets.tidy(self.students[number][self.column]) in ("ex", "excused", "exempt")

    def _name(self, row: list[str]) -> str:
        return " ".join(row[place].strip() for place in self.sheet.name_columns)

    def fill(self, key: Key) -> None:
        cells = [cell for row in self.sheet.rows for cell in row if sheets.number(cell) is not None]
        points_shown = any("." in cell for cell in cells)
        commas = any("," in cell for cell in cells) or (
            self.sheet.delimiter == ";" and not points_shown
        )
        out_of = worth(list(key.questions.values())) if self.points is None else self.points
        for number, claimants in self._claims.items():
            shares = [s for result in claimants if (s := result.share(key)) is not None]
            if shares and not self._is_excused(number):
                grade = sheets.as_number(max(shares) * out_of)
                self.students[number][self.column] = grade.replace(".", ",") if commas else grade

    def _keys(self, cell: str, place: int) -> set[str]:
        key = sheets.identifier(cell)
        return {
            key,
            key.partition("@")[0],
            self._plain_id(key) if place == self._first else key,
        } - {""}

    def _plain_id(self, cell: str) -> str:
        found = MOODLE_ID.fullmatch(cell.strip()) if self._is_moodle else None
        return found[1] if found else cell.strip()

    def _rows_for(self, student: str, columns: list[int] | None = None) -> set[int]:
        places = self._rows_with.get(sheets.identifier(student), set())
        return {number for place, number in places if columns is None or place in columns}

    def _row_for(self, student: str, columns: list[int]) -> int | None:
        rows = self._rows_for(student, columns)
        return rows.pop() if len(rows) == 1 else None

    def _find_id_column(self, submissions: list[Submission]) -> int:
        headings = self.sheet.headings
        from_lms = sum(bool(s.lms) for s in submissions) > len(submissions) / 2

        def matches(place: int) -> int:
            return sum(self._row_for(s.student, [place]) is not None for s in submissions)

        if from_lms and ID_HEADINGS[self._lms] in headings:
            best = headings.index(ID_HEADINGS[self._lms])
        else:
            best = max(
                self._id_columns, key=lambda p: (matches(p), headings[p] in ID_HEADINGS.values())
            )
        if from_lms and not matches(best):
            raise CourseError(
                f"No submission's id, such as {submissions[0].student}, is in {self.sheet.path}. "
                "Export it from the same course and, in Moodle, from the same assignment."
            )
        return best

    def _named_column(self, name: str) -> int:
        wanted, headings = sheets.tidy(name), self.sheet.headings
        titles = [found[1] if (found := ASSIGNMENT.fullmatch(h)) else h for h in headings]
        exact = [p for p in range(len(headings)) if wanted in (headings[p], titles[p])]
        if len(exact) == 1:
            return exact[0]
        raise self._choose(
            f"has {'several columns' if exact else 'no column'} called {name!r}", exact
        )

    def _only_column(self, set_name: str) -> int:
        headings = dict(enumerate(self.sheet.headings))
        places = [p for p, heading in headings.items() if ASSIGNMENT.fullmatch(heading)]
        plain = (*PLAIN_HEADINGS, sheets.tidy(set_name))
        places = places or [p for p, heading in headings.items() if heading in plain]
        if not places and self._is_moodle:  # in any language, the maximum follows the grade
            places = [p for p in headings if self._constant(p + 1) and not self._constant(p)]
        named = [p for p in places if re.search(rf"\b{re.escape(plain[-1])}\b", headings[p])]
        if len(candidates := named or places) == 1:
            return candidates[0]
        raise self._choose("does not show which column to fill", candidates)

    def _choose(self, problem: str, places: list[int]) -> CourseError:
        header = self.sheet.rows[self.sheet.header_at]
        names = "".join(f"\n  {header[place]}" for place in places or range(len(header)))
        return CourseError(f"{self.sheet.path} {problem}. Name one of these with --column:{names}")

    def _points_possible(self) -> float | None:
        headings, first = self.sheet.headings, next(iter(self.students.values()))
        if self._points_row:
            stated = self._points_row[self.column]
        elif found := re.search(r"total pts: (?:up to )?([^ \]]+)", headings[self.column]):
            stated = found[1]
        elif "maximum grade" in headings:
            stated = first[headings.index("maximum grade")]
        else:
            return self._constant(self.column + 1) if self._is_moodle else None
        points = sheets.number(stated)
        if stated.strip() and (not points or re.fullmatch(r"\d,\d{3}", stated.strip())):
            raise CourseError(
                f"{self.sheet.path} says that {self.heading!r} is out of {stated!r}. "
                "Change that to a plain number above 0, such as 10."
            )
        return points

    def _constant(self, place: int) -> float | None:
        """The number that every student has in this column, if there is one."""
        values = {sheets.number("".join(row[place : place + 1])) for row in self.students.values()}
        return values.pop() if len(values) == 1 else None
