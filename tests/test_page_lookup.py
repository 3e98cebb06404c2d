"""The page's reading of numbers and its table of verdicts, held to Python's judge."""

import json
import re
import subprocess

import numpy as np
import pytest
from deno import find_deno_bin
from page_support import cells
from sets_support import SETS, solution

from linreg_check.answer import observe
from linreg_check.diagnosis import candidates
from linreg_check.judge import judge
from linreg_course.html.scripts import STATIC
from linreg_course.site.exercises import lookup, practice
from linreg_course.site.exercises.practice_key import STEPS
from linreg_course.site.exercises.runner.requests import plain
from linreg_helpers import steps


def by_the_page(function, data):
    script = (STATIC / "work" / "numbers.js").read_text("utf-8")
    program = (
        f"const Work = {{}};{script}console.log(JSON.stringify(({function})({json.dumps(data)})))"
    )
    command = [find_deno_bin(), "run", "--ext=js", "-"]
    return json.loads(subprocess.check_output(command, input=program.encode()))


def test_numbers_are_read_as_people_type_them():
    numbers = {
        "2,04": 2.04,
        "51/25": 51 / 25,
        "−2": -2,
        " - 2 ": -2,
        "-1,5 / 3": -0.5,
        ".5": 0.5,
        "007": 7,
        "2.": 2,
        "1e-3": 0.001,
        "1,234": 1.234,
        "1.234": 1.234,
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1\u00a0234,5": 1234.5,
        "1 234": 1234,
        "1,234,567": 1234567,
        "２．５": 2.5,
        "½": 0.5,
    }
    others = ["", "two", "1/0", "1/2/3", "1,2,3", "1 1/2", "1½", "2²", "0x10", "1e999", "5%", "-"]
    read = by_the_page("(texts) => texts.map(Work.numbers.read)", [*numbers, *others])
    assert [each and each["value"] for each in read] == [*numbers.values(), *[None] * len(others)]
    assert [eval(each["python"]) for each in read if each] == list(numbers.values())


def test_a_list_typed_whole_is_split():
    lists = ["[1.5, -2]", "(1,5; -2)", "1,5 -2", "1.5,-2", "1, 2, 3"]
    split = "(all) => all.map((each) => Work.numbers.values(Work.numbers.items(each, 2)))"
    assert by_the_page(split, lists) == [*[[1.5, -2]] * 4, None]


def tries(paper, name, draw):
    """Answers, each with earlier ones, and whether more than right or wrong must agree."""
    question, expected = paper.key.questions[name], paper.expected[name][0]
    if question.kind == "choice":
        return [(option, {}, True) for option in paper.wanted(name).options]
    right, decimals = np.ravel(expected.right).astype(float), question.decimals
    unit, named = 10.0**-decimals, candidates(paper, name)
    values = [right, *expected.accepted, *(wrong.value for wrong in expected.wrongs)]
    values += [named[i] for i in draw.permutation(len(named))[:8]]
    values += [right + draw.normal(0, size, right.size) for size in (2 * unit, 1, 9) for _ in "123"]
    found = [(np.ravel(value).round(decimals), {}, True) for value in values]
    found += [(right + draw.uniform(-1, 1, right.size) * unit, {}, False) for _ in range(6)]
    found += [(right.round(decimals) + side * unit / 2, {}, False) for side in (-1, 1)]
    for earlier in set(question.needs) & set(paper.key.questions):
        if (places := paper.key.questions[earlier].decimals) is not None:
            own = paper.expected[earlier][0]
            for value in [own.right, *(wrong.value for wrong in own.wrongs)]:
                if np.shape(value) == np.shape(own.right):
                    start = np.round(np.asarray(value, float), places)
                    with np.errstate(all="ignore"):
                        step = np.ravel(paper.work_out(question, **{earlier: start}).right)
                    found.append((step.round(decimals), {earlier: start.ravel().tolist()}, True))
    return [
        (value.tolist(), *rest)
        for value, *rest in found
        if value.size == right.size and np.isfinite(value).all()
    ]


def agree(paper, names):
    draw = np.random.default_rng(15)
    cases = [(name, *each) for name in names for each in tries(paper, name, draw)]
    look_up = """([table, cases]) => cases.map(([name, given, earlier]) =>
        Work.numbers.lookUp(table, name, given, (each) => earlier[each]))"""
    looked_up = by_the_page(look_up, [lookup.tables(paper, names), cases])
    for (name, given, earlier, in_full), pages in zip(cases, looked_up, strict=True):
        answers = {each: observe(value) for each, value in (earlier | {name: given}).items()}
        judges = plain(judge(paper, name, answers))
        # For a list that is in no row, the page offers to ask Python.
        is_offered = pages.pop("isPartial", False) and len(given) > 1
        assert (pages["status"] == "correct") == (judges["status"] == "correct"), (name, given)
        assert pages == judges or not in_full or is_offered, (name, given, earlier)
        assert not (is_offered and judges["status"] == "mistake"), (name, given)


@pytest.mark.parametrize("name", SETS)
def test_a_sets_table_agrees_with_the_judge(name):
    tabled = [key for key, cell in cells(name).items() if cell.kind in ("hand", "choice")]
    agree(solution(name).default_paper, tabled)


def test_the_practice_table_agrees_with_the_judge():
    paper = practice.papers()[0]
    agree(paper, list(paper.key.questions))


def test_each_practice_question_asks_for_the_result_of_its_step():
    for paper in practice.papers():
        points = paper.tables["data"]
        for step, asked in zip(steps.regression(points.x, points.y).steps, STEPS, strict=True):
            if asked:
                last = step.markdown.rpartition("&")[2]
                shown = [float(each) for each in re.findall(r"-?\d[\d.]*", last)]
                assert shown == pytest.approx(np.ravel(paper.expected[asked[0]][0].right), abs=1e-4)
