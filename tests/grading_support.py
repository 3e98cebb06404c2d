"""Builds submissions, and grades them through the command line."""

import csv
import json
import re
from pathlib import Path

import pytest
from sets_support import code_cells, paper

from linreg_course.cli import main
from linreg_course.grading import launchers, simulated
from linreg_course.myst import notebook

SET = "least_squares"
FULL = 9
STORED = Path(__file__).parent / "stored"
CONFINEMENT = ["--unconfined"] if launchers.obstacle() else []
needs_confinement = pytest.mark.skipif(
    bool(launchers.obstacle()), reason=f"cannot confine code: {launchers.obstacle()}"
)
CANVAS = (
    "Student,ID,SIS Login ID,Section,Quiz (7),Least Squares (8),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,5.00,22.00,(read only)\n"
    '"Één, A",11,s1,"1,2",12,,50\n'
    '"Two, B",12,s2,A,11,,40\n'
    '"Three, C",13,s3,A,11,,40\n'
)
COLUMN = "Least Squares (8)"


def solved(student=""):
    """The code cells of a notebook that earns every point."""
    return [cell.replace('student=""', f"student={student!r}") for cell in code_cells(SET, True)]


def at(cells, text):
    return next(i for i, cell in enumerate(cells) if text in cell)


def as_notebook(cells):
    return notebook.dumps([notebook.code(cell) for cell in cells])


def saved(book, student=None):
    """A notebook, or a list of cells, after its student has run it from the top."""
    book = json.loads(as_notebook(book)) if isinstance(book, list) else book
    code = "".join("".join(cell["source"]) for cell in book["cells"])
    simulated.run(book["cells"], paper(SET, student or re.search(r"student=.([^'\"]*)", code)[1]))
    return book


def work(student, *wrong, says=None):
    """A saved notebook that is right but for the questions named, which are worth a point each."""
    cells = [*solved(student), *(f"work.check({name}=-12345)" for name in wrong)]
    return saved(cells if says is None else [*cells, f"work.check(zero_sum={says!r})"])


def write_class(folder, submissions):
    for name, content in submissions.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content)
        (folder / name).write_text(
            as_notebook(content) if isinstance(content, list) else content, "utf-8"
        )
    return folder


def rows(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def write_rows(path, table, encoding="utf-8-sig", **dialect):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), **dialect)
        writer.writeheader()
        writer.writerows(table)


def grade(source, out, *options, solution=SET, code=0):
    command = ["grade", solution, *([source] if source else []), "--out", out, *options]
    command += [] if "--no-run" in options else CONFINEMENT
    assert main([str(word) for word in command]) == code
    scores = out / "scores.csv"
    return {row["student"]: row for row in rows(scores)} if scores.exists() else {}


class Term:
    """One assignment's folder, graded again and again from saved answers."""

    def __init__(self, root, capsys):
        self.root, self.out, self._capsys = root, root / "out", capsys
        self._downloads = 0

    def grade(self, files=None, export=None, *options, code=0, solution=SET):
        source = None
        if files:
            self._downloads += 1
            source = write_class(self.root / f"in{self._downloads}", files)
        if export:
            content = export.encode() if isinstance(export, str) else export
            (self.root / "export.csv").write_bytes(content)
            options += "--gradebook", self.root / "export.csv"
        self._capsys.readouterr()
        self.scores = grade(source, self.out, "--no-run", *options, code=code, solution=solution)
        self.said = "".join(self._capsys.readouterr())
        return self.scores

    def column(self, name):
        return [row[name] for row in self.scores.values()]

    def cells(self):
        return [row[COLUMN] for row in rows(self.out / "gradebook.csv") if row["ID"]]

    def adjust(self, text, code=0):
        (self.out / "adjustments.toml").write_text(text, "utf-8")
        return self.grade(code=code)

    def type_in(self, student, **cells):
        sheet = rows(self.out / "written.csv")
        next(row for row in sheet if row["student"] == student).update(cells)
        write_rows(self.out / "written.csv", sheet)

    def read(self, name):
        return (self.out / name).read_text("utf-8-sig")

    def start(self):
        """Three students on Canvas, who earn 9, 8 and 7. The third is late."""
        files = {
            "eena_11_901_hw.ipynb": work("s1", says="One."),
            "twob_12_902_hw.ipynb": work("s2", "rival_rss", says="Two."),
            "threec_LATE_13_903_hw.ipynb": work("s3", "rival_rss", "slope_reading", says="Three."),
        }
        return self.grade(files, CANVAS)
