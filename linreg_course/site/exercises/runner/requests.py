"""Answers a page, which sends its notebook's code cells and says which of them to run."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import linreg_check
from linreg_check.answer import is_blank
from linreg_check.paper import Paper
from linreg_check.verdict import Verdict
from linreg_check.work import Work

from . import cells
from .needs import needed
from .outputs import as_html

START = "start"  # the key of the cell that deals the data
CHECK = "check:"  # with a question's name, the key of its check


class PageWork(Work):
    """The page has a button for hints."""

    def _with_hint(self, verdict: Verdict) -> Verdict:
        return verdict


def answer(
    sources: Mapping[str, str],
    targets: Collection[str],
    paper: Paper | None,
    markdown: Callable[[str], str],
    alts: Mapping[str, str],
    announce: Callable[[str], None] = lambda key: None,
) -> dict[str, Any]:
    """`sources` holds each cell by its key, in order. A lesson has no paper."""
    keys, texts = list(sources), list(sources.values())

    def behind(wanted: Collection[str]) -> list[str]:
        return [keys[place] for place in needed(texts, [keys.index(key) for key in wanted])]

    ran, blank = {}, []
    names = {"linreg_check": linreg_check, "work": PageWork(paper)} if paper else {}
    with cells.fresh(**names) as running:
        for key in behind(_with_earlier_checks(targets, paper)):
            announce(key)
            if key == START:  # dealing again for each run would be slow
                running.cells.append(sources[key])
                continue
            ran[key] = cells.run(sources[key], running)
            if paper and key in paper.key.questions and is_blank(running.names.get(key)):
                blank.append(key)

    verdicts = {}
    for key in (key for key in targets if key.startswith(CHECK)):
        written_in = next(k for k in reversed(keys[: keys.index(key)]) if not k.startswith(CHECK))
        verdict = _verdict(key.removeprefix(CHECK), ran[key], ran.get(written_in))
        basis = [key] if verdict.status == "correct" else _with_earlier_checks([key], paper)
        verdicts[verdict.question] = plain(verdict) | {"basis": behind(basis)}
    shown = {
        key: {
            "outputs": ran[key].outputs,
            "html": as_html(ran[key].outputs, alts.get(key) or "The code's figure", markdown),
            "line": ran[key].line,
            "failure": ran[key].failure,
        }
        for key in targets
        if key != START
    }
    failed = [key for key in ran if ran[key].failure and not key.startswith(CHECK)]
    return {"cells": shown, "verdicts": verdicts, "failed": failed, "blank": blank}


def plain(verdict: Verdict) -> dict[str, Any]:
    return {name: getattr(verdict, name) for name in ("status", "message", "cause", "follows")}


def _with_earlier_checks(targets: Collection[str], paper: Paper | None) -> list[str]:
    """The judge looks at earlier answers, to see whether a wrong one follows from them."""
    found = list(targets)
    for key in found:
        if paper and key.startswith(CHECK):
            needs = paper.key.questions[key.removeprefix(CHECK)].needs
            found += [CHECK + name for name in needs if name in paper.key.questions]
    return found


def _verdict(name: str, check: cells.Ran, code: cells.Ran | None) -> Verdict:
    if isinstance(check.value, Verdict):
        return check.value
    if code and code.failure:
        return Verdict(
            name, "error", f"Your code fails on line {code.line}, so `{name}` is not set."
        )
    if check.failure.startswith("NameError"):
        return Verdict(
            name, "error", f"Your code does not set `{name}`. Give your answer that name."
        )
    message = f"The check failed with {check.failure}. Leave the name `work` as it is."
    return Verdict(name, "error", message)
