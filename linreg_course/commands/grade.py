"""`linreg grade`."""

from pathlib import Path

from ..grading.grade import Request, grade
from ..sets import solution_file


def run(
    set_name: str,
    submissions: Path | None,
    out: Path,
    gradebook: Path | None,
    column: str | None,
    timeout: float | None,
    replace: bool,
    no_run: bool,
    unconfined: bool,
) -> None:
    solution = solution_file.load(solution_file.find(set_name))
    timeout = Request.timeout if timeout is None else timeout
    grade(
        solution, submissions, out, Request(gradebook, column, timeout, unconfined, no_run, replace)
    )
