"""Where the markup is in a MyST text, as markdown-it reads it. Code and maths are passed over."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

PARSER = (
    MarkdownIt()
    .disable("html_block")  # or a <div> could hide a solution block
    .use(colon_fence_plugin)
    .use(myst_block_plugin)
    .use(myst_role_plugin)
    .use(dollarmath_plugin, allow_space=False, double_inline=True)  # "$5 or $6" is no formula
)
OPENING = re.compile(r"\{([\w:-]+)\} *(.*)")
OPTIONS = re.compile(r"(?::[\w-]+:[^\n]*\n)*")
MISPLACED_FENCE = re.compile(r"^[ \t>]*(`{3,}\{|:{3,})", re.MULTILINE)
SOLUTION_FENCE = re.compile(r"^[ \t>]*[`:]{3,} *\{solution\}", re.MULTILINE)

Kind = Literal["directive", "role", "link", "equation", "heading", "comment", "stray"]


@dataclass(frozen=True)
class Span:
    """`text[start:end]`. A stray is markup that is not closed, or not where it can work."""

    kind: Kind
    start: int
    end: int
    name: str = ""  # a directive's or role's name, a link's address, or an equation's label
    body: str = ""  # what a directive, role or heading holds, or a link's words
    argument: str = ""  # on a directive's first line
    options: str = ""  # a directive's lines of the form ":name: value"


@lru_cache(maxsize=1000)  # each student's copy of a set has the same prose
def spans(text: str) -> tuple[Span, ...]:
    """In order, and without looking inside a directive or a link. Only a heading holds others."""
    return tuple(_spans(text))


def _spans(text: str) -> Iterator[Span]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    tokens = PARSER.parse(text)
    for i, token in enumerate(tokens):
        if not token.map:
            continue
        start, end = starts[token.map[0]], min(starts[token.map[1]] - 1, len(text))
        if token.type == "heading_open":
            yield Span("heading", start, end, body=tokens[i + 1].content)
        for span in _in_block(token, text, start, end):
            yield span
            if span.end > end:  # a comment over several blocks, which may hold half a fence
                rest = " " * (span.end - 1) + "\n" + text[span.end :]
                yield from spans(rest)
                return


def rewrite(text: str, replacement: Callable[[Span], str | None]) -> str:
    """The text with some spans replaced. All else stays as it was written."""
    pieces, position = [], 0
    for span in spans(text):
        if span.start >= position and (new := replacement(span)) is not None:
            # In a list or a quotation, each new line needs the margin of the first.
            margin = re.sub(r"[^>\t]", " ", text[: span.start].rpartition("\n")[2])
            lines = new.replace("\n", f"\n{margin}") if span.kind == "directive" else new
            pieces += [text[position : span.start], lines]
            position = span.end
    return "".join(pieces) + text[position:]


def _in_block(token: Token, text: str, start: int, end: int) -> Iterator[Span]:
    if token.type in ("fence", "colon_fence"):
        yield from _fence(token, text, text.index(token.markup, start), end)
    elif token.type == "math_block_label":
        yield Span("equation", text.rindex("$$", start, end), end, token.info)
    elif token.type == "myst_line_comment":
        yield Span("comment", text.index("%", start), end)
    elif token.type == "myst_target":
        yield Span("stray", start, end)
    elif token.type in ("inline", "code_block") and (
        misplaced := MISPLACED_FENCE.search(text, start, end)
    ):
        yield Span("stray", misplaced.start(1), end)
    elif token.type == "inline":
        yield from _in_line(text, start, end)


def _fence(token: Token, text: str, start: int, end: int) -> Iterator[Span]:
    is_closed = text.count("\n", start, end) > len(token.content.splitlines())
    opening = OPENING.fullmatch(token.info.strip())
    if opening and is_closed:
        options = OPTIONS.match(token.content)
        assert options  # the pattern also matches no options at all
        body = token.content[options.end() :]
        yield Span("directive", start, end, opening[1], body, opening[2], options[0])
    elif not is_closed or token.type == "colon_fence" or SOLUTION_FENCE.search(token.content):
        yield Span("stray", start, end)


def _in_line(text: str, start: int, end: int) -> Iterator[Span]:
    """Inline tokens do not know their place, so the parser is stepped from one to the next."""
    state = StateInline(text[start:end], PARSER, {}, [])
    while state.pos < state.posMax:
        first, at = state.pos, start + state.pos
        if text.startswith("<!--", at):
            close = text.find("-->", at)
            yield Span("comment", at, close + 3) if close >= 0 else Span("stray", at, end)
            state.pos = close + 3 - start if close >= 0 else state.posMax
            continue
        PARSER.inline.skipToken(state)
        if text[at] in "[{":
            token = (PARSER.parseInline(state.src[first : state.pos])[0].children or [])[0]
            if token.type == "myst_role":
                yield Span("role", at, start + state.pos, token.meta["name"], token.content)
            elif token.type == "link_open":
                words = state.src[first + 1 : PARSER.helpers.parseLinkLabel(state, first)]
                yield Span("link", at, start + state.pos, str(token.attrs["href"]), words)
