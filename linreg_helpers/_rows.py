"""What comes with each row besides x and y: its label, its weight and its cluster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .inputs import Data, Floats, is_pandas, label, vector


def labels(x: Data, y: Data) -> Any:
    """The rows' pandas index, if they have one."""
    if is_pandas(y):
        return y.index
    return x.index if is_pandas(x) else None


def weights(given: Data, n: int, row_labels: Any) -> Floats:
    """A positive weight for each row, in an array that nothing else can change."""
    values = vector(given, "weights").copy()
    _require_one_each(given, len(values), n, row_labels, "weights")
    if count := np.count_nonzero(values <= 0):
        raise ValueError(
            f"{count} of the weights are zero or negative, but a weight stands for 1 / a "
            "variance. To leave rows out, drop them from every column in use."
        )
    values.flags.writeable = False
    return values


def new_weights(given: Data, x_new: Data, n: int) -> Floats:
    """A weight for each new case. One number serves for them all."""
    if np.isscalar(given):
        return weights([given] * n, n, None)
    is_labelled = is_pandas(x_new) and len(x_new) == n
    return weights(given, n, x_new.index if is_labelled else None)


def cluster_numbers(given: Data, n: int, row_labels: Any) -> NDArray[np.intp]:
    """Each row's cluster, numbered from zero."""
    import pandas as pd

    if np.ndim(given) != 1:
        raise ValueError('clusters must be one column, with a label for each row: table["firm"].')
    _require_one_each(given, len(given), n, row_labels, "clusters")
    numbers, distinct = pd.Series(given).factorize()
    if count := np.count_nonzero(numbers < 0):
        raise ValueError(
            f"{label(given, 'clusters')} has {count} missing value(s). Drop those rows from every "
            "column in use, and fit again."
        )
    if len(distinct) < 2:
        raise ValueError("Every row is in the same cluster, so there is none to compare it with.")
    return numbers


def _require_one_each(given: Data, count: int, n: int, row_labels: Any, name: str) -> None:
    if count != n:
        raise ValueError(
            f"{name} has {count} value(s) for {n} rows. Take it from the same rows of one table."
        )
    if is_pandas(given) and row_labels is not None and not given.index.equals(row_labels):
        raise ValueError(
            f"{name} and the data have different row labels, or the same labels in another order. "
            "Take both from one table, or pass .to_numpy() to pair them by position."
        )
