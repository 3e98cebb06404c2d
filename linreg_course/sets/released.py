"""What students already have, because it came with the released package.

`linreg sync` leaves this record alone, so that an edited set never passes for a released one.
To make a release, run `python -m linreg_course.sets`.
"""

import hashlib
import json
from pathlib import Path

from .. import files

RECORD = Path(__file__).with_suffix(".json")


def has_key(name: str, key_text: str) -> bool:
    return _read().get(name, {}).get("key") == _digest(key_text)


def draws(name: str) -> str:
    """The digest of how the set dealt its data when it was first released, or ""."""
    return _read().get(name, {}).get("draws", "")


def add(name: str, key_text: str, draws_digest: str) -> None:
    """A key may be mended from one release to the next. The draws may not."""
    entry = {"draws": draws(name) or draws_digest, "key": _digest(key_text)}
    files.write(RECORD, json.dumps(_read() | {name: entry}, indent=1, sort_keys=True) + "\n")


def _read() -> dict[str, dict[str, str]]:
    return json.loads(RECORD.read_bytes())


def _digest(key_text: str) -> str:
    return hashlib.sha256(key_text.encode()).hexdigest()[:16]
