"""What the lessons' wording must keep to, checked in their sources."""

import re

import pytest
from sets_support import ROOT

BOOK = ROOT / "book"
TEXTS = sorted([*BOOK.glob("*.md"), *(ROOT / "solutions").glob("*.md")])
GREEK = re.compile(
    r"\\(alpha|beta|gamma|delta|varepsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi"
    r"|chi|psi|omega)"
)


def letters(text):
    prose = re.sub(r"```.*?```|`[^`\n]*`|\\\$", "", text, flags=re.S)
    maths = " ".join(re.findall(r"\$\$.*?\$\$|\$[^$\n]+\$", prose, flags=re.S))
    maths = re.sub(r"\\(text|begin|end|operatorname)\{[^}]*\}", " ", maths)
    tokens = re.findall(r"\\[A-Za-z]+|[A-Za-z]", maths)
    return {token for token in tokens if len(token) == 1 or GREEK.fullmatch(token)}


def test_the_formula_sheet_lists_each_letter_once():
    table = (BOOK / "formulas.md").read_text().split("## Symbols")[1].split("\n## ")[0]
    rows = [line.split("|")[1] for line in table.splitlines() if line.startswith("| $")]
    heads = [letter for row in rows for letter in letters(row)]
    assert len(heads) == len(set(heads))

    listed = letters(table)
    unlisted = {
        f"{path.parent.name}/{path.name}": extra
        for path in TEXTS
        if path.name != "formulas.md" and (extra := letters(path.read_text()) - listed)
    }
    assert unlisted == {}


@pytest.mark.parametrize("page", ["glossary", "formulas"])
def test_a_reference_page_links_to_sections_and_not_to_whole_lessons(page):
    entries = (BOOK / f"{page}.md").read_text().split("\n## ", 1)[1]
    links = re.findall(r"\]\((\w+\.md[^)]*)\)", entries)
    assert links
    assert [link for link in links if "#" not in link] == []


def test_no_quiz_cites_what_its_slide_does_not_show():
    book = "\n".join(path.read_text() for path in BOOK.glob("*.md"))
    quizzes = re.findall(r"^:::+\{quiz\}\n(.*?)^:::", book, flags=re.S | re.M)
    pointer = re.compile(
        r"\{eq\}|\b(first|second|third|fourth|last) (assumption|rule)\b|\b(assumption|rule) \d"
        r"|\b(figure|table|formula|plot|panel) (above|below)\b",
        flags=re.I,
    )
    assert quizzes
    assert [quiz for quiz in quizzes if pointer.search(quiz)] == []
