"""Which of the scripts in static/ a page needs."""

import re
from pathlib import Path

STATIC = Path(__file__).parent / "static"


def scripts_for(body: str) -> list[str]:
    needed = ["quiz.js"] if '<div class="quiz' in body else []
    if figures := re.findall(r'data-figure="(\w+)"', body):
        needed += ["figures/drawing.js", "figures/figure.js", "figures/line_fit.js"]
        needed += [f"figures/{name}.js" for name in dict.fromkeys(figures)]
    return needed
