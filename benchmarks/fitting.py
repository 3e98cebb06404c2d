"""The helpers beside statsmodels: time and memory."""

import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm

import linreg_helpers as lr

from .timing import Rows, best, command, show, versus

NARROW = [(7, 1), (150, 1), (199, 5), (900, 3), (2500, 8), (10**4, 10), (10**6, 1), (10**6, 10)]
WIDE = [(60, 20), (250, 60), (1500, 40), (3000, 25), (800, 300), (30_000, 70)]


def simulated(n: int, k: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(n + k)
    x = rng.normal(size=(n, k))
    return x, x.sum(axis=1) + rng.normal(size=n)


def ours(x: Any, y: Any) -> object:
    model = lr.fit(x, y)
    return model.standard_errors, model.p_values, model.confidence_intervals(), model.r_squared


def theirs(x: Any, y: Any) -> object:
    model = sm.OLS(y, sm.add_constant(x)).fit()
    return model.bse, model.pvalues, model.conf_int(), model.rsquared


def their_bootstrap(x: Any, y: Any) -> object:
    design, rng = sm.add_constant(x), np.random.default_rng(0)
    draws = (rng.integers(len(y), size=len(y)) for _ in range(10_000))
    return [sm.OLS(y[rows], design[rows]).fit().params for rows in draws]


def peak_megabytes(call: Callable[[], object]) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def timings() -> Rows:
    for n, k in NARROW + WIDE:
        x, y = simulated(n, k)
        frame = pd.DataFrame(x).add_prefix("x"), pd.Series(y)
        for form, data in [("arrays", (x, y)), ("DataFrame", frame)]:
            times = best(partial(ours, *data), partial(theirs, *data))
            yield versus(f"Fit, {n:,} × {k}, {form}", *times)
    for n, k in [(1500, 40), (10**5, 10)]:
        x, y = simulated(n, k)
        x[:, 0] = x[:, 1] + x[:, 0] / 1000  # which sends the solver by its careful route
        times = best(partial(ours, x, y), partial(theirs, x, y))
        yield versus(f"Fit, {n:,} × {k}, with a VIF of a million", *times)
    imports = [f"import {name}" for name in ("linreg_helpers", "statsmodels.api")]
    yield versus("Import", *best(*(command(sys.executable, "-c", line) for line in imports)))
    first_fits = [
        "import linreg_helpers as lr; lr.fit([1, 2, 3], [1, 3, 4]).p_values",
        "import statsmodels.api as sm; sm.OLS([1, 3, 4], sm.add_constant([1, 2, 3])).fit().pvalues",
    ]
    times = best(*(command(sys.executable, "-c", line) for line in first_fits))
    yield versus("Import and a first fit", *times)
    x, y = simulated(150, 1)
    times = best(partial(lr.bootstrap, x, y), partial(their_bootstrap, x, y))
    yield versus("10,000 bootstrap refits, n = 150", *times)


def run() -> None:
    show(["Task", "Helpers", "statsmodels", "Ratio"], timings())
    large = simulated(10**6, 10)
    mine, peer = (peak_megabytes(partial(fit, *large)) for fit in (ours, theirs))
    resampling = peak_megabytes(partial(lr.bootstrap, *simulated(10**5, 1), resamples=1000))
    rows = [
        ["Fit, 1,000,000 × 10", f"{mine:.0f} MB", f"{peer:.0f} MB"],
        ["1,000 bootstrap refits, n = 100,000", f"{resampling:.0f} MB", ""],
    ]
    show(["Extra memory", "Helpers", "statsmodels"], rows)
