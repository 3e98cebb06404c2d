"""What a check leaves in the saved notebook: the answer, whose data it was for, and its code.

A record holds no verdict. It travels as an attribute of the output's HTML, which every notebook
editor saves as it is and none shows.
"""

import base64
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass

from .answer import MALFORMED, Answer

ATTRIBUTE = "data-linreg-records-1"  # the number is the format's version


@dataclass(frozen=True)
class Record:
    question: str
    answer: Answer
    student: str
    data: str  # a digest of the data that the answer was given for
    code: list[str]  # a digest of each cell that it came from


def as_attribute(records: Iterable[Record]) -> str:
    packed = json.dumps([asdict(record) for record in records], separators=(",", ":"))
    return f'{ATTRIBUTE}="{base64.b64encode(packed.encode()).decode()}"'


def found_in(html: str) -> list[Record]:
    """The records in an output. A damaged one is passed over."""
    records = []
    for packed in re.findall(rf'{ATTRIBUTE}="([\w+/=]*)"', html):
        with suppress(*MALFORMED):
            for plain in json.loads(base64.b64decode(packed)):
                question, student, data = (str(plain[n]) for n in ("question", "student", "data"))
                answer, code = Answer.from_plain(plain["answer"]), list(map(str, plain["code"]))
                records.append(Record(question, answer, student, data, code))
    return records
