"""A lesson's own variables and functions, for comparing with values from elsewhere."""

import contextlib
import io
import json
from functools import cache
from types import SimpleNamespace

from sets_support import ROOT


@cache
def names_in(lesson):
    """What a student's notebook has defined by its end. Figures are skipped, to save time."""
    book = json.loads((ROOT / "notebooks" / f"{lesson}.ipynb").read_text("utf-8"))
    names = {}
    for cell in book["cells"]:
        is_figure = "nbval-ignore-output" in cell["metadata"].get("tags", [])
        if cell["cell_type"] == "code" and not is_figure:
            with contextlib.redirect_stdout(io.StringIO()):
                exec("".join(cell["source"]), names)
    return SimpleNamespace(**names)


def reference_values(lesson):
    return json.loads((ROOT / "tests" / f"{lesson}_values.json").read_text("utf-8"))
