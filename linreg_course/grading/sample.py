"""`linreg sample`: a simulated class, as Canvas would deliver it, to try the grader on."""

import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np

from .. import files, progress
from ..classlist import tables
from ..errors import CourseError
from ..sets import data_files, handout
from ..sets.solution_file import Solution
from . import simulated

MOST_STUDENTS = 10_000
SLIP_RATE = 0.25
# What is odd about the students with these numbers.
ABSENT, SENT_A_PDF, LEFT_ID_BLANK = 3, 5, 8


def write(solution: Solution, out: Path, students: int) -> tuple[Path, Path]:
    if not 1 <= students <= MOST_STUDENTS:
        raise CourseError(f"--students must be from 1 to {MOST_STUDENTS:,}.")
    archive, gradebook = out / "submissions.zip", out / "gradebook.csv"
    if existing := [path for path in (archive, gradebook) if path.exists()]:
        raise CourseError(f"{existing[0]} exists. Remove it, or choose another folder.")
    solved = handout.cut(solution, handout.Options(solved=True, private=not solution.is_bundled))
    rows = [["Student", "ID", "SIS Login ID", "Section", f"{solution.name} (501)"]]
    rows.append(["    Points Possible", "", "", "", "10.00"])
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for n in range(1, students + 1):
            rows.append([f"Sample {n}", str(1000 + n), f"s{n}", "A", ""])
            progress.show("Simulated", n, students)
            stem = f"sample{n}_{1000 + n}_{70_000 + n}_{solution.name}"
            if n == SENT_A_PDF:
                zipped.writestr(f"{stem}.pdf", "%PDF-1.7\n")
            elif n != ABSENT:
                student = "" if n == LEFT_ID_BLANK else f"s{n}"
                zipped.writestr(f"{stem}.ipynb", _notebook(solution, solved, student))
    files.write(archive, content.getvalue())
    files.write(gradebook, tables.Table(gradebook, rows, encoding="utf_8").as_bytes())
    return archive, gradebook


def _notebook(solution: Solution, solved: str, student: str) -> str:
    """The solved notebook under this id, run and saved, with some answers made mistakes."""
    book = json.loads(solved.replace('student=\\"\\"', f'student=\\"{student}\\"'))
    sources = [cell["source"] for cell in book["cells"]]
    chance, paper = random.Random(student), solution.paper(student)
    for name, question in solution.key.questions.items():
        expected = paper.expected[name][0]
        slips = [repr(option) for option in question.wrong_options if option != expected.right]
        if question.kind == "value":
            slips = [repr(np.asarray(wrong.value).tolist()) for wrong in expected.wrongs]
        if question.kind == "function":
            slips = ["lambda *arguments: print(arguments)"]
        if slips and chance.random() < SLIP_RATE:
            slip = chance.choices(slips, [2.0**-rank for rank in range(len(slips))])[0]
            check = sources.index([f"work.check({name}={name})"])
            sources[check - 1].append(f"\n{name} = {slip}")
    with data_files.students_folder(solution.files):
        simulated.run(book["cells"], paper)
    return json.dumps(book)
