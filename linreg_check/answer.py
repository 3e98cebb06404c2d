"""A student's answer, reduced to plain data so that it can be judged anywhere."""

import builtins
import copy
import dis
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, Literal, get_args

import numpy as np

from .compare import numbers

MOST_NUMBERS = 20_000
MOST_CHARACTERS = 200_000
MALFORMED = (ValueError, TypeError, KeyError, OverflowError, RecursionError)
IDLE_OPERATIONS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
Form = Literal["blank", "numbers", "text", "nothing", "other", "error", "calls"]


@dataclass(frozen=True)
class Answer:
    form: Form
    value: Any = None  # nested lists of floats, or the text, or a description
    calls: list["Answer"] = field(default_factory=list)  # a function's result on each case
    uses: list[str] = field(default_factory=list)  # names that a function takes from libraries

    @property
    def results(self) -> list["Answer"]:
        """What is compared with the key: each call's result, or the value itself."""
        return self.calls if self.form == "calls" else [self]

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Answer":
        """Rebuild an answer from another process's JSON. Raises one of MALFORMED if it is."""
        form, value = plain["form"], plain["value"]
        if form not in get_args(Form):
            raise ValueError(form)
        if form == "numbers":
            value = numbers(value).tolist()
        elif form in ("text", "other", "error"):
            value = _within_limit(str(value))
        else:
            value = None
        calls = [cls.from_plain(call) for call in plain["calls"]]
        return cls(form, value, calls, [str(name) for name in plain["uses"]])


BLANK = Answer("blank")


def observe(value: Any, cases: Sequence[tuple[Any, ...]] | None = None) -> Answer:
    """Describe a value or, given cases, what a function returns for each."""
    if cases is None or is_blank(value):
        return _describe(value)
    if not callable(value):
        return Answer("other", type(value).__name__)
    calls = [_call(value, case) for case in cases]
    if all(call.form == "blank" for call in calls):
        return BLANK
    return Answer("calls", calls=calls, uses=sorted(_library_names(value, set())))


def is_blank(value: Any) -> bool:
    """Whether this is still the handout's placeholder."""
    if isinstance(value, FunctionType):
        return _is_empty(value)
    if isinstance(value, str):
        return not value.strip(".… \t\r\n")
    return value is ... or (isinstance(value, list | tuple) and any(v is ... for v in value))


def _describe(value: Any) -> Answer:
    if is_blank(value):
        return BLANK
    if value is None:
        return Answer("nothing")
    if isinstance(value, list | tuple) and len(value) == 1 and isinstance(value[0], str):
        value = value[0]
    if isinstance(value, str):
        return Answer("text", _within_limit(str(value).strip()))
    try:
        array = numbers(value)
    except Exception:  # a student's object may fail to convert in any way
        return Answer("other", type(value).__name__)
    if array.size > MOST_NUMBERS:
        return Answer("other", f"{type(value).__name__} of shape {array.shape}")
    return Answer("numbers", array.tolist())


def _within_limit(text: str) -> str:
    text = text.encode(errors="replace").decode()  # half of an emoji cannot be saved
    notice = f" [Cut here, at {MOST_CHARACTERS:,} characters.]"
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + notice


def _call(function: Callable[..., Any], case: tuple[Any, ...]) -> Answer:
    try:
        with np.errstate(all="ignore"):
            return _describe(function(*copy.deepcopy(case)))
    except (Exception, SystemExit) as error:
        own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own_file]
        where = ""
        if frames:
            last = frames[-1]
            where = f" on line {last.lineno}" + (f" (`{last.line}`)" if last.line else "")
        return Answer("error", f"raised {type(error).__name__}{where}: {str(error)[:300]}")


def _is_empty(function: FunctionType) -> bool:
    """Whether the body is only `...`, `pass` or `return ...`."""
    return all(
        step.opname in IDLE_OPERATIONS
        and ("CONST" not in step.opname or step.argval is None or step.argval is ...)
        for step in dis.get_instructions(function)
    )


def _library_names(function: Any, seen: set[int]) -> set[str]:
    """The names that a function uses, looking through aliases and the student's own functions."""
    if not isinstance(function, FunctionType) or not _is_students_own(function):
        name = getattr(function, "__name__", None)
        return {name} if isinstance(name, str) else set()
    seen.add(id(function))
    found: set[str] = set()
    for step in _instructions(function.__code__):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
            found.add(step.argval)
        elif step.opname == "LOAD_GLOBAL":
            target = function.__globals__.get(step.argval, getattr(builtins, step.argval, None))
            if callable(target) and id(target) not in seen:
                found |= _library_names(target, seen)
    return found


def _is_students_own(function: FunctionType) -> bool:
    beside_the_notebook = Path(f"{function.__module__}.py")
    return function.__module__ == "__main__" or beside_the_notebook.is_file()


def _instructions(code: CodeType) -> list[dis.Instruction]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*dis.get_instructions(code), *(step for c in inner for step in _instructions(c))]
