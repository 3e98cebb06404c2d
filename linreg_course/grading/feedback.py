"""Each student's feedback, as a page and in the zip that an LMS takes back.

It names no flag and no reason for an adjustment, since those may speak of other students.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from linreg_check.feedback import LOOKS

from ..classlist.tables import as_number
from ..html import render
from ..myst import notebook
from . import outputs, pages, students
from .reports import View
from .results import Line, Result
from .scoring import Personal, Scorer

HOW = {
    "accepted": "This option was accepted too.",
    "adjusted": "Your instructor set these points.",
    "carried forward": "The step is right for your earlier value, so it earns its points.",
    "dropped": "This question was dropped for everyone.",
    "marked": "A marker set these points.",
}


@dataclass(frozen=True)
class Section:
    look: str
    title: str
    points: str
    chosen: str = ""  # Markdown of the course's own
    quoted: str = ""  # the student's words
    message: str = ""
    comment: str = ""


def everything(view: View, results: list[Result], scorer: Scorer) -> dict[str, bytes]:
    contents, sharing = {}, defaultdict(list)
    for result, name in zip(results, pages.names(results), strict=True):
        if result.submission:
            contents[f"{outputs.FEEDBACK}/{name}"] = _page(view, result)
            sharing[result.submission.student].append((result, name))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for submission in scorer.submissions:
            for path, content in _to_upload(view, sharing[submission.student], scorer, contents):
                archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 1)
    return contents | {outputs.FEEDBACK_ZIP: packed.getvalue()}


def _to_upload(
    view: View, sharing: list[tuple[Result, str]], scorer: Scorer, written: dict[str, bytes]
) -> Iterator[tuple[str, bytes]]:
    if not sharing or not (submission := sharing[0][0].submission):
        return
    own = [sent.label for sent in submission.sent if not sent.is_reassigned]
    paths = [label.system.feedback_path(label) for label in own]  # each goes to its uploader
    if not (path := next(filter(None, reversed(paths)), "")):
        yield from ((name, written[f"{outputs.FEEDBACK}/{name}"]) for _, name in sharing)
        return
    result = sharing[0][0]
    if len(sharing) > 1:  # a group's one file holds nothing that is true of only one member
        result = students.flagged(
            scorer.result(submission, Personal(result.row)), [], scorer.ledger
        )
    yield path, _notebook(view, result) if path.endswith(".ipynb") else _page(view, result)


def _page(view: View, result: Result) -> bytes:
    page = render.page(
        "feedback",
        name=view.solution.name,
        result=result,
        headline=_headline(view, result),
        sections=[_section(view, line) for line in result.lines],
        looks=LOOKS,
    )
    return page.encode(errors="replace")


def _notebook(view: View, result: Result) -> bytes:
    texts = [f"# Feedback on `{view.solution.name}`", *map(_escaped, _headline(view, result))]
    for section in (_section(view, line) for line in result.lines):
        texts.append(f"## {LOOKS[section.look][0]} {section.title}\n\n**{section.points}**")
        texts += [f"You chose {section.chosen}."] if section.chosen else []
        texts += [_fenced(section.quoted)] if section.quoted else []
        texts += [_escaped(section.message)] if section.message else []
        texts += [f"Marker's comment: {_escaped(section.comment)}"] if section.comment else []
    if result.sent and (problems := result.sent.attempt.problems):
        listed = "\n".join(f"Cell {place}: {problem}" for place, problem in problems.items())
        texts.append(f"## Cells that did not run cleanly\n\n{_fenced(listed)}")
    return notebook.dumps([notebook.markdown("\n\n".join(texts))]).encode(errors="replace")


def _headline(view: View, result: Result) -> list[str]:
    if result.is_excused:
        return ["You are excused from this assignment."]
    if result.status == "unreadable":
        why = result.reasons[0]
        return [f"This could not be graded, because {why}. Please speak to your instructor."]
    if result.share is None or result.total is None:
        return ["Your grade is not final: a person has still to look at part of this."]
    said = [f"{as_number(result.total)} of {as_number(result.decided)} points."]
    if result.given_total is not None:
        said.append("Your instructor set this total.")
    elif result.delay.penalty:
        said.append(
            f"That is after {result.delay.penalty * 100:g}% off: it was {result.delay.words}."
        )
    if result.decided < result.most:
        said.append(f"Another {as_number(result.most - result.decided)} are still to be marked.")
    if view.book and result.cell and not view.book.is_empty(result.cell):
        scale = f" of {view.book.out_of:g}" if view.book.out_of else ""
        said.append(f"The gradebook has {result.cell}{scale}.")
    return said


def _section(view: View, line: Line) -> Section:
    title, verdict = view.title(line.name), line.verdict
    points = f"{as_number(line.points)} of {as_number(line.out_of)}"
    if line.how == "dropped":
        return Section("blank", title, "not counted", message=HOW[line.how])
    if line.is_written:
        points = "not yet marked" if line.points is None else points
        message = (
            HOW["adjusted"] if line.how == "adjusted" else "" if line.text else "Not attempted."
        )
        look = "recorded" if line.text else "blank"
        return Section(look, title, points, "", line.text, message, line.comment)
    if line.is_in_doubt or line.points is None:
        failure = verdict.message if verdict and verdict.status == "error" else ""
        message = f"The grader could not decide this, so a person will. {failure}".strip()
        return Section("recorded", title, "not yet decided", message=message)
    look = "correct" if line.points >= line.out_of else verdict.status if verdict else "wrong"
    message = "Not attempted." if look == "blank" else verdict.message if verdict else ""
    if line.how:
        is_overruled = look == "correct" or not verdict or verdict.status == "correct"
        message = HOW[line.how] if is_overruled else f"{message} {HOW[line.how]}"
        look = "wrong" if look == "correct" and line.points < line.out_of else look
    chosen = view.option(line.name, line.text) if line.text else ""
    return Section(look, title, points, chosen, "", message, line.comment)


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def _escaped(text: str) -> str:
    """Markdown that shows the text as it is, but for `code`."""
    parts = re.split(r"(`[^`]+`)", " ".join(text.split()))
    parts[::2] = [re.sub(r"[\\`*_\[\]<>&$#|~]", lambda m: f"&#{ord(m[0])};", p) for p in parts[::2]]
    return "".join(parts)
