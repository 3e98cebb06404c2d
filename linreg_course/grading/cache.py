"""Examines an upload, and does again only what a change has made stale."""

import os
import queue
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import linreg_check

from .. import files
from ..sets import handout
from ..sets.solution_file import Solution
from . import launchers, notebook, stored
from .attempt import Attempt, Examiner
from .launchers import Launcher
from .notebook import Notebook, Unreadable
from .record import Record, Upload
from .rerun import Rerun
from .sandbox.job import Job
from .supervisor import Supervisor
from .weighing import Deal

DEFAULT_TIMEOUT = 20.0
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Running:
    """How students' code is run. `launcher` takes a scratch folder and the libraries to import."""

    launcher: Callable[[Path, set[str]], Launcher]
    timeout: float = DEFAULT_TIMEOUT
    most_seconds: float | None = None  # for one notebook


@dataclass(frozen=True)
class Examined:
    attempt: Attempt
    judged_by: str  # a digest of the key and of the grader
    rerun: Rerun | None = None
    run_on: str = ""  # a digest of what the rerun was given
    run_with: str = ""  # and of the libraries and the time limit


class CachedExaminer:
    """Examines uploads one at a time, and keeps what it finds in the record."""

    def __init__(self, record: Record, solution: Solution, running: Running | None) -> None:
        self.record, self.solution, self.running = record, solution, running
        self.examiner, self.cancelled = Examiner(solution), threading.Event()
        self._idle: queue.SimpleQueue[Supervisor] = queue.SimpleQueue()
        self._judged_by = files.digest(solution.digest + _own_digest())
        self._run_with = files.digest(repr([running.timeout, *_installed()])) if running else ""

    def earlier(self, upload: Upload) -> Examined | None:
        with suppress(OSError, *stored.DAMAGED):  # it is only a cache
            return stored.loads(self._path(upload).read_bytes(), Examined)
        return None

    def is_current(self, examined: Examined) -> bool:
        is_final = not self.running or bool(examined.attempt.unreadable) or self._suits(examined)
        return is_final and examined.judged_by == self._judged_by

    @contextmanager
    def supervisors(self, uploads: list[Upload]) -> Iterator[int]:
        """Yields how many can work at once."""
        if not self.running or not uploads:
            yield 1
            return
        running, libraries = self.running, set[str]()
        for upload in uploads[:: 1 + len(uploads) // 20]:
            with suppress(Unreadable):
                libraries |= launchers.libraries_in("\n".join(self._read(upload).sources))
        with tempfile.TemporaryDirectory(prefix="linreg-", ignore_cleanup_errors=True) as scratch:
            each = [running.launcher(Path(scratch), libraries) for _ in uploads[:CORES]]
            for launcher in each:
                timeout, most = running.timeout, running.most_seconds
                self._idle.put(Supervisor(launcher, timeout, self.cancelled, most))
            try:
                yield len(each)
            finally:
                for launcher in each:
                    launcher.close()

    def examine(self, upload: Upload, earlier: Examined | None) -> Attempt:
        deal = cache(self.solution.paper)
        try:
            book = self._read(upload)
            if earlier and earlier.rerun and earlier.run_on == self._given(earlier.rerun, deal):
                rerun, run_with = earlier.rerun, earlier.run_with
            else:
                rerun, run_with = None, ""
            if self.running and not (earlier and rerun and self._suits(earlier)):
                rerun, run_with = self._rerun(upload, book, deal), self._run_with
            attempt = self.examiner.examine(book, rerun, deal)
            run_on = self._given(rerun, deal) if rerun else ""
            examined = Examined(attempt, self._judged_by, rerun, run_on, run_with)
        except Unreadable as why:
            examined = Examined(Attempt(str(why)), self._judged_by)
        files.write(self._path(upload), stored.dumps(examined))
        return examined.attempt

    def _suits(self, examined: Examined) -> bool:
        rerun = examined.rerun
        return rerun is not None and (rerun.was_clean or examined.run_with == self._run_with)

    def _given(self, rerun: Rerun, deal: Deal) -> str:
        papers = [deal(student).digests for student in rerun.ids]
        return files.digest(repr([papers, [files.digest(f) for f in self.solution.files.values()]]))

    def _read(self, upload: Upload) -> Notebook:
        if upload.problem:
            raise Unreadable(upload.problem)
        return notebook.read(self.record.path_of(upload.digest).read_bytes(), upload.path)

    def _rerun(self, upload: Upload, book: Notebook, deal: Deal) -> Rerun:
        guess = self.examiner.likely_id(book)  # which saves a second run
        beside = {name: self.record.path_of(d).read_bytes() for name, d in upload.beside.items()}
        job = partial(
            Job,
            self.solution.name,
            questions=list(self.solution.key.questions),
            files=beside | self.solution.files,
            papers={guess: (deal(guess).tables, deal(guess).cases)},
        )
        cells = [(cell.place, cell.source) for cell in book.code]
        supervisor = self._idle.get()
        try:
            rerun = supervisor.run(job(cells), deal)
            if not rerun.ids and not rerun.other_set:
                start = handout.start_call(self.solution, handout.Options(student=guess))
                rerun = supervisor.run(job([(0, f"import linreg_check\n{start}"), *cells]), deal)
                rerun.was_started_for_it = True
            return rerun
        finally:
            self._idle.put(supervisor)

    def _path(self, upload: Upload) -> Path:
        return self.record.folder / "answers" / f"{upload.key}.json"


@cache
def _own_digest() -> str:
    folders = [Path(__file__).parent, Path(linreg_check.__file__).parent]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    return files.digest(b"".join(path.read_bytes() for path in paths if path.parent.name != "keys"))


def _installed() -> list[str]:
    found = [path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")]
    return [sys.version, *sorted(set(found))]
