"""What worker.js calls, in Pyodide."""

import base64
import importlib
import json
import logging
import os
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from linreg_check.paper import Paper, deal
from linreg_check.work import load_key

from . import requests
from .outputs import BACKEND

# The helpers and pandas import these only when they come to need them.
IMPORTED_LATE = {"matplotlib", "scipy", "sklearn", "markdown_it"}


class NotFetched(BaseException):
    """Not an Exception, so that it passes through code that would catch one."""


class Finder:
    """The last finder asked. Fetching takes a promise, so it stops the run, to be tried again."""

    def __init__(self, on_offer: set[str], code: str) -> None:
        named = re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s*(?:import|from) .*", code)))
        self.fetchable = on_offer & {*IMPORTED_LATE, *named}
        self.missing = ""

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.fetchable:
            self.missing = name
            raise NotFetched


def handle(message: str, on_offer: str, announce: Callable[[str], None]) -> str:
    """The reply as JSON, or the name of a package to fetch first."""
    request = json.loads(message)
    os.environ["MPLBACKEND"] = BACKEND
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it announces its font cache
    importlib.invalidate_caches()
    finder: Any = Finder(set(json.loads(on_offer)), "\n".join(dict(request["cells"]).values()))
    sys.meta_path.append(finder)
    try:
        reply = _reply(request, announce)
    except NotFetched:
        reply = {}
    finally:
        sys.meta_path.remove(finder)
    return json.dumps({"missing": finder.missing} if finder.missing else reply)


def _reply(request: dict[str, Any], announce: Callable[[str], None]) -> dict[str, Any]:
    for name, content in request["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(base64.b64decode(content))
    paper = _paper(*request["paper"]) if "paper" in request else None
    sources, alts = dict(request["cells"]), request.get("alts", {})
    reply = requests.answer(sources, request["targets"], paper, _markdown, alts, announce)
    return reply | {"student": paper.student if paper else ""}


@lru_cache(maxsize=4)
def _paper(name: str, key_file: str, student: str) -> Paper:
    return deal(load_key(name, key_file), name, student)


def _markdown(text: str) -> str:
    from .typeset import markdown

    return markdown(text)
