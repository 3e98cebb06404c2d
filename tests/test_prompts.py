"""Each question as a marker sees it."""

import pytest
from sets_support import ROOT, SETS, solution

from linreg_course.sets import solution_file
from linreg_course.sets.prompts import prompts

SPREAD = ROOT / "tests" / "release_1_set.md"


@pytest.mark.parametrize("name", SETS)
def test_every_question_has_its_words(name):
    found = prompts(solution(name))
    assert set(found) == set(solution(name).key.questions)
    assert len({prompt.number for prompt in found.values()}) == len(found)
    for question, prompt in found.items():
        assert all([prompt.title, prompt.text, prompt.model_answer, prompt.notes]), question
        assert prompt.notes not in prompt.text
        assert all(prompt.options.values())


def test_a_numbered_heading_gives_the_number_and_title():
    found = prompts(solution("least_squares"))
    choice, written = found["slope_reading"], found["zero_sum"]
    assert (choice.number, choice.title) == ("8", "Read the slope")
    assert choice.options["b"].startswith("Chicks") and choice.options["b"].endswith("average.")
    assert written.model_answer.startswith("Every line") and written.notes.startswith("One point")


def test_a_set_without_headings_is_numbered_in_order():
    found = prompts(solution_file.load(SPREAD))
    assert [prompt.number for prompt in found.values()] == list("12345")
    assert found["shifted"].options == {"a": "grow", "b": "stay the same"}
    assert found["sd"].text == "Find the standard deviation in code."
    assert [prompt.notes[:4] for prompt in found.values()] == ["Five", "", "", "", ""]


def test_questions_under_one_heading_get_letters(tmp_path):
    text = SPREAD.read_text("utf-8").replace("Find the sample", "## 1. Spread\n\nFind the sample")
    (tmp_path / "set.md").write_text(text.replace("Repair", "## 2. Rest\n\nRepair"), "utf-8")
    found = prompts(solution_file.load(tmp_path / "set.md"))
    assert [prompt.number for prompt in found.values()] == ["1a", "1b", "2a", "2b", "2c"]
