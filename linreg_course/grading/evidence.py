"""What a notebook shows about one question: what is typed, what was recorded, and what failed."""

import re
from functools import cached_property
from itertools import chain, islice

from linreg_check import lineage
from linreg_check.answer import BLANK, Answer
from linreg_check.lineage import Lineage
from linreg_check.paper import Paper
from linreg_check.record import Record
from linreg_check.statements import split

from . import typed
from .notebook import Notebook
from .rerun import Failure

# Errors that no version of Python or of a library would spare the student.
ANYWHERE = re.compile(r"ZeroDivisionError|(Type|Attribute)Error.*('ellipsis'|'NoneType')", re.S)


class Evidence:
    def __init__(self, notebook: Notebook, paper: Paper, failures: list[Failure]) -> None:
        self.notebook, self.paper, self.failures = notebook, paper, failures
        self._cells = notebook.sources
        self._digests = set(map(lineage.digest, self._cells))
        self._at = {cell.place: cell for cell in notebook.code}
        self._latest: dict[str, tuple[Lineage | None, Answer | None]] = {}

    def typed(self, name: str) -> Answer | None:
        """The answer that counts, if it is a literal or is blank."""
        return self._counting(name)[1]

    def is_as_handed_out(self, name: str, handout: set[str]) -> bool:
        """Whether the answer is still the starter code. `handout` holds its cells' digests."""
        source = self._counting(name)[0]
        cells = [cell for cell, _ in source.statements] if source else []
        return bool(cells) and lineage.digest(self._cells[cells[-1]]) in handout

    def records(self, name: str, blank: bool = False) -> list[Record]:
        """Those for this student's data, whatever code they came from."""
        own = name, self.paper.student, self.paper.digests[name], blank
        return [
            each
            for each in self.notebook.records
            if (each.question, each.student, each.data, each.answer.form == "blank") == own
        ]

    def fresh_record(self, name: str, blank: bool = False) -> Record | None:
        """The last record that came from the code as it now stands."""
        if not (records := self.records(name, blank)) or not (source := self._counting(name)[0]):
            return None
        # A summary records an answer whose check was never run.
        earlier = (e for e in lineage.of_name(self._cells, name) if e.place <= source.place)
        for now in chain([source], islice(earlier, 1)):
            needed = set(now.digests)
            for each in reversed(records):
                if needed <= set(each.code) <= self._digests:
                    return each
        return None

    def saved_error(self, name: str) -> str:
        """What the student saw, if the code as it now stands raised and left no answer."""
        source = self._counting(name)[0]
        if not (source and self.fresh_record(name, blank=True)):
            return ""
        cells = (self.notebook.code[cell] for cell, _ in source.statements)
        return next((f"cell {c.place} raised {c.raised}" for c in cells if c.raised), "")

    @property
    def has_other_data(self) -> bool | None:
        """Whether the student's id yielded other data than it does now. None if nothing says."""
        digests = self.paper.digests
        own = [r for r in self.notebook.records if r.student == self.paper.student]
        same = [r.data == digests[r.question] for r in own if r.question in digests]
        return not all(same) if same else None

    def failures_behind(self, name: str) -> list[Failure]:
        """Those in any statement that the answer or its check depends on."""
        if not self.failures:
            return []
        checks = list(lineage.of_checks(self._cells, name))
        places = {each.place for each in checks}
        places.update(*(each.statements for each in [*checks, *lineage.of_name(self._cells, name)]))
        lines = {
            (self.notebook.code[cell].place, line)
            for cell, index in places
            for line in [0, *split(self._cells[cell])[index].lines]
        }
        return [failure for failure in self.failures if (failure.cell, failure.line) in lines]

    @cached_property
    def unseen(self) -> set[Failure]:
        """The failures that the student may not have met."""
        found: set[Failure] = set()
        first_in: dict[int, Failure] = {}
        for failure in self.failures:
            cell = self._at.get(failure.cell)
            is_first = first_in.setdefault(failure.cell, failure) is failure
            if cell and cell.was_run and (is_first or not cell.raised):
                was_seen = cell.raised == failure.kind
            else:  # a name may be missing only because of an earlier failure
                was_seen = bool(ANYWHERE.match(str(failure))) or (
                    failure.kind == "NameError" and not found
                )
            if not was_seen:
                found.add(failure)
        return found

    def _counting(self, name: str) -> tuple[Lineage | None, Answer | None]:
        """The last value passed to a check that is not blank; failing that, the name's last."""
        if name not in self._latest:
            self._latest[name] = None, BLANK
            for each in chain(
                lineage.of_checks(self._cells, name), lineage.of_name(self._cells, name)
            ):
                literal = BLANK if each.is_unset else typed.answer(each.source)
                if literal != BLANK:
                    self._latest[name] = each, literal
                    break
        return self._latest[name]
