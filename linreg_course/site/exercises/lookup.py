"""The judge's verdicts on hand and choice answers, tabled so that a page needs no Python.

A row's key is an answer in units of its last decimal, as in "204" or "10,-20". A star stands for
any wrong item. "slope=20400|315" holds only for that earlier answer, given to two more decimals.
numbers.js reads these.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from linreg_check.answer import Answer, observe
from linreg_check.compare import numbers
from linreg_check.diagnosis import candidates
from linreg_check.judge import judge
from linreg_check.paper import Paper
from linreg_helpers.inputs import Floats

from .runner.requests import plain

MORE_DECIMALS = 2
NEAR = 3  # units on either side of the right answer
LARGEST = 1e12
UNHEARD_OF = 7654.321  # times an answer's size, a number that no slip gives


def tables(paper: Paper, names: list[str]) -> dict[str, Any]:
    """Rows hold places in the list of verdicts, since many rows share one."""
    verdicts: dict[tuple[tuple[str, Any], ...], int] = {}

    def place(name: str, value: Any, **earlier: Any) -> int:
        answers: dict[str, Answer] = {n: observe(v) for n, v in (earlier | {name: value}).items()}
        verdict = tuple(plain(judge(paper, name, answers)).items())
        return verdicts.setdefault(verdict, len(verdicts))

    questions: dict[str, Any] = {}
    for name in names:
        if options := paper.wanted(name).options:
            questions[name] = {"rows": {option: place(name, option) for option in options}}
            continue
        right, decimals = _right(paper, name), _decimals(paper, name)
        fair = paper.expected[name][0].accepted
        far = (np.abs(right) + 1 + np.arange(right.size)) * UNHEARD_OF
        otherwise = place(name, far.round(decimals))
        probes = {_key(value, decimals): value for value in _probes(paper, name)}
        for item in range(right.size if right.size > 1 else 0):
            parts = _key(right, decimals).split(",")
            parts[item] = "*"
            one_off = np.where(np.arange(right.size) == item, far, right)
            probes[",".join(parts)] = one_off.round(decimals)
        rows = {key: place(name, value) for key, value in probes.items()}
        needs = [each for each in paper.key.questions[name].needs if each in questions]
        for earlier in needs:
            for own, value in _carried_on(paper, name, earlier):
                condition = _key(own, _decimals(paper, earlier) + MORE_DECIMALS)
                found = place(name, value, **{earlier: own})
                if found != rows.get(_key(value, decimals), otherwise):
                    rows[f"{earlier}={condition}|{_key(value, decimals)}"] = found
        questions[name] = {
            "decimals": decimals,
            "accepted": [right.tolist(), *(np.ravel(numbers(each)).tolist() for each in fair)],
            "correct": place(name, right),
            "otherwise": otherwise,
            "needs": needs,
            # A star row would otherwise catch a list that the judge does not recognise.
            "rows": {k: v for k, v in rows.items() if v != otherwise or right.size > 1},
        }
    return {"verdicts": [dict(verdict) for verdict in verdicts], "questions": questions}


def _probes(paper: Paper, name: str) -> Iterator[Floats]:
    right, decimals = _right(paper, name), _decimals(paper, name)
    steps = [n * 10.0**-decimals for n in range(-NEAR, NEAR + 1)]
    values = [right + step * item for step in steps for item in np.eye(right.size)]
    values += [right.round(fewer) for fewer in range(decimals)]
    for value in [*values, *_listed(paper, name), *candidates(paper, name)]:
        yield from _as_typed(value, right, decimals)


def _carried_on(paper: Paper, name: str, earlier: str) -> Iterator[tuple[Floats, Floats]]:
    """Likely answers to an earlier question, each with what a right step makes of it."""
    right, decimals = _right(paper, earlier), _decimals(paper, earlier)
    owns = [right.round(decimals + more) for more in range(1, MORE_DECIMALS + 1)]
    owns += {_key(own, decimals): own for own in _probes(paper, earlier)}.values()
    for own in owns:
        results = []
        with suppress(Exception), np.errstate(all="ignore"):  # it need not suit the formula
            step = paper.work_out(paper.key.questions[name], **{earlier: numbers(own)[()]})
            results = list(_as_typed(step.right, _right(paper, name), _decimals(paper, name)))
        yield from ((own, result) for result in results)


def _as_typed(value: Any, right: Floats, decimals: int) -> Iterator[Floats]:
    """Rounded both ways, if it lies half-way. Nothing, if it does not fit the fields."""
    value = np.atleast_1d(numbers(value))
    if value.shape == right.shape and np.all(np.abs(value) < LARGEST):
        up, down = ((value + nudge).round(decimals) for nudge in (1e-9, -1e-9))
        yield from [up] if np.array_equal(up, down) else [up, down]


def _listed(paper: Paper, name: str) -> list[Any]:
    return [wrong.value for wrong in paper.expected[name][0].wrongs]


def _right(paper: Paper, name: str) -> Floats:
    return np.atleast_1d(numbers(paper.expected[name][0].right))


def _decimals(paper: Paper, name: str) -> int:
    return paper.key.questions[name].decimals or 0


def _key(value: Floats, decimals: int) -> str:
    return ",".join(str(int(units)) for units in np.rint(value * 10.0**decimals))
