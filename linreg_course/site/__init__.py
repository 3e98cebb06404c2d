"""The Sphinx extension that makes the site. _config.yml loads it, so plain Jupyter Book works."""

from typing import Any


def setup(app: Any) -> dict[str, bool]:
    from . import assets, execution, freshness, guards, launch, lesson_forms, maths, pages

    for part in (assets, execution, freshness, guards, launch, lesson_forms, maths, pages):
        part.setup(app)
    # This one only numbers finished pages, but does not say so, and would force a serial build.
    app.setup_extension("sphinx_multitoc_numbering")
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    return {"parallel_read_safe": True, "parallel_write_safe": True}
