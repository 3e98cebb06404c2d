"""Answers a page, which sends its notebook's code cells and says which of them to run."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import linreg_check
from linreg_check import lineage, session
from linreg_check.answer import Answer, is_blank
from linreg_check.paper import Paper
from linreg_check.record import Record, as_attribute
from linreg_check.verdict import Verdict
from linreg_check.work import Work

from . import cells
from .needs import needed
from .outputs import as_html, as_output

START = "start"  # the key of the cell that deals the data
CHECK = "check:"  # with a question's name, the key of its check


class PageWork(Work):
    """The page has a button for hints."""

    def _with_hint(self, verdict: Verdict) -> Verdict:
        return verdict

    def failed(self, name: str, code: cells.Ran) -> Verdict:
        """Its record lets a grader that runs nothing tell failing code from code never run."""
        source = next(lineage.of_checks(session.current().cells, name))
        answer = Answer("error", f"raised {code.failure}")
        kept = Record(name, answer, self.student, self._digests[name], source.digests)
        message = f"Your code fails on line {code.line}, so `{name}` is not set."
        return Verdict(name, "error", message, records=as_attribute([kept]))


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
    work = PageWork(paper) if paper else None
    names = {"linreg_check": linreg_check, "work": work} if work else {}
    with cells.fresh(**names) as running:
        for key in behind(_with_earlier_checks(targets, paper)):
            announce(key)
            if key == START:  # dealing again for each run would be slow
                running.cells.append(sources[key])
                continue
            ran[key] = cells.run(sources[key], running)
            if paper and key in paper.key.questions and is_blank(running.names.get(key)):
                blank.append(key)
            if work and key.startswith(CHECK) and not isinstance(ran[key].value, Verdict):
                above = [k for k in keys[: keys.index(key)] if not k.startswith(CHECK)]
                _explain(work, key.removeprefix(CHECK), ran[key], ran.get(above[-1], cells.Ran()))

    verdicts = {}
    for key in (key for key in targets if key.startswith(CHECK)):
        verdict = ran[key].value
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


def _explain(work: PageWork, name: str, check: cells.Ran, code: cells.Ran) -> None:
    """Give a verdict to a check that failed before it could give its own."""
    if code.failure:
        check.value = work.failed(name, code)
        shown = {"text/plain": repr(check.value), "text/html": check.value._repr_html_()}
        check.outputs.append(as_output(shown))
    elif check.failure.startswith("NameError"):
        message = f"Your code does not set `{name}`. Give your answer that name."
        check.value = Verdict(name, "error", message)
    else:
        message = f"The check failed with {check.failure}. Leave the name `work` as it is."
        check.value = Verdict(name, "error", message)
