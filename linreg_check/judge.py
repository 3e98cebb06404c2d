"""The one judge. `check` and the grader both call it, and it never reveals the answer."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from linreg_helpers.inputs import Floats

from .answer import Answer
from .compare import close, is_rounded_fairly, numbers
from .diagnosis import explain
from .diagnosis.carried import inherited, step
from .key import Expected, Question
from .mistake import Wrong
from .paper import Paper
from .verdict import ROUNDED, Finding, Verdict

CORRECT = Finding("correct", "That is right.")


def judge(paper: Paper, name: str, answers: Mapping[str, Answer], exam: bool = False) -> Verdict:
    """Judge the answer called `name`. The others show whether it follows from an earlier one.

    In an exam nobody is told to mend an answer, so what is plainly right in another form counts.
    """
    question, answer = paper.key.questions[name], answers[name]
    with np.errstate(all="ignore"):
        if exam and _is_plainly_right(paper, question, answer):
            finding = CORRECT
        elif slip := paper.wanted(name).slip(answer):
            finding = slip
        elif question.kind == "written":
            finding = Finding("recorded", "A person will read and mark this answer.")
        elif question.kind == "choice":
            finding = _choice(paper, question, answer)
        elif question.kind == "function":
            finding = _function(paper, question, answer)
        else:
            finding = _value(paper, question, answers)
    return Verdict(name, *finding)


def shortcuts(question: Question, answer: Answer) -> list[str]:
    """The library calls that do the work which the question asked the student to write."""
    return sorted(set(answer.uses) & set(question.without))


def _is_plainly_right(paper: Paper, question: Question, answer: Answer) -> bool:
    expected = paper.expected[question.name]
    if question.kind not in ("value", "function") or len(answer.results) != len(expected):
        return False
    for result, case in zip(answer.results, expected, strict=True):
        if result.form not in ("numbers", "text"):
            return False
        try:
            given = numbers(float(result.value) if result.form == "text" else result.value)
        except ValueError:
            return False
        right, wrongs = numbers(case.right), [numbers(wrong.value) for wrong in case.wrongs]
        if not (close(given, right, question) or is_rounded_fairly(given, right, wrongs, question)):
            return False
    return True


def _choice(paper: Paper, question: Question, answer: Answer) -> Finding:
    chosen = paper.wanted(question.name).chosen(answer)
    if chosen == str(paper.expected[question.name][0].right).lower():
        return CORRECT
    mistake = question.wrong_options[chosen]
    return Finding("mistake", mistake.explanation, mistake.title)


def _function(paper: Paper, question: Question, answer: Answer) -> Finding:
    expected: list[Expected] = paper.expected[question.name]
    results = [numbers(call.value) for call in answer.calls]

    def agrees(targets: list[Any]) -> list[bool]:
        return [close(r, numbers(t), question) for r, t in zip(results, targets, strict=True)]

    passed = agrees([case.right for case in expected])
    if all(passed):
        if used := shortcuts(question, answer):
            nudge = f"The results are right, but `{used[0]}` does the work. Write it yourself."
            return Finding("correct", nudge)
        return CORRECT
    for i, wrong in enumerate(expected[0].wrongs):
        if all(agrees([case.wrongs[i].value for case in expected])):
            return _recognised(wrong, "Your function returns")
    if all(np.array_equal(result, results[0]) for result in results):
        message = (
            "Your function returns the same result whatever it is given. Work from its arguments, "
            "not from typed numbers or the notebook's own variables."
        )
        return Finding("wrong", message, "ignoring the arguments")
    miss = paper.wanted(question.name).wrong_shape(answer) or explain(paper, question, answer)
    trials = f"It passed {sum(passed)} of {len(passed)} trials on new data."
    return miss._replace(message=f"{trials} {miss.message}")


def _value(paper: Paper, question: Question, answers: Mapping[str, Answer]) -> Finding:
    answer, (expected,) = answers[question.name], paper.expected[question.name]
    given, right = numbers(answer.value), numbers(expected.right)
    if any(close(given, numbers(fair), question) for fair in (right, *expected.accepted)):
        return CORRECT
    if finding := _follows_from_own_values(paper, question, given, answers):
        return finding
    for wrong in expected.wrongs:
        if close(given, numbers(wrong.value), question):
            return _recognised(wrong, "This is")
    for source, wrong in inherited(paper, question):
        if close(given, numbers(wrong.value), question):
            opening = f"Did you start from a wrong `{source}`? Your answer follows from"
            return _recognised(wrong, opening)
    return paper.wanted(question.name).wrong_shape(answer) or explain(paper, question, answer)


def _follows_from_own_values(
    paper: Paper, question: Question, given: Floats, answers: Mapping[str, Answer]
) -> Finding | None:
    own = {
        name: numbers(answers[name].value)[()]
        for name in question.needs
        if name in answers and answers[name].form == "numbers"
    }
    result = step(paper, question, own) if own else None
    if result is None or not close(given, result, question):
        return None
    for name in own:
        earlier = judge(paper, name, answers)
        if earlier.status != "correct":
            message = f"This step is right, but it starts from your `{name}`, which is not."
            if earlier.status == "mistake" and not earlier.follows:
                message += f" That came from {earlier.cause}."
            message += f" Mend `{name}` first."
            return Finding("mistake", message, f"carrying on from {name}", follows=True)
    message = (
        f"The method is right, but `{next(iter(own))}` was rounded too early. "
        "Carry more of its digits, and round only at the end."
    )
    return Finding("wrong", message, ROUNDED, follows=True)


def _recognised(wrong: Wrong, opening: str) -> Finding:
    mistake = wrong.mistake
    message = f"{opening} what {mistake.title} gives. {mistake.explanation}"
    return Finding("mistake", message, mistake.title)
