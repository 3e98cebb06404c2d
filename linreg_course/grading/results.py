"""Where each student stands. Every output is a view of this."""

from dataclasses import dataclass, field

from linreg_check.verdict import Verdict

from .flags import Flag, in_words
from .lateness import Delay
from .submissions import Sent, Submission


@dataclass(frozen=True)
class Line:
    """One question, for one student."""

    name: str
    out_of: float
    is_written: bool
    points: float | None = None  # None until it is marked or decided
    how: str = ""  # if not by the key alone, as in "marked"
    verdict: Verdict | None = None
    text: str = ""  # a written answer, or the option chosen
    comment: str = ""
    is_awaited: bool = False  # others' answers to it have been marked
    is_in_doubt: bool = False


@dataclass(frozen=True)
class Result:
    student: str
    name: str = ""
    row: int | None = None
    submission: Submission | None = None
    sent: Sent | None = None  # the file that counts
    lines: list[Line] = field(default_factory=list)  # empty if nothing could be graded
    most: float = 0  # what all the questions are worth
    flags: list[Flag] = field(default_factory=list)  # less those that are settled
    delay: Delay = field(default_factory=Delay)
    given_total: float | None = None
    is_excused: bool = False
    notes: list[str] = field(default_factory=list)  # the instructor's adjustments, with reasons
    cell: str = ""  # what the gradebook holds

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def status(self) -> str:
        if self.is_excused:
            return "excused"
        if not self.lines and self.given_total is None:
            return "unreadable" if self.sent else "missing"
        return "review" if any(flag.needs_a_look for flag in self.flags) else "graded"

    @property
    def reasons(self) -> list[str]:
        unread = {"missing": "no file", "unreadable": self.sent and self.sent.attempt.unreadable}
        first = unread.get(self.status)
        return [*([first] if first else []), *in_words(self.flags), *self.notes]

    @property
    def score(self) -> float | None:
        """On the checked questions. A question that nothing decides is not taken for 0."""
        points = [line.points for line in self.lines if not line.is_written and line.out_of]
        return sum(filter(None, points)) if self.lines and None not in points else None

    @property
    def written(self) -> float | None:
        marks = [line.points for line in self.lines if line.is_written and line.points is not None]
        return sum(marks) if marks else None

    @property
    def total(self) -> float | None:
        if self.given_total is not None or self.score is None:
            return self.given_total
        return (self.score + (self.written or 0)) * (1 - self.delay.penalty)

    @property
    def decided(self) -> float:
        """What the total is out of so far. A question that nobody has marked counts on no side."""
        if self.given_total is not None:
            return self.most
        return sum(line.out_of for line in self.lines if line.points is not None)

    @property
    def is_pending(self) -> bool:
        """Whether a person has still to decide some of the points."""
        is_open = any(line.is_awaited for line in self.lines) or any(f.holds for f in self.flags)
        return is_open and self.given_total is None

    @property
    def share(self) -> float | None:
        """The grade, as a share of full marks. None if no grade should be entered."""
        if self.is_excused or self.is_pending or self.total is None or not self.decided:
            return None
        return self.total / self.decided
