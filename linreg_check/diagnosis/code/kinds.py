"""The kinds of slip in code, and what a student is asked about each."""

from typing import NamedTuple

from ...verdict import ROUNDED


class Kind(NamedTuple):
    cause: str
    question: str
    cost: (
        float  # edits are tried cheapest first, so the plainest account of a slip is the one given
    )


CARET = Kind("^ for a power", "In Python, `^` does not raise to a power.", 0.5)
ROUNDING = Kind(ROUNDED, "Should anything be rounded here? Keep every digit.", 0.5)
INDENTATION = Kind(
    "indentation", "Should it run on every pass, or only once? Check its indentation.", 0.7
)
PLACE = Kind("a line in the wrong place", "Does it belong inside the loop, or before it?", 0.8)
UPDATE = Kind("replacing for adding", "Should it replace the old value, or build on it?", 0.7)
NOT_KEPT = Kind(
    "a result not kept",
    "It makes a new value and leaves the old one alone. Where is the new one kept?",
    0.6,
)
UNPACKING = Kind("unpacking in the wrong order", "In which order do these values come back?", 0.8)
BRACKETS = Kind("misplaced brackets", "Which step does Python do first? Check the brackets.", 0.9)
STEP_ORDER = Kind("steps in the wrong order", "Which of these two steps should come first?", 0.9)
OPERATOR = Kind("a wrong operator", "Is each operator the one that the formula has?", 0.95)
LOGIC = Kind(
    "a wrong condition", "Say the condition aloud. Is it “and”, “or” or “not” that you mean?", 0.9
)
EDGE = Kind("the edge of a comparison", "Should a value exactly at the limit count?", 0.85)
COMPARISON = Kind("a wrong comparison", "Is that the comparison that you mean?", 0.9)
BACKWARDS = Kind("operands the wrong way round", "Are its two sides the right way round?", 0.9)
UPSIDE_DOWN = Kind("a fraction upside down", "What belongs on top, and what below?", 0.9)
ARGUMENT_ORDER = Kind(
    "arguments in the wrong order", "Are the arguments in the order that the function expects?", 0.9
)
ORDER = Kind("items out of order", "Are these in the right order?", 0.9)
FUNCTION = Kind("a neighbouring function", "Does `{}` do what you need here?", 1.0)
TOTAL = Kind("a sum or a mean", "Do you need a total here, or an average?", 1.0)
SPREAD = Kind(
    "a variance or a standard deviation",
    "Do you need a variance here, or a standard deviation?",
    1.0,
)
DDOF = Kind(
    "a wrong divisor",
    "Does it divide by n or by n − 1, and which do you need? See its `ddof`.",
    0.9,
)
AXIS = Kind(
    "a wrong axis",
    "Should it work down the columns, along the rows, or on everything? See its `axis`.",
    0.9,
)
OPTION = Kind("a wrong argument", "Is its `{}` what the question calls for?", 1.0)
LEVEL = Kind(
    "a wrong level",
    "How much should lie in each tail, and on what scale does the function want it?",
    1.0,
)
INDEX = Kind("a wrong index", "Is that the position that you want? Python counts from 0.", 1.0)
SLICE = Kind("a wrong slice", "Does it pick out all that you want, and nothing more?", 1.1)
RANGE = Kind("a wrong range", "Does it start and stop where it should? Count the passes.", 1.0)
ATTRIBUTE = Kind("a neighbouring name", "Is that the quantity that you need here?", 1.05)
LABEL = Kind("a wrong label", "Is that the text that you mean? Compare it with the question.", 1.05)
NAME = Kind("a wrong variable", "Is that the variable that you mean here?", 1.1)
SIGN = Kind("a wrong sign", "Is its sign right?", 1.1)
POWER = Kind("a square or a root", "Is that the power that the formula has?", 1.15)
NUMBER = Kind(
    "a wrong number", "Is that the right number? Compare it with the question and the formula.", 1.2
)
DATA = Kind("the wrong data", "Is this the data that the question means?", 1.2)
SWAPPED = Kind("two quantities swapped", "Have two of its terms changed places?", 1.25)
ITEMS = Kind("a wrong list", "Does it list everything that it should, and nothing else?", 1.25)
TYPED = Kind(
    "a typed number", "Will that number be right for any data, or should it be worked out?", 1.3
)
EXTRA_CALL = Kind("a step too many", "Is that step needed?", 1.3)
EXTRA_TERM = Kind("a term too many", "Does every part of it belong there?", 1.3)
ARGUMENT = Kind("a wrong argument", "Does it need all of those arguments?", 1.3)
SELECTION = Kind("the wrong rows", "Does it use the rows that it should?", 1.35)
ABSOLUTE = Kind(
    "signs not dropped", "What happens when it is negative? Should its sign count?", 1.08
)
ROOT = Kind("a square or a root", "Is it still in squared units? A step may be missing.", 1.4)
SQUARE = Kind("a square or a root", "Does the formula use it as it is, or raised to a power?", 1.4)
EXTRA_LINE = Kind("a step too many", "Is that line needed?", 1.5)
LINE_ORDER = Kind(
    "steps in the wrong order", "Does it come too early? Check the order of the lines.", 1.5
)
TREATMENT = Kind("a step left out", "Does it need a step that you gave to other values?", 1.5)
CENTRING = Kind(
    "not centring", "Does the formula use the values themselves, or their deviations?", 1.5
)
COUNT = Kind("out by one or two", "Is a small number missing, to be added or taken away?", 1.55)
COMPLEMENT = Kind("the other share", "Is this the share that you want, or what is left over?", 1.6)
PART = Kind("a step left out", "Do you want all of it, or only one item?", 1.6)
FACTOR = Kind(
    "a missing factor", "Is a constant factor missing? Check the formula and the units.", 1.7
)
MISSING_FACTOR = Kind("a missing factor", "Should it be multiplied or divided by something?", 2.2)
MISSING_TERM = Kind("a term left out", "Should something be added to it, or taken from it?", 2.25)
SIZE = Kind("counting cells for rows", "Does it count the rows, or every cell?", 1.0)
COLUMN = Kind("rows for columns", "Does it pick out a row, or a column?", 1.3)
ROLES = Kind(
    "two quantities swapped", "Has it changed places with another? Which predicts which?", 1.15
)
MISSING_CALLS = {
    "log": Kind("a logarithm left out", "Is it on the same scale as the rest of the model?", 1.4),
    "exp": Kind("a logarithm not undone", "Is it still on the scale of logarithms?", 1.4),
    "sum": Kind("a step left out", "Is it several numbers, where the formula has one?", 1.7),
    "mean": Kind("a step left out", "Is it several numbers, where the formula has one?", 1.7),
    "ravel": Kind("a wrong shape", "What shape is it, and what shape do you need?", 1.7),
    "transpose": Kind("a wrong shape", "What shape is it, and what shape do you need?", 1.9),
    "sort": Kind("items out of order", "Is it in the order that the question asks for?", 1.9),
}


def of_function(used: str, other: str) -> Kind:
    known = {frozenset({"sum", "mean"}): TOTAL, frozenset({"var", "std"}): SPREAD}
    general = FUNCTION._replace(question=FUNCTION.question.format(used))
    return known.get(frozenset({used, other}), general)


def of_option(option: str | None) -> Kind:
    general = OPTION._replace(question=OPTION.question.format(option))
    return {"ddof": DDOF, "bias": DDOF, "axis": AXIS}.get(option or "", general)
