"""The course's quantities, each written as a student would work it out."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import permutations
from typing import Any

import numpy as np

from ..problem import are_flags
from .terms import Term, apply, either_side, leaf, sqrt, total

MOST_CELLS = 12  # in a table whose cells are read one by one
Family = dict[str, Term]  # by kind


class Quantities:
    """Those that can be worked out from the data met so far, looked up by their values."""

    def __init__(self) -> None:
        self.named: list[Term] = []
        self._by_twin: dict[tuple[object, ...], Term] = {}
        self._families: dict[tuple[object, ...], Family] = {}

    def recognised(self, term: Term) -> Term:
        """The named quantity that has this term's value, or else the term."""
        if term.is_constant or term.name:
            return term
        known = self._by_twin.get(_signature(term.twin))
        # Shaking does not change a count, so one that is merely near n is not taken for n − 1.
        is_chance = known and known.kind == "count" and known.parts and not term.parts
        if known and not is_chance and np.allclose(known.value, term.value, 1e-9, 1e-12):
            return known
        if term.operation == "given" and np.ndim(term.value) == 1 and len(term.value) <= 4:
            items = [
                self.recognised(leaf(*each)) for each in zip(term.value, term.twin, strict=True)
            ]
            return apply("list", *items) if all(item.name for item in items) else term
        if term.operation == "given" and np.ndim(term.value) == 0 and term.twin % 1:
            for rows in (each for each in self.named if np.ndim(each.twin) == 1):
                for row in np.flatnonzero(np.abs(rows.twin - term.twin) < 1e-10 * abs(term.twin)):
                    return apply("pick", rows, leaf(row, row, "row"))
        return term

    def add_table(self, table: Any, twin: Any) -> list[Term]:
        """Name its columns, and the cells of a small one. Returns the columns."""
        names = [name for name, dtype in table.dtypes.items() if dtype.kind in "fiu"]
        is_matrix = table.index.dtype.kind not in "iu"
        columns: list[Term] = []
        cells: list[Term] = []
        for name in names:
            values, twins = table[name].to_numpy(float), twin[name].to_numpy(float)
            if len(table) == 1 or not np.ptp(values):
                self._name(leaf(values[0], twins[0]), f"`{name}`", "cell", cells)
            elif is_matrix and table.size <= MOST_CELLS:
                for row, *both in zip(table.index, values, twins, strict=True):
                    self._name(leaf(*both), f"the entry for `{row}` and `{name}`", "cell", cells)
            elif np.isfinite(values).all():
                columns.append(
                    self._name(leaf(values, twins), f"`{name}`", "column", columns.copy())
                )
        for column in columns:
            column.family = columns
        return columns

    def add_argument(self, name: str, value: Any, others: list[Term]) -> Term:
        term = leaf(value, value)
        return self._name(term, f"`{name}`", "column" if np.ndim(value) else "cell", others)

    def counts(self, values: Term) -> Family:
        n = len(values.value)
        if (family := self._families.get(("counts", n))) is None:
            family, relatives = self._families.setdefault(("counts", n), {}), list[Term]()
            family["n"] = self._name(leaf(n, n), "n", "count", relatives)
            for less in (1, 2):
                name = f"n − {less}"
                family[name] = self._name(family["n"] - less, name, "count", relatives)
        return family

    def mean(self, values: Term) -> Term:
        return total(values) / self.counts(values)["n"]

    def of_column(self, x: Term) -> Family:
        if family := self._families.get(("column", x)):
            return family
        it, counts = x.name or "the values", self.counts(x)
        mean = self.mean(x)
        deviations = x - mean
        squares = total(deviations**2)
        variance = squares / counts["n − 1"]
        letter = x.name.strip("`") if x.name in ("`x`", "`y`") else ""
        formulas = {
            "total": (total(x), f"the total of {it}"),
            "mean": (mean, f"the mean of {it}"),
            "median": (leaf(np.median(x.value), np.median(x.twin)), f"the median of {it}"),
            "midrange": (leaf(_midrange(x.value), _midrange(x.twin)), f"the midrange of {it}"),
            "deviations": (deviations, f"the deviations of {it}"),
            "mean distance": (
                self.mean(apply("abs", deviations)),
                f"the mean absolute deviation of {it}",
            ),
            "squares": (
                squares,
                f"S{letter}{letter}" if letter else f"the sum of the squared deviations of {it}",
            ),
            "variance": (variance, f"the variance of {it}"),
            "sd": (sqrt(variance), f"the standard deviation of {it}"),
            "mean square": (squares / counts["n"], f"the mean squared deviation of {it}"),
        }
        return self._add(("column", x), formulas, (x,))

    def of_pair(self, x: Term, y: Term) -> Family:
        if family := self._families.get(("pair", x, y)):
            return family
        if are_flags(x.value):
            return self._of_two_groups(x, y)
        counts, of_x, of_y = self.counts(x), self.of_column(x), self.of_column(y)
        s_xx, s_yy = of_x["squares"], of_y["squares"]
        s_xy = total(of_x["deviations"] * of_y["deviations"])
        covariance = s_xy / counts["n − 1"]
        r = apply("routes", s_xy / sqrt(s_xx * s_yy), covariance / (of_x["sd"] * of_y["sd"]))
        slope = apply("routes", s_xy / s_xx, covariance / of_x["variance"])
        intercept = of_y["mean"] - slope * of_x["mean"]
        fitted = intercept + slope * x
        residuals = y - fitted
        rss = total(residuals**2)
        rse = sqrt(rss / counts["n − 2"])
        slope_se = rse / sqrt(s_xx)
        leverage = 1 / counts["n"] + of_x["deviations"] ** 2 / s_xx
        is_xy = {x.name, y.name} == {"`x`", "`y`"}
        formulas = {
            "products": (s_xy, "Sxy" if is_xy else "the sum of the products of the deviations"),
            "covariance": (covariance, "the covariance"),
            "r": (r, "the correlation"),
            "slope": (slope, "the slope"),
            "intercept": (intercept, "the intercept"),
            "fitted": (fitted, "the fitted values"),
            "residuals": (residuals, "the residuals"),
            "rss": (rss, "the RSS"),
            "rse": (rse, "the RSE"),
            "r squared": (1 - rss / s_yy, "R²"),
            "slope se": (slope_se, "the slope's standard error"),
            "intercept se": (
                rse * sqrt(1 / counts["n"] + of_x["mean"] ** 2 / s_xx),
                "the intercept's standard error",
            ),
            "leverage": (leverage, "the leverage"),
        }
        # A key that needs the t distribution has loaded it already.
        if special := sys.modules.get("scipy.special"):
            t_star = leaf(*[special.stdtrit(len(x.value) - 2, 0.975)] * 2)
            formulas["t star"] = t_star, "t*"
            formulas["slope interval"] = (
                either_side(slope, t_star * slope_se),
                "the slope's interval",
            )
        return self._add(("pair", x, y), formulas, (x, y), [of_x, of_y])

    def at(self, x: Term, y: Term, x0: Term) -> None:
        """What a line says about new cases."""
        line, of_x = self.of_pair(x, y), self.of_column(x)
        height = line["intercept"] + line["slope"] * x0
        h = 1 / self.counts(x)["n"] + (x0 - of_x["mean"]) ** 2 / of_x["squares"]
        formulas = {"prediction": (height, "the prediction"), "h": (h, "h")}
        if "t star" in line and not np.ndim(x0.value):
            unit = line["t star"] * line["rse"]
            formulas |= {
                "mean interval": (either_side(height, unit * sqrt(h)), "the mean's interval"),
                "case interval": (either_side(height, unit * sqrt(h + 1)), "one case's interval"),
            }
        self._add(("at", x, y, x0), formulas, (x, y), [line])

    def of_errors(self, y: Term, y_hat: Term) -> None:
        errors = y - y_hat
        rss = total(errors**2)
        mse = rss / self.counts(y)["n"]
        formulas = {
            "errors": (errors, "the errors"),
            "rss": (rss, "the sum of the squared errors"),
            "mae": (self.mean(apply("abs", errors)), "the MAE"),
            "mse": (mse, "the MSE"),
            "rmse": (sqrt(mse), "the RMSE"),
            "score": (1 - rss / self.of_column(y)["squares"], "R²"),
        }
        self._add(("errors", y, y_hat), formulas, (y, y_hat))

    def of_two_predictors(self, x1: Term, x2: Term, y: Term) -> None:
        if are_flags(x1.value) or are_flags(x2.value):
            flags, x = (x1, x2) if are_flags(x1.value) else (x2, x1)
            self._of_parallel_lines(flags, x, y)
            return
        s11, s22 = (self.of_column(x)["squares"] for x in (x1, x2))
        s12, s1y, s2y = (self.of_pair(*two)["products"] for two in [(x1, x2), (x1, y), (x2, y)])
        for term, two in [(s12, (x1, x2)), (s1y, (x1, y)), (s2y, (x2, y))]:
            term.name = f"the sum of products for {two[0].name} and {two[1].name}"
        bottom = s11 * s22 - s12**2
        formulas = {
            "first slope": ((s22 * s1y - s12 * s2y) / bottom, f"the slope of {x1.name}"),
            "second slope": ((s11 * s2y - s12 * s1y) / bottom, f"the slope of {x2.name}"),
        }
        for slope in self._add(("plane", x1, x2, y), formulas, (x1, x2, y)).values():
            slope.kind = "partial slope"

    def of_model(self, model: Any, twin: Any) -> None:
        """What is asked about a fit of any size, where no short formula leads to it."""
        self.counts(leaf(model.y, twin.y))
        names = {"rss": "the RSS", "r_squared": "R²", "residuals": "the residuals"}
        formulas = {
            f"model {kind}": (leaf(getattr(model, kind), getattr(twin, kind)), name)
            for kind, name in names.items()
        }
        self._add(("model", id(model)), formulas, ())

    def add_pairs(self, columns: list[Term]) -> None:
        for column in columns:
            self.of_column(column)
        for x, y in permutations(columns, 2):
            if len(x.value) == len(y.value) > 2 and columns.index(x) < columns.index(y):
                self.of_pair(x, y)

    def _of_two_groups(self, flags: Term, y: Term) -> Family:
        first, second = (self.mean(each) for each in _by_group(flags, y))
        formulas = {
            "baseline": (first, "the baseline group's mean"),
            "other group": (second, "the other group's mean"),
            "gap": (second - first, "the gap between the groups"),
        }
        return self._add(("pair", flags, y), formulas, (flags, y), [self.of_column(y)])

    def _of_parallel_lines(self, flags: Term, x: Term, y: Term) -> None:
        groups = zip(_by_group(flags, x), _by_group(flags, y), strict=True)
        lines = [(self.of_pair(xs, ys), self.of_column(xs)) for xs, ys in groups]
        top, bottom = (
            [line[i][kind] for line in lines] for i, kind in enumerate(["products", "squares"])
        )
        for terms, name in [(top, "Sxy"), (bottom, "Sxx")]:
            for term in terms:
                term.name = f"one group's {name}"
        for line, _ in lines:
            line["slope"].name = "one group's own slope"
        slope = (top[0] + top[1]) / (bottom[0] + bottom[1])
        formulas = {"slope within": (slope, "the shared slope")}
        self._add(("parallel", flags, x, y), formulas, (x, y), [line for line, _ in lines])

    def _add(
        self,
        key: tuple[object, ...],
        formulas: dict[str, tuple[Term, str]],
        data: tuple[Term, ...],
        kin: Iterable[Family] = (),
    ) -> Family:
        family = self._families[key] = {kind: term for kind, (term, _) in formulas.items()}
        relatives = [term for each in kin for term in each.values()]
        for term in list(relatives):
            term.family += [each for each in relatives if each not in term.family]
        for kind, (term, name) in formulas.items():
            self._name(term, name, kind, relatives).data = data
        return family

    def _name(self, term: Term, name: str, kind: str, family: list[Term]) -> Term:
        term.name, term.kind, term.family = name, kind, family
        family.append(term)
        self.named.append(term)
        with suppress(ValueError):  # a sum over no rows has nothing to be known by
            self._by_twin.setdefault(_signature(term.twin), term)
        return term


def _by_group(flags: Term, values: Term) -> list[Term]:
    rows = (np.flatnonzero(flags.value == flag) for flag in (0, 1))
    return [apply("pick", values, leaf(each, each, "row")) for each in rows]


def _midrange(values: Any) -> float:
    return (values.min() + values.max()) / 2


def _signature(value: Any) -> tuple[object, ...]:
    return np.shape(value), f"{value.flat[0]:.8g}", f"{value.flat[-1]:.8g}"
