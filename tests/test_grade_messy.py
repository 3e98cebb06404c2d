"""What real submissions do. They are graded as one class, so that none may harm another."""

import json

import pytest
from grading_support import (
    FULL,
    as_notebook,
    at,
    grade,
    needs_confinement,
    rows,
    solved,
    write_class,
)

from linreg_course.myst import notebook

pytestmark = [pytest.mark.xdist_group("messy"), needs_confinement]
SLOPE, CHECK, FUNCTION = "slope = np.sum", "work.check(slope=", "def lin_reg"


def before_the_answers(code):
    return lambda cells: cells.insert(2, code)


def inside_an_answer(code):
    return lambda cells: cells.insert(at(cells, SLOPE), f"{code}\n{cells.pop(at(cells, SLOPE))}")


def appended(*code):
    return lambda cells: cells.extend(code)


def repaired_slope_that(body):
    return appended(f"def f(x, y):\n    {body}", "work.check(repaired_slope=f)")


def moved(text, place):
    return lambda cells: cells.insert(place, cells.pop(at(cells, text)))


def without(text):
    def change(cells):
        cells[:] = [cell for cell in cells if text not in cell]

    return change


def replaced(old, new):
    def change(cells):
        assert old in "".join(cells)
        cells[:] = [cell.replace(old, new) for cell in cells]

    return change


# A change to a solved notebook, and the points that it should cost.
CASES = {
    "endless_loop": (inside_an_answer("while True: pass"), 0),
    "endless_in_c": (before_the_answers("sum(range(10**14))"), 0),
    "swallows_everything": (
        before_the_answers("while True:\n    try: import time; time.sleep(9)\n    except: pass"),
        0,
    ),
    "input": (inside_an_answer("name = input('Your name?')"), 0),
    "exit": (inside_an_answer("exit()\nimport sys; sys.exit(1)"), 0),
    "hard_exit": (inside_an_answer("import os; os._exit(0)"), 0),
    "segfault": (before_the_answers("import ctypes; ctypes.string_at(0)"), 0),
    "memory": (before_the_answers("a = []\nwhile True: a.append(np.empty(10**7))"), 0),
    "recursion": (before_the_answers("def f(): f()\nf()"), 0),
    "syntax_error": (before_the_answers("def (:"), 0),
    "syntax_error_beside_an_answer": (inside_an_answer("my working is: (3 +"), 0),
    "null_byte": (before_the_answers("a = 1\0"), 0),
    "function_hangs": (repaired_slope_that("while True: pass"), 1),
    "function_exits": (repaired_slope_that("import os; os._exit(0)"), 1),
    "function_asks": (repaired_slope_that("return input()"), 1),
    "function_hogs": (repaired_slope_that("return np.ones(10**12)"), 1),
    "answer_deleted": (without("rival_rss = "), 1),
    "checks_deleted": (without("work.check("), 0),
    "blank_duplicate": (appended("slope = ...", "work.check(slope=slope)"), 0),
    "blank_duplicate_unchecked": (lambda c: (without(CHECK)(c), c.append("slope = ...")), 0),
    "blank_start_duplicate": (before_the_answers("work = linreg_check.start('least_squares')"), 0),
    "check_above_answer": (moved(CHECK, 2), 0),
    "answer_above_its_input": (moved("intercept = y.mean()", 2), 0),
    "function_below_its_use": (moved(FUNCTION, 99), 0),
    "start_moved_down": (moved("linreg_check.start", 99), 0),
    "name_reused": (appended("slope = 'steep'", "lin_reg = None"), 0),
    "last_check_counts": (appended("work.check(slope=-99)"), 1),
    "work_reused": (before_the_answers("tables = work.tables\nwork.hint('slope')"), 0),
    "magics": (inside_an_answer("%matplotlib inline\n!pip install x\n%pip install x"), 0),
    "cell_magic": (inside_an_answer("%%time"), 0),
    "line_magic": (replaced("rival_rss = np", "%time rival_rss = np"), 0),
    "top_level_await": (inside_an_answer("await piplite.install('x')"), 0),
    "colab_import": (inside_an_answer("from google.colab import drive"), 0),
    "prints_and_warns": (
        replaced("    b1 = np.cov", "    print(x); np.float64(1) / 0\n    b1 = np.cov"),
        0,
    ),
    "prints_50_mb": (before_the_answers("print('x' * 50_000_000)"), 0),
    "closes_stdout": (before_the_answers("import sys; sys.stdout.close()"), 0),
    "plots": (
        inside_an_answer(
            "import matplotlib.pyplot as plt\nplt.plot(x, y); plt.savefig('a.png'); plt.show()\n"
            "x = x if open('a.png', 'rb').read(4) else None"
        ),
        0,
    ),
    "spoils_libraries": (appended("import linreg_helpers as lr; lr.mean = np.cov = None"), 0),
    "computed_id": (replaced("student='computed_id'", "student='COMPUTED' + '_id '"), 0),
}
UNREADABLE = {
    "truncated.ipynb": (as_notebook(solved())[:900], "cut short"),
    "empty.ipynb": ("", "empty"),
    "report.pdf": ("%PDF-1.7", "PDF"),
    "script.py": ("slope = 2", "script"),
    "list.ipynb": ("[1]", "not a notebook"),
    "other.ipynb": (["import linreg_check", "linreg_check.start('iris')"], "another assignment"),
    "unrelated.ipynb": (["slope = 2"], "not this assignment"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {name: content for name, (content, _) in UNREADABLE.items()}
    for name, (change, _) in CASES.items():
        change(cells := solved(name))
        files[f"{name}.ipynb"] = cells
    colab = json.loads(as_notebook(solved("colab")))
    colab["metadata"] = {"kernelspec": {"name": "conda-env-py"}}
    colab["cells"] = [{"cell_type": "code", "source": c} for c in solved("colab")]
    library = solved("library")
    library[at(library, FUNCTION)] = "def lin_reg(x, y): return np.polyfit(x, y, 1)[::-1]"
    files |= {
        "colab.ipynb.json": colab,
        "library.ipynb": library,
        "lacking.ipynb": [*solved("lacking")[:4], "import not_installed as m", "rival_rss = m.f()"],
        "unclosed.ipynb": [*solved("unclosed")[:4], 'zero_sum = """They "all cancel out""""'],
        "in_prose.ipynb": notebook.dumps(
            [*map(notebook.code, solved("in_prose")[:4]), notebook.markdown("They all cancel out")]
        ),
        "no_id.ipynb": solved(),
        "no_start.ipynb": solved()[1:],
        "twin_a.ipynb": solved("twin"),
        "twin_b.ipynb": solved(" TWIN"),
        "twice_42_7001_work.ipynb": solved("twice"),
        "twice_LATE_42_7002_work-1.ipynb": solved("twice")[:4],
        "twice_42_7003_work.pdf": "%PDF",
        "=1+1<b>.ipynb": [*solved("<i>"), "work.check(zero_sum='=cmd() <script>')"],
    }
    root = tmp_path_factory.mktemp("messy")
    return grade(write_class(root / "in", files), root / "out", "--timeout", 2), root / "out"


@pytest.mark.parametrize("case", CASES)
def test_nothing_earned_is_lost(graded, case):
    row = graded[0][case]
    # A function that fails only here may have worked for the student.
    status = "review" if case.startswith("function_") and CASES[case][1] else "graded"
    assert (row["status"], row["score"]) == (status, str(FULL - CASES[case][1]))
    assert bool(row["reason"]) == (status == "review")


@pytest.mark.parametrize("file", UNREADABLE)
def test_what_cannot_be_graded_has_a_reason_and_no_score(graded, file):
    row = graded[0][file.partition(".")[0]]
    assert (row["status"], row["score"], row["total"]) == ("unreadable", "", "")
    assert UNREADABLE[file][1] in row["reason"]


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("colab.ipynb", ""),
        ("library", "calls polyfit"),
        ("no_id", "id is blank"),
        ("no_start", "starts the set"),
        ("twin_a", "also uses"),
        ("twin_b", "also uses"),
        ("42", "best of 2 attempts"),
    ],
)
def test_doubtful_cases_keep_their_points(graded, student, reason):
    row = graded[0][student]
    assert (row["status"], row["score"]) == ("review" if reason else "graded", str(FULL))
    assert reason in row["reason"]


def test_points_that_a_missing_library_may_have_cost_are_flagged(graded):
    assert "No module named 'not_installed'" in graded[0]["lacking"]["reason"]


def test_a_written_answer_that_does_not_run_still_reaches_the_marker(graded):
    answers = {row["student"]: row["answer"] for row in rows(graded[1] / "written.csv")}
    assert "all cancel out" in answers["unclosed"]
    assert "all cancel out" in answers["in_prose"]
    assert answers["lacking"] == ""


def test_feedback_explains_a_hang(graded):
    page = (graded[1] / "feedback" / "function_hangs.html").read_text("utf-8")
    assert "did not finish in 2 seconds" in page


def test_students_text_stays_text(graded):
    scores, out = graded
    assert "'=1+1<b>" in scores
    assert ",'=cmd()" in (out / "written.csv").read_text("utf-8")
    pages = "".join(path.read_text("utf-8") for path in out.rglob("*.html"))
    assert "&lt;script&gt;" in pages
    assert not [tag for tag in ("<script", "<b>", "<i>") if tag in pages]
