"""TeX as MathML, which browsers draw with no script."""

from math_core import LatexError, LatexToMathML

FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
_converter = LatexToMathML(fancy_error=False)


def convert(tex: str, display: bool) -> str:
    try:
        html = _converter.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise ValueError(f"bad TeX ({error}): {tex}") from None
    # Over a short letter, a root sign would otherwise hang below the line.
    return html.replace("<msqrt>", '<msqrt><mspace height="0.68em"></mspace>')
