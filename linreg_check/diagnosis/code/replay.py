"""Run the statements behind an answer again, on copies of everything that they use."""

import ast
import copy
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from .seal import Inert, Seal, compiled, is_calculating

ANSWER = "__answer__"
Run = Callable[[Mapping[str, Any]], Any]  # from some extra names to the answer


class Replay:
    """Keeps the names as they stood before each statement, so a trial starts where it differs."""

    def __init__(
        self, seal: Seal, statements: Sequence[ast.stmt], start: Mapping[str, Any]
    ) -> None:
        self.seal, self.statements = seal, statements
        self.names: dict[str, Any] = {}  # one throughout, since functions hold on to their globals
        self.codes = {statement: compiled(statement) for statement in statements}
        self.used = set[str]().union(*map(_names_in, self.codes.values()))
        self.before = [{name: _harmless(value) for name, value in start.items()}]
        self.failures = 0
        for statement in statements:
            self._restore(self.before[-1], self.used)
            try:
                self._run([self.codes[statement]])
            except (Exception, SystemExit):  # it failed in the notebook too, which went on
                self.failures += 1
            self.before.append(self.before[-1] | self.names)

    def prepared(self, statements: Sequence[ast.stmt]) -> Run:
        pairs = enumerate(zip(statements, self.statements, strict=False))
        first = next((i for i, (new, old) in pairs if new is not old), len(statements) - 1)
        codes = [self.codes.get(each) or compiled(each) for each in statements[first:]]
        needed = self.used.union(*map(_names_in, codes))

        def run(extra: Mapping[str, Any]) -> Any:
            self._restore(self.before[first], needed)
            self.names |= extra
            self._run(codes)
            return self.names[ANSWER]

        return run

    def _restore(self, values: Mapping[str, Any], needed: set[str]) -> None:
        self.names.clear()
        self.names |= {"__builtins__": self.seal.builtins, "__name__": "__trial__"}
        copies: dict[int, Any] = {}  # shared, so that two names for one list still are
        for name in needed & values.keys():
            with suppress(Exception):  # what cannot be copied must not be touched
                is_module = isinstance(values[name], ModuleType)
                self.names[name] = (
                    values[name] if is_module else copy.deepcopy(values[name], copies)
                )

    def _run(self, codes: Sequence[CodeType]) -> None:
        for code in codes:
            self.seal.tick()
            exec(code, self.names)


def _harmless(value: Any) -> Any:
    """Whatever could reach back into the notebook is left out: a copy of a function is itself."""
    if isinstance(value, ModuleType):
        return value if is_calculating(value.__name__) else Inert()
    if callable(value):  # the statements that import or define a function are run again
        return value if isinstance(value, type) and is_calculating(value.__module__) else Inert()
    if isinstance(value, dict | list | tuple | set):
        items = list(value.values() if isinstance(value, dict) else value)
        is_plain = len(items) < 10_000 and all(_harmless(item) is item for item in items)
        return value if is_plain else Inert()
    module = type(value).__module__
    return value if module in ("builtins", "types") or is_calculating(module) else Inert()


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
