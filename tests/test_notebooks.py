"""Every lesson, exercise and solution under nbval, and what holds of the course as a whole."""

import json
import re
import sys

import nbformat
import pytest
from sets_support import ROOT, SETS, solution
from site_support import LESSONS, one_nbval_at_a_time, run
from test_every_set import mistaken_answers

from linreg_check import mistakes
from linreg_check.mistake import Mistake
from linreg_course.lessons import kernel
from linreg_course.myst import markup, tokens
from linreg_course.sets import handout


def nbval(folder, mode, *paths):
    options = [mode, "--nbval-current-env", "-q", "-p", "no:cacheprovider"]
    result = run(
        folder,
        sys.executable,
        "-m",
        "pytest",
        *options,
        *paths,
        **kernel.environment(folder, "png") | {"PYTHONPATH": str(ROOT)},
    )
    assert result.returncode == 0, result.stdout[-4000:]


@one_nbval_at_a_time
def test_the_lessons_outputs_are_reproduced(tmp_path):
    nbval(tmp_path, "--nbval", *(ROOT / "notebooks" / f"{name}.ipynb" for name in LESSONS))


@pytest.mark.full
@one_nbval_at_a_time
def test_the_blank_and_the_solved_sets_run(tmp_path):
    for name in SETS:
        solved = handout.cut(solution(name), handout.Options(solved=True, reasoning=True))
        (tmp_path / f"{name}.ipynb").write_text(solved, "utf-8")
    nbval(tmp_path, "--nbval-lax", tmp_path, ROOT / "exercises")


@pytest.mark.parametrize(
    "file", [f"{d}/{n}.ipynb" for d in ("notebooks", "exercises") for n in LESSONS]
)
def test_a_generated_notebook_is_plain_and_its_links_hold(file):
    book = nbformat.read(ROOT / file, as_version=4)
    nbformat.validate(book)
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    found = list(tokens.spans(prose))
    assert {span.kind for span in found} <= {"heading", "link", "comment"}
    assert not re.search(
        r"np\.float64\(|image/png", json.dumps([c.get("outputs") for c in book.cells])
    )
    links = [s.name for s in found if s.kind == "link" and not markup.ELSEWHERE.match(s.name)]
    assert all((ROOT / file).parent.joinpath(link).is_file() for link in links)


def test_every_mistake_in_the_catalogue_is_recognised_somewhere():
    papers = [solution(name).paper() for name in SETS]
    questions = [(paper, q) for paper in papers for q in paper.key.questions.values()]
    used = {mistake.title for each in questions for mistake, _ in mistaken_answers(*each)}
    assert {m.title for m in vars(mistakes).values() if isinstance(m, Mistake)} - used == set()
    assert sum(question.kind != "written" for _, question in questions) >= 120
