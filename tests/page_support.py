"""Works a set's page as a student does."""

import os
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect
from sets_support import solution

from linreg_course.site.exercises.layout import layout

PATIENCE = 300_000  # milliseconds, for Python to load on a busy machine
needs_pyodide = pytest.mark.skipif(
    not os.environ.get("PYODIDE"), reason="set PYODIDE to a folder that holds Pyodide 0.27"
)


@cache
def cells(name, solved=False):
    return {cell.key: cell for cell in layout(solution(name), solved).cells}


def solved_sources(name):
    """The handout's cells, with the worked answers in them."""
    return {
        key: (cells(name, True)[key] if cell.questions else cell).source
        for key, cell in cells(name).items()
    }


def rounded(paper, question, value=None):
    """An answer as the texts that go in its boxes: the right one, unless another is given."""
    value = paper.expected[question][0].right if value is None else value
    return [f"{each:.{paper.key.questions[question].decimals}f}" for each in np.ravel(value)]


def answer(page, question):
    return page.locator(f"#answer-{question}")


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def type_numbers(place, *texts):
    for box, text in zip(place.locator(".numbers input").all(), texts, strict=True):
        box.fill(text)


def check_numbers(page, question, *texts):
    type_numbers(answer(page, question), *texts)
    press(answer(page, question), "Check")


def write_code(place, code):
    place.get_by_role("textbox").focus()
    place.locator(".cm-content").fill(code)


def check_code(page, question, code):
    write_code(answer(page, question), code)
    press(answer(page, question), "Check")


def says(place, words):
    expect(place).to_contain_text(words, timeout=PATIENCE, use_inner_text=True)


def stands(page, question, status):
    expect(answer(page, question)).to_have_attribute("data-status", status, timeout=PATIENCE)


def enter_id(page, student):
    page.locator(".identity").evaluate("fold => fold.open = true")
    page.get_by_label("Student id").fill(student)
    press(page, "Deal my data")
    says(page.locator(".identity summary"), f"the id {student.strip().lower()}")


def download(page, label, path):
    with page.expect_download(timeout=PATIENCE) as started:
        press(page, label)
    started.value.save_as(path)
    return path


def open_file(page, path):
    page.locator("#work-end input[type=file]").set_input_files(path)
