"""Why an answer is wrong, when the key lists no such mistake. See docs/diagnosis.md."""

from .explain import candidates, explain

__all__ = ["candidates", "explain"]
