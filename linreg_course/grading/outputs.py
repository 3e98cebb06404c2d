"""Writes an assignment's outputs, and replaces no file that the grader did not make."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from .. import files
from ..errors import CourseError
from . import written_sheet
from .record import Record

SCORES, GRADEBOOK, REPORT, FEEDBACK_ZIP = (
    "scores.csv",
    "gradebook.csv",
    "report.html",
    "feedback.zip",
)
FEEDBACK = "feedback"


def require_free(record: Record, names: Iterable[str]) -> None:
    for name in names:
        is_ours = name in record.state.outputs or name == written_sheet.FILE  # known by its columns
        if not is_ours and (record.out / name).exists():
            raise CourseError(
                f"{record.out / name} is not a file that the grader wrote. Move it, or choose "
                "another --out folder."
            )


def is_edited(record: Record, name: str) -> bool:
    path = record.out / name
    return path.is_file() and files.digest(path.read_bytes()) not in record.state.outputs.get(
        name, []
    )


def write(record: Record, contents: Mapping[str, bytes]) -> list[Path]:
    """Saves the record too. Returns the copies made of outputs that a person had edited."""
    require_free(record, contents)
    known = record.state.outputs
    edited = [name for name in known if name != written_sheet.FILE and is_edited(record, name)]
    copies = [_set_aside(record, name) for name in edited]
    digests = {name: files.digest(content) for name, content in contents.items()}
    # Both the old and the new count as ours, in case the writing is interrupted.
    record.state.outputs = known | {n: [*known.get(n, []), d] for n, d in digests.items()}
    record.save()
    for name, content in contents.items():
        path = record.out / name
        if not path.exists() or path.read_bytes() != content:
            try:
                files.write(path, content)
            except PermissionError:
                raise CourseError(
                    f"{path} cannot be replaced. Close it, and run this again."
                ) from None
    for name in known.keys() - contents.keys():
        (record.out / name).unlink(missing_ok=True)
    record.state.outputs = {name: [digest] for name, digest in digests.items()}
    record.save()
    return copies


def _set_aside(record: Record, name: str) -> Path:
    content = (record.out / name).read_bytes()
    files.write(copy := record.folder / "edited" / files.digest(content)[:6] / name, content)
    return copy
