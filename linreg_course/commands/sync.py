"""`linreg sync`: everything that is generated from book/ and solutions/ and then committed."""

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
    known = {path.stem for path in course.lessons + course.solutions}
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
    for path in changed:
        files.write(path, wanted[path])
    for path in orphans:
        path.unlink()
    return changed + orphans


def sync_exercises(course: Course, names: set[str]) -> None:
    """Regenerate only these sets, which takes no kernel."""
    for path, text in _exercises(course, names).items():
        files.write(path, text)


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
    lessons = [path for path in course.lessons if path.stem in names]
    generate = partial(generate_notebook, lessons={path.stem for path in course.lessons})
    if missing := [path for path in lessons if not path.is_file()]:
        raise CourseError(f"_toc.yml lists {missing[0]}, which does not exist.")
    with ProcessPoolExecutor(max(1, min(len(lessons), os.cpu_count() or 1))) as pool:
        texts = list(pool.map(generate, lessons))
    folder = course.root / "notebooks"
    return {folder / f"{path.stem}.ipynb": text for path, text in zip(lessons, texts, strict=True)}
