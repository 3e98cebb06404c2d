"""An assignment as its folder has it: the set, the submissions, the adjustments and the marks."""

from dataclasses import dataclass
from pathlib import Path

from ..classlist import systems
from ..classlist.gradebook import Gradebook
from ..errors import CourseError
from ..sets import solution_file
from ..sets.solution_file import Solution
from . import adjustments, batch, decisions, submissions
from .adjustments import Adjustments
from .cache import Running
from .decisions import Ledger
from .record import Record
from .scoring import Scorer
from .submissions import Submission


@dataclass(frozen=True)
class Assignment:
    record: Record
    solution: Solution
    book: Gradebook | None
    rules: Adjustments
    submissions: list[Submission]

    def ledger(self) -> Ledger:
        """The decisions that are on disk now."""
        made = [*self.record.state.decisions, *decisions.read(self.record.out)]
        uploads = {s.student: {each.upload.digest for each in s.sent} for s in self.submissions}
        return Ledger(made, uploads)

    def scorer(self, ledger: Ledger) -> Scorer:
        export = self.book.export if self.book else None
        return Scorer(self.solution.key, self.rules, ledger, self.submissions, export)


def assemble(
    record: Record, solution: Solution, book: Gradebook | None, running: Running | None
) -> Assignment:
    rules = adjustments.read(record.out, solution.key)
    uploads = [upload for download in record.state.downloads for upload in download]
    attempts = batch.examine_all(record, uploads, solution, running)
    found = submissions.gather(record.state, attempts, book.export if book else None, rules)
    return Assignment(record, solution, book, rules, found)


def reopen(out: Path) -> Assignment:
    """As it was last graded. No student's code is run."""
    if not (record := Record.read(out)):
        raise CourseError(f"Nothing has been graded in {out}. Run `linreg grade` with it as --out.")
    return assemble(record, solution_file.load(record.solution_path), gradebook(record), None)


def gradebook(
    record: Record, path: Path | None = None, column: str | None = None
) -> Gradebook | None:
    """The export at `path`, or else the one that the record keeps."""
    state = record.state
    if not path and not state.export:
        if column:
            raise CourseError("--column names a column of the --gradebook, so it needs one.")
        return None
    export = systems.read_export(path or record.path_of(state.export))
    if not column and state.column.heading in export.table.header:
        column = state.column.heading
    return Gradebook(export, state.set_name, column)
