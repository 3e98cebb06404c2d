"""`linreg assign`: a set's notebook, to hand out."""

from pathlib import Path

from ..grading import gradescope as autograder
from ..sets import delivery, handout, solution_file, trial


def run(
    set_name: str, out: Path, solved: bool, student: str, no_check: bool, gradescope: bool
) -> None:
    solution = solution_file.load(solution_file.find(set_name))
    trial.require_sound(solution)
    options = handout.Options(student, solved, exam=no_check, private=not solution.is_bundled)
    written = delivery.deliver(solution, {out: options})
    for path in written:
        print("wrote", path)
    if len(written) > 1 and not options.solved:
        print("Hand out all of these: the notebook needs the others beside it.")
    if options.exam and solution.is_bundled:
        print("This set's key and solutions are public. For an exam, write a private set.")
    if gradescope:
        path = autograder.write(solution, out)
        print(f"wrote {path}, for Gradescope only: it holds the solution.")
