"""An assignment's memory, in DIR/record: each file handed in, and what was last made of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from .. import files
from ..errors import CourseError
from ..sets.solution_file import Solution
from . import stored
from .decisions import Decision

VERSION = 1


@dataclass(frozen=True)
class Upload:
    path: str  # within its download
    digest: str
    problem: str = ""  # why it could not be read
    beside: dict[str, str] = field(default_factory=dict)  # the same student's other files

    @property
    def full_name(self) -> str:
        """Tells it from another file that came under the same path."""
        return f"{self.path}#{self.digest[:6]}"

    @property
    def key(self) -> str:
        """Changes with anything that its rerun can read."""
        return files.digest(repr([self.digest, self.beside])) if self.beside else self.digest


@dataclass(frozen=True)
class Reported:
    """A student's standing at the last run, so that the next can say what changed."""

    status: str
    total: float | None
    file: str
    points: dict[str, float | None]
    penalty: float
    most: float = 0


@dataclass
class Column:
    """The gradebook's column. Its rows go by their ids, which outlast an export."""

    heading: str = ""
    # What the grader wrote that the LMS may hold, oldest first, each with the run that wrote it.
    entered: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    last: dict[str, str] = field(default_factory=dict)  # as last saved in gradebook.csv
    typed: dict[str, str] = field(default_factory=dict)  # into gradebook.csv, by a person
    exported: dict[str, str] = field(default_factory=dict)  # as the last run's export had it
    runs: int = 0


@dataclass
class State:
    version: int
    set_name: str
    questions: list[str]
    sound_key: str = ""  # the digest of a key that has passed its own worked answers
    downloads: list[list[Upload]] = field(default_factory=list)  # oldest first
    export: str = ""  # a digest
    column: Column = field(default_factory=Column)
    outputs: dict[str, list[str]] = field(default_factory=dict)  # digests of what was written
    reported: dict[str, Reported] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)  # in case a marker's file is replaced


class Record:
    def __init__(self, out: Path, state: State) -> None:
        self.out, self.folder, self.state = out, out / "record", state

    @classmethod
    def read(cls, out: Path) -> "Record | None":
        path = out / "record" / "record.json"
        if not path.exists():
            return None
        try:
            if stored.loads(text := path.read_bytes(), _Versioned).version > VERSION:
                raise CourseError(f"{path} comes from a later release of linreg. Install that one.")
            return cls(out, stored.loads(text, State))
        except stored.DAMAGED as error:
            raise CourseError(f"{path} is damaged, or is not the grader's: {error}") from None

    @classmethod
    def for_set(cls, out: Path, solution: Solution) -> "Record":
        questions = list(solution.key.questions)
        record = cls.read(out) or cls(out, State(VERSION, solution.name, questions))
        state = record.state
        if state.set_name != solution.name or not set(state.questions) & set(questions):
            raise CourseError(
                f"{out} holds the grades of another set, called {state.set_name}. "
                "Give each assignment its own --out folder."
            )
        state.questions = questions
        return record

    @property
    def solution_path(self) -> Path:
        """The set as it was last graded."""
        return self.folder / "set" / f"{self.state.set_name}.md"

    def keep_solution(self, solution: Solution) -> None:
        contents = {self.solution_path.name: solution.source.path.read_bytes()} | solution.files
        for name, content in contents.items():
            files.write(self.solution_path.parent / name, content)

    def keep(self, content: bytes) -> str:
        """Returns the digest by which `path_of` finds it."""
        if not (path := self.path_of(digest := files.digest(content))).exists():
            files.write(path, content)
        return digest

    def path_of(self, digest: str) -> Path:
        return self.folder / "files" / digest

    def add(self, download: list[Upload]) -> None:
        if download not in self.state.downloads:
            self.state.downloads.append(download)

    def save(self) -> None:
        files.write(self.folder / "record.json", stored.dumps(self.state))


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Also shows at once if the folder cannot be written to."""
    try:
        files.write(probe := out / f".{__package__}.probe", "")
        probe.unlink(missing_ok=True)
        (out / "record").mkdir(exist_ok=True)
        lock = FileLock(out / "record" / ".lock", timeout=0).acquire()
    except Timeout:
        raise CourseError(f"Another linreg command is writing to {out}. Let it finish.") from None
    except OSError as error:
        raise CourseError(f"{out} cannot be written to: {error.strerror}.") from None
    with lock:
        yield


@dataclass
class _Versioned:
    version: int
