"""From a file to its cells, still as text."""

import csv
import io
import os
import unicodedata
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

HEADER_WITHIN = 20  # lines, to leave room for a title
SEPARATORS = ",;\t| "  # a space stands for any run of spaces and tabs
SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def lines_of(file: str | os.PathLike[str], encoding: str) -> list[str]:
    if isinstance(file, str) and ("\n" in file or "\r" in file):
        text = file
    elif isinstance(file, str | os.PathLike):
        text = _read(Path(file).expanduser(), encoding)
    else:
        raise ValueError(
            f'Give the name of a file, such as "my_data.csv", not a {type(file).__name__}. '
            "A DataFrame needs no reading: pass it to examine."
        )
    return io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()


def plain(name: str) -> str:
    """A name, without the differences of case, spacing and encoding that nobody means."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def find_header(lines: list[str], wanted: Collection[str]) -> Header:
    """The line near the top that names the wanted columns."""
    candidates = []
    for separator in SEPARATORS:
        for start in range(1, HEADER_WITHIN + 1):
            records = _records(lines, start, separator)
            line, names = next(records, (0, []))
            if line == start and names:
                lacking = [name for name in wanted if plain(name) not in map(plain, names)]
                # A title may mention the columns too, but the next line does not split like it.
                like_a_title = len(names) == 1 or len(next(records, (0, []))[1]) != len(names)
                candidates.append((lacking, like_a_title, Header(line, separator, names)))
    if not candidates:
        raise ValueError("The file has no line of column names near its top.")
    lacking, _, header = min(candidates, key=lambda c: (len(c[0]), c[1]))
    if lacking:
        raise ValueError(
            f"No line near the top names {lacking}. Check your spelling "
            f"against the file, whose line {header.line} has {header.names}."
        )
    for name in wanted:
        if [*map(plain, header.names)].count(plain(name)) > 1:
            raise ValueError(f"Line {header.line} names {name!r} twice. Rename one of them.")
    return header


def cells_below(header: Header, lines: list[str], skip: Collection[int]) -> pd.DataFrame:
    """A row of text for each case, labelled by its line in the file."""
    _, *records = _records(lines, header.line, header.separator)
    rows = {line: cells for line, cells in records if line not in skip}
    for line, cells in rows.items():
        if len(cells) != len(header.names):
            raise ValueError(
                f"Line {line} does not split into {len(header.names)} cells: "
                f"{lines[line - 1].rstrip()!r}. Look for a stray or missing {header.separator!r} "
                f"or quote. If the line is only a note, pass skip={sorted([*skip, line])}."
            )
    if not rows:
        raise ValueError(f"There are no rows below the column names on line {header.line}.")
    labels = pd.Index(list(rows), name="line")
    return pd.DataFrame(list(rows.values()), labels, [*map(plain, header.names)], dtype=object)


def _records(lines: list[str], start: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its first line. One with broken quotes has no cells."""
    reader = _reader(lines, start, separator)
    while True:
        line = start + reader.line_num
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            # The quote may have run on over later lines, so start again at the next.
            yield line, []
            start, reader = line + 1, _reader(lines, line + 1, separator)
        else:
            if any(cells):
                yield line, cells


def _reader(lines: list[str], start: int, separator: str) -> Any:
    rest = islice(lines, start - 1, None)
    spaced = (" ".join(line.split()) for line in rest) if separator == " " else rest
    return csv.reader(spaced, delimiter=separator, skipinitialspace=True, strict=True)


def _read(path: Path, encoding: str) -> str:
    if path.suffix.lower() in SPREADSHEETS:
        raise ValueError(f"{path.name} is a spreadsheet. Open it, and save it as CSV in UTF-8.")
    if not path.is_file():
        if (above := Path("..", path.name)).is_file():
            raise FileNotFoundError(f'{path.name} is one folder up. Write "{above.as_posix()}".')
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Put it beside this notebook (in the browser, "
            f"choose Upload), and check its name. The CSV files there are "
            f"{sorted(found.name for found in Path().glob('*.csv'))}."
        )
    try:
        return path.read_text(encoding)
    except UnicodeError:
        raise ValueError(
            f"{path.name} is not text in {encoding}. Save it as CSV in UTF-8, or name its "
            'encoding: Excel\'s plain CSV is often encoding="cp1252", and its '
            'Unicode text is encoding="utf-16".'
        ) from None
