"""MyST prose as the plain Markdown that any Jupyter shows."""

import ast
import re
from collections.abc import Callable
from html import escape
from pathlib import Path

from . import forms, quiz
from .tokens import Span, rewrite, spans

EVAL = re.compile(r"\{eval\}`([^`]+)`")
ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")  # an address with a scheme or a host


class MarkupError(ValueError):
    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


def plain(text: str, folder: Path, equations: list[str], link: Callable[[str], str]) -> str:
    """`equations` lists the page's labels in order. `link` gives a target's new address, or ""."""

    def convert(text: str) -> str:
        return rewrite(text, lambda span: replacement(span, text[span.start : span.end]))

    def replacement(span: Span, written: str) -> str | None:
        if span.kind in ("heading", "comment"):
            return None
        if span.kind == "link":
            return _link(span, written, convert(span.body), link)
        if span.kind == "equation":
            return f"\\tag{{{equations.index(span.name) + 1}}}\n$$"
        if span.kind == "role" and span.name == "eq" and span.body in equations:
            return f"({equations.index(span.body) + 1})"
        if span.kind == "directive" and (expanded := _directive(span, folder, convert)):
            return expanded
        line = written.strip().partition("\n")[0]
        raise MarkupError(f"a notebook cannot show this markup, or it is not closed: {line}", line)

    return convert(text).strip()


def equation_labels(text: str) -> list[str]:
    labels = []
    for span in spans(text):
        if span.kind == "equation":
            labels.append(span.name)
        elif span.kind == "directive":
            labels += equation_labels(span.body)
    return labels


def for_students(text: str) -> str:
    """The text without its comments and its worked reasoning."""

    def hide(span: Span) -> str | None:
        if span.kind == "comment" or (span.kind, span.name) == ("directive", "solution"):
            return ""
        if span.kind == "link":
            return f"[{for_students(span.body)}{text[span.start + 1 + len(span.body) : span.end]}"
        if span.kind == "directive":
            opening = text[span.start : span.end].partition("\n")[0]
            fence = opening.partition("{")[0]
            return f"{opening}\n{span.options}{for_students(span.body)}{fence}"
        return None

    return rewrite(text, hide)


def reasoning(text: str) -> list[str]:
    """What each `solution` block says."""
    found = []
    for span in spans(text):
        if span.kind == "directive":
            said = f"{span.argument}\n{span.body}".strip()
            found += [said] if span.name == "solution" else reasoning(span.body)
    return found


def under_headings(text: str) -> list[tuple[str, str]]:
    """Each heading with the text below it. The first heading is ""."""
    headings = [span for span in spans(text) if span.kind == "heading"]
    names = ["", *(span.body for span in headings)]
    starts = [0, *(span.end for span in headings)]
    ends = [*(span.start for span in headings), len(text)]
    return [(name, text[a:b]) for name, a, b in zip(names, starts, ends, strict=True)]


def _link(span: Span, written: str, words: str, link: Callable[[str], str]) -> str:
    target = span.name.partition("#")[0]
    if ELSEWHERE.match(target) or (target and link(target) == target):
        return f"[{words}{written[1 + len(span.body) :]}"
    return f"[{words}]({link(target)})" if link(target) else words


def _directive(span: Span, folder: Path, convert: Callable[[str], str]) -> str:
    """Empty for one that a notebook cannot show."""
    name, title = span.name, span.argument
    if name == "quiz":
        try:
            shown = quiz.as_markdown(span.body.strip())
        except ValueError as error:
            raise MarkupError(str(error), span.body.strip().partition("\n")[0]) from None
        return convert(shown)
    if name == "literalinclude":
        return f"```python\n{_included(folder / title, span.options)}\n```"
    if name == "dropdown":
        body = convert(span.body).strip()
        return f"<details><summary>{escape(convert(title))}</summary>\n\n{body}\n\n</details>"
    if name == "admonition":
        return _callout(convert(title), convert(span.body))
    if name in forms.CALLOUTS:
        return _callout(forms.CALLOUTS[name][0], convert(f"{title}\n{span.body}"))
    if name in ("note", "tip", "warning", "solution"):
        return _callout(name.capitalize(), convert(f"{title}\n{span.body}"))
    return ""


def _callout(heading: str, body: str) -> str:
    return "\n".join(
        f"> {line}".rstrip() for line in f"**{heading}**\n\n{body.strip()}".split("\n")
    )


def _included(file: Path, options: str) -> str:
    code = file.read_text("utf-8")
    if not (wanted := re.search(r":pyobject: *(\S+)", options)):
        return code.strip()
    for node in ast.parse(code).body:
        if getattr(node, "name", None) == wanted[1]:
            return ast.get_source_segment(code, node) or ""
    raise MarkupError(f"{file.name} has no top-level {wanted[1]}", wanted[0])
