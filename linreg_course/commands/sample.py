"""`linreg sample`."""

import shlex
from pathlib import Path

from ..grading import sample
from ..sets import solution_file


def run(set_name: str, out: Path, students: int) -> None:
    solution = solution_file.load(solution_file.find(set_name))
    archive, gradebook = sample.write(solution, out, students)
    words = [set_name, archive, "--gradebook", gradebook, "--out", out / "graded"]
    print(f"Wrote a simulated class. Grade it with:\n  linreg grade {shlex.join(map(str, words))}")
