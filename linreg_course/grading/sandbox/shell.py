"""Runs a notebook's statements one at a time, as IPython would run their cells."""

import __future__

import ast
import importlib
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from pandas.errors import ChainedAssignmentError
from traitlets.config import Config

from linreg_check.statements import Statement, split


class Shell:
    """Shell commands do nothing, and figures are never drawn."""

    def __init__(self) -> None:
        ipython: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        ipython.system = ipython.getoutput = ipython.enable_matplotlib = lambda *_, **__: []
        for magic in ("matplotlib", "pip", "conda", "mamba", "micromamba", "uv"):
            ipython.register_magic_function(lambda _: None, "line", magic)
        warnings.simplefilter("ignore")
        # Such an assignment works in older versions of pandas, and does nothing in this one.
        warnings.simplefilter("error", ChainedAssignmentError)
        self.names: dict[str, Any] = ipython.user_ns
        self._to_python = ipython.transform_cell
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def enter_folder(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            with suppress(OSError):  # the student chose the name
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(content)
        sys.path.append(str(Path.cwd()))

    def statements(self, place: int, source: str) -> tuple[Statement, ...]:
        # With this, an error in a student's function can quote its line.
        name = _file_name(place)
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        return split(source, self._to_python)

    def run(self, place: int, statement: Statement) -> None:
        node = statement.node
        if node is None:
            raise SyntaxError(statement.syntax_error.partition(": ")[2])
        if isinstance(node, ast.Import | ast.ImportFrom):
            importlib.invalidate_caches()  # the notebook may have just written the module
        is_shown = isinstance(node, ast.Expr) and "_" in statement.sets
        tree: Any = ast.Expression(node.value) if is_shown else ast.Module([node], [])  # type: ignore[attr-defined]
        code = compile(tree, _file_name(place), "eval" if is_shown else "exec", self._flags, True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        value = eval(code, self.names)
        if code.co_flags & inspect.CO_COROUTINE:
            value = importlib.import_module("asyncio").run(value)
        if value is not None:
            self.names.update(_=value, __=self.names.get("_"), ___=self.names.get("__"))

    def own_functions(self, values: Iterable[Any]) -> list[str]:
        """The student's own functions among these values, and those that they call."""
        found: set[str] = set()
        waiting = list(values)
        while waiting:
            value = waiting.pop()
            if isinstance(value, FunctionType) and value.__globals__ is self.names:
                code = value.__code__
                if (name := f"{code.co_filename}:{code.co_firstlineno}") not in found:
                    found.add(name)
                    waiting += map(self.names.get, code.co_names)
        return sorted(found)


def _file_name(place: int) -> str:
    return f"<cell {place}>"
