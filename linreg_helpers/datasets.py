"""The data sets that come with the course."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

FOLDER = Path(__file__).parent / "data"


def data_path(name: str) -> Path:
    """The raw CSV file of a bundled data set."""
    files = {path.stem: path for path in sorted(FOLDER.glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no data set called {name!r}. Choose from: {', '.join(files)}.")
    return files[name]


def load(name: str) -> pd.DataFrame:
    """A bundled data set as a DataFrame, with NaN where a value is missing."""
    return _read(name).copy()


@cache
def _read(name: str) -> pd.DataFrame:
    import pandas as pd

    return pd.read_csv(data_path(name), na_values="?")
