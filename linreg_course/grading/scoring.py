"""A submission's points: the key's verdicts, then the markers' decisions and the adjustments."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from linreg_check.key import Key

from .. import files
from ..classlist.export import Export
from ..classlist.systems import PLAIN, Lateness
from . import lateness
from .adjustments import Adjustments, Extension, QuestionPoints, Received
from .decisions import Ledger
from .flags import Flag, Reason
from .intake import is_notebook
from .lateness import Delay
from .results import Line, Result
from .submissions import Sent, Submission


@dataclass(frozen=True)
class Personal:
    """What differs between the students who share a submission."""

    row: int | None = None
    points: list[QuestionPoints] = field(default_factory=list)
    extension: Extension | None = None
    received: Received | None = None


@dataclass(frozen=True)
class Scorer:
    key: Key
    rules: Adjustments
    ledger: Ledger
    submissions: list[Submission]
    export: Export | None

    @cached_property
    def weights(self) -> dict[str, float]:
        return self.rules.weights(self.key)

    def result(self, submission: Submission, personal: Personal) -> Result:
        """Of several attempts the best counts, and of equally good ones the latest."""
        most = sum(self.weights.values())
        plain = Result(submission.student, "", personal.row, submission, most=most)
        if not submission.readable:
            sent = max(reversed(submission.sent), key=_is_likely_the_work)
            return replace(plain, sent=sent, flags=submission.flags)
        tried = [self._attempt(plain, submission, each, personal) for each in submission.readable]
        best = max(reversed(tried), key=_promise)
        flags = [*best.flags, *submission.flags, *_on_attempts(submission, tried, best)]
        writing = [submission.writing(line.name) for line in best.lines if line.is_written]
        delays = [best.delay, *(self._delay(submission, x, personal) for x in writing if x)]
        if doubt := max(delay.doubt for delay in delays):
            flags.append(Flag(Reason.HOW_LATE, doubt))
        return replace(best, flags=flags, delay=max(delays))

    @cached_property
    def _being_marked(self) -> set[str]:
        standing = self.ledger.standing
        return {
            name
            for name, question in self.key.questions.items()
            for each in (self.submissions if question.kind == "written" else [])
            if any(one.points is not None for one in standing(each.student, name).decisions)
        }

    def _attempt(
        self, plain: Result, submission: Submission, sent: Sent, personal: Personal
    ) -> Result:
        given = {entry.question: entry.points for entry in personal.points}
        lines, flags = [], [flag for flag in sent.attempt.flags if not flag.question]
        for name, question in self.key.questions.items():
            decide = self._written if question.kind == "written" else self._checked
            line, own_flags = decide(submission, sent, name)
            if not line.out_of:
                line, own_flags = Line(name, 0, line.is_written, how="dropped"), []
            elif name in given:
                line = replace(line, points=given[name], how="adjusted", is_awaited=False)
                own_flags = []
            lines.append(replace(line, is_in_doubt=any(flag.holds for flag in own_flags)))
            flags += own_flags
        delay = self._delay(submission, sent, personal)
        return replace(plain, sent=sent, lines=lines, flags=flags, delay=delay)

    def _checked(self, submission: Submission, sent: Sent, name: str) -> tuple[Line, list[Flag]]:
        attempt, weight = sent.attempt, self.weights[name]
        verdict, chosen = attempt.verdicts.get(name), attempt.texts.get(name, "")
        line = Line(name, weight, False, verdict=verdict, text=chosen)
        flags = [flag for flag in attempt.flags if flag.question == name]
        standing = self.ledger.standing(submission.student, name).on(sent.upload.key)
        if standing.is_disputed:
            flags = [_dispute(name, standing.dispute)]
        elif standing.points is not None:
            points = self._scaled(standing.points, name)
            return replace(line, points=points, how="marked", comment=standing.comment), []
        if verdict is None or verdict.status == "correct":
            return replace(line, points=weight if verdict else None), flags
        if any((e.question, e.option.lower()) == (name, chosen) for e in self.rules.accept):
            return replace(line, points=weight, how="accepted"), []
        policy = self.rules.carry_forward
        if verdict.follows and (policy.earns_points if policy else attempt.is_exam):
            return replace(line, points=weight, how="carried forward"), []
        return replace(line, points=0), flags

    def _written(self, submission: Submission, sent: Sent, name: str) -> tuple[Line, list[Flag]]:
        text, standing = submission.text(name), self.ledger.standing(submission.student, name)
        line = Line(name, self.weights[name], True, text=text, comment=standing.comment)
        if standing.is_disputed:
            return replace(line, comment=""), [_dispute(name, standing.dispute)]
        if standing.points is not None:
            changed = [Flag(Reason.CHANGED, "changed after it was marked", name)]
            line = replace(line, points=self._scaled(standing.points, name), how="marked")
            return line, [] if standing.is_about(text_digest(text)) else changed
        if name in self._being_marked:  # a blank answer needs no mark typed to count as 0
            return replace(line, is_awaited=True) if text else replace(line, points=0), []
        return line, []

    def _scaled(self, mark: float, name: str) -> float:
        return mark * self.weights[name] / self.key.questions[name].points

    def _delay(self, submission: Submission, sent: Sent, personal: Personal) -> Delay:
        system, rows = sent.label.system, submission.rows
        # A partner's own row says nothing of a file that the other handed in.
        row = personal.row if personal.row in rows else next(iter(rows), None)
        said = system.lateness(sent.label, self.export, row)
        if personal.received and not said.time and said.is_late is not False:
            said = Lateness(time=personal.received.time)
        elif not sent.download and not self._has_lms:  # a class's first batch is taken as on time
            said = Lateness(is_late=False)
        delay = lateness.delay(said, self.rules.late, personal.extension)
        newer = (x for x in submission.readable if x.download > sent.download)
        if delay.words and said.is_of_latest and any(x.label.system is system for x in newer):
            return lateness.unknown(self.rules.late, "the LMS dates only a later attempt")
        return delay

    @cached_property
    def _has_lms(self) -> bool:
        return any(x.label.system is not PLAIN for each in self.submissions for x in each.sent)


def text_digest(text: str) -> str:
    """What a mark on a written answer is about. Spacing does not count."""
    return files.digest(" ".join(text.split()))[:8]


def _promise(result: Result) -> tuple[float, float]:
    """What an attempt may come to once its doubts are decided, then what it is sure of."""
    checked, kept = [x for x in result.lines if not x.is_written], 1 - result.delay.penalty
    at_best = sum(line.out_of if line.is_in_doubt else line.points or 0 for line in checked)
    return at_best * kept, sum(line.points or 0 for line in checked) * kept


def _is_likely_the_work(sent: Sent) -> tuple[bool, bool]:
    return is_notebook(sent.upload.path), not sent.upload.path.endswith(".txt")


def _on_attempts(submission: Submission, tried: list[Result], best: Result) -> list[Flag]:
    flags = [
        Flag(Reason.ATTEMPTS, f"{each.label.file} could not be graded: {each.attempt.unreadable}")
        for each in submission.sent
        if each.attempt.unreadable and is_notebook(each.upload.path)
    ]
    if len(tried) > 1:
        scores = ", then ".join(
            f"{sum(x.points or 0 for x in r.lines if not x.is_written):g}" for r in tried
        )
        reason = Reason.RESUBMITTED if best is tried[-1] else Reason.ATTEMPTS
        flags.append(Flag(reason, f"the best of {len(tried)} attempts, which scored {scores}"))
    return flags


def _dispute(name: str, marks: str) -> Flag:
    return Flag(Reason.MARKERS_DIFFER, f"markers differ ({marks})", name)
