"""One record for each LMS: its file names, its export and its upload of feedback."""

from pathlib import Path

from .. import tables
from ..export import Export
from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .moodle import Moodle
from .system import Label, Lateness, Match, System

__all__ = ["PLAIN", "SYSTEMS", "Label", "Lateness", "Match", "System", "read_export"]

SYSTEMS = [Brightspace(), Blackboard(), Canvas(), Moodle()]
PLAIN = System()


def read_export(path: Path) -> Export:
    table = tables.read(path)
    return Export(table, next(system for system in [*SYSTEMS, PLAIN] if system.made(table)))
