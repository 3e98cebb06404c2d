"""Runs cells in a fresh namespace, so that a result depends on nothing but their text."""

import ast
import linecache
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from linreg_check import session
from linreg_check.statements import Statement, split

from .outputs import Output, Screen, display, show_figures


@dataclass
class Ran:
    outputs: list[Output] = field(default_factory=list)
    value: Any = None  # of its last expression
    failure: str = ""
    line: int | None = None  # of the failure, in this cell


@contextmanager
def fresh(**names: Any) -> Iterator[session.Session]:
    session.running = session.Session([], {"__name__": "__main__", "display": display, **names})
    try:
        with warnings.catch_warnings(action="default", category=RuntimeWarning):
            warnings.showwarning = lambda message, *_: print(f"Warning: {message}")
            yield session.running
    finally:
        session.running = None


def run(source: str, running: session.Session) -> Ran:
    """The output ends at the first error. The rest still runs, as it does under the grader."""
    running.cells.append(source)
    file = f"<cell {len(running.cells)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    screen, statements = Screen(), split(source)
    ran = Ran(screen.outputs)

    def execute(statement: Statement) -> None:
        if statement.node is None:  # compiling it alone, on its own lines, says what is wrong
            lines = source.splitlines()[statement.lines.start - 1 : statement.lines.stop - 1]
            compile("\n" * (statement.lines.start - 1) + "\n".join(lines), file, "exec")
        elif statement is statements[-1] and isinstance(statement.node, ast.Expr):
            code = compile(ast.Expression(statement.node.value), file, "eval")
            ran.value = eval(code, running.names)
            if ran.value is not None and not source.rstrip().endswith(";"):
                display(ran.value)
        else:
            exec(compile(ast.Module([statement.node], []), file, "exec"), running.names)

    steps: list[Callable[[], None]] = [partial(execute, each) for each in statements]
    for step in [*steps, show_figures]:
        try:
            with redirect_stdout(screen), redirect_stderr(screen):
                step()
        except (Exception, SystemExit) as error:
            if not ran.failure:
                _note(error, file, ran)
                screen = Screen()
    return ran


def _note(error: BaseException, file: str, ran: Ran) -> None:
    frames = traceback.extract_tb(error.__traceback__)
    places = [(f.filename, f.lineno or 1) for f in frames if f.filename.startswith("<cell ")]
    kind, reason = type(error).__name__, str(error)[:1000]
    if isinstance(error, SyntaxError) and error.filename == file:
        places, reason = [(file, error.lineno or 1)], error.msg
    ran.failure = f"{kind}: {reason}"
    ran.line = next((line for name, line in reversed(places) if name == file), None)
    lines = [
        f"Line {line}{'' if name == file else ' of a cell above'}: "
        + linecache.getline(name, line).strip()
        for name, line in dict.fromkeys(places)
    ]
    failure = {"ename": kind, "evalue": reason, "traceback": [*lines, ran.failure]}
    ran.outputs.append({"output_type": "error", **failure})
