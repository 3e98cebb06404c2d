"""Finds a written answer that running the notebook does not yield, so that it is not taken as 0."""

import re

from ..sets.handout import HOW_TO_HEADING
from .notebook import Notebook


def recover(notebook: Notebook, question: str, handout: Notebook) -> str:
    """The answer's cell as typed, if it has words of the student's; else any prose they added."""
    given = {line.strip() for text in handout.sources + handout.prose for line in text.splitlines()}

    def own_lines(text: str) -> list[str]:
        lines = [line.strip() for line in text.splitlines()]
        return [line for line in lines if line not in given and re.search(r"\w+\W+\w+\W+\w", line)]

    cells = [text for text in notebook.sources if re.search(rf"(?m)^{question}\s*=", text)]
    prose = [text for text in notebook.prose if not text.startswith(HOW_TO_HEADING)]
    for where, texts in [("its cell", cells), ("a text cell", prose)]:
        if lines := [line for text in texts for line in own_lines(text)]:
            return "\n".join([f"[Found in {where}:]", *lines])
    return ""
