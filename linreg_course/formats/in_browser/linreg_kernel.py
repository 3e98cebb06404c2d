"""What Python in the browser runs before a notebook's first cell."""

import logging
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

PROMPT_WRITES = 50  # of a cell are sent at once, and later ones in batches
BATCH_SECONDS = 1
MOST_CHARACTERS = 100_000


def prepare(shell: Any) -> None:
    # It warns that it is building its font cache, which Jupyter shows in red.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    # Pyodide starts even if a library's download failed. This is where that shows.
    for name in ("matplotlib.figure", "pandas", "scipy.linalg", "linreg_check"):
        import_module(name)
    for stream in (sys.stdout, sys.stderr):
        pace(stream, shell)
    shell.execution_count -= 1  # so that the student's first cell is number 1


def pace(stream: Any, shell: Any) -> None:
    """The page redraws at each write, so an endless print would freeze it, Stop button and all."""
    batches = _Batches(stream.write)
    stream.write = batches.write
    shell.events.register("post_run_cell", batches.end_cell)
    # Text must not fall behind a figure or a result that came after it.
    shell.display_pub.publish = batches.sent_before(shell.display_pub.publish)
    shell.displayhook.start_displayhook = batches.sent_before(shell.displayhook.start_displayhook)


class _Batches:
    def __init__(self, show: Callable[[str], object]) -> None:
        self.show = show
        self.waiting: list[str] = []
        self.writes = self.characters = 0
        self.sent_at = 0.0

    def write(self, text: str) -> int:
        if self.characters <= MOST_CHARACTERS:
            self.waiting.append(text[: MOST_CHARACTERS - self.characters])
            self.writes += 1
            self.characters += len(text)
            if self.characters > MOST_CHARACTERS:
                self.waiting.append("\n[This cell prints too much. The rest is not shown.]\n")
                self.send()
            elif self.writes <= PROMPT_WRITES or time.monotonic() > self.sent_at + BATCH_SECONDS:
                self.send()
        return len(text)

    def send(self) -> None:
        if self.waiting:
            self.show("".join(self.waiting))
        self.waiting, self.sent_at = [], time.monotonic()

    def end_cell(self, _: object) -> None:
        self.send()
        self.writes = self.characters = 0

    def sent_before(self, action: Callable[..., Any]) -> Callable[..., Any]:
        def in_order(*arguments: Any, **options: Any) -> Any:
            self.send()
            return action(*arguments, **options)

        return in_order
