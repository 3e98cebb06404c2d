import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots

_AXES = {"xlabel": "petal length (cm)", "ylabel": "petal width (cm)"}


def draw_test_pairs(x, y, model, x_test, y_test):
    ends, beyond = np.array([x.min(), x.max()]), np.array([x.max(), 7.4])

    fig, ax = plt.subplots()
    ax.scatter(x, y, s=16, alpha=0.6, linewidths=0, label="training flowers")
    ax.plot(ends, model.predict(ends), color=plots.ORANGE, label="least-squares line")
    ax.plot(beyond, model.predict(beyond), ":", color=plots.ORANGE)
    ax.vlines(x_test, y_test, model.predict(x_test), color=plots.GREEN, linewidth=1.5)
    ax.scatter(x_test, y_test, marker="D", color=plots.GREEN, zorder=3, label="test pairs")
    ax.set(**_AXES)
    ax.legend()
    plt.show()


def draw_species_lines(fits, model, looks):
    ends = np.array([model.x.min(), model.x.max()])

    fig, ax = plt.subplots()
    for name, fit in fits.items():
        span = np.array([fit.x.min(), fit.x.max()])
        ax.scatter(fit.x[:, 0], fit.y, s=20, alpha=0.7, linewidths=0.8, label=name, **looks[name])
        (own,) = ax.plot(span, fit.predict(span), color=plots.ORANGE, linewidth=2.5)
    own.set_label("a species' own line")
    ax.plot(ends, model.predict(ends), "--", color=plots.PINK, label="pooled line")
    ax.set(**_AXES)
    ax.legend()
    plt.show()
