"""The course's statistics, short enough to read. Use it as ``import linreg_helpers as lr``."""

from .datasets import data_path, load
from .describe import correlation, covariance, mean, variance
from .diagnostics import cooks_distance, robust_standard_errors, robust_summary, vif
from .metrics import mae, mse, r_squared, rmse
from .ols import Model, f_test, fit, lin_reg
from .resample import bootstrap

__all__ = [
    "Model",
    "bootstrap",
    "cooks_distance",
    "correlation",
    "covariance",
    "data_path",
    "f_test",
    "fit",
    "lin_reg",
    "load",
    "mae",
    "mean",
    "mse",
    "r_squared",
    "rmse",
    "robust_standard_errors",
    "robust_summary",
    "variance",
    "vif",
]
