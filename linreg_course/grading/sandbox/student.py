"""Runs one notebook and reports its answers as lines of JSON. It judges nothing."""

import json
import os
import pickle
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import linreg_check
from linreg_check.answer import Answer, is_blank, observe
from linreg_check.feedback import Note
from linreg_check.paper import normal_id
from linreg_check.statements import Statement
from linreg_check.verdict import Verdict
from linreg_check.work import Recorder

from . import job as job_file
from .job import Job
from .shell import Shell

OUT_OF_MEMORY = "ran out of memory"


def run(shell: Shell, channel: int) -> None:
    """Carry out the job in the current folder, and end the process."""
    job = pickle.loads(Path(job_file.FILE).read_bytes())  # written by the grader, so trusted
    Path(job_file.FILE).unlink()
    shell.enter_folder(job.files)
    Run(job, shell, channel).execute()


def silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)


class Run:
    """A step is named "cell:line", with "/question" added for the trials of a function."""

    def __init__(self, job: Job, shell: Shell, channel: int) -> None:
        self.job, self.shell = job, shell
        self.channel = os.fdopen(channel, "w", buffering=1)
        self.step = ""
        self.filling_gaps = False
        self.student = ""
        self.cases: dict[str, Any] | None = None  # None until the notebook starts the set
        self.answered: set[str] = set()
        self.latest: dict[str, Any] = {}  # each question's last value that was not blank
        self.try_again: dict[str, Any] = {}

    def execute(self) -> None:
        patched: Any = linreg_check
        patched.start, patched.exam = self.start, self.exam
        failed = []
        for place, source in self.job.cells:
            if self.begin(f"{place}:0"):
                statements = self.shell.statements(place, source)
                failed += [(place, each) for each in statements if not self.attempt(place, each)]
        self.record_unchecked()
        # A cell that was moved above what it needs may work now. It can only fill gaps.
        while failed and (self.try_again or len(self.answered) < len(self.job.questions)):
            still_failing = [each for each in failed if not self.attempt(*each, again=True)]
            self.record_unchecked()
            failed = still_failing if len(still_failing) < len(failed) else []
        self.end("done")

    def attempt(self, place: int, statement: Statement, again: bool = False) -> bool:
        """Run a statement. False means that it raised."""
        line = statement.lines.start
        if not self.begin(f"{place}:{line}", [self.shell.names.get(n) for n in statement.uses]):
            return True
        self.filling_gaps = again
        try:
            self.shell.run(place, statement)
        except MemoryError:
            self.end("crash", OUT_OF_MEMORY)  # what it allocated would starve the later cells
        except BaseException as error:
            if not again:
                self.send("failure", place, line, type(error).__name__, str(error))
            return False
        finally:
            self.note_values()
        return True

    def note_values(self) -> None:
        for name in self.job.questions:
            value = self.shell.names.get(name, ...)
            if value is not self.latest.get(name, ...) and not is_blank(value):
                self.latest[name] = value

    def record_unchecked(self) -> None:
        self.filling_gaps = False
        unchecked = {n: value for n, value in self.latest.items() if n not in self.answered}
        self.step = "end"
        for name, value in (unchecked | self.try_again).items():
            self.record(name, value)

    def record(self, name: str, value: Any) -> None:
        if self.cases is None or (self.filling_gaps and name in self.answered):
            return
        outer, call = self.step, f"{self.step}/{name}"
        if self.begin(call, [value]):
            answer = observe(value, self.cases.get(name))
        else:
            answer = Answer("error", f"{self.job.skip[call]}.")
        self.begin(outer)
        if answer.form != "blank":
            self.answered.add(name)
            self.try_again.pop(name, None)
            if any(c.form == "error" and "NameError" in c.value for c in answer.calls):
                self.try_again[name] = value  # a later cell may define what it lacks
            self.send("answer", name, self.student, asdict(answer))

    def start(self, name: str, student: object = "", key: object = None) -> Recorder:
        if name != self.job.set_name:
            self.send("other set", str(name))
            raise ValueError(f"this is not the set being graded, which is {self.job.set_name}")
        # A second, blank copy of the first cell should not undo the id in the first.
        self.student = normal_id(student) or self.student
        if self.student not in self.job.papers:
            self.end("need", self.student)
        tables, self.cases = self.job.papers[self.student]
        self.send("start", self.student)
        return Reporter(self, tables)

    def exam(self, name: str, paper: str) -> Recorder:
        return self.start(name, json.loads(paper)["drawn_for"])

    def begin(self, step: str, using: Sequence[Any] = ()) -> bool:
        """Start the clock for a step. False means that the step must be skipped."""
        self.step = step
        self.send("step", step, self.shell.own_functions(using))
        return step not in self.job.skip

    def send(self, *message: object) -> None:
        clipped = [part[:500] if isinstance(part, str) else part for part in message]
        self.channel.write(json.dumps(clipped) + "\n")

    def end(self, *message: object) -> None:
        self.send(*message)
        os._exit(0)


class Reporter(Recorder):
    """The notebook's `work`, under the grader."""

    def __init__(self, run: Run, tables: dict[str, Any]) -> None:
        super().__init__(run.student, tables, dict.fromkeys(run.job.questions), {}, {})
        self._run = run

    def summary(self) -> Note:
        return Note("progress", "", "")

    def _take(self, name: str, value: Any) -> Verdict:
        self._run.record(name, value)
        return Verdict(name, "recorded", "")


def _exit_with_the_grader(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":  # a fresh process for one notebook, where forking is not safe
    own_channel = os.dup(sys.stdout.fileno())
    threading.Thread(target=_exit_with_the_grader, args=[os.dup(0)], daemon=True).start()
    silence()
    run(Shell(), own_channel)
