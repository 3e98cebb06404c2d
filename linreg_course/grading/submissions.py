"""Gathers the uploads into submissions, and finds the gradebook's row for each."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from fnmatch import fnmatchcase

from .. import files
from ..classlist import downloads, tables
from ..classlist.export import Export
from ..classlist.systems import PLAIN, Label, Match
from ..classlist.systems.system import one_of
from . import adjustments
from .adjustments import Adjustments, ForFile, Owner
from .attempt import Attempt
from .flags import Flag, Reason
from .intake import is_notebook
from .record import State, Upload

MOST_NAMED = 5


@dataclass(frozen=True)
class Sent:
    """One file, with what its name and its contents say."""

    upload: Upload
    label: Label
    attempt: Attempt
    download: int  # the first that held it
    is_reassigned: bool = False  # by an [[owner]], to someone who may not have uploaded it


@dataclass(frozen=True)
class Submission:
    student: str  # unique among submissions
    sent: list[Sent]  # oldest first
    rows: Sequence[int] = ()
    flags: list[Flag] = field(default_factory=list)

    @property
    def readable(self) -> list[Sent]:
        return [each for each in self.sent if not each.attempt.unreadable]

    @property
    def digest(self) -> str:
        return files.digest(repr(sorted(each.upload.key for each in self.sent)))

    def writing(self, question: str) -> Sent | None:
        """The attempt with the latest answer to a written question, whichever scores best."""
        written = [each for each in self.readable if question in each.attempt.texts]
        latest = written[-1].attempt.texts[question] if written else None
        return next((each for each in written if each.attempt.texts[question] == latest), None)

    def text(self, question: str) -> str:
        return source.attempt.texts[question] if (source := self.writing(question)) else ""


def gather(
    state: State, attempts: dict[str, Attempt], export: Export | None, rules: Adjustments
) -> list[Submission]:
    everything = list(_labelled(state, attempts, export))
    ignored = {name for entry in rules.ignore for name in _covered("ignore", entry, everything)}
    counting = [each for each in everything if each.upload.full_name not in ignored]
    owners = {name: e for e in reversed(rules.owner) for name in _covered("owner", e, everything)}
    placed, named = [], []
    for each in counting:
        if owner := owners.get(each.upload.full_name):
            placed.append(_placed(each, owner, export))
        else:
            named.append(each)
    found = list(_by_label(named, state.set_name))
    if export:
        found = _with_rows(found, export)
    return sorted(_merged(found, placed), key=lambda submission: submission.student)


def _covered(kind: str, entry: ForFile, everything: list[Sent]) -> list[str]:
    """The files that an entry means. A class's files often share a name: it must not take all."""
    ways: list[Callable[[Upload], bool]] = [
        lambda upload: entry.file in (upload.full_name, upload.path),
        lambda upload: entry.file == upload.path.rpartition("/")[2],
        lambda upload: fnmatchcase(upload.path, entry.file),
    ]
    fitting = ([each for each in everything if fits(each.upload)] for fits in ways)
    if not (found := next(filter(None, fitting), None)):
        raise adjustments.error_in(kind, entry, "names no file in scores.csv")
    names = [each.upload.full_name for each in found]
    senders = {
        each.upload.digest if each.label.system is PLAIN else each.label.student
        for each in found
        if not each.attempt.unreadable
    }
    if len(senders) > 1 and (kind == "owner" or "*" not in entry.file):
        listed = ", ".join(f'"{name}"' for name in names[-MOST_NAMED:])
        problem = f"fits {len(names)} files, which may be different students'. Name one, as in"
        raise adjustments.error_in(kind, entry, f"{problem} {listed}")
    return names


def _labelled(state: State, attempts: dict[str, Attempt], export: Export | None) -> Iterator[Sent]:
    typed = {tables.identifier(attempt.notebook_id) for attempt in attempts.values()}
    found: dict[tuple[str, str], Sent] = {}
    for number, download in enumerate(state.downloads):
        labels = downloads.labels([each.path for each in download], state.set_name, export, typed)
        for upload in download:
            if label := labels.get(upload.path):
                # Canvas renames an upload when an extension makes it no longer late.
                place = f"{label.student} {label.attempt}" if label.attempt else upload.path
                earlier = found.get(same := (place, upload.digest))
                first = earlier.download if earlier else number
                found[same] = Sent(upload, label, attempts[upload.key], first)
    return iter(found.values())


def _by_label(sent: list[Sent], set_name: str) -> Iterator[Submission]:
    groups: dict[tuple[str, str], list[Sent]] = defaultdict(list)
    for each in sent:
        groups[each.label.system.name, tables.identifier(each.label.student)].append(each)
    for (system, _), group in groups.items():
        student = group[0].label.student
        # Without an LMS, two students can give their files one name.
        says_nothing = downloads.is_unnamed(student, set_name)
        signed = {
            each.upload.key: each.attempt.notebook_id or (each.upload.digest[:6] * says_nothing)
            for each in group
            if not each.attempt.unreadable
        }
        if system or len(set(signed.values()) - {""}) < 2:
            yield Submission(student, group)
            continue
        for name in dict.fromkeys(signed.values()):
            own = [each for each in group if signed.get(each.upload.key) == name]
            yield Submission(f"{student} ({name or 'no id'})", own)


def _with_rows(found: list[Submission], export: Export) -> list[Submission]:
    by_name = [_match_by_name(submission, export) for submission in found]
    taken = {
        (row, each.download)
        for submission, match in zip(found, by_name, strict=True)
        for row in match.rows
        for each in submission.sent
    }
    matched = []
    for submission, match in zip(found, by_name, strict=True):
        last, typed = submission.sent[-1], _typed_id(submission)
        if last.label.system is PLAIN and not match.rows and not match.doubt and typed:
            match = one_of(export.rows_for(typed), f"the id {typed}")
            if match.rows and (match.rows[0], last.download) in taken:
                match = Match(doubt=f"its id is {typed}, but that student has another file")
        student = submission.student
        if match.is_group:
            student = last.label.name
        flags = [Flag(Reason.AMBIGUOUS, f"{match.doubt}, so no grade is entered")]
        if not match.doubt:
            no_row = Flag(
                Reason.NO_ROW, "the gradebook has no row for this, so no grade is entered"
            )
            flags = [] if match.rows else [no_row]
        matched.append(Submission(student, submission.sent, match.rows, flags))
    return matched


def _match_by_name(submission: Submission, export: Export) -> Match:
    label = submission.sent[-1].label
    if label.doubt:
        return Match(doubt=label.doubt)
    if label.system is not PLAIN:  # the LMS knows who uploaded it, whatever id is typed inside
        return label.system.match(export, label)
    named, typed = export.rows_for(label.name), export.rows_for(_typed_id(submission))
    if named and typed:
        if not (both := sorted(set(named) & set(typed))):
            return Match(doubt="the file's name and the id in it are different students'")
        named = both
    return one_of(named, label.name)


def _typed_id(submission: Submission) -> str:
    ids = [each.attempt.notebook_id for each in submission.readable]
    return next(filter(None, reversed(ids)), "")


def _placed(sent: Sent, owner: Owner, export: Export | None) -> Submission:
    if not export:
        return Submission(str(owner.student), [replace(sent, is_reassigned=True)])
    if len(rows := export.rows_for(str(owner.student))) != 1:
        raise adjustments.error_in("owner", owner, f"fits {len(rows)} rows of the gradebook")
    is_theirs = rows[0] in sent.label.system.match(export, sent.label).rows
    return Submission(export.id(rows[0]), [replace(sent, is_reassigned=not is_theirs)], rows)


def _merged(named: list[Submission], placed: list[Submission]) -> Iterator[Submission]:
    """One submission for each row, and one for each label that has none."""
    groups: dict[object, list[Submission]] = defaultdict(list)
    from_lms_first = sorted(named, key=lambda each: each.sent[0].label.system is PLAIN)
    for each in [*from_lms_first, *placed]:
        groups[tuple(each.rows) or tables.identifier(each.student)].append(each)
    used = set()
    for first, *others in groups.values():
        sent = sorted((s for each in [first, *others] for s in each.sent), key=_age)
        sent = list({each.upload.key: each for each in reversed(sent)}.values())[::-1]
        student, flags = first.student, list(first.flags)
        if tables.identifier(student) in used:
            student = f"{student} ({sent[0].upload.digest[:6]})"
        used.add(tables.identifier(student))
        if [each for each in others if each in named] and len(sent) > len(first.sent):
            flags.append(Flag(Reason.ATTEMPTS, "files of several names match this student"))
        yield replace(first, student=student, sent=sorted(sent, key=_age), flags=flags)


def _age(sent: Sent) -> tuple[int, datetime, int, bool, str]:
    label, path = sent.label, sent.upload.path
    return sent.download, label.time or datetime.min, label.attempt, is_notebook(path), path
