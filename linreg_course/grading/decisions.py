"""Markers' decisions. Each marker appends to a file of their own, so that merging is copying."""

import os
import platform
import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from .. import files
from ..errors import CourseError
from . import stored

VERSION = 1
FOLDER = "marks"


@dataclass(frozen=True)
class Decision:
    marker: str
    student: str
    file: str  # the digest of one of their uploads, which outlasts a change in their label
    subject: str  # a question, or a flag's subject
    about: str  # a digest of what the marker saw
    points: float | None = None  # out of the key's; None takes a mark back. 1 settles a flag
    comment: str = ""
    replaces: list[str] = field(default_factory=list)  # the decisions that the marker was shown
    id: str = field(default_factory=lambda: secrets.token_hex(5))
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="microseconds"))
    version: int = VERSION


@dataclass(frozen=True)
class Standing:
    """The decisions on one subject that no later one has replaced."""

    decisions: list[Decision] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return [decision.id for decision in self.decisions]

    @property
    def is_disputed(self) -> bool:
        return len({each.points for each in self.decisions} - {None}) > 1

    @property
    def points(self) -> float | None:
        given = [each.points for each in self.decisions if each.points is not None]
        return given[0] if given and not self.is_disputed else None

    @property
    def comment(self) -> str:
        return " ".join(dict.fromkeys(each.comment for each in self.decisions if each.comment))

    @property
    def dispute(self) -> str:
        given = [each for each in self.decisions if each.points is not None]
        return ", ".join(f"{each.marker} gave {each.points:g}" for each in given)

    def is_about(self, digest: str) -> bool:
        return any(each.about == digest and each.points is not None for each in self.decisions)

    def on(self, digest: str) -> "Standing":
        """Only the decisions that were made on this."""
        return Standing([each for each in self.decisions if each.about == digest])


class Ledger:
    """Every decision, filed by student. `uploads` gives the digests of each student's files."""

    def __init__(self, decisions: Iterable[Decision], uploads: Mapping[str, Collection[str]]):
        self.decisions: dict[str, Decision] = {}
        self._owners: dict[str, list[str]] = defaultdict(list)
        self._filed: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        for student, digests in uploads.items():
            for digest in digests:
                self._owners[digest].append(student)
        for decision in sorted(decisions, key=lambda each: each.time):
            self.add(decision)

    def add(self, decision: Decision) -> None:
        if decision.id not in self.decisions:
            self.decisions[decision.id] = decision
            owners = self._owners[decision.file]
            for student in [decision.student] if decision.student in owners else owners:
                self._filed[student, decision.subject].append(decision)

    def history(self, student: str, subject: str) -> list[Decision]:
        return self._filed.get((student, subject), [])

    def standing(self, student: str, subject: str) -> Standing:
        history = self.history(student, subject)
        replaced = {each for decision in history for each in decision.replaces}
        latest = {decision.marker: decision for decision in history}
        return Standing([each for each in latest.values() if each.id not in replaced])


def marker_id(name: str, out: Path) -> str:
    """Differs between copies of the folder, so that two markers never share a file."""
    place = files.digest(f"{platform.node()} {out.resolve()}")[:4]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name).strip('-')[:40] or 'marker'}-{place}"


def append(out: Path, decisions: Iterable[Decision]) -> None:
    """They are on disk when this returns."""
    by_marker = defaultdict(list)
    for decision in decisions:
        # Only a finished line ends with a brace, whatever a comment holds.
        fields = stored.dumps(decision).removesuffix("}").replace("}", r"\u007d")
        by_marker[decision.marker].append(fields + "}")
    for marker, lines in by_marker.items():
        (out / FOLDER).mkdir(exist_ok=True)
        with (out / FOLDER / f"{marker}.jsonl").open("ab") as log:
            # A line starts afresh, so one that a power cut left unfinished spoils no other.
            log.write("".join(f"\n{line}" for line in lines).encode())
            log.flush()
            os.fsync(log.fileno())


def read(out: Path) -> list[Decision]:
    found = []
    for path in sorted((out / FOLDER).glob("[!.]*.jsonl")):
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            is_unfinished = line.startswith(b"{") and not line.rstrip().endswith(b"}")
            if line.strip() and not is_unfinished:
                found.append(_decision(line, f"{path}, line {number}"))
    return found


def _decision(line: bytes, where: str) -> Decision:
    try:
        decision = stored.loads(line, Decision)
    except stored.DAMAGED as error:
        raise CourseError(f"{where}, is not a marker's decision: {error}") from None
    if decision.version > VERSION:
        raise CourseError(f"{where}, comes from a later release of linreg. Install that one.")
    return decision
