"""A list of students."""

import re
from pathlib import Path

from ..errors import CourseError
from . import sheets

MOST_STUDENTS = 5000
# In order of preference.
ID_HEADINGS = ["student id", "id", "sis user id", "id number", "student number", "username"]
ID_HEADINGS += ["login", "email", "email address", "identifier", "student", "name", "full name"]


def read(path: Path) -> list[tuple[str, str]]:
    """Each student's id and name."""
    sheet = sheets.read(path, errors="strict")
    headings = [re.sub("[- ]", "", heading) for heading in sheet.headings]
    rows = {
        number: [" ".join(cell.split()) for cell in row]
        for number, row in sheet.records.items()
        if "points possible" not in map(sheets.tidy, row)
    }
    wanted = [name.replace(" ", "") for name in ID_HEADINGS]
    candidates = [headings.index(name) for name in wanted if name in headings]
    if not candidates:
        raise CourseError(f"{path} needs a column headed id, student, username, email or name.")
    rows = {number: row for number, row in rows.items() if any(row[p] for p in candidates)}
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise CourseError(f"{path} lists {len(rows)} students. It may list 1 to {MOST_STUDENTS:,}.")
    id_at = next(p for p in candidates if any(row[p] for row in rows.values()))
    name_at = sheet.name_columns
    students: dict[str, tuple[str, str]] = {}
    for number, row in rows.items():
        student = sheets.identifier(row[id_at])
        if not student or student in students:
            problem = f"{row[id_at]} appears twice" if student else "this student has no id"
            raise CourseError(f"{path}, row {number}: {problem}. Each needs their own.")
        students[student] = row[id_at], " ".join(row[p] for p in name_at).strip() or row[id_at]
    return list(students.values())
