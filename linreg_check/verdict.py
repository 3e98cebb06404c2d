"""What a student is told about an answer."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import feedback

Status = Literal["blank", "correct", "mistake", "wrong", "error", "recorded"]
ROUNDED, UNRECOGNISED = "rounding too early", "unrecognised"


class Finding(NamedTuple):
    """A verdict, less its question."""

    status: Status
    message: str
    cause: str = ""
    follows: bool = False


@dataclass(frozen=True, repr=False)
class Verdict:
    question: str
    status: Status
    message: str
    cause: str = ""  # a short name for the mistake or slip, by which a class's are counted
    follows: bool = False  # it is a right step from the student's own earlier answer
    records: str = field(default="", compare=False)  # the attribute that keeps the answer

    def __repr__(self) -> str:
        return feedback.as_text(self.status, self.question, self.message)

    def _repr_html_(self) -> str:
        return feedback.as_html(self.status, self.question, self.message, self.records)
