"""Run altered copies of a student's code so that they leave no trace, and always stop.

This guards against accidents, not against an author who means harm: the code is the student's own,
and they have just run it themselves.
"""

import ast
import builtins
import io
import os
import sys
import time
import warnings
from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

LARGEST_COUNT = 10**6
# Any other library, such as one that draws, waits or saves, is replaced by one that does nothing.
CALCULATING = (
    "collections", "copy", "dataclasses", "decimal", "fractions", "functools", "io", "itertools",
    "linreg_helpers", "math", "numpy", "operator", "pandas", "re", "scipy", "sklearn",
    "statistics", "statsmodels", "string", "typing",
)  # fmt: skip
DRAWING = {"boxplot", "hist", "plot", "plots", "plotting", "steps", "widgets", "examine"}
CHANGING_SETTINGS = {"set_config", "set_option", "set_printoptions", "seterr"}
COMPLAINING = {"lstsq", "polyfit"}  # given a NaN, LAPACK prints past Python's own streams
REFUSED_EVENTS = (
    "builtins.input", "os.", "shutil.", "socket.", "sqlite3.", "subprocess.", "tempfile.",
    "urllib.", "webbrowser.", "_winapi.", "winreg.",
)  # fmt: skip
READING_EVENTS = {"os.listdir", "os.scandir", "os.add_dll_directory"}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

clock = time.perf_counter
_sealed_thread: int | None = None


class OutOfTime(BaseException):
    """Not an Exception, so that the student's own `except` does not swallow it."""


class Inert:
    """Does nothing, whatever it is asked."""

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> "Inert":
        return self


class Seal:
    def __init__(self) -> None:
        self.deadline = 0.0
        quiet = dict.fromkeys(["print", "display", "help", "breakpoint"], lambda *_, **__: None)
        self.builtins = (
            {
                k: v
                for k, v in vars(builtins).items()
                if k not in ("input", "exit", "quit", "get_ipython")
            }
            | quiet
            | {"__import__": _import, "range": _range, "__tick__": self.tick}
            | {"__power__": _power, "__small__": _small, "__inert__": Inert()}
            | {"__finite__": _finite}
        )

    def tick(self) -> bool:
        if clock() > self.deadline:
            raise OutOfTime
        return True


@contextmanager
def sealed() -> Iterator[Seal]:
    global _sealed_thread
    _listen()
    random_state = np.random.get_state()
    with (
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        _sealed_thread = get_ident()
        try:
            yield Seal()
        finally:
            _sealed_thread = None
            np.random.set_state(random_state)


def is_calculating(module: str) -> bool:
    parts = module.split(".")
    return parts[0] in CALCULATING and DRAWING.isdisjoint(parts)


def compiled(statement: ast.stmt) -> CodeType:
    """With a look at the clock in every loop and function, and a limit on whole numbers."""
    return compile(ast.Module([_guarded(statement)], []), "<trial>", "exec", dont_inherit=True)


def _guarded(node: Any) -> Any:
    if isinstance(node, list):
        return [_guarded(each) for each in node]
    if not isinstance(node, ast.AST) or not node._attributes + node._fields:
        return node
    new = _node(type(node), *(_guarded(getattr(node, name, None)) for name in node._fields))
    match new:
        case ast.For() | ast.While() | ast.FunctionDef():
            new.body.insert(0, _node(ast.Expr, _call("__tick__")))
        case ast.comprehension():
            new.ifs.insert(0, _call("__tick__"))
        case ast.Lambda():
            new.body = _node(ast.BoolOp, ast.And(), [_call("__tick__"), new.body])
        case ast.Attribute(_, name, ast.Load()) if name in DRAWING or name in CHANGING_SETTINGS:
            return _node(ast.Name, "__inert__", ast.Load())
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments) if name in COMPLAINING:
            new.args = [
                a if isinstance(a, ast.Starred) else _call("__finite__", a) for a in arguments
            ]
        case ast.BinOp(left, op, right):
            if isinstance(op, ast.Pow):
                new = _call("__power__", left, right)
            if not hasattr(node, "lineno"):  # an edit made it
                new = _call("__small__", new)
    return new


def _node(kind: type, *fields: Any) -> Any:
    node = kind(*fields)
    node.lineno = node.end_lineno = 1
    node.col_offset = node.end_col_offset = 0
    return node


def _call(name: str, *arguments: ast.expr) -> Any:
    return _node(ast.Call, _node(ast.Name, name, ast.Load()), list(arguments), [])


def _finite(value: Any) -> Any:
    if value is not None:
        np.asarray_chkfinite(value, float)
    return value


# The clock cannot stop one long step inside Python or NumPy, so no edit may ask for one.


def _power(base: Any, power: Any) -> Any:
    if isinstance(base, int) and isinstance(power, int) and power * base.bit_length() > 10_000:
        raise OverflowError
    return base**power


def _small(value: Any) -> Any:
    if isinstance(value, int) and abs(value) > LARGEST_COUNT:
        raise OverflowError
    return value


def _range(*arguments: int) -> range:
    steps = range(*arguments)
    _small(len(steps))
    return steps


def _import(name: str, own: Any = None, local: Any = None, names: Any = (), level: int = 0) -> Any:
    if is_calculating(name) and DRAWING.isdisjoint(names or ()):
        return __import__(name, own, local, names, level)
    return Inert()


@cache
def _listen() -> None:
    """Once, because Python cannot take an audit hook away again."""
    sys.addaudithook(_refuse)


def _refuse(event: str, details: tuple[Any, ...]) -> None:
    if _sealed_thread is not None and _sealed_thread == get_ident():
        is_writing = event == "open" and details[2] & WRITING
        if is_writing or (event.startswith(REFUSED_EVENTS) and event not in READING_EVENTS):
            raise PermissionError(f"A trial may not use {event}.")
