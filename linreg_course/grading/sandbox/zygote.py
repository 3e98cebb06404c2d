"""A warm, confined process that forks once for each notebook.

Its standard input is a socket. The grader sends a pipe to start a run, and a byte to stop it.
When that socket closes, for whatever reason, the child and this process both end.
"""

import ctypes
import gc
import importlib
import json
import os
import signal
import socket
import sys
import tempfile
from pathlib import Path

from . import confine, student
from .shell import Shell

SET_PARENT_DEATH_SIGNAL = 1


def serve(modules: list[str], secrets: list[str] | None, memory: int) -> None:
    """`modules` are imported once for all. With no `secrets`, files are left unconfined."""
    control = socket.socket(fileno=os.dup(0))
    for module in modules:
        importlib.import_module(module)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(pyplot.figure())
    shell, calls, libc = Shell(), confine.call_filter(), ctypes.CDLL(None)
    scratch = Path.cwd()
    os.environ.pop("MPLCONFIGDIR")
    tempfile.tempdir = str(scratch)
    del sys.argv[1:], sys.orig_argv[1:]
    memory += confine.address_space()
    if secrets is not None:
        confine.restrict_files(scratch, [Path(secret) for secret in secrets])
    student.silence()
    gc.freeze()  # the collector would otherwise touch, and so copy, every page in each child
    control.send(b".")

    while channels := socket.recv_fds(control, 1, 1)[1]:
        if (child := os.fork()) == 0:
            try:
                control.close()
                libc.prctl(SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
                confine.limit_resources(memory)
                calls.load()
                student.run(shell, channels[0])
            finally:
                os._exit(1)
        os.close(channels[0])
        control.recv(1)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        control.send(b".")


if __name__ == "__main__":
    serve(**json.loads(sys.argv[1]))
