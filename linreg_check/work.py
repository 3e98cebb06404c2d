"""A student's work on one set: the object that an exercise notebook talks to."""

from __future__ import annotations

import json
import runpy
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import lineage, portable, record, session
from .answer import Answer, is_blank, observe
from .feedback import LOOKS, Note
from .judge import judge
from .key import Key
from .paper import Paper, deal, normal_id
from .record import Record
from .statements import split
from .verdict import UNRECOGNISED, Verdict
from .wanted import Wanted

if TYPE_CHECKING:
    import pandas as pd

KEYS = Path(__file__).parent / "keys"
SECONDS = 0.85  # after which a check stops trying edits
WORST_FIRST = ["error", "mistake", "wrong", "blank", "recorded", "correct"]


def start(name: str, student: object = "", key: str | None = None) -> Work:
    """Begin a set. An id gives that student's own data. `key` is a private set's key file."""
    work = Work(deal(load_key(name, key), name, student))
    if session.current().cells:
        print(f"Data for the id {work.student}." if work.student else "No id: the default data.")
    return work


def exam(name: str, paper: str) -> Exam:
    """Begin an exam. `paper` is JSON with its data and its questions' forms, but no key."""
    return Exam(json.loads(paper))


def load_key(name: str, file: str | None = None) -> Key:
    bundled = {path.stem: path for path in sorted(KEYS.glob("[!_]*.py"))}
    if file is None and name not in bundled:
        raise ValueError(f"There is no set called {name!r}. Choose from: {', '.join(bundled)}.")
    if file is not None and not Path(file).is_file():
        raise ValueError(f"{file} came with this notebook. Put it in the same folder, then rerun.")
    return runpy.run_path(file or str(bundled[name]))["key"]


@dataclass(frozen=True)
class _Taken:
    record: Record
    verdict: Verdict
    cells_run: int  # by the time it was taken
    source: lineage.Lineage | None


class Recorder:
    """Takes answers, and keeps a record of each in what it shows."""

    def __init__(
        self,
        student: str,
        tables: Mapping[str, pd.DataFrame],
        questions: Mapping[str, Any],
        cases: Mapping[str, Sequence[tuple[Any, ...]]],
        digests: Mapping[str, str],
    ) -> None:
        self.student = student
        self.tables = {name: table.copy() for name, table in tables.items()}
        self.data = self.tables["data"]
        self.questions = questions
        self._cases, self._digests = cases, digests
        self._taken: dict[str, _Taken] = {}

    def check(self, *unnamed: Any, **answers: Any) -> Verdict:
        """Check an answer, given by name: ``work.check(slope=slope)``."""
        if unnamed or not answers:
            first = next(iter(self.questions))
            raise ValueError(f"Name the question, as in work.check({first}={first}).")
        for name in answers:
            self._require_question(name)
        names = [name for name in self.questions if name in answers]
        started = time.perf_counter()
        verdicts = [self._take(name, answers[name]) for name in names]
        verdicts = self._explained(verdicts, time.perf_counter() - started)
        if len(verdicts) == 1:
            return replace(verdicts[0], records=self._records(names))
        worst = min((verdict.status for verdict in verdicts), key=WORST_FIRST.index)
        lines = [f"`{verdict.question}`: {verdict.message}" for verdict in verdicts]
        return Verdict(", ".join(answers), worst, "\n".join(lines), records=self._records(names))

    def hint(self, name: str) -> Note:
        """The next hint for a question."""
        return Note("hint", name, "There are no hints here.")

    def summary(self) -> Note:
        """Where each question stands. As in grading, an answer counts even if never checked."""
        values = session.current().names
        for name in self.questions:
            if self._status(name) == "blank":  # that code left no value is worth recording too
                self._take(name, values.get(name, ...))
        statuses = {name: self._status(name) for name in self.questions}
        statuses |= {name: "changed" for name in self._taken if self._has_changed(name)}
        lines = [f"{LOOKS[s][0]} `{name}`: {LOOKS[s][1].lower()}" for name, s in statuses.items()]
        if "changed" in statuses.values():
            lines.append("For each that has changed, run its cell and its check again.")
        headline = self._headline(statuses)
        return Note("progress", headline, "\n".join(lines), self._records(list(self._taken)))

    def _judge(self, name: str, answer: Answer, source: lineage.Lineage | None) -> Verdict:
        raise NotImplementedError

    def _explained(self, verdicts: list[Verdict], spent: float) -> list[Verdict]:
        """The verdicts as a check shows them. A summary shows no message, so it is spared this."""
        return verdicts

    def _headline(self, statuses: dict[str, str]) -> str:
        return f"{list(statuses.values()).count('recorded')} of {len(statuses)} recorded"

    def _take(self, name: str, value: Any) -> Verdict:
        cells = session.current().cells
        source = next(lineage.of_checks(cells, name), None)
        if not source or source.place[0] < len(cells) - 1:  # the running cell has no such check
            source = next(lineage.of_name(cells, name), None)
        answer = observe(value, self._cases.get(name))
        code = source.digests if source else []
        kept = Record(name, answer, self.student, self._digests.get(name, ""), code)
        self._taken[name] = _Taken(kept, self._judge(name, answer, source), len(cells), source)
        return self._taken[name].verdict

    def _has_changed(self, name: str) -> bool:
        """A cell that answers another question only borrows the name."""
        now, taken = session.current(), self._taken[name]
        for cell in now.cells[taken.cells_run :]:
            answered = {each for s in split(cell) for each in s.sets if each in self.questions}
            if answered == {name} and not is_blank(value := now.names.get(name, ...)):
                return repr(observe(value, self._cases.get(name))) != repr(taken.record.answer)
        return False

    def _records(self, names: list[str]) -> str:
        taken = [self._taken[name].record for name in names if name in self._taken]
        return record.as_attribute(each for each in taken if each.data)

    def _status(self, name: str) -> str:
        return self._taken[name].verdict.status if name in self._taken else "blank"

    def _require_question(self, name: str) -> None:
        if not isinstance(name, str) or name not in self.questions:
            known = ", ".join(f'"{question}"' for question in self.questions)
            raise ValueError(f"There is no question called {name!r}. This set has: {known}.")


class Exam(Recorder):
    """Says whether an answer can be marked, and never whether it is right."""

    def __init__(self, paper: dict[str, Any]) -> None:
        import pandas as pd

        tables = {name: pd.DataFrame(**parts) for name, parts in paper["tables"].items()}
        # A paper of version 1 has no forms, cases or digests, and so leaves no records.
        self._wanted = {name: Wanted(**form) for name, form in paper.get("wanted", {}).items()}
        cases = {name: portable.unpack(each) for name, each in paper.get("cases", {}).items()}
        student, questions = normal_id(paper["drawn_for"]), dict.fromkeys(paper["questions"])
        super().__init__(student, tables, questions, cases, paper.get("digests", {}))

    def _judge(self, name: str, answer: Answer, source: lineage.Lineage | None) -> Verdict:
        wanted = self._wanted.get(name, Wanted("anything"))
        slip = wanted.slip(answer) or wanted.wrong_shape(answer)
        if slip is None:
            return Verdict(name, "recorded", "It will be marked after you hand the notebook in.")
        if slip.status == "blank":
            return Verdict(name, *slip)
        return Verdict(name, "error", f"This cannot be marked as it is. {slip.message}", slip.cause)


class Work(Recorder):
    """Judges each answer as it comes."""

    def __init__(self, paper: Paper) -> None:
        questions = paper.key.questions
        super().__init__(paper.student, paper.tables, questions, paper.cases, paper.digests)
        self._paper = paper
        self._hints_given: Counter[str] = Counter()

    def hint(self, name: str) -> Note:
        self._require_question(name)
        hints = self.questions[name].hints
        if not hints:
            return super().hint(name)
        index = self._hints_given[name] % len(hints)
        self._hints_given[name] += 1
        more = " Run this again for the next one." if index + 1 < len(hints) else ""
        return Note("hint", f"{name} ({index + 1} of {len(hints)})", hints[index] + more)

    def _judge(self, name: str, answer: Answer, source: lineage.Lineage | None) -> Verdict:
        answers = {each: taken.record.answer for each, taken in self._taken.items()}
        return judge(self._paper, name, answers | {name: answer})

    def _explained(self, verdicts: list[Verdict], spent: float) -> list[Verdict]:
        seconds = (SECONDS - min(spent, SECONDS / 2)) / max(
            1, sum(each.status != "correct" for each in verdicts)
        )
        return [self._with_hint(self._pinpointed(each, seconds)) for each in verdicts]

    def _pinpointed(self, verdict: Verdict, seconds: float) -> Verdict:
        taken, names = self._taken[verdict.question], session.current().names
        is_open = verdict.status in ("wrong", "error") and not verdict.follows
        has_numbers = self.questions[verdict.question].kind in ("value", "function")
        if not (is_open and has_numbers and taken.source):
            return verdict
        from .diagnosis import code

        own = [name for name, value in names.items() if value is self]
        settled = [name for name in self._taken if self._status(name) == "correct"]
        notebook = code.Notebook(taken.source, names, own, settled)
        return code.pinpointed(verdict, self._paper, taken.record.answer, notebook, seconds)

    def _with_hint(self, verdict: Verdict) -> Verdict:
        name = verdict.question
        if verdict.cause == UNRECOGNISED and self.questions[name].hints:
            return replace(verdict, message=f'{verdict.message} Try `work.hint("{name}")`.')
        return verdict

    def _headline(self, statuses: dict[str, str]) -> str:
        checked = [question for question in self.questions.values() if question.kind != "written"]
        earned = sum(q.points for q in checked if statuses[q.name] == "correct")
        return f"{earned:g} of {sum(q.points for q in checked):g} points"
