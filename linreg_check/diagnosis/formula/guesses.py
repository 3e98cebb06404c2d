"""Carry each slip in a formula through to the answer that it would give."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from ..guess import SOMETHING_ELSE, Guess
from ..problem import Problem
from . import slips
from .quantities import Quantities
from .reading import formula
from .terms import OPERATIONS, Term

DEEPER = 0.7  # a slip is this much less likely for each named quantity that it lies inside
CHECKED = 0.4  # and inside an earlier answer, which has had a check of its own
MOST_TERMS = 150
SWAPPED = {"number": 0.25, "cell": 0.35, "column": 0.5}


def slipped(problem: Problem) -> list[Guess]:
    root, quantities = formula(problem)
    tree, found = _Tree(root), list[Guess]()
    if len(tree.terms) > MOST_TERMS:
        return found
    sources = [_in_term(tree, term, problem.is_by_hand) for term in tree.terms]
    for guesses in [*sources, _throughout(tree), _swapped(tree), _something_else(tree, quantities)]:
        with suppress(ArithmeticError, IndexError, TypeError, ValueError):  # it need not suit
            found.extend(guesses)
    return found


def _in_term(tree: "_Tree", term: Term, by_hand: bool) -> Iterator[Guess]:
    for mistake, value in slips.catalogued(term):
        message = f"Could this come from {mistake.title}? {mistake.explanation}"
        yield Guess(tree.given({term: value}), mistake.title, message, 0.7 * tree.reach[term])
    inside = term if term.name else tree.within[term]
    for slip in slips.in_working(term, by_hand) if term.kind != "count" else ():
        reach = tree.inner_reach(term) if term.is_earlier else tree.reach[term]
        yield tree.guess({term: slip.value}, slip, inside, reach)
    if term is not tree.root and term not in tree.fixed:
        yield from tree.misused(term, by_hand)


def _throughout(tree: "_Tree") -> Iterator[Guess]:
    """One habit, which shows in several places."""
    habits: dict[str, list[tuple[Term, slips.Slip]]] = defaultdict(list)
    for term in tree.terms if np.ndim(tree.root.value) else ():
        for slip in slips.in_working(term, by_hand=False) if term.kind != "count" else ():
            habits[slip.did].append((term, slip))
    for habit in habits.values():
        if len(values := {term: slip.value for term, slip in reversed(habit)}) > 1:
            yield tree.guess(values, habit[0][1], None, 0.5)
    squares = [t for t in tree.terms if t.operation == "**" and np.all(t.parts[1].value == 2)]
    if len(squares) > 1:
        halved = {t: abs(t.parts[0].value) for t in squares}
        yield tree.guess(
            halved, slips.Slip(None, slips.POWER, "leave out the squares", 0.6), None, 1
        )


def _something_else(tree: "_Tree", quantities: Quantities) -> Iterator[Guess]:
    root = tree.root
    for other in quantities.named:
        if other is not root and np.shape(other.value) == np.shape(root.value):
            is_a_step = other in tree.reach and other.kind not in ("count", "cell")
            weight = slips.likeness(root, other) if root.kind else 0.05
            if is_a_step:
                weight = max(weight, 0.62 * tree.reach[other] ** 3)
            message = f"Is this {other.name}? The question asks for something else."
            if is_a_step:
                message = f"Did you stop at {other.name}? There is more to do."
            if other.kind != "count":
                yield Guess(other.value, SOMETHING_ELSE, message, weight)


def _swapped(tree: "_Tree") -> Iterator[Guess]:
    free = [term for term in tree.terms if term not in tree.fixed]
    steps = {term: term.value for term in tree.last_steps(tree.root)}
    for a, b in combinations(free, 2):
        kind = a.kind or a.operation
        if kind != (b.kind or b.operation) or np.shape(a.value) != np.shape(b.value):
            continue
        if kind == "number" or (a.kind and kind != "count" and a.name != b.name):
            both = "two of the question's numbers" if kind == "number" else f"{a.name} and {b.name}"
            slip = slips.Slip(
                None, "two quantities swapped", f"swap {both}", SWAPPED.get(kind, 0.4)
            )
            reach = 1 if kind == "column" else min(tree.reach[a], tree.reach[b])
            yield tree.guess({a: b.value, b: a.value}, slip, None, reach)
            # Or only in the last step, after everything else has been worked out rightly.
            if kind not in ("number", "column") and {a, b} <= steps.keys():
                yield tree.guess(steps | {a: b.value, b: a.value}, slip, None, reach)
                for power, what in [(2, "squares"), (0.5, "square roots")]:
                    raised = slips.Slip(None, slips.POWER, f"use the {what} of {both}", 0.3)
                    powers = {a: a.value**power, b: b.value**power}
                    yield tree.guess(steps | powers, raised, None, reach)


class _Tree:
    def __init__(self, root: Term) -> None:
        self.root, self.terms = root, list(root.walk(set()))
        self.users: dict[Term, list[Term]] = {term: [] for term in self.terms}
        self.reach = {root: 1.0}
        self.within: dict[Term, Term | None] = {root: None}  # the named term that holds it, if one
        self.fixed: set[Term] = set()  # such as the 2 of a square, which is no number to get wrong
        for term in reversed(self.terms):
            is_step = bool(term.name) and term is not root
            for part in term.parts:
                self.users[part].append(term)
                reach = self.inner_reach(term)
                self.reach[part] = max(reach, self.reach.get(part, 0))
                around = term if is_step else self.within[term]
                self.within[part] = around if self.within.get(part, around) is around else None
            if term.operation in ("**", "pick") or term.kind == "count":
                self.fixed |= set(term.parts[1:])
            if term.operation == "routes":
                self.fixed |= set(term.parts)

    def last_steps(self, term: Term) -> Iterator[Term]:
        """The named terms that go straight into this one."""
        for part in term.parts:
            yield from [part] if part.name else self.last_steps(part)

    def inner_reach(self, term: Term) -> float:
        if not term.name or term is self.root:
            return self.reach[term]
        return self.reach[term] * (CHECKED if term.is_earlier else DEEPER)

    def misused(self, term: Term, by_hand: bool) -> Iterator[Guess]:
        """Something else in the term's place: wherever it is used, and in each place alone."""
        users = self.users[term]
        for slip in slips.in_using(term, by_hand):
            if len(users) > 1 and (term.kind != "count" or self.root.operation == "list"):
                yield self.guess({term: slip.value}, slip, None, self.reach[term])
            for user in users:
                if user.kind == "count":
                    continue
                value = _value(user, {term: slip.value})
                inside = user if user.name else self.within[user]
                reach = self.inner_reach(user)
                yield self.guess(
                    {user: value}, slip, inside, reach * (0.9 if len(users) > 1 else 1)
                )

    def guess(
        self, values: dict[Term, Any], slip: slips.Slip, inside: Term | None, reach: float
    ) -> Guess:
        is_placed = (
            inside
            and inside is not self.root
            and inside.name not in slip.did
            and inside.kind != "count"
            and inside.name != self.root.name
        )
        where = f", in working out {inside.name}" if inside and is_placed else ""
        return Guess(
            self.given(values), slip.cause, f"Did you {slip.did}{where}?", slip.weight * reach
        )

    def given(self, values: dict[Term, Any]) -> Any:
        """The answer, if these terms had these values."""
        for term in self.terms:
            if term not in values and not values.keys().isdisjoint(term.parts):
                values[term] = _value(term, values)
        return values[self.root]


def _value(term: Term, values: dict[Term, Any]) -> Any:
    if term.operation == "routes":
        return next(values[part] for part in term.parts if part in values)
    return OPERATIONS[term.operation](*(values.get(part, part.value) for part in term.parts))
