"""TeX as MathML, which browsers draw with no script.

Whatever the engines would each draw in their own way is spelt out in the MathML itself, so that a
page needs no rule for maths beyond its font.
"""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from math_core import LatexError, LatexToMathML

FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# For each accent: how much to enlarge it, and where the font's ink for it starts and ends, in ems.
ACCENTS = {"¯": (1.45, 0.555, 0.61), "ˆ": (1.2, 0.521, 0.674), "˜": (1.2, 0.533, 0.642)}
ACCENT_GAP = 0.13
ACCENT_LEAN = 0.07  # an italic letter's top is to the right of its middle

_converter = LatexToMathML(fancy_error=False)


@lru_cache(maxsize=4096)  # a class's worksheets have most of their formulas in common
def convert(tex: str, display: bool) -> str:
    try:
        markup = _converter.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise ValueError(f"bad TeX ({error}): {tex}") from None
    # XML does not know HTML's names, such as &ApplyFunction;.
    formula = fromstring(re.sub(r"&\w+;", lambda name: html.escape(html.unescape(name[0])), markup))
    for element in list(formula.iter()):
        if mend := _MENDS.get(element.tag):
            mend(element)
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _align_cell(cell: Element) -> None:
    """Chromium ignores text-align, and sets a cell from where its direction of writing starts.

    It does obey -webkit-right, but under that WebKit draws one cell over the next.
    """
    if "text-align: right" in (style := cell.get("style", "")):
        cell.set("style", style.replace("justify-items: end", "direction: rtl"))
        cell[:] = [_around(*cell, tag="mrow", dir="ltr")]


def _place_accent(accented: Element) -> None:
    """Left alone, an accent touches its letter in Chromium, and floats far above it in WebKit."""
    base, mark = accented
    if mark.get("stretchy") == "true" and accented.get("accent"):  # as over several letters
        accented[0] = _around(base, tag="mrow", style=f"padding-top:{ACCENT_GAP}em")
    if mark.text not in ACCENTS:
        return
    scale, bottom, top = ACCENTS[mark.text]
    mark.set("mathsize", f"{scale:.0%}")
    accented[1] = _around(
        mark,
        height=f"{ACCENT_GAP + scale * (top - bottom):.2f}em",
        depth="0",
        voffset=f"{ACCENT_GAP - scale * bottom:.2f}em",
        lspace=f"{ACCENT_LEAN}em",
    )


def _level_subscript(scripted: Element) -> None:
    """Browsers hang a subscript from the tail of a β or a y. Books set it from the baseline."""
    base = scripted[0]
    letter = base[0] if base.tag == "mover" else base
    if letter.tag == "mi":
        scripted[0] = _around(base, depth="0")


def _prop_root(root: Element) -> None:
    """Over a short letter, a root sign would otherwise hang below the line."""
    root.insert(0, Element("mspace", height="0.68em"))


def _around(*children: Element, tag: str = "mpadded", **attributes: str) -> Element:
    wrapper = Element(tag, attributes)
    wrapper.extend(children)
    return wrapper


_MENDS = {
    "mtd": _align_cell,
    "mover": _place_accent,
    "msub": _level_subscript,
    "msubsup": _level_subscript,
    "msqrt": _prop_root,
}
