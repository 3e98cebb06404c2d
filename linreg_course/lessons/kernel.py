"""The kernel that runs lessons, for the site and for the generated notebooks."""

import os
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager


class Manager(AsyncKernelManager):
    """Talks over socket files. Kernels that start side by side can pick the same TCP port."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if os.name == "posix":
            self.transport = "ipc"
            self.ip = f"{tempfile.gettempdir()}/{secrets.token_hex(6)}"


def environment(root: Path, figure_format: str) -> dict[str, str]:
    """Variables that shut out the user's own IPython and Jupyter settings."""
    home = root / "_build" / f"kernel-{figure_format}"
    profile = home / "profile_default"
    profile.mkdir(parents=True, exist_ok=True)
    (profile / "ipython_kernel_config.py").write_text(
        f"c.InlineBackend.figure_formats = [{figure_format!r}]\n"
        "c.HistoryManager.enabled = False\n"
        "c.IPKernelApp.log_level = 'ERROR'\n"
    )
    return {
        "PYTHONPATH": str(root),  # so that lessons import this course's own helpers
        "IPYTHONDIR": str(home),
        "JUPYTER_DATA_DIR": str(home),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ.get("PATH", ""),
        # Pages run side by side, and their matrices are too small to gain from threads.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }
