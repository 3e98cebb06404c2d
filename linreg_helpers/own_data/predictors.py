"""From a table with gaps and groups to the rows and columns that a fit can use."""

from collections.abc import Hashable

import pandas as pd

from .. import inputs
from . import summaries
from .columns import LIKE_A_GAP
from .layout import plain


def complete_rows(table: pd.DataFrame, names: list[str], keep: list[Hashable]) -> pd.DataFrame:
    """The named columns, in the rows that have them all."""
    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"examine needs a table, not a {type(table).__name__}. Use read_table.")
    for name in names:
        if list(table.columns).count(name) != 1:
            raise ValueError(
                f"The table needs one column called {name!r}. It has {list(table.columns)}. Name "
                'the response and then the predictors, as in examine(table, "rent", ["area"]).'
            )
    if len(names) < 2 or len(set(names)) < len(names):
        raise ValueError(f"Name a response and at least one predictor, each once, not {names}.")
    keep = [*keep, *table.attrs.get("keep", [])]
    if found := summaries.find(table, table[names].select_dtypes(["number"], ["timedelta"]), keep):
        raise ValueError(
            f"The table's {row_name(table, found[0])} looks like a summary of other rows, not a "
            f"case. Use table.drop({found}). If they are cases, pass keep={[*keep, *found]}."
        )
    blank = table[names].map(lambda cell: isinstance(cell, str) and not cell.strip())
    return table[names].mask(blank.astype(bool)).dropna()


def is_groups(column: pd.Series) -> bool:
    return column.dtype == "category" or inputs.names_groups(column.tolist())


def with_dummies(x: pd.DataFrame) -> pd.DataFrame:
    """Each column of groups, replaced by a dummy for every group but the first."""
    parts = []
    for name, column in x.items():
        if is_groups(column):
            if column.dtype != "category":  # whose groups somebody has already settled
                _require_clear_labels(column)
            groups = column.astype("category").cat.remove_unused_categories()
            _require_company(groups)
            dummies = pd.get_dummies(groups, drop_first=True, dtype=float)
            baseline = groups.cat.categories[0]
            dummies.columns = [f"{name} {group} vs {baseline}" for group in dummies.columns]
            parts.append(dummies)
        else:
            parts.append(column)
    return pd.concat(parts, axis=1)


def row_name(table: pd.DataFrame | pd.Series, label: Hashable) -> str:
    return f"{table.index.name or 'row'} {label}"


def _require_clear_labels(column: pd.Series) -> None:
    spellings: dict[str, str] = {}
    for label in column.unique():
        if LIKE_A_GAP.fullmatch(plain(label)):
            doubt = f"{label!r}, which may mark a gap. If so, replace it with None"
        elif (first := spellings.setdefault(plain(label), label)) != label:
            doubt = f"both {first!r} and {label!r}. If they are one group, spell them alike"
        else:
            continue
        raise ValueError(
            f'{column.name} holds {doubt}. If not, convert the column with .astype("category").'
        )


def _require_company(groups: pd.Series) -> None:
    sizes = groups.value_counts()
    if len(sizes) == 1:
        raise ValueError(f"{groups.name} is {sizes.index[0]!r} in every row used. Leave it out.")
    if alone := sizes.index[sizes == 1].tolist():
        raise ValueError(
            f"{groups.name} has {len(alone)} group(s) of only one row, such as {alone[0]!r} on "
            f"{row_name(groups, groups.eq(alone[0]).idxmax())}. One row cannot both fix a group's "
            "level and test it. Check the spelling, merge small groups, or leave the column out."
        )
