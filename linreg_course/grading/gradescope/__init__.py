"""An autograder for Gradescope, on the same judge as `linreg grade`."""

import ast
import io
import json
import zipfile
from importlib.metadata import packages_distributions, requires
from pathlib import Path

from ... import files
from ...course import PACKAGE
from ...errors import CourseError
from ...sets.solution_file import Solution

FILE, SETTINGS = "autograder.zip", "set/settings.json"
LEFT_OUT = {"__pycache__", "sources", "site", "formats"}
OWN = ["linreg_helpers", "linreg_check", "linreg_course"]


def require_free(out: Path) -> None:
    if (target := out / FILE).exists():
        names = zipfile.ZipFile(target).namelist() if zipfile.is_zipfile(target) else []
        if "packages/linreg_check/__init__.py" not in names:
            raise CourseError(f"{target} is not a file that `assign` wrote. Move it.")


def write(solution: Solution, out: Path, is_exam: bool) -> Path:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in ("setup.sh", "run_autograder"):
            entry = zipfile.ZipInfo(script)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # Unix, executable
            archive.writestr(entry, (Path(__file__).parent / script).read_text("utf-8"))
        archive.writestr("requirements.txt", "\n".join(_requirements(solution)) + "\n")
        archive.writestr(SETTINGS, json.dumps({"set": solution.name, "exam": is_exam}))
        archive.write(solution.source.path, f"set/{solution.name}.md")
        for name, data in solution.files.items():
            archive.writestr(f"set/{name}", data)
        for package in OWN:
            for path in sorted((PACKAGE.parent / package).rglob("*")):
                inside = path.relative_to(PACKAGE.parent)
                if path.is_file() and not LEFT_OUT & set(inside.parts):
                    archive.write(path, f"packages/{inside.as_posix()}")
    files.write(out / FILE, content.getvalue())
    return out / FILE


def _requirements(solution: Solution) -> list[str]:
    """Ranges, not this machine's versions: the image's Python may be older."""
    declared = [line.partition(";") for line in requires("linreg-course") or []]
    needed = [name for name, _, when in declared if "extra" not in when or "teach" in when]
    code = [s for cell in solution.source.cells if cell.is_code for s in cell.statements()]
    nodes = [node for statement in code for node in ast.walk(statement)]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    providers = packages_distributions()
    imported = {each.partition(".")[0] for each in modules} - set(OWN)
    return sorted({*needed, *(name for each in imported for name in providers.get(each, []))})
