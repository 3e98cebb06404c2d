"""The bundled sets, loaded once."""

import json
from functools import cache
from pathlib import Path

import matplotlib

from linreg_course.sets import handout, solution_file

matplotlib.use("Agg")

ROOT = Path(__file__).parent.parent
SETS = sorted(path.stem for path in ROOT.glob("solutions/*.md"))
MANY_IDS = ["", *(f"id{number}" for number in range(299))]
FEW_IDS = MANY_IDS[:26]


@cache
def solution(name):
    return solution_file.load(ROOT / "solutions" / f"{name}.md")


@cache
def paper(name, student):
    return solution(name).paper(student)


@cache
def code_cells(name, solved):
    book = json.loads(handout.cut(solution(name), handout.Options(solved=solved)))
    return ["".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == "code"]
