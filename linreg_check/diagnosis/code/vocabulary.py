"""What a student might have meant, in place of a name, a function or a constant."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from linreg_helpers.inputs import Floats

from ..problem import Problem
from .seal import LARGEST_COUNT, Inert
from .trees import called, name, root, subject

NEIGHBOURS = [
    ["sum", "mean", "median", "len"],
    ["var", "std", "mean"],
    ["min", "max", "mean"],
    ["argmin", "argmax", "min", "max"],
    ["idxmin", "idxmax"],
    ["minimum", "maximum"],
    ["any", "all", "sum"],
    ["sqrt", "square", "abs"],
    ["log", "log10", "log2", "log1p", "exp"],
    ["cov", "corrcoef"],
    ["cov", "corr"],
    ["covariance", "correlation"],
    ["sort", "argsort"],
    ["quantile", "percentile"],
    ["ppf", "cdf", "sf", "isf", "pdf"],
    ["mse", "rmse", "mae", "r_squared"],
    ["mean_interval", "prediction_interval"],
    ["transform", "fit_transform"],
    ["isna", "notna"],
    ["isnull", "notnull"],
    ["count", "sum"],
    ["ones", "zeros"],
    ["column_stack", "vstack", "hstack"],
    ["logical_and", "logical_or"],
    ["Ridge", "Lasso"],
    ["int", "float"],
    ["append", "extend"],
]
ATTRIBUTES = [
    ["slope", "intercept"],
    ["rss", "rse", "r_squared"],
    ["residuals", "fitted", "leverage"],
    ["coefficients", "standard_errors", "t_values", "p_values"],
    ["n", "degrees_of_freedom"],
    ["coef_", "intercept_"],
    ["loc", "iloc"],
    ["stderr", "intercept_stderr", "rvalue", "pvalue", "slope"],
]
TEXTS = [["", ".", ","], ["mean", "median", "sum"], ["neg_mean_squared_error", "r2"]]
BUILT_IN = {"len", "int", "float", "Ridge", "Lasso"}
LEVELS = [0.975, 0.95, 0.025, 0.05, 0.9, 0.8]
MOST_LABELS = 12


@dataclass
class Seen:
    """What an expression came to when the program ran. Only numbers have a shape."""

    looks: int = 0
    shape: tuple[int, ...] | None = None
    lowest: float = 0
    highest: float = 0
    first: Floats | None = None

    def add(self, value: Any) -> None:
        self.looks += 1
        if (
            isinstance(value, int | float | list | tuple | np.number | np.bool_)
            or _sort(value) == "array"
        ):
            with suppress(TypeError, ValueError):
                array = np.asarray(value, float)
                self.lowest = min(self.lowest, array.min())
                self.highest, self.shape = max(self.highest, array.max()), array.shape
                self.first = array.squeeze().copy() if self.looks == 1 else self.first


class Vocabulary:
    def __init__(
        self,
        problem: Problem,
        program: ast.Module,
        values: Mapping[str, Any],
        seen: Mapping[ast.AST, Seen],
    ) -> None:
        self.seen = seen
        self.shapes = {
            node.id: each.shape for node, each in seen.items() if isinstance(node, ast.Name)
        }
        self.modules = {k for k, value in values.items() if isinstance(value, ModuleType | Inert)}
        self.values = {k: v for k, v in values.items() if _sort(v) and not k.startswith("_")}
        self.values.pop(problem.question.name, None)
        constants = list(_constants(problem.question.solve, set()))
        self.numbers = list(dict.fromkeys(c for c in constants if type(c) in (int, float)))[:20]
        self.labels = _labels(problem, values)
        self.nodes = list(ast.walk(program))
        typed = {node.value for node in self.nodes if isinstance(node, ast.Constant)}
        self.missing = set(self.numbers) - typed
        self.mentions_logarithms = any(
            re.match("log|exp", called(n)) for n in self.nodes if isinstance(n, ast.Call)
        )
        subscripts = [node for node in self.nodes if isinstance(node, ast.Subscript)]
        self.indices = {item for node in subscripts for item in getattr(node.slice, "elts", ())}
        self.scopes: dict[ast.AST, ast.AST] = {}  # the function or statement that each node is in
        self.locals: dict[ast.AST, list[str]] = {}
        for statement in program.body:
            inside = list(ast.walk(statement))
            self.scopes |= dict.fromkeys(inside, statement)
            arguments = [node.arg for node in inside if isinstance(node, ast.arg)]
            stored = [
                n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            ]
            is_simple = isinstance(statement, ast.Assign) and not any(
                isinstance(n, ast.comprehension) for n in inside
            )
            self.locals[statement] = [] if is_simple else list(dict.fromkeys(arguments + stored))

    def like_function(self, function: str) -> list[str]:
        return _beside(function, NEIGHBOURS)

    def needs_numpy(self, function: ast.expr, other: str) -> bool:
        """Whether the other function is not to be found where this one was."""
        return (
            other not in BUILT_IN
            and (isinstance(function, ast.Name) or other == "median")
            and hasattr(np, other)
        )

    def like_attribute(self, attribute: str) -> list[str]:
        return _beside(attribute, [*ATTRIBUTES, *self.labels])

    def like_name(self, old: str, node: ast.AST) -> Iterator[tuple[str, float]]:
        scope = self.scopes[node]
        own = self.locals[scope]
        for new in (each for each in own if each not in (old, "_")):
            shapes = self.shapes.get(old), self.shapes.get(new)
            if new not in self.shapes:  # a name that is set and never used was meant for something
                yield new, -0.1
            elif (shapes[0] is None) == (shapes[1] is None):
                yield new, 0 if len(shapes[0] or ()) == len(shapes[1] or ()) else 0.6
        if old in self.values and not (isinstance(scope, ast.FunctionDef) and old in own):
            for new, value in self.values.items():
                if new != old and new not in own and _sort(value) == _sort(self.values[old]):
                    is_alike = (
                        np.shape(value) == np.shape(self.values[old])
                        if _sort(value) == "array"
                        else True
                    )
                    yield new, 0.05 if is_alike else 0.15

    def are_alike(self, one: str, other: str) -> bool:
        """Whether these are two columns of one table, or the names of two arrays of one shape."""
        shape = self.shapes.get(one)
        return other in _beside(one, self.labels) or bool(shape and shape == self.shapes.get(other))

    def pairs_like(self, *old: str) -> Iterator[tuple[str, str]]:
        arrays = {k: v for k, v in self.values.items() if _sort(v) == "array"}
        if all(each in arrays for each in old):
            for a, b in permutations(list(arrays)[-12:], 2):
                if a != old[0] and b != old[1] and len(arrays[a]) == len(arrays[b]):
                    yield a, b

    def like_constant(self, value: Any, is_index: bool) -> Iterator[tuple[Any, float]]:
        if isinstance(value, bool):
            yield not value, 0
        elif isinstance(value, str):
            yield from ((label, 0) for label in _beside(value, [*self.labels, *TEXTS]))
        elif isinstance(value, int | float):
            near = [value - 1, value + 1] if isinstance(value, int) else []
            groups: list[list[Any]]
            if is_index:
                groups = [
                    near,
                    [value + 2, value - 2, *(n for n in self.numbers if type(n) is int)],
                ]
            else:
                levels = [*LEVELS, 1 - value] if 0 < value < 1 else []
                scaled = [value * 10, value / 10, value * 100, value / 100, value * 2, value / 2]
                groups = [[*near, *self.numbers, *levels], [*scaled, 1, 2, 0.5, 0, value + 1]]
            seen = {value}
            for extra, group in zip((0, 0.4), groups, strict=True):
                for new in group:
                    if new not in seen and abs(new) <= LARGEST_COUNT:
                        seen.add(new)
                        # The question has a number that the code lacks, and the reverse.
                        is_astray = new in self.missing and value not in (*self.numbers, 0, 1, 2)
                        yield new, -0.5 if is_astray else extra

    def tails(self, low: Any, high: Any) -> Iterator[tuple[float, float]]:
        """Other pairs of quantiles."""
        if low + high in (1, 100) or 0 <= low < high <= 1:
            for tail in (0.025, 0.05, 0.1, 0.005):
                yield from ((tail, 1 - tail), (100 * tail, 100 - 100 * tail))

    def options_for(self, function: str) -> Iterator[tuple[str, Any]]:
        if function in ("var", "std", "cov"):
            yield from (("ddof", ddof) for ddof in (0, 1, 2))
        if function in ("sum", "mean", "min", "max", "any", "all", "std", "argmin", "argmax"):
            yield from (("axis", axis) for axis in (0, 1))
        if function in ("Ridge", "Lasso"):
            yield from (("alpha", alpha) for alpha in self.numbers)
        if function.endswith(("interval", "intervals", "t_star")):
            yield from (("level", level) for level in self.numbers if 0 < level < 1)
        if function == "between":
            yield "inclusive", "both"

    def for_a_typed_number(self, node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
        for label, other in self.operands(node):
            yield label, other
            for less in (1, 2) if label.startswith("len") else ():
                yield f"{label} - {less}", ast.BinOp(other, ast.Sub(), ast.Constant(less))

    def operands(self, node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
        """The values at hand where this node stands."""
        scope = self.scopes[node]
        own = self.locals[scope]
        if not isinstance(scope, ast.FunctionDef):
            used = {each.id for each in self.nodes if isinstance(each, ast.Name)}
            own = own + [k for k, v in self.values.items() if k in used and _sort(v) != "table"]
        for each in own[:1]:
            yield f"len({each})", ast.Call(name("len"), [name(each)], [])
        yield from ((each, name(each)) for each in dict.fromkeys(own))

    def selections(self, node: ast.expr) -> Iterator[ast.expr]:
        """The rows that are picked from other arrays nearby."""
        nearby = [n.slice for n in ast.walk(self.scopes[node]) if isinstance(n, ast.Subscript)]
        picks = [
            n for n in nearby if isinstance(n, ast.Name | ast.Compare | ast.UnaryOp | ast.BinOp)
        ]
        yield from (
            {ast.dump(pick): pick for pick in picks}.values() if isinstance(node, ast.Name) else ()
        )

    def treatments(self, node: ast.expr) -> Iterator[tuple[ast.Call, ast.expr]]:
        """The calls that other arrays nearby are put through."""
        found = {}
        for call in ast.walk(self.scopes[node]) if isinstance(node, ast.Name) else ():
            if isinstance(call, ast.Call) and called(call) not in ("len", "range", "mean", "sum"):
                inner = call.args[0] if len(call.args) == 1 else subject(call, self.modules)
                if inner and root(inner) and inner is not node:
                    found[called(call)] = call, inner
        yield from found.values()

    def word_swaps(self, words: Sequence[str]) -> Iterator[tuple[str, str]]:
        """As "test" for "train", where `x_test` and `y_test` both have a counterpart."""
        known = [*self.values, *(label for group in self.labels for label in group)]
        parts = {part for word in known for part in word.split("_")}
        for old in sorted({part for word in words if "_" in word for part in word.split("_")}):
            for new in sorted(parts - {old}):
                if sum(word.replace(old, new) in known for word in set(words) if old in word) > 1:
                    yield old, new


def _beside(word: str, groups: Sequence[Sequence[str]]) -> list[str]:
    others = (other for group in groups if word in group for other in group if other != word)
    return list(dict.fromkeys(others))


def _sort(value: Any) -> str:
    if isinstance(value, int | float | np.number):
        return (
            "number" if isinstance(value, float) or -LARGEST_COUNT <= value <= LARGEST_COUNT else ""
        )
    if hasattr(value, "predict") and not isinstance(value, Inert | type):
        return "model"
    shape = getattr(value, "shape", None)
    if isinstance(shape, tuple) and shape and np.prod(shape) <= LARGEST_COUNT / 10:
        return "table" if hasattr(value, "columns") else "array"
    return ""


def _labels(problem: Problem, values: Mapping[str, Any]) -> list[list[str]]:
    """Groups of texts that could be mixed up: a table's columns, and a column's categories."""
    groups = []
    for table in [*problem.inputs.values(), *values.values()]:
        if _sort(table) == "table":
            groups.append([str(column) for column in table.columns[:MOST_LABELS]])
    for table in problem.inputs.values():
        for column, dtype in table.dtypes.items() if _sort(table) == "table" else ():
            if dtype.kind == "O" and len(categories := table[column].dropna().unique()) <= 6:
                groups.append([str(each) for each in categories])
    return groups


def _constants(function: Any, seen: set[CodeType]) -> Iterator[Any]:
    """The numbers in a key's function and in its helpers, which are those of the question."""
    waiting = [function.__code__]
    while waiting:
        if (code := waiting.pop()) in seen:
            continue
        seen.add(code)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                waiting.append(constant)
            yield from constant if isinstance(constant, tuple) else [constant]
        for helper in map(function.__globals__.get, code.co_names):
            if isinstance(helper, FunctionType) and helper.__globals__ is function.__globals__:
                waiting.append(helper.__code__)
