"""Work done on the page: sets, practice, lessons' code and progress.

Python lays the pages out and works out the verdicts. The scripts in html/static/work/ show them.
"""

from sphinx.application import Sphinx

from . import practice, set_page, supplies


def setup(app: Sphinx) -> None:
    for part in (practice, set_page, supplies):
        part.setup(app)
