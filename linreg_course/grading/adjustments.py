"""adjustments.toml: what the instructor has decided, for one student or for the class."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from linreg_check.key import Key

from ..errors import CourseError

FILE = "adjustments.toml"
TEMPLATE = Path(__file__).with_name(FILE)
Points = Annotated[float, Meta(ge=0, le=10_000)]
Percent = Annotated[float, Meta(ge=0, le=100)]
LocalTime = Annotated[datetime, Meta(tz=False)]  # an LMS gives its times with no zone
Who = str | int


class Entry(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    reason: Annotated[str, Meta(pattern=r"\S")]


class ForStudent(Entry):
    student: Who


class ForQuestion(Entry):
    question: str


class QuestionPoints(ForStudent):
    question: str
    points: Points


class Total(ForStudent):
    points: Points


class Extension(ForStudent):
    until: LocalTime | None = None


class Received(ForStudent):
    time: LocalTime


class Partner(ForStudent):
    works_with: Who


class ForFile(Entry):
    file: str


class Owner(ForFile):
    student: Who


class Weight(ForQuestion):
    points: Points


class Accept(ForQuestion):
    option: str


class Late(Entry):
    due: LocalTime | None = None
    percent: Percent = 0
    percent_per_day: Percent = 0


class CarryForward(Entry):
    earns_points: bool


class Adjustments(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    points: tuple[QuestionPoints, ...] = ()
    total: tuple[Total, ...] = ()
    excuse: tuple[ForStudent, ...] = ()
    extension: tuple[Extension, ...] = ()
    received: tuple[Received, ...] = ()
    partner: tuple[Partner, ...] = ()
    owner: tuple[Owner, ...] = ()
    ignore: tuple[ForFile, ...] = ()
    drop: tuple[ForQuestion, ...] = ()
    reweight: tuple[Weight, ...] = ()
    accept: tuple[Accept, ...] = ()
    late: Late | None = None
    carry_forward: CarryForward | None = None

    def weights(self, key: Key) -> dict[str, float]:
        """What each question is worth."""
        weights = {name: question.points for name, question in key.questions.items()}
        weights |= {entry.question: entry.points for entry in self.reweight}
        return weights | {entry.question: 0 for entry in self.drop}

    def entries(self) -> Iterator[tuple[str, Entry]]:
        for kind, value in msgspec.structs.asdict(self).items():
            for entry in value if isinstance(value, tuple) else [value]:
                if isinstance(entry, Entry):
                    yield kind, entry


def read(out: Path, key: Key) -> Adjustments:
    path = out / FILE
    if not path.exists():
        return Adjustments()
    try:
        found = msgspec.toml.decode(path.read_text("utf-8-sig"), type=Adjustments)
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not UTF-8 text. Save it as that.") from None
    except msgspec.MsgspecError as error:
        raise CourseError(f"{path}: {_in_plain_words(str(error))}") from None
    seen = set()
    for kind, entry in found.entries():
        fields: dict[str, Any] = msgspec.structs.asdict(entry)
        subject = kind, *(fields.get(name) for name in ("student", "question", "file", "option"))
        if subject in seen:
            raise error_in(kind, entry, "is there twice. Keep one")
        seen.add(subject)
        _check_question(kind, entry, key)
    if found.received and not (found.late and found.late.due):
        raise error_in("received", found.received[0], "needs a [late] policy with a `due` time")
    if not any(found.weights(key).values()):
        raise CourseError(f"{path} leaves no question that is worth any points.")
    return found


def error_in(kind: str, entry: Entry, problem: str) -> CourseError:
    return CourseError(f"{FILE}: the [[{kind}]] with the reason {entry.reason!r} {problem}.")


def _check_question(kind: str, entry: Entry, key: Key) -> None:
    if not isinstance(entry, ForQuestion | QuestionPoints):
        return
    if not (question := key.questions.get(entry.question)):
        raise error_in(kind, entry, f"names no question. They are: {', '.join(key.questions)}")
    if isinstance(entry, Accept) and entry.option.lower() not in question.wrong_options:
        options = ", ".join(question.wrong_options) or "none, as it is not a choice"
        raise error_in(kind, entry, f"needs one of that question's other options: {options}")


def _in_plain_words(message: str) -> str:
    def place(found: re.Match[str]) -> str:
        table = f"[[{found[1]}]] number {int(found[2]) + 1}" if found[2] else f"[{found[1]}]"
        return f", in {f'`{found[3]}` of ' if found[3] else ''}{table}"

    message = re.sub(r" - at `\$\.(\w+)(?:\[(\d+)\])?(?:\.(\w+))?`", place, message)
    message = message.replace(r"Expected `str` matching regex '\\S'", "It needs some words")
    return message.replace("Object missing required field", "It needs").replace("Object c", "It c")
