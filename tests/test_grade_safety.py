"""Confinement, tried on scratch files and a loopback server of the test's own."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from grading_support import FULL, SET, grade, needs_confinement, rows, solved, write_class
from sets_support import ROOT

from linreg_course.cli import main
from linreg_course.grading import inbox, launchers

PROBE = """
import os, socket, subprocess
allowed = []
for name, attempt in {attempts!r}.items():
    try:
        exec(attempt)
        allowed.append(name)
    except Exception:
        pass
work.check(zero_sum="allowed: " + " ".join(allowed))
"""


@needs_confinement
@pytest.mark.parametrize("confined", [True, False])
def test_what_a_students_code_can_reach(tmp_path, monkeypatch, confined):
    private = tmp_path / "private.txt"
    private.write_text("private")
    solution = tmp_path / f"{SET}.md"
    solution.write_bytes((ROOT / "solutions" / solution.name).read_bytes())
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        attempts = {
            "scratch": "open('mine.txt', 'w').write('x')",
            "environment": "os.environ['INSTRUCTOR_TOKEN']",
            "read": f"open({str(private)!r}).read()",
            "solution": f"open({str(solution)!r}).read()",
            "bundled": f"open({str(ROOT / 'solutions' / solution.name)!r}).read()",
            "key": f"open({str(ROOT / 'linreg_check' / 'keys' / f'{SET}.py')!r}).read()",
            "submissions": f"os.listdir({str(tmp_path / 'in')!r})",
            "grader": f"open('/proc/{os.getpid()}/environ').read()",
            "write": f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            "chmod": f"os.chmod({str(private)!r}, 0o600)",
            "truncate": f"os.truncate({str(private)!r}, 7)",
            "tcp": f"socket.create_connection({address!r}).close()",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address!r})",
            "process": "subprocess.run(['/bin/true'])",
            "signal": f"os.kill({os.getpid()}, 0)",
        }
        write_class(tmp_path / "in", {"a.ipynb": [*solved(), PROBE.format(attempts=attempts)]})
        options = [] if confined else ["--unconfined"]
        scores = grade(tmp_path / "in", tmp_path / "out", *options, solution=solution)
    allowed = set(rows(tmp_path / "out" / "written.csv")[0]["answer"].split()[1:])
    assert allowed == ({"scratch"} if confined else set(attempts) - {"environment"})
    assert scores["a"]["score"] == str(FULL)


@needs_confinement
def test_limits_hold_and_nothing_passes_between_students(tmp_path):
    leave = "open('note', 'w').write('x')"
    look = "import os; work.check(zero_sum=f'found {os.listdir()}')"
    files = {f"{name}.ipynb": [*solved(name), look, leave] for name in "abcde"}
    fill = "for i in range(30): open(f'f{i}', 'wb').write(bytes(10**7))\nimport time; time.sleep(1)"
    files["disk.ipynb"] = [fill, *solved("disk")]
    forged = ["[", '["answer", "slope", "forger", {"form": "numbers", "value": [[1], []]}]', "7"]
    files["forger.ipynb"] = [
        *solved("forger"),
        f"for line in {forged!r}: work._run.channel.write(line + '\\n')",
        "while True: work._run.channel.write('x' * 10**6 + '\\n')",
    ]
    scores = grade(write_class(tmp_path / "in", files), tmp_path / "out")
    assert {row["score"] for row in scores.values()} == {str(FULL)}
    assert [row["answer"] for row in rows(tmp_path / "out" / "written.csv")].count("found []") == 5
    assert "too much to disk" in (tmp_path / "out" / "feedback" / "disk.html").read_text("utf-8")


@needs_confinement
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, 9])
def test_an_interrupted_run_leaves_nothing_behind(tmp_path, how):
    write_class(tmp_path / "in", {"a.ipynb": [*solved(), "open('running', 'w')\nwhile True: pass"]})
    (tmp_path / "tmp").mkdir()
    command = [sys.executable, "-m", "linreg_course", "grade", SET, "in", "--out", "out"]
    run = subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    )
    try:
        wait_until(lambda: list(tmp_path.glob("tmp/*/*/running")))
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(how)
        assert run.wait(30) != 0
    finally:
        run.kill()
    assert len(children) == 2
    wait_until(lambda: not any(map(is_running, children)))
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["record"]
    assert how == 9 or list((tmp_path / "tmp").iterdir()) == []


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_machine_that_cannot_confine_runs_code_only_when_told_to(tmp_path, monkeypatch, capsys):
    write_class(tmp_path / "in", {"a.ipynb": ["while True: pass", *solved()]})
    monkeypatch.setattr(launchers, "obstacle", lambda: "that needs Linux")
    assert main(["grade", SET, str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    assert "No student's code is run" in capsys.readouterr().out
    scores = grade(tmp_path / "in", tmp_path / "out", "--unconfined", "--timeout", 3)
    assert scores["a"]["score"] == str(FULL)


@pytest.mark.parametrize(
    ("name", "words"),
    [("../a.ipynb", "outside"), ("/a.ipynb", "outside"), ("C:\\a", "outside"), ("a", "unpacks")],
)
def test_a_dangerous_zip_is_refused(tmp_path, monkeypatch, capsys, name, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(inbox, "MOST_BYTES", 10 if words == "unpacks" else 1000)
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr(name, "x" * 11)
    assert main(["grade", SET, "in.zip", "--out", "out", "--unconfined"]) == 1
    assert words in capsys.readouterr().err
    assert not Path("out").exists()
