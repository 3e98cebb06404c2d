"""How late a file is, and what that costs."""

import math
from dataclasses import dataclass
from datetime import timedelta

from ..classlist.systems import Lateness
from .adjustments import Extension, Late


@dataclass(frozen=True, order=True)
class Delay:
    penalty: float = 0  # a share of the total
    words: str = ""  # empty if it is not late
    is_guessed: bool = False  # the policy counts days, and the LMS does not


def delay(said: Lateness, policy: Late | None, extension: Extension | None) -> Delay:
    due = extension.until if extension else policy.due if policy else None
    if extension and not (due and said.time):
        return Delay()
    if due and said.time:
        days = max(0, math.ceil((said.time - due) / timedelta(days=1)))
        words = "1 day late" if days == 1 else f"{days} days late"
    else:
        days, words = int(said.is_late), "late"
    if not days:
        return Delay()
    if not policy:
        return Delay(0, words)
    percent = min(100, policy.percent + policy.percent_per_day * days)
    return Delay(percent / 100, words, policy.percent_per_day > 0 and not (due and said.time))
