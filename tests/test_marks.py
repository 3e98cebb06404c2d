"""Marks typed in written.csv, merged between markers, and shown alike in every output."""

import shutil
import subprocess

import pytest
from grading_support import STORED, rows, work, write_rows

from linreg_course.grading import decisions

TABLE = "| a | b |\n|---|---|\n" + "| 1; 2 | 3 |\n" * 40


def test_every_output_agrees_once_marks_are_in(term):
    term.start()
    term.type_in("11", mark="1,5", comment="Nearly.")
    term.grade()
    assert term.cells() == ["21", "", ""]  # an unmarked answer must not lift a grade
    assert "not final" in term.read("feedback/12.html")
    term.type_in("12", mark="0")
    term.type_in("13", mark="2")
    term.grade()
    assert (term.column("total"), term.cells()) == (["10.5", "8", "9"], ["21", "16", "18"])
    assert "Three, C (13): 7 → 9 (zero_sum marked)" in term.said
    page = term.read("feedback/11.html")
    assert all(words in page for words in ["10.5 of 11 points", "21 of 22", "Nearly."])
    assert "9 of 11" in term.read("report.html")
    first = rows(term.out / "written.csv")[0]
    assert (first["name"], first["prompt"][0].isdigit()) == ("Één, A", True)


@pytest.mark.parametrize(("before", "after"), [("a < b", "a > b"), ("больше", "меньше")])
def test_any_change_to_a_marked_answer_is_flagged(term, before, after):
    term.grade({"a.ipynb": work("a", says=before)})
    term.type_in("a", mark="2")
    assert term.grade({"a.ipynb": work("a", says=after)})["a"]["status"] == "review"
    (row,) = rows(term.out / "written.csv")
    assert (row["answer"], row["mark"], "changed" in row["note"]) == (after, "2", True)
    assert term.grade()["a"]["status"] == "review"
    term.type_in("a", note="")
    assert (term.grade()["a"]["status"], term.column("total")) == ("graded", ["11"])


@pytest.mark.parametrize(
    "dialect",
    [{"delimiter": ";", "encoding": "cp1252"}, {"delimiter": "\t", "encoding": "utf-16"}, {}],
)
def test_the_sheet_survives_excel(term, dialect):
    ids = ["200012345678", "200012345679"]
    term.grade({f"{each}.ipynb": work(each, says=f"Müller, β\n{TABLE}") for each in ids})
    term.type_in(ids[0], mark="1", comment="β̂ is fine")
    term.grade()
    sheet = [
        row | {"student": "2.00012E+11", "mine": "kept"} for row in rows(term.out / "written.csv")
    ]
    sheet[1]["mark"] = "1,5"
    write_rows(term.out / "written.csv", sheet, **dialect)
    term.grade()
    assert (term.column("total"), set(term.column("status"))) == (["10", "10.5"], {"graded"})
    again = rows(term.out / "written.csv", delimiter=dialect.get("delimiter", ","))
    assert [(row["student"], row["mine"]) for row in again] == [(each, "kept") for each in ids]
    assert again[0]["comment"] == "β̂ is fine"


def test_a_sheet_from_a_european_excel_and_release_1(term):
    term.out.mkdir()
    shutil.copy(STORED / "written-semicolons.csv", term.out / "written.csv")
    row = term.grade({"a_1001_1_a.ipynb": work("s1")})["1001"]
    assert (row["total"], row["status"]) == ("10.5", "graded")
    assert "marks for students not graded here: 1002" in term.said
    assert term.grade({"b_1002_2_a.ipynb": work("s2")})["1002"]["total"] == "10.5"


def test_a_rounded_id_from_release_1_is_found_by_its_answer_or_refused(term):
    files = {
        f"20001234567{n}.ipynb": work(f"20001234567{n}", says=says) for n, says in enumerate("ABB")
    }
    term.out.mkdir()
    header = "student,question,answer,out of,mark,comment,note\n2.00012E+11,zero_sum,"
    (term.out / "written.csv").write_text(f"{header}B,2,1,,\n")
    term.grade(files, code=1)
    assert "Type the id in full" in term.said
    (term.out / "written.csv").write_text(f"{header}A,2,1,,\n")
    assert term.grade(files)["200012345670"]["total"] == "10"


def test_a_bad_mark_is_refused_and_stays_in_the_sheet(term):
    term.start()
    term.type_in("12", mark="3")
    term.grade(code=1)
    assert "row 3: the mark '3' is not a number from 0 to 2" in term.said
    assert rows(term.out / "written.csv")[1]["mark"] == "3"


def test_saving_an_old_copy_of_the_sheet_undoes_nothing(term):
    term.start()
    old = (term.out / "written.csv").read_bytes()
    term.type_in("11", mark="2")
    term.grade()
    (term.out / "written.csv").write_bytes(old)
    term.type_in("12", mark="1")
    assert [row["written"] for row in term.grade().values()] == ["2", "1", ""]
    term.type_in("12", mark="")
    assert term.grade()["12"]["written"] == ""


def test_two_markers_merge_by_copying_a_file(term):
    term.start()
    own, theirs = term.out, shutil.copytree(term.out, term.root / "theirs")
    for term.out, marks in [(theirs, {"12": "1", "13": "2"}), (own, {"11": "2", "13": "0"})]:
        for student, mark in marks.items():
            term.type_in(student, mark=mark)
        term.grade()
    shutil.copytree(theirs / "marks", own / "marks", dirs_exist_ok=True)
    assert "markers differ" in term.grade()["13"]["reason"]
    assert term.cells() == ["22", "18", ""]
    term.type_in("13", mark="2")
    assert (term.grade()["13"]["status"], term.cells()[2]) == ("graded", "18")


def test_a_long_answer_is_cut_with_a_word(term):
    term.grade({"a.ipynb": work("a", says="word " * 10_000)})
    assert "Cut here" in rows(term.out / "written.csv")[0]["answer"][-60:]
    assert term.read("feedback/a.html").count("word ") >= 9_999


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("soffice"), reason="there is no LibreOffice on PATH")
def test_a_round_trip_through_libreoffice(term):
    answers = {"007": "=1+1", "200012345678": f"“Müller”, β\n{TABLE}", "s3": "1/2"}
    term.grade({f"{name}.ipynb": work(name, says=says) for name, says in answers.items()})
    for name in answers:
        term.type_in(name, mark="1.5", comment="- see 3/4")
    term.grade()
    term.type_in("s3", mark="2")
    profile = f"-env:UserInstallation={(term.root / 'profile').as_uri()}"
    for source, kind in [(term.out / "written.csv", "xlsx"), (term.root / "written.xlsx", "csv")]:
        words = ["soffice", profile, "--headless", "--convert-to", kind, source]
        subprocess.run([*words, "--outdir", term.root], check=True, capture_output=True)
    shutil.copy(term.root / "written.csv", term.out)
    term.grade()
    assert (term.column("total"), set(term.column("status"))) == (
        ["10.5", "10.5", "11"],
        {"graded"},
    )
    assert {row["comment"] for row in rows(term.out / "written.csv")} == {"'- see 3/4"}


def test_a_decision_cut_off_anywhere_spoils_no_other(tmp_path):
    torn, later = (decisions.Decision("ann", s, "f", "q", "a", 1, "Use $S_{xx}$") for s in "12")
    decisions.append(tmp_path, [torn])
    (log,) = (tmp_path / decisions.FOLDER).iterdir()
    whole = log.read_bytes()
    for length in range(len(whole)):
        log.write_bytes(whole[:length])
        decisions.append(tmp_path, [later])
        assert decisions.read(tmp_path) == [later]
