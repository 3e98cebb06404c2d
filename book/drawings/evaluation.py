import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots


def draw_residuals(x, y, model):
    ax = plots.line(model)
    ax.vlines(x, model.fitted, y, color=plots.GREY, linewidth=1.5, zorder=0)
    ax.scatter(x[0], model.fitted[0], color=plots.ORANGE, marker="s", zorder=3)
    ax.text(x[0] - 0.1, y[0], "observed", ha="right", va="center")
    ax.text(x[0] - 0.1, (y[0] + model.fitted[0]) / 2, "residual", ha="right", va="center")
    ax.text(x[0] + 0.1, model.fitted[0] - 0.1, "fitted", va="top")
    plt.show()


def draw_mean_and_line(x, y, model, fitted):
    ends = np.array([x.min(), x.max()])

    fig, (left, right) = plt.subplots(1, 2, figsize=(6.2, 3.3), sharey=True)
    left.plot(ends, [y.mean()] * 2, "--", color=plots.PINK)
    right.plot(ends, model.predict(ends), color=plots.ORANGE)
    for ax, guess, title in [(left, y.mean(), "Guess the mean"), (right, fitted, "Use the line")]:
        ax.vlines(x, guess, y, color=plots.GREY, linewidth=1.5, zorder=0)
        ax.scatter(x, y, zorder=3)
        ax.set(title=title, xlabel="x", xticks=range(3, 9))
    left.set_ylabel("y")
    plt.show()


def draw_test_points(model, x_test, y_test, predicted):
    ax = plots.line(model)
    ax.collections[0].set(alpha=0.7, label="training points")
    ax.vlines(x_test, predicted, y_test, color=plots.GREY, linewidth=1.5, zorder=0)
    ax.scatter(x_test, y_test, color=plots.GREEN, marker="D", zorder=3, label="test points")
    ax.legend()
    plt.show()


def draw_two_shapes(curved, noisy):
    fig, axes = plt.subplots(1, 2, figsize=(6.2, 3.1))
    for ax, fit, name in zip(axes, [curved, noisy], ["Curved", "Straight"]):
        plots.line(fit, ax).set_title(f"{name}: R² = {fit.r_squared:.2f}")
        ax.collections[0].set_sizes([16])
    plt.show()
