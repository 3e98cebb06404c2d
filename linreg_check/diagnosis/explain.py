"""The likeliest cause of a wrong answer, from its numbers alone."""

from collections.abc import Iterator

import numpy as np

from linreg_helpers.inputs import Floats

from ..compare import close, looks_rounded, numbers
from ..key import Question
from ..paper import Paper
from ..verdict import ROUNDED, UNRECOGNISED, Finding
from . import values
from .carried import inherited
from .guess import Guess, affordable
from .problem import Problem

NOTHING = Finding(
    "wrong", "This is not right, and it matches no mistake that the checker knows.", UNRECOGNISED
)


def explain(paper: Paper, question: Question, results: list[Floats]) -> Finding:
    """`results` holds a value, or a function's result on each trial, in the right shape."""
    trials = [(Problem(paper, question, i), given) for i, given in enumerate(results)]
    failed = [(p, given) for p, given in trials if not close(given, p.right, question)]
    problem, given = failed[0]
    if looks_rounded(given, problem.right, question):
        advice = "Leave the result as the computer gives it."
        if question.decimals is not None:
            advice = f"Keep extra digits as you work, then round to {question.decimals} decimals."
        return Finding("wrong", f"Very close: it looks rounded too early. {advice}", ROUNDED)
    matches = _matches(problem, given)
    for other in failed[1:]:
        also = {guess.message for guess in _matches(*other)} if matches else ()
        matches = [guess for guess in matches if guess.message in also]
    if matches:
        return Finding("wrong", matches[0].message, matches[0].cause)
    patterns = {values.pattern(*each) for each in failed}
    return (patterns.pop() if len(patterns) == 1 else None) or NOTHING


def candidates(paper: Paper, name: str) -> list[Floats]:
    """The wrong values that the judge gives a cause, for a question by hand, rounded as it asks.

    Left out are those that cannot be listed: a step from the student's own earlier answer, and
    a pattern among several numbers, such as one of them being wrong.
    """
    question = paper.key.questions[name]
    if question.decimals is None:
        raise ValueError(f"{name} is not answered by hand, so its wrong values cannot be listed.")
    problem, step = Problem(paper, question), 10.0**-question.decimals
    right = problem.right
    with np.errstate(all="ignore"):
        listed = [*paper.expected[name][0].wrongs, *(w for _, w in inherited(paper, question))]
        near = [right.round(d) for d in range(question.decimals)]
        near += [(right + i * step).round(question.decimals) for i in (-2, -1, 1, 2)]
        found = [numbers(wrong.value) for wrong in listed]
        found += [value for value in near if looks_rounded(value, right, question)]
        found += [guess.value for guess in affordable(_guesses(problem), right, step)]
        # A value halfway between two may be rounded either way.
        rounded = [
            np.round(v + nudge, question.decimals) + 0.0 for v in found for nudge in (-1e-13, 1e-13)
        ]
    distinct = {repr(value.tolist()): value for value in rounded if np.isfinite(value).all()}
    return [value for value in distinct.values() if not close(value, right, question)]


def _guesses(problem: Problem) -> Iterator[Guess]:
    yield from values.relatives(problem, problem.right)
    yield from values.rearranged(problem)
    if problem.question.kind == "value":
        yield from values.other_answers(problem)


def _matches(problem: Problem, given: Floats) -> list[Guess]:
    question = problem.question
    step = 0.0 if question.decimals is None else 10.0**-question.decimals
    guesses = affordable(_guesses(problem), problem.right, step)
    return [guess for guess in guesses if close(given, np.asarray(guess.value), question)]
