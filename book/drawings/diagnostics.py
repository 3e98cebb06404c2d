import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots


def draw_residual_gallery(gallery):
    fig, axes = plt.subplots(2, 2, figsize=(6.4, 5.3), gridspec_kw={"hspace": 0.1})
    for ax, name in zip(axes.flat, list(gallery)[:3]):
        plots.residuals(gallery[name], ax).set(title=name, xlabel="fitted value")
    last = axes[1, 1]
    last.scatter(np.arange(1, 81), gallery["A drift"].residuals, s=18, alpha=0.6, linewidths=0)
    last.axhline(0, color=plots.ORANGE)
    last.set(title="A drift", xlabel="order of collection", ylabel="residual")
    plt.show()


def draw_qq_gallery(kinds, qq_plot, rng):
    """Returns the lowest and the highest point of each plot."""
    tails = {}
    fig, axes = plt.subplots(2, 2, figsize=(6.4, 5.3), gridspec_kw={"hspace": 0.1})
    for ax, (name, error) in zip(axes.flat, kinds.items()):
        along = rng.uniform(0, 10, len(error))
        fit = lr.fit(along, along + error)
        qq_plot(fit, ax)
        ax.set_title(name)
        tails[name] = np.sort(fit.residuals)[[0, -1]] / fit.rse
    plt.show()
    return tails


def draw_logged_checks(logged, income, qq_plot):
    fig, axes = plt.subplots(2, 2, figsize=(6.4, 5.7), gridspec_kw={"hspace": 0.1})
    data, misses, shape, sway = axes.flat
    plots.line(logged, data).set(title="The fit", xlabel="log income", ylabel="log food")
    plots.residuals(logged, misses).set(title="Residuals", xlabel="fitted log food")
    qq_plot(logged, shape)
    shape.set(title="Q-Q plot")
    sway.scatter(np.log(income), lr.cooks_distance(logged), s=14)
    sway.set(title="Influence", xlabel="log income", ylabel="Cook's distance", ylim=(-0.05, 1))
    plt.show()


def draw_quartet(quartet):
    fig, axes = plt.subplots(2, 2, figsize=(6.2, 4.8), sharex=True, sharey=True)
    for ax, (name, fit) in zip(axes.flat, quartet.items()):
        plots.line(fit, ax).set_title(f"Set {name}")
        ax.label_outer()
    plt.show()
