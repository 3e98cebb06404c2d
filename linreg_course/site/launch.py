"""The buttons that open or download a page's notebook, and the files behind them."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from ..course import Course
from ..formats import lite, pdf, students_copy

FOR_INSTRUCTORS = "book/instructors"


def setup(app: Sphinx) -> None:
    for name, default in [("repository", ""), ("branch", "main"), ("pyodide", ""), ("formats", [])]:
        app.add_config_value(f"linreg_{name}", default, "html")
    app.connect("config-inited", _find_repository)
    app.connect("html-page-context", _add_buttons)
    app.connect("build-finished", _publish_notebooks)


def _find_repository(app: Sphinx, config: Any) -> None:
    config.linreg_repository = Course(Path(app.srcdir)).repository(config.linreg_repository)


def _add_buttons(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if links := _links(app, page):
        row = f'<nav class="launch" aria-label="Other ways to use this page">{"".join(links)}</nav>'
        context["body"] = context["body"].replace("</h1>", f"</h1>{row}", 1)


def _links(app: Sphinx, page: str) -> list[str]:
    config, links = app.config, []
    notebook = f"{page.replace('book/', 'notebooks/', 1)}.ipynb"
    if (Path(app.srcdir) / notebook).is_file():
        address = f"../lite/notebooks/index.html?path={quote(notebook)}"
        links.append(f'<a class="in-browser" href="{address}">Open as a notebook</a>')
        if repository := config.linreg_repository:
            binder = f"https://mybinder.org/v2/gh/{repository}/{quote(config.linreg_branch, '')}"
            path = quote(f"lab/tree/{notebook}", safe="")
            links.append(f'<a href="{escape(binder)}?urlpath={path}">Launch on Binder</a>')
        links.append(f'<a href="../{quote(notebook)}" download>Download notebook</a>')
        if "slides" in config.linreg_formats and page.startswith("book/"):
            links.append(f'<a href="../slides/{quote(Path(page).name)}.html">Slides</a>')
    if page == FOR_INSTRUCTORS and "slides" in config.linreg_formats:
        links.append('<a href="../slides/index.html">Slides for every lesson</a>')
    if "pdf" in config.linreg_formats and (links or page in (config.root_doc, FOR_INSTRUCTORS)):
        links.append(f'<a href="../{pdf.FILE}" aria-label="PDF of the whole book">PDF</a>')
    return links


def _publish_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        course, site = Course(Path(app.srcdir)), Path(app.outdir)
        students_copy.write(course, site)
        if course.handouts:
            lite.write(course, site, app.config.linreg_pyodide)
