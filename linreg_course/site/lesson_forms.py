"""The lessons' short forms on the site: callouts, cells, drawings and claims."""

from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst.directives.admonitions import Admonition
from myst_nb.core import read
from nbformat import NotebookNode, from_dict
from sphinx.application import Sphinx
from sphinx.util import logging

from ..lessons import drawings
from ..lessons.run import runnable
from ..myst import claims, forms
from ..myst.source import parse

logger = logging.getLogger(__name__)
read_standard_myst = read.read_myst_markdown_notebook


def setup(app: Sphinx) -> None:
    for name in forms.CALLOUTS:
        app.add_directive(name, Callout)
    # myst-nb's setting for custom readers would start a kernel for every Markdown page.
    read.read_myst_markdown_notebook = partial(_read_lesson, app)
    app.connect("doctree-read", _report_false_claims)


class Callout(Admonition):
    required_arguments = 0

    def run(self) -> list[Any]:
        title, kind = forms.CALLOUTS[self.name]
        self.arguments, self.options = [title], {"class": [kind]}
        return list(super().run())


def _read_lesson(app: Sphinx, text: str, path: str, **options: Any) -> NotebookNode:
    source = parse(text, Path(path))
    book = read_standard_myst(forms.as_code_cells(text), path=path, **options)
    written = {cell.options_line - 1: cell for cell in source.cells if cell.is_code}
    for line, cell in zip(book.metadata.source_map, book.cells, strict=True):
        if cell.cell_type == "code" and line in written:
            cell.source = runnable(source, written[line])
            cell.metadata = from_dict(written[line].metadata)
    if (file := drawings.file_of(source.path)).is_file():
        app.env.note_dependency(str(file))
    app.env.temp_data["linreg_notebook"] = book  # running it fills in its outputs
    return book


def _report_false_claims(app: Sphinx, _: nodes.document) -> None:
    if book := app.env.temp_data.get("linreg_notebook"):
        outputs = (output for cell in book.cells for output in cell.get("outputs", []))
        for line, message in claims.broken(outputs):
            logger.warning(message, location=(app.env.docname, line))
