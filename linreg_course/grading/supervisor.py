"""Watches one notebook run. A step that hangs or crashes is skipped, and the run starts again."""

import json
import queue
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any

from linreg_check.answer import MALFORMED, Answer
from linreg_check.paper import Paper

from .launchers import Launcher
from .rerun import SKIPPED, Failure, Rerun
from .sandbox import limits
from .sandbox.job import Job

TICK = 0.1  # seconds between looks at the clock and the scratch folder
STARTUP_SECONDS = 120
SECOND_CHANCE = 0.5  # seconds for a step that calls a function which has hung before
STATEMENT = re.compile(r"(\d{1,9}):(\d{1,9})")


class Cancelled(Exception):
    """The whole batch is being stopped."""


@dataclass
class _Ending:
    step: str = ""
    functions: list[str] = field(default_factory=list)  # the student's own, which that step uses
    how: str = ""
    hung: bool = False
    needs: str | None = None  # an id whose data the job lacks


@dataclass
class Supervisor:
    launcher: Launcher
    timeout: float
    cancelled: threading.Event
    most_seconds: float | None = None  # for a whole notebook

    def run(self, job: Job, deal: Callable[[str], Paper]) -> Rerun:
        usual = max(limits.TIMEOUTS_IN_ALL * self.timeout, limits.LEAST_SECONDS_IN_ALL)
        deadline, best = time.monotonic() + (self.most_seconds or usual), Rerun()
        hung: set[str] = set()
        for _ in range(limits.MOST_TRIES):
            rerun = Rerun()
            with self.launcher.launch(job) as reports:
                ending = self._watch(_Inbox(reports), job, rerun, hung, deadline)
            if rerun.finished or len(rerun.answers) >= len(best.answers):
                best = rerun
            if rerun.finished or time.monotonic() > deadline:
                break
            if ending.needs is not None:
                paper = deal(ending.needs)
                job.papers[ending.needs] = paper.tables, paper.cases
            else:
                job.skip[ending.step] = ending.how
                hung.update(ending.functions if ending.hung else [])
        for step, how in job.skip.items():
            if at := STATEMENT.fullmatch(step):
                best.failures.append(Failure(int(at[1]), int(at[2]), SKIPPED, how))
        best.failures.sort(key=lambda failure: (failure.cell, failure.line))
        return best

    def _watch(
        self, inbox: "_Inbox", job: Job, rerun: Rerun, hung: set[str], deadline: float
    ) -> _Ending:
        ending = _Ending()
        step_deadline, next_look = time.monotonic() + STARTUP_SECONDS, 0.0
        while True:
            if (now := time.monotonic()) > next_look:
                next_look = now + TICK
                if self.cancelled.is_set():
                    raise Cancelled
                if now > min(step_deadline, deadline):
                    ending.how, ending.hung = f"did not finish in {self.timeout:g} seconds", True
                    return ending
                if self.launcher.scratch_is_full():
                    ending.how = "wrote too much to disk"
                    return ending
            match inbox.take():
                case ["step", str(step), list(functions)]:
                    ending = _Ending(step, list(map(str, functions)))
                    is_suspect = step not in job.skip and not hung.isdisjoint(ending.functions)
                    step_deadline = time.monotonic() + (
                        SECOND_CHANCE if is_suspect else self.timeout
                    )
                case ["start", str(student)] if student in job.papers:
                    rerun.ids.append(student)
                case ["answer", str(name), str(student), plain] if student in job.papers:
                    with suppress(*MALFORMED):
                        rerun.answers[name] = student, Answer.from_plain(plain)
                case ["failure", int(cell), int(line), str(kind), str(message)]:
                    rerun.failures.append(Failure(cell, line, kind[:100], message[:300]))
                case ["other set", str(name)]:
                    rerun.other_set = name[:100]
                case ["need", str(student)]:
                    return _Ending(needs=student)
                case ["crash", str(how)]:
                    ending.how = how[:100]
                    return ending
                case ["done"]:
                    rerun.finished = True
                    return ending


class _Inbox:
    """Reads reports on a thread, because not every system can wait on a pipe with a time limit."""

    def __init__(self, reports: IO[bytes]) -> None:
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=[reports], daemon=True).start()

    def take(self) -> Any:
        with suppress(queue.Empty, ValueError, RecursionError):
            return json.loads(self._lines.get(timeout=TICK))
        return None

    def _read(self, reports: IO[bytes]) -> None:
        room = limits.REPORT_BYTES
        with reports:
            while room > 0 and (line := reports.readline(limits.REPORT_LINE_BYTES)):
                room -= len(line) + 100  # a queued line costs more than its text
                self._lines.put(line)
        how = "ended the program" if room > 0 else "reported too much"
        self._lines.put(json.dumps(["crash", how]).encode())
