"""The folder remembers: nobody is dropped, and nothing of a person's is overwritten."""

import os
import shutil
import subprocess
import sys

import pytest
from grading_support import (
    CANVAS,
    COLUMN,
    SET,
    STORED,
    grade,
    needs_confinement,
    rows,
    solved,
    work,
    write_class,
    write_rows,
)
from sets_support import ROOT

from linreg_course.cli import main
from linreg_course.grading import record, supervisor

START = ["22", "19.56", "17.11"]


def test_a_late_file_is_added_and_the_change_is_explained(term):
    term.start()
    assert term.cells() == START
    term.grade({f"{SET}.ipynb": work("s2")})
    assert term.cells() == ["22", "22", "17.11"]
    assert f"Two, B (12): 8 → 9 review (now from {SET}.ipynb)" in term.said
    assert "Één" not in term.said


def test_a_worse_resubmission_costs_nothing_and_is_flagged(term):
    term.start()
    row = term.grade({"eena_11_990_hw-1.ipynb": work("s1", "slope", says="New.")})["11"]
    assert (row["score"], row["status"]) == ("9", "review")
    assert "scored 9, then 8" in row["reason"]
    assert rows(term.out / "written.csv")[0]["answer"] == "New."


def test_another_set_is_refused(term):
    before = term.start()
    assert term.grade(solution="variance", code=1) == before
    assert "another set" in term.said
    others = {f"{n}.ipynb": ["linreg_check.start('iris')", str(n)] for n in range(3)}
    assert term.grade(others, code=1) == before == term.grade()


def with_cell(cell):
    return CANVAS.replace("s2,A,11,,", f"s2,A,11,{cell},")


@pytest.mark.parametrize("cell", ["0", "EX", "B+"])
def test_a_cell_of_the_instructors_is_kept_and_listed(term, cell):
    term.start()
    assert term.grade(None, with_cell(cell))["12"]["status"] == "review"
    assert (term.cells()[1], f"Two, B (12): the gradebook holds {cell}" in term.said) == (
        cell,
        True,
    )
    term.grade(None, None, "--replace")
    assert term.cells()[1] == ("EX" if cell == "EX" else "19.56")


@pytest.mark.parametrize("cell", ["Needs Grading", "19.560"])
def test_an_empty_cell_or_the_graders_own_is_replaced(term, cell):
    term.start()
    term.grade({"twob_12_990_hw.ipynb": work("s2")}, with_cell(cell))
    assert (term.cells()[1], term.scores["12"]["status"]) == ("22", "graded")


def test_a_grade_typed_into_the_output_outlasts_every_run(term):
    term.start()
    table = rows(term.out / "gradebook.csv")
    table[3][COLUMN] = "21"
    write_rows(term.out / "gradebook.csv", table, delimiter=";")
    for export in (None, CANVAS, None):
        term.grade(None, export)
        assert term.cells() == ["22", "21", "17.11"]
    assert "The gradebook has 21 of 22" in term.read("feedback/12.html")


def with_cells(*cells):
    export = CANVAS
    for before, cell in zip(['2",12,', "s2,A,11,", "s3,A,11,"], cells, strict=True):
        export = export.replace(before, before + cell)
    return export


def mark_everyone(term):
    for student in "11", "12", "13":
        term.type_in(student, mark="1")
    term.grade()


def test_a_typed_grade_stays_the_instructors_though_the_grader_once_agreed(term):
    term.grade({"eena_11_901_hw.ipynb": work("s1", says="One.")}, with_cells("22", "", ""))
    term.type_in("11", mark="0")
    assert term.grade(code=1)["11"]["status"] == "review"  # no cell is left to fill
    assert term.cells()[0] == "22"


def test_full_marks_typed_after_an_import_are_not_taken_for_the_first_runs(term):
    term.start()
    mark_everyone(term)
    term.grade(None, with_cells(*START))  # only the first run's gradebook was imported
    assert term.cells() == ["20", "18", "16"]
    for export in with_cells("22", "18", "16"), None:
        assert term.grade(None, export)["11"]["status"] == "review"
        assert term.cells() == ["22", "18", "16"]


def test_a_grade_typed_into_the_output_gives_way_to_a_later_one_in_the_lms(term):
    term.start()
    table = rows(term.out / "gradebook.csv")
    table[3][COLUMN] = "21"
    write_rows(term.out / "gradebook.csv", table)
    for in_lms, wanted in [("", "21"), ("19.56", "21"), ("21.5", "21.5")]:
        term.grade(None, with_cell(in_lms))
        assert term.cells()[1] == wanted


@pytest.mark.parametrize(
    "name", ["scores.csv", "report.html", "gradebook.csv", "written.csv", "feedback/11.html"]
)
def test_a_file_that_the_grader_did_not_make_is_not_replaced(term, name):
    write_class(term.out, {name: "mine,too\n1,2\n"})
    (term.root / "export.csv").write_text(CANVAS, "utf-8")
    source = write_class(term.root / "in", {"a_11_1_x.ipynb": work("s1")})
    words = ["grade", SET, source, "--out", term.out, "--gradebook", term.root / "export.csv"]
    assert main([*map(str, words), "--no-run"]) == 1
    assert term.read(name) == "mine,too\n1,2\n"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("key.html", ["worksheet", "--roster", "r.csv"]),
        ("autograder.zip", ["assign", SET, "--gradescope"]),
    ],
)
def test_nor_does_another_command_replace_one(tmp_path, monkeypatch, name, words):
    monkeypatch.chdir(write_class(tmp_path, {"r.csv": "id\n1\n", f"out/{name}": "mine"}))
    assert main([*words, "--out", "out"]) == 1
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
    assert main([*words, "--out", "new"]) == main([*words, "--out", "new"]) == 0


def test_an_edited_output_is_set_aside(term):
    term.start()
    (term.out / "scores.csv").write_text("my notes")
    assert len(term.grade()) == 3
    assert [path.read_text() for path in term.out.glob("record/edited/*/*")] == ["my notes"]


def test_an_unwritable_or_busy_folder_is_refused_at_once(term):
    term.out.write_text("a file")
    source = write_class(term.root / "in", {"a.ipynb": ["while True: pass"]})
    assert main(["grade", SET, str(source), "--out", str(term.out)]) == 1
    term.out.unlink()
    with record.locked(term.out):
        term.grade({"a.ipynb": work("a")}, code=1)
    assert "Another linreg command" in term.said


def test_a_later_release_of_the_record_is_not_misread(term):
    term.start()
    path = term.out / "record" / "record.json"
    path.write_text(path.read_text().replace('"version": 1', '"version": 2', 1))
    term.grade(code=1)
    assert "later release" in term.said


@needs_confinement
def test_only_what_must_be_is_run_again(tmp_path, monkeypatch):
    source = tmp_path / f"{SET}.md"
    text = (ROOT / "solutions" / source.name).read_text("utf-8")
    source.write_text(text, "utf-8")
    files = {"a.ipynb": solved("a"), "b.ipynb": [*solved("b"), "import absent"]}
    runs, real = [], supervisor.Supervisor.run
    monkeypatch.setattr(
        supervisor.Supervisor, "run", lambda *args: runs.extend(args[1].papers) or real(*args)
    )

    def again(*options):
        runs.clear()
        scores = grade(
            write_class(tmp_path / "in", files), tmp_path / "out", *options, solution=source
        )
        return sorted(runs), scores["a"]["score"]

    assert again() == (["a", "b"], "9")
    assert again() == again("--no-run") == ([], "9")
    source.write_text(text.replace("points=2", "points=3", 1), "utf-8")
    assert again() == ([], "10")
    assert again("--timeout", 30) == (["b"], "10")


def test_what_release_1_stored_still_opens(tmp_path):
    (tmp_path / "out").mkdir()
    shutil.copy(STORED / "release-1" / "written.csv", tmp_path / "out")
    scores = grade(STORED / "release-1" / SET, tmp_path / "out")
    assert [(row["total"], row["status"]) for row in scores.values()] == [
        ("11", "graded"),
        ("8.5", "graded"),
    ]
    assert "See the flat line." in (tmp_path / "out" / "feedback" / "s2.html").read_text("utf-8")
    shutil.copy(ROOT / "tests" / "release_1_set.md", spread := tmp_path / "spread.md")
    for folder in ("spread", "spread_exam"):
        (row,) = grade(STORED / "release-1" / folder, tmp_path / folder, solution=spread).values()
        assert (row["score"], row["status"]) == ("4", "graded")


def test_a_folder_that_release_1_graded_into_is_taken_over(term):
    shutil.copytree(STORED / "release-1" / "graded", term.out)
    table = rows(term.out / "gradebook.csv")
    table[0]["Grade"] = "3"
    write_rows(term.out / "gradebook.csv", table)
    files = {"s1.ipynb": work("s1"), "s2.ipynb": work("s2")}
    export = "Login,Grade\ns1,\ns2,\n"
    term.grade({"s2.ipynb": files["s2.ipynb"]}, export, code=1)
    assert "such as s1.ipynb" in term.said
    term.grade(files, export)
    assert (term.column("total"), term.column("gradebook cell")) == (["11", "9.5"], ["3", "9.5"])


@pytest.mark.skipif(os.name != "posix", reason="the other systems are the real thing")
def test_saved_answers_are_graded_without_anything_posix(tmp_path):
    write_class(tmp_path / "in", {"a.ipynb": work("a")})
    program = f"""
import os, socket, sys
import filelock, numpy, pandas
from linreg_course import cli
sys.modules.update(dict.fromkeys(["resource", "pwd", "pyseccomp", "py_landlock"]))
for name in ("fork", "killpg", "sched_getaffinity", "getuid"):
    delattr(os, name)
from linreg_course.grading import launchers
launchers.sys = type("Windows", (), dict(platform="win32"))
sys.exit(cli.main(["grade", "{SET}", "in", "--out", "out"]))
"""
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert "No student's code is run, because" in run.stdout, run.stderr
    assert rows(tmp_path / "out" / "scores.csv")[0]["score"] == "9"
