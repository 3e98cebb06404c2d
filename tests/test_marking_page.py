"""The marking page, in Chromium."""

import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from grading_support import rows
from marking_support import Class, answer, command
from playwright.sync_api import expect
from selenium.webdriver import Keys
from werkzeug.serving import make_server

from linreg_course.grading import decisions
from linreg_course.marking import server
from linreg_course.marking.access import HOST, Access
from linreg_course.marking.desk import Desk
from linreg_course.marking.share import Share

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> & $x$'


@pytest.fixture
def group(tmp_path, capsys):
    return Class(tmp_path, capsys)


@pytest.fixture
def page(browser):
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []
    opened = context.new_page()
    opened.on("pageerror", lambda error: faults.append(error))
    yield opened
    context.close()
    assert faults == []


@pytest.fixture
def start(page, group):
    """Serves the folder from this process, which is quicker than the command."""
    running = []

    def serve():
        running.append(served := make_server(HOST, 0, None, threaded=True))
        access = Access(served.server_port)
        served.app = server.application(Desk(group.out, "ann", Share()), access)
        threading.Thread(target=served.serve_forever, args=[0.02], daemon=True).start()
        page.goto(access.address)
        page.wait_for_selector("#card")

    yield serve
    for served in running:
        served.shutdown()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def finished(page, group):
    page.click("#finish")
    expect(page.locator("#news h2")).to_have_text("The grades are up to date", timeout=60_000)
    press(page, "Escape")
    return {r["student"]: (r["mark"], r["comment"]) for r in rows(group.out / "written.csv")}


@pytest.mark.full
def test_250_answers_take_one_key_each_and_reach_the_scores_on_exit(page, group):
    texts = {f"s{n:03}": f"Answer {n}." for n in range(250)}
    group.hand_in(**texts)
    keys = {"0": "0", "Shift+Digit0": "0.5", "1": "1", "Shift+Digit1": "1.5", "2": "2"}
    pressed = list(keys) * 50
    with command(group.out, "--as", "Ann") as (process, address):
        page.goto(address)
        assert "key=" not in page.url
        expect(page.locator("#answer")).to_have_text("Answer 0.", timeout=60_000)
        press(page, *pressed)
        expect(page.locator("#rest h2")).to_have_text("Nothing is left to mark")
        expect(page.locator("#saving")).to_have_text("All saved", timeout=60_000)
        assert len(decisions.read(group.out)) == 250
        process.terminate()
        assert "250 graded" in process.communicate()[0] and process.returncode == 0
    written = {row["student"]: row["written"] for row in rows(group.out / "scores.csv")}
    assert written == {who: keys[key] for who, key in zip(texts, pressed, strict=True)}


def test_an_answer_stands_beside_its_guide_and_its_students_own_numbers(page, group, start):
    group.hand_in(s1=MARKUP, s2="Two.")
    start()
    assert page.inner_text("#answer") == MARKUP
    for words in ["balance point", "The deviations cancel.", "One point for deviations"]:
        expect(page.locator("#guide")).to_contain_text(words)
    seen = []
    for student in ["s1", "s2"]:
        expect(page.locator("#numbers h2")).to_contain_text(student)
        seen.append([int(x) for x in page.locator(".data td").all_inner_texts()])
        assert page.locator(".values td").first.inner_text() == str(sum(seen[-1]))
        press(page, "ArrowRight")
    assert seen[0] != seen[1]


def test_comments_are_reused_and_any_mark_can_be_revisited(page, group, start):
    group.hand_in(s1="One.", s2="Two.", s3="Three.", s4="Four.")
    start()
    press(page, "c")
    page.keyboard.type("Say 2 <b>things</b>.")
    press(page, "Enter", "1", "q", "7", "Control+1", "0", "z")
    expect(page.locator("#notices")).to_contain_text("Marked 0 of 2")
    press(page, "f", "m")
    page.keyboard.type("0.25")
    press(page, "Enter", "2", "z", "x", "s")
    page.keyboard.type("s3")
    press(page, "Enter", "q")  # on a marked answer, a comment is saved by itself
    said = "Say 2 <b>things</b>."
    marks = {"s1": ("1", said), "s2": ("2", said), "s3": ("0.25", said), "s4": ("", "")}
    assert finished(page, group) == marks
    page.reload()
    expect(page.locator("#who")).to_have_text("s4")
    expect(page.locator("#phrases span")).to_have_text([said])


def test_a_key_held_down_or_a_double_click_marks_once(page, group, start):
    group.hand_in(s1="One.", s2="Two.", s3="Three.")
    start()
    for _ in range(3):
        page.keyboard.down("2")
    page.locator("#marks button").first.dblclick()
    press(page, "Space")
    assert finished(page, group) == {"s1": ("2", ""), "s2": ("0", ""), "s3": ("", "")}


def test_copies_take_one_key_unless_one_is_set_apart(page, group, start):
    group.hand_in(s1="It is 4.", s2="So.", s3="It  is\n4.", s4="So.", s5="So.")
    start()
    expect(page.locator("#who")).to_contain_text("2 copies")
    page.get_by_label("Mark s3").uncheck()
    press(page, "2")
    expect(page.locator("#numbers h2")).to_contain_text("s3")
    press(page, "0", "1")
    assert [mark for mark, _ in finished(page, group).values()] == ["2", "1", "0", "1", "1"]


def test_a_failed_save_stops_the_marking_until_it_is_saved(page, group, start):
    group.hand_in(s1="One.", s2="Two.")
    start()
    (obstacle := group.out / "marks").write_text("a file where the folder belongs")
    press(page, "2")
    expect(page.get_by_role("alert")).to_contain_text("1 mark not saved")
    press(page, "0")
    expect(page.locator("#who")).to_have_text("s2")
    obstacle.unlink()
    page.click("#retry")
    expect(page.locator("#saving")).to_have_text("All saved")
    page.context.set_offline(True)
    press(page, "1")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    assert finished(page, group) == {"s1": ("2", ""), "s2": ("1", "")}


@pytest.mark.full
def test_marking_works_in_every_engine(engine, group):
    group.hand_in(s1="One.", s2="Two.")
    with command(group.out) as (_, address):
        engine.open(address)
        engine.find("#numbers h2", "s1")
        engine.press("c", "Why?", Keys.ENTER, "1", "q", "2")
        engine.find("#rest h2", "Nothing is left")
        engine.press(Keys.ENTER)
        engine.find("#news h2", "up to date")
    marks = [(row["mark"], row["comment"]) for row in rows(group.out / "written.csv")]
    assert marks == [("1", "Why?"), ("2", "Why?")]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_dispute_and_the_review_list_are_settled_accessibly(page, group, start, scheme):
    def check():
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []

    code = f"sum(work.data.x)  # {MARKUP}"
    group.grade({"s1.ipynb": answer("s1", "So.", code), "s2.ipynb": answer("s1", "So.")})
    for name, points in [("bo", 0), ("cy", 2)]:
        desk = Desk(group.out, name, Share())
        desk.save([server.Mark(desk.lay_out()[0][0].cards[0][0].id, points, "Why?", [])])
    page.emulate_media(color_scheme=scheme)
    start()
    expect(page.locator("#notices")).to_contain_text("Markers differ")
    expect(page.locator("#notices li")).to_contain_text(["gave 0: Why?", "gave 2: Why?"])
    expect(page.locator("#numbers h2")).to_be_visible()
    check()
    press(page, "1", "2", "Enter")  # the stray key falls between the piles
    expect(page.locator("#evidence")).to_contain_text("What to do")
    expect(page.locator("#evidence")).to_contain_text(code)
    check()
    press(page, "1")
    for student in ["s1", "s2"]:
        expect(page.locator(".paste")).to_contain_text(f'student = "{student}"')
        press(page, "1")  # a mark is no answer to this
        expect(page.locator("#said")).to_contain_text("Press F")
        press(page, "f")
    press(page, "?")
    check()
    press(page, "Escape")
    finished(page, group)
    graded = [(r["status"], r["total"]) for r in rows(group.out / "scores.csv")]
    assert graded == [("graded", "2"), ("graded", "1")]
