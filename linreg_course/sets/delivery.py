"""Writes handouts, with the key and the data files that they need. It replaces only its own."""

import json
import re
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import files
from ..errors import CourseError
from . import draws, handout
from .handout import Options
from .solution_file import KEY_HEADER, Solution, load

COPIES_A_TASK = 10


def deliver(solution: Solution, copies: Mapping[Path, Options]) -> list[Path]:
    """Write a copy into each folder. If anything is in the way, nothing is written."""
    contents: dict[Path, bytes] = {}
    for folder, options in copies.items():
        contents |= _companions(solution, folder, options)
    books = [folder / f"{solution.name}.ipynb" for folder in copies]
    texts = _cut_all(solution, list(copies.values()))
    contents = {b: t.encode(errors="replace") for b, t in zip(books, texts, strict=True)} | contents
    for path, content in contents.items():
        if not _holds(path, content):
            files.write(path, content)
    return list(contents)


def folder_name(student: str) -> str:
    """The id, with whatever a file system would misread spelt as in a web address."""
    return re.sub(r"[^\w@+.-]|^\.|\.$", lambda odd: f"%{ord(odd[0]):02X}", student)


def warning(solution: Solution, folder: Path, options: Options) -> str:
    """Empty unless this copy is about to replace one that dealt data in another way."""
    book = folder / f"{solution.name}.ipynb"
    if _about_earlier_copy(book, options).get("draws") in (None, draws.digest(solution)):
        return ""
    return draws.WARNING.format(name=solution.name, before=f"the copy that was in {folder}")


def _cut_all(solution: Solution, copies: list[Options]) -> list[str]:
    """Dealing a student's data is slow, so a class is shared among the processor's cores."""
    if len(copies) <= COPIES_A_TASK:
        return [handout.cut(solution, options) for options in copies]
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_cut, solution.source.path), copies, chunksize=COPIES_A_TASK))


_load_once = cache(load)  # a key cannot be sent to another process


def _cut(path: Path, options: Options) -> str:
    return handout.cut(_load_once(path), options)


def _companions(solution: Solution, folder: Path, options: Options) -> dict[Path, bytes]:
    """The files that go beside a copy. Refuses a folder in which anything is in the way."""
    book, key = folder / f"{solution.name}.ipynb", folder / solution.key_file
    if options.exam and key.exists():
        raise CourseError(f"{key} holds this exam's answers. Remove it, or choose another folder.")
    written_before = _about_earlier_copy(book, options).get("files", {})
    contents = {}
    if options.private and not options.exam:
        if key.exists() and not key.read_bytes().startswith(KEY_HEADER.encode()):
            raise _in_the_way(key)
        contents[key] = solution.key_text.encode()
    for name, content in solution.files.items():
        path = folder / name
        ours = [handout.file_digest(content), written_before.get(name)]
        if path.exists() and handout.file_digest(path.read_bytes()) not in ours:
            raise _in_the_way(path)
        contents[path] = content
    return contents


def _about_earlier_copy(path: Path, options: Options) -> dict[str, Any]:
    """Refuses anything but an unedited handout of the same kind, for the same student."""
    if not path.exists():
        return {}
    try:
        book = json.loads(path.read_bytes())
        about = book["metadata"]["linreg"]
        if about["cells"] == handout.cells_digest(book["cells"], options):
            return about
    except (ValueError, KeyError, TypeError):
        pass
    raise CourseError(f"{path} holds edits, or another version of the set. Choose another folder.")


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _in_the_way(path: Path) -> CourseError:
    return CourseError(f"{path} is not a file that `assign` wrote. Move it, or use another folder.")
