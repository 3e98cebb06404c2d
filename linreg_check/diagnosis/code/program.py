"""The code behind an answer as one program: its edits, and how to point at a place in it."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ...lineage import Lineage, of_name
from ...statements import names_used
from . import edits, kinds, steps
from .edits import Edit
from .replay import ANSWER
from .trees import but, replaced
from .vocabulary import Vocabulary

VALUES = ast.Name, ast.BinOp, ast.UnaryOp, ast.Call, ast.Attribute, ast.Subscript
LONGEST_QUOTE = 70
EARLIER_CELL = 0.3  # added to the cost of an edit there


class Notebook(NamedTuple):
    source: Lineage  # of the answer
    names: Mapping[str, Any]
    work: Collection[str]  # the names that the checker has there
    settled: Collection[str]  # the answers that are right


class Program:
    def __init__(self, notebook: Notebook) -> None:
        source, _, work, settled = notebook
        self.notebook, self.cells = notebook, source.cells
        self.cell_of: dict[ast.stmt, int] = {}
        self.editable: list[ast.stmt] = []
        kept = {p: s for p, s in source.statements.items() if s.node and s.sets.isdisjoint(work)}
        is_inline = not isinstance(source.expression, ast.Name)
        self.last_cell = source.place[0] if is_inline else max((c for c, _ in kept), default=0)
        # The handout's own cells fetch the data, and are not where the student slipped.
        given = {cell for (cell, _), s in kept.items() if not s.uses.isdisjoint(work)} - {
            self.last_cell
        }
        for (cell, _), statement in kept.items():
            assert statement.node
            self.cell_of[statement.node] = cell
            if cell not in given and statement.sets.isdisjoint(settled):
                self.editable.append(statement.node)
        answer = ast.Assign([ast.Name(ANSWER, ast.Store())], source.expression)
        self.cell_of[answer] = source.place[0]
        self.editable += [answer] * is_inline
        self.module = ast.Module(list(self.cell_of), [])
        self.parents = {c: n for n in ast.walk(self.module) for c in ast.iter_child_nodes(n)}

    @property
    def is_typed(self) -> bool:
        """Whether the answer is worked out from typed numbers alone."""
        steps = (s for s in self.editable if not isinstance(s, ast.Import | ast.ImportFrom))
        return all(isinstance(s, ast.Assign) and not _loads(s) for s in steps)

    def edited(self, *chosen: Edit) -> list[ast.stmt]:
        changes = {old: new for edit in chosen for old, new in edit.changes.items()}
        return replaced(self.module, changes).body

    def expressions(self) -> Iterator[ast.expr]:
        for statement in reversed(self.editable):
            yield from (node for node in ast.walk(statement) if isinstance(node, ast.expr))

    def values(self) -> Iterator[ast.expr]:
        """The expressions that stand for a value, as a function's name or a slice does not."""
        for node in self.expressions():
            parent = self.parents[node]
            is_stored = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            is_plain = isinstance(node, VALUES) and not isinstance(parent, ast.pattern | ast.Expr)
            if is_plain and not is_stored and getattr(parent, "func", None) is not node:
                yield node

    def behind(self, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
        """The notebook's statements for any names that an edit has brought in."""
        before, after = (
            names_used(ast.Module(list(s), [])) for s in (self.module.body, statements)
        )
        sources = (next(of_name(self.cells, name), None) for name in after - before)
        found = {p: s for source in sources if source for p, s in source.statements.items()}
        return [
            s.node
            for _, s in sorted(found.items())
            if s.node and s.sets.isdisjoint(self.notebook.work)
        ]

    def edits(self, words: Vocabulary) -> list[Edit]:
        """Cheapest first."""
        found = [
            e for n in self.expressions() for e in edits.in_expression(n, self.parents[n], words)
        ]
        found += [e for n in self.values() for e in steps.missing_at(n, self.parents[n], words)]
        blocks = [self.module, *(n for s in self.editable for n in ast.walk(s))]
        for owner in (each for each in blocks if isinstance(getattr(each, "body", None), list)):
            found += [e for e in edits.in_block(owner, "body") if self._top(e.at) in self.editable]
        found += [*self._repeated(found), *self._reworded(words), *self._exchanged(words)]
        return sorted(found, key=self.cost)

    def cost(self, edit: Edit) -> float:
        is_earlier = self.cell_of[self._top(edit.at)] != self.last_cell
        return edit.kind.cost + edit.extra + EARLIER_CELL * is_earlier

    def place(self, node: ast.AST) -> str:
        """As in "`y` in `np.var(y)`, on line 2"."""
        cell = self.cell_of[self._top(node)]
        while isinstance(self.parents[node], ast.BinOp) and not _loads(self.parents[node]):
            node = self.parents[node]  # any of its numbers could be the one to blame
        quote, around = self.quote(node), self.parents[node]
        if isinstance(around, ast.keyword) and isinstance(node, ast.Constant):
            quote = self.quote(around)
        elif isinstance(around, ast.keyword | ast.Slice | ast.Tuple | ast.UnaryOp):
            around = self.parents[around]
        if isinstance(around, ast.Attribute) and isinstance(self.parents[around], ast.Call):
            around = self.parents[around]
        if isinstance(node, ast.Name | ast.Constant) and isinstance(around, ast.expr):
            quote += f" in {self.quote(around)}"
        where = "" if cell == self.last_cell else " of an earlier cell"
        return f"{quote}, on line {getattr(node, 'lineno', 1)}{where}"

    def quote(self, node: ast.AST) -> str:
        text = ast.unparse(node).splitlines()[0].replace("`", "'")
        typed = ast.get_source_segment(self.cells[self.cell_of[self._top(node)]], node)
        if typed and "\n" not in typed and _squeezed(typed) == _squeezed(text):
            text = typed
        if len(text) > LONGEST_QUOTE:
            text = f"{text[: LONGEST_QUOTE // 2]} … {text[-LONGEST_QUOTE // 3 :]}"
        return f"`{text}`"

    def _top(self, node: ast.AST) -> ast.stmt:
        while self.parents[node] is not self.module:
            node = self.parents[node]
        assert isinstance(node, ast.stmt)
        return node

    def _line(self, node: ast.AST) -> ast.AST:
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        return node

    def _repeated(self, singles: list[Edit]) -> Iterator[Edit]:
        """The same slip, throughout a line or throughout the program."""
        groups: dict[object, list[Edit]] = defaultdict(list)
        for edit in singles:
            if edit.label is not None:
                groups[edit.kind.cause, edit.label, None].append(edit)
                groups[edit.kind.cause, edit.label, self._line(edit.at)].append(edit)
        seen = set()
        for group in groups.values():
            changes = {old: new for edit in group for old, new in edit.changes.items()}
            if 1 < len(group) <= 6 and (mark := tuple(map(id, group))) not in seen:
                seen.add(mark)
                first = min(group, key=lambda e: (self.cost(e), getattr(e.at, "lineno", 0)))
                kind = first.kind._replace(
                    question=f"{first.kind.question} The same slip comes up again."
                )
                yield Edit(kind, first.at, changes, extra=first.extra + 0.12)

    def _exchanged(self, words: Vocabulary) -> Iterator[Edit]:
        """Two columns, each used wherever the other should be."""
        texts = self._texts(self.editable)
        for one, other in combinations(dict.fromkeys(text for _, text in texts.values()), 2):
            if words.are_alike(one, other):
                swap = {one: other, other: one}
                changes = {n: but(n, **{f: swap[t]}) for n, (f, t) in texts.items() if t in swap}
                yield Edit(kinds.ROLES, next(iter(changes)), changes)

    def _texts(self, statements: Sequence[ast.stmt]) -> dict[ast.AST, tuple[str, str]]:
        """Each name, attribute and string that is read: its field in the tree, and its text."""
        return {
            node: (field, text)
            for statement in statements
            for node in ast.walk(statement)
            for field, text in ast.iter_fields(node)
            if field in ("id", "attr", "value") and isinstance(text, str)
            if not isinstance(getattr(node, "ctx", None), ast.Store)
        }

    def _reworded(self, words: Vocabulary) -> Iterator[Edit]:
        for statement in self.editable:
            texts = self._texts([statement])
            for old, new in words.word_swaps([text for _, text in texts.values()]):
                changes = {
                    node: but(node, **{field: text.replace(old, new)})
                    for node, (field, text) in texts.items()
                    if old in text.split("_")
                }
                if changes:
                    yield Edit(kinds.DATA, next(iter(changes)), changes)


def _loads(node: ast.AST) -> bool:
    return any(isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load) for n in ast.walk(node))


def _squeezed(code: str) -> str:
    return "".join(c for c in code if c not in " ()'\"")
