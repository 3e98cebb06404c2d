"""Runs a simulated student's notebook, and saves its outputs as Jupyter would."""

import contextlib
import io
import sys
import warnings
from typing import Any
from unittest.mock import patch

import matplotlib

from linreg_check import session
from linreg_check.paper import Paper
from linreg_check.statements import split
from linreg_check.work import Work

from ..myst.notebook import JsonCell


def run(cells: list[JsonCell], paper: Paper) -> None:
    """Only for code that the course wrote: nothing here is confined."""
    matplotlib.use("agg")
    now = session.Session(names={"__name__": "__main__"})
    with (
        patch.object(session, "running", now),
        patch("linreg_check.start", lambda *_, **__: Work(paper)),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        for count, cell in enumerate((c for c in cells if c["cell_type"] == "code"), 1):
            now.cells.append("".join(cell["source"]))
            cell |= {"execution_count": count, "outputs": _outputs(now, count)}
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _outputs(now: session.Session, count: int) -> list[dict[str, Any]]:
    """The checker's own, and errors."""
    source = now.cells[-1]
    try:
        if not (source.startswith(("work.check(", "work.summary(")) and len(split(source)) == 1):
            exec(source, now.names)
            return []
        shown = eval(source, now.names)
    except Exception as error:
        name, message = type(error).__name__, str(error)
        return [{"output_type": "error", "ename": name, "evalue": message, "traceback": []}]
    data = {"text/plain": repr(shown), "text/html": shown._repr_html_()}
    return [
        {"output_type": "execute_result", "execution_count": count, "data": data, "metadata": {}}
    ]
