"""What students take away: the notebooks, the blank exercises, and the packages they import."""

import io
import json
import zipfile
from importlib.metadata import requires, version
from pathlib import Path

from .. import files
from ..course import Course

NAME = "linreg-notebooks"
PACKAGES = ("linreg_helpers", "linreg_check")
# The course's own requirements, without its extras.
REQUIREMENTS = [line for line in requires("linreg-course") or [] if "extra ==" not in line]
PYPROJECT = f"""\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "{NAME}"
version = "{version("linreg-course")}"
requires-python = ">=3.11"
dependencies = {json.dumps(REQUIREMENTS)}

[tool.hatch.build.targets.wheel]
packages = {list(PACKAGES)}
"""
README = f"""\
{{title}}: the notebooks and the exercises

On your own machine, with Python 3.11 or later, open a terminal in this folder and run:

    python -m pip install . jupyterlab
    python -m jupyterlab

The lessons are in notebooks/, starting with {{first}}.ipynb. The exercises are in exercises/.

On Colab, upload one notebook (File > Upload notebook). Drag {NAME}.zip into the
Files panel, and run this in a new cell. Repeat that whenever Colab gives you a fresh machine.

    %pip install ./{NAME}.zip

The text is under CC BY 4.0, and the code under the MIT licence. The data's credits are on the
course's site.
"""


def package_files(course: Course) -> dict[str, Path]:
    folders = [course.package(name) for name in PACKAGES]
    return {
        path.relative_to(folder.parent).as_posix(): path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".py", ".csv")
    }


def write(course: Course, site: Path) -> None:
    licences = {path.name: path for path in course.root.glob("LICENSE*")}
    first = next((path.stem for path in course.lessons), "")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(f"{NAME}/README.txt", README.format(title=course.title, first=first))
        archive.writestr(f"{NAME}/pyproject.toml", PYPROJECT)
        for name, handout in course.published().items():
            archive.writestr(f"{NAME}/{name}", handout)
        for name, path in (licences | package_files(course)).items():
            archive.write(path, f"{NAME}/{name}")
    files.write(site / f"{NAME}.zip", content.getvalue())
    course.copy_handouts(site)
