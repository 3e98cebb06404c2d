"""Whose each file in a download is, going by its path. The layout is decided once for them all."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from . import tables
from .export import Export
from .systems import PLAIN, SYSTEMS, Label, System


def labels(
    paths: Sequence[str], set_name: str, export: Export | None, typed: Collection[str] = ()
) -> dict[str, Label]:
    """Files that the LMS adds get no label. With no export, `typed` ids say who is in the class."""
    expected, known = (export.system, export.ids) if export else (PLAIN, typed)

    def fit(reading: tuple[System, dict[str, Label]]) -> tuple[int, bool, int]:
        system, found = reading
        # What a student chooses comes last in a path, so the reading that ends first is the LMS's.
        return len(found), system is expected, -sum(len(label.prefix) for label in found.values())

    system, found = max(((each, each.labels(paths, known)) for each in SYSTEMS), key=fit)
    rest = [path for path in paths if path not in found and not (found and system.is_clutter(path))]
    if _is_by_folder(paths, set_name) and len(found) < len(rest):
        return _plain(paths, set_name, known)
    return found | _plain(rest, set_name, known)


def is_unnamed(stem: str, set_name: str) -> bool:
    """Whether this is the handout's own name, or what a computer makes of it."""
    name = re.escape(tables.tidy(set_name))
    copy = rf"(copy of )?({name}|untitled)(\W*(copy)?\W*\d{{0,2}}\W*)*"
    return len(stem) < len(set_name) + 25 and bool(re.fullmatch(copy, tables.tidy(stem)))


def _plain(names: Sequence[str], set_name: str, known: Collection[str]) -> dict[str, Label]:
    paths = {name: PurePosixPath(name) for name in names}
    depth = _depth_of_students(_notebooks(names), known) if _is_by_folder(names, set_name) else None
    places = {(path.parent, tables.identifier(path.stem)) for path in paths.values()}
    folders_with = Counter(stem for _, stem in places)
    found = {}
    for name, path in paths.items():
        if depth is not None and len(path.parts) > depth + 1:
            student = path.parts[depth]
            found[name] = Label(PLAIN, student, f"{path.parent}/", path.name, student)
        else:
            is_unique = folders_with[tables.identifier(path.stem)] == 1
            student = path.stem if is_unique else str(path.parent / path.stem)
            found[name] = Label(PLAIN, student, "", path.name, path.stem)
    return found


def _notebooks(names: Sequence[str]) -> list[PurePosixPath]:
    return [PurePosixPath(name) for name in names if name.lower().endswith(".ipynb")]


def _is_by_folder(names: Sequence[str], set_name: str) -> bool:
    """Whether folders tell the students apart, because the files' names do not."""
    notebooks = _notebooks(names)
    inside = [path for path in notebooks if len(path.parts) > 1]
    stems = Counter(tables.tidy(path.stem) for path in inside)
    unnamed = sum(n for stem, n in stems.items() if is_unnamed(stem, set_name))
    shared = max((n for n in stems.values() if n > 1), default=0)
    is_one_each = len({path.parent for path in inside}) > len(inside) / 2
    return is_one_each and len(inside) > len(notebooks) / 2 <= max(unnamed, shared)


def _depth_of_students(notebooks: Sequence[PurePosixPath], known: Collection[str]) -> int:
    def fit(depth: int) -> tuple[int, int, bool, int]:
        deep = [path.parts for path in notebooks if len(path.parts) > depth + 1]
        names = {tables.identifier(parts[depth]) for parts in deep}
        is_nbgraders = depth > 0 and deep[0][depth - 1] == "submitted"
        return sum(name in known for name in names), len(names), is_nbgraders, depth

    return max(range(max(len(path.parts) for path in notebooks) - 1), key=fit)
