"""`linreg init`: a copy of the whole project, to adapt."""

import shlex
import shutil
import tomllib
from pathlib import Path

from ..course import BUNDLED, PACKAGE
from ..errors import CourseError

CLUTTER = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints", "sources")


def run(folder: Path) -> None:
    copy_course(folder)
    print(f"Copied the course. Next: cd {shlex.quote(str(folder))} && linreg build")


def copy_course(folder: Path) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise CourseError(f"{folder} is not empty. Choose a new folder.")
    # The list of what a wheel carries is also the list of what a course needs.
    project = tomllib.loads((BUNDLED / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    sources = [BUNDLED / name for name in wheel["force-include"]]
    folder.mkdir(parents=True, exist_ok=True)
    for path in [*sources, *(PACKAGE.parent / name for name in wheel["packages"])]:
        if path.is_dir():
            shutil.copytree(path, folder / path.name, ignore=CLUTTER)
        else:
            shutil.copy(path, folder)
