"""The audit lesson's template for an analysis of your own."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

import linreg_helpers as lr

from ..inputs import as_list
from .predictors import complete_rows, is_groups, row_name, with_dummies


def examine(
    table: pd.DataFrame,
    response: str,
    predictors: str | Iterable[str],
    keep: Iterable[Hashable] = (),
) -> lr.Model:
    """Fit a model, print the evidence for an audit, and return it."""
    names = [response, *as_list(predictors)]
    used = complete_rows(table, names, as_list(keep))
    print(f"rows: {len(table)} read, {len(used)} used")
    for name in names:
        if gaps := table[name].isna().sum():
            print(f"  {name} is missing in {gaps}")
    model = _testable_fit(used, response)

    print()
    for name, column in used.items():
        if is_groups(column):
            sizes = column.value_counts(sort=False)
            print(f"{name}:", ", ".join(f"{n} {group}" for group, n in sizes.items() if n))
        else:
            print(f"{name}: from {column.min():g} to {column.max():g}")

    usual, robust = np.array([model.standard_errors, lr.robust_standard_errors(model)])
    for j, vif in enumerate(lr.vif(model.x), start=1):
        slope, reach = model.coefficients[j], model.t_star() * robust[j]
        print(f"\n{model.names[j]}")
        print(f"  slope {slope:.4g} ± {reach:.3g} (95%, robust)")
        print(f"  usual SE {usual[j]:.3g}, robust {robust[j]:.3g}, VIF {vif:.1f}")

    cook = lr.cooks_distance(model)
    print(f"\nlargest Cook's distance: {cook.max():.2f}", end=" ")
    print(f"({row_name(used, used.index[cook.argmax()])})")

    # Each row in turn is left out and predicted from the rest. No refit is needed.
    misses = model.residuals / (1 - model.leverage)
    others_mean = (model.y.sum() - model.y) / (model.n - 1)
    print(f"RMSE on training rows: {lr.rmse(model.y, model.fitted):.4g}")
    print(f"RMSE, cross-validated: {np.sqrt(np.mean(misses**2)):.4g}")
    print(f"RMSE, guessing a mean: {lr.rmse(model.y, others_mean):.4g}")
    return model


def _testable_fit(used: pd.DataFrame, response: str) -> lr.Model:
    if used.empty:
        raise ValueError(f"No row has a value in each of {list(used)}. See which is missing.")
    if is_groups(used[response]):
        raise ValueError(f"{response} holds groups, but the response must be a number.")
    x = with_dummies(used.drop(columns=response))
    if len(used) < (needed := 2 * (x.shape[1] + 2)):
        raise ValueError(
            f"Too few rows to fit a model and to test it: {len(used)} are complete, and "
            f"{x.shape[1]} slope(s) need {needed}. Find more rows, or use fewer predictors."
        )
    model = lr.fit(x, used[response])
    if np.isclose(model.leverage.max(), 1, rtol=0, atol=1e-12):
        raise ValueError(
            f"The table's {row_name(used, used.index[model.leverage.argmax()])} alone fixes a "
            "slope, so no other row can test it. Look for a predictor that differs only in that "
            "row, and leave out the predictor or the row."
        )
    return model
