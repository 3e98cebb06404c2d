"""A late policy is applied where the time is known, and flagged where it is not."""

import pytest
from grading_support import CANVAS, work

POLICY = '[late]\ndue = 2027-01-04 23:59:00\npercent_per_day = 10\nreason = "Syllabus"\n'
FLAT = '[late]\npercent = 50\nreason = "Syllabus"\n'
ON_TIME = 'Submitted for grading,,10,"Monday, 4 January 2027, 9:00 AM"'
LATE = 'Submitted for grading - 2 days late,,10,"Wednesday, 6 January 2027, 9:00 AM"'
NOTHING = "No submission,,10,-"
ANN, BO = "Ann_1_assignsubmission_file/hw.ipynb", "Bo_2_assignsubmission_file/hw.ipynb"


def worksheet(ann, bo):
    header = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)"
    return f"{header}\nParticipant 1,Ann,{ann}\nParticipant 2,Bo,{bo}\n"


def received(student):
    return f'[[received]]\nstudent = "{student}"\ntime = 2027-01-07 09:00:00\nreason = "Email"\n'


def standing(row):
    return row["status"], row["total"]


@pytest.mark.parametrize(("first", "export"), [("a_11_1_hw.ipynb", CANVAS), ("s1.ipynb", None)])
def test_a_file_sent_by_email_waits_for_its_time(term, first, export):
    term.grade({first: work("s1")}, export)
    term.grade({"s2.ipynb": work("s2")})
    assert term.column("status")[:2] == ["graded", "graded"]  # there is no policy yet
    dropped = '[[drop]]\nquestion = "slope"\nreason = "Unclear"\n'
    term.adjust(POLICY + dropped)
    assert "dropped; nothing says when it came" in term.said
    assert standing(term.adjust(POLICY)["s2"]) == ("review", "9")
    assert standing(term.adjust(POLICY + received("s2"))["s2"]) == ("graded", "6.3")
    assert term.column("total")[0] == "9"
    term.adjust(FLAT + received("s2"), code=1)
    assert "`due`" in term.said


def test_canvas_says_only_late_so_days_and_extensions_need_the_time(term):
    term.start()
    extension = '[[extension]]\nstudent = "s3"\nuntil = 2027-01-06 23:59:00\nreason = "Ill"\n'
    assert standing(term.adjust(POLICY)["13"]) == ("review", "6.3")
    assert standing(term.adjust(POLICY + received("s3"))["13"]) == ("graded", "4.9")
    assert standing(term.adjust(POLICY + extension)["13"]) == ("review", "7")
    assert standing(term.adjust(POLICY + extension + received("s3"))["13"]) == ("graded", "6.3")


def test_an_extension_given_in_canvas_shows_in_the_next_download(term):
    file = work("s3")
    term.grade({"threec_LATE_13_903_hw.ipynb": file}, CANVAS)
    assert term.adjust(FLAT)["13"]["total"] == "4.5"
    assert standing(term.grade({"threec_13_903_hw.ipynb": file})["13"]) == ("graded", "9")


def test_blackboard_needs_the_deadline(term):
    term.grade({"HW_a_attempt_2027-01-06-10-00-00_hw.ipynb": work("a")})
    row = term.adjust(FLAT)["a"]
    assert (row["status"], "no `due`" in row["reason"]) == ("review", True)


def test_a_worksheet_older_than_the_file_does_not_date_it(term):
    term.grade({ANN: work("Ann")}, worksheet(ON_TIME, NOTHING))
    term.adjust(POLICY)
    assert standing(term.grade({BO: work("Bo")})["2"]) == ("review", "9")
    assert standing(term.grade(None, worksheet(ON_TIME, LATE))["2"]) == ("graded", "7.2")


def test_a_partner_is_as_late_as_the_file(term):
    term.grade({ANN: work("Ann")}, worksheet(LATE, NOTHING))
    term.adjust(POLICY + '[[partner]]\nstudent = "Bo"\nworks_with = "Ann"\nreason = "A pair"')
    assert term.column("total") == ["7.2", "7.2"]


def test_a_late_resubmission_does_not_make_the_first_attempt_late(term):
    term.grade({ANN: work("Ann", "slope")}, worksheet(ON_TIME, NOTHING))
    term.adjust(POLICY)
    assert standing(term.grade({ANN: work("Ann")}, worksheet(LATE, NOTHING))["1"]) == (
        "review",
        "8",
    )
