"""Python in the browser."""

import json
import os

import pytest
from grading_support import FULL, SET, grade, solved
from playwright.sync_api import expect

pytestmark = pytest.mark.full
needs_pyodide = pytest.mark.skipif(
    not os.environ.get("PYODIDE"), reason="set PYODIDE to a folder that holds Pyodide 0.27"
)
MINUTES = 120_000


def open_notebook(site, visit, path):
    page = visit(f"{site.address}/lite/notebooks/index.html?path={path}")
    page.locator(".jp-CodeCell").first.wait_for(timeout=MINUTES)
    return page


def menu(page, name, item):
    page.get_by_role("menuitem", name=name, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def download(page, path):
    with page.expect_download() as started:
        page.locator(".jp-NotebookPanel-toolbar").get_by_text("Download").click()
    started.value.save_as(path)
    return json.loads(path.read_bytes())


def run_all(page, path):
    """Runs the notebook, and returns its outputs once all of them have been saved."""
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(
        state="attached", timeout=MINUTES
    )
    menu(page, "Run", "Run All Cells")
    for _ in range(60):
        page.wait_for_timeout(3000)
        cells = [cell for cell in download(page, path)["cells"] if cell["cell_type"] == "code"]
        outputs = [output for cell in cells for output in cell["outputs"]]
        assert [o["evalue"] for o in outputs if o["output_type"] == "error"] == []
        if (
            "language_info" in path.read_text("utf-8")
            and all(c["execution_count"] for c in cells if c["source"])
            and "Figure: " not in str(outputs)
        ):
            return outputs
    raise AssertionError("the notebook did not finish")


@needs_pyodide
def test_a_lesson_runs_in_the_browser(site, visit, tmp_path):
    page = open_notebook(site, visit, "notebooks/inference.ipynb")
    outputs = run_all(page, tmp_path / "lesson.ipynb")
    assert any("image/png" in output.get("data", {}) for output in outputs)


@needs_pyodide
def test_an_exercise_solved_in_the_browser_gets_full_marks(site, visit, tmp_path):
    page = open_notebook(site, visit, f"exercises/{SET}.ipynb")
    page.set_viewport_size({"width": 1280, "height": 8000})
    for editor, code in zip(
        page.locator(".jp-CodeCell .cm-content").all(), solved("s42"), strict=True
    ):
        editor.fill(code)
    page.wait_for_timeout(5000)  # for the automatic save
    page.reload()
    expect(page.locator(".jp-CodeCell").first).to_contain_text("s42", timeout=MINUTES)
    page.locator(".jp-CodeCell .cm-content").last.fill("work.summary()  # a last edit")
    assert "a last edit" in str(download(page, tmp_path / "at_once.ipynb"))
    (tmp_path / "in").mkdir()
    assert f"{FULL} of {FULL} points" in str(run_all(page, tmp_path / "in" / "s42.ipynb"))
    row = grade(tmp_path / "in", tmp_path / "out")["s42"]
    assert (row["score"], row["notebook_id"]) == (str(FULL), "s42")
