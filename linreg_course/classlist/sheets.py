"""CSV files as spreadsheets save them, and safe to open in one."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from linreg_check.paper import normal_id

from .. import files
from ..errors import CourseError

LARGEST_BYTES = 100 * 10**6
BOM = "\ufeff"
HEADING_WORDS = re.compile(
    r"\b(id|identifier|name|student|username|user|netid|login|e-?mail)\b", re.I
)
NAME_HEADINGS = [
    ["full name"],
    ["name"],
    ["student name"],
    ["first name", "last name"],
    ["student"],
]
csv.field_size_limit(LARGEST_BYTES)


@dataclass
class Sheet:
    path: Path
    rows: list[list[str]]
    header_at: int = 0
    delimiter: str = ","
    newline: str = "\r\n"
    prefix: str = BOM  # without it, Excel misreads accented letters

    @property
    def headings(self) -> list[str]:
        """The header's cells, in lower case and singly spaced."""
        return [tidy(cell) for cell in self.rows[self.header_at]]

    @property
    def name_columns(self) -> list[int]:
        """The columns that together hold a student's name, if any do."""
        headings = self.headings
        found = next((names for names in NAME_HEADINGS if set(names) <= set(headings)), [])
        return [headings.index(name) for name in found]

    @property
    def records(self) -> dict[int, list[str]]:
        """The table's rows, by their number in a spreadsheet, less empty rows and totals."""
        header = self.rows[self.header_at]
        below = enumerate(self.rows[self.header_at + 1 :], self.header_at + 2)
        return {
            number: row
            for number, row in below
            if row != header and _first_words(row) not in ("", "total", "average", "mean")
        }

    def save(self, path: Path) -> None:
        text = io.StringIO()
        # The writer quotes only the line ends that it is told of, so it is told of both.
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator="\r\n")
        lines = []
        for row in self.rows:
            writer.writerow(row)
            lines.append(text.getvalue()[:-2] + self.newline)
            text.truncate(text.seek(0))
        files.write(path, (self.prefix + "".join(lines)).encode(errors="surrogateescape"))


def read(path: Path, errors: str = "surrogateescape") -> Sheet:
    """By default, bytes that are not UTF-8 are carried through to `save` unchanged."""
    if path.stat().st_size > LARGEST_BYTES:
        raise CourseError(f"{path} is larger than {LARGEST_BYTES // 10**6} MB.")
    advice = f'{path} is not a UTF-8 CSV file. In a spreadsheet, save it as "CSV UTF-8".'
    try:
        text = path.read_bytes().decode("utf-8", errors)
    except UnicodeDecodeError:
        raise CourseError(advice) from None
    if "\0" in text:
        raise CourseError(advice)
    prefix, text = BOM * text.startswith(BOM), text.removeprefix(BOM)
    delimiter = max(",;\t|", key=lambda candidate: _regularity(_parse(text[:50_000], candidate)))
    rows = _parse(text, delimiter)
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise CourseError(f"{path} is empty.")
    # A title above the header fills fewer cells than the table does.
    enough = max(max(filled) * 2 / 3, min(max(filled), 2))
    wide = [i for i, count in enumerate(filled) if count >= enough]
    header_at = max(wide[:5], key=lambda i: _heading_score(rows[i]))
    sheet = Sheet(path, rows, header_at, delimiter, "\r\n" if "\r\n" in text else "\n", prefix)
    for row in sheet.records.values():
        row += [""] * (len(sheet.headings) - len(row))
    return sheet


def as_text(value: str) -> str:
    """A cell that a spreadsheet will not run as a formula."""
    value = re.sub("[\0\ud800-\udfff]", "?", value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def as_number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


def number(cell: str) -> float | None:
    """A cell's value, with a decimal point or a decimal comma. None if it is not a plain number."""
    found = re.fullmatch(r"'?(\d+(?:[.,]\d*)?|[.,]\d+)(e[+-]\d\d?)?", normal_id(cell))
    return float(found[0].lstrip("'").replace(",", ".")) if found else None


def identifier(cell: str) -> str:
    """An id, less what a spreadsheet adds to it or takes from it, such as leading zeros."""
    text = normal_id(cell).removeprefix("'")
    return found[1] if (found := re.fullmatch(r"0*(\d+)(?:[.,]0+)?", text)) else text


def tidy(cell: str) -> str:
    return " ".join(normal_id(cell).replace("_", " ").split())


def _first_words(row: list[str]) -> str:
    return next((tidy(cell) for cell in row if cell.strip()), "")


def _parse(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = [len(row) for row in rows if len(row) > 1]
    return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))


def _heading_score(row: Iterable[str]) -> int:
    cells = [tidy(cell) for cell in row]
    # "Student ID" is a heading. "Student 7" is a student, and "Student list" is a title.
    return sum(bool(HEADING_WORDS.fullmatch(cell.rpartition(" ")[2])) for cell in cells)
