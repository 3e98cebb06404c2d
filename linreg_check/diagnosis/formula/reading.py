"""Read a question's formula out of its key, so that an author has nothing more to write.

The key's function is run step by step, on the student's data and on a shaken copy. Arithmetic
becomes terms. Any other step becomes a leaf, unless its value is that of a known quantity.
"""

from __future__ import annotations

import ast
import copy
import inspect
import operator
import textwrap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import linreg_helpers as lr

from ...compare import numbers
from ...key import Expected, Question
from ...paper import stream
from ..problem import Problem
from .quantities import Quantities
from .terms import FUNCTIONS, Term, apply, leaf, number, sqrt, total

MOST_ROWS = 1000
MOST_COLUMNS = 3  # of a table whose pairs of columns are all tried
ARITHMETIC: dict[type, tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.Pow: ("**", operator.pow),
}
UNCHANGED = {"array", "asarray", "float", "list", "to_numpy", "tuple"}
STATISTICS = {"corrcoef", "cov", "polyfit", "std", "var"}
SCORES = {"mae", "mse", "r_squared", "rmse"}


class Read(NamedTuple):
    """What an expression gave on each copy of the data, and its term if it gave numbers."""

    value: Any
    twin: Any
    term: Term | None


@dataclass
class Scope:
    values: dict[str, Any]
    twins: dict[str, Any]
    reads: dict[str, Read] = field(default_factory=dict)

    def bind(self, name: str, read: Read) -> None:
        self.values[name], self.twins[name], self.reads[name] = read.value, read.twin, read


def formula(problem: Problem) -> tuple[Term, Quantities]:
    """The right answer as a tree. Where the key cannot be followed, it is a single leaf."""
    tables = [name for name in problem.inputs if problem.question.kind == "value"]
    # A table of row numbers, say, cannot be shaken.
    for still in [None, *tables]:
        with suppress(Exception):
            reader = _Reader(problem, [name for name in tables if name != still])
            root = reader.answer(problem.question).term
            if root and np.allclose(root.value, problem.right, 1e-9, 1e-12):
                return root, reader.quantities
    return leaf(problem.right, problem.right), Quantities()


class _Reader:
    def __init__(self, problem: Problem, shaken: list[str]) -> None:
        self.problem, self.quantities = problem, Quantities()
        self.known: dict[str, Read] = {}
        self.scopes: dict[int, Scope] = {}  # by their values, which inner functions have as globals
        arguments: list[Term] = []
        for name, value in problem.inputs.items():
            value, twin, term = copy.deepcopy(value), copy.deepcopy(value), None
            if hasattr(value, "columns"):
                twin = _shaken(value) if name in shaken else twin
                columns = self.quantities.add_table(value, twin)
                self.quantities.add_pairs(columns if len(columns) <= MOST_COLUMNS else [])
            elif _is_numbers(value):
                term = self.quantities.add_argument(name, value, arguments)
            self.known[name] = Read(value, twin, term)

    def answer(self, question: Question) -> Read:
        names = question.needs if question.kind == "value" else list(self.known)
        for name in set(names) - set(self.known):
            value, twin, term = self.answer(self.problem.paper.key.questions[name])
            if term:
                term.name = term.name or f"`{name}`"
                term.is_earlier = True
            self.known[name] = Read(value, twin, term)
        arguments = [self.known[name] for name in names]
        try:
            read = self._run(question.solve, question.solve, arguments)
        except (OSError, SyntaxError, NotImplementedError):
            value, twin = (question.expected(*(a[i] for a in arguments)) for i in (0, 1))
            read = Read(value, twin, None)
        if isinstance(read.value, Expected):
            read = Read(read.value.right, read.twin.right, None)
        return read if read.term else self._leaf(read.value, read.twin)

    def _run(self, function: Any, twin: Any, arguments: list[Read]) -> Read:
        definition = _definition(function.__code__)
        outer = self.scopes.get(id(function.__globals__))
        scope = Scope(
            dict(function.__globals__), dict(twin.__globals__), dict(outer.reads if outer else {})
        )
        self.scopes[id(scope.values)] = scope
        parameters = list(inspect.signature(function).parameters.values())
        for parameter, argument in zip(parameters, arguments, strict=False):
            scope.bind(parameter.name, argument)
        unfilled = parameters[len(arguments) :]
        for parameter, default in zip(unfilled[::-1], definition.args.defaults[::-1], strict=False):
            scope.bind(parameter.name, self._read(default, outer or scope))
        for statement in definition.body:
            match statement:
                case ast.Return(value) if value:
                    return self._read(_right_answer(value), scope)
                case ast.Assign([ast.Name(name)], value):
                    scope.bind(name, self._read(value, scope))
                case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if all(
                    isinstance(name, ast.Name) for name in names
                ):
                    reads = [self._read(value, scope) for value in values]
                    for target, read in zip(names, reads, strict=True):
                        scope.bind(ast.unparse(target), read)
                case ast.Assign([ast.Tuple(names)], value) if all(
                    isinstance(name, ast.Name) for name in names
                ):
                    items = self._items(self._read(value, scope))
                    for target, read in zip(names, items, strict=True):
                        scope.bind(ast.unparse(target), read)
                case _:
                    code = _compiled(statement, function.__code__.co_filename)
                    exec(code, scope.values)
                    exec(code, scope.twins)
                    if not isinstance(statement, ast.FunctionDef):
                        for name in code.co_names:
                            scope.reads.pop(name, None)
        raise NotImplementedError

    def _read(self, node: ast.expr, scope: Scope) -> Read:
        match node:
            case ast.Constant(int(value) | float(value)):
                return Read(value, value, number(value))
            case ast.Name(name) if name in scope.reads:
                return scope.reads[name]
            case ast.UnaryOp(ast.USub(), operand):
                a = self._read(operand, scope)
                return self._made(-a.value, -a.twin, "negative", a)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                a, b = self._read(left, scope), self._read(right, scope)
                symbol, work = ARITHMETIC[type(op)]
                value, twin = work(a.value, b.value), work(a.twin, b.twin)
                if symbol == "**" and isinstance(b.value, float) and b.value == 0.5:
                    return self._made(value, twin, "sqrt", a)
                if symbol == "**" and a.term and isinstance(right, ast.UnaryOp):  # as on paper
                    bottom = sqrt(a.term) if b.value == -0.5 else a.term**-b.value
                    return self._checked(value, twin, 1 / bottom)
                return self._made(value, twin, symbol, a, b)
            case ast.BinOp(left, ast.MatMult(), right):
                a, b = self._read(left, scope), self._read(right, scope)
                value, twin = a.value @ b.value, a.twin @ b.twin
                if a.term and b.term:
                    products = a.term**2 if a.term is b.term else a.term * b.term
                    return self._checked(value, twin, total(products))
                return self._leaf(value, twin)
            case ast.Tuple(items) | ast.List(items) if not _has_star(items):
                reads = [self._read(item, scope) for item in items]
                build = tuple if isinstance(node, ast.Tuple) else list
                both = [build(read[i] for read in reads) for i in (0, 1)]
                return self._made(both[0], both[1], "list", *reads)
            case ast.Attribute(owner, name):
                a = self._read(owner, scope)
                return self._leaf(getattr(a.value, name), getattr(a.twin, name))
            case ast.Subscript(owner, index):
                a, code = self._read(owner, scope), _compiled(index)
                place = eval(code, scope.values)
                if (
                    isinstance(place, int)
                    and a.term
                    and a.term.operation == "list"
                    and np.ndim(a.value) == 1
                ):
                    return self._items(a)[place]
                return self._leaf(a.value[place], a.twin[eval(code, scope.twins)])
            case ast.Call(_, arguments, keywords) if not _has_star(arguments + keywords):
                return self._call(node, scope)
        code = _compiled(node)
        return self._leaf(eval(code, scope.values), eval(code, scope.twins))

    def _call(self, node: ast.Call, scope: Scope) -> Read:
        arguments = [self._read(each, scope) for each in node.args]
        if isinstance(node.func, ast.Attribute):
            owner = self._read(node.func.value, scope)
            functions = [getattr(each, node.func.attr) for each in owner[:2]]
        else:
            owner, functions = Read(None, None, None), list(self._read(node.func, scope)[:2])
        function = functions[0]
        if self._is_the_keys(function) and not node.keywords:
            with suppress(OSError, SyntaxError, NotImplementedError):
                return self._run(function, functions[1], arguments)
        options = {str(each.arg): self._read(each.value, scope) for each in node.keywords}
        value, twin = (
            functions[i](*(a[i] for a in arguments), **{k: v[i] for k, v in options.items()})
            for i in (0, 1)
        )
        name = getattr(function, "__name__", "")
        self._meet(function, owner, arguments)
        if isinstance(value, lr.Model) and value.x.shape[1] > 2:
            self.quantities.of_model(value, twin)
        operands = [owner] if owner.term else arguments
        if name == "hypot" and (a := arguments[0].term) and (b := arguments[1].term):
            return self._checked(value, twin, sqrt(a**2 + b**2))
        if len(operands) == 1 and (term := operands[0].term):
            if name in UNCHANGED:
                return Read(value, twin, term)
            if shape := self._shapes(term).get(name):
                return self._checked(value, twin, shape())
        return self._leaf(value, twin)

    def _shapes(self, term: Term) -> dict[str, Callable[[], Term]]:
        shapes: dict[str, Callable[[], Term]] = {
            "sqrt": lambda: sqrt(term),
            "square": lambda: term**2,
            "absolute": lambda: apply("abs", term),
            **{name: partial(apply, name, term) for name in FUNCTIONS},
        }
        if np.ndim(term.value):
            shapes["sum"] = lambda: total(term)
            shapes["norm"] = lambda: sqrt(total(term**2))
            shapes["mean"] = lambda: self.quantities.mean(term)
            shapes["len"] = lambda: self.quantities.counts(term)["n"]
        return shapes

    def _meet(self, function: Any, owner: Read, arguments: list[Read]) -> None:
        """A library is given some columns, so what can be worked out from them is worth knowing."""
        quantities, name = self.quantities, getattr(function, "__name__", "")
        if isinstance(owner.value, lr.Model) and arguments and arguments[0].term:
            xs, ys = (self._columns(*(getattr(m, part) for m in owner[:2])) for part in "xy")
            if len(xs) == 1:
                quantities.at(xs[0], ys[0], arguments[0].term)
            return
        is_helper = str(getattr(function, "__module__", "")).startswith("linreg_helpers")
        if name == "mean" or not (is_helper or name in STATISTICS):
            return
        columns = [owner.term] if owner.term else []
        for value, twin, term in arguments[:2]:
            columns += [term] if term else self._columns(value, twin)
        columns = [each for each in columns if np.ndim(each.value) == 1]
        match columns:
            case [x]:
                quantities.of_column(x)
            case [x, y] if len(x.value) == len(y.value):
                (quantities.of_errors if name in SCORES else quantities.of_pair)(x, y)
            case [x1, x2, y]:
                quantities.of_two_predictors(x1, x2, y)

    def _columns(self, value: Any, twin: Any) -> list[Term]:
        with suppress(TypeError, ValueError):
            both = (np.atleast_2d(np.asarray(each, float).T) for each in (value, twin))
            return [self.quantities.recognised(leaf(*two)) for two in zip(*both, strict=True)]
        return []

    def _is_the_keys(self, function: Any) -> bool:
        return (
            isinstance(function, FunctionType)
            and function.__closure__ is None
            and function.__code__.co_filename == self.problem.question.solve.__code__.co_filename
        )

    def _items(self, read: Read) -> list[Read]:
        pairs = list(zip(read.value, read.twin, strict=True))
        if read.term and read.term.operation == "list":
            return [Read(*two, part) for two, part in zip(pairs, read.term.parts, strict=True)]
        return [self._leaf(*two) for two in pairs]

    def _made(self, value: Any, twin: Any, operation: str, *operands: Read) -> Read:
        parts = [operand.term for operand in operands if operand.term]
        if len(parts) < len(operands) or (
            operation == "list" and any(np.ndim(p.value) for p in parts)
        ):
            return self._leaf(value, twin)
        return self._checked(value, twin, apply(operation, *parts))

    def _checked(self, value: Any, twin: Any, term: Term) -> Read:
        """The term, if it does what Python did: `+` also joins lists, for one."""
        with suppress(ValueError):
            if _is_numbers(value) and np.allclose(term.value, numbers(value), 1e-9, 1e-12):
                known = self.quantities.recognised(term)
                # A question that builds on an earlier answer has a route of its own.
                if known is not term and _earlier(term) - _earlier(known):
                    known = replace(known, operation="routes", parts=(term, known))
                return Read(value, twin, known)
        return self._leaf(value, twin)

    def _leaf(self, value: Any, twin: Any) -> Read:
        if not (_is_numbers(value) and _is_numbers(twin)):
            return Read(value, twin, None)
        return Read(value, twin, self.quantities.recognised(leaf(numbers(value), numbers(twin))))


def _earlier(term: Term) -> set[Term]:
    return {each for each in term.walk(set()) if each.is_earlier}


def _is_numbers(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and all(_is_numbers(item) and not np.ndim(item) for item in value)
    if isinstance(value, np.ndarray | np.generic | pd.Series):
        is_flat = sum(length > 1 for length in value.shape) <= 1
        return value.dtype.kind in "fiub" and is_flat and 0 < value.size <= MOST_ROWS
    return isinstance(value, int | float)


def _shaken(table: Any) -> Any:
    draw, twin = stream("twin"), table.copy()
    for name, dtype in table.dtypes.items():
        if dtype.kind in "fiu":
            values = table[name].to_numpy(float)
            twin[name] = values + (np.abs(values) + 1) * draw.uniform(0.001, 0.01, len(values))
    return twin


def _right_answer(node: ast.expr) -> ast.expr:
    """The first argument of `expect(...)`, whatever is chained after it."""
    call = node
    while isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        call = call.func.value
    match call:
        case ast.Call(ast.Name("expect"), [right, *_]):
            return right
    return node


def _has_star(nodes: Any) -> bool:
    return any(isinstance(n, ast.Starred) or getattr(n, "arg", "") is None for n in nodes)


@lru_cache(maxsize=256)
def _definition(code: CodeType) -> ast.FunctionDef:
    lines, first = inspect.getsourcelines(code)
    node = ast.parse("\n" * (first - 1) + textwrap.dedent("".join(lines))).body[0]
    if not isinstance(node, ast.FunctionDef) or node.name != code.co_name or node.args.vararg:
        raise NotImplementedError
    return node


@lru_cache(maxsize=4096)
def _compiled(node: ast.expr | ast.stmt, file: str = "<key>") -> CodeType:
    if isinstance(node, ast.stmt):
        return compile(ast.Module([node], []), file, "exec")
    return compile(ast.Expression(node), file, "eval")
