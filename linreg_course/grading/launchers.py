"""The two ways to start a student's process: confined and forked, or unconfined and fresh."""

import json
import os
import pickle
import re
import shutil
import signal
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ..course import PACKAGE
from ..errors import CourseError
from .sandbox import job as job_file
from .sandbox import limits
from .sandbox.job import Job

CONFINED = (
    "files (Landlock: libraries to read, a scratch folder to write); no network and no new "
    f"processes (seccomp); an empty environment; {limits.MEMORY_BYTES >> 30} GB of memory; "
    f"{limits.SCRATCH_BYTES >> 20} MB of disk; limits on time and output"
)
UNCONFINED = (
    "time and output limits and an empty environment ONLY. Students' code can read and change "
    "your files and reach the network"
)


# What to import once for the whole class, if any notebook has one of these words.
LIBRARIES = {
    r"": "pandas pandas.io.formats.format linreg_helpers",
    r"scipy|linreg_helpers": "scipy.linalg scipy.special",
    r"scipy\W+(import.*)?stats": "scipy.stats",
    r"matplotlib|plots\b|\.plot\b|widgets": "matplotlib.pyplot linreg_helpers.plots",
    r"sklearn": "sklearn.linear_model sklearn.metrics sklearn.model_selection sklearn.pipeline "
    "sklearn.preprocessing",
}


def obstacle() -> str:
    """Why this machine cannot confine code, or "" if it can."""
    return obstacle_to_filtering() or _obstacle_to_landlock()


def obstacle_to_filtering() -> str:
    if sys.platform != "linux":
        return "that needs Linux"
    try:
        import pyseccomp  # noqa: F401
    except RuntimeError:
        return "libseccomp is not installed"
    return ""


def _obstacle_to_landlock() -> str:
    from py_landlock import LandlockError, get_abi_version

    try:
        get_abi_version()
    except LandlockError:
        return "its kernel has no Landlock, which came with Linux 5.13"
    return ""


def libraries_in(code: str) -> set[str]:
    return {m for words, each in LIBRARIES.items() if re.search(words, code) for m in each.split()}


def _font_cache() -> str:
    import matplotlib

    return matplotlib.get_cachedir()


class Launcher:
    """Runs one job at a time in a scratch folder of its own, with no confinement."""

    def __init__(self, parent: Path, user: str | None = None) -> None:
        self.parent, self.user = parent, user
        self._new_scratch()

    @contextmanager
    def launch(self, job: Job) -> Iterator[IO[bytes]]:
        """The process's reports. The process and its files are gone once the block ends."""
        with (self.scratch / job_file.FILE).open("xb") as file:  # "x" never follows a link
            pickle.dump(job, file)
        try:
            with self._process() as reports:
                yield reports
        finally:
            self._clear_scratch()

    def close(self) -> None:
        """End whatever is kept between jobs."""

    def scratch_is_full(self) -> bool:
        size = count = 0
        errors: list[OSError] = []
        for folder, folders, files in os.walk(self.scratch, onerror=errors.append):
            count += len(folders) + len(files)
            for name in files:
                with suppress(OSError):
                    size += Path(folder, name).lstat().st_size
            if size >= limits.SCRATCH_BYTES or count > limits.SCRATCH_FILES or len(folder) > 500:
                return True
        return any(isinstance(error, PermissionError) for error in errors)  # it could hide any size

    @contextmanager
    def _process(self) -> Iterator[IO[bytes]]:
        process = self._python("student", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        try:
            yield process.stdout
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            process.stdin.close()

    def _python(self, module: str, *arguments: str, **streams: int) -> "subprocess.Popen[bytes]":
        home = str(self.scratch)
        environment = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR"], home)
        environment |= {
            "MPLBACKEND": "agg",
            # Finding the fonts afresh would take seconds.
            "MPLCONFIGDIR": home if self.user else _font_cache(),
            "OPENBLAS_NUM_THREADS": "1",
            "OMP_NUM_THREADS": "1",
            "JOBLIB_MULTIPROCESSING": "0",
            "PYTHONPATH": str(PACKAGE.parent),
            "PYTHONUTF8": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        # These say how to run Python on this machine, and nothing about its user.
        needed = ["SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE"]
        environment |= {name: os.environ[name] for name in needed if name in os.environ}
        if site.ENABLE_USER_SITE:
            environment["PYTHONUSERBASE"] = site.getuserbase()
        command = [sys.executable, "-P", "-m", f"{__package__}.sandbox.{module}", *arguments]
        identity = {"user": self.user, "group": "nogroup", "extra_groups": []} if self.user else {}
        return subprocess.Popen(  # type: ignore[call-overload]
            command, cwd=home, env=environment, start_new_session=True, **identity, **streams
        )

    def _new_scratch(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(dir=self.parent))
        if self.user:
            self.parent.chmod(0o711)
            shutil.chown(self.scratch, self.user)

    def _clear_scratch(self) -> None:
        try:
            for entry in self.scratch.iterdir():
                if entry.is_dir() and not entry.is_symlink():
                    shutil.rmtree(entry)
                else:
                    entry.unlink()
        except (OSError, RecursionError):  # the next student must not find what will not go
            self.close()
            self._new_scratch()


class ConfinedLauncher(Launcher):
    """With no `secrets` it does without Landlock, and only `user` keeps code from files."""

    def __init__(
        self,
        parent: Path,
        libraries: Collection[str],
        secrets: list[Path] | None,
        user: str | None = None,
        memory: int = limits.MEMORY_BYTES,
    ) -> None:
        super().__init__(parent, user)
        hidden = None if secrets is None else [str(p.resolve()) for p in [*secrets, PACKAGE]]
        self._settings = {"modules": sorted(libraries), "secrets": hidden, "memory": memory}
        self._zygote: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        if self._zygote:
            self._control.close()
            self._zygote.wait()
            self._zygote = None

    @contextmanager
    def launch(self, job: Job) -> Iterator[IO[bytes]]:
        if self._zygote is None or self._zygote.poll() is not None:
            self._control, theirs = socket.socketpair()
            with theirs:
                self._zygote = self._python(
                    "zygote", json.dumps(self._settings), stdin=theirs.fileno()
                )
            if not self._control.recv(1):
                raise CourseError("The confined process did not start. Its message is above.")
            self._clear_scratch()
        with super().launch(job) as reports:
            yield reports

    @contextmanager
    def _process(self) -> Iterator[IO[bytes]]:
        ours, theirs = os.pipe()
        socket.send_fds(self._control, [b"."], [theirs])
        os.close(theirs)
        try:
            yield os.fdopen(ours, "rb")
        finally:
            self._control.send(b".")
            self._control.recv(1)
