"""The `quiz` directive's text, as the Markdown that the site, notebooks and slides all show."""

import re
from string import ascii_uppercase
from textwrap import dedent

OPTION = re.compile(r"^- \[([ x])\] (.+)\n", re.MULTILINE)


def as_markdown(text: str) -> str:
    """The question and its options, with the explanations in a fold that a script can take over.

    Each option is one line that starts `- [ ]` or, if right, `- [x]`. Its explanation follows.
    """
    question, *parts = OPTION.split(text + "\n")
    marks, options, reasons = parts[0::3], parts[1::3], parts[2::3]
    if len(options) < 2 or marks.count("x") != 1:
        raise ValueError("A quiz needs two or more options, with exactly one marked [x].")
    if not all(reason.strip() for reason in reasons):
        raise ValueError("Each option of a quiz needs an explanation on the lines below it.")
    if len(set(options)) < len(options):
        raise ValueError("Two options of a quiz are the same.")
    shown, folded = [], []
    for letter, mark, option, reason in zip(ascii_uppercase, marks, options, reasons, strict=False):
        kind, verdict = ("right", "is right") if mark == "x" else ("wrong", "is not right")
        shown.append(_box("quiz-option", f"**{letter}.** {option}"))
        folded.append(_box(f"quiz-why {kind}", f"**{letter} {verdict}.** {dedent(reason).strip()}"))
    fold = "\n\n".join(["<details><summary>Show the answer</summary>", *folded, "</details>"])
    return _box("quiz", "\n\n".join([f"**Check yourself.** {question.strip()}", *shown, fold]))


def _box(kind: str, markdown: str) -> str:
    return f'<div class="{kind}">\n\n{markdown}\n\n</div>'
