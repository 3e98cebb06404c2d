"""A mistake is a wrong formula with its explanation."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Mistake:
    """`title` says what was done, `why` explains it, and a lesson's `section` teaches it."""

    title: str
    why: str
    lesson: str = ""
    section: str = ""
    formula: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        # An explanation may be written as indented lines between triple quotes.
        object.__setattr__(self, "why", re.sub(r"\n +", " ", self.why).strip())

    def in_lesson(self, lesson: str) -> "Mistake":
        """With this lesson, if it names a section but not the lesson that holds it."""
        return replace(self, lesson=lesson) if self.section and not self.lesson else self

    def __call__(self, *data: Any) -> "Wrong":
        """What the wrong formula gives on this data."""
        if self.formula is None:
            raise TypeError(f"The mistake {self.title!r} has no formula. Use .gives(value).")
        return Wrong(self, self.formula(*data))

    def gives(self, value: Any) -> "Wrong":
        """This mistake, with a value that the caller worked out."""
        return Wrong(self, value)

    @property
    def explanation(self) -> str:
        if not self.lesson:
            return self.why
        return f"{self.why} See “{self.section}” in the {self.lesson.replace('_', ' ')} lesson."


@dataclass(frozen=True)
class Wrong:
    """The value that a mistake leads to."""

    mistake: Mistake
    value: Any
    steers: bool = True  # data is drawn again until this can be told from the other answers

    def then(self, step: Callable[[Any], Any]) -> "Wrong":
        """The same mistake, carried through a further step."""
        return replace(self, value=step(self.value))


def wrong(value: Any, title: str, why: str, *, section: str = "", lesson: str = "") -> Wrong:
    """A wrong value, what was done to get it, and why that is wrong."""
    if not (isinstance(title, str) and isinstance(why, str)):
        raise TypeError("wrong() takes the value first, then its title and its explanation.")
    return Mistake(title, why, lesson, section).gives(value)
