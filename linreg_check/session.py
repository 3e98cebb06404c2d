"""What the student's Python has run so far."""

import sys
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Session:
    cells: list[str] = field(default_factory=list)  # in the order run, the running one last
    names: dict[str, Any] = field(default_factory=dict)


# Whatever runs cells without IPython puts its session here.
running: Session | None = None


def current() -> Session:
    """Outside a notebook, it is empty."""
    if running:
        return running
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return Session(shell.history_manager.input_hist_raw, shell.user_ns) if shell else Session()
