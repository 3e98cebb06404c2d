"""What a cell shows, in a notebook's format and as HTML."""

import base64
import io
import sys
from collections.abc import Callable
from html import escape
from typing import Any, TypeAlias

Output: TypeAlias = dict[str, Any]

MOST_CHARACTERS = 20_000
CUT = f"\n[Cut here, at {MOST_CHARACTERS:,} characters.]\n"
RICH = {"text/html": "html", "text/markdown": "markdown", "text/latex": "latex"}
BACKEND = f"module://{__package__}.figures"


class Screen(io.TextIOBase):
    """Stands in for standard output while a cell runs."""

    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self._room = MOST_CHARACTERS

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            if not self.outputs or self.outputs[-1]["output_type"] != "stream":
                self.outputs.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.outputs[-1]["text"] += (
                text if len(text) <= self._room else text[: self._room] + CUT
            )
            self._room -= len(text)
        return len(text)


def as_output(data: dict[str, str]) -> Output:
    return {"output_type": "display_data", "data": data, "metadata": {}}


def display(*values: object) -> None:
    for value in values:
        data = {"text/plain": repr(value)[:MOST_CHARACTERS]}
        for kind, word in RICH.items():
            if (method := getattr(type(value), f"_repr_{word}_", None)) and (text := method(value)):
                data[kind] = text
        _show(data)


def show_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        try:
            for number in pyplot.get_fignums():
                picture = io.BytesIO()
                pyplot.figure(number).savefig(picture, format="png", dpi=150, bbox_inches="tight")
                encoded = base64.b64encode(picture.getvalue()).decode()
                _show({"image/png": encoded, "text/plain": "A figure"})
        finally:
            pyplot.close("all")


def as_html(outputs: list[Output], alt: str, markdown: Callable[[str], str]) -> str:
    """With the classes of a lesson's outputs, so that the two look alike."""

    def one(output: Output) -> str:
        data = output.get("data", {})
        if output["output_type"] == "error":
            return f'<pre class="failure">{escape(chr(10).join(output["traceback"]))}</pre>'
        if "image/png" in data:
            return f'<img alt="{escape(alt)}" src="data:image/png;base64,{data["image/png"]}">'
        if "text/html" in data:
            return f'<div class="output text_html">{data["text/html"]}</div>'
        if text := data.get("text/markdown") or data.get("text/latex"):
            return f'<div class="output typeset">{markdown(text)}</div>'
        text = escape(output.get("text") or data["text/plain"])
        return f'<div class="output stream"><pre>{text}</pre></div>'

    return "".join(map(one, outputs))


def _show(data: dict[str, str]) -> None:
    if isinstance(screen := sys.stdout, Screen):
        screen.outputs.append(as_output(data))
