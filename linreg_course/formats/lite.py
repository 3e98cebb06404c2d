"""JupyterLite: the notebooks, run by Python in the reader's browser."""

import hashlib
import json
import shutil
import subprocess
import sys
from importlib.metadata import distribution, version
from pathlib import Path

from packaging.requirements import Requirement
from wheel.wheelfile import WheelFile

from .. import files
from ..course import Course
from ..errors import CourseError
from . import students_copy

KERNEL = "@jupyterlite/pyodide-kernel-extension"
KERNEL_FOLDER = Path(sys.prefix, "share/jupyter/labextensions", KERNEL)
ADDITIONS = Path(__file__).parent / "in_browser"
# Pyodide fetches only what a cell itself imports, and would miss what the helpers and keys do.
LIBRARIES = [Requirement(line).name for line in students_copy.REQUIREMENTS]
BUTTONS = [
    {"name": "download", "command": "docmanager:download", "rank": 1},  # which saves first
    {"name": "upload", "command": "linreg-course:upload", "rank": 2},
]
# These lead to applications that are not built, or need a server.
DEAD_MENU_ITEMS: dict[str, list[dict[str, object]]] = {
    "jp-mainmenu-file": [
        {"command": "filemenu:create-console"},
        {"type": "submenu", "submenu": {"id": "jp-mainmenu-file-notebookexport"}},
    ],
    "jp-mainmenu-view": [{"command": "application:open-lab"}],
}
DISABLED = [
    "@jupyter-notebook/console-extension",
    "@jupyterlab/console-extension",
    "@jupyterlab/notebook-extension:code-console",
    "@jupyterlab/notebook-extension:export",
    "@jupyterlab/tooltip-extension:consoles",
]
OVERRIDES = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [
            {"id": menu, "items": [item | {"disabled": True} for item in items]}
            for menu, items in DEAD_MENU_ITEMS.items()
        ]
    },
    "@jupyterlab/notebook-extension:panel": {"toolbar": BUTTONS},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},  # so that Find works
}
# JupyterLite reads an uploaded text file as UTF-8, which destroys the accents of any other.
AS_BYTES = {"fileFormat": "base64", "mimeTypes": ["application/octet-stream"]}
BUILD = {
    "apps": ["notebooks", "tree", "edit"],
    "no_sourcemaps": True,
    # Only these: other extensions that happen to be installed would not load.
    "ignore_sys_prefix": ["federated_extensions"],
    "federated_extensions": [str(KERNEL_FOLDER), "additions"],
    "extra_file_types": {
        name: {"name": name, "extensions": [suffix], **AS_BYTES}
        for name, suffix in [("csv", ".csv"), ("plain", ".txt")]
    },
}


def write(course: Course, site: Path, pyodide: str) -> None:
    """Build into site/lite. `pyodide` is a folder to serve Pyodide from, or "" for its CDN."""
    work, target = site.parent / "lite", site / "lite"
    packages = students_copy.package_files(course)
    packages["linreg_kernel.py"] = ADDITIONS / "linreg_kernel.py"
    sources = [Path(__file__), *packages.values(), *_scripts()]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    stamp, settings = work / "built", f"{digest} {pyodide} {course.handouts} {LIBRARIES}"
    if not (target.is_dir() and stamp.exists() and stamp.read_text("utf-8") == settings):
        for folder in (work, target):
            shutil.rmtree(folder, ignore_errors=True)
        _prepare(course, work, packages, digest, pyodide)
        _build(work, target)
        files.write(stamp, settings)
    for name, notebook in course.published().items():  # an edited notebook needs no new build
        files.write(target / "files" / name, with_edition(notebook))


def with_edition(notebook: bytes) -> str:
    """A notebook, marked so that a saved copy of it can tell when the text has moved on."""
    book = json.loads(notebook)
    text = json.dumps([cell["source"] for cell in book["cells"]])
    book["metadata"]["linreg_edition"] = {"version": 1, "digest": files.digest(text)[:12]}
    return json.dumps(book, ensure_ascii=False)


def _scripts() -> list[Path]:
    return sorted([*ADDITIONS.glob("*.js"), *ADDITIONS.glob("*.css")])


def _prepare(
    course: Course, work: Path, packages: dict[str, Path], digest: str, pyodide: str
) -> None:
    course.copy_handouts(work / "files")
    _extension(work / "additions", digest)
    if pyodide:
        shutil.copytree(pyodide, work / "static" / "pyodide")
    # The digest in its version keeps a browser from using a cached, older copy.
    ours = _wheel(work, "linreg_notebooks", f"1.{int(digest[:6], 16)}", packages)
    comm = distribution("comm")  # the kernel needs it, and would otherwise ask PyPI
    sources = {str(f): Path(str(f.locate())) for f in comm.files or [] if f.suffix == ".py"}
    _wheel(work, "comm", version("comm"), sources)
    schema = json.loads((KERNEL_FOLDER / "static/schema/kernel.v0.schema.json").read_bytes())
    kernel = {
        # Stated, so that the additions can see it. The build replaces it if there is a copy.
        "pyodideUrl": schema["properties"]["pyodideUrl"]["default"],
        "disablePyPIFallback": True,
        # Relative to the kernel's own script, so that the site can live under any path.
        "loadPyodideOptions": {"packages": [*LIBRARIES, f"../../../../pypi/{ours}"]},
    }
    config = {
        "jupyter-lite-schema-version": 0,
        # Saved work is stored under a name made from this folder's address. Set no other.
        "jupyter-config-data": {
            "litePluginSettings": {f"{KERNEL}:kernel": kernel},
            "disabledExtensions": DISABLED,
            "showLoadingIndicator": True,
        },
    }
    files.write(work / "jupyter-lite.json", json.dumps(config))
    files.write(work / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": BUILD}))
    files.write(work / "overrides.json", json.dumps(OVERRIDES))


def _extension(folder: Path, digest: str) -> None:
    static = f"static/{digest[:12]}"  # so that a browser never mixes old scripts with new
    for path in _scripts():
        files.write(folder / static / path.name, path.read_bytes())
    package = {
        "name": "linreg-course",
        "version": version("linreg-course"),
        "jupyterlab": {"_build": {"load": f"{static}/entry.js", "extension": "./plugins"}},
    }
    files.write(folder / "package.json", json.dumps(package))


def _wheel(work: Path, name: str, release: str, sources: dict[str, Path]) -> str:
    path = work / "pypi" / f"{name}-{release}-py3-none-any.whl"
    path.parent.mkdir(parents=True, exist_ok=True)
    info = f"{name}-{release}.dist-info"
    with WheelFile(path, "w") as wheel:
        for member, source in sources.items():
            wheel.writestr(member, source.read_bytes())
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n"
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
    return path.name


def _build(work: Path, target: Path) -> None:
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(target)]
    run = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if run.returncode:
        raise CourseError(
            f"JupyterLite could not be built:\n{run.stdout[-2000:]}{run.stderr[-2000:]}"
        )
