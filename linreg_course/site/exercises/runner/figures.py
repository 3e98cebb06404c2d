"""A Matplotlib backend whose `show` puts the figures in the running cell's output."""

from matplotlib.backends.backend_agg import FigureCanvasAgg

from .outputs import show_figures

FigureCanvas = FigureCanvasAgg


def show(*_: object, **__: object) -> None:
    show_figures()
