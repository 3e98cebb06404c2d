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
    doubt: str = ""  # why the policy's penalty may be another


def delay(said: Lateness, policy: Late | None, extension: Extension | None) -> Delay:
    due = extension.until if extension else policy.due if policy else None
    if due and said.time:
        days = max(0, math.ceil((said.time - due) / timedelta(days=1)))
        words = "1 day late" if days == 1 else f"{days} days late"
        return Delay(_penalty(policy, days), words) if days else Delay()
    if said.is_late is False or (extension and not due):
        return Delay()
    if said.is_late and not extension:
        counts_days = policy and policy.percent_per_day
        doubt = "the LMS does not say how late, so one day counts" if counts_days else ""
        return Delay(_penalty(policy, 1), "late", doubt)
    return unknown(policy, "[late] has no `due`" if said.time else "nothing says when it came")


def unknown(policy: Late | None, why: str) -> Delay:
    return Delay(doubt=f"{why}, so it counts as on time" if _penalty(policy, 1) else "")


def _penalty(policy: Late | None, days: int) -> float:
    return min(100, policy.percent + policy.percent_per_day * days) / 100 if policy else 0
