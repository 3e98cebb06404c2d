"""The file name of each student's page."""

import re
from collections import Counter

from .. import files
from .results import Result


def names(results: list[Result]) -> list[str]:
    """They stay inside their folder, and differ even where case does not count."""
    safe = [re.sub(r"^\W|[^\w.@+-]", "_", result.student)[:60] for result in results]
    counts = Counter(name.casefold() for name in safe)
    return [
        f"{name}.html"
        if counts[name.casefold()] == 1
        else f"{name}-{files.digest(f'{result.student} {result.row}')[:6]}.html"
        for name, result in zip(safe, results, strict=True)
    ]
