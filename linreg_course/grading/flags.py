"""Why a student is listed for a look. docs/grading.md says what to do about each."""

from dataclasses import dataclass
from enum import Enum


class Reason(Enum):
    # The student's points are in doubt, and no grade is entered until a person decides.
    FAILED = "failed in the rerun"
    DISAGREES = "saved and rerun answers differ"
    UNDECIDED = "no record"
    FORM = "form of an exam answer"
    OTHER_DATA = "other data"
    READS_KEY = "reads the key"
    UNTOUCHED = "untouched handout"
    MARKERS_DIFFER = "markers differ"
    # The grade is entered, if there is a row for it, and is worth a look.
    NO_ROW = "no row"
    AMBIGUOUS = "ambiguous owner"
    ID = "id"
    ATTEMPTS = "several attempts"
    SHORTCUT = "library call"
    NO_START = "no first cell"
    TOLD_RIGHT = "told it was right"
    RERUN_ONLY = "right only in the rerun"
    CHANGED = "changed after marking"
    KEPT = "cell kept"
    HOW_LATE = "lateness unknown"
    ABOVE_FULL = "above full marks"
    # Listed only.
    RESCUED = "right in the record"
    RESUBMITTED = "resubmitted"


HOLDING = {
    Reason.FAILED,
    Reason.DISAGREES,
    Reason.UNDECIDED,
    Reason.FORM,
    Reason.OTHER_DATA,
    Reason.READS_KEY,
    Reason.UNTOUCHED,
    Reason.MARKERS_DIFFER,
}
LISTED_ONLY = {Reason.RESCUED, Reason.RESUBMITTED}


@dataclass(frozen=True)
class Flag:
    reason: Reason
    text: str
    question: str = ""  # if it is about one

    @property
    def holds(self) -> bool:
        return self.reason in HOLDING

    @property
    def needs_a_look(self) -> bool:
        return self.reason not in LISTED_ONLY

    @property
    def subject(self) -> str:
        """What a decision on it is filed under. One about a question is settled by its mark."""
        return self.question or f"flag: {self.reason.value}"


def in_words(flags: list[Flag]) -> list[str]:
    """Questions of which the same is said are named together."""
    said: dict[str, list[str]] = {}
    for flag in flags:
        said.setdefault(flag.text, []).extend(filter(None, [flag.question]))
    return [f"{', '.join(names)}: {text}" if names else text for text, names in said.items()]
