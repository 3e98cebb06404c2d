"""Exercises that check themselves, and name the mistake behind a wrong answer."""

from .verdict import Verdict
from .work import Work, exam, start

__all__ = ["Verdict", "Work", "exam", "start"]
