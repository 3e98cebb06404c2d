"""`linreg mark`, behind the page: who gets in, what is listed, and what reaches the grades."""

import html
import re
import shutil
import socket

import pytest
from grading_support import CANVAS, rows
from marking_support import Class, Marker, answer

from linreg_course.cli import main
from linreg_course.grading import decisions, record
from linreg_course.grading.flags import Reason
from linreg_course.marking import advice


@pytest.fixture
def group(tmp_path, capsys):
    made = Class(tmp_path, capsys)
    made.hand_in(s1="One.", s2="Two.", s3="Three.")
    return made


def scores(group, column="written"):
    return {row["student"]: row[column] for row in rows(group.out / "scores.csv")}


def test_only_the_printed_address_gets_in(group):
    marker = Marker(group.out)
    case, stranger = marker.cases()["s1"], marker.client.application.test_client()
    inside = ["", "piles", f"cases/{case['id']}", "static/marking.js"]
    for path in ["/", "/?key=wrong", "/?key=é", *(f"{marker.access.path}/{p}" for p in inside)]:
        refused = stranger.get(marker.origin + path)
        assert refused.status_code == 403
        assert marker.access.path not in refused.text + str(refused.headers)
    assert [marker.get(path).status_code for path in inside] == [200] * 4
    cookie = stranger.get(marker.access.address).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and f"Path={marker.access.path}" in cookie


def test_another_site_can_neither_read_nor_mark(group):
    marker = Marker(group.out)
    case = marker.cases()["s1"]
    renamed = marker.access.address.replace("127.0.0.1", "other.example")
    assert marker.client.get(renamed).status_code == 403
    assert marker.get("piles", Origin="http://other.example").status_code == 403
    for headers in [{"Origin": "http://127.0.0.1:9"}, {"Origin": "null"}, {"Accept": "*/*"}]:
        assert marker.give(case, 2, **headers).status_code == 403
    assert decisions.read(group.out) == []


def test_a_bad_mark_is_refused_with_its_cause(group):
    marker = Marker(group.out)
    case = marker.cases()["s1"]
    assert "from 0 to 2" in marker.give(case, 2.5).text
    assert "from 0 to 2" in marker.give(case, -1).text
    assert marker.give(case, "two").status_code == 400
    assert "Reload" in marker.give(case | {"id": "gone"}, 1).text
    assert decisions.read(group.out) == []


def test_the_command_names_what_is_wrong(group, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for words, said in [
            ([group.root / "typo"], "Nothing has been graded"),
            ([group.out, "--share", "3/2"], "as in 1/2"),
            ([group.out, "--share", "half"], "as in 1/2"),
            ([group.out, "--port", taken.getsockname()[1]], "--port"),
        ]:
            assert main(["mark", *map(str, words)]) == 1
            assert said in capsys.readouterr().err
    assert not (group.root / "typo").exists()


def test_marks_typed_in_the_sheet_are_neither_lost_nor_overridden(group):
    group.type_in("s1", mark="1.5")
    marker = Marker(group.out)
    cases = marker.cases()
    assert cases["s1"]["points"] == 1.5
    group.type_in("s2", mark="0")  # while the page is open
    group.type_in("s3", mark="1")
    marker.give(cases["s2"], 2)
    marker.finish()
    assert scores(group) == {"s1": "1.5", "s2": "", "s3": "1"}
    assert sorted(mark["points"] for mark in marker.cases()["s2"]["marks"]) == [0, 2]


def test_finishing_keeps_what_was_graded_meanwhile_and_a_changed_answer_comes_up_again(group):
    marker = Marker(group.out)
    cases = marker.cases()
    marker.give(cases["s1"], 2)
    group.hand_in(s2="Two, mended.", s4="Late.")
    marker.give(cases["s2"], 1)  # on the wording that the page still shows
    marker.finish()
    cases = marker.cases()
    assert [cases[who]["points"] for who in ["s1", "s2", "s4"]] == [2, None, None]
    assert cases["s2"]["marks"][0]["points"] == 1
    marker.give(cases["s2"], 1)
    marker.finish()
    assert set(scores(group, "status").values()) == {"graded"}


def test_finishing_during_another_command_says_so_and_marking_goes_on(group):
    marker = Marker(group.out)
    with record.locked(group.out):
        assert "Another linreg command" in marker.post("finish", {}).text
        assert marker.give(marker.cases()["s1"], 2).status_code == 200
    marker.finish()
    assert scores(group)["s1"] == "2"


def test_two_shares_cover_the_class_once_and_merge_by_copying_a_file(group):
    texts = {f"t{n}": f"Answer{' ' * (1 + n // 8)}{n % 8}." for n in range(16)}
    group.hand_in(**texts)
    copies = [shutil.copytree(group.out, group.root / name) for name in "ab"]
    ann, bo = Marker(copies[0], "ann", "1/2"), Marker(copies[1], "bo", "2/2")
    hers, his = ann.cases(), bo.cases()
    assert hers and his and sorted([*hers, *his]) == sorted([*texts, "s1", "s2", "s3"])
    assert all((f"t{n}" in hers) == (f"t{n + 8}" in hers) for n in range(8))
    for marker, cases, points in [(ann, hers, 1), (bo, his, 2)]:
        for case in cases.values():
            marker.give(case, points)
    both = next(iter(hers))
    overlapping = Marker(copies[1], "bo")
    overlapping.give(overlapping.cases()[both], 0)
    for copy in copies:
        (file,) = (copy / "marks").iterdir()
        (group.out / "marks").mkdir(exist_ok=True)
        shutil.copy(file, group.out / "marks")

    lead = Marker(group.out, "lead", "2/2")  # a disagreement is in every share
    disputed = lead.cases()[both]
    assert disputed["isDisputed"] and scores(group, "status")[both] == "review"
    lead.give(disputed, 0.5)
    lead.finish()
    assert scores(group) == dict.fromkeys(hers, "1") | dict.fromkeys(his, "2") | {both: "0.5"}


def test_blank_dropped_and_adjusted_answers_need_no_mark(group):
    group.hand_in(s4="...")
    group.adjust('[[points]]\nstudent = "s1"\nquestion = "why"\npoints = 1\nreason = "Oral"')
    assert list(Marker(group.out).cases()) == ["s2", "s3"]
    group.adjust('[[drop]]\nquestion = "why"\nreason = "Unclear"')
    assert Marker(group.out).cases() == {}


def test_a_settled_reason_can_be_revisited_and_lasts_until_the_file_changes(group):
    group.grade({"s4.ipynb": answer("s4", "Four.", "sum(work.data.x)")})
    marker = Marker(group.out)
    marker.give(marker.cases("")["s4"], 1)
    marker.finish()
    assert (scores(group, "status")["s4"], scores(group, "score")["s4"]) == ("graded", "1")
    assert Marker(group.out).cases("")["s4"]["points"] == 1
    group.grade({"s4.ipynb": answer("s4", "Four.", "max(work.data.x)")})
    assert Marker(group.out).cases("")["s4"]["points"] is None


def test_a_kept_cell_and_a_file_with_no_row_are_settled_too(term):
    term.start()
    stray = term.root / "in1" / "eena_11_901_hw.ipynb"
    text = stray.read_text("utf-8").replace("s1", "s9")
    export = CANVAS.replace('"Two, B",12,s2,A,11,,', '"Two, B",12,s2,A,11,3,')
    term.grade({"who [1].ipynb": text}, export + '"Four, D",14,s4,A,11,,40\n')
    marker = Marker(term.out)
    cards = marker.get("piles").json["piles"][-1]["cards"]
    by_button = {card["settling"]: card["cases"][0] for card in cards}
    marker.give(by_button["Leave the cell"], 1)
    evidence = marker.get(f"cases/{by_button['Leave it with no grade']['id']}").json["evidence"]
    lines = html.unescape(re.search(r'class="paste">(.*?)</pre>', evidence, re.S)[1])
    (term.out / "adjustments.toml").write_text(lines.replace("THEIR ID", "s4"), "utf-8")
    marker.finish()
    assert scores(term, "status")["12"] == "graded"
    assert scores(term, "file")["14"] == "who [1].ipynb"


def test_marking_does_not_undo_replace(term):
    term.start()
    term.grade(None, CANVAS.replace("s2,A,11,,", "s2,A,11,3,"), "--replace")
    Marker(term.out)
    assert term.cells()[1] == "19.56"


def test_every_reason_that_is_reviewed_has_advice():
    elsewhere = {Reason.CHANGED, Reason.RESCUED, Reason.RESUBMITTED}
    assert set(advice.WHAT_TO_DO) == set(Reason) - elsewhere
