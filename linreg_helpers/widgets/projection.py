"""The response as an arrow above the plane of two predictors."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from .. import plots
from ..inputs import Floats
from .interactive import Interactive

ANGLES = range(20, 131, 10)
OPENING_ANGLE = 60
BEARING = -20  # of the fit within the plane, chosen so that no arrow hides y
PLANE = np.array([[-1, -9.2, 0], [10.5, -9.2, 0], [10.5, 9.2, 0], [-1, 9.2, 0]])
NAMES = ("x₁", "x₂")
# Each camera turns a point in space into one on the page.
VIEWS: dict[str, dict[str, Any]] = {
    "side": {"camera": [[1, 0], [0.5, 0.42], [0, 1]], "x": [-5.7, 15.2], "y": [-4.8, 6.2]},
    "above": {"camera": [[0, 1], [-1, 0], [0, 0]], "x": [-10.5, 10.5], "y": [-1.5, 11]},
}


def _heading(degrees: float) -> Floats:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), 0])


FITTED = 8 * _heading(BEARING)
RESPONSE = FITTED + np.array([0, 0, 6])


def predictors(angle: float) -> list[Floats]:
    """Two arrows in the plane, this many degrees apart, with the fit between them."""
    return [9 * _heading(BEARING - 0.4 * angle), 9 * _heading(BEARING + 0.6 * angle)]


def shadow_on_a_plane() -> Interactive:
    """How two predictors share the explained sum of squares, at each angle and in each order."""
    _, axes = plt.subplots(1, 2, figsize=(6.4, 2.7))
    for first, ax in enumerate(axes):
        scene = _scene(OPENING_ANGLE, first, "side")
        ax.fill(*scene["plane"].T, color=plots.GREY, alpha=0.15)
        for points, style in scene["strokes"]:
            colour, _, look = style.partition(" ")
            ax.plot(
                *points.T,
                "--" if look == "dashed" else "-",
                color=getattr(plots, colour.upper()),
                linewidth={"thin": 0.8, "thick": 4}.get(look, 1.5),
            )
        for place, name in scene["labels"]:
            ax.text(place[0], place[1], name, ha="center")
        gain, extra = _steps(OPENING_ANGLE, first)
        ax.set(title=f"{NAMES[first]} first: {gain:.1f} + {extra:.1f}", aspect="equal")
        ax.set(xlim=VIEWS["side"]["x"], ylim=VIEWS["side"]["y"])
        ax.set_axis_off()
    settings = [
        {
            "angle": angle,
            "r": np.cos(np.radians(angle)),
            "steps": [_steps(angle, first) for first in (0, 1)],
            "scenes": [[_scene(angle, first, view) for view in VIEWS] for first in (0, 1)],
        }
        for angle in ANGLES
    ]
    return Interactive(
        "shadow_on_a_plane",
        settings=settings,
        opening=ANGLES.index(OPENING_ANGLE),
        names=NAMES,
        views=[{"name": name, "x": view["x"], "y": view["y"]} for name, view in VIEWS.items()],
    )


def _shadow_on(x: Floats) -> Floats:
    return x * float(x @ RESPONSE / (x @ x))


def _steps(angle: float, first: int) -> list[float]:
    """The sequential sums of squares."""
    alone = _shadow_on(predictors(angle)[first])
    return [float(step @ step) for step in (alone, FITTED - alone)]


def _scene(angle: float, first: int, view: str) -> dict[str, Any]:
    """What to draw, in the page's coordinates: the static figure and the script both use it."""
    camera, origin, arrows = np.array(VIEWS[view]["camera"]), np.zeros(3), predictors(angle)
    alone = _shadow_on(arrows[first])
    strokes = [
        *[(_arrow(x @ camera), "ink") for x in arrows],
        (_right_angle(origin, alone, FITTED) @ camera, "ink thin"),
        (np.array([origin, alone]) @ camera, "green thick"),
        (np.array([alone, FITTED]) @ camera, "pink thick"),
        (_arrow(FITTED @ camera), "orange"),
    ]
    labels = [(1.1 * x @ camera - [0, 0.25], name) for x, name in zip(arrows, NAMES, strict=True)]
    labels.append((1.1 * FITTED @ camera - [0, 0.25], "ŷ"))
    if view == "side":  # from above, y hides its own shadow
        strokes += [
            (_right_angle(origin, FITTED, RESPONSE) @ camera, "ink thin"),
            (np.array([FITTED, RESPONSE]) @ camera, "grey dashed"),
            (_arrow(RESPONSE @ camera), "blue"),
        ]
        labels.append((1.08 * RESPONSE @ camera, "y"))
    return {
        "plane": (PLANE @ camera).round(2),
        "strokes": [(points.round(2), style) for points, style in strokes],
        "labels": [(place.round(2), name) for place, name in labels],
    }


def _unit(arrow: Floats) -> Floats:
    return arrow / float(np.linalg.norm(arrow))


def _arrow(tip: Floats) -> Floats:
    """One stroke from the origin to the tip, and out along each barb."""
    along = _unit(tip)
    base, barb = tip - 0.5 * along, 0.22 * np.array([-along[1], along[0]])
    return np.array([[0, 0], tip, base + barb, tip, base - barb])


def _right_angle(start: Floats, corner: Floats, end: Floats) -> Floats:
    back, on = 0.7 * _unit(start - corner), 0.7 * _unit(end - corner)
    return corner + np.array([back, back + on, on])
