"""The files that a set lists in its front matter, as in `files: [prices.csv]`."""

import ast
import contextlib
import tempfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PureWindowsPath

from .. import files
from ..myst.source import Source

LARGEST_BYTES = 50_000_000
# Changing the working folder would upset other threads, so a key is given whole paths.
KEY_PREAMBLE = """\
import pathlib


def beside_the_key(name):
    return str(pathlib.Path(__file__).absolute().parent / name)"""


def read(source: Source) -> dict[str, bytes]:
    names, stem = source.metadata.get("files", []), source.path.stem
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise source.error(1, "list the set's files in brackets, as in: files: [prices.csv]")
    found = {}
    for name in names:
        path, written = source.path.parent / name, PureWindowsPath(name)
        if written.anchor or ".." in written.parts or written.as_posix() != name:
            problem = "must be in the set's folder or below, named as in a.csv or data/a.csv"
        elif name.lower() in map(str.lower, [source.path.name, f"{stem}.ipynb", f"{stem}_key.py"]):
            problem = "cannot be handed out: that name is the set's own, its handout's or its key's"
        elif not path.is_file():
            problem = f"is not in {source.path.parent.absolute()}"
        elif path.stat().st_size > LARGEST_BYTES:
            problem = f"is over {LARGEST_BYTES // 10**6} MB, too large to hand out"
        else:
            found[name] = path.read_bytes()
            continue
        raise source.error(1, f"the file {name} {problem}")
    return found


def located(code: str, names: Collection[str]) -> str:
    """A key cell in which each string that names one of the files gives its whole path."""
    lines = code.encode().split(b"\n")  # the tree counts columns in bytes
    nodes = list(ast.walk(ast.parse(code)))
    pieces = {piece for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}
    named = [n for n in nodes if isinstance(n, ast.Constant) and n.value in names]
    for node in sorted(set(named) - pieces, key=lambda node: -node.col_offset):
        if node.lineno == node.end_lineno:
            line, start, end = lines[node.lineno - 1], node.col_offset, node.end_col_offset
            call = b"beside_the_key(" + line[start:end] + b")"
            lines[node.lineno - 1] = line[:start] + call + line[end:]
    return b"\n".join(lines).decode()


@contextlib.contextmanager
def students_folder(contents: Mapping[str, bytes]) -> Iterator[None]:
    """Work in a folder that holds these files and nothing else, if there are any."""
    if not contents:
        yield
        return
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in contents.items():
            files.write(Path(name), content)
        yield
