"""How the kernels that run the pages are started and stopped."""

import os
from pathlib import Path
from typing import Any

from myst_nb.core.execute.inline import ModifiedNotebookClient
from sphinx.application import Sphinx

from ..lessons import kernel


def setup(app: Sphinx) -> None:
    os.environ.update(kernel.environment(Path(app.srcdir), "svg"))
    client: Any = ModifiedNotebookClient  # myst-nb has no setting for either of these
    client.kernel_manager_class = kernel.Manager
    client.shutdown_kernel = "immediate"  # asking politely takes seconds, and nothing needs saving
