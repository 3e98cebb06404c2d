"""Exercises that check themselves, and name the mistake behind a wrong answer."""

from .key import FITTERS, Key, expect
from .mistake import Mistake, wrong
from .verdict import Verdict
from .work import Work, exam, start

__all__ = ["FITTERS", "Key", "Mistake", "Verdict", "Work", "exam", "expect", "start", "wrong"]
