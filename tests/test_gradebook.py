"""Who is who: LMS downloads and exports, as people really save them."""

import json
import zipfile

import pytest
from grading_support import CANVAS, SET, STORED, rows, saved, work

from linreg_course.classlist import downloads, roster, systems

ONE_CELL = CANVAS.replace('"1,2",12,,', '"1,2",12,GRADE,')
MOODLE = (
    "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments\n"
    "Participant 11,Één A,s1@example.org,GRADE,22.00,\n"
    "Participant 12,Two B,s2@example.org,,22.00,\n"
)
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Bestwertung\n"
    "Teilnehmer/in11,Één A,s1@example.org,GRADE,22.00\n"
    "Teilnehmer/in12,Two B,s2@example.org,,22.00\n"
)
BLACKBOARD = (
    "Last Name,Username,Total [Total Pts: up to 20 Score] |5,HW 1 [Total Pts: 22 Score] |6\n"
    "Één,s1,1,GRADE\nTwo,s2,2,\n"
)
BRIGHTSPACE = (
    "Username,Last Name,First Name,HW Points Grade <Numeric MaxPoints:22>,End-of-Line Indicator\n"
    "#s1,A,Één,GRADE,#\n#s2,B,Two,,#\n"
)
EXPORTS = [
    (ONE_CELL, "eena_LATE_11_900_least_squares-1.ipynb"),
    (ONE_CELL, "S1.ipynb"),
    (MOODLE, "Één A_11_assignsubmission_file/work.ipynb"),
    (GERMAN, "Één A_11_assignsubmission_file_work.ipynb"),
    (BLACKBOARD, "HW 1_s1_attempt_2027-01-02-10-00-00_work.ipynb"),
    (BRIGHTSPACE, "5-6 - Één A - Jan 2, 2027 105 PM - work.ipynb"),
]
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "excel": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: SAVED_AS["tabs"](text).decode().encode("utf-16"),
    "tabs": lambda text: (
        text.replace('1,2"', "1").replace('"', "").replace(", ", " ").replace(",", "\t").encode()
    ),
    "title": lambda text: f"Student grades,,,\n\n{text},,,,,,\n".encode(),
    "total row": lambda text: f"{text}Total,,,,,,\n".encode(),
    "upper case": lambda text: text.upper().encode(),
}
FULL_MARKS = work("s1")


def filled(term):
    return (term.out / "gradebook.csv").read_bytes()


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("export", "file"), EXPORTS, ids=[file[:12] for _, file in EXPORTS])
def test_one_cell_changes_and_no_other_byte(term, export, file, save):
    first, *others = term.grade({file: FULL_MARKS}, save(export.replace("GRADE", ""))).values()
    assert filled(term) == save(export.replace("GRADE", "22"))
    assert (first["status"], first["reason"]) == ("graded", "")
    assert "één" in first["student name"].lower() or export is BLACKBOARD
    assert {row["status"] for row in others} == {"missing"}


def test_decimal_commas_are_kept(term):
    term.grade(
        {"a_11_1_x.ipynb": work("", "slope")},
        "ID;Name;Least squares (1)\n;Points possible;4,50\n0011;A;\n",
    )
    assert filled(term).endswith(b"0011;A;4\n")
    term.grade({"a_11_2_x.ipynb": work("")})
    assert filled(term).endswith(b"0011;A;4,5\n")


def test_the_columns_may_come_in_any_order(term):
    backwards = "Least squares (8),Section,A,B,Student,ID\n22,,,,Points Possible,\n,A,,,Ann,11\n"
    assert term.grade({"a_11_1_x.ipynb": FULL_MARKS}, backwards)["11"]["gradebook cell"] == "22"


def test_a_files_name_is_not_matched_with_a_score(term):
    term.grade({"2.ipynb": FULL_MARKS}, "Login,Quiz,Grade\ns1,7,\ns2,2,\n")
    assert filled(term) == b"Login,Quiz,Grade\ns1,7,11\ns2,2,\n"


def test_the_lms_outranks_the_id_in_the_notebook(term):
    row = term.grade({"b_12_1_x.ipynb": FULL_MARKS}, CANVAS)["12"]
    assert (term.cells(), row["reason"]) == (
        ["", "22", ""],
        "the id s1 is not one of this student's",
    )


@pytest.mark.parametrize(
    ("file", "export"),
    [
        ("s2.ipynb", CANVAS),
        ("lee.ipynb", "First name,Last name,Login,Grade\nA,Lee,a,\nB,Lee,b,\n"),
        ("1-2 - Two B - Jan 2, 2027 105 PM/a.ipynb", BRIGHTSPACE.replace("A,Één,GRADE", "B,Two,")),
    ],
)
def test_an_ambiguous_match_enters_no_grade(term, file, export):
    first = next(iter(term.grade({file: FULL_MARKS}, export, code=1).values()))
    assert (first["status"], filled(term)) == ("review", export.encode())
    assert "no grade is entered" in first["reason"]
    assert "Filled" not in term.said


@pytest.mark.parametrize(
    ("export", "options", "words"),
    [
        (CANVAS.replace("Least Squares", "HW"), [], "--column:\n  Quiz (7)\n  HW"),
        (CANVAS, ["--column", "Exam"], "no column called"),
        (CANVAS.replace(",11,s1", ",14,s1"), [], "same course"),
        (CANVAS.replace("22.00", "n/a"), [], "out of 'n/a'"),
        (b"PK\3\4\0\0\0\0\xff", [], "not a CSV file"),
        ("\n", [], "empty"),
    ],
)
def test_an_export_that_is_unclear_is_refused(term, export, options, words):
    assert term.grade({"a_11_1_x.ipynb": FULL_MARKS}, export, *options, code=1) == {}
    assert words in term.said


def blackboard(*users):
    return [f"HW_1_{user}_attempt_2027-01-02-10-00-00_a.ipynb" for user in users]


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["a_LATE_7_link.html", "b_8_91_hw_1_2_x.ipynb"], ["7", "8"]),
        (["al_1001_70001_x_1002_assignsubmission_.ipynb"], ["1001"]),
        (["al_1001_70001_x_bo_attempt_2027-01-02-10-00-00_a.ipynb"], ["1001"]),
        (["Al_7_assignsubmission_file/bo_8_90_a.ipynb"], ["7"]),
        (["Al_7_assignsubmission_file/Bo_8_assignsubmission_file/a.ipynb"], ["7"]),
        (["hw_1_2_a.ipynb", "hw_1_2_b.ipynb"], ["hw_1_2_a", "hw_1_2_b"]),
        (["a_2027_01_02.ipynb", "b_2027_01_03.ipynb"], ["a_2027_01_02", "b_2027_01_03"]),
        ([f"a/{SET}.ipynb", f"b/{SET}.ipynb", "c/mine.ipynb", "c/d.csv"], ["a", "b", "c", "c"]),
        (["a/hw.ipynb", "b/hw.ipynb"], ["a", "b"]),
        (["one/a.ipynb", "one/b.ipynb", "two/c.ipynb"], ["a", "b", "c"]),
        (["Lee.ipynb", "late/lee.ipynb"], ["Lee", "late/lee"]),
        ([f"submitted/a/ps1/{SET}.ipynb"], ["a"]),
        (blackboard("j_smith"), ["j_smith"]),
        (blackboard("cs_ann", "cs_bo"), ["cs_ann", "cs_bo"]),
    ],
)
def test_files_are_given_to_the_right_students(paths, students):
    found = downloads.labels(paths, SET, None, {"j_smith", "cs_ann", "cs_bo"})
    assert [found[path].student for path in paths] == students


def test_a_username_that_could_be_two_students_is_not_guessed(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text(BLACKBOARD.replace("s1", "j_smith").replace("s2", "smith"), "utf-8")
    (label,) = downloads.labels(blackboard("j_smith"), SET, systems.read_export(path)).values()
    assert "j_smith or smith" in label.doubt


def test_two_students_who_chose_one_file_name_stay_two(term):
    term.grade({"homework.ipynb": FULL_MARKS}, CANVAS)
    term.grade({"homework.ipynb": work("s2", "slope")})
    assert term.cells() == ["22", "19.56", ""]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Last name,First name,ID\nAsh,Ann,1\nMean,Bo,2\n", ["1", "2"]),
        ("Name\nAsh\nMean\n", ["Ash", "Mean"]),
        ("Name,Quiz\nMean,3\nAsh,4\nMean,3.5\nGrand Total,7\n", ["Mean", "Ash"]),
    ],
)
def test_a_student_called_mean_is_not_a_totals_row(tmp_path, text, students):
    (tmp_path / "roster.csv").write_text(text)
    assert [student for student, _ in roster.read(tmp_path / "roster.csv")] == students


def grade_stored(term, name, code=0):
    with zipfile.ZipFile(STORED / "classes" / name / "submissions.zip") as archive:
        texts = {path: archive.read(path).decode() for path in archive.namelist()}
    files = {p: saved(json.loads(t)) if p.endswith(".ipynb") else t for p, t in texts.items()}
    (export,) = (STORED / "classes" / name).glob("gradebook.*")
    return term.grade(files, export.read_bytes(), code=code)


# Each class has notebooks that earn 9, 5 and 2 of 9.
@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("blackboard-dutch", {"Ann Ash": "100", "Bo Birch": "55.56"}),
        ("blackboard-xls-utf16", {"Ann Ash": "10", "Bo Birch": "5.56"}),
        ("brightspace", {"Ann Ash": "100", "Bo Birch": "55.56"}),
        ("canvas-grading-period", {"Ash, Ann": "10", "Birch, Bo": "5.56", "Cedar, Cy": "2.22"}),
        ("canvas-split-names", {"Ann Ash": "10", "Bo Birch": "5.56", "Cy Cedar": "2.22"}),
        ("folders-renamed-file", {"Ash, Ann": "10", "Birch, Bo": "2.22", "Cedar, Cy": "5.56"}),
        ("nbgrader-layout", {"Ash, Ann": "10", "Birch, Bo": "2.22", "Cedar, Cy": "5.56"}),
        (
            "moodle-group-id-collides",
            {"Ann Ash": "100", "Bo Birch": "100", "Cy Cedar": "22.22", "Di Dock": "22.22"},
        ),
    ],
)
def test_stored_classes(term, name, cells):
    grade_stored(term, name)
    assert (
        dict(zip(term.column("student name"), term.column("gradebook cell"), strict=True)) == cells
    )
    assert set(term.column("status")) == {"graded"}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("canvas-wrong-only-column", "holds grades already"),
        ("moodle-scale", "uses a scale"),
        ("moodle-gradebook-export", "Download grading worksheet"),
    ],
)
def test_stored_classes_that_are_refused(term, name, words):
    assert grade_stored(term, name, code=1) == {}
    assert words in term.said


def test_anonymous_work_is_graded_and_fills_nothing(term):
    grade_stored(term, "canvas-anonymous", code=1)
    assert sorted(filter(None, term.column("score"))) == ["2", "5", "9"]
    assert filled(term) == (term.root / "export.csv").read_bytes()
    assert "anonymous" in term.said


def test_canvas_partners_are_named_by_the_instructor(term):
    assert grade_stored(term, "canvas-group")["102"]["status"] == "missing"
    assert "shows no groups" in term.said
    term.adjust('[[partner]]\nstudent = "bbirch"\nworks_with = "Ann Ash"\nreason = "Group 1"')
    grades = [row["Homework 4 (9001)"] for row in rows(term.out / "gradebook.csv")]
    assert (grades[2:], set(term.column("status"))) == (["10", "10", "2.22", ""], {"graded"})
