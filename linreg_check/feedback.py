"""How feedback looks: as plain text, and as HTML that suits a light or a dark notebook."""

import re
from dataclasses import dataclass
from html import escape

# A mark, a heading and a colour as red, green and blue. The text keeps the notebook's colour.
LOOKS = {
    "correct": ("✓", "Correct", "0,158,115"),
    "mistake": ("✗", "A known mistake", "213,94,0"),
    "wrong": ("✗", "Not yet", "213,94,0"),
    "error": ("!", "Error", "213,94,0"),
    "blank": ("○", "Not attempted", "118,127,137"),
    "recorded": ("✎", "Recorded", "0,114,178"),
    "changed": ("↻", "Changed since it was checked", "118,127,137"),
    "hint": ("?", "Hint", "0,114,178"),
    "progress": ("▸", "Progress", "0,114,178"),
}


def as_text(look: str, subject: str, message: str) -> str:
    mark, heading, _ = LOOKS[look]
    return f"{mark} {heading}: {subject}\n{message}"


def as_html(look: str, subject: str, message: str, records: str = "") -> str:
    mark, heading, colour = LOOKS[look]
    body = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(message)).replace("\n", "<br>")
    # The classes keep MathJax from reading a message's dollar signs as maths.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" {records} style="padding:.5em .8em;'
        f"max-width:46em;line-height:1.5;border-left:4px solid rgb({colour});"
        f'background:rgba({colour},.1)">'
        f"<strong>{mark} {heading}: {escape(subject)}</strong><br>{body}</div>"
    )


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a summary."""

    look: str
    subject: str
    message: str
    records: str = ""

    def __repr__(self) -> str:
        return as_text(self.look, self.subject, self.message)

    def _repr_html_(self) -> str:
        return as_html(self.look, self.subject, self.message, self.records)
