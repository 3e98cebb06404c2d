"""For a file of your own: read it strictly, fit a model, and gather the evidence for an audit."""

from .evidence import examine
from .reading import read_table

__all__ = ["examine", "read_table"]
