"""The data that an id yields never changes."""

import hashlib
import json

import pytest
from sets_support import FEW_IDS, MANY_IDS, ROOT, SETS, paper, solution

from linreg_check import Key, expect, recipes, wrong
from linreg_check.paper import deal
from linreg_check.work import Work
from linreg_course.sets import draws, released, solution_file

PINNED = json.loads((ROOT / "tests" / "student_data.json").read_text())
SAMPLES = {"few": [*FEW_IDS, "s1", "Zoë 42", 7], "many": MANY_IDS}


def digest(name, ids):
    found = hashlib.sha256()
    for student in ids:
        for _, table in sorted(paper(name, student).tables.items()):
            found.update(table.to_csv(float_format="%.9g", lineterminator="\n").encode())
    return found.hexdigest()[:16]


@pytest.mark.parametrize("sample", ["few", pytest.param("many", marks=pytest.mark.full)])
@pytest.mark.parametrize("name", [name for name in SETS if name in PINNED])
def test_a_released_id_keeps_its_data(name, sample):
    assert digest(name, SAMPLES[sample]) == PINNED[name][sample]


@pytest.mark.parametrize("name", [name for name in SETS if released.draws(name)])
def test_nothing_that_steers_a_released_sets_draws_has_changed(name):
    assert draws.warning(solution(name)) == ""


@pytest.mark.parametrize(
    ("old", "new", "warns"),
    [
        ("mistakes.end_points_joined(x, y),", "", True),
        ("mistakes.end_points_joined(x, y),", "mistakes.end_points_joined.gives(77),", True),
        (
            "mistakes.r_for_slope(x, y),",
            "mistakes.r_for_slope(x, y), mistakes.divides_by_n(x),",
            True,
        ),
        ("decimals=2", "decimals=3", True),
        ("return recipes.friendly", "return None if not draw else recipes.friendly", True),
        ("joined(x, y),\n    )", "joined(x, y)).also(mistakes.divides_by_n(x))", False),
        ("Find the two means.", "Find both means.", False),
    ],
)
def test_an_edit_that_could_move_one_id_is_noticed(tmp_path, old, new, warns):
    text = (ROOT / "solutions" / "least_squares.md").read_text("utf-8")
    assert old in text
    (tmp_path / "least_squares.md").write_text(text.replace(old, new, 1), "utf-8")
    assert bool(draws.warning(solution_file.load(tmp_path / "least_squares.md"))) == warns


def small_key(*late):
    key = Key(lesson="variance")

    @key.table
    def data(draw):
        return recipes.friendly_points(draw)

    @key.value(decimals=0)
    def first(data):
        steering = wrong(data.x[0] + 100, "steering", "Why.")
        return expect(data.x[0], steering).also(*(mistake(data) for mistake in late))

    return key


def test_a_late_mistake_moves_nobody_and_is_reported_only_where_it_is_clear():
    why = """
        It is
        the second."""
    key = small_key(
        lambda data: wrong(data.x[1], "late", why, section="Deviations"),
        lambda data: wrong(data.x[0] + 100, "a twin", "Why."),
        lambda data: wrong(float("nan"), "not a number", "Why."),
    )
    seen = set()
    for student in FEW_IDS:
        dealt = deal(key, "small", student)
        assert dealt.tables["data"].equals(deal(small_key(), "small", student).tables["data"])
        x = dealt.tables["data"].x
        seen.add(is_clear := abs(x[0] - x[1]) > 2)
        titles = [each.mistake.title for each in dealt.expected["first"][0].wrongs]
        assert titles == (["steering", "late"] if is_clear else ["steering"])
        if is_clear:
            message = Work(dealt).check(first=x[1]).message
            assert "It is the second. See “Deviations” in the variance lesson." in message
    assert seen == {True, False}
