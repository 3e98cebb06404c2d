import matplotlib.pyplot as plt
import numpy as np

from linreg_helpers import plots


def draw_rivals(x, y, rivals):
    ends = np.array([2.5, 8.5])

    fig, ax = plt.subplots()
    ax.scatter(x, y, color=plots.BLUE, zorder=3)
    for (name, (b0, b1)), dashes in zip(rivals.items(), [":", "--", "-"]):
        ax.plot(ends, b0 + b1 * ends, dashes, color=plots.PINK)
        rule = f"{b0} + {b1}x" if b1 else f"{b0}"
        ax.text(8.6, b0 + b1 * 8.5, f"{name}: {rule}", va="center")
    ax.set(xlabel="x", ylabel="y", xlim=(2.3, 10.2), xticks=range(3, 9), yticks=range(35, 51, 5))
    plt.show()
