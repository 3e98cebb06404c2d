"""Takes over a folder that release 1.0.0 graded into, which has outputs but no record."""

from dataclasses import dataclass, replace

from linreg_check.key import Key

from .. import files
from ..classlist import tables
from ..classlist.gradebook import Gradebook
from ..errors import CourseError
from . import cells, outputs
from .record import Column, Record
from .results import Result

FIRST_COLUMNS = ["student", "file", "status", "score", "max score"]


@dataclass(frozen=True)
class Earlier:
    shares: dict[str, float | None]  # of full marks, for each file that was graded


def adopt(record: Record, key: Key) -> Earlier | None:
    """Marks that release's outputs as the grader's own."""
    path = record.out / outputs.SCORES
    if record.state.outputs or not path.exists():
        return None
    table = tables.read(path)
    if table.headings[:5] != FIRST_COLUMNS:
        return None
    points = {tables.tidy(name): question.points for name, question in key.questions.items()}
    if not points.keys() & set(table.headings):
        raise CourseError(
            f"{record.out} holds another set's grades. Give each its own --out folder."
        )
    pages = [record.out / outputs.REPORT, *(record.out / outputs.FEEDBACK).glob("*.html")]
    ours = [p for p in pages if p.is_file() and b"script-src 'none'" in p.read_bytes()]
    for each in ours:
        name = each.relative_to(record.out).as_posix()
        record.state.outputs[name] = [files.digest(each.read_bytes())]
    # Nothing shows whether these were edited, so they are treated as if they had been.
    record.state.outputs |= {outputs.SCORES: [], outputs.GRADEBOOK: []}
    shares = {}
    for row in table.records.values():
        line = dict(zip(table.headings, row, strict=False))
        decided = sum(worth for name, worth in points.items() if line.get(name, "").strip())
        total = tables.number(line.get("total", ""))
        if line["file"].strip():
            shares[line["file"].lstrip("'")] = (
                total / decided if total is not None and decided else None
            )
    return Earlier(shares)


def require_everyone(earlier: Earlier, record: Record) -> None:
    held = {upload.path for download in record.state.downloads for upload in download}
    names = {path.rpartition("/")[2] for path in held}
    if lost := [f for f in earlier.shares if f not in held and f.rpartition("/")[2] not in names]:
        raise CourseError(
            f"{record.out} was graded by release 1.0.0, which kept no files, and {len(lost)} of "
            f"them are not here, such as {lost[0]}. Grade that download first; then add others."
        )


def column(earlier: Earlier, results: list[Result], book: Gradebook) -> Column:
    """The cells that release would have written."""
    as_then = [
        replace(result, given_total=share * result.most, is_excused=False)
        for result in results
        for sent in (result.submission.sent if result.submission else [])
        if (share := earlier.shares.get(sent.upload.path)) is not None
    ]
    return cells.fill(as_then, book, Column(), replacing=True).column
