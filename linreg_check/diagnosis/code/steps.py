"""Edits that put in a step which was left out."""

import ast
from collections.abc import Iterator
from typing import Any

from . import kinds
from .edits import Edit
from .kinds import Kind
from .trees import called, is_length, library, replaced
from .vocabulary import Seen, Vocabulary

FACTORS = [2, 100, 10, 1000]
Step = tuple[Kind, object, ast.expr, float]  # with its label, its new code and its extra cost


def missing_at(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Edit]:
    if not (seen := words.seen.get(node)):
        return
    steps = list(_on_data(node, parent, words)) if seen.shape != () else []
    if seen.shape is not None:
        steps += [*_on_numbers(node, seen, words), *_in_arithmetic(node, parent, seen, words)]
    for kind, label, new, extra in steps:
        # The same step may be missing from every use of one name, or from each of several arrays.
        alike = getattr(node, "id", None) if kind not in (kinds.SELECTION, kinds.CENTRING) else None
        yield Edit(kind, node, {node: new}, (label, alike), extra)


def _on_data(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Step]:
    for index in words.selections(node):
        label, beside = ast.dump(index), ast.iter_child_nodes(parent)
        is_odd_one = any(
            isinstance(n, ast.Subscript) and ast.dump(n.slice) == label for n in beside
        )
        yield (
            kinds.SELECTION,
            label,
            ast.Subscript(node, index, ast.Load()),
            -0.6 if is_odd_one else 0,
        )
    for call, inner in words.treatments(node):
        yield kinds.TREATMENT, called(call), replaced(call, {inner: node}), 0


def _on_numbers(node: ast.expr, seen: Seen, words: Vocabulary) -> Iterator[Step]:
    dimensions, calls = len(seen.shape or ()), ["log", "exp"] * words.mentions_logarithms
    if seen.lowest < 0:
        yield kinds.ABSOLUTE, "abs", library("abs", node), 0
    else:
        yield kinds.ROOT, "sqrt", library("sqrt", node), 0
    if seen.lowest >= 0 and seen.highest <= 1:
        yield kinds.COMPLEMENT, "rest", ast.BinOp(ast.Constant(1), ast.Sub(), node), 0
    yield kinds.SQUARE, "square", _by(node, ast.Pow, 2), 0
    if dimensions:
        calls += ["sum", "mean", "sort"] + ["ravel", "transpose"] * (dimensions > 1)
        yield kinds.CENTRING, "centre", _by(node, ast.Sub, library("mean", node)), 0
    if dimensions and max(seen.shape or ()) <= 5:
        for position in (0, 1):
            yield kinds.PART, position, ast.Subscript(node, ast.Constant(position), ast.Load()), 0
    for function in calls:
        yield kinds.MISSING_CALLS[function], function, library(function, node), 0


def _in_arithmetic(
    node: ast.expr, parent: ast.AST, seen: Seen, words: Vocabulary
) -> Iterator[Step]:
    """A factor is tried on a whole product and a term on a whole sum, not on each of its parts."""
    around = parent.op if isinstance(parent, ast.BinOp) else None
    operands = list(words.operands(node))
    is_count = is_length(node) or getattr(node, "id", "") == "n"
    is_a_bound = isinstance(parent, ast.Call) and called(parent) in ("range", "arange")
    if not isinstance(around, ast.Mult | ast.Div):
        yield kinds.SIGN, "minus", ast.UnaryOp(ast.USub(), node), 0.4
        yield kinds.UPSIDE_DOWN, "over", ast.BinOp(ast.Constant(1), ast.Div(), node), 0.9
        for scale in (ast.Mult, ast.Div):
            for i, factor in enumerate(FACTORS):
                yield kinds.FACTOR, (scale, factor), _by(node, scale, factor), 0.15 * i
            for label, other in operands:
                yield kinds.MISSING_FACTOR, (scale, label), _by(node, scale, other), 0
    if not isinstance(around, ast.Add | ast.Sub):
        for shift in (ast.Sub, ast.Add):
            for amount in (1, 2) if not seen.shape else (1,):
                is_likely = (is_count and shift is ast.Sub) or (is_a_bound and amount == 1)
                extra = -0.4 if is_likely else 0.3 * (amount - 1)
                yield kinds.COUNT, (shift, amount), _by(node, shift, amount), extra
            for label, other in operands:
                yield kinds.MISSING_TERM, (shift, label), _by(node, shift, other), 0


def _by(node: ast.expr, operator: type, other: Any) -> ast.expr:
    return ast.BinOp(
        node, operator(), other if isinstance(other, ast.expr) else ast.Constant(other)
    )
