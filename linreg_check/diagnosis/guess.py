"""A guess at what went wrong, and how many guesses can be made before luck confirms one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from linreg_helpers.inputs import Floats

# The share of random numbers that may match a guess, on a question where they can at all.
ALLOWANCE = 0.025
MOST_VALUES = 250  # that the site has to table for one question
FAR_FETCHED = 0.045  # a weight that only an exact match can vouch for
COMMON = 0.25  # the weight of a slip that students often make
ODDS = 25  # by which a slip must be likelier than luck
SOMETHING_ELSE = "another quantity"


class Guess(NamedTuple):
    value: Any  # what the student would have got
    cause: str
    message: str
    weight: float  # 1 for a common slip; how often it is made goes roughly as its square


def affordable(
    guesses: Iterable[Guess], right: Floats, step: float, taken: Iterable[Floats]
) -> list[Guess]:
    """Likeliest first, less those that an answer in multiples of `step` could too easily hit.

    The allowance goes first to the guesses that explain the most for the least risk. None of
    it is spent on the values that are `taken`, by the right answer or by a listed mistake.
    """
    usable = [g for g in guesses if np.shape(g.value) == right.shape and np.isfinite(g.value).all()]
    usable.sort(key=lambda guess: -guess.weight)
    if not step or not usable:
        return usable
    typed = np.array([guess.value for guess in usable]).reshape(len(usable), -1) / step
    typed = typed.round()
    spots: dict[tuple[float, ...], list[int]] = {}
    for index, row in enumerate(typed.tolist()):
        spots.setdefault(tuple(row), []).append(index)
    for value in taken:
        spots.pop(tuple((value.ravel() / step).round().tolist()), None)
    risks = chances(typed, right.ravel() / step).tolist()
    # Where the data gives a whole number, so do many slips, and they often give the same one.
    is_whole = right.size == 1 and np.allclose(right, right.round())
    floors = COMMON * (is_whole & np.isclose(typed * step, (typed * step).round()).all(axis=1))
    kept, spent = [], 0.0
    likeliest = [each for each in spots.values() if usable[each[0]].weight > FAR_FETCHED]
    likeliest = likeliest[:MOST_VALUES]
    for indices in sorted(likeliest, key=lambda i: risks[i[0]] / usable[i[0]].weight ** 2):
        weight = usable[indices[0]].weight
        is_credible = weight**2 >= ODDS * risks[indices[0]] and weight >= floors[indices[0]]
        if is_credible and spent + risks[indices[0]] <= ALLOWANCE:
            spent += risks[indices[0]]
            kept += indices
    return [usable[index] for index in sorted(kept)]


def chances(typed: Floats, right: Floats) -> Floats:
    """For each row, the chance that numbers of about the right size round to it.

    Half of such numbers are spread evenly below the right one, and half thin out above it.
    """
    size = np.maximum(np.abs(right), 1)
    density = 0.5 * size / np.maximum(size, np.abs(typed)) ** 2
    return np.prod(np.where(typed * right < 0, density / 4, density), axis=1)
