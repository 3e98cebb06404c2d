"""The likeliest cause of a wrong answer, from its numbers alone."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from linreg_helpers.inputs import Floats

from ..answer import Answer
from ..compare import close, looks_rounded, numbers
from ..key import Question
from ..paper import Paper
from ..verdict import ROUNDED, UNRECOGNISED, Finding
from . import values
from .carried import inherited
from .guess import Guess, affordable
from .problem import Problem, are_flags

NOTHING = Finding(
    "wrong", "This is not right, and it matches no mistake that the checker knows.", UNRECOGNISED
)
ROUNDERS = {"round", "around", "rint", "float32", "float16"}
CLOSE_SECOND = 0.6  # of the best guess's weight
MOST_DECIMALS = 6  # in a result from code that was rounded or typed


def explain(paper: Paper, question: Question, answer: Answer) -> Finding:
    """For an answer of the right shape, which is wrong and which the key does not list."""
    trials = [(Problem(paper, question, i), numbers(r.value)) for i, r in enumerate(answer.results)]
    failed = [(p, given) for p, given in trials if not close(given, p.right, question)]
    problem, given = failed[0]
    is_near = all(looks_rounded(each, p.right, question) for p, each in failed)
    if is_near and _shows_rounding(problem, given, answer):
        advice = "Leave the result as the computer gives it."
        if question.decimals is not None:
            advice = f"Keep extra digits as you work, then round to {question.decimals} decimals."
        return Finding("wrong", f"Very close: it looks rounded too early. {advice}", ROUNDED)
    if guess := _common_guess(trials, failed):
        is_unsure = problem.is_by_hand and given.size == 1
        return Finding("wrong", "This is only a guess. " * is_unsure + guess.message, guess.cause)
    if found := _common_pattern(failed):
        return found
    if found := values.steady([given for _, given in trials], [p.right for p, _ in trials]):
        return found
    if is_near and question.kind == "value" and _decimals(problem.right) is None:
        message = "Very close, but not the same. Did you round or retype a number on the way?"
        return Finding("wrong", message, ROUNDED)
    return NOTHING


def candidates(paper: Paper, name: str) -> list[Floats]:
    """The wrong values that the judge gives a cause, for a question by hand, rounded as it asks.

    Left out are those that cannot be listed: a step from the student's own earlier answer, and
    a pattern among several numbers, such as one of them being wrong.
    """
    question = paper.key.questions[name]
    if (decimals := question.decimals) is None:
        raise ValueError(f"{name} is not answered by hand, so its wrong values cannot be listed.")
    problem = Problem(paper, question)
    right = problem.right
    with np.errstate(all="ignore"):
        found = [*_spoken_for(problem), *(g.value for g in _guesses(problem, 10.0**-decimals))]
        # A value halfway between two may be rounded either way.
        rounded = [np.round(v + nudge, decimals) + 0.0 for v in found for nudge in (-1e-13, 1e-13)]
    distinct = {repr(value.tolist()): value for value in rounded if np.isfinite(value).all()}
    fair = [right, *map(numbers, paper.expected[name][0].accepted)]
    return [v for v in distinct.values() if not any(close(v, each, question) for each in fair)]


def _shows_rounding(problem: Problem, given: Floats, answer: Answer) -> bool:
    """In code, being near the answer is no sign of rounding: n for n − 1 can come as near."""
    if problem.question.kind == "function":
        return not ROUNDERS.isdisjoint(answer.uses)
    is_shortened = _decimals(given) is not None and _decimals(problem.right) is None
    return problem.is_by_hand or is_shortened


def _common_guess(
    trials: Sequence[tuple[Problem, Floats]], failed: Sequence[tuple[Problem, Floats]]
) -> Guess | None:
    """One slip that accounts for every failed trial."""
    matches = _matches(*failed[0], is_alone=len(trials) == 1)
    for other in failed[1:]:
        also = {guess.message for guess in _matches(*other, is_alone=False)} if matches else ()
        matches = [guess for guess in matches if guess.message in also]
    if not matches or not failed[0][0].is_by_hand or failed[0][1].size > 1:
        return matches[0] if matches else None
    # With few digits to go on, two slips may be as good as each other.
    best = matches[0]
    rivals = [
        g for g in matches if g.cause != best.cause and g.weight >= CLOSE_SECOND * best.weight
    ]
    asked = [
        g.message
        for g in [best, *rivals]
        if g.message.startswith("Did you") and g.message.endswith("?")
    ]
    if len(asked) > 1 and asked[0] == best.message:
        return best._replace(message=f"{best.message} Or d{asked[1][1:]}")
    return best


def _common_pattern(failed: Sequence[tuple[Problem, Floats]]) -> Finding | None:
    patterns = [values.pattern(*each) for each in failed]
    if not patterns[0] or any(not each or each.cause != patterns[0].cause for each in patterns):
        return None
    if len(set(patterns)) > 1:
        return None if patterns[0].cause == values.SOME_ITEMS else patterns[0]
    return patterns[0]


def _matches(problem: Problem, given: Floats, is_alone: bool) -> list[Guess]:
    """A lone short number could match by luck. Several trials of a function could not."""
    decimals = problem.question.decimals
    if decimals is None and is_alone:
        decimals = _decimals(given)
    step = 0.0 if decimals is None else 10.0**-decimals
    guesses = _guesses(problem, step)
    if not guesses:
        return []
    misses = np.abs(np.array([guess.value for guess in guesses]) - given).reshape(len(guesses), -1)
    loosely = step + 2 * problem.question.tolerance * (1 + np.abs(given).max())
    near = [guesses[i] for i in np.flatnonzero(misses.max(axis=1) <= loosely)]
    # From code, a slip's result may have been rounded afterwards.
    is_rounded = not problem.is_by_hand and step > 0 and np.abs(given).max() >= 100 * step
    return [
        guess
        for guess in near
        if close(given, np.asarray(guess.value), problem.question)
        or (is_rounded and np.abs(guess.value - given).max() <= step / 2)
    ]


@lru_cache(maxsize=32)
def _guesses(problem: Problem, step: float) -> list[Guess]:
    from .formula.guesses import slipped

    if are_flags(problem.right):  # naming the slip would say which to turn over
        return []
    found = [*values.relatives(problem), *values.rearranged(problem), *slipped(problem)]
    found += values.listed_but_for_sign(problem)
    if problem.question.kind == "value":
        found += values.other_answers(problem)
    found += list(values.in_one_item(problem, found))
    taken = _spoken_for(problem) if problem.is_by_hand else []
    return affordable(found, problem.right, step, [problem.right, *taken])


def _spoken_for(problem: Problem) -> list[Floats]:
    """The wrong values by hand that need no guess: listed, carried on, or merely rounded."""
    paper, question, right = problem.paper, problem.question, problem.right
    listed = [*paper.expected[question.name][0].wrongs, *(w for _, w in inherited(paper, question))]
    decimals = question.decimals or 0
    near = [right.round(d) for d in range(decimals)]
    near += [(right + i * 10.0**-decimals).round(decimals) for i in (-2, -1, 1, 2)]
    rounded = [value for value in near if looks_rounded(value, right, question)]
    return [numbers(wrong.value) for wrong in listed] + rounded


def _decimals(given: Floats) -> int | None:
    places = range(MOST_DECIMALS + 1)
    return next((d for d in places if np.allclose(given, given.round(d), 1e-13, 0)), None)
