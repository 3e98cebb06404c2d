"""The `linreg` command. It imports only the subcommand asked for, so that `--help` is instant."""

import argparse
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from .errors import CourseError

# Modules that only the extra brings.
EXTRAS = {"teach": ["mdit_py_plugins", "math_core"], "book": ["jupyterlite_core", "jupyter_book"]}
SET_HELP = "a bundled set's name, or the path of a solution file"


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(_parser().parse_args(argv))
    command, extra = arguments.pop("command"), arguments.pop("extra")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up, as after Ctrl-C
    try:
        if not all(find_spec(module) for module in EXTRAS.get(extra, [])):
            raise CourseError(
                f"This command needs the `{extra}` extra. Install the course again with "
                f'it after the path or address, as in: pip install ".[{extra}]"'
            )
        import_module(f".commands.{command}", __package__).run(**arguments)
    except (CourseError, OSError) as error:
        print(f"linreg: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nlinreg: interrupted", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("linreg", description="Build, assign and grade the course.")
    parser.add_argument("--version", action="version", version=f"linreg {version('linreg-course')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, extra: str, summary: str) -> Callable[..., object]:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(command=name, extra=extra)
        return sub.add_argument

    add = command("init", "", "Make a copy of the course, to adapt.")
    add("folder", type=Path, metavar="DIR")

    add = command("build", "book", "Build the site into _build/html.")
    add("--solutions", action="store_true", help="also publish the worked solutions")
    add("--pdf", dest="with_pdf", action="store_true", help="also print the book, with Chromium")
    add("--slides", dest="with_slides", action="store_true", help="also make each lesson's deck")
    add("--pyodide", type=Path, metavar="DIR", help="serve Python for the browser from the site")

    add = command("serve", "book", "Preview the site, and rebuild it when a source changes.")
    add("--port", type=int, default=8000)
    add("--solutions", action="store_true", help="also show the worked solutions")

    add = command("sync", "book", "Regenerate notebooks/ and exercises/ from their sources.")
    add("names", nargs="*", metavar="NAME", help="only these lessons and their sets")
    add("--check", action="store_true", help="change nothing, and fail if any file is stale")

    add = command("assign", "teach", "Write an exercise set's notebook, to hand out.")
    add("set_name", metavar="SET", help=SET_HELP)
    add("--out", type=Path, required=True, metavar="DIR")
    add("--solved", action="store_true", help="with every answer right")
    add("--student", default="", metavar="ID", help="with this student's own data")
    add("--roster", type=Path, metavar="CSV", help="a copy for each student, in a folder each")
    add("--no-check", action="store_true", help="for an exam: prompts and data, but no key")
    add("--gradescope", action="store_true", help="also write an autograder zip")

    add = command("grade", "teach", "Grade a class's notebooks, and fill in the gradebook.")
    add("set_name", metavar="SET", help=SET_HELP)
    add(
        "submissions", type=Path, nargs="?", metavar="SUBMISSIONS", help="a zip, folder or notebook"
    )
    add("--out", type=Path, required=True, metavar="DIR", help="the assignment's record")
    add("--gradebook", type=Path, metavar="CSV", help="the LMS's export, of which a copy is filled")
    add("--column", metavar="NAME", help="the gradebook's column, if that is not plain")
    add("--timeout", type=float, metavar="SECONDS", help="for one cell or one call (default: 20)")
    add("--replace", action="store_true", help="also fill cells that the grader did not write")
    add("--no-run", action="store_true", help="grade the saved answers, and run no student's code")
    add("--unconfined", action="store_true", help="run students' code with your own access")

    add = command("mark", "teach", "Mark the written answers, and settle the review list.")
    add("out", type=Path, metavar="DIR", help="the folder that `linreg grade` wrote")
    add("--as", dest="name", metavar="NAME", help="the marker's name (default: your login)")
    add("--share", default="1/1", metavar="1/2", help="only this part of the marking")
    add("--port", type=int, default=0, metavar="N", help="default: any that is free")

    add = command("sample", "teach", "Simulate a class's submissions and gradebook, to rehearse.")
    add("set_name", metavar="SET", help=SET_HELP)
    add("--out", type=Path, required=True, metavar="DIR")
    add("--students", type=int, default=30, metavar="N")

    add = command("worksheet", "teach", "Write a hand calculation for each student, and a key.")
    add("--roster", type=Path, required=True, metavar="CSV")
    add("--out", type=Path, required=True, metavar="DIR")
    add("--deal", metavar="WORD", help="give everyone fresh points, fixed by this word")
    return parser
