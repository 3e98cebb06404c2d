import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from linreg_helpers import plots


def draw_two_recipes(least_squares, end_points):
    bins = np.linspace(0, 4, 41)

    fig, ax = plt.subplots(figsize=(6, 3.2))
    ax.hist(least_squares, bins, color=plots.ORANGE, alpha=0.5, label="least squares")
    ax.hist(end_points, bins, histtype="step", color=plots.PINK, lw=2, label="end points")
    ax.axvline(2, color=plots.GREEN, linestyle="--", label="true slope")
    ax.set(xlabel="estimated slope", ylabel="simulated samples")
    ax.legend()
    plt.show()


def draw_bells_and_losses():
    misses = np.linspace(-4, 4, 201)
    bells = {"normal": stats.norm(), "Laplace": stats.laplace(scale=1 / np.sqrt(2))}
    looks = [{"color": plots.ORANGE}, {"color": plots.PINK, "linestyle": "--"}]

    fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.1))
    for (name, bell), look in zip(bells.items(), looks):
        left.plot(misses, bell.pdf(misses), **look)
        right.plot(misses, bell.logpdf(0) - bell.logpdf(misses), label=name, **look)
    left.set(title="The bell", xlabel="miss (standard deviations)", ylabel="density")
    right.set(title="What a miss costs", xlabel="miss (standard deviations)")
    right.set(ylabel="log-likelihood lost")
    right.legend(loc="upper center")
    plt.show()


def draw_spreads(residuals):
    sigmas = np.linspace(0.8, 4, 200)
    best = np.sqrt(np.mean(residuals**2))

    def score(sigma):
        return stats.norm.logpdf(residuals, scale=sigma).sum()

    fig, ax = plt.subplots(figsize=(6, 3.1))
    ax.plot(sigmas, [score(sigma) for sigma in sigmas], color=plots.ORANGE)
    ax.plot(best, score(best), "o", color=plots.INK)
    ax.text(best, score(best) + 0.3, f"peak at {best:.2f}", ha="center")
    ax.text(0.95, score(0.8), "too narrow")
    ax.text(3.7, score(4) - 0.2, "too wide", ha="right")
    ax.set(xlabel="spread of the bells, σ", ylabel="log-likelihood")
    ax.set_ylim(top=score(best) + 1)
    plt.show()


def draw_beliefs(slopes, prior, likelihood, posterior):
    fig, ax = plt.subplots(figsize=(6, 3.3))
    for name, curve, dashes, colour in [
        ("prior", prior, ":", plots.GREEN),
        ("likelihood", likelihood, "--", plots.BLUE),
        ("posterior", posterior, "-", plots.ORANGE),
    ]:
        ax.plot(slopes, curve / np.trapezoid(curve, slopes), dashes, color=colour, label=name)
    ax.set(xlabel="slope", ylabel="height (each area is 1)", xlim=(-3, 4))
    ax.legend(loc="upper left")
    plt.show()
