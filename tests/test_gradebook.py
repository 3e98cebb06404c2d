"""LMS file names, exports and the sheet of written answers."""

import pytest
from grading_support import FULL, SET, grade, rows, solved, write_class
from sets_support import solution
from test_assign import EXAMPLE

from linreg_check.verdict import Verdict
from linreg_course.cli import main
from linreg_course.errors import CourseError
from linreg_course.grading.gradebook import Gradebook
from linreg_course.grading.results import Result
from linreg_course.grading.submissions import collect
from linreg_course.grading.written_sheet import WrittenSheet

KEY = solution(SET).key
CANVAS = (
    "Student,ID,SIS Login ID,Section,Quiz (7),Least Squares (8),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,5.00,20.00,(read only)\n"
    '"Één, A",11,s1,"A, B",12,GRADE,50\n'
    '"Two, B",12,s2,A,11,3,40\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments\n"
    "Participant 11,Één A,s1@example.org,GRADE,20.00,\n"
    "Participant 12,Two B,s2@example.org,,20.00,\n"
)
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Bestwertung\n"
    "Teilnehmer/in11,Één A,s1@example.org,GRADE,20.00\n"
    "Teilnehmer/in12,Two B,s2@example.org,,20.00\n"
)
BLACKBOARD = (
    "Last Name,Username,Total [Total Pts: up to 20 Score] |5,HW 1 [Total Pts: 20 Score] |6\n"
    "Één,s1,1,GRADE\nTwo,s2,2,\n"
)
EXPORTS = [
    (CANVAS, "eena_LATE_11_900_least_squares-1.ipynb"),
    (CANVAS, "S1.ipynb"),
    (CANVAS, "homework.ipynb"),
    (MOODLE, "Één A_11_assignsubmission_file/work.ipynb"),
    (GERMAN, "Één A_11_assignsubmission_file_work.ipynb"),
    (BLACKBOARD, "HW 1_s1_attempt_2027-01-02-10-00-00_work.ipynb"),
]
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "excel": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: text.replace('"', "").replace(", ", " ").replace(",", "\t").encode(),
    "title": lambda text: f"Student grades,,,\n\n{text},,,,,,\n".encode(),
    "total row": lambda text: f"{text}Total,,,,,,\n".encode(),
    "upper case": lambda text: text.upper().encode(),
}


def half_marks(student, lms="", typed="s1"):
    verdicts = {"slope": Verdict("slope", "correct", "")}
    result = Result(
        student, "file", lms, typed, verdicts=verdicts, points={"slope": 1, "intercept": 0}
    )
    result.texts["zero_sum"] = "An answer."
    return result


def filled(tmp_path, content, file, column=None, typed="s1"):
    (tmp_path / "export.csv").write_bytes(content)
    with collect(write_class(tmp_path / "in", {file: ""}), SET, []) as found:
        book = Gradebook(tmp_path / "export.csv", column, SET, found)
    result = half_marks(found[0].student, found[0].lms, typed)
    missing = book.match([result])
    book.fill(KEY)
    book.sheet.save(tmp_path / "filled.csv")
    return (tmp_path / "filled.csv").read_bytes(), result, missing


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("export", "file"), EXPORTS)
def test_one_cell_changes_and_no_other_byte(tmp_path, export, file, save):
    content, result, missing = filled(tmp_path, save(export.replace("GRADE", "")), file)
    assert content == save(export.replace("GRADE", "10"))
    assert result.reasons == []
    assert [student.status for student in missing] == ["missing"]


def test_decimal_commas_are_kept(tmp_path):
    export = b"ID;Name;Least squares (1)\n;Points possible;7,00\n0011;A;\n"
    assert filled(tmp_path, export, "a_11_1_x.ipynb")[0].endswith(b"0011;A;3,5\n")


def test_an_excused_student_stays_excused(tmp_path):
    export = CANVAS.replace("GRADE", "EX").encode()
    content, result, _ = filled(tmp_path, export, "a_11_1_x.ipynb")
    assert (content, result.status) == (export, "review")


def test_a_files_name_is_not_matched_with_a_score(tmp_path):
    content, _, _ = filled(tmp_path, b"Login,Quiz,Grade\ns1,7,\ns2,2,\n", "2.ipynb")
    assert content == b"Login,Quiz,Grade\ns1,7,5.5\ns2,2,\n"


def test_someone_elses_id_is_flagged(tmp_path):
    _, result, _ = filled(tmp_path, CANVAS.encode(), "a_11_1_x.ipynb", typed="s2")
    assert result.reasons == ["the id s2 is not one of this student's"]


@pytest.mark.parametrize(
    ("content", "column", "words"),
    [
        (CANVAS.replace("Least Squares", "HW").encode(), None, r"--column:\n  Quiz \(7\)\n  HW"),
        (CANVAS.encode(), "Exam", "no column called"),
        (CANVAS.encode("utf-16"), None, "CSV UTF-8"),
        (CANVAS.replace(",11,s1", ",13,s1").encode(), None, "same course"),
        (CANVAS.replace("20.00", "n/a").encode(), None, "out of 'n/a'"),
        (b"\n", None, "empty"),
    ],
)
def test_an_export_that_is_unclear_is_refused(tmp_path, content, column, words):
    with pytest.raises(CourseError, match=words):
        filled(tmp_path, content, "a_11_1_x.ipynb", column)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["a_LATE_7_link.html", "b_8_91_hw_1_2_x.ipynb"], ["7", "8"]),
        (["hw_1_2_a.ipynb", "hw_1_2_b.ipynb"], ["hw_1_2_a", "hw_1_2_b"]),
        (["a_2027_01_02.ipynb", "b_2027_01_03.ipynb"], ["a_2027_01_02", "b_2027_01_03"]),
        ([f"a/{SET}.ipynb", f"b/{SET}.ipynb", "__MACOSX/._a", ".DS_Store"], ["a", "b"]),
        (["a.ipynb", "a.pdf", ".ipynb_checkpoints/a-checkpoint.ipynb"], ["a"]),
        ([f"HW_1_{u}_attempt_2027-01-02-10-00-00.txt" for u in ("a_b", "c")], ["a_b", "c"]),
    ],
)
def test_files_are_given_to_the_right_students(tmp_path, files, students):
    with collect(write_class(tmp_path, dict.fromkeys(files, "")), SET, []) as found:
        assert [submission.student for submission in found] == students


def test_marks_are_never_overwritten(tmp_path):
    path = tmp_path / "written.csv"
    typed = (
        "Student;Question;Answer;Out of;Mark;Comment;Note;Mine\n"
        "7;zero_sum;An answer.;2;1,5;Good;;x\ngone;zero_sum;Old;2;2;;;y\n"
    )
    path.write_text(typed)
    result = half_marks("007")
    assert WrittenSheet(path, KEY).exchange([result]) == ["gone"]
    assert (result.total, result.status, path.read_text()) == (2.5, "graded", typed)
    result.texts["zero_sum"] = "A new answer."
    WrittenSheet(path, KEY).exchange([result, half_marks("new")])
    assert [(row["Mark"], row["Mine"]) for row in rows(path, delimiter=";")] == [
        ("1,5", "x"),
        ("2", "y"),
        ("", ""),
    ]
    assert result.status == "review"
    path.write_text(typed.replace("1,5", "3"))
    with pytest.raises(CourseError, match="row 2: the mark '3'"):
        WrittenSheet(path, KEY)


def test_the_sample_class_from_zip_to_gradebook(tmp_path):
    assert main(["sample", SET, "--out", str(tmp_path), "--students", "12"]) == 0
    out = tmp_path / "graded"
    arguments = tmp_path / "submissions.zip", out, "--gradebook", tmp_path / "gradebook.csv"
    scores = grade(*arguments)
    columns = list(scores["1001"])
    assert columns[:6] == ["student", "file", "status", "score", "max_score", "slope"]
    assert columns[-3:] == ["written", "total", "max_total"]
    odd = {student: row["status"] for student, row in scores.items() if row["status"] != "graded"}
    assert odd == {"1003": "missing", "1005": "unreadable", "1008": "review"}
    assert "no return" in (out / "report.html").read_text("utf-8")

    score = float(scores["1001"]["score"])
    assert float(rows(out / "gradebook.csv")[1][f"{SET} (501)"]) == round(10 * score / FULL, 2)
    sheet = out / "written.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b",2,,,", b",2,1.5,,", 1))
    assert float(grade(*arguments)["1001"]["total"]) == score + 1.5
    grades = [row[f"{SET} (501)"] for row in rows(out / "gradebook.csv")]
    assert (float(grades[1]), grades[3], grades[5]) == (round((score + 1.5) / 1.1, 2), "", "")


def test_a_private_set_its_exam_and_a_later_edit(tmp_path):
    source = tmp_path / "spread.md"
    source.write_text(EXAMPLE, "utf-8")
    for student, options in [("a", []), ("b", ["--no-check"])]:
        folder = str(tmp_path / "in" / student)
        main(["assign", str(source), "--out", folder, "--solved", "--student", student, *options])
    scores = grade(tmp_path / "in", tmp_path / "out", solution=source)
    assert {s: (row["status"], row["score"]) for s, row in scores.items()} == {
        "a": ("graded", "4"),
        "b": ("graded", "4"),
    }
    source.write_text(EXAMPLE.replace("randint(5, 30", "randint(0, 30"), "utf-8")
    assert "has changed" in grade(tmp_path / "in", tmp_path / "out", solution=source)["a"]["reason"]


def test_feedback_names_the_mistake_and_hides_the_answer(tmp_path):
    cells = [*solved("s1"), "work.check(slope=np.cov(x, y)[0, 1] / np.var(x))"]
    grade(write_class(tmp_path / "in", {"s1.ipynb": cells}), tmp_path / "out")
    page = (tmp_path / "out" / "feedback" / "s1.html").read_text("utf-8").partition("<body>")[2]
    assert "mixing divisors" in page
    assert f"{solution(SET).paper('s1').expected['slope'][0].right:.2f}" not in page
