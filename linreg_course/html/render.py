"""Stand-alone HTML pages, which need no script and no network."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from . import mathml


def _maths(tex: str, options: dict[str, Any]) -> str:
    return mathml.convert(tex, options["display_mode"])


_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_markdown.use(dollarmath_plugin, renderer=_maths)


@lru_cache(maxsize=1000)
def markdown(text: str) -> Markup:
    """The course's own Markdown and maths. Students' text never comes here."""
    return Markup(_markdown.render(text))


@lru_cache(maxsize=1000)
def inline(text: str) -> Markup:
    """The same, for a title or a phrase."""
    return Markup(_markdown.renderInline(text))


def with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_templates.filters.update(markdown=markdown, inline=inline, with_code=with_code, g="{:g}".format)


def page(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)
