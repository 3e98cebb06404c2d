"""Markdown with maths, in the browser. The build's own converter is compiled, and cannot go."""

from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def markdown(text: str) -> str:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, renderer=_maths).render(text)


def _maths(tex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    # It does not know `aligned`.
    tex = tex.replace(r"\begin{aligned}", r"\begin{array}{rl}").replace("{aligned}", "{array}")
    return convert(tex, display="block" if options["display_mode"] else "inline")
