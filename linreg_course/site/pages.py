"""What the course adds to its pages: quizzes, and the sets' pages."""

import re
from pathlib import Path

import jupytext
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..myst import quiz
from ..sets import handout, solution_file

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.add_directive("quiz", Quiz)
    app.connect("source-read", _prepare_set)


class Quiz(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        try:
            return self.parse_text_to_nodes(quiz.as_markdown("\n".join(self.content)))
        except ValueError as error:
            logger.warning(str(error), location=self.get_location())
            return []


def _prepare_set(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname.startswith("solutions/"):
        solution = solution_file.load(Path(app.env.doc2path(docname)))
        options = handout.Options(solved=True, reasoning=True, in_course=True)
        book = jupytext.reads(handout.cut(solution, options), "ipynb")
        del book.metadata["linreg"]
        book.cells[0].source = re.sub(r"^# (Exercises: )?", "# Solutions: ", book.cells[0].source)
        source[0] = jupytext.writes(book, "md:myst")
    if docname.startswith(("exercises/", "solutions/")):
        source[0] = re.sub(r"\.\./notebooks/([\w-]+)\.ipynb", r"../book/\1.md", source[0])
