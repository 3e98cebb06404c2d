"""`linreg build`: the site, and the formats that are made from it."""

import os
from pathlib import Path

import yaml
from jupyter_book.sphinx import build_sphinx
from sphinx_external_toc.api import Document, FileItem, SiteMap
from sphinx_external_toc.parsing import create_toc_dict

from .. import files
from ..course import Course, page_name, pages_of
from ..errors import CourseError
from ..formats import pdf, slides


def run(solutions: bool, with_pdf: bool, with_slides: bool, pyodide: Path | None) -> None:
    course = Course.here()
    if with_pdf:
        pdf.require_browser()
    if pyodide and not (pyodide / "pyodide-lock.json").is_file():
        raise CourseError(f"{pyodide} is not a Pyodide folder: it has no pyodide-lock.json.")
    site, contents = course.root / "_build" / "html", course.contents
    formats = {"pdf": with_pdf, "slides": with_slides}
    settings = {
        "external_toc_path": str(course.root / "_toc.yml"),
        "latex_individualpages": False,
        "linreg_formats": [name for name, wanted in formats.items() if wanted],
        "linreg_pyodide": str(pyodide.resolve()) if pyodide else "",
    }
    if solutions:
        _add_solutions(contents)
        toc = yaml.safe_dump(create_toc_dict(contents))
        files.write(with_solutions := site.parent / "toc.yml", toc)
        settings["external_toc_path"] = str(with_solutions)

    print("Running the lessons and building the site.", flush=True)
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
        print("Printing the PDF.", flush=True)
        pdf.write(course, site, [page_name(contents.root.docname), *pages_of(contents)])
    front = (site / "index.html").as_uri()
    print(f"\nThe course is built. Open this address in a browser:\n  {front}")


def _add_solutions(contents: SiteMap) -> None:
    for tree in [tree for page in contents.values() for tree in page.subtrees]:
        for name in tree.files():
            if name.startswith("exercises/"):
                solved = page_name(name).replace("exercises/", "solutions/", 1)
                tree.items.insert(tree.items.index(name) + 1, FileItem(solved))
                contents[solved] = Document(solved)
