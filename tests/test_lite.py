"""Python in the browser: no work is lost, and nothing hangs in silence.

Starting Python is slow, so each of the two tests that do it follows a student a long way.
"""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from grading_support import FULL, SET, as_notebook, grade, solved
from lite_support import (
    PATIENCE,
    Host,
    download,
    editors,
    finish,
    menu,
    menu_labels,
    notice,
    running,
    shown,
    start,
    store,
    stored,
    upload,
)
from playwright.sync_api import expect
from site_support import COURSE

from linreg_course.formats import lite

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(
        not os.environ.get("PYODIDE"), reason="set PYODIDE to a folder that holds Pyodide 0.27"
    ),
]
EXERCISE = f"exercises/{SET}.ipynb"
COPY = f"exercises/{SET}-copy1.ipynb"
LESSON = "notebooks/audit.ipynb"
PYODIDE = r"/static/pyodide/"
KERNEL_SCRIPTS = r"pyodide-kernel-extension/static/(352|620|304)\."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lite")
    lite.write(COURSE, folder / "html", str(Path(os.environ["PYODIDE"]).resolve()))
    return folder


@pytest.fixture
def host(folder):
    host = Host(folder)
    yield host
    host.release.set()
    host.shutdown()


@pytest.fixture
def tab(browser, host):
    """Opens tabs of one browser profile. The test fails on any outside request."""
    context, outside = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.route(
        re.compile(r"^https?://(?!127\.0\.0\.1:)"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)

    def open_tab(path="", app="notebooks"):
        page = context.new_page()
        page.goto(host.url(app, path))
        return shown(page) if app == "notebooks" else page

    yield open_tab
    expect.set_options(timeout=None)
    context.close()
    assert outside == []


@pytest.fixture
def no_python(host):
    """For tests of files alone, which are much quicker while Python never arrives."""
    host.held = r"/pyodide\.js"  # only this, since a browser has six connections to a host


def with_first_cell(book, code):
    next(cell for cell in book["cells"] if cell["cell_type"] == "code")["source"] = code
    return book


def outputs_of(book):
    return [cell.get("outputs") for cell in book["cells"]]


def fit_a_file_of_ones_own(page, tmp_path):
    area = np.array([48.5, 72, 35.5, 91.5, 64, 56.5, 83, 41, 104.5, 67.5])
    rent = np.array([780, 1140, 640, 1420, 990, 910, 1190, 600, 1710, 960])
    towns = ["Köln", "Bonn"] * 5
    rows = [*zip(towns, area, rent, strict=True), ("", 50, 2000), ("Summe", 714, 12340)]
    lines = "\r\n".join(";".join(map(str, row)) for row in [("Stadt", "Fläche", "Miete"), *rows])
    (tmp_path / "flats.csv").write_bytes(lines.replace(".", ",").encode("cp1252"))
    upload(page, tmp_path / "flats.csv")

    book = stored(page, LESSON)
    code = "".join([cell for cell in book["cells"] if cell["cell_type"] == "code"][-1]["source"])
    code = code.replace('lr.data_path("penguins")', '"flats.csv"').replace('"species"', '"Stadt"')
    code = code.replace("body_mass_g", "Miete").replace("(1000, 10_000)", "(100, 9000)")
    code = code.replace("flipper_length_mm", "Fläche").replace("(100, 300)", "(10, 300)")
    cell, settings = page.locator(".jp-CodeCell").last, 'decimal=","'
    for advice in ['encoding="cp1252"', "skip=[13]", None]:
        editors(page).last.fill(code.replace('decimal="."', settings))
        page.keyboard.press("Control+Enter")
        if advice:
            expect(cell.locator(".jp-OutputArea")).to_contain_text(advice)
            settings += f", {advice}"
    slopes = np.linalg.lstsq(np.c_[np.ones(10), area, [1, 0] * 5], rent)[0][1:]
    expect(cell).to_contain_text(f"Fläche slope {slopes[0]:.4g}")
    expect(cell).to_contain_text(f"Stadt Köln vs Bonn slope {slopes[1]:.4g}")
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible()


def test_a_lesson_run_at_once_waits_for_python_and_then_fits_ones_own_file(host, tab, tmp_path):
    host.held = KERNEL_SCRIPTS
    page = tab(LESSON)
    before = outputs_of(download(page, tmp_path / "before.ipynb"))
    menu(page, "Run", "Run All Cells")
    expect(notice(page, "python")).to_contain_text("Python is loading")
    assert outputs_of(download(page, tmp_path / "waiting.ipynb")) == before
    host.release.set()
    outputs = finish(page, tmp_path / "lesson.ipynb")  # which allows no red box
    assert any("image/png" in output.get("data", {}) for output in outputs)
    expect(page.locator(".linreg-notices")).to_be_empty()

    cell = start(page, "for i in range(3000): print(i)\ndisplay('a')\nprint('b')\n'c'")
    expect(cell.locator(".jp-OutputArea")).to_contain_text(re.compile(r"2999\s*'a'\s*b\s.*'c'"))

    # The last cell must need nothing from the others.
    expect(start(page, "%reset -f\n6 * 7").locator(".jp-OutputArea")).to_contain_text("42")
    fit_a_file_of_ones_own(page, tmp_path)

    start(page, "import os; os.abort()")
    expect(notice(page, "python")).to_contain_text("Python stopped working")


def test_an_exercise_survives_an_outage_and_an_endless_loop(host, tab, tmp_path):
    host.held = host.refused = PYODIDE
    page = tab(EXERCISE)
    page.set_viewport_size({"width": 1280, "height": 8000})
    expect(editors(page)).to_have_count(len(solved()))
    for editor, code in zip(editors(page).all(), solved("s42"), strict=True):
        editor.fill(code)
    menu(page, "Run", "Run All Cells")
    host.release.set()
    expect(notice(page, "python")).to_contain_text("Python could not be loaded")
    expect(running(page)).to_have_count(0)
    host.refused = None
    with page.expect_navigation():
        notice(page, "python").get_by_text("Reload", exact=True).click()
    expect(editors(page).first).to_contain_text("s42")

    page.set_viewport_size({"width": 1280, "height": 800})
    start(page, "while True: print('again ' * 10)").get_by_text("The rest is not shown").wait_for()
    expect(notice(page, "python").get_by_text("Stop", exact=True)).to_be_visible()
    menu(page, "Kernel", "Interrupt Kernel")
    expect(notice(page, "stopped")).to_contain_text("run the cells from the top")

    editors(page).first.fill(solved("s42")[0])
    assert "while True" not in str(download(page, tmp_path / "at_once.ipynb"))
    menu(page, "Run", "Run All Cells")
    (tmp_path / "in").mkdir()
    assert f"{FULL} of {FULL} points" in str(finish(page, tmp_path / "in" / "s42.ipynb"))
    row = grade(tmp_path / "in", tmp_path / "out")["s42"]
    assert (row["score"], row["notebook_id"]) == (str(FULL), "s42")


@pytest.mark.parametrize(
    "refused",
    [r"pyodide\.asm\.wasm", KERNEL_SCRIPTS, "pyodide-kernel-extension/static/remoteEntry"],
    ids=["wasm", "scripts", "extension"],
)
def test_a_failed_download_of_python_is_reported(host, tab, refused):
    host.refused = refused
    page = tab(EXERCISE)
    expect(notice(page, "python")).to_contain_text("Python could not be loaded")
    editors(page).first.fill("mine = 1")
    stored(page, EXERCISE, "mine = 1")
    expect(notice(page, "python")).to_contain_text("Python could not be loaded")
    assert page.locator(".jp-Dialog select").count() == 0, "it offers an empty list of kernels"


def test_an_idle_tab_follows_the_work_of_another(tab, no_python):
    first, second = tab(EXERCISE), tab(EXERCISE)
    editors(second).first.fill("newer = 2")
    stored(second, EXERCISE, "newer = 2")
    second.close()
    expect(editors(first).first).to_have_text("newer = 2")
    editors(first).nth(1).fill("later = 3")
    assert "newer = 2" in str(stored(first, EXERCISE, "later = 3"))


def test_typing_in_a_tab_that_is_behind_keeps_both_versions(host, tab, no_python):
    page = tab(EXERCISE)
    stored(page, EXERCISE)
    editors(page).first.click()
    store(page, EXERCISE, with_first_cell(host.published(EXERCISE), "newer = 2"))
    page.keyboard.insert_text("behind")
    while not notice(page, "copy").count():
        page.keyboard.press("Space", delay=100)
    expect(editors(page).first).to_contain_text("newer = 2")
    assert "behind" in str(stored(page, COPY))
    assert "newer = 2" in str(stored(page, EXERCISE))
    with page.expect_popup() as opened:
        notice(page, "copy").get_by_text("Open it").click()
    expect(editors(opened.value).first).to_contain_text("behind")


def test_a_key_pressed_during_a_save_is_saved(tab, no_python):
    page = tab(EXERCISE)
    stored(page, EXERCISE)
    editors(page).first.fill("first")
    page.evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...given) {
        IDBObjectStore.prototype.put = put;
        document.execCommand("insertText", false, " and last");
        return put.apply(this, given);
      };
    }""")
    page.keyboard.insert_text("!")
    stored(page, EXERCISE, "and last")


def test_an_uploaded_handout_opens_and_saves_without_a_dialog(tab, no_python, tmp_path):
    (tmp_path / "week1.ipynb").write_text(as_notebook(solved()), "utf-8")
    files = tab(app="tree")
    with files.expect_file_chooser() as chooser:
        files.get_by_text("Upload", exact=True).click()
    chooser.value.set_files(tmp_path / "week1.ipynb")
    with files.expect_popup() as opened:
        files.get_by_text("week1.ipynb").dblclick()
    page = shown(opened.value)
    # A save that changed no typing, as the file list makes on the way here.
    store(page, "week1.ipynb", stored(page, "week1.ipynb"))
    editors(page).first.fill("mine = 1")
    stored(page, "week1.ipynb", "mine = 1")
    for each in (files, page):
        expect(each.locator(".jp-Dialog, [data-topic=copy], [data-topic=tabs]")).to_have_count(0)


def test_a_newer_published_notebook_is_offered(host, tab, no_python, tmp_path):
    page = tab(EXERCISE)
    editors(page).first.fill("mine = 1")
    stored(page, EXERCISE, "mine = 1")
    mended = tmp_path / "mended.ipynb"
    book = json.loads((COURSE.root / EXERCISE).read_bytes())
    mended.write_text(lite.with_edition(json.dumps(with_first_cell(book, "mended = 2"))), "utf-8")
    with page.expect_response(f"**/files/{EXERCISE}"):
        page.reload()
    download(shown(page), tmp_path / "unchanged.ipynb")
    expect(notice(page, "edition")).to_have_count(0)

    host.replaced[f"/html/lite/files/{EXERCISE}"] = mended
    page.reload()
    expect(editors(page).first).to_have_text("mine = 1")
    notice(page, "edition").get_by_text("Get the new one").click()
    expect(editors(page).first).to_have_text("mended = 2")
    assert (
        stored(page, EXERCISE, "mended = 2")["metadata"]["linreg_edition"]
        == (json.loads(mended.read_bytes())["metadata"]["linreg_edition"])
    )
    assert "mine = 1" in str(stored(page, COPY))


def test_work_saved_under_the_first_release_is_still_there(tab, no_python):
    blank = tab(app="../files/exercises")  # any page of the site that is not JupyterLite
    book = with_first_cell(json.loads((COURSE.root / EXERCISE).read_bytes()), "mine = 1")
    book["cells"][0] |= {"id": "0123456789ab", "source": "# An earlier title"}
    store(blank, EXERCISE, book)
    store(blank, "exercises/mine.csv", "town\nKöln\n", kind="file")
    page = tab(EXERCISE)
    expect(editors(page).first).to_have_text("mine = 1")
    expect(notice(page, "edition")).to_be_visible()
    expect(tab("exercises/mine.csv&factory=Editor", app="edit").get_by_text("Köln")).to_be_visible()


def test_an_uploaded_table_opens_as_text(tab, no_python, tmp_path):
    (tmp_path / "towns.csv").write_text("town\nKöln\n", "utf-8")
    upload(tab(EXERCISE), tmp_path / "towns.csv")
    expect(
        tab("exercises/towns.csv&factory=Editor", app="edit").get_by_text("Köln")
    ).to_be_visible()


def test_the_menus_have_no_dead_ends(tab, no_python):
    notebook = tab(EXERCISE)
    editors(notebook).first.fill("mine = 1")
    stored(notebook, EXERCISE, "mine = 1")
    menu(notebook, "File", "Save Notebook As…")
    notebook.locator(".jp-Dialog input").fill("exercises/spare.ipynb")
    notebook.keyboard.press("Enter")
    assert "mine = 1" in str(stored(notebook, "exercises/spare.ipynb"))

    notice(notebook, "closed").get_by_text("Open it again").click()
    expect(editors(shown(notebook)).first).to_have_text("mine = 1")
    for page in (notebook, tab(app="tree")):
        labels = menu_labels(page, "File", "New") + menu_labels(page, "View")
        assert {"Notebook", "File Browser"} <= set(labels)
        assert not re.findall(r"Console for|^Console|JupyterLab|Export", "\n".join(labels), re.M)
