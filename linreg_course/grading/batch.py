"""Examines many uploads, on every core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

from .. import progress
from ..sets import solution_file
from ..sets.solution_file import Solution
from .attempt import Attempt
from .cache import CORES, CachedExaminer, Examined, Running
from .record import Record, Upload

FILES_A_TASK = 8
Stale = tuple[Upload, Examined | None]


def examine_all(
    record: Record, uploads: Iterable[Upload], solution: Solution, running: Running | None
) -> dict[str, Attempt]:
    """By each upload's key. With no `running`, no student's code is run."""
    examiner = CachedExaminer(record, solution, running)
    earlier = {upload.key: (upload, examiner.earlier(upload)) for upload in uploads}
    found = {key: e.attempt for key, (_, e) in earlier.items() if e and examiner.is_current(e)}
    stale = [pair for key, pair in earlier.items() if key not in found]
    is_shared = not running and len(stale) > FILES_A_TASK * 4 and CORES > 1
    done = _in_processes(record, solution, stale) if is_shared else _in_threads(examiner, stale)
    with closing(done):
        for count, (key, attempt) in enumerate(done, 1):
            found[key] = attempt
            progress.show("Examined", count, len(stale))
    return found


def _in_threads(
    examiner: CachedExaminer, stale: list[Stale]
) -> Generator[tuple[str, Attempt], None, None]:
    """Threads suffice where each spends its time waiting for a student's process."""
    with examiner.supervisors([upload for upload, _ in stale]) as workers:
        pool = ThreadPoolExecutor(workers)
        try:
            futures = {pool.submit(examiner.examine, *pair): pair[0].key for pair in stale}
            yield from ((futures[future], future.result()) for future in as_completed(futures))
        finally:
            examiner.cancelled.set()
            pool.shutdown(cancel_futures=True)


def _in_processes(
    record: Record, solution: Solution, stale: list[Stale]
) -> Generator[tuple[str, Attempt], None, None]:
    # A fork inherits the imports, which take as long as a hundred notebooks.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    workers = min(CORES, len(stale) // FILES_A_TASK, 32)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (record, solution.source.path))
    try:
        attempts = pool.map(_examine_in_worker, stale, chunksize=FILES_A_TASK)
        yield from zip((upload.key for upload, _ in stale), attempts, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


_workers_examiner: CachedExaminer


def _start_worker(record: Record, solution_path: Path) -> None:
    global _workers_examiner
    _workers_examiner = CachedExaminer(record, solution_file.load(solution_path), None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the grader stops its workers
    threading.Thread(target=_end_with_the_grader, daemon=True).start()


def _end_with_the_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        os._exit(1)


def _examine_in_worker(stale: Stale) -> Attempt:
    return _workers_examiner.examine(*stale)
