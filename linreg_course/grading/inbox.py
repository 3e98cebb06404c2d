"""The files in a folder or in an LMS's zip."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO

from ..errors import CourseError
from ..sets.solution_file import Solution
from .notebook import Unreadable

MOST_FILES = 50_000
MOST_BYTES = 10 * 10**9
FILE_BYTES = 200 * 10**6
CLUTTER = re.compile(r"(^|/)(\.|~\$|__MACOSX/|__pycache__/|Thumbs\.db$|desktop\.ini$)")


@dataclass(frozen=True)
class File:
    path: str
    open: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path, name: str) -> "File":
        return cls(name, lambda: path.open("rb"))

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                return b"".join(_pieces(stream))
        except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise Unreadable(f"the file cannot be opened: {error}") from None


@contextmanager
def collect(source: Path | None, solution: Solution, ignore: list[Path]) -> Iterator[list[File]]:
    """`ignore` lists the instructor's own files and folders, which may lie among the students'."""
    if source is None:
        yield []
    elif source.is_dir():
        own = [p.resolve() for p in ignore if not source.resolve().is_relative_to(p.resolve())]
        paths = [p for p in sorted(source.rglob("*")) if p.is_file()]
        paths = [p for p in paths if not any(map(p.resolve().is_relative_to, own))]
        files = [File.at(p, p.relative_to(source).as_posix()) for p in paths]
        yield _students_own(source, files, solution)
    elif zipfile.is_zipfile(source):
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile as error:
            raise CourseError(f"{source} is damaged ({error}). Download it again.") from None
        with archive:  # read in place: nothing is ever unpacked under its own name
            yield _students_own(source, _members(archive), solution)
    elif source.suffix == ".ipynb" and source.is_file():
        yield [File.at(source, source.name)]
    else:
        problem = "is not a folder or a whole zip file" if source.exists() else "does not exist"
        raise CourseError(f"{source} {problem}.")


def _members(archive: zipfile.ZipFile) -> list[File]:
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
        raise CourseError(
            f"{archive.filename} unpacks to more than {MOST_BYTES // 10**9} GB or {MOST_FILES:,} "
            "files. Grade it in parts."
        )
    for member in members:
        path = PureWindowsPath(member.filename)  # which reads both kinds of slash
        if path.anchor or ".." in path.parts:
            raise CourseError(f"{archive.filename} has a path outside itself: {member.filename!r}.")
    files = [member for member in members if not member.is_dir()]
    return [File(file.filename.replace("\\", "/"), partial(archive.open, file)) for file in files]


def _students_own(source: Path, files: list[File], solution: Solution) -> list[File]:
    handed_out = {solution.key_file, *solution.files}
    files = [f for f in files if not CLUTTER.search(f.path) and f.path not in handed_out]
    if not (files := [file for file in files if not file.path.endswith(solution.key_file)]):
        raise CourseError(f"There are no submissions in {source}.")
    return files


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    size = 0
    while piece := stream.read(2**20):
        if (size := size + len(piece)) > FILE_BYTES:
            raise Unreadable(f"the file is larger than {FILE_BYTES // 10**6} MB")
        yield piece
