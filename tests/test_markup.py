"""What becomes of an author's Markdown on its way to a notebook."""

from pathlib import Path

import pytest

from linreg_course.myst import markup
from linreg_course.sets.handout import link_from_anywhere


def handed_out(text):
    labels = list(markup.equation_labels(text))
    return markup.plain(markup.for_students(text), Path(), labels, link_from_anywhere)


@pytest.mark.parametrize(
    "text",
    [
        "![plot](a.png)",
        "[![plot](a.png)](big.png 'Larger')",
        "[the data](data/é.csv#top) and [a paper](https://example.org/a_(b))",
        "Call `models[0](x)`, or models[0](x).",
        "`[lesson](../book/variance.md)`",
        "$E[Y](1-p)$ and $ E[Y](1-p) $",
        "$$\n[a](../book/a.md)\n% in TeX\n$$",
        "```python\n%timeit f(x)\n<!-- shown -->\n[a](../book/a.md)\n```",
        "- item\n\n  ~~~\n  %time\n  :::{note}\n  ~~~",
        "Text\n\n    %timeit f(x)",
        'Write `<!-- this -->`, or `f"{x}"`, or `{x}` and `y`.',
        "| a | b |\n|---|---|\n| `x[0](y)` | 5% |",
    ],
)
def test_code_maths_links_and_pictures_stay_as_written(text):
    assert handed_out(text) == text
    quoted = "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
    assert handed_out(f"::::{{note}}\n{text}\n::::") == f"> **Note**\n>\n{quoted}"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("See [*one* `[0]`](../book/variance.md#top).", "See *one* `[0]`."),
        ("$$\na\n$$ (first)\n\nBy {eq}`first`.", "$$\na\n\\tag{1}\n$$\n\nBy (1)."),
        ("1. Do\n\n   :::{tip}\n   this\n   :::", "1. Do\n\n   > **Tip**\n   >\n   > this"),
    ],
)
def test_myst_becomes_plain_markdown(text, plain):
    assert handed_out(text) == plain


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 <!-- secret --> or $6.",
        "Text <!-- secret\n\n```\nsecret --> more\n\n:::{solution}\nsecret\n:::",
        "<!--\n:::{note}\nsecret\n-->",
        "Text\n% secret\n% secret",
        "# Title <!-- secret -->",
        "[words <!-- secret -->](a.csv)",
        "<div>\n:::{solution}\nsecret\n:::\n</div>",
        "- item\n\n  ```{solution} secret\n  secret\n  ```",
        "::::{dropdown} Hint\n% secret\n:::{solution}\nsecret\n:::\n::::",
    ],
)
def test_comments_and_reasoning_stay_out(text):
    assert "secret" not in handed_out(f"{text}\n\nThe end.")
    assert handed_out(f"{text}\n\nThe end.").endswith("The end.")


@pytest.mark.parametrize(
    "text",
    [
        ":::{solution}\nsecret",
        ":::solution\nsecret\n:::",
        "Text\n\n    :::{solution}\n    secret\n    :::",
        "```python\nx\n\n:::{solution}\nsecret\n:::\n\n```",
        ":::{note}\n:::{solution}\nsecret\n:::\n:::",
        "<!-- secret",
        "{eval}`x`",
        "{eq}`missing`",
    ],
)
def test_markup_that_could_leak_or_show_as_text_is_refused(text):
    with pytest.raises(markup.MarkupError):
        handed_out(text)
