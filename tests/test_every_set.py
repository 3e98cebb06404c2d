"""What must hold for any exercise set. A new file in solutions/ is covered as it stands."""

import ast
import json
import re

import numpy as np
import pytest
from sets_support import FEW_IDS as IDS
from sets_support import ROOT, SETS, solution
from sets_support import paper as dealt

from linreg_check.work import Work
from linreg_course.myst import markup, typed_numbers
from linreg_course.sets.trial import verdicts

pytestmark = pytest.mark.parametrize("name", SETS)


def test_the_solution_gets_full_marks_on_any_data(name):
    questions = solution(name).key.questions
    wanted = {n: "recorded" if q.kind == "written" else "correct" for n, q in questions.items()}
    for student in IDS:
        found = verdicts(solution(name), student, solved=True)
        assert {n: verdict.status for n, verdict in found.items()} == wanted, (student, found)
        assert not any("Write it yourself" in verdict.message for verdict in found.values())


def test_the_blank_notebook_scores_nothing(name):
    for student in IDS[:5]:
        found = verdicts(solution(name), student, solved=False)
        assert set(found) == set(solution(name).key.questions)
        assert not {"correct", "recorded"} & {verdict.status for verdict in found.values()}


def test_each_mistake_is_recognised_as_itself(name):
    for student in IDS:
        paper = dealt(name, student)
        for question in paper.key.questions.values():
            for mistake, answer in mistaken_answers(paper, question):
                verdict = Work(paper).check(**{question.name: answer})
                assert (verdict.status, verdict.cause) == ("mistake", mistake.title), student


def mistaken_answers(paper, question):
    expected = paper.expected[question.name][0]
    for option, mistake in question.wrong_options.items():
        if option != expected.right:
            yield mistake, option
    for i, wrong in enumerate(expected.wrongs):
        if question.kind == "function":
            cases = zip(paper.cases[question.name], paper.expected[question.name], strict=True)
            results = {repr(case): each.wrongs[i].value for case, each in cases}
            yield wrong.mistake, lambda *case, results=results: results[repr(case)]
        elif question.decimals is None:
            yield wrong.mistake, wrong.value
        else:
            yield wrong.mistake, np.round(wrong.value, question.decimals)


def test_students_get_different_data(name):
    drawn = {str([t.to_dict() for t in dealt(name, s).tables.values()]) for s in IDS[:10]}
    assert len(drawn) == 10


def test_no_line_of_a_solution_is_in_the_exercise(name):
    book = json.loads((ROOT / "exercises" / f"{name}.ipynb").read_text("utf-8"))
    handed_out = {line.strip() for cell in book["cells"] for line in cell["source"]}
    cells = solution(name).source.cells
    given = {
        line.strip()
        for cell in cells
        if cell.is_code and cell.tags in ([], ["starter"])
        for line in cell.text.splitlines()
    }
    secret = []
    for cell in cells:
        if "answer" in cell.tags or "solution" in cell.tags:
            functions = [s for s in cell.statements() if isinstance(s, ast.FunctionDef)]
            given |= {f'"""{ast.get_docstring(function)}"""' for function in functions}
            secret += [line for line in cell.text.splitlines() if not line.startswith("def ")]
        if not cell.is_code:
            secret += "\n".join(markup.reasoning(cell.text)).splitlines()
    leaked = {line.strip() for line in secret if re.search(r"\w", line)} & handed_out - given
    assert secret
    assert leaked == set()


def test_every_checked_question_has_a_hint(name):
    questions = solution(name).key.questions.values()
    assert [q.name for q in questions if q.kind != "written" and not q.hints] == []


def test_no_decimal_is_typed_in_its_prose(name):
    assert list(typed_numbers.find(solution(name).source)) == []


def test_its_mistakes_point_at_real_sections(name):
    paper = solution(name).paper()
    missing = set()
    for question in paper.key.questions.values():
        for mistake, _ in mistaken_answers(paper, question):
            lesson = ROOT / "book" / f"{mistake.lesson}.md"
            text = lesson.read_text("utf-8") if lesson.exists() else ""
            if mistake.lesson and f"# {mistake.section}\n" not in text:
                missing.add((mistake.lesson, mistake.section))
    assert missing == set()
