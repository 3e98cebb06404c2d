"""Renders maths while the site is built."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number

from ..html import mathml

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    renderers: Any = (_inline, None), (_block, None)
    app.add_html_math_renderer("mathml", *renderers)
    app.connect("doctree-resolved", _attach_punctuation, priority=900)


def _attach_punctuation(app: Sphinx, page: nodes.document, docname: str) -> None:
    """Browsers would otherwise let the comma after a formula start a new line."""
    for formula in list(page.findall(nodes.math)):
        following = formula.next_node(descend=False, siblings=True)
        if isinstance(following, nodes.Text) and (marks := re.match(r"[.,;:?!)]+", following)):
            formula["punctuation"] = marks[0]
            formula.parent.replace(following, nodes.Text(following[marks.end() :]))


def _inline(writer: Any, node: nodes.math) -> None:
    html = _render(node, display=False)
    if marks := node.get("punctuation"):
        html = f'<span class="unbroken">{html}{marks}</span>'
    writer.body.append(html)
    raise nodes.SkipNode


def _block(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="formula"))
    writer.body.append(f'<div class="formula-body">{_render(node, display=True)}</div>')
    if node.get("number"):
        number = get_node_equation_number(writer, node)
        writer.body.append(f'<span class="formula-number">({number})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def _render(node: nodes.Element, display: bool) -> str:
    try:
        return mathml.convert(node.astext(), display)
    except ValueError as error:
        logger.warning(str(error), location=node)
        return ""
