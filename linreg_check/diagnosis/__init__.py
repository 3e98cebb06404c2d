"""Why an answer is wrong, when the key lists no such mistake. See docs/diagnosis.md."""

from .causes import candidates, explain

__all__ = ["candidates", "explain"]
