"""One assistant's part of the marking."""

import re
from dataclasses import dataclass

from .. import files
from ..errors import CourseError


@dataclass(frozen=True)
class Share:
    part: int = 1
    of: int = 1

    @classmethod
    def parse(cls, text: str) -> "Share":
        found = re.fullmatch(r"(\d{1,3})/(\d{1,3})", text.strip())
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise CourseError(f"--share is a part and the number of parts, as in 1/2, not {text}.")
        return cls(int(found[1]), int(found[2]))

    def holds(self, content: str) -> bool:
        """By content alone, so a late file in one assistant's folder moves nothing else."""
        return int(files.digest(content), 16) % self.of == self.part - 1
