"""Grades the one submission in Gradescope's folders."""

import json
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from linreg_check.paper import normal_id

from ... import files
from ...sets import solution_file
from ...sets.solution_file import Solution
from .. import assignment, intake, launchers, students
from ..cache import Running
from ..inbox import CLUTTER, File
from ..record import Record
from ..results import Result
from . import SETTINGS

# Gradescope's defaults are 768 MB and ten minutes, and it reports nothing once it has stepped in.
MEMORY_BYTES, SECONDS = 350 * 2**20, 420


def results(root: Path) -> dict[str, Any]:
    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    solution = solution_file.load(root / "source" / "set" / f"{settings['set']}.md")
    running, caveat = _running(root)
    result = _result(root / "submission", solution, running)
    if not (result and result.lines and result.sent):
        reason = result.reasons[0] if result else "there is no file"
        # No score at all, so that this is never mistaken for a zero that was earned.
        return {"output": f"This could not be graded: {reason}. Submit your .ipynb file."}

    visibility, attempt = "after_published" if settings["exam"] else "visible", result.sent.attempt
    tests = [
        {
            "name": line.name,
            "score": line.points or 0,
            "max_score": line.out_of,
            "output": line.verdict.message if line.verdict else "",
            "visibility": visibility,
        }
        for line in result.lines
        if not line.is_written
    ]
    reasons, known = result.reasons, _identifiers(root)
    if known and attempt.notebook_id not in known and not attempt.is_exam:
        reasons.append(f"the notebook's id, {attempt.notebook_id!r}, is not the submitter's")
    notes = [f"Cell {place}: {problem}" for place, problem in attempt.problems.items()]
    notes += [f"To review: {reason}." for reason in reasons]
    output = "\n".join([*notes, caveat]).strip()
    return {"score": result.score, "output": output, "tests": tests, "visibility": visibility}


def _running(root: Path) -> tuple[Running, str]:
    """Where the container has no Landlock, file permissions keep the solution from "nobody"."""
    confined = partial(launchers.ConfinedLauncher, memory=MEMORY_BYTES)
    if not launchers.obstacle():
        return Running(partial(confined, secrets=[root / "source"])), ""
    if not launchers.obstacle_to_filtering():
        caveat = "This container has no Landlock: only permissions kept the notebook from files."
        return Running(partial(confined, secrets=None, user="nobody")), caveat
    caveat = "This container cannot filter system calls: the notebook could reach the network."
    return Running(lambda scratch, _: launchers.Launcher(scratch, "nobody")), caveat


def _result(folder: Path, solution: Solution, running: Running) -> Result | None:
    names = {p: p.relative_to(folder).as_posix() for p in sorted(folder.rglob("*")) if p.is_file()}
    # In the form of a Moodle download, so that all the files are one student's.
    sent = [
        File.at(path, f"student_1_assignsubmission_file/{name}")
        for path, name in names.items()
        if not CLUTTER.search(name)
    ]
    if not sent:
        return None
    notebooks = sum(intake.is_notebook(file.path) for file in sent) or 1
    with tempfile.TemporaryDirectory() as out:
        record = Record.for_set(Path(out), solution)
        record.add(intake.take(record, sent, None))
        running = replace(running, most_seconds=SECONDS / notebooks)
        graded = assignment.assemble(record, solution, None, running)
        return students.results(graded.scorer(graded.ledger()))[0]


def _identifiers(root: Path) -> set[str]:
    path = root / "submission_metadata.json"
    users = json.loads(path.read_bytes()).get("users", []) if path.exists() else []
    ids = {normal_id(user.get(field)) for user in users for field in ("sid", "email")}
    return (ids | {each.partition("@")[0] for each in ids}) - {""}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    files.write(folder / "results" / "results.json", json.dumps(results(folder), indent=1))
