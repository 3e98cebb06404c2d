"""What can be read from a notebook's code without running it."""

import ast
import json
import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from linreg_check.answer import BLANK, MALFORMED, Answer, observe
from linreg_check.paper import normal_id
from linreg_check.statements import split

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


@dataclass(frozen=True)
class Opening:
    """A call that starts a set."""

    set_name: str
    student: str | None  # None if it is computed
    is_exam: bool = False
    has_own_key: bool = False


def openings(cells: Sequence[str]) -> Iterator[Opening]:
    for cell in cells:
        for statement in split(cell) if "start(" in cell or "exam(" in cell else ():
            for node in ast.walk(statement.node) if statement.node else ():
                match node:
                    case ast.Call(
                        ast.Attribute(attr=call) | ast.Name(call),
                        [ast.Constant(str(name)), *rest],
                        keywords,
                    ) if call in ("start", "exam"):
                        named: dict[Any, ast.expr] = {each.arg: each.value for each in keywords}
                        second = next(iter(rest), named.get("student", named.get("paper")))
                        student = _student(second or ast.Constant(""), call == "exam")
                        yield Opening(
                            name, student, call == "exam", "key" in named or len(rest) > 1
                        )


def answer(source: ast.AST | None) -> Answer | None:
    """A literal or arithmetic on literals, or the handout's blank. None if it is anything else."""
    if isinstance(source, ast.FunctionDef):
        return BLANK if all(map(_does_nothing, source.body)) else None
    with suppress(*MALFORMED, ArithmeticError):
        return observe(_value(source))
    return None


def _student(node: ast.expr, is_exam: bool) -> str | None:
    with suppress(*MALFORMED):
        value = ast.literal_eval(node)
        return normal_id(json.loads(value)["drawn_for"] if is_exam else value)
    return None


def _value(node: ast.AST | None) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Tuple(items) | ast.List(items):
            return [_value(item) for item in items]
        case ast.UnaryOp(sign, operand):
            return OPERATORS[type(sign)](_number(operand))
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](_number(left), _number(right))
    raise ValueError("not a literal")


def _number(node: ast.AST) -> float:
    """A float, so that no power can take long."""
    if not isinstance(value := _value(node), int | float):
        raise TypeError("not a number")
    return float(value)


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Return(ast.Constant(value)):
            return value is ...
    return False
