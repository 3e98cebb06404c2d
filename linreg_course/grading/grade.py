"""`linreg grade`, from start to finish."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..classlist import downloads
from ..classlist.export import Export
from ..classlist.systems import PLAIN
from ..errors import CourseError
from ..sets.solution_file import Solution
from . import (
    adjustments,
    assignment,
    first_release,
    inbox,
    intake,
    launchers,
    outputs,
    written_sheet,
)
from .assignment import Assignment
from .attempt import ANOTHER_SET
from .cache import DEFAULT_TIMEOUT, Running
from .publish import publish
from .record import Record, Upload, locked


@dataclass(frozen=True)
class Request:
    gradebook: Path | None = None
    column: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    unconfined: bool = False
    no_run: bool = False
    replace: bool = False


def grade(solution: Solution, source: Path | None, out: Path, request: Request) -> None:
    _check_request(source, out, request)
    own_files = [solution.source.path, out, *filter(None, [request.gradebook])]
    with inbox.collect(source, solution, own_files) as sent, locked(out):
        record = Record.for_set(out, solution)
        if not sent and not record.state.downloads:
            raise CourseError(f"Nothing has been graded in {out} yet, so name the submissions.")
        earlier = first_release.adopt(record, solution.key)
        # Whatever can be refused is refused now, before the long wait.
        book = assignment.gradebook(record, request.gradebook, request.column)
        export = book.export if book else None
        always = [outputs.SCORES, outputs.REPORT, outputs.FEEDBACK_ZIP]
        outputs.require_free(record, [*always, outputs.GRADEBOOK] if book else always)
        written_sheet.WrittenSheet(out / written_sheet.FILE, solution.key)
        adjustments.read(out, solution.key)
        _require_sound(solution, record)
        download = intake.take(record, sent, export)
        if download:
            record.add(download)
        if earlier:
            if not book and (out / outputs.GRADEBOOK).exists():
                raise CourseError(f"{out} holds a gradebook, so give its export with --gradebook.")
            first_release.require_everyone(earlier, record)
        if export:
            _require_same_class(record, export)
        if request.gradebook:
            record.state.export = record.keep(request.gradebook.read_bytes())

        secrets = [*own_files, solution.source.path.parent, *filter(None, [source])]
        graded = assignment.assemble(record, solution, book, _running(request, secrets))
        _require_this_set(graded, download)
        published = publish(graded, request.replace, earlier)
    print(*published.news, sep="\n")
    if published.problem:
        raise CourseError(published.problem)


def _check_request(source: Path | None, out: Path, request: Request) -> None:
    if not 0 < request.timeout <= 3600:
        raise CourseError("--timeout must be above 0, and at most 3600 seconds.")
    if request.unconfined and request.no_run:
        raise CourseError("--unconfined runs students' code and --no-run does not. Choose one.")
    if source and out.resolve() == source.resolve():
        raise CourseError("--out must differ from the folder of submissions.")
    written = [
        (out / name).resolve() for name in (outputs.GRADEBOOK, outputs.SCORES, written_sheet.FILE)
    ]
    if request.gradebook and request.gradebook.resolve() in written:
        raise CourseError(f"The results would replace {request.gradebook}. Choose another --out.")


def _running(request: Request, secrets: list[Path]) -> Running | None:
    if request.unconfined:
        print("Protections:", launchers.UNCONFINED)
        return Running(lambda scratch, _: launchers.Launcher(scratch), request.timeout)
    obstacle = "" if request.no_run else launchers.obstacle()
    if request.no_run or obstacle:
        because = f", because this machine cannot confine it ({obstacle})" if obstacle else ""
        print(
            f"No student's code is run{because}. Grades come from the answers saved in each "
            "notebook, which a student could forge."
        )
        return None
    print("Protections:", launchers.CONFINED)
    return Running(partial(launchers.ConfinedLauncher, secrets=secrets), request.timeout)


def _require_sound(solution: Solution, record: Record) -> None:
    if not solution.is_bundled and record.state.sound_key != solution.digest:
        from ..sets import trial

        trial.require_sound(solution)
        record.state.sound_key = solution.digest


def _require_same_class(record: Record, export: Export) -> None:
    labels = [
        label
        for download in record.state.downloads
        for label in downloads.labels(
            [u.path for u in download], record.state.set_name, export
        ).values()
        if label.system is not PLAIN and not label.doubt
    ]
    for system in {label.system for label in labels}:
        system.require_usable(export)
    matches = (label.system.match(export, label) for label in labels)
    if labels and not any(match.rows or match.is_ambiguous for match in matches):
        who = f"{labels[0].name} {labels[0].student}".strip()
        raise CourseError(
            f"No submission's owner, such as {who}, is in {export.table.path}. "
            "Export it from the same course and, in Moodle, from the same assignment."
        )


def _require_this_set(graded: Assignment, download: list[Upload]) -> None:
    """Another assignment's zip would stay in the record for good."""
    keys = {upload.key for upload in download}
    whys = [
        x.attempt.unreadable for s in graded.submissions for x in s.sent if x.upload.key in keys
    ]
    others = [why for why in whys if why.startswith(ANOTHER_SET)]
    if len(others) > 1 and all(whys):
        raise CourseError(f"None of these files is {graded.solution.name}. Of one, {others[0]}.")
