"""The autograder's own scripts, run in Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from grading_support import FULL, SET, solved, write_class

from linreg_course.cli import main

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Gradescope runs as root"),
]
NO_LANDLOCK = "def get_abi_version(): raise LandlockError"


def test_setup_then_run():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        assert main(["assign", SET, "--out", folder, "--gradescope"]) == 0
        shutil.unpack_archive(root / "autograder.zip", root / "source")
        subprocess.run(["bash", root / "source" / "setup.sh"], check=True)
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "submission_metadata.json").write_text('{"users": [{"email": "s1@example.org"}]}')

        def run(files):
            shutil.rmtree(root / "submission", ignore_errors=True)
            write_class(root / "submission", files)
            subprocess.run(["bash", root / "run_autograder"], check=True, cwd=root)
            return json.loads((root / "results" / "results.json").read_text())

        peek = f"open({str(root / 'source' / 'set' / f'{SET}.md')!r})"
        socket = "import socket; socket.socket().close()"
        notebook = {"work.ipynb": [*solved("s1"), "work.check(slope=-5)", peek, socket]}
        confined = run(notebook)
        assert confined["score"] == sum(test["score"] for test in confined["tests"]) == FULL - 1
        assert confined["output"].count("PermissionError") == 2
        assert "review" not in confined["output"]
        assert "score" not in run({"work.pdf": "%PDF"})

        # As in containers that confine less: the results are the same, and say what was lacking.
        for module, code, caveat, sockets_work in [
            ("py_landlock/__init__.py", NO_LANDLOCK, "has no Landlock", False),
            ("pyseccomp.py", "raise RuntimeError", "could reach the network", True),
        ]:
            with next(root.glob(f"venv/lib/*/site-packages/{module}")).open("a") as file:
                file.write(f"\n{code}\n")
            result = run(notebook)
            assert result["tests"] == confined["tests"]
            assert caveat in result["output"]
            assert result["output"].count("PermissionError") == 2 - sockets_work
