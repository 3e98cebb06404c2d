"""The short forms that lessons are written in, and the standard MyST that each stands for."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

# A callout's directive, with its title and its class on the site.
CALLOUTS = {
    "goal": ("In this lesson", "goal"),
    "guess": ("Guess first", "guess"),
    "try": ("Try it", "tip"),
    "mistakes": ("Mistakes to watch for", "warning"),
}
# A cell's directive, with the tags that it stands for.
CELLS = {
    "code-cell": [],
    "folded": ["hide-input"],
    "hidden": ["remove-input"],
    "claims": ["remove-input", "remove-output"],
    "plot": ["remove-input"],
    # For exercise sets.
    "key": ["key"],
    "answer": ["answer"],
    "starter": ["starter"],
    "worked": ["solution"],
}
PLOT_CODE = {"hidden": ["remove-input"], "folded": ["hide-input"], "shown": []}
BLOCKS = MarkdownIt().use(front_matter_plugin).disable("inline")


def cell_form(token: Token) -> tuple[str, str]:
    """A cell's directive and the words after it. Both are empty if the token is not a cell."""
    name, _, argument = token.info.removeprefix("{").partition("}")
    is_directive = token.type == "fence" and token.level == 0 and token.info.startswith("{")
    return (name, argument.strip()) if is_directive and name in CELLS else ("", "")


def cell_metadata(form: str, argument: str, options: dict[str, Any]) -> dict[str, Any]:
    """What a `code-cell` would need among its options, to do what this form does."""
    if form == "code-cell":
        return options
    if form != "plot":
        if argument:
            raise ValueError(f"write nothing after {{{form}}}: its code starts on the next line")
        return options | {"tags": CELLS[form]}
    if not argument:
        raise ValueError("describe the figure after {plot}, for readers who cannot see it")
    if (code := str(options.get("code", "hidden"))) not in PLOT_CODE:
        raise ValueError(f"a plot's code is one of {', '.join(PLOT_CODE)}, not {code}")
    return options | {"tags": PLOT_CODE[code], "mystnb": {"image": {"alt": argument}}}


def as_code_cells(text: str) -> str:
    """The text with every form of cell renamed `code-cell`, and every line where it was."""
    lines = text.split("\n")
    for token in BLOCKS.parse(text):
        if token.map and cell_form(token)[0] not in ("", "code-cell"):
            lines[token.map[0]] = f"{token.markup}{{code-cell}}"
    return "\n".join(lines)
