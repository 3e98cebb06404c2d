"""Tells whoever waits for a long command how far it has got."""

import sys


def show(verb: str, done: int, total: int) -> None:
    """In place on a terminal; elsewhere, a line for each tenth."""
    is_live = sys.stderr.isatty()
    if is_live or done * 10 // total > (done - 1) * 10 // total:
        end = "\r" if is_live and done < total else "\n"
        print(f"{verb} {done} of {total}", end=end, file=sys.stderr, flush=True)
