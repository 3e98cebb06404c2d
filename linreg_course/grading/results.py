"""What grading finds out about each student."""

from dataclasses import dataclass, field

from linreg_check.key import Key, Question
from linreg_check.verdict import Verdict


@dataclass
class Result:
    student: str
    file: str = ""
    lms: str = ""
    notebook_id: str = ""
    name: str = ""  # from the gradebook
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # empty if it could not be graded
    points: dict[str, float] = field(default_factory=dict)  # for the checked questions
    texts: dict[str, str] = field(default_factory=dict)  # the written answers
    marks: dict[str, float] = field(default_factory=dict)  # for those marked so far
    comments: dict[str, str] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)  # cells that failed
    reasons: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def status(self) -> str:
        if not self.verdicts:
            return "unreadable" if self.file else "missing"
        return "review" if self.reasons else "graded"

    @property
    def score(self) -> float | None:
        return sum(self.points.values()) if self.verdicts else None

    @property
    def written(self) -> float | None:
        return sum(self.marks.values()) if self.marks else None

    @property
    def total(self) -> float | None:
        return None if self.score is None else self.score + (self.written or 0)

    def share(self, key: Key) -> float | None:
        """The total over the points decided so far. An unmarked answer is not counted as 0."""
        decided = sum(key.questions[name].points for name in [*self.points, *self.marks])
        return None if self.total is None or not decided else self.total / decided


def checked(key: Key) -> list[Question]:
    return [question for question in key.questions.values() if question.kind != "written"]


def written(key: Key) -> list[Question]:
    return [question for question in key.questions.values() if question.kind == "written"]


def worth(questions: list[Question]) -> float:
    return sum(question.points for question in questions)
