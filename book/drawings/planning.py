import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from linreg_helpers import plots


def draw_designs(designs):
    fig, axes = plt.subplots(len(designs), 1, sharex=True, figsize=(6, 3.8))
    for ax, (name, hours) in zip(axes, designs.items()):
        places, counts = np.unique(hours.round(6), return_counts=True)
        ax.vlines(places, 0, counts, color=plots.BLUE, linewidth=3)
        ax.set(title=name.capitalize(), ylim=(0, 27), yticks=[0, 25])
    axes[1].set_ylabel("students")
    axes[-1].set(xlabel="practice (hours)", xticks=range(5))
    plt.show()


def draw_power(truths):
    fig, axes = plt.subplots(len(truths), 1, sharex=True, sharey=True, figsize=(6, 3.9))
    grid = np.linspace(-1.5, 6, 600)
    for ax, truth in zip(axes, truths):
        bell = stats.norm.pdf(grid, truth)
        power = stats.norm.sf(1.96, truth)
        ax.plot(grid, bell, color=plots.BLUE)
        ax.fill_between(grid, bell, where=grid > 1.96, color=plots.PINK, alpha=0.45, linewidth=0)
        ax.axvline(1.96, color=plots.GREY, label="threshold")
        ax.vlines(truth, 0, bell.max(), color=plots.GREEN, linestyle="--", zorder=3, label="truth")
        ax.set(title=f"Truth at {truth} SE: {power:.0%} significant", yticks=[], ylim=(0, 0.43))
    axes[0].legend(loc="upper right")
    axes[-1].set_xlabel("estimate (standard errors from zero)")
    fig.supylabel("how often", fontsize=12)
    plt.show()


def draw_verdicts(estimates, se):
    fig, ax = plt.subplots(figsize=(6, 2.3))
    ax.errorbar(estimates, [1, 0], xerr=1.96 * se, fmt="o", color=plots.BLUE, capsize=4)
    ax.axvline(0, color=plots.GREY, linestyle="--")
    ax.set_yticks([1, 0], ["morning", "evening"])
    ax.set(xlabel="gain from tutoring (marks), with 95% interval", ylim=(-0.6, 1.6))
    plt.show()
