"""What an instructor decides, and the feedback that goes back."""

import json
import re
import zipfile

import nbformat
import pytest
from grading_support import CANVAS, SET, at, grade, rows, saved, solved, work
from sets_support import paper

from linreg_course.cli import main
from linreg_course.grading import adjustments


def entry(kind, **fields):
    lines = [f"{name} = {json.dumps(value)}" for name, value in fields.items()]
    heading = f"[{kind}]" if kind in ("late", "carry_forward") else f"[[{kind}]]"
    return "\n".join([heading, *lines, 'reason = "A private reason"\n'])


# The three earn 9, 8 and 7 of 9, and the column is out of 22.
@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (entry("points", student="s2", question="rival_rss", points=0.5), ["22", "20.78", "17.11"]),
        (entry("total", student=13, points=10), ["22", "19.56", "20"]),
        (entry("excuse", student="B Two"), ["22", "EX", "17.11"]),
        (entry("drop", question="rival_rss"), ["22", "22", "19.25"]),
        (entry("reweight", question="rival_rss", points=3), ["22", "16", "14"]),
        (entry("late", percent=50), ["22", "19.56", "8.56"]),
        (entry("late", percent=50) + entry("extension", student="s3"), ["22", "19.56", "17.11"]),
        (entry("ignore", file="twob_*"), ["22", "", "17.11"]),
        (entry("owner", file="eena_11_901_hw.ipynb", student="s3"), ["", "19.56", "22"]),
        (entry("partner", student="s3", works_with="s1"), ["22", "19.56", "22"]),
    ],
)
def test_an_adjustment_outlasts_regrading(term, text, cells):
    term.start()
    term.adjust(text)
    assert term.cells() == cells
    term.start()
    assert term.cells() == cells
    assert "A private reason" in term.read("report.html")
    assert not [p for p in term.out.glob("feedback/*") if "private" in p.read_text("utf-8")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (entry("excuse", student="nobody"), "names nobody"),
        (entry("drop", question="slop"), "names no question"),
        (entry("accept", question="slope", option="a"), "not a choice"),
        (entry("excuse", student="s1") * 2, "twice"),
        (entry("ignore", file="absent.ipynb"), "names no file"),
        (entry("excuses", student="s1"), "unknown field `excuses`"),
        (entry("total", student="s1", points=-1), "`points` of [[total]] number 1"),
        ('[[excuse]]\nstudent = "s1"', "needs `reason`"),
        ('[[excuse]]\nstudent = "s1"\nreason = " "', "needs some words"),
        ("[[excuse]\n", "line 1"),
        ("version = 2", "version"),
    ],
)
def test_a_faulty_adjustment_is_named_and_changes_nothing(term, text, words):
    assert term.start() == term.adjust(text, code=1)
    assert words in term.said


@pytest.mark.parametrize(
    "text",
    [
        entry("total", student="s2", points=20),
        entry("points", student="s2", question="slope", points=2),
        entry("total", student="s2", points=11) + entry("drop", question="slope"),
    ],
)
def test_points_above_full_marks_are_flagged(term, text):
    term.start()
    row = term.adjust(text)["12"]
    assert (row["status"], "is set to" in row["reason"]) == ("review", True)


def test_dropping_a_question_that_earned_nothing_is_a_change_too(term):
    term.start()
    term.adjust(entry("drop", question="rival_rss"))
    assert "Two, B (12): 8 of 11 → 8 of 10 (rival_rss dropped)" in term.said


def test_a_name_that_the_whole_class_uses_does_not_take_every_file(term):
    export = "Identifier,Full name,Grade,Maximum grade\n"
    export += "".join(f"Participant {n},{name},,9\n" for n, name in enumerate("ABCD", 1))
    folder = "{}_assignsubmission_file/hw.ipynb".format
    before = term.grade({folder("A_1"): work(""), folder("B_2"): work("", "slope")}, export)
    for text in entry("ignore", file="hw.ipynb"), entry("owner", file="*hw.ipynb", student="C"):
        assert term.adjust(text, code=1) == before
        assert "different students'" in term.said
    term.adjust("")
    term.grade({"hw.ipynb": work("", "slope", "rival_rss")})
    first = entry("owner", file="hw.ipynb", student="C")
    assert [term.adjust(first)[n]["score"] for n in "1234"] == ["9", "8", "7", ""]

    second = {"hw.ipynb": work("", "slope", "rival_rss", "slope_reading")}
    term.grade(second, code=1)
    his, hers = re.findall(r'"(hw.ipynb#\w+)"', term.said)
    text = entry("owner", file=his, student="C") + entry("owner", file=hers, student="D")
    (term.out / "adjustments.toml").write_text(text, "utf-8")
    assert [term.grade(second)[n]["score"] for n in "1234"] == ["9", "8", "7", "6"]


def test_every_example_in_the_template_is_valid(term):
    term.start()
    examples = re.sub(r"(?m)^# (?=\[|\w+ = )", "", term.read("adjustments.toml"))
    (term.out / "adjustments.toml").write_text(examples, "utf-8")
    kinds = {kind for kind, _ in adjustments.read(term.out, paper(SET, "").key).entries()}
    assert kinds == set(adjustments.Adjustments.__struct_fields__) - {"version"}


def test_another_option_is_accepted_and_named_by_its_words(term):
    cells = [*solved("a"), "work.check(slope_reading='a')"]
    assert term.grade({"a.ipynb": saved(cells)})["a"]["score"] == "8"
    assert "option a, “" in term.read("report.html")
    assert "You chose a, “" in term.read("feedback/a.html")
    assert term.adjust(entry("accept", question="slope_reading", option="A"))["a"]["score"] == "9"


def test_days_are_counted_and_an_attempt_on_time_may_be_the_best(term):
    name = "HW_a_attempt_2027-01-0{}-10-00-00_hw.ipynb".format
    term.grade({name(4): work("a", "slope"), name(6): work("a")})
    policy = '[late]\ndue = 2027-01-04 23:59:00\npercent_per_day = {}\nreason = "Syllabus"\n'.format
    row = term.adjust(policy(5))["a"]
    assert (row["total"], row["how late"], row["late penalty"]) == ("8.1", "2 days late", "10%")
    assert term.adjust(policy(10))["a"]["total"] == "8"
    extension = '[[extension]]\nstudent = "a"\nuntil = 2027-01-05 12:00:00\nreason = "Ill"'
    assert term.adjust(policy(10) + extension)["a"]["total"] == "8.1"


def test_a_right_step_from_a_wrong_value_can_earn_its_point(term):
    cells = solved("a")
    cells[at(cells, "slope = np.sum")] = "slope = 7.25"
    assert term.grade({"a.ipynb": saved(cells)})["a"]["score"] == "7"
    assert term.adjust(entry("carry_forward", earns_points=True))["a"]["score"] == "8"


def test_in_exams_it_does_by_default_and_shared_versions_raise_no_flag(term):
    files = {}
    for version in "AB":
        out = term.root / version
        main(["assign", SET, "--no-check", "--solved", "--student", version, "--out", str(out)])
        for student in "12":
            book = json.loads((out / f"{SET}.ipynb").read_bytes())
            slope = next(c for c in book["cells"] if "slope = np.sum" in "".join(c["source"]))
            slope["source"] = f"slope = 7.{student}"
            files[f"{version}{student}.ipynb"] = saved(book, version)
    term.grade(files)
    assert (set(term.column("score")), set(term.column("status"))) == ({"8"}, {"graded"})


def uploads(term):
    with zipfile.ZipFile(term.out / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_canvas_gets_a_notebook_for_each_student_and_nothing_of_anothers(term):
    term.start()
    term.grade({"twob_12_999_hw.ipynb": work("s1", says="```\n<script>Two again.")})
    found = uploads(term)
    prefixes = ["eena_11_901", "twob_12_999", "threec_LATE_13_903"]
    assert list(found) == [f"{prefix}_feedback.ipynb" for prefix in prefixes]
    for text, own in zip(found.values(), ["One.", "Two again.", "Three."], strict=True):
        nbformat.validate(nbformat.reads(text, 4))
        assert re.findall(r"One\.|Two again\.|Three\.|another student", text) == [own]
    assert (
        "````text\n```\n<script>"
        in nbformat.reads(found[f"{prefixes[1]}_feedback.ipynb"], 4).cells[0].source
    )


def test_feedback_does_not_go_to_a_friend_who_uploaded_the_file(term):
    term.grade({"eena_11_901_for_b.ipynb": work("s2", says="Two.")}, CANVAS)
    term.adjust(entry("owner", file="eena_11_901_for_b.ipynb", student="s2"))
    assert list(uploads(term)) == ["12.html"]


def test_a_moodle_groups_file_holds_nothing_about_one_member(term):
    export = "Identifier,Full name,Group,Grade,Maximum grade\n"
    export += "Participant 1,Ann,Team A,,10\nParticipant 2,Bo,Team A,,10\n"
    term.grade({"Team A_9_assignsubmission_file/a.ipynb": work("", "slope")}, export)
    term.adjust(entry("total", student="Ann", points=2))
    ((name, page),) = uploads(term).items()
    assert name == "Team A_9_assignsubmission_file/feedback.html"
    assert ("8 of 9 points" in page, "Ann" in page) == (True, False)
    assert len(rows(term.out / "written.csv")) == 1


def test_feedback_names_the_mistake_and_hides_the_answer(term):
    term.grade(
        {"s1.ipynb": saved([*solved("s1"), "work.check(slope=np.cov(x, y)[0, 1] / np.var(x))"])}
    )
    page = term.read("feedback/s1.html").partition("<body>")[2]
    assert "mixing divisors" in page
    assert f"{paper(SET, 's1').expected['slope'][0].right:.2f}" not in page


def test_the_sample_class_from_zip_to_gradebook(tmp_path):
    assert main(["sample", SET, "--out", str(tmp_path), "--students", "12"]) == 0
    arguments = "--gradebook", tmp_path / "gradebook.csv"
    scores = grade(tmp_path / "submissions.zip", tmp_path / "graded", *arguments)
    columns = list(scores["1001"])
    assert columns[:6] == ["student", "file", "status", "score", "max_score", "slope"]
    assert columns[-5:] == ["notebook_id", "reason", "written", "total", "max_total"]
    odd = {student: row["status"] for student, row in scores.items() if row["status"] != "graded"}
    assert odd == {"1003": "missing", "1005": "unreadable", "1008": "review"}
    assert "no return" in (tmp_path / "graded" / "report.html").read_text("utf-8")
    saved_only = grade(tmp_path / "submissions.zip", tmp_path / "saved", *arguments, "--no-run")
    decided = {student: row["score"] for student, row in saved_only.items() if row["score"]}
    assert len(decided) > 5
    assert decided == {student: scores[student]["score"] for student in decided}
