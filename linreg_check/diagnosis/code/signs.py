"""Faults that show in a function's text, for when no edit mends it."""

import ast
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...statements import names_used
from ...verdict import Finding


def in_function(function: ast.AST | None, names: Mapping[str, Any]) -> Finding | None:
    """`names` are the notebook's."""
    if not isinstance(function, ast.FunctionDef):
        return None
    read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    for argument in function.args.args:
        if argument.arg not in read:
            message = (
                f"Your function never uses its argument `{argument.arg}`. Where does it belong?"
            )
            return Finding("wrong", message, "an argument not used")
    for name in sorted(names_used(function)):
        value = names.get(name)
        if isinstance(value, int | float | np.number) or isinstance(
            getattr(value, "shape", 0), tuple
        ):
            message = (
                f"Your function takes `{name}` from the notebook, so it stays the same when the "
                "data changes. Should it be worked out from the arguments?"
            )
            return Finding("wrong", message, "ignoring the arguments")
    return None
