"""A lesson's long drawing code, which is kept in a file of its own and copied into its cells.

Copying, where an import would do for the site, leaves each notebook complete in itself.
"""

import ast
import re
from pathlib import Path

from ..errors import CourseError
from . import names

CALL = re.compile(r"\b(draw_\w+)\(")


def file_of(lesson: Path) -> Path:
    return lesson.parent / "drawings" / f"{lesson.stem}.py"


def prepend(lesson: Path, code: str) -> str:
    """The code, after the `draw_` functions that it calls and whatever those need."""
    path, wanted = file_of(lesson), set(CALL.findall(code))
    if not (wanted and path.is_file()):
        return code
    statements = _statements(path)
    chosen: set[str] = set()
    while more := {s for s in statements if names.defined(s) & wanted} - chosen:
        chosen |= more
        wanted = wanted.union(*map(names.needed, more))
    functions = [s for s in statements if s in chosen and s.startswith(("def ", "@", "class "))]
    preamble = [s for s in statements if s in chosen and s not in functions]
    imports = [s for s in preamble if s.startswith(("import ", "from "))]
    head = "\n\n".join(filter(None, ["\n".join(imports), "\n".join(preamble[len(imports) :])]))
    return "\n\n\n".join(filter(None, [head, *functions, code]))


def _statements(path: Path) -> list[str]:
    text = path.read_text("utf-8")
    try:
        module = ast.parse(text)
    except SyntaxError as error:
        raise CourseError(f"{path}:{error.lineno}: {error.msg}") from None
    for node in ast.walk(module):
        if isinstance(node, ast.Assert):
            raise CourseError(f"{path}:{node.lineno}: move this claim into the lesson")
    lines = text.split("\n")
    return [
        "\n".join(lines[min(n.lineno for n in [s, *_decorators(s)]) - 1 : s.end_lineno])
        for s in module.body
    ]


def _decorators(statement: ast.stmt) -> list[ast.stmt]:
    return getattr(statement, "decorator_list", [])
