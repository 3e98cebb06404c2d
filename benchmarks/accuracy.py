"""Correct digits of the worst coefficient on NIST's linear sets, from Debian's gretl-data."""

import re
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import linreg_helpers as lr
from linreg_helpers.inputs import Floats

from .timing import show

FOLDER = Path("/usr/share/gretl/data/nist")
COPIES = 2000


def digits(found: Floats, certified: Floats) -> str:
    error = np.max(np.abs(found - certified) / np.abs(certified))
    return f"{np.clip(-np.log10(max(error, 1e-15)), 0, 15):.1f}"


def compare(path: Path) -> list[str]:
    text = path.read_text()
    terms = dict(re.findall(r"^\s*B(\d+)\s+(\S+)\s+\S+\s*$", text, re.MULTILINE))
    certified, intercept = np.array(list(terms.values()), dtype=float), "0" in terms
    data = np.loadtxt(text.rpartition("Data:")[2].splitlines()[1:])
    y, x = data[:, 0], data[:, 1:]
    if x.shape[1] == 1:
        x = x ** np.arange(1, len(terms) - intercept + 1)
    with warnings.catch_warnings(action="ignore"):
        peer = sm.OLS(y, sm.add_constant(x) if intercept else x).fit().params
    learner = LinearRegression(fit_intercept=intercept).fit(x, y)
    learnt = np.r_[[learner.intercept_] * intercept, learner.coef_]
    ours = lr.fit(x, y, intercept=intercept).coefficients
    # Repeating every row changes no coefficient, and tries the solver's routes for long tables.
    repeated = lr.fit(np.tile(x, (COPIES, 1)), np.tile(y, COPIES), intercept=intercept).coefficients
    results = ours, repeated, peer, learnt
    return [path.stem, *(digits(found, certified) for found in results)]


def run() -> None:
    if not FOLDER.is_dir():
        print("\nSkipped the NIST sets. To get them: apt-get install gretl-data")
        return
    headings = ["NIST set", "Helpers", f"Helpers, rows × {COPIES:,}", "statsmodels", "scikit-learn"]
    show(headings, map(compare, sorted(FOLDER.glob("*.dat"))))
