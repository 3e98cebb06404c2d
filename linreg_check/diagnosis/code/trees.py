"""Syntax trees, changed without touching the original."""

import ast
from typing import Any

RANK = {ast.BitXor: 0, ast.Add: 1, ast.Sub: 1, ast.Pow: 3}
RANK |= dict.fromkeys([ast.Mult, ast.Div, ast.FloorDiv, ast.MatMult, ast.Mod], 2)
Chain = tuple[list[ast.expr], list[ast.operator]]


def replaced(node: Any, changes: dict[ast.AST, Any]) -> Any:
    """The tree with these nodes replaced. What does not change is shared. Uses up `changes`."""
    if not changes:
        return node
    if isinstance(node, list):
        items = [replaced(item, changes) for item in node]
        return node if all(a is b for a, b in zip(items, node, strict=True)) else items
    if not isinstance(node, ast.AST):
        return node
    node = changes.pop(node, node)
    fields = {name: replaced(old, changes) for name, old in ast.iter_fields(node)}
    return (
        node if all(new is getattr(node, k) for k, new in fields.items()) else but(node, **fields)
    )


def but(node: Any, **fields: Any) -> Any:
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def name(text: str) -> ast.Name:
    return ast.Name(text, ast.Load())


def library(function: str, *arguments: ast.expr) -> ast.Call:
    """A call of NumPy's, whatever the student has imported."""
    return ast.Call(ast.Attribute(name("__numpy__"), function, ast.Load()), list(arguments), [])


def called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def is_length(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and called(node) == "len"


def subject(node: ast.AST, modules: set[str]) -> ast.expr | None:
    """The `a` of `f(a, ...)` or of `a.f(...)`."""
    if not isinstance(node, ast.Call):
        return None
    if isinstance(node.func, ast.Attribute) and root(node.func) not in modules:
        return node.func.value
    if isinstance(node.func, ast.Attribute) and not isinstance(
        node.func.value, ast.Name | ast.Attribute
    ):
        return node.func.value
    return node.args[0] if node.args else None


def applied(call: Any, old: ast.expr, new: ast.expr) -> Any:
    """The same call, on another subject."""
    return replaced(call, {old: new}) if old is not new else call


def root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")


def chain(node: ast.expr) -> Chain:
    """The operands and operators of some arithmetic, as written. A bracket is one operand."""
    if not isinstance(node, ast.BinOp) or type(node.op) not in RANK:
        return [node], []
    rank = RANK[type(node.op)]

    def side(child: ast.expr, may_tie: bool) -> Chain:
        inner = RANK.get(type(child.op), -1) if isinstance(child, ast.BinOp) else -1
        return chain(child) if inner > rank or (may_tie and inner == rank) else ([child], [])

    left, right = side(node.left, True), side(node.right, False)
    return left[0] + right[0], [*left[1], node.op, *right[1]]


def joined(operands: list[ast.expr], operators: list[ast.operator]) -> ast.expr:
    if not operators:
        return operands[0]
    at = min(range(len(operators)), key=lambda i: (RANK[type(operators[i])], -i))
    left, right = (operands[: at + 1], operators[:at]), (operands[at + 1 :], operators[at + 1 :])
    return ast.BinOp(joined(*left), operators[at], joined(*right))
