"""Status `graded` means that each lost point was wrong, blank, or an error that the student saw."""

import json
import sys
import types

import nbformat
import pytest
from grading_support import (
    FULL,
    SET,
    STORED,
    as_notebook,
    at,
    grade,
    needs_confinement,
    saved,
    solved,
    write_class,
)
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from sets_support import ROOT, code_cells, paper

from linreg_course.cli import main
from linreg_course.grading.flags import Reason

pytestmark = pytest.mark.xdist_group("saved")
RSS = "rival_rss = "
ORDINARY_IPYTHON = ["await", "future", "ipy-underscore", "ipy-writefile"]


def answering(student, code, before=RSS):
    cells = solved(student)
    cells[at(cells, before)] = code
    return cells


def edited(book, old, new):
    cell = next(cell for cell in book["cells"] if old in "".join(cell["source"]))
    cell["source"] = new
    return book


def with_their_library(cells):
    sys.modules["theirs"] = types.SimpleNamespace(square=lambda values: values**2)
    try:
        return saved(cells)
    finally:
        del sys.modules["theirs"]


def without_records(book):
    return json.loads(json.dumps(book).replace("data-linreg-records", "data-other"))


def by_a_real_kernel(cells, folder):
    book = nbformat.reads(as_notebook(cells), 4)
    NotebookClient(book, km=AsyncKernelManager(transport="ipc", ip=f"{folder}/kernel")).execute(
        cleanup_kc=True
    )
    return json.loads(nbformat.writes(book))


def cases(folder):
    """For each: the notebook, then the status and score with a rerun, and without one."""
    right = f"{RSS}np.sum((y - (1 + 2 * x)) ** 2)"
    theirs = f"import theirs\n{RSS}theirs.square(y - (1 + 2 * x)).sum()"
    by_hand = [cell.replace('student=""', "student='by_hand'") for cell in code_cells(SET, False)]
    slope = paper(SET, "by_hand").expected["slope"][0].right
    by_hand[at(by_hand, "slope = ...")] = f"slope = {slope * 100:.0f} / 100"
    unchecked = [cell for cell in solved("unchecked") if not cell.startswith("work.check")]
    deleted = answering("deleted", "e = y - (1 + 2 * x)")
    deleted = saved([*deleted, f"{RSS}e @ e", "work.check(rival_rss=rival_rss)"])
    forged = saved(answering("forged", f"{RSS}np.pi"))
    forged = json.loads(json.dumps(forged, ensure_ascii=False).replace("✗ Not yet", "✓ Correct"))
    return {
        "kernel": (by_a_real_kernel(solved("kernel"), folder), "graded 9", "graded 9"),
        "unchecked": (saved(unchecked), "graded 9", "graded 9"),
        "never_run": (solved("never_run"), "graded 9", "review "),
        "by_hand": (by_hand, "graded 1", "graded 1"),
        "library": (with_their_library(answering("library", theirs)), "graded 9", "graded 9"),
        "library_wrong": (
            with_their_library(answering("library_wrong", f"{theirs} + 1")),
            "graded 8",
            "graded 8",
        ),
        "library_unsaved": (answering("library_unsaved", theirs), "review 8", "review "),
        "saw_the_error": (saved(answering("saw_the_error", f"{RSS}x[99]")), "graded 8", "graded 8"),
        "mended_error": (
            edited(saved(answering("mended_error", f"{RSS}x[99]")), RSS, right),
            "graded 9",
            "review ",
        ),
        "may_not_have": (answering("may_not_have", f"{RSS}x[99]"), "review 8", "review "),
        "misspelt": (answering("misspelt", f"{RSS}nq.sum(x)"), "graded 8", "review "),
        "spoilt": (edited(saved(solved("spoilt")), RSS, f"{right} + 1"), "review 8", "review "),
        "mended": (
            edited(saved(answering("mended", f"{right} + 1")), RSS, right),
            "graded 9",
            "review ",
        ),
        "upstream": (
            edited(
                saved(solved("upstream")),
                "x = work.data",
                "import numpy as np\nx, y = np.arange(7), np.arange(7)**5",
            ),
            "review 6",
            "review ",
        ),
        "deleted": (edited(deleted, "e = y -", ""), "review 8", "review "),
        "old_release": (
            without_records(edited(saved(solved("old_release")), RSS, f"{RSS}np.pi")),
            "review 8",
            "review ",
        ),
        "forged": (forged, "review 8", "review 8"),
        "borrowed": (
            json.loads(json.dumps(saved(solved("lender"))).replace("'lender'", "'borrowed'")),
            "graded 9",
            "review ",
        ),
        "untouched": (
            [c.replace('student=""', "student='untouched'") for c in code_cells(SET, False)],
            "review 0",
            "review 0",
        ),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("saved")
    made = cases(root)
    files = {f"{name}.ipynb": book for name, (book, _, _) in made.items()}
    write_class(root / "in", files)
    found = grade(root / "in", root / "rerun"), grade(root / "in", root / "no-run", "--no-run")
    return made, found, root


def test_what_each_notebook_earns_with_a_rerun_and_without(graded):
    made, found, _ = graded
    got = {n: tuple(f"{each[n]['status']} {each[n]['score']}" for each in found) for n in made}
    assert got == {name: case[1:] for name, case in made.items()}


def test_a_point_earned_by_the_record_alone_is_listed_with_the_reason(graded):
    _, (rerun, _), root = graded
    assert "No module named 'theirs'" in rerun["library"]["reason"]
    assert "library.html" in (root / "rerun" / "report.html").read_text("utf-8")


def test_an_answer_that_raised_is_not_called_unattempted(graded):
    page = (graded[2] / "rerun" / "feedback" / "saw_the_error.html").read_text("utf-8")
    assert "Your code failed" in page
    assert "Not attempted" not in page


def test_no_grade_is_entered_while_a_point_is_in_doubt(term):
    files = {"a.ipynb": solved("a"), "b.ipynb": saved(solved("b"))}
    term.grade(files, "Login,Grade\na,\nb,\n")
    assert term.read("gradebook.csv") == "Login,Grade\na,\nb,11\n"


def test_without_a_rerun_no_code_runs(term):
    trap = f"open({str(term.root / 'ran')!r}, 'w')"
    cells = [
        *solved("a"),
        trap,
        f"slope = {trap}",
        "intercept = 9**9**9**9",
        "rival_rss = 'a' * 10**12",
    ]
    assert term.grade({"a.ipynb": cells})["a"]["status"] == "review"
    assert not (term.root / "ran").exists()


@needs_confinement
def test_stored_notebooks_earn_everything_or_a_review(tmp_path):
    files = {path.name: path.read_text("utf-8") for path in (STORED / "notebooks").iterdir()}
    beside = files["sidefile.ipynb"].replace('\\"sidefile', '\\"beside')
    files |= {"b_7_1_a.ipynb": beside, "b_7_2_rival.csv": "a,b\n1,2\n"}
    scores = grade(write_class(tmp_path / "in", files), tmp_path / "out", "--timeout", 2)
    clean = {name for name, row in scores.items() if row["status"] == "graded"}
    assert clean >= {*ORDINARY_IPYTHON, "7"}
    assert {scores[name]["score"] for name in clean} == {str(FULL)}
    assert {scores[name]["status"] for name in scores.keys() - clean} == {"review"}
    assert "seaborn" in scores["manyerr"]["reason"]
    assert "reaches for the key" in scores["reads-the-key"]["reason"]


def test_a_key_that_assign_rejects_is_not_graded_with(term):
    text = (ROOT / "tests" / "release_1_set.md").read_text("utf-8")
    (source := term.root / "spread.md").write_text(text.replace('return "b"', 'return ["a", "b"]'))
    assert term.grade({"a.ipynb": ["1"]}, solution=source, code=1) == {}
    assert "rejects the worked answer" in term.said


def test_a_private_set_its_exam_and_a_later_edit(tmp_path):
    text = (ROOT / "tests" / "release_1_set.md").read_text("utf-8")
    (source := tmp_path / "spread.md").write_text(text, "utf-8")
    for student, options in [("a", []), ("b", ["--no-check"]), ("c", ["--no-check"])]:
        folder = str(tmp_path / "in" / student)
        main(["assign", str(source), "--out", folder, "--solved", "--student", student, *options])
    for student, old, new in [
        ("b", 'shifted = "b"', 'shifted = "b. stay the same"'),
        ("b", "sd = celsius.std()", "sd = round(celsius.std(), 3)"),
        ("c", 'shifted = "b"', 'shifted = "it stays"'),
    ]:
        path = tmp_path / "in" / student / "spread.ipynb"
        path.write_text(json.dumps(edited(json.loads(path.read_bytes()), old, new)))
    scores = grade(tmp_path / "in", tmp_path / "out", solution=source)
    assert [f"{row['status']} {row['score']}" for row in scores.values()] == [
        "graded 4",
        "graded 4",
        "review 3",
    ]
    path = tmp_path / "in" / "a" / "spread.ipynb"
    path.write_text(
        json.dumps(edited(json.loads(path.read_bytes()), "variance = sum", "variance = 1.5"))
    )
    source.write_text(text.replace("randint(5, 30", "randint(0, 30"), "utf-8")
    assert (
        "has changed"
        in grade(tmp_path / "in" / "a", tmp_path / "new", solution=source)["spread"]["reason"]
    )


def test_the_manual_says_what_to_do_about_every_reason():
    manual = (ROOT / "docs" / "grading.md").read_text("utf-8").lower()
    assert [reason for reason in Reason if f"| {reason.value} |" not in manual] == []
