import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from linreg_helpers import plots


def draw_sampled_lines(x, intercepts, slopes, beta0, beta1):
    ends = np.array([x.min(), x.max()])
    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.3))
    for a, b in zip(intercepts[:40], slopes[:40]):
        left.plot(ends, a + b * ends, color=plots.ORANGE, lw=1, alpha=0.35)
    left.plot(ends, beta0 + beta1 * ends, "--", color=plots.GREEN, lw=3, label="truth")
    left.set(xlabel="x", ylabel="y", title="The first 40 lines")
    left.legend()
    right.hist(slopes, bins=40, color=plots.ORANGE, alpha=0.6, histtype="stepfilled")
    right.axvline(beta1, ls="--", color=plots.GREEN, lw=3)
    right.set(xlabel="fitted slope", ylabel="samples", title="All the slopes")
    plt.show()


def draw_t_distribution(slope, se_slope, n):
    t_seen = slope / se_slope
    grid = np.linspace(-7, 7, 281)

    fig, ax = plt.subplots(figsize=(6, 3.2))
    ax.plot(grid, stats.t.pdf(grid, n - 2), label=f"t, {n - 2} degrees\nof freedom")
    ax.plot(grid, stats.norm.pdf(grid), "--", color=plots.GREY, lw=1.5, label="normal")
    for sign, name in [(1, "our t"), (-1, "its mirror")]:
        ax.plot(sign * np.array([t_seen, t_seen]), [0, 0.11], color=plots.ORANGE)
        ax.annotate(
            "",
            (sign * 7, 0.05),
            (sign * t_seen, 0.05),
            arrowprops={"arrowstyle": "->", "color": plots.ORANGE},
        )
        ax.text(sign * t_seen, 0.12, name, ha="center")
    ax.set(xlabel="t, if the true slope is zero", ylabel="density", ylim=(0, 0.42))
    ax.legend(loc="upper left")
    plt.show()


def draw_corners_and_band(model, corners, grid, band):
    ends = grid[[0, -1]]
    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.6), sharey=True)
    for a, b in corners:
        left.plot(ends, a + b * ends, "--", color=plots.PINK)
    right.fill_between(grid, *band.T, color=plots.ORANGE, alpha=0.35, lw=0)
    for ax in (left, right):
        plots.line(model, ax)
    left.set(title="Four corner lines")
    right.set(title="The 95% band", ylabel="")
    plt.show()


def draw_joint_estimates(intercepts, slopes, beta0, beta1):
    box_x = beta0 + 2 * intercepts.std() * np.array([-1, 1, 1, -1, -1])
    box_y = beta1 + 2 * slopes.std() * np.array([-1, -1, 1, 1, -1])
    fig, ax = plt.subplots(figsize=(6, 3.5))
    ax.scatter(intercepts[:400], slopes[:400], s=10, alpha=0.5, color=plots.ORANGE, linewidths=0)
    ax.plot(box_x, box_y, "o--", color=plots.PINK, lw=1.5, label="truth ± 2 standard deviations")
    ax.set(xlabel="fitted intercept", ylabel="fitted slope")
    ax.legend(loc="upper right")
    ax.set_ylim(top=4)
    plt.show()
