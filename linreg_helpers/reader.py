"""`own_data.read_table`, by the names that release 1.0.0 gave it and its arguments."""

from typing import Any

import pandas as pd

from . import own_data


def read_table(text: Any, limits: Any, *marks: Any, **settings: Any) -> pd.DataFrame:
    return own_data.read_table(text, limits, *marks, **settings)
