"""Every small change to a piece of code that might undo a slip."""

import ast
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any, NamedTuple

from ...statements import names_used
from . import kinds
from .kinds import Kind
from .trees import (
    RANK,
    applied,
    but,
    called,
    chain,
    is_length,
    joined,
    library,
    name,
    root,
    subject,
)
from .vocabulary import Vocabulary

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div, ast.Mult],
    ast.Mult: [ast.Div, ast.Pow, ast.Add, ast.MatMult, ast.Sub],
    ast.Div: [ast.Mult, ast.FloorDiv, ast.Sub],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv, ast.Div],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
# Without its brackets, each of these is an endless sequence, which NumPy reads until memory ends.
TAKE_ANY_INDEX = {"r_", "c_", "s_", "index_exp", "mgrid", "ogrid"}


class Edit(NamedTuple):
    kind: Kind
    at: ast.AST  # what the student is asked to look at
    changes: dict[ast.AST, Any]
    label: object = None  # edits with the same label undo the same slip, made in several places
    extra: float = 0  # added to the kind's cost


def in_expression(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Edit]:
    is_callee = isinstance(parent, ast.Call) and parent.func is node
    if is_callee or (root(node) in words.modules and isinstance(node, ast.Name | ast.Attribute)):
        return
    if isinstance(getattr(node, "ctx", None), ast.Store):
        if isinstance(node, ast.Tuple | ast.List):
            yield from _reordered(node, "elts", kinds.UNPACKING)
        return
    match node:
        case ast.BinOp():
            yield from _arithmetic(node, parent, words)
        case ast.BoolOp(op):
            yield Edit(kinds.LOGIC, node, {node: but(node, op=OPERATORS[type(op)][0]())})
        case ast.UnaryOp(op, operand):
            kind = kinds.SIGN if isinstance(op, ast.USub) else kinds.LOGIC
            yield Edit(kind, node, {node: operand}, ("unary", type(op)))
        case ast.Compare():
            yield from _comparison(node)
        case ast.Call():
            yield from _call(node, words)
        case ast.Attribute(owner, "size"):
            yield Edit(kinds.SIZE, node, {node: ast.Call(name("len"), [owner], [])}, "size")
        case ast.Attribute(_, attribute):
            for other in words.like_attribute(attribute):
                yield Edit(kinds.ATTRIBUTE, node, {node: but(node, attr=other)}, (attribute, other))
        case ast.Subscript():
            yield from _subscript(node)
        case ast.Name(old):
            for new, extra in words.like_name(old, node):
                yield Edit(kinds.NAME, node, {node: name(new)}, (old, new), extra)
        case ast.Constant(value):
            yield from _constant(node, value, parent, words)
        case ast.Tuple() | ast.List():
            yield from _collection(node, words)


def in_block(owner: Any, part: str) -> Iterator[Edit]:
    """Changes to whole statements, in the body of a function, a loop or the cell."""
    body: list[Any] = getattr(owner, part)

    def put(kind: Kind, at: ast.AST, start: int, end: int, *new: ast.stmt) -> Edit:
        return Edit(kind, at, {owner: but(owner, **{part: [*body[:start], *new, *body[end:]]})})

    for i, line in enumerate(body):
        match line:
            case ast.For(body=inner) | ast.While(body=inner) | ast.If(body=inner):
                for k in range(1, len(inner)):
                    out = but(line, body=inner[:-k]), *inner[-k:]
                    yield put(kinds.INDENTATION, inner[-k], i, i + 1, *out)
                    rest = but(line, body=[*inner[: k - 1], *inner[k:]])
                    yield put(kinds.PLACE, inner[k - 1], i, i + 1, inner[k - 1], rest)
                for end in range(i + 2, min(i + 4, len(body)) + 1):
                    longer = but(line, body=[*inner, *body[i + 1 : end]])
                    yield put(kinds.INDENTATION, body[i + 1], i, end, longer)
                for start in range(max(i - 3, 0), i):
                    longer = but(line, body=[*body[start:i], *inner])
                    yield put(kinds.PLACE, body[start], start, i + 1, longer)
            case ast.AugAssign(target, op, value):
                yield Edit(kinds.UPDATE, line, {line: ast.Assign([target], value)})
                for other in OPERATORS.get(type(op), [])[:1]:
                    yield Edit(
                        kinds.OPERATOR, line, {line: but(line, op=other())}, (type(op), other)
                    )
            case ast.Assign([ast.Name() as target], value):
                for other in (
                    (ast.Add, ast.Sub) if isinstance(owner, ast.For | ast.While | ast.If) else ()
                ):
                    yield Edit(
                        kinds.UPDATE, line, {line: ast.AugAssign(target, other(), value)}, other
                    )
            case ast.Expr(ast.Call(function, arguments) as value):
                for kept in {root(function), *map(root, arguments[:1])} - {""}:
                    new = ast.Assign([ast.Name(kept, ast.Store())], value)
                    yield Edit(kinds.NOT_KEPT, line, {line: new}, called(value))
        if isinstance(line, ast.Assign | ast.AugAssign | ast.Expr):
            remade = {root(target) for target in getattr(line, "targets", ())} & names_used(line)
            yield Edit(kinds.EXTRA_LINE, line, {line: ast.Pass()}, extra=-0.18 * bool(remade))
            if i + 1 < len(body) and isinstance(body[i + 1], ast.Assign | ast.AugAssign):
                yield put(kinds.LINE_ORDER, line, i, i + 2, body[i + 1], line)


def _arithmetic(node: ast.BinOp, parent: ast.AST, words: Vocabulary) -> Iterator[Edit]:
    left, op, right = node.left, node.op, node.right
    for rank, other in enumerate(OPERATORS.get(type(op), [])):
        kind = kinds.LOGIC if isinstance(op, ast.BitAnd | ast.BitOr) else kinds.OPERATOR
        if other not in (ast.Add, ast.Sub) and getattr(right, "value", None) == 1:
            continue  # times 1 is a roundabout way to drop a term
        is_square = other is ast.Pow and isinstance(right, ast.Constant)
        extra = 0 if is_square else 0.15 * rank
        yield Edit(kind, node, {node: but(node, op=other())}, (type(op), other), extra)
    if isinstance(op, ast.Sub | ast.Div | ast.Pow | ast.MatMult):
        kind = kinds.UPSIDE_DOWN if isinstance(op, ast.Div) else kinds.BACKWARDS
        yield Edit(kind, node, {node: but(node, left=right, right=left)}, type(op))
    if isinstance(op, ast.Pow):
        yield Edit(kinds.POWER, node, {node: left}, "power")
    else:
        yield Edit(kinds.EXTRA_TERM, node, {node: left}, ("without", ast.dump(right)))
        yield Edit(kinds.EXTRA_TERM, node, {node: right}, ("without", ast.dump(left)))
    if type(op) in RANK:
        for new in _regrouped(node, parent, words):
            yield Edit(
                kinds.BRACKETS,
                node,
                {node: new},
                ("brackets", type(op), type(getattr(new, "op", None))),
            )
    operands, operators = chain(node)
    if isinstance(op, ast.BitXor):
        powers = [ast.Pow() if isinstance(each, ast.BitXor) else each for each in operators]
        yield Edit(kinds.CARET, node, {node: joined(operands, powers)}, "caret")
        terms, signs = chain(right)
        bracketed = joined([left, *terms], [ast.Pow(), *signs])
        yield Edit(kinds.CARET, node, {node: bracketed}, "caret after a bracket")
    if isinstance(op, ast.Add | ast.Sub | ast.Mult | ast.Div) and 2 < len(operands) < 8:
        for a, b in combinations(operands, 2):
            if type(a) is type(b) and ast.dump(a) != ast.dump(b):
                swapped = [b if each is a else a if each is b else each for each in operands]
                yield Edit(kinds.SWAPPED, node, {node: joined(swapped, operators)})


def _regrouped(node: ast.BinOp, parent: ast.AST, words: Vocabulary) -> Iterator[ast.expr]:
    left, op, right = node.left, node.op, node.right
    if isinstance(left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
    if isinstance(right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
    if isinstance(left, ast.UnaryOp):
        yield but(left, operand=but(node, left=left.operand))
    operands, operators = chain(node)
    is_whole = not isinstance(parent, ast.BinOp) or operands[0] not in chain(parent)[0]
    for i, j in combinations(range(len(operands)), 2) if is_whole and len(operands) > 3 else ():
        beside = [RANK[type(o)] for o in operators[max(i - 1, 0) : i] + operators[j : j + 1]]
        if beside and min(RANK[type(each)] for each in operators[i:j]) <= max(beside):
            inner = joined(operands[i : j + 1], operators[i:j])
            yield joined([*operands[:i], inner, *operands[j + 1 :]], operators[:i] + operators[j:])
    # Arithmetic that is moved inside `len` just vanishes.
    a, b = (None if is_length(side) else subject(side, words.modules) for side in (left, right))
    if a:
        yield applied(left, a, ast.BinOp(a, op, right))
    if b:
        yield applied(right, b, ast.BinOp(left, op, b))
    if a and b:
        yield applied(left, a, ast.BinOp(a, op, b))


def _comparison(node: ast.Compare) -> Iterator[Edit]:
    is_text = any(isinstance(getattr(side, "value", None), str) for side in node.comparators)
    choices = COMPARISONS[-2:] if is_text else COMPARISONS
    for i, op in enumerate(node.ops):
        for other in choices if type(op) in choices else ():
            if other is not type(op):
                ops = [*node.ops[:i], other(), *node.ops[i + 1 :]]
                is_edge = {type(op), other} in ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE})
                kind = kinds.EDGE if is_edge else kinds.COMPARISON
                yield Edit(
                    kind, node, {node: but(node, ops=ops)}, "edge" if is_edge else (type(op), other)
                )


def _call(node: ast.Call, words: Vocabulary) -> Iterator[Edit]:
    function, inner = called(node), subject(node, words.modules)
    for other in words.like_function(function):
        versions = (
            [but(node, func=but(node.func, attr=other))]
            if isinstance(node.func, ast.Attribute)
            else [but(node, func=name(other))]
        )
        if inner and words.needs_numpy(node.func, other):
            versions = [but(library(other, inner), keywords=node.keywords)]
        for new in versions:
            yield Edit(kinds.of_function(function, other), node, {node: new}, (function, other))
    yield from _reordered(node, "args", kinds.ARGUMENT_ORDER)
    for keyword in node.keywords:
        others = [each for each in node.keywords if each is not keyword]
        yield Edit(
            kinds.of_option(keyword.arg), node, {node: but(node, keywords=others)}, keyword.arg
        )
    for option, value in words.options_for(function):
        if option not in (each.arg for each in node.keywords):
            keywords = [*node.keywords, ast.keyword(option, ast.Constant(value))]
            yield Edit(
                kinds.of_option(option), node, {node: but(node, keywords=keywords)}, (option, value)
            )
    if len(node.args) > 1:
        yield Edit(
            kinds.ARGUMENT, node, {node: but(node, args=node.args[:-1])}, (function, "fewer")
        )
    if len(node.args) > 1 and all(isinstance(each, ast.Name) for each in node.args[:2]):
        for pair in words.pairs_like(*map(root, node.args[:2])):
            yield Edit(kinds.DATA, node, dict(zip(node.args, map(name, pair), strict=False)), pair)
    if function in ("max", "min", "maximum", "minimum") and len(node.args) == 2:
        yield Edit(kinds.EXTRA_CALL, node, {node: node.args[1]})
    if not inner:
        return
    kind = kinds.ROUNDING if function in ("round", "around", "int") else kinds.EXTRA_CALL
    yield Edit(kind, node, {node: inner}, ("without", function))
    if isinstance(inner, ast.BinOp):
        for side in ("left", "right"):
            new = but(inner, **{side: applied(node, inner, getattr(inner, side))})
            yield Edit(kinds.BRACKETS, node, {node: new})
        both = {side: applied(node, inner, getattr(inner, side)) for side in ("left", "right")}
        yield Edit(kinds.BRACKETS, node, {node: but(inner, **both)})
    if innermost := subject(inner, words.modules):
        new = applied(inner, innermost, applied(node, inner, innermost))
        yield Edit(kinds.STEP_ORDER, node, {node: new})


def _subscript(node: ast.Subscript) -> Iterator[Edit]:
    if ast.unparse(node.value).rpartition(".")[2] not in TAKE_ANY_INDEX:
        yield Edit(kinds.SELECTION, node, {node: node.value}, ("without", ast.dump(node.slice)))
    if isinstance(node.slice, ast.Name | ast.Constant):
        column = ast.Tuple([ast.Slice(None, None, None), node.slice], ast.Load())
        yield Edit(kinds.COLUMN, node, {node: but(node, slice=column)}, "column")
    if isinstance(node.slice, ast.Name | ast.Compare | ast.BinOp):
        opposite = ast.UnaryOp(ast.Invert(), node.slice)
        yield Edit(kinds.SELECTION, node, {node.slice: opposite}, ("not", ast.dump(node.slice)))
    for index in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
        news: list[ast.expr] = (
            [ast.Slice(index, None, None)] if isinstance(getattr(index, "value", None), int) else []
        )
        if isinstance(index, ast.Slice):
            news = [
                but(index, lower=None),
                but(index, upper=None),
                but(index, lower=index.upper, upper=index.lower),
            ]
            news += [
                but(index, lower=ast.Constant(1), upper=None),
                but(index, lower=ast.Constant(1)),
            ]
            news += [index.lower] if index.lower else []
        for i, new in enumerate(news):
            yield Edit(kinds.SLICE, node, {index: new}, (i, ast.dump(index)))
        if isinstance(index, ast.UnaryOp):
            for position in (0, 2):
                yield Edit(kinds.INDEX, node, {index: ast.Constant(position)})


def _constant(node: ast.expr, value: Any, parent: ast.AST, words: Vocabulary) -> Iterator[Edit]:
    kind = kinds.NUMBER
    if isinstance(value, str):
        kind = kinds.LABEL
    elif isinstance(parent, ast.keyword):
        kind = kinds.of_option(parent.arg)
    elif isinstance(parent, ast.Subscript | ast.Slice) or node in words.indices:
        kind = kinds.INDEX
    elif isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow) and parent.right is node:
        kind = kinds.POWER
    elif isinstance(parent, ast.Call) and called(parent) in ("range", "arange"):
        kind = kinds.RANGE
    if isinstance(parent, ast.Expr):  # a docstring
        return
    for new, extra in words.like_constant(value, is_index=kind is kinds.INDEX):
        if new == 1 and isinstance(getattr(parent, "op", None), ast.Mult | ast.Div):
            extra += 0.2  # dropping the factor says it better
        yield Edit(kind, node, {node: ast.Constant(new)}, (repr(value), repr(new)), extra)
    if kind in (kinds.NUMBER, kinds.RANGE):
        for label, new in words.for_a_typed_number(node):
            is_unused = isinstance(new, ast.Name) and new.id not in words.shapes
            yield Edit(kinds.TYPED, node, {node: new}, (repr(value), label), -0.7 * is_unused)


def _collection(node: Any, words: Vocabulary) -> Iterator[Edit]:
    yield from _reordered(node, "elts", kinds.ORDER)
    values = [getattr(each, "value", None) for each in node.elts]
    for item in node.elts if len(values) < 8 else ():
        yield Edit(
            kinds.ITEMS, node, {node: but(node, elts=[e for e in node.elts if e is not item])}
        )
    if values and all(isinstance(value, str) for value in values):
        for label, _ in words.like_constant(values[0], is_index=False):
            for elts in ([*node.elts, ast.Constant(label)], [ast.Constant(label), *node.elts]):
                yield Edit(
                    kinds.ITEMS,
                    node,
                    {node: but(node, elts=elts)},
                    (len(values), label, elts[0] in node.elts),
                )
    elif len(values) == 2 and all(isinstance(value, int | float) for value in values):
        for ends in words.tails(*values):
            yield Edit(
                kinds.LEVEL, node, {node: but(node, elts=[ast.Constant(end) for end in ends])}
            )


def _reordered(node: Any, part: str, kind: Kind) -> Iterator[Edit]:
    items = getattr(node, part)
    orders = permutations(range(len(items))) if len(items) <= 3 else ()
    for order in list(orders)[1:]:
        yield Edit(
            kind, node, {node: but(node, **{part: [items[i] for i in order]})}, (kind, order)
        )
