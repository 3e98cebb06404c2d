"""Turns the faults that would pass in silence into failures of the build."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from ..lessons.run import faults
from ..myst import typed_numbers
from ..myst.source import read

logger = logging.getLogger(__name__)
NUMPY_REPR = re.compile(r"np\.(?:float|int|uint|str_)\d*\(|np\.(?:True|False)_")
UNROUNDED = re.compile(r"\d\.\d{11}")
UNRENDERED = re.compile(r"\{eval\}|\$\$|\\(?:hat|bar|frac|beta|sum|text)\b|\\x[0-9a-f]{2}")


def setup(app: Sphinx) -> None:
    app.connect("source-read", _check_source, priority=100)
    app.connect("doctree-resolved", _check_page)


def _check_source(app: Sphinx, docname: str, _: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix != ".md":
        return
    source = read(path)
    problems = faults(source)
    problems += [
        (line, f"{number} is typed. Compute it with {{eval}}, or list it under `constants`.")
        for line, number in typed_numbers.find(source)
    ]
    problems += [
        (cell.line, "remove-cell leaves stale numbers. Use remove-input and remove-output.")
        for cell in source.cells
        if "remove-cell" in cell.tags or "remove_cell" in cell.tags
    ]
    for line, problem in problems:
        logger.warning(problem, location=f"{path}:{line}")


def _check_page(app: Sphinx, page: nodes.document, docname: str) -> None:
    for image in page.findall(nodes.image):
        if not image.get("alt", "").strip():
            logger.warning("This figure needs alt text: write it after {plot}.", location=image)
    for text in page.findall(nodes.Text):
        if problem := _problem(text):
            logger.warning(f"{problem}: {text.astext()[:80]!r}", location=text.parent)


def _problem(text: nodes.Text) -> str:
    parent = text.parent
    is_output = "output" in parent["classes"]
    is_code = isinstance(parent, nodes.literal | nodes.literal_block) and not is_output
    if is_code or isinstance(parent, nodes.comment):
        return ""
    if NUMPY_REPR.search(text):
        return "A NumPy value is shown raw. Format it, as with num()"
    if isinstance(parent, nodes.math | nodes.math_block):
        return "{eval} does not work inside maths. Use maths()" if "{eval}" in text else ""
    if isinstance(parent, nodes.raw):
        return ""
    if UNROUNDED.search(text):
        return "This number's last digits will differ between machines. Round it"
    return "Markup is showing as text" if UNRENDERED.search(text) else ""
