"""The scripts that each page loads, and what they fetch when the reader asks for more."""

import hashlib
import io
import json
import zipfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from sphinx.application import Sphinx

from ... import files
from ...course import Course
from ...formats.students_copy import package_files
from ...html.scripts import STATIC

FOLDER = "_static/work"
EDITOR = "django_codemirror6/static/cm6/cm6-python.min.js"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
OWN_PYODIDE = "lite/static/pyodide/"  # JupyterLite's copy, so that a browser fetches it once
TYPESETTERS = ["markdown-it-py", "mdurl", "mdit-py-plugins", "latex2mathml"]
CODE = ["python", "editor", "cell"]
FIELDS = ["numbers", "feedback", "fields"]
# For each id in a page's HTML, the scripts that bring it to life.
SCRIPTS = {
    "work-set": [*CODE, *FIELDS, "sheet", "notebook", "answers", "desk"],
    "work-practice": [*FIELDS, "practice"],
    "work-mistakes": ["feedback", "mistakes"],
}


def setup(app: Sphinx) -> None:
    app.add_css_file("work/work.css", priority=910)
    app.connect("html-page-context", _add_scripts, priority=600)
    app.connect("build-finished", _publish)


def publish_data(app: Sphinx, name: str, data: object) -> str:
    """Write data for `Work.data` to load, and return its address. A script loads from disk too."""
    text = f"document.currentScript.data = JSON.parse({json.dumps(_compact(data))});\n"
    files.write(Path(app.outdir) / FOLDER / "data" / f"{name}.js", text)
    return f"{FOLDER}/data/{name}.js?v={digest(text)}"


def embedded(identifier: str, data: object) -> str:
    text = _compact(data).replace("<", r"\u003c")
    return f'<script type="application/json" class="site-only" id="{identifier}">{text}</script>'


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _add_scripts(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    settings = {
        "data-page": page,
        "data-release": _release(Path(app.srcdir)),
        "data-pyodide": OWN_PYODIDE if app.config.linreg_pyodide else CDN,
    }
    app.add_js_file("work/core.js", 500, "defer", **settings)
    body = context.get("body", "")
    names = [name for mark, each in SCRIPTS.items() if f'id="{mark}"' in body for name in each]
    if Path(app.env.doc2path(page)) in Course(Path(app.srcdir)).lessons:
        names += [*CODE, "lesson"]
    for name in ["progress", *names]:
        app.add_js_file(f"work/{name}.js", loading_method="defer")


@cache
def _release(root: Path) -> str:
    """Goes in addresses, so that a browser never mixes cached parts of two releases."""
    paths = [*_python_files(root).values(), *sorted(STATIC.glob("work/*"))]
    return digest(*(path.read_bytes() for path in paths))


def _python_files(root: Path) -> dict[str, Path]:
    runner = sorted(Path(__file__).parent.glob("runner/*.py"))
    return package_files(Course(root)) | {f"linreg_runner/{path.name}": path for path in runner}


def _publish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    folder = Path(app.outdir) / FOLDER
    files.write(folder / "codemirror.js", files.installed(EDITOR).read_bytes())
    files.write(folder / "course.zip", _zipped(_python_files(Path(app.srcdir))))
    typesetters = {
        file.as_posix(): Path(str(file.locate()))
        for name in TYPESETTERS
        for file in distribution(name).files or []
        if file.suffix in (".py", ".txt") or file.name.startswith(("METADATA", "LICENSE"))
    }
    files.write(folder / "typesetting.zip", _zipped(typesetters))


def _zipped(sources: dict[str, Path]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in sources.items():
            archive.write(path, name)
    return content.getvalue()
