"""Writing files whole, and finding those that other packages ship."""

import hashlib
import os
import threading
from importlib.util import find_spec
from pathlib import Path


def installed(path: str) -> Path:
    """Where a path that starts with a package's name is, without importing the package."""
    package, _, rest = path.partition("/")
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent / rest


def digest(content: str | bytes) -> str:
    return hashlib.sha256(_as_bytes(content)).hexdigest()[:20]


def write(path: Path, content: str | bytes) -> None:
    """Write so that nobody ever sees half a file, even after an interruption."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}.partial")
    try:
        partial.write_bytes(_as_bytes(content))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content
