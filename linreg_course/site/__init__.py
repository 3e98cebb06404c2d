"""The Sphinx extension that makes the site. _config.yml loads it, so plain Jupyter Book works."""

from importlib import import_module
from typing import Any

PARTS = """
    assets contents execution exercises freshness glossary guards launch lesson_forms maths pages
    progress search
"""


def setup(app: Any) -> dict[str, Any]:
    for name in PARTS.split():
        import_module(f".{name}", __name__).setup(app)
    # This one only numbers finished pages, but does not say so, and would force a serial build.
    app.setup_extension("sphinx_multitoc_numbering")
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    # A new env_version makes Sphinx reread the pages that an older release built.
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
