"""Each key against what students would type: see wrong_code/, and the guide to writing a set."""

import ast
import configparser
import contextlib
import inspect
import io
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from scipy import stats
from sets_support import FEW_IDS, MANY_IDS, ROOT, SETS, paper, solution

import linreg_helpers as lr
from linreg_check.compare import close, numbers
from linreg_check.work import Work
from linreg_course.sets import released
from linreg_course.sets.prompts import prompts

FOLDER = ROOT / "tests" / "wrong_code"
WITH_CODE = [name for name in SETS if (FOLDER / f"{name}.ini").exists()]
FAIR, HALF_RIGHT, LET = "fair: ", "half right: ", "let "
KEEP_DIGITS = re.compile(r"unrounded|round(ing)? only at the end|at least \w+ decimals", re.I)
over_many_ids = pytest.mark.parametrize(
    "ids", [FEW_IDS, pytest.param(MANY_IDS, marks=pytest.mark.full)], ids=["few", "many"]
)


def typed(name):
    parser = configparser.ConfigParser(delimiters=["="], interpolation=None)
    parser.optionxform = str
    parser.read(FOLDER / f"{name}.ini", "utf-8")
    return {question: dict(parser[question]) for question in parser.sections()}


def worked(name, student):
    """Each question, with the worked notebook's names as they stand after its answer."""
    names = {"np": np, "pd": pd, "lr": lr, "stats": stats, "work": Work(paper(name, student))}
    for cell in solution(name).source.cells:
        if cell.is_code and cell.tags in ([], ["answer"]) and not cell.alt:
            with (
                contextlib.redirect_stdout(io.StringIO()),
                warnings.catch_warnings(action="ignore"),
            ):
                exec(compile(ast.Module(cell.statements(), []), name, "exec"), names)
            pyplot.close("all")
            for question in solution(name).questions_in(cell):
                yield solution(name).key.questions[question], names


def answer(question, lines, label, names):
    """What a line gives: a value, or for a function question a function."""

    def evaluate(**arguments):
        scope = names | arguments
        for each, code in lines.items():
            if each == label:
                return eval(f"({code})", scope)
            if each.startswith(LET):
                scope[each.removeprefix(LET)] = eval(f"({code})", scope)
        raise KeyError(label)

    if question.kind != "function":
        return evaluate()
    signature = inspect.signature(names[question.name])
    return lambda *case: evaluate(**signature.bind(*case).arguments)


def test_every_released_set_has_its_wrong_code():
    assert [name for name in SETS if released.draws(name) and name not in WITH_CODE] == []


@pytest.mark.parametrize("name", WITH_CODE)
def test_each_mistake_gives_what_the_wrong_code_gives(name):
    code, used, problems = typed(name), set(), set()
    for student in FEW_IDS[:3]:
        dealt = paper(name, student)
        for question, names in worked(name, student):
            lines, expected = code.get(question.name, {}), dealt.expected[question.name]
            for case, each in zip(dealt.cases.get(question.name, [None]), expected, strict=True):
                for wrong in each.wrongs:
                    title = wrong.mistake.title
                    used.add((question.name, title))
                    if title not in lines:
                        problems.add(f"[{question.name}] needs a line for: {title}")
                        continue
                    given = answer(question, lines, title, names)
                    given = given(*case) if case else given
                    several = given if inspect.isgenerator(given) else [given]
                    if not any(close(numbers(g), numbers(wrong.value), question) for g in several):
                        problems.add(f"[{question.name}] disagrees with the key on: {title}")
    for question, lines in code.items():
        titles = [label for label in lines if not label.startswith((FAIR, HALF_RIGHT, LET))]
        problems |= {
            f"[{question}] has no mistake: {t}" for t in titles if (question, t) not in used
        }
    assert not problems, "\n".join(sorted(problems))


@pytest.mark.full
@pytest.mark.parametrize("name", WITH_CODE)
def test_a_half_right_function_is_refused(name):
    code = typed(name)
    for question, names in worked(name, ""):
        if question.kind == "function":
            lines = code.get(question.name, {})
            labels = [label for label in lines if label.startswith(HALF_RIGHT)]
            assert labels, f"[{question.name}] needs a line that starts {HALF_RIGHT!r}"
            for label in labels:
                function = answer(question, lines, label, dict(names))
                function(*paper(name, "").cases[question.name][0])  # a typo would be refused too
                for student in MANY_IDS:
                    verdict = Work(paper(name, student)).check(**{question.name: function})
                    assert verdict.status != "correct", (question.name, label, student)


@over_many_ids
@pytest.mark.parametrize("name", WITH_CODE)
def test_each_route_that_a_prompt_allows_is_accepted(name, ids):
    code = typed(name)
    routes = {q: [label for label in lines if label.startswith(FAIR)] for q, lines in code.items()}
    for student in ids:
        left = {question for question, labels in routes.items() if labels}
        for question, names in worked(name, student) if left else []:
            for label in routes.get(question.name, []):
                given = np.round(
                    answer(question, code[question.name], label, names), question.decimals
                )
                verdict = Work(paper(name, student)).check(**{question.name: given})
                assert verdict.status == "correct", (question.name, label, student)
            if not (left := left - {question.name}):
                break


@over_many_ids
@pytest.mark.parametrize("name", SETS)
def test_going_on_from_a_rounded_answer_is_accepted_unless_a_prompt_warns(name, ids):
    questions, words = solution(name).key.questions, prompts(solution(name))
    steps = [
        (question, questions[earlier])
        for question in questions.values()
        for earlier in question.needs
        if question.kind == "value"
        and earlier in questions
        and questions[earlier].decimals is not None
        and not KEEP_DIGITS.search(words[earlier].text + words[question.name].text)
    ]
    for question, earlier in steps:
        for student in ids:
            dealt = paper(name, student)
            rounded = numbers(dealt.expected[earlier.name][0].right).round(earlier.decimals)
            given = dealt.work_out(question, **{earlier.name: rounded}).right
            verdict = Work(dealt).check(**{question.name: given})
            assert verdict.status == "correct", (question.name, earlier.name, student)
