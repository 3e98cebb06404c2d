"""`linreg build`: the site, and the formats that are made from it."""

import os
from pathlib import Path

import yaml
from jupyter_book.sphinx import build_sphinx

from .. import files
from ..course import Course, pages_of
from ..errors import CourseError
from ..formats import pdf, slides


def run(solutions: bool, with_pdf: bool, with_slides: bool, pyodide: Path | None) -> None:
    course = Course.here()
    if with_pdf:
        pdf.require_browser()
    if pyodide and not (pyodide / "pyodide-lock.json").is_file():
        raise CourseError(f"{pyodide} is not a Pyodide folder: it has no pyodide-lock.json.")
    site, toc = course.root / "_build" / "html", course.toc
    formats = {"pdf": with_pdf, "slides": with_slides}
    settings = {
        "external_toc_path": str(course.root / "_toc.yml"),
        "latex_individualpages": False,
        "linreg_formats": [name for name, wanted in formats.items() if wanted],
        "linreg_pyodide": str(pyodide.resolve()) if pyodide else "",
    }
    if solutions:
        for chapter in (chapter for part in toc["parts"] for chapter in part["chapters"]):
            sets = [s["file"] for s in chapter.get("sections", []) if "exercises/" in s["file"]]
            for file in sets:
                chapter["sections"].append({"file": file.replace("exercises/", "solutions/")})
        files.write(with_solutions := site.parent / "toc.yml", yaml.safe_dump(toc))
        settings["external_toc_path"] = str(with_solutions)

    print("Running the lessons and building the site. The first time takes a minute.", flush=True)
    failure = build_sphinx(
        course.root,
        site,
        noconfig=True,
        path_config=course.root / "_config.yml",
        confoverrides=settings,
        warningiserror=True,
        keep_going=True,
        quiet=True,
        jobs=os.cpu_count(),
    )
    if failure:
        raise CourseError("The build failed. The messages above say where.")
    if with_slides:
        slides.write(course, site)
    if with_pdf:
        pdf.write(course, site, [toc["root"], *pages_of(toc)])
    front = (site / "index.html").as_uri()
    print(f"\nThe course is built. Open this address in a browser:\n  {front}")
