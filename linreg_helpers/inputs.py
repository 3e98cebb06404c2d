"""The one validator: turns what a caller passes into floats, or says why it cannot."""

import datetime
import decimal
import numbers
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Data: TypeAlias = Any  # a list, an array, a Series or a DataFrame

LARGEST = 1e150  # squares of anything larger overflow
# Text that stands for a quantity, such as "48,5", "$1,200", "12 kg" or "2024-03-01".
QUANTITY = re.compile(r"\s*[^\w\s]{0,2}\s*\d")
DATE = re.compile(r"\s*\d{1,4}([-/.])\d\d?\1\d{1,4}\b")


def is_pandas(values: Data) -> bool:
    # Asking this way spares callers with plain arrays the import of pandas.
    return hasattr(values, "iloc")


def label(values: Data, default: str) -> str:
    """What to call a column in a message or on an axis."""
    name = values.name if is_pandas(values) and values.ndim == 1 else None
    return default if name is None else str(name)


def as_list(given: Any) -> list[Any]:
    """One name or number, or any collection of them."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def names_groups(items: list[Any]) -> bool:
    """Whether a column's entries are all labels, and not quantities written as text."""
    if not items or not all(isinstance(item, str) for item in items):
        return False
    return not any(map(QUANTITY.match, items))


def vector(values: Data, name: str = "x", at_least: int = 1) -> Floats:
    """One column of finite numbers."""
    is_ready = type(values) is np.ndarray and values.ndim == 1 and values.dtype.char == "d"
    if is_ready and len(values) >= max(at_least, 1) and np.vdot(values, values) <= LARGEST**2:
        return values  # one helper's result, on its way to the next
    if is_pandas(values) and values.ndim == 2 and values.shape[1] == 1:
        values = values.iloc[:, 0]
    name = label(values, name)
    array = _array(values, name)
    if array.ndim > 2 or (array.ndim == 2 and array.shape[1] != 1):
        raise ValueError(f"{name} has shape {array.shape}, but must be one column. Select one.")
    if array.size == 0:
        raise ValueError(f"{name} is empty. Check that a filter has not removed every row.")
    floats = _floats(array.reshape(-1), name)
    if len(floats) < at_least:
        raise ValueError(f"{name} has only {len(floats)} row; this needs at least {at_least}.")
    return floats


def pair(
    x: Data, y: Data, names: tuple[str, str] = ("x", "y"), at_least: int = 1
) -> tuple[Floats, Floats]:
    """Two columns whose rows belong together."""
    first, second = vector(x, names[0], at_least), vector(y, names[1], at_least)
    require_same_rows(x, y, len(first), len(second), names)
    return first, second


def predictors(x: Data) -> tuple[Floats, list[Hashable] | None]:
    """A matrix with a column for each predictor, and the columns' names if they have any."""
    is_table = is_pandas(x) and x.ndim == 2
    array = _array(x, label(x, "x"))
    if array.ndim < 2:
        named = is_pandas(x) and x.name is not None
        return vector(x)[:, None], [x.name] if named else None
    if array.ndim > 2 or array.size == 0:
        raise ValueError(
            f"x has shape {array.shape}. It needs a row for each case and a column for each "
            "predictor, and must not be empty."
        )
    names = x.columns.tolist() if is_table else None
    if names and len(set(names)) < len(names):
        raise ValueError(f"x has two columns of the same name, among {names}. Drop or rename one.")
    if array.dtype.kind in "fiub" and _all_usable(array) and not (is_table and _has_categories(x)):
        return array.astype(float, copy=False), names
    # Column by column, so that a refusal names the one at fault.
    columns = [x.iloc[:, j] for j in range(x.shape[1])] if is_table else array.T
    return np.column_stack([vector(c, f"x{j}") for j, c in enumerate(columns, 1)]), names


def new_cases(x: Data, names: Sequence[Hashable] | None, count: int) -> Floats:
    """Cases to predict, with their columns in the order that the model was fitted in."""
    one_row = is_pandas(x) and x.ndim == 1 and (count > 1 or x.index.inferred_type == "string")
    if isinstance(x, Mapping):
        import pandas as pd

        x = pd.DataFrame({name: np.atleast_1d(values) for name, values in x.items()})
    elif one_row and names and (count > 1 or names[0] in x.index):
        x = x.to_frame().T
    if names and is_pandas(x) and x.ndim == 2:
        if missing := [name for name in names if name not in x.columns]:
            raise ValueError(f"The new cases lack {missing}. The model needs {list(names)}.")
        x = x[list(names)]
    matrix, _ = predictors(x)
    if count > 1 and np.ndim(x) == 1:
        matrix = matrix.T
    if matrix.shape[1] != count:
        raise ValueError(
            f"The model has {count} predictor(s), but each new case has {matrix.shape[1]}. "
            "Give a row for each case and a column for each predictor."
        )
    return matrix


def require_same_rows(x: Data, y: Data, n_x: int, n_y: int, names: tuple[str, str]) -> None:
    if n_x != n_y:
        raise ValueError(
            f"{label(x, names[0])} has {n_x} rows but {label(y, names[1])} has {n_y}. "
            "Take both from the same rows of one table."
        )
    if is_pandas(x) and is_pandas(y) and not x.index.equals(y.index):
        raise ValueError(
            f"{label(x, names[0])} and {label(y, names[1])} have different row labels, or the same "
            "labels in another order, so their rows may not belong together. Take both from one "
            "table, or pass .to_numpy() of each to pair them by position."
        )


def require_level(level: float) -> None:
    if not (isinstance(level, numbers.Real) and 0 < level < 1):
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, but is {level!r}.")


def _has_categories(table: Data) -> bool:
    return any(dtype.name == "category" for dtype in table.dtypes.to_numpy())


def _array(values: Data, name: str) -> NDArray[Any]:
    if isinstance(values, str):
        raise ValueError(
            f"{name} is the text {values!r}, not data. The helpers read no formulas or column "
            'names. Pass the columns themselves, as in lr.fit(table[["area"]], table["rent"]).'
        )
    if is_pandas(values):
        if values.ndim == 1 and hasattr(values.dtype, "categories"):
            raise ValueError(
                f"{name} holds categories. If they are really amounts, use .astype(float). "
                + _advice_for_groups(name)
            )
        return values.to_numpy()
    if hasattr(values, "mask") and values.dtype.kind in "fiub":
        return values.astype(float).filled(np.nan)
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all the same.") from None


def _all_usable(array: NDArray[Any]) -> bool:
    flat = array.astype(float, copy=False).ravel(order="K")
    return bool(np.vdot(flat, flat) <= LARGEST**2)  # one quick pass, and False for NaN


def _floats(array: NDArray[Any], name: str) -> Floats:
    if array.dtype.kind in "Mm":
        raise _dates_error(name)
    if array.dtype.kind not in "fiub":
        array = _objects_as_floats(array.tolist(), name)
    floats = array.astype(float, copy=False)
    if _all_usable(floats):
        return floats
    if count := np.count_nonzero(np.isinf(floats)):
        raise ValueError(
            f"{name} has {count} infinite value(s) in {len(floats)} rows, as comes of taking the "
            "log of zero or dividing by it. Ask whether that step suits these data. To leave "
            "those rows out, keep the ones where np.isfinite is true, in every column in use."
        )
    if count := np.count_nonzero(np.isnan(floats)):
        raise ValueError(
            f"{name} has {count} missing value(s) in {len(floats)} rows. Drop those rows from "
            f"every column in use, as with table.dropna(subset=[{name!r}]). If the table has no "
            "gaps, look for the log or the root of a negative number."
        )
    raise ValueError(f"{name} has values near or past ±{LARGEST:g}. Express it in larger units.")


def _objects_as_floats(items: list[Any], name: str) -> Floats:
    import pandas as pd

    if any(isinstance(item, str | bytes) for item in items):
        raise _text_error([str(item) for item in items if pd.notna(item) is True], name)
    items = [np.nan if item is None or item is pd.NA else item for item in items]
    for item in items:
        if isinstance(item, datetime.date | datetime.timedelta | np.datetime64 | pd.Period):
            raise _dates_error(name)
        if not isinstance(item, numbers.Real | decimal.Decimal | np.bool_):
            raise ValueError(
                f"{name} holds a {type(item).__name__}, not a real number. "
                "Pass a list, an array or a Series of numbers."
            )
    return np.array(items, dtype=float)


def _text_error(texts: list[str], name: str) -> ValueError:
    """Each kind of text has its own remedy, and another kind's would lose rows."""
    import pandas as pd

    unread = pd.to_numeric(pd.Series(texts, dtype=object), errors="coerce").isna()
    others = [text for text, is_unread in zip(texts, unread, strict=True) if is_unread]
    quantities = [text for text in others if QUANTITY.match(text)]
    example = (quantities or others or texts)[0]
    if not others:
        advice = "Convert numbers stored as text with pd.to_numeric."
    elif DATE.match(example):
        advice = "Read dates with pd.to_datetime, and then convert them to days."
    elif quantities:
        advice = (
            "If it is a number, remove any unit, and give pd.read_csv the file's marks, such as "
            f'decimal="," or thousands=",". {_advice_for_groups(name)}'
        )
    elif names_groups(texts):
        advice = _advice_for_groups(name)
    else:
        advice = (
            "If that marks a missing value, read the file with "
            f"pd.read_csv(..., na_values={example!r}). If it labels a total, delete that row."
        )
    return ValueError(f"{name} holds text, such as {example!r}. {advice}")


def _advice_for_groups(name: str) -> str:
    return (
        f"For groups, first run table = table.dropna(subset=[{name!r}]), or rows with no group "
        f"would join the baseline. Then use pd.get_dummies(table[{name!r}], drop_first=True)."
    )


def _dates_error(name: str) -> ValueError:
    return ValueError(
        f"{name} holds dates or durations, which have no single unit. Convert them to days: "
        "(dates - dates.min()) / pd.Timedelta(days=1)."
    )
