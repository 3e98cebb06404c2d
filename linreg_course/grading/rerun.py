"""What a notebook did when the grader ran it. It comes from the student's process: trust none."""

from dataclasses import dataclass, field

from linreg_check.answer import Answer

SKIPPED = "skipped"  # the kind of a failure that raised nothing


@dataclass(frozen=True)
class Failure:
    cell: int  # its place in the notebook
    line: int  # where the statement starts; 0 for the whole cell
    kind: str
    message: str

    def __str__(self) -> str:
        if self.kind == SKIPPED:
            return f"a statement {self.message}, and was skipped"
        return f"{self.kind}: {self.message}"


@dataclass
class Rerun:
    answers: dict[str, tuple[str, Answer]] = field(default_factory=dict)  # with the id in force
    ids: list[str] = field(default_factory=list)
    other_set: str = ""
    failures: list[Failure] = field(default_factory=list)
    finished: bool = False
    was_started_for_it: bool = False  # the grader had to supply the first cell

    @property
    def was_clean(self) -> bool:
        """Whether another library or more time could not have changed it."""
        results = [result for _, answer in self.answers.values() for result in answer.results]
        return self.finished and not self.failures and all(r.form != "error" for r in results)
