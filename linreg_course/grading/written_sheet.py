"""written.csv: a way to mark in a spreadsheet.

Each row's `ref` says what the row held when it was written, so only what a person has typed since
becomes a decision. Saving an old copy of the sheet therefore undoes nothing.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from linreg_check.key import Key

from ..classlist import tables
from ..errors import CourseError
from ..sets.prompts import Prompt
from .decisions import Decision, Ledger, Standing
from .scoring import text_digest
from .submissions import Submission

FILE = "written.csv"
NEEDED = ["student", "question", "answer", "out of", "mark", "comment", "note"]
ADDED = ["name", "prompt", "ref"]
CHANGED = "The answer changed after it was marked. Check the mark, then clear this note."
DISPUTED = re.compile(r"Markers differ: .*? Type the mark that stands\.")
MOST_CHARACTERS = 32_000  # that a spreadsheet's cell holds
REF = re.compile(r"v1-(?P<file>\w{10})-(?P<about>\w{8})-(?P<shown>[\w.]*)")


@dataclass(frozen=True)
class _Row:
    number: int
    cells: dict[str, str]
    mark: float | None

    @property
    def ref(self) -> re.Match[str] | None:
        return REF.fullmatch(self.cells["ref"].strip().lower())


class WrittenSheet:
    def __init__(self, path: Path, key: Key) -> None:
        self.path, self.key = path, key
        self.table = tables.read(path) if path.exists() else tables.Table(path, [list(NEEDED)])
        if missing := [name for name in NEEDED if name not in self.table.headings]:
            raise CourseError(
                f"{path} has no column {missing[0]!r}. Put it back or, if the grader did not "
                "write this file, choose another --out folder."
            )
        self._rows = [self._checked(number, row) for number, row in self.table.records.items()]

    def typed(self, submissions: list[Submission], ledger: Ledger, marker: str) -> list[Decision]:
        """What has been typed since the rows were written."""
        found: dict[tuple[str, str], Decision] = {}
        for row, submission in self._owned(submissions):
            if submission and (decision := self._decision(row, submission, ledger, marker)):
                other = found.setdefault((decision.student, decision.subject), decision)
                if other.points != decision.points:
                    raise self._error(row.number, "this answer has a second row, with another mark")
        return list(found.values())

    def ownerless(self, submissions: list[Submission]) -> list[str]:
        marked = [row for row, s in self._owned(submissions) if not s and row.mark is not None]
        return sorted({row.cells["student"] for row in marked})

    def renewed(
        self,
        submissions: list[Submission],
        ledger: Ledger,
        names: Mapping[str, str],
        prompts: Mapping[str, Prompt],
    ) -> bytes:
        """Rows keep their order, and whatever else a person has added to them."""
        rows, at = [list(row) for row in self.table.rows], self.table.header_at
        rows[at] += [name for name in ADDED if name not in self.table.headings]
        headings = [tables.tidy(heading) for heading in rows[at]]
        owned = [
            (rows[row.number - 1], s, row.cells["question"]) for row, s in self._owned(submissions)
        ]
        present = {
            (submission.student, question) for _, submission, question in owned if submission
        }
        for name, question in self.key.questions.items():
            for each in submissions if question.kind == "written" else []:
                if each.readable and (each.student, name) not in present:
                    rows.append([])
                    owned.append((rows[-1], each, name))
        for row, submission, name in owned:
            row += [""] * (len(headings) - len(row))
            if submission:
                standing, prompt = ledger.standing(submission.student, name), prompts[name]
                cells = self._cells(submission, name, standing, row[headings.index("note")])
                cells["name"] = names.get(submission.student, "")
                cells["prompt"] = f"{prompt.number}. {prompt.title}"
                for heading, cell in cells.items():
                    row[headings.index(heading)] = tables.as_text(cell)
        return replace(self.table, rows=rows, encoding="utf_8_sig").as_bytes()

    def _cells(
        self, submission: Submission, name: str, standing: Standing, note: str
    ) -> dict[str, str]:
        text = submission.text(name)
        note = DISPUTED.sub("", note.replace(CHANGED, "")).strip()
        if standing.is_disputed:
            note += f" Markers differ: {standing.dispute}. Type the mark that stands."
        elif standing.points is not None and not standing.is_about(text_digest(text)):
            note += f" {CHANGED}"
        cut = " [Cut here. `linreg mark` shows all of it.]" if len(text) > MOST_CHARACTERS else ""
        file = submission.sent[0].upload.digest[:10]
        return {
            "student": submission.student,
            "question": name,
            "answer": text[:MOST_CHARACTERS] + cut,
            "out of": self._number(self.key.questions[name].points),
            "mark": self._number(standing.points),
            "comment": standing.comment,
            "note": note.strip(),
            "ref": f"v1-{file}-{text_digest(text)}-{'.'.join(standing.ids)}",
        }

    def _number(self, value: float | None) -> str:
        text = "" if value is None else f"{value:g}"
        return text.replace(".", ",") if self.table.separator == ";" else text

    def _checked(self, number: int, row: list[str]) -> _Row:
        cells = {"ref": ""} | dict(zip(self.table.headings, row, strict=False))
        name = tables.tidy(cells["question"])
        written = {tables.tidy(n): q for n, q in self.key.questions.items() if q.kind == "written"}
        if not (question := written.get(name)):
            problem = f"this set has no written question {cells['question']!r}"
            raise self._error(number, f"{problem}. Give each assignment its own --out folder")
        typed, mark = cells["mark"].strip(), tables.number(cells["mark"])
        if typed and (mark is None or mark > question.points):
            raise self._error(
                number, f"the mark {typed!r} is not a number from 0 to {question.points:g}"
            )
        return _Row(number, cells | {"question": question.name}, mark)

    def _owned(self, submissions: list[Submission]) -> Iterator[tuple[_Row, Submission | None]]:
        readable = [each for each in submissions if each.readable]
        by_label = {tables.identifier(each.student): each for each in readable}
        by_file: dict[str, list[Submission]] = {}
        for each in readable:
            for digest in {sent.upload.digest[:10] for sent in each.sent}:
                by_file.setdefault(digest, []).append(each)
        for row in self._rows:
            labelled = by_label.get(tables.identifier(row.cells["student"]))
            if ref := row.ref:
                fitting = by_file.get(ref["file"], [])
                fitting = [each for each in fitting if each is labelled] or fitting
            elif labelled and not tables.ROUNDED_BY_EXCEL.fullmatch(row.cells["student"].strip()):
                fitting = [labelled]
            else:
                fitting = self._without_ref(row, readable)
            if len(fitting) > 1 and row.mark is not None:
                who = " or ".join(each.student for each in fitting[:3])
                raise self._error(row.number, f"this could be {who}. Type the id in full")
            yield row, fitting[0] if len(fitting) == 1 else None

    def _without_ref(self, row: _Row, submissions: list[Submission]) -> list[Submission]:
        """A sheet from release 1.0.0 may name a file, or hold an id that Excel has rounded."""
        student, name = row.cells["student"].strip(), row.cells["question"]
        if rounded := tables.ROUNDED_BY_EXCEL.fullmatch(student):
            form = f".{len(rounded[1] or '')}e"
            fitting = [
                each
                for each in submissions
                if each.student.isdecimal()
                and float(f"{int(each.student):{form}}") == tables.number(student)
            ]
        else:
            fitting = [
                each
                for each in submissions
                for path in {PurePosixPath(each.sent[-1].upload.path)}
                if student in (path.stem, path.parent.name, str(path.parent / path.stem))
            ]
        alike = [each for each in fitting if self._same(row.cells["answer"], each.text(name))]
        return alike or fitting

    def _decision(
        self, row: _Row, submission: Submission, ledger: Ledger, marker: str
    ) -> Decision | None:
        name, ref = row.cells["question"], row.ref
        history, text = ledger.history(submission.student, name), submission.text(name)
        shown = Standing([d for d in history if ref and d.id in ref["shown"].split(".")])
        if CHANGED in row.cells["note"] and row.mark == shown.points:
            about = shown.decisions[0].about if shown.decisions else "earlier"
        elif ref:
            about = ref["about"]
        else:
            is_current = self._same(row.cells["answer"], text) and CHANGED not in row.cells["note"]
            about = text_digest(text) if is_current else "earlier"
        is_comment_kept = self._same(row.cells["comment"], shown.comment)
        comment = shown.comment if is_comment_kept else _without_guard(row.cells["comment"])
        if (
            is_comment_kept
            and row.mark == shown.points
            and (row.mark is None or shown.is_about(about))
        ):
            return None
        own = [(d.points, d.comment, d.about) for d in history if d.marker == marker]
        if own[-1:] == [(row.mark, comment, about)] and not shown.is_disputed:
            return None  # read before, by a run that could not renew the sheet
        file = submission.sent[0].upload.digest
        return Decision(marker, submission.student, file, name, about, row.mark, comment, shown.ids)

    def _same(self, cell: str, text: str) -> bool:
        """Whether a cell holds this text, less what saving it in a spreadsheet loses."""
        as_saved = text.encode(self.table.encoding, "replace").decode(self.table.encoding)
        if (value := tables.number(text)) is not None:
            return value == tables.number(cell)
        return _without_guard(cell).split() == _without_guard(as_saved).split()

    def _error(self, number: int, problem: str) -> CourseError:
        return CourseError(f"{self.path}, row {number}: {problem}.")


def _without_guard(cell: str) -> str:
    return re.sub(r"^'(?=\s*[=+@-])", "", cell.strip())
