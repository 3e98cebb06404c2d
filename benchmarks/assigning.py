"""An exam for each student of a large class."""

import tempfile
from pathlib import Path

from .timing import LINREG, command, duration, once, show

STUDENTS = 250
SETS = ["least_squares", "inference", "audit", "flexibility"]  # the last two deal most slowly


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder) / "class.csv"
        roster.write_text("id\n" + "".join(f"s{number}\n" for number in range(STUDENTS)))

        def seconds(name: str) -> float:
            options = ["--no-check", "--roster", roster, "--out", Path(folder) / name]
            return once(command(*LINREG, "assign", name, *options))

        show(["Set", f"{STUDENTS} exams"], ([name, duration(seconds(name))] for name in SETS))
