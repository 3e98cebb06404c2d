"""How often a wrong answer is told why: python -m benchmarks.diagnosis BATCH [--show].

A batch is a text file in diagnosis_batches/. Each entry is a heading and some code:

    @ SET.QUESTION hand|code misconception|slip|right: what the student did

The code of a `code` entry is run as the student's cell. That of a `hand` entry ends with an
expression, whose value is rounded as the question asks and typed in. The code under `@ SET scratch`
sets names for that set's `hand` entries, and the checker never sees it.
"""

import argparse
import ast
import contextlib
import io
import json
import re
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np

from linreg_check import Verdict, session
from linreg_check.answer import observe
from linreg_check.compare import numbers
from linreg_check.diagnosis.code import seal
from linreg_check.judge import judge
from linreg_check.paper import deal, stream
from linreg_check.statements import split, without_magics
from linreg_check.verdict import ROUNDED, UNRECOGNISED
from linreg_check.work import load_key

from .timing import ROOT, duration, show

BATCHES = Path(__file__).parent / "diagnosis_batches"
HEADING = re.compile(r"(\w+)\.(\w+) (hand|code) (misconception|slip|right): *(.*)")
RANDOM_NUMBERS = 40  # for each question and id


@dataclass
class Entry:
    set: str
    question: str
    form: str
    kind: str
    note: str
    code: str
    scratch: str


@dataclass
class Outcome:
    entry: Entry
    student: str
    cell: str
    verdict: Verdict
    seconds: float
    is_right: bool  # by a plain comparison with the key

    @property
    def is_told(self) -> bool:
        return self.verdict.cause not in ("", UNRECOGNISED)


def read(path: Path) -> Iterator[Entry]:
    scratch: dict[str, str] = {}
    for block in re.split(r"(?m)^@ ", path.read_text(encoding="utf-8"))[1:]:
        heading, _, code = block.partition("\n")
        if heading.endswith(" scratch"):
            scratch[heading.split()[0]] = code
        elif match := HEADING.fullmatch(heading):
            name, question, form, kind, note = match.groups()
            yield Entry(name, question, form, kind, note, code.strip(), scratch.get(name, ""))
        else:
            raise SystemExit(f"This is not a heading: @ {heading}")


def attempt(entry: Entry, student: str) -> Outcome:
    """Run the blank notebook up to the question, then the answer, then its check."""
    session.running = now = session.Session(names={"__name__": "__main__"})

    def run(cell: str) -> None:
        now.cells.append(cell)
        exec(compile(cell, f"<cell {len(now.cells)}>", "exec"), now.names)

    given = list(_given_cells(entry.set, student))
    at = next(i for i, c in enumerate(given) if any(entry.question in s.sets for s in split(c)))
    for cell in given[:at]:
        run(cell)
    question = now.names["work"].questions[entry.question]
    cell = entry.code
    if entry.form == "hand":
        *steps, last = ast.parse(f"{entry.scratch}\n{entry.code}").body
        later = dict(now.names)
        exec("\n".join(given[at:]), later)  # the scratch serves all of a set's questions
        names = later | now.names
        exec(ast.unparse(ast.Module(steps, [])), names)
        typed = numbers(eval(ast.unparse(last), names)).round(question.decimals or 0).tolist()
        cell = f"{entry.question} = {typed}".replace("nan", "np.nan").replace("inf", "np.inf")
    run(cell)
    start = seal.clock()
    run(f"verdict = work.check({entry.question}={entry.question})")
    seconds = seal.clock() - start
    is_right = _is_right(now.names["work"]._paper, entry.question, now.names[entry.question])
    return Outcome(entry, student, cell, now.names["verdict"], seconds, is_right)


def _given_cells(name: str, student: str) -> Iterator[str]:
    book = json.loads((ROOT / "exercises" / f"{name}.ipynb").read_text(encoding="utf-8"))
    for cell in book["cells"]:
        code = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        if code and not re.search(r"work\.(check|hint)|pip install|plt\.show", code):
            yield without_magics(code).replace('student=""', f"student={student!r}")


def _is_right(paper: Any, name: str, value: Any) -> bool:
    """On some data a wrong method gives the right answer, and then it should be accepted."""
    decimals = paper.key.questions[name].decimals
    relative, absolute = (1e-5, 1e-9) if decimals is None else (0, 0.5001 * 10.0**-decimals)
    results = observe(value, paper.cases.get(name)).results
    return all(
        result.form == "numbers"
        and np.shape(result.value) == numbers(case.right).shape
        and np.allclose(result.value, numbers(case.right), relative, absolute)
        for result, case in zip(results, paper.expected[name], strict=False)
    )


def random_numbers(sets: list[str], students: list[str]) -> dict[str, list[Verdict]]:
    """The verdicts on numbers between a third of the answer and three times it."""
    told: dict[str, list[Verdict]] = {"by hand": [], "in code": []}
    for name in sets:
        for student in students:
            paper, draw = deal(load_key(name), name, student), stream("random", name, student)
            for question in (q for q in paper.key.questions.values() if q.kind == "value"):
                right = numbers(paper.expected[question.name][0].right)
                for _ in range(RANDOM_NUMBERS):
                    value = right * 3 ** draw.uniform(-1, 1, right.shape)
                    if question.decimals is not None or np.array_equal(right, right.round()):
                        value = value.round(question.decimals or 0)
                    verdict = judge(paper, question.name, {question.name: observe(value)})
                    if verdict.status != "correct":
                        form = "in code" if question.decimals is None else "by hand"
                        told[form].append(verdict)
    return told | {"all": told["by hand"] + told["in code"]}


def report(outcomes: list[Outcome]) -> None:
    wrong = [o for o in outcomes if o.entry.kind != "right" and not o.is_right]
    right = [o for o in outcomes if o.entry.kind == "right"]
    groups = {"all": wrong}
    for field in ("kind", "form", "set"):
        for value in sorted({getattr(o.entry, field) for o in wrong}):
            groups[value] = [o for o in wrong if getattr(o.entry, field) == value]
    rows = [[name, *_share([o.is_told for o in each])] for name, each in groups.items()]
    show(["Wrong answers", "Checked", "Told why"], rows)
    print(f"\nWrong answers accepted: {sum(o.verdict.status == 'correct' for o in wrong)}")
    refused = sum(o.verdict.status != "correct" for o in right)
    print(f"Right answers refused: {refused} of {len(right)}")
    print(f"Left out, as right on their data: {len(outcomes) - len(wrong) - len(right)}")
    times: dict[str, list[float]] = {"right or listed": [], "other": []}
    for o in outcomes:
        is_quick = o.verdict.status in ("correct", "mistake")
        times["right or listed" if is_quick else "other"].append(o.seconds)
    rows = [[name, duration(np.median(t)), duration(max(t))] for name, t in times.items() if t]
    show(["Time to check", "Median", "Longest"], rows)


def _share(flags: list[bool]) -> list[object]:
    return [len(flags), f"{np.mean(flags):.1%}" if flags else ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("batch", help="a file, or the name of one in diagnosis_batches/")
    parser.add_argument("--ids", nargs="+", default=["s1"], help="whose data to answer on")
    parser.add_argument("--only", default="", help="a pattern for `SET.QUESTION FORM KIND`")
    parser.add_argument("--show", action="store_true", help="print each answer and its message")
    parser.add_argument("--no-random", action="store_true", help="skip the random numbers")
    parser.add_argument("--dry-run", action="store_true", help="only say which entries fail to run")
    parser.add_argument("--cpu-time", action="store_true", help="time by CPU, on a busy machine")
    options = parser.parse_args()
    if options.cpu_time:
        seal.clock = time.process_time
    matplotlib.use("Agg")
    warnings.simplefilter("ignore")
    path = BATCHES / f"{options.batch}.txt"
    outcomes = []
    for entry in read(path if path.is_file() else Path(options.batch)):
        label = f"{entry.set}.{entry.question} {entry.form} {entry.kind}"
        for student in options.ids if re.search(options.only, label) else ():
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    outcome = attempt(entry, student)
            except Exception as error:
                print(f"Did not run: {label}: {entry.note}: {error!r}")
                continue
            outcomes.append(outcome)
            if options.show:
                print(f"\n@ {label}: {entry.note}\n{outcome.cell}")
                print(
                    f"=> [{outcome.verdict.cause}] {outcome.verdict.message}",
                    f"({duration(outcome.seconds)})",
                    flush=True,
                )
    if options.dry_run:
        return
    report(outcomes)
    if not options.no_random:
        told = random_numbers(sorted({o.entry.set for o in outcomes}), options.ids)
        rows = []
        for name, verdicts in told.items():
            general = [
                v.status == "wrong" and v.cause not in (UNRECOGNISED, ROUNDED) for v in verdicts
            ]
            rows.append(
                [name, *_share([v.cause != UNRECOGNISED for v in verdicts]), _share(general)[1]]
            )
        show(["Random wrong numbers", "Checked", "Given a cause", "By general diagnosis"], rows)


if __name__ == "__main__":
    main()
