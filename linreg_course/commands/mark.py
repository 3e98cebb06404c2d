"""`linreg mark`."""

import getpass
from pathlib import Path

from ..errors import CourseError
from ..grading import decisions
from ..marking import server
from ..marking.desk import Desk
from ..marking.share import Share


def run(out: Path, name: str | None, share: str, port: int) -> None:
    with server.listen(port) as listening:
        desk = Desk(out, name or getpass.getuser(), Share.parse(share))
        print(*desk.news, sep="\n")
        server.serve(desk, listening)
    if (own := out / decisions.FOLDER / f"{desk.marker}.jsonl").exists():
        print(f"\nYour marks are in {own}")
    print("Updating the grades…", flush=True)
    try:
        desk.publish()
    except CourseError as error:
        raise CourseError(f"Every mark is saved, but the grades are not updated. {error}") from None
    print(*desk.news, sep="\n")
