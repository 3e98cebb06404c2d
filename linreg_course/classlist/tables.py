"""CSV files as spreadsheets save them, and safe to open in one."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from linreg_check.paper import normal_id

from ..errors import CourseError

LARGEST_BYTES = 100 * 10**6
# Left to choose among all encodings, the detector takes a short Western list for another script.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = ",;\t|"
SNIFFED_LINES = 30
WHO_WORDS = re.compile(
    r"\b(id|identifier|orgdefinedid|(?:first|last|sur|user)?name|student|user|netid|login|e-?mail)\b"
)
TOTALS = re.compile(r"(class |grand |sub)?(totals?|sum|average|mean|median):?")
ROUNDED_BY_EXCEL = re.compile(r"\d(?:[.,](\d+))?e\+\d\d", re.IGNORECASE)
csv.field_size_limit(LARGEST_BYTES)


@dataclass
class Table:
    path: Path
    rows: list[list[str]]
    header_at: int = 0
    separator: str = ","
    newline: str = "\r\n"
    encoding: str = "utf_8_sig"  # without the mark, Excel misreads accented letters
    quotes_all: bool = False

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_at]

    @cached_property
    def headings(self) -> list[str]:
        """The header's cells, in lower case and singly spaced."""
        return [tidy(cell) for cell in self.header]

    @property
    def records(self) -> dict[int, list[str]]:
        """The rows by their number in a spreadsheet, less empty ones and totals at the foot."""
        below = enumerate(self.rows[self.header_at + 1 :], self.header_at + 2)
        records = {n: row for n, row in below if row != self.header and "".join(row).strip()}
        while records and self._is_total(records[last := max(records)]):
            del records[last]
        return records

    def place(self, *headings: str) -> int | None:
        """Where the first of these headings that the table has is."""
        return next((self.headings.index(h) for h in headings if h in self.headings), None)

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        quoting: Literal[0, 1] = csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL
        # The writer quotes only the line ends that it is told of, so it is told of both.
        writer = csv.writer(text, delimiter=self.separator, lineterminator="\r\n", quoting=quoting)
        lines = []
        for row in self.rows:
            writer.writerow(row)
            lines.append(text.getvalue()[:-2] + self.newline)
            text.truncate(text.seek(0))
        return "".join(lines).encode(self.encoding, "replace")

    def _is_total(self, row: list[str]) -> bool:
        """A student called Mean has an id or a first name, or else no figures."""
        filled = [pair for pair in zip(self.headings, row, strict=False) if pair[1].strip()]
        (_, label), *rest = filled or [("", "")]
        is_figures = all(
            not WHO_WORDS.search(heading) and not re.search(r"[^\W\d]{2}", cell)
            for heading, cell in rest
        )
        is_sure = bool(rest) or "total" in tidy(label)
        return bool(TOTALS.fullmatch(tidy(label))) and is_figures and is_sure


def read(path: Path) -> Table:
    if path.stat().st_size > LARGEST_BYTES:
        raise CourseError(f"{path} is larger than {LARGEST_BYTES // 10**6} MB.")
    text, encoding = _decode(path)
    separator = _separator(text)
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise CourseError(f"{path} is empty.")
    # A title above the header fills fewer cells than the table does.
    enough = max(max(filled) * 2 / 3, min(max(filled), 2))
    wide = [i for i, count in enumerate(filled) if count >= enough]
    header_at = max(wide[:5], key=lambda i: _heading_score(rows[i]))
    quotes_all = separator.join(f'"{cell}"' for cell in rows[header_at]) in text
    newline = "\r\n" if "\r\n" in text else "\n"
    table = Table(path, rows, header_at, separator, newline, encoding, quotes_all)
    for row in table.records.values():
        row += [""] * (len(table.header) - len(row))
    return table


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


def _decode(path: Path) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    content = path.read_bytes()
    # Students' answers can look like noise, which must not count against an encoding.
    found = from_bytes(content, cp_isolation=ENCODINGS, threshold=100).best()
    if found is None or "\0" in str(found):
        raise CourseError(f'{path} is not a CSV file. In a spreadsheet, save it as "CSV UTF-8".')
    return str(found), "utf_8_sig" if content.startswith(codecs.BOM_UTF8) else found.encoding


def _separator(text: str) -> str:
    from clevercsv import Detector

    # A quoted answer may hold a table of its own, which says nothing about this one.
    outline = re.sub(r'"[^"]*"', "text", text).splitlines()[:SNIFFED_LINES]
    dialect = Detector().detect("\n".join(outline), delimiters=list(SEPARATORS))
    return dialect.delimiter if dialect and dialect.delimiter else ","


def _heading_score(row: Iterable[str]) -> int:
    # "Student ID" is a heading. "Student 7" is a student, and "Student list" is a title.
    return sum(bool(WHO_WORDS.fullmatch(tidy(cell).rpartition(" ")[2])) for cell in row)
