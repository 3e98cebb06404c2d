"""A line for each page that is run, in a build that is otherwise quiet."""

import multiprocessing
from typing import Any

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    if not app.quiet:
        return
    done, to_read = multiprocessing.Value("i", 0), list[str]()  # forked workers share the count

    def page_read(*_: Any) -> None:
        with done.get_lock():
            done.value += 1
            print(f"[{done.value}/{len(to_read)}] {app.env.docname}", flush=True)

    app.connect("env-before-read-docs", lambda _, __, names: to_read.extend(names))
    app.connect("doctree-read", page_read)
    app.connect("env-updated", lambda *_: print("Writing the site.", flush=True))
