"""`linreg assign`: a set's notebook, to hand out."""

import sys
from dataclasses import replace
from pathlib import Path

from ..classlist import roster as class_list
from ..errors import CourseError
from ..grading import gradescope as autograder
from ..sets import delivery, draws, handout, solution_file, trial


def run(
    set_name: str,
    out: Path,
    solved: bool,
    student: str,
    roster: Path | None,
    no_check: bool,
    gradescope: bool,
) -> None:
    if roster and student:
        raise CourseError("Give --student for one copy or --roster for a class, not both.")
    solution = solution_file.load(solution_file.find(set_name))
    options = handout.Options(student, solved, exam=no_check, private=not solution.is_bundled)
    copies = {out: options}
    if roster:
        ids = [each for each, _ in class_list.read(roster)]
        copies = {out / delivery.folder_name(each): replace(options, student=each) for each in ids}
    if gradescope:
        autograder.require_free(out)
    trial.require_sound(solution)
    warning = draws.warning(solution) or delivery.warning(solution, *next(iter(copies.items())))
    if roster:
        print(f"Dealing {len(copies)} copies…", flush=True)
    written = delivery.deliver(solution, copies)
    if roster:
        print(f"wrote a folder for each id in {out}. Give each student only their own.")
    else:
        print(*(f"wrote {path}" for path in written), sep="\n")
    if len(written) > len(copies) and not options.solved:
        print("Hand out all the files: the notebook needs the others beside it.")
    if options.exam and solution.is_bundled:
        print("This set's key and solutions are public. For an exam, write a private set.")
    if gradescope:
        path = autograder.write(solution, out, no_check)
        print(f"wrote {path}, for Gradescope only: it holds the solution.")
    if warning:
        print(warning, file=sys.stderr)
