"""What the grader tells a student's process."""

from dataclasses import dataclass, field
from typing import Any

FILE = ".job"


@dataclass
class Job:
    set_name: str
    cells: list[tuple[int, str]]  # each code cell, with its place in the notebook
    questions: list[str]
    files: dict[str, bytes] = field(default_factory=dict)  # to lie beside the notebook
    # For each student id so far: the tables, and the arguments to try each function on.
    papers: dict[str, tuple[dict[str, Any], dict[str, Any]]] = field(default_factory=dict)
    # Steps that hung or crashed in an earlier try, each with what happened.
    skip: dict[str, str] = field(default_factory=dict)
