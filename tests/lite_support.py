"""A JupyterLite site whose network can be made to fail, and a student's actions on it."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

PATIENCE = 90_000  # milliseconds


class Host(ThreadingHTTPServer):
    """Serves a folder. Requests that match `refused` get a 503, and `held` wait for `release`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.folder = folder
        self.refused = self.held = None
        self.release = threading.Event()
        self.replaced = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def url(self, page, path=""):
        address = f"http://127.0.0.1:{self.server_port}/html/lite/{page}/index.html"
        return f"{address}?path={path}" if path else address

    def published(self, path):
        return json.loads((self.folder / "html/lite/files" / path).read_bytes())


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        host = self.server
        if host.held and re.search(host.held, self.path):
            host.release.wait()
        if host.refused and re.search(host.refused, self.path):
            return self.send_error(503)
        return super().send_head()

    def translate_path(self, path):
        return str(self.server.replaced.get(path) or super().translate_path(path))

    def log_message(self, *_):
        pass


def shown(page):
    # Until the file arrives, a spinner covers one empty cell, and a test could type into that.
    page.locator(".jp-NotebookPanel:not(:has(> .jp-Spinner)) .jp-CodeCell").first.wait_for()
    return page


def editors(page):
    return page.locator(".jp-CodeCell .cm-content")


def running(page):
    return page.locator(".jp-InputPrompt", has_text="*")


def notice(page, topic):
    return page.locator(f".linreg-notices [data-topic={topic}]")


def menu(page, name, item):
    page.get_by_role("menuitem", name=name, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def menu_labels(page, name, submenu=None):
    page.get_by_role("menuitem", name=name, exact=True).click()
    if submenu:
        page.locator(".lm-Menu").get_by_text(submenu, exact=True).click()
    expect(page.locator(".lm-Menu")).to_have_count(2 if submenu else 1)
    labels = page.locator(".lm-Menu-itemLabel:visible").all_inner_texts()
    page.mouse.click(900, 700)
    return labels


def toolbar(page, label):
    page.locator(".jp-NotebookPanel-toolbar").get_by_text(label).click()


def download(page, path):
    with page.expect_download() as started:
        toolbar(page, "Download")
    started.value.save_as(path)
    return json.loads(path.read_bytes())


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        toolbar(page, "Upload")
    chooser.value.set_files(path)
    expect(notice(page, "upload")).to_contain_text(f'beside this notebook: "{path.name}"')


def start(page, code):
    """Runs code in the first cell, and returns that cell."""
    editors(page).first.fill(code)
    page.keyboard.press("Control+Enter")
    return page.locator(".jp-CodeCell").first


def finish(page, path):
    """Waits for Run All to end, and returns the outputs in the notebook's download."""
    # The kernel's status is no guide: it reads idle before it starts, and between cells.
    expect(running(page).first).to_be_attached()
    expect(running(page)).to_have_count(0)
    cells = [cell for cell in download(page, path)["cells"] if cell["cell_type"] == "code"]
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    counts = [cell["execution_count"] for cell in cells if cell["source"]]
    assert counts == list(range(1, len(counts) + 1))
    return outputs


# The browser's store, by the names that release 1.0.0 used.
_WITH_FILES = """([path, file]) => new Promise((resolve, reject) => {
  const opening = indexedDB.open("JupyterLite Storage - /html/lite/");
  opening.onerror = reject;
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  opening.onsuccess = () => {
    const change = opening.result.transaction("files", "readwrite");
    const files = change.objectStore("files");
    const request = file ? files.put(file, path) : files.get(path);
    change.oncomplete = () => resolve(request.result ?? null, opening.result.close());
  };
})"""


def store(page, path, content, kind="notebook"):
    """Saves a file as release 1.0.0 did, without any open tab's knowing."""
    file = {
        "name": path.rpartition("/")[2],
        "path": path,
        "type": kind,
        "format": "json" if kind == "notebook" else "text",
        "mimetype": None,
        "content": content,
        "size": len(str(content)),
        "writable": True,
        "created": "2026-01-01T00:00:00.000Z",
        "last_modified": page.evaluate("new Date(Date.now() + 1000).toISOString()"),
    }
    page.evaluate(_WITH_FILES, [path, file])


def stored(page, path, containing=""):
    """A stored file's content, once it holds the given text."""
    for _ in range(PATIENCE // 200):
        file = page.evaluate(_WITH_FILES, [path, None])
        if file and containing in str(file["content"]):
            return file["content"]
        page.wait_for_timeout(200)
    raise AssertionError(f"{path} was never saved with {containing!r}")
