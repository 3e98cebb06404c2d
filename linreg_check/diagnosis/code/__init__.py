"""Find the one edit that mends the student's own code."""

from dataclasses import replace

from ...answer import Answer
from ...paper import Paper
from ...verdict import UNRECOGNISED, Verdict
from ...wanted import ERROR
from .. import values
from ..guess import SOMETHING_ELSE
from ..problem import Problem
from . import signs
from .program import Notebook
from .search import mend

__all__ = ["Notebook", "pinpointed"]

# These say what is wrong but not where, so they stand, and the place is added.
SYMPTOMS = {values.SOME_ITEMS, values.SHIFTED, values.SCALED, values.WIDTH, values.CENTRE}
SYMPTOMS |= {UNRECOGNISED, ERROR, "wrong shape", "NaN", "ignoring the arguments"}


def pinpointed(
    verdict: Verdict, paper: Paper, answer: Answer, notebook: Notebook, seconds: float
) -> Verdict:
    """The verdict, with the place and the kind of the slip if an edit finds them in time."""
    problem = Problem(paper, paper.key.questions[verdict.question])
    is_symptom = verdict.cause in SYMPTOMS
    # A sum by hand is meant to be made of typed numbers, so it cannot follow the data.
    is_unexplained, sign = verdict.cause == UNRECOGNISED and not problem.is_by_hand, None
    if is_unexplained and problem.question.kind == "function":
        sign = signs.in_function(notebook.source.source, notebook.names)
    found = (
        mend(problem, answer, notebook, seconds, is_symptom, is_unexplained and not sign) or sign
    )
    if not found:
        return verdict
    stands = verdict.cause != UNRECOGNISED and (is_symptom or verdict.cause == SOMETHING_ELSE)
    message = f"{verdict.message}\n{found.message}" if stands else found.message
    return replace(verdict, message=message, cause=ERROR if verdict.cause == ERROR else found.cause)
