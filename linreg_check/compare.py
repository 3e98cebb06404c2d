"""When two numerical answers count as the same."""

from typing import Any

import numpy as np

from linreg_helpers.inputs import Floats

from .key import Question


def numbers(value: Any) -> Floats:
    """An array of floats with no axis of length one, so that every right form looks alike."""
    if isinstance(value, float):
        return np.array(value)
    if isinstance(value, list | tuple):  # an item may itself be a one-element array
        value = [item if isinstance(item, float) else numbers(item) for item in value]
    array = np.asarray(value)
    if array.dtype.kind not in "fiubO":
        raise TypeError("not real numbers")
    return array.astype(float).squeeze()


def close(given: Floats, target: Floats, question: Question, margin: float = 1) -> bool:
    """Whether the two agree, to `margin` times the question's tolerance."""
    if given.shape != target.shape:
        return False
    given, target = given[()], target[()]  # a scalar's arithmetic is several times as quick
    size = abs(target)
    if question.decimals is None:
        largest = size.max(initial=0) if size.ndim else size
        allowed = question.tolerance * (size + 1e-3 * largest) + 1e-12
        return bool((abs(given - target) <= margin * allowed).all())
    allowed = 0.5 * 10.0**-question.decimals + 1e-12 * (1 + size)
    # Digits past those asked for are neither needed nor held against the student.
    miss = np.minimum(abs(given - target), abs(given.round(question.decimals) - target))
    return bool((miss <= margin * allowed).all())


def looks_rounded(given: Floats, target: Floats, question: Question) -> bool:
    """Whether a wrong answer is the right one with digits lost along the way."""
    is_count = np.array_equal(target, target.round()) and np.array_equal(given, given.round())
    if given.shape != target.shape or not given.any() or is_count:
        return False
    most = 7 if question.decimals is None else question.decimals
    shortened = any(np.allclose(given, target.round(d), 1e-12, 0) for d in range(most))
    miss, size = np.abs(given - target), np.abs(target)
    if shortened:
        return bool(miss.max() <= 0.1 * size.max())
    if question.decimals is None:
        return bool(np.all(miss <= 0.001 * size + 1e-9))
    return bool(miss.max() <= min(2 * 10.0**-question.decimals, 0.1 * size.max()))


def is_rounded_fairly(
    given: Floats, right: Floats, wrongs: list[Floats], question: Question
) -> bool:
    """Whether a code answer is the right one rounded, with digits enough to show that it is."""
    if question.decimals is not None or given.shape != right.shape:
        return False
    for decimals in range(12):
        if np.allclose(given, right.round(decimals), 1e-12, 0):
            digits = (2 if decimals >= 3 else 3) - 1  # significant ones, after the first
            enough = np.abs(given).max() * 10**decimals >= 10**digits
            rivals = [wrong.round(decimals) for wrong in wrongs if wrong.shape == right.shape]
            if enough and not any(np.allclose(given, rival, 1e-12, 0) for rival in rivals):
                return True
    return False
