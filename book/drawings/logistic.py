import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots


def draw_line_and_shares(kg, male, line):
    fig, ax = plt.subplots()
    ends = np.array([kg.min(), kg.max()])
    strip = np.floor((kg - 2.79) / 0.25)
    shares = np.array([(kg[strip == s].mean(), male[strip == s].mean()) for s in np.unique(strip)])
    ax.axhspan(0, 1, color=plots.GREY, alpha=0.1, linewidth=0)
    ax.scatter(kg, male, s=18, alpha=0.35, linewidths=0, label="birds")
    ax.plot(ends, line.predict(ends), color=plots.ORANGE, label="least squares")
    ax.plot(*shares.T, "s", color=plots.INK, label="share of males in a strip")
    ax.set(xlabel="body mass (kg)", ylabel="female (0) or male (1)")
    ax.legend(loc="upper left", borderpad=0, labelspacing=0.2)
    ax.set_ylim(-0.3, 1.65)
    plt.show()


def draw_calibration(table):
    fig, ax = plt.subplots(figsize=(6, 3.8))
    se = np.sqrt(table["variance"]) / table["birds"]
    ax.plot([0, 1], [0, 1], "--", color=plots.GREY, label="perfect calibration")
    ax.errorbar(table["chance"], table["male"], 2 * se, fmt="o", label="a fifth of the birds")
    ax.set(xlabel="mean predicted chance", ylabel="share that are male")
    ax.legend(loc="upper left")
    plt.show()


def draw_separation(features, gentoo, boundary):
    fig, ax = plt.subplots()
    depth, mass = features.T
    for answer, name, colour, marker in [
        (1, "Gentoo", plots.BLUE, "o"),
        (0, "Adelie", plots.PINK, "^"),
    ]:
        rows = gentoo == answer
        ax.scatter(depth[rows], mass[rows], 16, colour, marker=marker, lw=0, label=name)
    ends = np.array([depth.min(), depth.max()])
    ax.plot(ends, -(boundary[0] + boundary[1] * ends) / boundary[2], color=plots.ORANGE)
    ax.set(xlabel="bill depth (mm)", ylabel="body mass (kg)", ylim=(2.6, 6.6))
    ax.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
    plt.show()
