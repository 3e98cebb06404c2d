"""A saved notebook: its cells, and what its outputs say that the student saw."""

import json
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from linreg_check import record
from linreg_check.feedback import LOOKS
from linreg_check.record import Record

MOST_CODE_CHARACTERS = 5 * 10**6
HEADINGS = {f"{mark} {heading}": look for look, (mark, heading, _) in LOOKS.items()}
VERDICT = re.compile(rf"({'|'.join(map(re.escape, HEADINGS))}): (\w+)$", re.MULTILINE)
OTHER_FILES = {".py": "a script", ".zip": "a zip", ".html": "a web page", ".docx": "a Word file"}


class Unreadable(Exception):
    """A file that cannot be graded. The message says why."""


@dataclass(frozen=True)
class CodeCell:
    place: int  # among all the cells, counting from 1
    source: str
    was_run: bool = False
    raised: str = ""  # the kind of error in its saved output


@dataclass
class Notebook:
    code: list[CodeCell] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)  # in the notebook's order
    # What each question's last saved verdict says. Anyone can type one, so it never earns a point.
    told: dict[str, str] = field(default_factory=dict)
    data_digest: str = ""  # from the handout's metadata, if that has survived

    @property
    def sources(self) -> list[str]:
        return [cell.source for cell in self.code]


def read(content: bytes | str, name: str = "") -> Notebook:
    try:
        # Not nbformat, which refuses notebooks that lack metadata or cell ids.
        notebook = _parse(json.loads(content, strict=False))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        start = content[:100] if isinstance(content, bytes) else content[:100].encode()
        raise Unreadable(_what_it_is(name, start)) from None
    if sum(len(source) + 100 for source in notebook.sources) > MOST_CODE_CHARACTERS:
        raise Unreadable(f"it holds more than {MOST_CODE_CHARACTERS // 10**6} MB of code")
    return notebook


def _parse(book: Any) -> Notebook:
    notebook = Notebook()
    match book:
        case {"metadata": {"linreg": {"data": str(digest)}}}:
            notebook.data_digest = digest
    for place, cell in enumerate(book["cells"], 1):
        source = "".join(cell.get("source") or "")
        if cell.get("cell_type") != "code":
            notebook.prose.append(source)
            continue
        outputs, raised = cell.get("outputs"), ""
        for output in outputs if isinstance(outputs, list) else []:
            match output:
                case {"ename": str(raised)}:
                    pass
                case {"data": dict(shown)}:
                    notebook.records += record.found_in(_text(shown.get("text/html")))
                    if verdict := VERDICT.match(_text(shown.get("text/plain"))):
                        notebook.told[verdict[2]] = HEADINGS[verdict[1]]
        was_run = bool(outputs or cell.get("execution_count"))
        notebook.code.append(CodeCell(place, source, was_run, raised))
    return notebook


def _text(lines: Any) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")


def _what_it_is(name: str, start: bytes) -> str:
    if re.search(r"_\d{4}(-\d\d){5}\.txt$", name):
        return "there is a receipt but no file"
    if not start.strip():
        return "the file is empty"
    if start.startswith(b"%PDF"):
        return "it is a PDF, not a notebook"
    if start.lstrip().startswith(b"{"):
        return "the notebook is damaged or cut short"
    kind = OTHER_FILES.get(PurePosixPath(name).suffix.lower())
    return f"it is {kind}, not a notebook" if kind else "it is not a notebook"
