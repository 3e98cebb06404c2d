"""`own_data.examine`, by the name that release 1.0.0 gave it."""

from .own_data import examine

__all__ = ["examine"]
