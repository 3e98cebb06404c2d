"""A list of students."""

from pathlib import Path

from ..errors import CourseError
from . import tables
from .systems import PLAIN, read_export

MOST_STUDENTS = 5000


def read(path: Path) -> list[tuple[str, str]]:
    """Each student's id and name."""
    export = read_export(path)
    table = export.table
    # The id decides a student's numbers, so an LMS's list yields the one that any list would.
    id_at = PLAIN.id_column(table)
    if not tables.WHO_WORDS.search(table.headings[id_at].replace("studentid", "id")):
        if export.system is PLAIN:
            raise CourseError(f"{path} needs a column headed id, student, username, email or name.")
        id_at = export.id_column
    rows = {n: row for n, row in export.students.items() if row[id_at].strip() or export.name(n)}
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise CourseError(f"{path} lists {len(rows)} students. It may list 1 to {MOST_STUDENTS:,}.")
    students: dict[str, tuple[str, str]] = {}
    for number, row in rows.items():
        typed = " ".join(row[id_at].split())
        if tables.ROUNDED_BY_EXCEL.fullmatch(typed):
            raise CourseError(
                f"{path}, row {number}: a spreadsheet has rounded this id to {typed}. "
                "Export the list again, and use it without saving it in a spreadsheet."
            )
        student = tables.identifier(typed)
        if not student or student in students:
            problem = f"{typed} appears twice" if student else "this student has no id"
            raise CourseError(f"{path}, row {number}: {problem}. Each needs their own.")
        students[student] = typed, export.name(number) or typed
    return list(students.values())
