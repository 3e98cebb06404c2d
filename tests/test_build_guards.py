"""Each fault that Jupyter Book would let through, on a course of one lesson."""

import shutil
import subprocess
import sys
import urllib.request

import pytest
from sets_support import ROOT
from site_support import cell, linreg, one_nbval_at_a_time, run, tiny_course

from linreg_course.course import Course
from linreg_course.myst import typed_numbers
from linreg_course.myst.source import read

SLOPE = cell(
    "import linreg_helpers as lr\nx, y = [1, 2, 4], [1, 3, 4]\n"
    "slope = lr.covariance(x, y) / lr.variance(x)"
)
SHOWN = '{eval}`f"{slope:.4f}"`'
FAULTS = {
    "The slope is 2.0403.": "2.0403 is typed",
    r"$\nosuchcommand$": "bad TeX",
    "$b = {eval}`slope`$": "does not work inside maths",
    "{eval}`np.float64(2)`": "NumPy value is shown raw",
    "{eval}`1 / 3`": "Round it",
    "{eval}`no_such_name`": "NameError",
    r"A stray \hat y.": "Markup is showing",
    "{eval}`chr(160)`": "xa0",
    "[gone](gone.md)": "not found",
    cell("a = 1", "remove-cell"): "remove-cell",
    cell("import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"): "needs alt text",
    cell("import warnings\nwarnings.warn('careful')"): "stderr",
    ":::{quiz}\nWhy?\n\n- [ ] a\n  No.\n- [ ] b\n  No.\n:::": "exactly one",
}


def jupyter_book(root):
    return run(
        root, sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "."
    )


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_silent_faults_fail_even_a_plain_build_and_fail_it_again(tmp_path):
    tiny_course(tmp_path, cell("import numpy as np") + "\n\n".join(FAULTS))
    for build in (jupyter_book(tmp_path), linreg(tmp_path, "build")):
        assert build.returncode != 0
        assert [words for words in FAULTS.values() if words not in build.stdout] == []


@pytest.mark.full
def test_a_crashed_cell_fails_the_build_and_sync(tmp_path):
    tiny_course(tmp_path, cell("assert 1 > 2, 'a false claim'"))
    assert linreg(tmp_path, "build").returncode == 1
    assert "one.md:9: AssertionError: a false claim" in linreg(tmp_path, "sync").stdout


@pytest.mark.full
@one_nbval_at_a_time
def test_mixed_divisors_in_a_helper_are_caught_everywhere(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    tiny_course(tmp_path, SLOPE + cell("print(round(slope, 4))") + SHOWN)
    page, nbval = (
        tmp_path / "_build/html/book/one.html",
        [sys.executable, "-m", "pytest", "--nbval"],
    )
    assert linreg(tmp_path, "sync").returncode == jupyter_book(tmp_path).returncode == 0
    assert "0.9286" in page.read_text("utf-8")
    assert "Binder" not in page.read_text("utf-8")
    assert run(tmp_path, *nbval, "notebooks", PYTHONPATH=str(tmp_path)).returncode == 0

    edit(
        tmp_path / "linreg_helpers/describe.py",
        "float(dx @ dx / (len(dx) - 1))",
        "float(dx @ dx / len(dx))",
    )
    assert "1 failed" in run(tmp_path, *nbval, "notebooks", PYTHONPATH=str(tmp_path)).stdout
    assert "notebooks/one.ipynb" in linreg(tmp_path, "sync", "--check").stdout
    assert jupyter_book(tmp_path).returncode == 0
    assert "1.3929" in page.read_text("utf-8")
    assert "0.9286" not in page.read_text("utf-8")


@pytest.mark.full
def test_solutions_appear_only_while_asked_for(tmp_path):
    tiny_course(tmp_path, "Text.")
    (tmp_path / "solutions").mkdir()
    solution = (ROOT / "solutions" / "least_squares.md").read_text("utf-8")
    (tmp_path / "solutions/least_squares.md").write_text(
        solution.replace("least_squares.md", "one.md"), "utf-8"
    )
    edit(
        tmp_path / "_toc.yml", "book/one}", "book/one, sections: [{file: exercises/least_squares}]}"
    )
    (tmp_path / "notebooks").mkdir()
    (mine := tmp_path / "notebooks" / "mine.ipynb").write_text("{}")
    assert linreg(tmp_path, "sync").returncode == 0
    assert mine.exists()
    site = tmp_path / "_build" / "html"
    assert (build := linreg(tmp_path, "build", "--solutions")).returncode == 0, build.stdout
    assert "trap turned round" in (site / "solutions" / "least_squares.html").read_text("utf-8")
    assert jupyter_book(tmp_path).returncode == 0
    assert not [*site.rglob("solutions"), *site.rglob("mine.ipynb")]
    assert "solutions/" not in (site / "searchindex.js").read_text("utf-8")


@pytest.mark.full
def test_serve_shows_an_edit(tmp_path):
    tiny_course(tmp_path, "Before.")
    shutil.copytree(ROOT / "linreg_check", tmp_path / "linreg_check")
    command = ["timeout", "200", sys.executable, "-m", "linreg_course", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as serving:
        ready = (line.split()[2] for line in serving.stdout if line.startswith("Ready"))
        try:
            next(ready)
            edit(tmp_path / "book" / "one.md", "Before", "After")
            with urllib.request.urlopen(f"{next(ready)}book/one.html") as response:
                assert b"After." in response.read()
            (tmp_path / "linreg_check" / "added.py").write_text("")
            with urllib.request.urlopen(f"{next(ready)}linreg-notebooks.zip") as response:
                assert b"linreg_check/added.py" in response.read()
        finally:
            serving.terminate()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It covers 89.8% and $r = -0.96$, or .5, or 1,234.5.", ["89.8%", "0.96", ".5", "234.5"]),
        ("At 0.05, use 1.96. See [it](https://example.org/4.0) and doi:10.1/x.", []),
        ("{eval}`num(2.04)` but {eval}`f'{b:.4f}'`", ["2.04"]),
        (cell("rate = 0.1\nmaths('b = 2.04')"), ["2.04"]),
        ("---\nconstants: ['2.54']\n---\n2.54 and 2.55", ["2.55"]),
    ],
)
def test_typed_decimals(tmp_path, text, found):
    (tmp_path / "page.md").write_text(text)
    assert [number for _, number in typed_numbers.find(read(tmp_path / "page.md"))] == found


@pytest.mark.parametrize(
    "remote", ["git@github.com:own/re.po.git", "https://t@github.com/own/re.po"]
)
def test_the_repository_comes_from_the_remote(tmp_path, monkeypatch, remote):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    run(tmp_path, "git", "init")
    assert Course(tmp_path).repository() == ""
    run(tmp_path, "git", "remote", "add", "origin", remote)
    assert Course(tmp_path).repository() == "own/re.po"
