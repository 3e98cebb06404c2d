"""What a student is told about their own code, and that trying edits leaves no trace."""

import json
import subprocess
import sys
import time

import matplotlib.pyplot as plt
import numpy as np
import pytest

from linreg_check import session
from linreg_check.diagnosis import code
from linreg_check.diagnosis.code import seal, trials

SETUP = """
import numpy as np
x = work.data["x"].to_numpy()
y = work.data["y"].to_numpy()
penguins = work.tables["penguins"]
flipper = penguins["flipper_length_mm"].to_numpy()
mass = penguins["body_mass_g"].to_numpy()
"""
LOOP = """
def repaired_slope(x, y):
    top = bottom = 0
    for a, b in zip(x - x.mean(), y - y.mean()):
        top += a * b
        bottom += a * a
    return top / bottom
""".strip()
FIT = "b1, b0 = np.polyfit(flipper, mass, 1)\npredicted_mass = b0 + b1 * 215"


class Notebook:
    def __init__(self):
        self.session = session.Session(names={"__name__": "__main__"})
        self.names = self.session.names

    def run(self, cell):
        self.session.cells.append(cell)
        exec(cell, self.names)

    def check(self, name, cell):
        self.run(cell)
        self.run(f"verdict = work.check({name}={name})")
        return self.names["verdict"]


@pytest.fixture
def notebook(monkeypatch):
    notebook = Notebook()
    monkeypatch.setattr(session, "running", notebook.session)
    monkeypatch.setattr(seal, "clock", time.process_time)  # which a busy machine does not hurry
    notebook.run("import linreg_check\nwork = linreg_check.start('least_squares', student='s1')")
    notebook.run(SETUP)
    return notebook


@pytest.mark.parametrize(
    ("right", "slip", "cause", "line"),
    [
        ("top += a * b", "top += a + b", "a wrong operator", 4),
        ("top += a * b", "top = a * b", "replacing for adding", 4),
        ("bottom += a * a", "bottom += a * 2", "a wrong operator", 5),
        ("    return", "        return", "indentation", 6),
        ("top / bottom", "top / bottom**2", "a square or a root", 6),
        ("top / bottom", "top / top", "a wrong variable", 6),
        ("x - x.mean()", "x - x.sum()", "a sum or a mean", 3),
        ("top = bottom = 0", "top = bottom = 1", "a wrong number", 2),
        (
            "top = bottom = 0",
            "x = np.sin(x) * np.cos(x)\n    top = bottom = 0",
            "a step too many",
            2,
        ),
    ],
)
def test_a_slip_in_a_function_is_placed_and_named(notebook, right, slip, cause, line):
    verdict = notebook.check("repaired_slope", LOOP.replace(right, slip))
    assert (verdict.status, verdict.cause) == ("wrong", cause)
    assert f"on line {line}." in verdict.message
    assert right.strip() not in verdict.message or cause == "indentation"


@pytest.mark.parametrize(
    ("right", "slip", "words"),
    [
        ("215", "251", "`251` in `b1 * 251`, on line 2. Is that the right number?"),
        ("b0 + b1 * 215", "(b0 + b1) * 215", "Check the brackets"),
        ("flipper, mass", "x, y", "Is this the data that the question means?"),
        ("b0 + b1 * 215", "b0 - b1 * 251", "Two changes"),
        ("b1 * 215", "np.log(np.ptp(mass)) * 215", "Is it meant to be the slope?"),
    ],
)
def test_a_slip_in_a_value_is_placed_without_the_answer(notebook, right, slip, words):
    verdict = notebook.check("predicted_mass", FIT.replace(right, slip))
    answer = np.polyval(np.polyfit(notebook.names["flipper"], notebook.names["mass"], 1), 215)
    assert words in verdict.message
    assert right not in verdict.message
    assert str(int(answer)) not in verdict.message


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("np.sin(x).sum()", "never uses its argument `y`"),
        ("np.sin(x @ y) * mass[0]", "takes `mass`"),
    ],
)
def test_a_function_that_no_edit_mends_is_told_what_it_ignores(notebook, result, words):
    cell = f"def repaired_slope(x, y): return {result}"
    assert words in notebook.check("repaired_slope", cell).message


@pytest.mark.parametrize(
    ("name", "cell", "words"),
    [
        (
            "predicted_mass",
            "predicted_mass = np.median(mass) * np.pi",
            "stays the same when `flipper_length_mm` changes",
        ),
        (
            "repaired_slope",
            "def repaired_slope(x, y): return np.ptp(y * y) ** 1.5 / np.ptp(x) + x @ y",
            "every value of `y` is doubled, the result should double",
        ),
        (
            "repaired_slope",
            "def repaired_slope(x, y): return np.sum(np.cumsum(y)) / np.sum(np.cumsum(x))",
            "10 is added to every value of `y`, the result should stay the same",
        ),
        (
            "repaired_slope",
            "def repaired_slope(x, y): return np.median(np.diff(y[:3])) / np.ptp(x)",
            "when `y` changes at position",
        ),
        (
            "predicted_mass",
            FIT.replace("b0 + b1 * 215", "np.sqrt(b0**2 + b1**3) + 77 / b1"),
            "`b0` and `b1` are steps of the right formula",
        ),
    ],
)
def test_code_that_no_edit_mends_is_told_a_test_that_it_fails(notebook, name, cell, words):
    assert words in notebook.check(name, cell).message


def test_a_sum_by_hand_is_not_asked_to_follow_the_data(notebook):
    assert notebook.check("slope", "slope = np.sqrt(987.6) * np.pi").cause == "unrecognised"


def test_no_trial_makes_lapack_print():
    gaps = "gappy = np.r_[np.nan, flipper[1:]]\nkept = np.nan_to_num(gappy)\n"
    script = f"{SETUP}\n{gaps}{FIT.replace('flipper,', 'kept,')} + np.sin(b0) * 77"
    program = (
        "import linreg_check\nfrom linreg_check import session\n"
        "session.running = now = session.Session(names=globals())\n"
        "start = \"work = linreg_check.start('least_squares')\"\n"
        f"for cell in start, {script!r}, 'print(work.check(predicted_mass=predicted_mass))':\n"
        "    now.cells.append(cell); exec(cell)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "predicted_mass" in run.stdout, run.stderr
    assert "On entry" not in run.stdout + run.stderr


@pytest.mark.parametrize("builder", ["np.r_", "c_"])
def test_no_edit_leaves_an_array_builder_without_its_brackets(notebook, monkeypatch, builder):
    results, convert = [], trials.numbers

    def watched(value):
        results.append(value)
        return np.zeros(1) if value is np.r_ or type(value) is type(np.c_) else convert(value)

    monkeypatch.setattr(trials, "numbers", watched)
    cell = f"from numpy import c_\ndef repaired_slope(x, y): return {builder}[x.std(), y.std()]"
    assert notebook.check("repaired_slope", cell).status == "wrong"
    assert len(results) > 10
    assert {type(np.r_), type(np.c_)}.isdisjoint(map(type, results))


def test_a_slip_in_an_earlier_cell_is_found(notebook):
    notebook.run("b1, b0 = np.polyfit(flipper, mass * 2, 1)")
    verdict = notebook.check("predicted_mass", FIT.splitlines()[1])
    assert "`mass * 2`, on line 1 of an earlier cell" in verdict.message


def test_a_value_changed_behind_the_codes_back_is_not_blamed_on_the_code(notebook):
    notebook.run("mass = mass.copy()\nnp.put(mass, 0, 9000)")
    assert notebook.check("predicted_mass", FIT).cause == "cells run out of order"


def test_an_edit_that_is_right_by_luck_is_not_reported(notebook):
    x, y = notebook.names["x"], notebook.names["y"]
    verdict = notebook.check(
        "rival_rss", f"rival_rss = len(x) * 0 + {np.sum((y - 1 - 2 * x) ** 2) + 1}"
    )
    assert "Look at" not in verdict.message


def test_trials_leave_no_trace(notebook, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    notebook.run("import matplotlib.pyplot as plt\ncalls = []\nnp.random.seed(1)")
    notebook.run(
        "def fitted(a, b):\n"
        "    calls.append(np.random.rand())\n"
        "    spare[0] += 1\n"
        "    work.data.loc[0, 'x'] += 1\n"
        "    print('fitting')\n"
        "    plt.figure()\n"
        "    try:\n"
        "        np.savetxt('fit.txt', a)\n"
        "    except OSError:\n"
        "        pass\n"
        "    return np.polyfit(a, b, 1)\n"
        "spare = np.zeros(1)"
    )
    notebook.run(FIT.replace("np.polyfit(flipper, mass, 1)", "fitted(flipper, mass)") + " + b1")
    (tmp_path / "fit.txt").unlink()
    plt.close("all")
    capfd.readouterr()
    names, random_state = dict(notebook.names), np.random.get_state()[1:3]
    verdict = notebook.check("predicted_mass", "")
    assert "Look at" in verdict.message
    assert capfd.readouterr() == ("", "")
    assert (list(tmp_path.iterdir()), plt.get_fignums()) == ([], [])
    work = names["work"]
    assert work.data.x[0] == work._paper.tables["data"].x[0] + 1  # from the student's own call
    assert (len(names["calls"]), names["spare"][0]) == (1, 1)
    assert all(notebook.names[name] is value for name, value in names.items())
    assert set(notebook.names) - set(names) == {"verdict"}
    np.testing.assert_equal(np.random.get_state()[1:3], random_state)
    (tmp_path / "afterwards.txt").write_text("Files can be written again.")


def test_edits_that_would_never_end_are_stopped(notebook):
    verdict = notebook.check(
        "repaired_slope",
        "def repaired_slope(x, y):\n"
        "    i, size = 0, 9\n"
        "    while i < len(x):\n"
        "        try:\n"
        "            i += 1\n"
        "        except:\n"
        "            pass\n"
        "    return np.sin(x @ y) + sum(range(size * size)) + size ** (size * size) * 0",
    )
    assert verdict.status == "wrong"
    assert "change would make it right" not in verdict.message


def test_a_right_answer_a_summary_and_an_exam_try_no_edits(notebook, monkeypatch):
    monkeypatch.setattr(code, "pinpointed", None)
    assert notebook.check("predicted_mass", FIT).status == "correct"
    notebook.run(LOOP.replace("a * b", "a + b"))
    assert "`repaired_slope`: not yet" in repr(notebook.names["work"].summary())
    paper = {"tables": {"data": {"data": [[1]]}}, "drawn_for": "", "questions": ["predicted_mass"]}
    notebook.run(f"work = linreg_check.exam('least_squares', {json.dumps(paper)!r})")
    assert notebook.check("predicted_mass", FIT + " + 1").status == "recorded"
