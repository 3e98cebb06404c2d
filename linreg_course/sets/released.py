"""Which keys students already have, because they came with the released package.

`linreg sync` leaves this record alone, so that an edited set never passes for a released one.
To make a release, run `python -m linreg_course.sets.released`.
"""

import hashlib
import json
from pathlib import Path

from linreg_check.work import KEYS

from .. import files

RECORD = Path(__file__).with_suffix(".json")


def has(name: str, key_text: str) -> bool:
    return bool(json.loads(RECORD.read_bytes()).get(name) == _digest(key_text))


def record() -> None:
    keys = {path.stem: _digest(path.read_text("utf-8")) for path in KEYS.glob("[!_]*.py")}
    files.write(RECORD, json.dumps(keys, indent=1, sort_keys=True) + "\n")


def _digest(key_text: str) -> str:
    return hashlib.sha256(key_text.encode()).hexdigest()[:16]


if __name__ == "__main__":
    record()
