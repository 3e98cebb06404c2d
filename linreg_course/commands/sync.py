"""`linreg sync`: everything that is generated from book/ and solutions/ and then committed."""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from .. import files
from ..course import Course
from ..errors import CourseError
from ..lessons.run import generate_notebook
from ..sets import draws, handout, solution_file

GENERATED = ["notebooks/*.ipynb", "exercises/*.ipynb", "linreg_check/keys/[!_]*.py"]


def run(names: list[str], check: bool) -> None:
    course = Course.here()
    for path in sync(course, check, names):
        print("updated" if path.exists() else "removed", path.relative_to(course.root))
    print("The generated files are up to date.")


def sync(course: Course, check: bool = False, only: list[str] | None = None) -> list[Path]:
    """Bring the generated files up to date, and list those that were not. `only` names lessons."""
    known = {path.stem for path in _lessons(course) + course.solutions}
    if unknown := set(only or []) - known:
        raise CourseError(f"There is no lesson or set called {', '.join(sorted(unknown))}.")
    names = set(only or known)
    wanted = _exercises(course, names) | _notebooks(course, names)
    changed = [p for p, text in wanted.items() if not p.exists() or p.read_text("utf-8") != text]
    present = [path for pattern in GENERATED for path in course.root.glob(pattern)]
    orphans = [p for p in present if not only and p not in wanted and _is_generated(p)]
    if check and (stale := changed + orphans):
        listing = "".join(f"\n  {path.relative_to(course.root)}" for path in stale)
        raise CourseError(f"These generated files are stale. Run `linreg sync`.{listing}")
    _refuse_edited(changed + orphans)
    for path in changed:
        files.write(path, wanted[path])
    for path in orphans:
        path.unlink()
    return changed + orphans


def sync_exercises(course: Course, names: set[str]) -> None:
    """Regenerate only these sets, which takes no kernel."""
    wanted = _exercises(course, names)
    _refuse_edited(list(wanted))
    for path, text in wanted.items():
        files.write(path, text)


def _lessons(course: Course) -> list[Path]:
    """The listed lessons and the dropped ones, so that dropping one changes no generated file."""
    listed = course.lessons
    had_notebooks = {
        path.stem for path in course.root.glob("notebooks/*.ipynb") if _is_generated(path)
    }
    sources = sorted(course.root.glob("book/*.md"))
    return listed + [path for path in sources if path.stem in had_notebooks and path not in listed]


def _refuse_edited(paths: list[Path]) -> None:
    exercises = [path for path in paths if path.parent.name == "exercises" and path.exists()]
    if edited := [path for path in exercises if not _is_as_written(path)]:
        listing = "".join(f"\n  exercises/{path.name}" for path in edited)
        raise CourseError(
            "Nothing was changed, because these notebooks hold edits that would be lost. Move or "
            f"delete them, and sync again. To change a set, edit its file in solutions/.{listing}"
        )


def _is_as_written(exercise: Path) -> bool:
    try:
        book = json.loads(exercise.read_bytes())
        digest = handout.cells_digest(book["cells"], handout.Options(in_course=True))
        return digest == book["metadata"]["linreg"]["cells"]
    except (ValueError, KeyError, TypeError):
        return False


def _is_generated(path: Path) -> bool:
    """Whether sync wrote this file. Someone's own notebook in the same folder is left alone."""
    text = path.read_text("utf-8", "replace")
    return text.startswith(solution_file.KEY_HEADER) or f'"generated": "{path.stem}"' in text


def _exercises(course: Course, names: set[str]) -> dict[Path, str]:
    wanted = {}
    for path in course.solutions:
        if path.stem in names:
            solution = solution_file.load(path)
            if solution.files:
                advice = "Move its data to linreg_helpers/data/, or the set out of solutions/."
                raise solution.source.error(1, f"a set in the course cannot list files. {advice}")
            if warning := draws.warning(solution):
                print(warning, file=sys.stderr)
            blank = handout.cut(solution, handout.Options(in_course=True))
            wanted[course.root / "exercises" / f"{path.stem}.ipynb"] = blank
            wanted[course.root / "linreg_check" / "keys" / f"{path.stem}.py"] = solution.key_text
    return wanted


def _notebooks(course: Course, names: set[str]) -> dict[Path, str]:
    every = _lessons(course)
    lessons = [path for path in every if path.stem in names]
    generate = partial(generate_notebook, lessons={path.stem for path in every})
    if missing := [path for path in lessons if not path.is_file()]:
        raise CourseError(f"_toc.yml lists {missing[0]}, which does not exist.")
    wanted = {}
    with ProcessPoolExecutor(max(1, min(len(lessons), os.cpu_count() or 1))) as pool:
        for path, text in zip(lessons, pool.map(generate, lessons), strict=True):
            wanted[course.root / "notebooks" / f"{path.stem}.ipynb"] = text
            print(f"[{len(wanted)}/{len(lessons)}] ran {path.stem}", flush=True)
    return wanted
