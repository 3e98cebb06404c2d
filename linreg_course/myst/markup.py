"""MyST prose as the plain Markdown that any Jupyter shows."""

import ast
import re
from collections.abc import Callable
from html import escape
from pathlib import Path

from . import quiz

DIRECTIVE = re.compile(
    r"^(?P<fence>:{3,}|`{3,})\{(?P<name>[\w-]+)\} *(?P<argument>[^\n]*)\n"
    r"(?P<options>(?::[\w-]+:[^\n]*\n)*)(?P<body>.*?)^(?P=fence) *$",
    re.MULTILINE | re.DOTALL,
)
EVAL = re.compile(r"\{eval\}`([^`]+)`")
LABELLED_EQUATION = re.compile(r"\$\$ *\(([\w-]+)\) *$", re.MULTILINE)
LOCAL_LINK = re.compile(r"\[([^\[\]]+)\]\((?!https?:|mailto:)([^)#\s]*)(#[^)\s]*)?\)")
MYST = re.compile(r"\{[\w:-]+\}`|^\s*(?:`{3,}|:{3,})\{|^:{3,}|^\([\w-]+\)=$", re.MULTILINE)


class MarkupError(ValueError):
    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


def plain(text: str, folder: Path, equations: list[str], link: Callable[[str], str]) -> str:
    """`equations` lists the page's labels in order. `link` gives a target's new address, or ""."""

    def relink(match: re.Match[str]) -> str:
        target = link(match[2])
        return f"[{match[1]}]({target})" if target else match[1]

    text = _expand(text, folder)
    for number, label in enumerate(equations, 1):
        text = text.replace(f"{{eq}}`{label}`", f"({number})")
    text = LABELLED_EQUATION.sub(lambda m: rf"\tag{{{equations.index(m[1]) + 1}}}$$", text)
    text = re.sub(r"(\\tag\{\d+\})\$\$", "\\1\n$$", text)
    if left := MYST.search(text):
        line = text[left.start() :].strip().partition("\n")[0]
        raise MarkupError(f"a notebook cannot show this markup, or it is not closed: {line}", line)
    return LOCAL_LINK.sub(relink, text).strip()


def for_students(text: str) -> str:
    """The text without its comments and its worked reasoning."""

    def hide(m: re.Match[str]) -> str:
        return "" if m["name"] == "solution" else m[0].replace(m["body"], for_students(m["body"]))

    return re.sub(r"(?sm)<!--.*?-->|^%[^\n]*", "", DIRECTIVE.sub(hide, text))


def reasoning(text: str) -> list[str]:
    """What each `solution` block says."""
    return [m["body"] for m in DIRECTIVE.finditer(text) if m["name"] == "solution"]


def under_headings(text: str) -> list[tuple[str, str]]:
    """Each heading with the text below it. The first heading is ""."""
    parts = ["", *re.split(r"(?m)^#+ (.*)$", text)]
    return list(zip(parts[::2], parts[1::2], strict=True))


def _expand(text: str, folder: Path) -> str:
    def replace(match: re.Match[str]) -> str:
        name, title = match["name"], match["argument"].strip()
        body = _expand(match["body"], folder).strip()
        if name == "quiz":
            try:
                return quiz.as_markdown(body)
            except ValueError as error:
                raise MarkupError(str(error), body.partition("\n")[0]) from None
        if name == "dropdown":
            return f"<details><summary>{escape(title)}</summary>\n\n{body}\n\n</details>"
        if name == "literalinclude":
            return f"```python\n{_included(folder / title, match['options'])}\n```"
        if name in ("admonition", "note", "tip", "warning", "solution"):
            heading = title if name == "admonition" else name.capitalize()
            return "\n".join(
                f"> {line}".rstrip() for line in f"**{heading}**\n\n{body}".split("\n")
            )
        return match[0]

    return DIRECTIVE.sub(replace, text)


def _included(file: Path, options: str) -> str:
    code = file.read_text("utf-8")
    if not (wanted := re.search(r":pyobject: *(\S+)", options)):
        return code.strip()
    for node in ast.parse(code).body:
        if getattr(node, "name", None) == wanted[1]:
            return ast.get_source_segment(code, node) or ""
    raise MarkupError(f"{file.name} has no top-level {wanted[1]}", wanted[0])
