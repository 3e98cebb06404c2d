"""`linreg serve`: the site on this machine, rebuilt when a source changes."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import watchfiles

from ..course import Course
from ..errors import CourseError
from .sync import sync_exercises

SOURCES = ["book", "solutions", "linreg_helpers", "linreg_check", "_config.yml", "_toc.yml"]


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def send_head(self):  # type: ignore[no-untyped-def]
        del self.headers["If-Modified-Since"]  # it counts whole seconds, and can miss a rebuild
        return super().send_head()

    def log_message(self, *_: object) -> None:
        pass


def server(site: Path, port: int) -> ThreadingHTTPServer:
    """A running server for a folder, on loopback only."""
    try:
        running = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(site)))
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"Cannot serve on port {port} ({error}). Choose another with --port."
        ) from None
    threading.Thread(target=running.serve_forever, daemon=True).start()
    return running


def run(port: int, solutions: bool) -> None:
    course, build_options = Course.here(), ["--solutions"] if solutions else []
    address = f"http://127.0.0.1:{server(course.root / '_build' / 'html', port).server_port}/"
    watched = [path for name in SOURCES if (path := course.root / name).exists()]
    built_once = False
    # The first, empty change starts the first build, with the watch already running.
    keys = course.root / "linreg_check" / "keys"  # these are written below, not edited
    edits = watchfiles.DefaultFilter(ignore_paths=[keys])
    for changes in watchfiles.watch(
        *watched, watch_filter=edits, yield_on_timeout=True, rust_timeout=200
    ):
        if built_once and not changes:
            continue
        built_once = True
        print("Building…", flush=True)
        try:
            sync_exercises(
                course, {Path(p).stem for _, p in changes if "solutions" in Path(p).parts}
            )
        except CourseError as error:
            print(error, file=sys.stderr)
            continue
        # A new process each time, so that it imports the sources as they now are.
        command = [sys.executable, "-m", "linreg_course", "build", *build_options]
        if subprocess.run(command, cwd=course.root, stdout=subprocess.DEVNULL).returncode == 0:
            print(f"Ready at {address} (reload the page; Ctrl-C stops)", flush=True)
