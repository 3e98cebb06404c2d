"""The practice page: a stock of problems, each with its working and its table of verdicts."""

from functools import cache
from typing import Any

import numpy as np
from sphinx.application import Sphinx

from linreg_check.feedback import LOOKS
from linreg_check.paper import Paper, deal
from linreg_helpers import steps

from . import lookup, reading, supplies
from .layout import precision
from .practice_key import STEPS, key

PLACE = '<div class="practice"></div>'
PROBLEMS = 12


def setup(app: Sphinx) -> None:
    app.connect("source-read", _write_out)
    app.connect("html-page-context", _add_verdicts)


@cache
def papers() -> list[Paper]:
    return [deal(key, "practice", number) for number in range(1, PROBLEMS + 1)]


def _write_out(app: Sphinx, page: str, source: list[str]) -> None:
    if PLACE in source[0]:
        source[0] = source[0].replace(PLACE, "\n\n".join(map(_problem, papers())))


def _problem(paper: Paper) -> str:
    points = paper.tables["data"]
    rows = [
        ["Point", *range(1, len(points) + 1)],
        ["--:"] * (len(points) + 1),
        *([f"${name}$", *points[name]] for name in "xy"),
    ]
    table = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    working = []
    for step, asked in zip(steps.regression(points.x, points.y).steps, STEPS, strict=True):
        symbol = _box("practice-symbol site-only", f"${asked[1]}$") if asked else ""
        working.append(_box("practice-step", f"**{step.title}**", symbol, step.markdown))
    fold = ["<details><summary>Show the working</summary>", *working, "</details>"]
    return _box("practice-set", f"**Set {paper.student}**", table, *fold)


def _box(kind: str, *parts: str) -> str:
    return "\n\n".join([f'<div class="{kind}">', *parts, "</div>"])


def _add_verdicts(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: Any) -> None:
    if 'class="practice-set' not in context.get("body", ""):
        return
    names, first = list(key.questions), papers()[0]
    questions = {
        name: {
            "name": name,
            "size": int(np.size(first.expected[name][0].right)),
            "note": precision(question),
            "hint": " ".join(question.hints),
        }
        for name, question in key.questions.items()
    }
    about = {
        "edition": supplies.digest(names, [paper.digests for paper in papers()]),
        "steps": [questions[asked[0]] if asked else None for asked in STEPS],
        "looks": LOOKS,
        "more": [
            supplies.publish_data(
                app,
                f"practice-{paper.student}",
                {"lookup": lookup.tables(paper, names), "sections": reading.sections(app, paper)},
            )
            for paper in papers()
        ],
    }
    context["body"] += supplies.embedded("work-practice", about)
