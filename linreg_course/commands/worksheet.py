"""`linreg worksheet`: a hand calculation for each student on a roster, and its key."""

from pathlib import Path

from ..classlist import roster as rosters
from ..formats import worksheet


def run(roster: Path, out: Path) -> None:
    for path in worksheet.write(rosters.read(roster), out):
        print("wrote", path)
