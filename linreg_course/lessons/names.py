"""The global names that a piece of code needs, and those that it defines."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType


def needed(code: str) -> set[str]:
    """The names that the code reads without having defined them first."""
    module, own, read = _compile(code), set(), set()
    for step in dis.get_instructions(module):
        if step.opname == "STORE_NAME":
            own.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in own:
            read.add(step.argval)
    return read | (set(_read_by_functions(module)) - own)


def defined(code: str) -> set[str]:
    steps = dis.get_instructions(_compile(code))
    return {step.argval for step in steps if step.opname == "STORE_NAME"}


def _compile(code: str) -> CodeType:
    return compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def _read_by_functions(code: CodeType) -> Iterator[str]:
    for inner in (constant for constant in code.co_consts if isinstance(constant, CodeType)):
        yield from (s.argval for s in dis.get_instructions(inner) if s.opname == "LOAD_GLOBAL")
        yield from _read_by_functions(inner)
