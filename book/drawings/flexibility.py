import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots


def draw_many_fits(make_model, x_sim, y_sim):
    fine = np.linspace(0, 1, 70).reshape(-1, 1)
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.6), sharey=True)
    for ax, degree in zip(axes, [1, 8]):
        curves = make_model(degree).fit(x_sim, y_sim).predict(fine)
        single = ax.plot(fine, curves[:, :15], color=plots.GREY, linewidth=1.1, alpha=0.9)
        average = ax.plot(fine, curves.mean(axis=1), color=plots.ORANGE, linewidth=3)
        truth = ax.plot(fine, np.sin(2 * np.pi * fine), "--", color=plots.GREEN, linewidth=2.5)
        ax.set(title=f"Degree {degree}", xlabel="x", xticks=[0, 0.5, 1])
    axes[0].set_ylabel("simulated y")
    names = ["one sample's fit", "average fit", "truth"]
    fig.legend([single[0], *average, *truth], names, ncols=3, loc="outside lower center")
    plt.show()


def draw_folds():
    fig, ax = plt.subplots(figsize=(5.6, 2.6))
    for turn in range(1, 6):
        for fold in range(1, 6):
            colour, word = (plots.GREEN, "score") if turn == fold else (plots.BLUE, "fit")
            ax.barh(turn, 0.94, 0.8, fold - 0.47, color=colour, alpha=0.5 if turn == fold else 0.15)
            ax.text(fold, turn, word, ha="center", va="center")
    ax.set(
        xlabel="fold of the training rows", ylabel="round", xticks=range(1, 6), yticks=range(1, 6)
    )
    ax.invert_yaxis()
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    plt.show()


def draw_paths(ridge_alphas, ridge_paths, lasso_alphas, lasso_paths):
    fig, axes = plt.subplots(1, 2, figsize=(6.4, 3.8), sharey=True)
    looks = [("-", plots.ORANGE), ("--", plots.BLUE), ("-.", plots.GREEN)]
    panels = [("Ridge", ridge_alphas, ridge_paths), ("Lasso", lasso_alphas, lasso_paths)]
    for ax, (name, grid, paths) in zip(axes, panels):
        others = ax.plot(grid, paths[3:].T, color=plots.GREY, linewidth=1.1, alpha=0.9)
        named = [ax.plot(grid, path, dash, color=c)[0] for path, (dash, c) in zip(paths, looks)]
        ax.set(title=name, xlabel="penalty α", xscale="log")
        ax.minorticks_off()
    axes[0].set_ylabel("coefficient (mpg per SD)")
    names = ["power", "curb weight", "compression", "others"]
    fig.legend([*named, others[0]], names, ncols=4, loc="outside lower center", columnspacing=1)
    plt.show()
