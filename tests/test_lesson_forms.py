"""The short forms of a lesson: claims, cells, callouts and drawings."""

import json
from pathlib import Path

import pytest
from site_support import FRONT_MATTER, cell, linreg, tiny_course

from linreg_course.errors import CourseError
from linreg_course.lessons import drawings
from linreg_course.lessons.run import generate_notebook
from linreg_course.myst import claims, typed_numbers
from linreg_course.myst.source import parse

LESSON = """\
```{code-cell}
y = [1, 5]
```

:::{guess}
Which is larger?
:::

```{plot} Two points: the second is higher.
draw_points(y)
```

```{claims}
gap = y[1] - y[0]
assert gap > 0, "second *wins* by …"
assert gap > 0, "the second is higher"
```

Look again. The **second** wins by {eval}`gap`. That is all.
"""
DRAWINGS = """\
import math

import matplotlib.pyplot as plt

_STYLE = "o"


def _finish():
    plt.show()


def draw_points(y):
    plt.plot(y, _STYLE)
    _finish()


def draw_other():
    print(math.pi)
"""


@pytest.fixture
def lesson(tmp_path):
    tiny_course(tmp_path, LESSON)
    (tmp_path / "book/drawings").mkdir()
    (tmp_path / "book/drawings/one.py").write_text(DRAWINGS)
    return tmp_path / "book/one.md"


def source(text):
    return parse(text, Path("one.md"))


def test_a_student_can_change_the_data_and_run_to_the_end(lesson, monkeypatch):
    cells = json.loads(generate_notebook(lesson, []))["cells"]
    text = "\n".join("".join(each["source"]) for each in cells)
    assert "**Guess first**" in text and "wins by 4." in text
    assert not any(word in text for word in ("assert", "gap", "draw_other", "math"))
    code = "\n".join("".join(each["source"]) for each in cells if "outputs" in each)
    drawn = []
    monkeypatch.setattr("matplotlib.pyplot.plot", lambda y, _: drawn.append(y))
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    exec(code.replace("[1, 5]", "[5, 1]"), {})
    assert drawn == [[5, 1]]


@pytest.mark.full
def test_false_claims_name_their_sentences_in_the_build_and_in_sync(lesson):
    root = lesson.parent.parent
    assert (build := linreg(root, "build")).returncode == 0, build.stdout
    page = (root / "_build/html/book/one.html").read_text("utf-8")
    assert 'class="guess admonition"' in page and 'alt="Two points: the second is higher."' in page
    assert "draw_points" not in page
    lesson.write_text(lesson.read_text("utf-8").replace("[1, 5]", "[5, 1]"), "utf-8")
    for result in (linreg(root, "build"), linreg(root, "sync")):
        said = result.stdout.replace("WARNING: ", "")
        assert result.returncode == 1
        assert 'one.md:25: No longer true: "The second wins by …." Line 21' in said
        assert 'one.md:15: No longer true: "Two points: the second is higher."' in said


def test_a_claim_below_a_hidden_cells_value_does_not_hide_it(lesson):
    lesson.write_text(
        f"{FRONT_MATTER}It is even.\n```{{hidden}}\nn = 6\nn * 7\nassert n, 'even'\n```"
    )
    (output,) = json.loads(generate_notebook(lesson, []))["cells"][-1]["outputs"]
    assert "".join(output["data"]["text/plain"]) == "42"


def test_a_students_cell_cannot_lean_on_the_claims(lesson):
    lesson.write_text(f"{FRONT_MATTER}```{{claims}}\nn = 2\n```\n{cell('print(n)')}")
    with pytest.raises(CourseError, match=r"one.md:10: this cell uses `n` from the claims"):
        generate_notebook(lesson, [])


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("assert True", "Quote the words"),
        ("assert True, 'It falls'", "words that the lesson lacks"),
        ("assert True, 'rises'", "on lines 1, 4"),
        ("assert True, 'rises, as the mean does'", None),
    ],
)
def test_a_claim_points_to_one_sentence(claim, fault):
    text = f"It rises,\nas [the mean](mean.md) does.\n\nAll rises.\n```{{claims}}\n{claim}\n```"
    found = [(line, fault in what) for line, what in claims.misquoted(source(text))]
    assert found == ([(6, True)] if fault else [])


@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("é = 'é'; assert é\nassert (\n    é\n)  # why\nb = 1", "é = 'é'; pass\nb = 1"),
        ("for a in b:\n    assert a\n    assert not a", "for a in b:\n    pass"),
        ("for a in b:\n    c = a\n    assert a", "for a in b:\n    c = a"),
    ],
)
def test_a_tagged_cell_loses_its_asserts_and_a_visible_one_keeps_them(code, left):
    tagged, visible = source(cell(code, "remove-input") + cell(code)).cells
    assert (claims.removed(tagged), claims.removed(visible)) == (left, code)
    assert not list(claims.misquoted(source(cell(code, "remove-input"))))


@pytest.mark.parametrize(
    ("fence", "fault"),
    [("{plot}", "describe"), ("{plot} A.\n:code: open", "not open"), ("{hidden} a", "nothing")],
)
def test_a_malformed_cell_is_refused_with_its_line(fence, fault):
    with pytest.raises(CourseError, match=f"one.md:2: .*{fault}"):
        source(f"Text.\n```{fence}\na = 1\n```")


def test_a_drawing_holds_no_claim(lesson):
    drawings.file_of(lesson).write_text("def draw_a():\n    assert False\n")
    with pytest.raises(CourseError, match=r"one\.py:2: move this claim"):
        drawings.prepend(lesson, "draw_a()")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Of 1,234 cars, 38% or $n = 57$ are 12th.", ["1234", "38%", "57", "12"]),
        ("Allow 35 minutes for 7 points, 95% and `x[40]`.\n\n12. Twelfth", []),
        (cell("n = 20_000") + cell("m = 30", "remove-input") + "20,000 and 30", ["30"]),
        ("All 42 cars.\n```{claims}\nassert n == 42, 'All 42 cars'\n```", []),
    ],
)
def test_typed_whole_numbers(text, found):
    checked = source(f"---\nlesson_format: 2\n---\n{text}")
    assert [number for _, number in typed_numbers.find(checked)] == found
    assert not list(typed_numbers.find(source(text)))
