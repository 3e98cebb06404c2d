"""Compare the values: how a wrong answer stands to the right one, whatever the formula."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from linreg_helpers.inputs import Floats

from ..compare import close, numbers
from ..verdict import Finding
from .guess import ALLOWANCE, SOMETHING_ELSE, Guess, chances
from .problem import Problem, are_flags

MOST_SWAPS = 8  # items, among which every swap is tried
ORDER = "items out of order"
SOME_ITEMS, SHIFTED, SCALED = "some items wrong", "a constant added", "a constant factor"
WIDTH, CENTRE = "an interval of the wrong width", "an interval with the wrong centre"
IN_ANOTHER_ORDER = "The numbers are right, but their order is not. Which does the question ask for?"


def relatives(problem: Problem) -> Iterator[Guess]:
    """The right answer, changed in one plain way."""
    right = problem.right
    message = "The size is right, but not the sign. Did you lose a minus, or subtract backwards?"
    yield Guess(-right, "a wrong sign", message, 0.9)
    message = "The size is right. Did you drop a minus sign?"
    yield Guess(np.abs(right), "a wrong sign", message, 0.85)
    if np.all(np.abs(right) <= 1):
        message = "Is this a percentage? The question asks for a plain number."
        yield Guess(100 * right, "a percentage", message, 0.9)
    if "percent" in " ".join([problem.question.name, *problem.question.hints]):
        message = "Is this a share? The question asks for a percentage."
        yield Guess(right / 100, "a share for a percentage", message, 0.9)
    message = "The digits look right, but not the size. Has a decimal point or a unit slipped?"
    for power in (1, 2, 3, 4, 5, 6):
        for factor in (10.0**power, 10.0**-power):
            if np.abs(right * factor).max() >= 10 ** (1 - (problem.question.decimals or 12)):
                yield Guess(right * factor, "a power of ten", message, 0.4 / power)
    yield Guess(1 / right, "a fraction upside down", "Is your fraction upside down?", 0.4)
    message = "Did you leave out a square root, or square once too often?"
    yield Guess(right**2, "a square or a root", message, 0.3)
    yield Guess(right * np.abs(right), "a square or a root", message, 0.2)
    message = "Did you take a square root that is not needed, or leave out a square?"
    yield Guess(np.sign(right) * np.abs(right) ** 0.5, "a square or a root", message, 0.25)
    if np.all((right > 0) & (right < 1)):
        message = "Did you find the share that is left over, instead of the share asked for?"
        yield Guess(1 - right, "the other share", message, 0.3)
    for factor in (2, 0.5):
        message = "Is a factor of 2 missing, or there once too often?"
        yield Guess(right * factor, "a factor of 2", message, 0.1)
    message = "You are out by a whole-number factor. Did you multiply or divide once too often?"
    for factor in range(3, 10) if not problem.is_by_hand else ():
        yield Guess(right * factor, SCALED, message, 0.03)
        yield Guess(right / factor, SCALED, message, 0.03)
    if not problem.is_by_hand and _are_counts(right):
        for one in (1, -1):
            message = "Are you out by one? Check where your counting starts and stops."
            yield Guess(right + one, "out by one", message, 0.2)
    columns = [
        each
        for each in problem.inputs.values()
        if getattr(each, "shape", ()) or isinstance(each, list)
    ]
    for n in sorted({len(each) for each in columns if len(each) > 2}):
        yield from _divisors(right, n, 0.05 if problem.is_by_hand else 0.3)


def rearranged(problem: Problem) -> Iterator[Guess]:
    right = problem.right
    if right.ndim == 2:
        yield Guess(right.T, "rows for columns", "Have rows and columns changed places?", 1)
    if right.ndim != 1 or are_flags(right):
        return
    yield Guess(right[::-1], ORDER, IN_ANOTHER_ORDER, 1)
    message = "The numbers are right, but they have been sorted. Keep them in their own order."
    if len(right) > 3:
        yield Guess(np.sort(right), ORDER, message, 0.95)
    for i, j in combinations(range(len(right)) if len(right) <= MOST_SWAPS else (), 2):
        swapped = right.copy()
        swapped[[i, j]] = right[[j, i]]
        yield Guess(swapped, ORDER, IN_ANOTHER_ORDER, 0.9)


def in_one_item(problem: Problem, guesses: list[Guess]) -> Iterator[Guess]:
    """A likely slip, made in only one of a few numbers."""
    right = problem.right
    for guess in guesses if right.shape in ((2,), (3,)) else ():
        if guess.weight >= 0.3 and np.shape(guess.value) == right.shape and guess.cause != ORDER:
            for i in range(len(right)):
                value = np.where(np.arange(len(right)) == i, guess.value, right)
                message = f"Check {items([i], right)}. {guess.message}"
                yield Guess(value, guess.cause, message, guess.weight / 2)


def other_answers(problem: Problem) -> Iterator[Guess]:
    for name, question in problem.paper.key.questions.items():
        if question.kind == "value" and question is not problem.question:
            message = f"Is this your working for `{name}`? This question asks for something else."
            weight = 0.6 if name in problem.question.needs else 0.03
            # Naming a question that has nothing to do with this one would give its answer away.
            if weight < 0.6:
                message = "Does this belong to another question? Read again what this one asks for."
            right = numbers(problem.paper.expected[name][0].right)
            yield Guess(right, SOMETHING_ELSE, message, weight)


def listed_but_for_sign(problem: Problem) -> Iterator[Guess]:
    for wrong in problem.paper.expected[problem.question.name][problem.trial].wrongs:
        mistake, value = wrong.mistake, numbers(wrong.value)
        message = f"Could this come from {mistake.title}? {mistake.explanation} Check the sign too."
        yield Guess(-value, mistake.title, message, 0.5 if np.all(value < 0) else 0.1)


def pattern(problem: Problem, given: Floats) -> Finding | None:
    """What is right about several numbers that are wrong together."""
    right = problem.right
    if right.size < 2 or are_flags(right):
        return None  # to say which yes or no is wrong would give them all away

    def same(one: Any, other: Any, margin: float = 1) -> bool:
        """Item by item, so that a small item is not lost beside a large one."""
        pairs = zip(np.ravel(one), np.ravel(other), strict=True)
        return all(close(np.array(a), np.array(b), problem.question, margin) for a, b in pairs)

    if same(np.sort(given, axis=None), np.sort(right, axis=None)):
        return Finding("wrong", IN_ANOTHER_ORDER, ORDER)
    if problem.is_interval and same(given.mean(), right.mean(), 2):
        width = "wide" if np.ptp(given) > np.ptp(right) else "narrow"
        message = f"The centre is right, but the interval is too {width}. Check its margin."
        return Finding("wrong", message, WIDTH)
    if problem.is_interval and same(np.ptp(given), np.ptp(right), 2):
        message = "The width is right, but not the centre. What should the interval be centred on?"
        return Finding("wrong", message, CENTRE)
    if same(np.abs(given), np.abs(right)):
        where = items(np.flatnonzero(given * right < 0).tolist(), right)
        message = f"Every size is right. Check the sign of {where}."
        return Finding("wrong", message, "a wrong sign")
    if (right.size > 2 or not problem.is_by_hand) and np.ptp(right):
        if same(given - np.mean(given - right), right, 2):
            message = "Every number is out by the same amount. Check what you add or take away."
            return Finding("wrong", message, SHIFTED)
        if given.any() and same(given * np.sum(given * right) / np.sum(given**2), right, 2):
            message = (
                "Every number is out by the same factor. Check what you multiply or divide by."
            )
            return Finding("wrong", message, SCALED)
    wrong = wrong_items(problem, given)
    if 0 < len(wrong) <= (right.size + 1) // 2 and not _may_be_luck(problem, given, wrong):
        message = f"Check {items(wrong, right)}. The rest is right."
        return Finding("wrong", message, SOME_ITEMS)
    return None


def _may_be_luck(problem: Problem, given: Floats, wrong: list[int]) -> bool:
    """Whether any small whole numbers would often have as many items right."""
    rest = np.delete(problem.right.ravel(), wrong) * 10.0 ** (problem.question.decimals or 0)
    is_typed = problem.is_by_hand or np.array_equal(given, given.round())
    return is_typed and bool(chances(rest[None], rest)[0] > ALLOWANCE / 2)


def steady(results: list[Floats], rights: list[Floats]) -> Finding | None:
    """What a function's results have in common, over three or more trials."""
    given, right = (np.concatenate([each.ravel() for each in side]) for side in (results, rights))
    for misses, cause, way in [
        (given / right, SCALED, "factor"),
        (given - right, SHIFTED, "amount"),
    ]:
        if len(results) > 2 and misses[0] and np.allclose(misses, misses[0], 1e-6, 0):
            message = f"Every result is out by the same {way}. Check the constants in your formula."
            return Finding("wrong", message, cause)
    return None


def wrong_items(problem: Problem, given: Floats) -> list[int]:
    pairs = enumerate(zip(given.ravel(), problem.right.ravel(), strict=True))
    return [
        i
        for i, (one, other) in pairs
        if not close(np.array(one), np.array(other), problem.question)
    ]


def items(indices: list[int], right: Floats) -> str:
    """As in "the 2nd and 4th numbers"."""
    if right.ndim > 1:
        columns = sorted({int(i) % right.shape[-1] for i in indices})
        return f"the {_ordinals(columns)} column{'s' * (len(columns) > 1)}"
    if len(indices) > 4:
        return f"{len(indices)} of the numbers, starting with the {_ordinals([indices[0]])}"
    return f"the {_ordinals(list(indices))} number{'s' * (len(indices) > 1)}"


def _ordinals(indices: list[int]) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    *most, last = (
        f"{i + 1}{endings.get(i % 10 + 1, 'th') if i // 10 != 1 else 'th'}" for i in indices
    )
    return f"{', '.join(most)} and {last}" if most else last


def _divisors(right: Floats, n: int, weight: float) -> Iterator[Guess]:
    message = "Did you add up where you should average? Look for a missing division."
    for count in (n, n - 1):
        yield Guess(right * count, "a sum for a mean", message, weight)
    message = (
        "Did you divide by the number of rows once too often, or average where you should add?"
    )
    for count in (n, n - 1):
        yield Guess(right / count, "a mean for a sum", message, weight)
    for factor in (n**0.5, n**-0.5):
        message = "Is a factor of √n missing, or there when it should not be?"
        yield Guess(right * factor, "a factor of √n", message, weight / 2)
    message = "Did you use the wrong divisor? Check whether each should be n, n − 1 or n − 2."
    for more, fewer in [(n, n - 1), (n, n - 2), (n - 1, n - 2)]:
        for power in (1, -1, 0.5, -0.5):
            yield Guess(right * (more / fewer) ** power, "a wrong divisor", message, weight)


def _are_counts(values: Floats) -> bool:
    return bool(np.all((values == values.round()) & (values >= 0)))
