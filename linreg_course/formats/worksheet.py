"""A hand calculation for each student on a roster, and its key."""

import re
from dataclasses import dataclass
from pathlib import Path

import linreg_helpers as lr
from linreg_check import recipes
from linreg_check.paper import normal_id, stream
from linreg_helpers import steps
from linreg_helpers.working import Step

from .. import files
from ..classlist import tables
from ..errors import CourseError
from ..html import mathml, render

OWN_TITLE = re.compile(rb"<title>(Key to the worksheets|Worksheets: a line by hand)")
COLUMNS = ["$x$", "$y$", r"$x - \bar x$", r"$y - \bar y$", r"$(x - \bar x)^2$"]
COLUMNS += [r"$(y - \bar y)^2$", "product", r"$\hat y$", "$e$", "$e^2$"]
TASKS = r"""
1. Find the means $\bar x$ and $\bar y$.
2. Find the sample variances $s_x^2$ and $s_y^2$.
3. Find the covariance $s_{xy}$.
4. Find the slope $\hat\beta_1$ and the intercept $\hat\beta_0$ of the least-squares line.
5. Fill in the fitted values and the residuals, and find the RSS.
6. Find $R^2$.
7. Find the residual standard error.
8. Find the standard errors of the slope and of the intercept.
9. Find a 95% confidence interval for each, with $t^* \approx T_STAR$.
"""


@dataclass(frozen=True)
class Sheet:
    student: str
    name: str
    points: list[list[int]]
    steps: tuple[Step, ...]


def write(students: list[tuple[str, str]], out: Path, deal: str | None = None) -> list[Path]:
    """Each word for `deal` gives every student other points."""
    dealt = [_sheet(student, name, deal) for student, name in students]
    x, y = zip(*dealt[0].points, strict=True)
    t_star = lr.fit(x, y).t_star()
    tasks = TASKS.replace("T_STAR", f"{t_star:.4f}")
    pages = {out / "worksheets.html": False, out / "key.html": True}
    font = files.installed(mathml.FONT).read_bytes()
    for path in filter(Path.exists, [*pages, out / "maths.ttf"]):
        if (content := path.read_bytes()) != font and not OWN_TITLE.search(content):
            raise CourseError(f"{path} is not a file that `worksheet` wrote. Choose another --out.")
    for path, is_key in pages.items():
        page = render.page(
            "worksheet", sheets=dealt, is_key=is_key, deal=deal, columns=COLUMNS, tasks=tasks
        )
        files.write(path, page)
    files.write(out / "maths.ttf", font)
    return list(pages)


def _sheet(student: str, name: str, deal: str | None) -> Sheet:
    words = [normal_id(deal)] if deal else []
    table = recipes.seven_points(stream("worksheet", tables.identifier(student), *words))
    return Sheet(
        student, name, table.to_numpy().tolist(), steps.regression(*table.to_numpy().T).steps
    )
