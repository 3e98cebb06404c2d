import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import engines
import pytest
from filelock import FileLock
from site_support import copy_course, linreg

from linreg_course.commands.serve import server
from linreg_course.formats import pdf


@dataclass
class Site:
    folder: Path
    address: str  # under a sub-path, as on GitHub Pages

    def url(self, page):
        return f"{self.address}/{page}.html"


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The whole site, built once. The full run adds the PDF and any local Pyodide."""
    if prebuilt := os.environ.get("LINREG_SITE"):
        folder = Path(prebuilt)
    else:
        options = ["--slides"]
        if request.config.option.markexpr == "full":
            options += ["--pdf"] * bool(pdf.find_browser())
            options += ["--pyodide", pyodide] if (pyodide := os.environ.get("PYODIDE")) else []
        own = tmp_path_factory.getbasetemp()
        root = (own.parent if hasattr(request.config, "workerinput") else own) / "course"
        with FileLock(root.with_suffix(".lock")):  # the first worker builds it for all
            if not root.exists():
                root.mkdir()
                run = linreg(copy_course(root), "build", *options, GITHUB_REPOSITORY="owner/course")
                (root / "failure").write_text(run.stdout if run.returncode else "", "utf-8")
        assert (root / "failure").read_text("utf-8") == ""
        folder = root / "_build" / "html"
    running = server(folder.parent, 0)
    yield Site(folder, f"http://127.0.0.1:{running.server_port}/{folder.name}")
    running.shutdown()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if not (path := pdf.find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(path), args=pdf.QUIET_FLAGS)


@pytest.fixture(scope="module", params=engines.ENGINES)
def engine(request):
    """Each of the three engines in turn, as an `engines.Browser` that a module's tests share."""
    if programs := engines.missing(request.param):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not on PATH: {programs}")
    with engines.started(request.param) as window:
        yield window


@pytest.fixture
def visit(browser, site):
    """Opens pages. The test fails on any script error, failed request or outside request."""
    faults, contexts = [], []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(url, width=1280, height=800, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.route(lambda address: not address.startswith(("http://127.0.0.1:", "file:")), block)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        if "/lite/" not in url:  # JupyterLite probes for files that need not exist
            page.on("response", lambda r: r.status >= 400 and faults.append(f"missing: {r.url}"))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def term(tmp_path, capsys):
    from grading_support import Term

    return Term(tmp_path, capsys)
