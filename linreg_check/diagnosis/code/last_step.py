"""Find that everything which goes into the last step is right, so that the slip is in that step."""

import ast
from collections.abc import Mapping

import numpy as np

from ...verdict import Finding
from ..formula.reading import formula
from ..formula.terms import FUNCTIONS
from ..problem import Problem
from .program import Program
from .trees import called, is_length
from .vocabulary import Seen

ARITHMETIC = {*FUNCTIONS, "array", "float", "mean", "sqrt", "square", "sum"}
DATA = ("column", "cell", "count")


def in_last_step(
    problem: Problem, program: Program, seen: Mapping[ast.AST, Seen]
) -> Finding | None:
    steps = [term for term in formula(problem)[0].walk(set()) if not term.is_constant][:-1]
    worked_out: list[ast.AST] = []

    def is_sound(node: ast.AST) -> bool:
        """Whether it is only arithmetic, on the data and on steps of the right formula."""
        value = np.asarray(seen[node].first if node in seen else None, float)
        for step in steps:
            if np.shape(step.value) == value.shape and np.allclose(step.value, value, 1e-9, 0):
                if step.kind not in DATA and not np.array_equal(value, value.round()):
                    worked_out.append(node)
                return True
        match node:
            case ast.Constant() | ast.Attribute(_, "pi"):
                return True
            case ast.BinOp(left, _, right):
                return is_sound(left) and is_sound(right)
            case ast.UnaryOp(_, operand):
                return is_sound(operand)
            case ast.Tuple(parts) | ast.List(parts):
                return all(map(is_sound, parts))
            case ast.Call(_, [argument], []):
                return is_length(node) or (called(node) in ARITHMETIC and is_sound(argument))
        return False

    last = _last_expression(program)
    if not last or not is_sound(last) or not worked_out or worked_out[0] is last:
        return None
    *others, final = dict.fromkeys(map(program.quote, worked_out))
    right = f"{', '.join(others)} and {final} are steps" if others else f"{final} is a step"
    message = (
        f"{right} of the right formula, so the slip is in what comes next. Look at "
        f"{program.place(last)}. Compare it with the formula, term by term."
    )
    return Finding("wrong", message, "a wrong formula in the last step")


def _last_expression(program: Program) -> ast.expr | None:
    last = program.editable[-1]
    last = last.body[-1] if isinstance(last, ast.FunctionDef) else last
    return last.value if isinstance(last, ast.Assign | ast.Return) else None
