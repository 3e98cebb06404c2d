"""The output that carries a figure's numbers to the page."""

import json
from html import escape
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from ..inputs import Data

NOTE = "On the course's site, this figure is interactive."


class Interactive:
    def __init__(self, name: str, **data: Any) -> None:
        plt.show()
        self.name, self.data = name, _plain(data)

    def __repr__(self) -> str:
        return NOTE

    def _repr_html_(self) -> str:
        data = escape(json.dumps(self.data, separators=(",", ":")))
        return f'<div data-figure="{self.name}" data-numbers="{data}"><small>{NOTE}</small></div>'


def padded(values: Data, share: float = 0.15) -> list[float]:
    """Axis limits with room around the values."""
    room = share * (np.ptp(values) or 1.0)
    return [np.min(values) - room, np.max(values) + room]


def _plain(value: Any) -> Any:
    """Lists and floats of seven digits, which is more than any figure shows."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return float(f"{value:.7g}") if isinstance(value, float) else value
