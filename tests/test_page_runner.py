"""The runner behind the pages, without a browser."""

import json

import matplotlib
import pytest
from page_support import cells, solved_sources
from sets_support import ROOT, SETS, solution
from site_support import LESSONS

from linreg_check import record
from linreg_course.html import render
from linreg_course.site.exercises.runner import outputs, requests, typeset
from linreg_course.site.exercises.runner.needs import needed
from linreg_helpers import steps


@pytest.fixture(autouse=True)
def figures_in_the_output():
    matplotlib.use(outputs.BACKEND)
    with matplotlib.rc_context():
        yield
    matplotlib.use("Agg")


def run(*sources):
    """What the last cell shows."""
    keyed = {str(place): source for place, source in enumerate(sources)}
    last = str(len(sources) - 1)
    return requests.answer(keyed, [last], None, render.markdown, {})["cells"][last]


def check(name, question, **typed):
    sources = {key: cell.source for key, cell in cells(name).items()} | typed
    targets = [question, f"check:{question}"]
    return requests.answer(sources, targets, solution(name).default_paper, render.markdown, {})


@pytest.mark.parametrize(
    ("sources", "places"),
    [
        (["a = 1", "while True: pass", "print(a)"], [0, 2]),
        (["a = 1", "a = 2", "print(a)"], [1, 2]),
        (["a = 1", "if b: a = 2", "print(a)"], [0, 1, 2]),
        (["a = [1]", "a.append(2)", "b = a", "print(a)"], [0, 1, 3]),
        (["def f(): return k", "k = 2", "j = 3", "f()"], [0, 1, 3]),
        (["r = np.random.default_rng(1)", "a = r.normal()", "b = 2", "r.normal()"], [0, 1, 3]),
        (["r = default_rng(1)", "def f(): return r.normal()", "f()", "f()"], [0, 1, 2, 3]),
    ],
)
def test_a_cell_runs_with_what_it_needs_and_no_more(sources, places):
    assert needed(sources, [len(sources) - 1]) == places


@pytest.mark.parametrize(
    ("sources", "line", "words"),
    [
        (["a = 1\n\nb = a / 0"], 3, "Line 3: b = a / 0\nZeroDivisionError"),
        (["a = 1\nb = (a +\nc = 2"], 2, "Line 2: b = (a +\nSyntaxError"),
        (["def f():\n    return 1\n  return 2"], 3, "IndentationError"),
        (["def f():\n    return k", "\nf()"], 2, "Line 2 of a cell above: return k"),
        (["import sys\nsys.exit(3)"], 2, "SystemExit"),
    ],
)
def test_an_error_is_shown_at_the_students_own_line(sources, line, words):
    shown = run(*sources)
    assert shown["line"] == line
    assert words in shown["html"]


def test_output_is_text_is_bounded_and_ends_at_an_error():
    html = run("print('<b>')\nfor i in range(50_000): print(i)\noops\nprint('after')")["html"]
    assert "&lt;b&gt;" in html
    assert "Cut here" in html
    assert len(html) < 21_000
    assert "after" not in html


def test_figures_come_in_the_order_shown():
    code = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\nprint(1)\nplt.plot([2]);"
    kinds = [next(iter(each.get("data", ["text"]))) for each in run(code)["outputs"]]
    assert kinds == ["image/png", "text", "image/png"]


def test_the_browsers_typesetter_shows_the_numbers_of_the_builds():
    from bs4 import BeautifulSoup

    working = repr(steps.regression([1, 2, 4, 7], [3, 1, 8, 9]))
    ours, builds = (
        [each.text.lstrip("−") for each in BeautifulSoup(convert(working), "lxml").select("mn")]
        for convert in (typeset.markdown, render.markdown)
    )
    assert len(builds) > 100
    assert ours == builds


@pytest.mark.parametrize("name", SETS)
def test_each_worked_answer_is_right_when_checked_alone(name):
    paper, sources = solution(name).default_paper, solved_sources(name)
    for question in (q.name for q in paper.key.questions.values() if q.kind != "written"):
        reply = requests.answer(sources, [f"check:{question}"], paper, render.markdown, {})
        assert (question, reply["verdicts"][question]["status"]) == (question, "correct")
        assert reply["failed"] == []


def test_a_wrong_step_is_traced_to_the_students_earlier_answer():
    data = solution("least_squares").default_paper.tables["data"]
    intercept = f"intercept = {data.y.mean() - 77 * data.x.mean()}"
    reply = check("least_squares", "intercept", slope="slope = 77", intercept=intercept)
    verdict = reply["verdicts"]["intercept"]
    assert verdict["follows"]
    assert {"slope", "intercept"} <= set(verdict["basis"])


def test_a_verdict_does_not_send_the_student_to_a_notebooks_hint():
    reply = check("least_squares", "rival_rss", rival_rss="rival_rss = -98765.4321")
    assert reply["verdicts"]["rival_rss"]["cause"] == "unrecognised"
    assert "work." not in reply["verdicts"]["rival_rss"]["message"]
    (kept,) = record.found_in(reply["cells"]["check:rival_rss"]["html"])
    assert kept.answer.value == -98765.4321


def test_a_missing_answer_is_told_apart_from_failing_code():
    for code, words in [
        ("a = 1\nrival_rss = oops", "fails on line 2"),
        ("rss = 1", "does not set"),
    ]:
        verdict = check("least_squares", "rival_rss", rival_rss=code)["verdicts"]["rival_rss"]
        assert (verdict["status"], words in verdict["message"]) == ("error", True)


def test_failing_code_leaves_a_record_for_the_grader():
    reply = check("least_squares", "rival_rss", rival_rss="rival_rss = oops")
    (kept,) = record.found_in(reply["cells"]["check:rival_rss"]["html"])
    assert kept.answer.form == "error"


def test_a_blank_answer_that_the_code_needs_is_named():
    reply = check("least_squares", "rival_rss", rival_rss="rival_rss = 2 * slope")
    assert reply["verdicts"]["rival_rss"]["status"] == "error"
    assert reply["blank"] == ["slope"]


@pytest.mark.full
@pytest.mark.parametrize("name", LESSONS)
def test_each_cell_of_a_lesson_prints_alone_what_it_does_in_its_notebook(name):
    book = json.loads((ROOT / "notebooks" / f"{name}.ipynb").read_bytes())
    code = [cell for cell in book["cells"] if cell["cell_type"] == "code"]
    sources = {str(place): "".join(cell["source"]) for place, cell in enumerate(code)}

    def printed(shown):
        return "".join("".join(each.get("text", "")) for each in shown["outputs"])

    for key, cell in zip(sources, code, strict=True):
        if not cell["metadata"].get("cellView"):
            reply = requests.answer(sources, ["0", key], None, render.markdown, {})
            assert (reply["failed"], printed(reply["cells"][key])) == ([], printed(cell))
