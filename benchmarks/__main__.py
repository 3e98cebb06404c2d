"""python -m benchmarks [PART ...] prints the measurements as Markdown tables."""

import importlib
import os
import platform
import sys

PARTS = ["fitting", "accuracy", "weight", "page", "interfaces", "assigning", "grading", "marking"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part called {min(unknown)}. The parts are: {', '.join(PARTS)}.")
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    importlib.import_module(f"benchmarks.{part}").run()
