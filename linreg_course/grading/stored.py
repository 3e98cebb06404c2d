"""Dataclasses to and from the JSON that an assignment's folder keeps."""

import json
from typing import TypeVar

import msgspec

T = TypeVar("T")
DAMAGED = (ValueError, msgspec.MsgspecError)


def dumps(value: object) -> str:
    # Not msgspec's own JSON, which would turn an answer of NaN into null.
    return json.dumps(msgspec.to_builtins(value))


def loads(text: str | bytes, kind: type[T]) -> T:
    """Raises one of DAMAGED if the text is not of that kind."""
    return msgspec.convert(json.loads(text), kind, str_keys=True)
