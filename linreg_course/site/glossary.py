"""Gives each term of the glossary an anchor, as in glossary.md#term-standard-error-se."""

import re
from pathlib import PurePosixPath

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _anchor_terms)


def _anchor_terms(app: Sphinx, page: nodes.document) -> None:
    if PurePosixPath(app.env.docname).name != "glossary":
        return
    for entries in list(page.findall(nodes.definition_list)):
        entries.replace_self(glossary := addnodes.glossary())  # Sphinx gives its terms a link each
        glossary.append(entries)
    linkable = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for term in page.findall(nodes.term):
        words = re.findall(r"\w+", re.sub("['’]", "", term.astext().lower()))
        anchor = "-".join(["term", *words])
        if anchor in linkable:
            logger.warning(f"The glossary has {term.astext()!r} twice.", location=term)
        term["ids"].append(anchor)
        linkable[anchor] = (term.line, anchor, term.astext())
