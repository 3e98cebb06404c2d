"""Copies a download into the record."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath

from .. import files
from ..classlist import downloads
from ..classlist.export import Export
from ..classlist.systems import Label
from .inbox import File
from .notebook import Unreadable
from .record import Record, Upload
from .sandbox.limits import SIDE_FILES_BYTES

HIDDEN = re.compile(r"(^|/)(\.|$)")


def take(record: Record, sent: list[File], export: Export | None) -> list[Upload]:
    labels = downloads.labels([file.path for file in sent], record.state.set_name, export)
    uploads = [_kept(record, file) for file in sent if file.path in labels]
    others: dict[str, list[tuple[Label, Upload]]] = defaultdict(list)
    for upload in uploads:
        if not upload.problem and not is_notebook(upload.path):
            others[labels[upload.path].student].append((labels[upload.path], upload))
    return [
        replace(each, beside=_beside(record, labels[each.path], others[labels[each.path].student]))
        if is_notebook(each.path)
        else each
        for each in uploads
    ]


def is_notebook(path: str) -> bool:
    return ".ipynb" in PurePosixPath(path).name.lower()


def _kept(record: Record, file: File) -> Upload:
    try:
        return Upload(file.path, record.keep(file.read()))
    except Unreadable as problem:
        return Upload(file.path, files.digest(file.path), str(problem))


def _beside(record: Record, own: Label, others: list[tuple[Label, Upload]]) -> dict[str, str]:
    """By their paths from the notebook. A file of the same attempt wins over another's."""
    folder, room, found = PurePosixPath(own.file).parent, SIDE_FILES_BYTES, dict[str, str]()
    for label, upload in sorted(others, key=lambda other: other[0].prefix != own.prefix):
        path, size = PurePosixPath(label.file), record.path_of(upload.digest).stat().st_size
        is_usable = path.is_relative_to(folder) and not HIDDEN.search(label.file)
        if is_usable and size <= room:
            found.setdefault(path.relative_to(folder).as_posix(), upload.digest)
            room -= size
    return found
