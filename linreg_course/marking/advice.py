"""What a marker can do about each reason for review."""

import json

from ..grading.flags import Reason
from .piles import Case

WHAT_TO_DO = {
    Reason.FAILED: "Read the code and give the points. Or install the library or raise "
    "`--timeout`, and grade again.",
    Reason.DISAGREES: "Look for an edit after the check, or a deleted cell, and give the points.",
    Reason.UNDECIDED: "Read the code and give the points. Or grade on Linux, or ask for the "
    "notebook run and saved.",
    Reason.FORM: "Read the answer, and give the points.",
    Reason.OTHER_DATA: "Grade again with the solution file that you assigned, or give a total.",
    Reason.READS_KEY: "Read the code. If it took its answers from the key, give a total.",
    Reason.UNTOUCHED: "Ask the student whether this is the wrong file.",
    Reason.MARKERS_DIFFER: "Give the mark that stands.",
    Reason.NO_ROW: "Say whose file this is, or grade again with a newer export.",
    Reason.AMBIGUOUS: "Say whose file this is, or download again once names are shown.",
    Reason.ID: "Look for copying, or a typing slip.",
    Reason.ATTEMPTS: "Check the files, and ignore any that must not count.",
    Reason.SHORTCUT: "Decide whether the answer keeps its points.",
    Reason.NO_START: "Check that the right id was used.",
    Reason.TOLD_RIGHT: "Give the points that stand. If you mended the key, consider `[[accept]]` "
    "or `[[drop]]` for the whole class.",
    Reason.RERUN_ONLY: "Cells were probably run out of order. If so, give full points.",
    Reason.KEPT: "Leave the cell as it is, or grade again with `--replace`.",
    Reason.HOW_LATE: "Find out when it came. If the penalty is wrong, give the time in "
    "`[[received]]`, and the deadline as `due` in `[late]`.",
    Reason.ABOVE_FULL: "Unless it is a bonus, mend the entry in adjustments.toml. Its points are "
    "the set's, not the gradebook's.",
}
OWNERLESS = {Reason.NO_ROW, Reason.AMBIGUOUS}


def settling(case: Case) -> str:
    """What it means to settle a flag that is about no one question."""
    reason = case.flags[0].reason
    if reason in OWNERLESS:
        return "Leave it with no grade"
    return "Leave the cell" if reason is Reason.KEPT else "The grade stands"


def lines_to_paste(case: Case) -> str:
    """For adjustments.toml, which refuses them until the words in capitals are replaced."""
    if case.question or (reason := case.flags[0].reason) in (Reason.KEPT, Reason.ABOVE_FULL):
        return ""
    paths = dict.fromkeys(_quoted(sent.upload.full_name) for sent in case.submission.sent)
    if reason in OWNERLESS:
        entries = [f'[[owner]]\nfile = {path}\nstudent = "THEIR ID"' for path in paths]
    elif reason is Reason.ATTEMPTS:
        entries = [f"[[ignore]]\nfile = ONE OF {', '.join(paths)}"]
    elif reason is Reason.HOW_LATE:
        who = _quoted(case.submission.student)
        entries = [f"[[received]]\nstudent = {who}\ntime = YYYY-MM-DD HH:MM:SS"]
    else:
        entries = [f"[[total]]\nstudent = {_quoted(case.submission.student)}\npoints = POINTS"]
    why = _quoted(reason.value.capitalize())
    return "\n\n".join(f"{entry}\nreason = {why}" for entry in entries)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
