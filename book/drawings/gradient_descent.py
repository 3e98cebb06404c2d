import matplotlib.pyplot as plt
import numpy as np

import linreg_helpers as lr
from linreg_helpers import plots


def draw_flat_line_loss(x, y, mse):
    heights = np.linspace(29, 50, 80)
    fig, ax = plt.subplots(figsize=(6, 3.4))
    ax.plot(heights, [mse(x, y, height, 0) for height in heights])
    for name, height in [("P", 32), ("Q", 43)]:
        loss, tilt = mse(x, y, height, 0), 2 * (height - y.mean())
        reach = np.array([-2, 2])
        ax.plot(height + reach, loss + tilt * reach, color=plots.PINK)
        ax.scatter(height, loss, color=plots.PINK, zorder=3)
        ax.text(height, loss + 12, name, ha="center")
    ax.set(xlabel="height of the flat line, $b_0$", ylabel="MSE", ylim=(0, 145))
    ax.set_xticks(range(30, 51, 5))
    plt.show()


def draw_contours(x, y, lowest, gradient):
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.4))
    panels = [("x as given", x, "b"), ("x standardised", (x - x.mean()) / x.std(), r"\theta")]
    for ax, (title, column, letter) in zip(axes, panels):
        bottom = lr.fit(column, y).coefficients
        reach = np.linspace(-5, 5, 90)
        grid0, grid1 = np.meshgrid(bottom[0] + reach, bottom[1] + reach)
        losses = np.mean((y - grid0[..., None] - grid1[..., None] * column) ** 2, axis=-1)
        levels = lowest + np.array([1, 2.2, 3.4, 4.6]) ** 2
        ax.contour(grid1, grid0, losses, levels, colors=plots.GREY, linewidths=0.8)
        ax.scatter(bottom[1], bottom[0], color=plots.ORANGE, zorder=3)
        for offset in [(-3, -3), (3.5, 2.4), (3, -3)]:
            here = bottom + offset
            down = -np.array(gradient(column, y, *here))
            tip = here + 1.6 * down / np.hypot(*down)
            ax.annotate(
                "",
                tip[::-1],
                here[::-1],
                arrowprops={"color": plots.PINK, "lw": 2, "arrowstyle": "->"},
            )
        ax.set(title=title, xlabel=f"slope ${letter}_1$", ylabel=f"intercept ${letter}_0$")
        ax.set_aspect("equal")
    plt.show()


def draw_loss_curves(raw_losses, scaled_losses, car_lowest):
    fig, ax = plt.subplots()
    ax.plot(raw_losses / 1e6, "--", color=plots.PINK, label="horsepower as given")
    ax.plot(scaled_losses / 1e6, color=plots.ORANGE, label="standardised")
    ax.axhline(car_lowest / 1e6, color=plots.INK, ls=":", lw=1.8, label="lowest possible")
    ax.set(xlabel="step", ylabel="MSE (millions of squared dollars)", ylim=(15, 50))
    ax.legend()
    plt.show()


def draw_four_rates(x, y, mse, gradient):
    """Returns the heights that each walk visits, by its rate."""
    heights = np.linspace(27, 53.5, 60)
    cases = {0.1: "creeps", 0.5: "lands", 0.9: "zigzags", 1.05: "diverges"}
    walks = {rate: [32.0] for rate in cases}

    fig, axes = plt.subplots(2, 2, figsize=(6.2, 4.6), sharex=True, sharey=True)
    for ax, (rate, visited) in zip(axes.flat, walks.items()):
        for _ in range(4):
            visited.append(visited[-1] - rate * gradient(x, y, visited[-1], 0)[0])
        losses = [mse(x, y, height, 0) for height in visited]
        ax.plot(heights, [mse(x, y, height, 0) for height in heights], linewidth=1.5)
        ax.plot(visited, losses, "o-", color=plots.PINK, linewidth=1.2, markersize=5)
        ax.text(31, losses[0], "start", ha="right", va="top", size=11)
        ax.set(title=f"Rate {rate} {cases[rate]}", xlim=(25, 55))
    fig.supxlabel("height of the flat line, $b_0$", size=12)
    fig.supylabel("MSE", size=12)
    plt.show()
    return walks
