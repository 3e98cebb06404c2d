"""A CSV reader for your own data. When in doubt, it stops."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from ..inputs import QUANTITY, as_list
from . import layout, summaries
from .columns import Notation, reader_for


def read_table(
    file: str | os.PathLike[str],
    columns: Mapping[str, Any] | Iterable[str],
    decimal: str = ".",
    thousands: str | None = None,
    missing: object = (),
    *,
    skip: int | Iterable[int] = (),
    keep: int | Iterable[int] = (),
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Some columns of a file, or of its text, with each row labelled by its line."""
    kinds = columns if isinstance(columns, Mapping) else dict.fromkeys(as_list(columns))
    if not kinds or not all(isinstance(name, str) for name in kinds):
        raise ValueError('Name the columns that you need, as in {"rent": (100, 9000)}.')
    skip, keep = as_list(skip), as_list(keep)
    notation = Notation(decimal, thousands, as_list(missing))
    lines = layout.lines_of(file, encoding)
    header = layout.find_header(lines, kinds)
    every_cell = layout.cells_below(header, lines, skip)
    cells = pd.DataFrame({name: every_cell[layout.plain(name)] for name in kinds})
    cells = cells.map(lambda cell: "" if notation.is_gap(cell) else cell)

    if found := summaries.find(every_cell, cells.map(notation.number), keep):
        first = found[0]
        raise ValueError(
            f"Line {first} looks like a summary of other rows, not a case: "
            f"{lines[first - 1].rstrip()!r}. To leave out every such line, pass "
            f"skip={sorted([*skip, *found])}. If it is a case, pass keep={sorted([*keep, first])}."
        )

    readers = {
        name: reader_for(name, kind, [*filter(None, cells[name])], notation, header.separator)
        for name, kind in kinds.items()
    }
    values: dict[str, list[Any]] = {name: [] for name in kinds}
    for line, *row in cells.itertuples():
        for (name, reader), cell in zip(readers.items(), row, strict=True):
            try:
                values[name].append(reader.read(cell) if cell else None)
            except ValueError as problem:
                message = f"Line {line}, {name}: {cell!r} {problem}"
                if not any(map(QUANTITY.match, every_cell.loc[line])):
                    message += f" If the line is not a case, pass skip={sorted([*skip, line])}."
                raise ValueError(message) from None
    table = pd.DataFrame({name: readers[name].collect(values[name]) for name in kinds}, cells.index)
    table.attrs["keep"] = keep  # so that examine does not ask again
    return table
