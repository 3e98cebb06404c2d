"""`linreg grade` beside nbgrader on the same answers, and on larger classes."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from linreg_course import files
from linreg_course.classlist import tables
from linreg_course.sets import handout, solution_file

from .timing import LINREG, ROOT, command, duration, once, show, versus

SET, CLASS_SIZE = "least_squares", 200
PEER = "nbgrader==0.9.6"
SOLUTION = solution_file.load(solution_file.find(SET))


def in_nbgraders_form(text: str | bytes) -> str:
    """Marks the answer cells, and makes each check a test."""
    book = json.loads(text)
    cells = book["cells"]
    for name, question in SOLUTION.key.questions.items():
        at = [cell["source"] for cell in cells].index([f"work.check({name}={name})"])
        cells[at - 1]["metadata"] = _marked(name, solution=True)
        if question.kind != "written":
            cells[at]["metadata"] = _marked(f"test_{name}", grade=True, points=question.points)
            cells[at]["source"] = f"assert work.check({name}={name}).status == 'correct'"
    cells[2]["metadata"] = _marked("student_id", solution=True)
    return json.dumps(book)


def _marked(name: str, **role: Any) -> dict[str, Any]:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"nbgrader": {"schema_version": 3, "grade_id": name, **plain, **role}}


def install_peer(folder: Path) -> Path:
    """In an environment of its own, because it brings a whole JupyterLab."""
    command(sys.executable, "-m", "venv", folder)()
    command(folder / "bin" / "pip", "install", PEER, ROOT)()
    return folder / "bin"


def compare(work: Path) -> None:
    tools, cores = install_peer(work / "peer"), os.cpu_count() or 1
    command(*LINREG, "sample", SET, "--out", work, "--students", CLASS_SIZE + 2)()
    # nbgrader uses one core, so each core gets a course of its own with a share of the class.
    courses = [work / f"course{core}" for core in range(cores)]
    with zipfile.ZipFile(work / "submissions.zip") as archive:
        for n, name in enumerate(n for n in archive.namelist() if n.endswith(".ipynb")):
            saved = archive.read(name)
            files.write(work / "class" / name, saved)
            text = in_nbgraders_form(saved)
            files.write(
                courses[n % cores] / "submitted" / name.split("_")[1] / "hw" / "hw.ipynb", text
            )

    def nbgrader(course: Path, *steps: str) -> None:
        environment = os.environ | {"PATH": f"{tools}:{os.environ['PATH']}", "OMP_NUM_THREADS": "1"}
        for step in steps:
            words = [tools / "nbgrader", *step.split(), "--CourseDirectory.course_id=c"]
            subprocess.run(words, cwd=course, env=environment, check=True, capture_output=True)

    for course in courses:
        source = in_nbgraders_form(handout.cut(SOLUTION, handout.Options(solved=True)))
        files.write(course / "source" / "hw" / "hw.ipynb", source)
        nbgrader(course, "generate_assignment hw")
    graded = [*LINREG, "grade", SET, work / "class", "--gradebook", work / "gradebook.csv", "--out"]
    ours = once(command(*graded, work / "out"))
    saved_only = once(command(*graded, work / "saved", "--no-run"))

    def on_every_core(*steps: str) -> None:
        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(lambda course: nbgrader(course, *steps), courses))

    scoring = once(partial(on_every_core, "autograde hw", "export"))
    feedback = once(partial(on_every_core, "generate_feedback hw"))
    show(
        [f"{CLASS_SIZE} submissions", "linreg, with feedback", "nbgrader", "Ratio"],
        [
            versus("Rerun, against scoring only", ours, scoring),
            versus("Rerun, against scoring and feedback", ours, scoring + feedback),
            versus("`--no-run`, against scoring only", saved_only, scoring),
            versus("`--no-run`, against scoring and feedback", saved_only, scoring + feedback),
        ],
    )
    theirs = {k: v for c in courses for k, v in _scores(c / "grades.csv", "student_id").items()}
    for folder in ("out", "saved"):
        mine = _scores(work / folder / "scores.csv", "student")
        agreed = sum(mine.get(student) == score for student, score in theirs.items())
        print(f"\nIn {folder}, the scores agree for {agreed} of {len(theirs)}.")


def _scores(path: Path, student: str) -> dict[str, float]:
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return {row[student]: float(row["score"]) for row in rows if row["score"]}


def at_size(work: Path, name: str, size: int) -> list[str]:
    folder = work / f"{name}{size}"
    command(*LINREG, "sample", name, "--out", folder, "--students", size)()
    words = ["grade", name, folder / "submissions.zip", "--out", folder / "out"]
    words += ["--gradebook", folder / "gradebook.csv"]
    # The grader's own peak. Each student's process is new, so it cannot grow with the class.
    measured = (
        "import sys; from linreg_course.cli import main; assert not main(sys.argv[1:]); "
        "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
    )
    results: list[Any] = []
    seconds = once(lambda: results.append(command(sys.executable, "-c", measured, *words)()))
    peak = int(results[0].stdout.split()[-1]) / 1000
    return [name, f"{size:,}", duration(seconds), f"{peak:.0f} MB"]


def again_after_marks(work: Path) -> list[str]:
    command(*LINREG, "sample", SET, "--out", work, "--students", 250)()
    grade = [*LINREG, "grade", SET, work / "submissions.zip", "--out", work / "out"]
    command(*grade, "--gradebook", work / "gradebook.csv")()
    sheet = tables.read(work / "out" / "written.csv")
    for row in sheet.records.values():
        row[sheet.headings.index("mark")] = "1"
    files.write(sheet.path, sheet.as_bytes())
    return ["Grading 250 again, after marks", duration(once(command(*grade)))]


def with_hanging_functions(work: Path) -> list[str]:
    """The function is checked, and a later answer calls it too."""
    for n in range(10):
        text = handout.cut(SOLUTION, handout.Options(f"s{n}", solved=True))
        hanging = text.replace("    b1 = np.cov", "    while True: b1 = np.cov")
        assert hanging != text
        files.write(work / "in" / f"s{n}.ipynb", hanging)
    seconds = once(command(*LINREG, "grade", SET, work / "in", "--out", work / "out"))
    return ["Ten notebooks whose function hangs", duration(seconds)]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder))
        tasks = [again_after_marks, with_hanging_functions]
        show(["Task", "Time"], (task(Path(folder, task.__name__)) for task in tasks))
        classes = [(SET, 200), (SET, 1000), ("flexibility", 200), ("audit", 200)]
        rows = (at_size(Path(folder), *each) for each in classes)
        show(["Set", "Class", "Time", "Grader's peak memory"], rows)
