"""`linreg worksheet`: a hand calculation for each student on a roster, and its key."""

from pathlib import Path

from ..classlist import roster as rosters
from ..errors import CourseError
from ..formats import worksheet


def run(roster: Path, out: Path, deal: str | None) -> None:
    # An unset shell variable must not hand out the practice sheet as the test.
    if deal is not None and not deal.strip():
        raise CourseError("--deal is empty. Give it a word, such as midterm, or leave it out.")
    for path in worksheet.write(rosters.read(roster), out, deal):
        print("wrote", path)
