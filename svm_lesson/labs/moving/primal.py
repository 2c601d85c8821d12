"""Chapter 2: w shrinks, and the margin hyperplanes part, until a constraint stops it."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.arrays import Vector
from svm_lesson.geometry import functional_margins, margin, midway_bias
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.primal import rescale


def _direction(angle: float) -> Vector:
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def shrink_w() -> MovingFigure:
    """The margin hyperplanes of w and its midway bias, beside w among all the feasible w."""
    X, y = datasets.diagonal()
    best = fit(X, y)
    best_angle, best_length = np.degrees(np.arctan2(best.w[1], best.w[0])), 1 / best.margin
    angles = best_angle + np.arange(-4, 5)
    directions = map(_direction, best_angle + np.arange(-10, 10, 0.25))
    lines = [(w, midway_bias(w, X, y)) for w in directions]
    shortest = [rescale(w, b, X, y)[0] for w, b in lines if margin(w, b, X, y) > 0.02]

    def scene(length: float, angle: float) -> Scene:
        w = length * _direction(angle)
        b = midway_bias(w, X, y)
        violated = functional_margins(w, b, X, y) < 1 - 1e-6

        data = Panel.around(X, title="The points")
        data.band(w, b, label="between the margin hyperplanes")
        data.line(w, b)
        data.points(X, y)
        data.crosses(X[violated], label="violated constraint")

        plane = Panel(
            (-10, 0), (0, 10), ("first weight", "second weight"), "The weights", equal=True
        )
        plane.polygon(shortest, "purple", label="feasible w")
        plane.arrow((0, 0), w, "green", label="w")
        plane.handle(w)

        if violated.any():
            caption = "Too short for this direction: some point has a functional margin below 1."
        elif angle == best_angle and length == best_length:
            caption = "The optimum. Shrink w or turn it, and a constraint is violated."
        else:
            caption = "Feasible, but a shorter w is feasible too. You may have to turn it."
        numbers: dict[str, float | str] = {
            "1 / ‖w‖": 1 / length,
            "margin": margin(w, b, X, y),
        }
        lamps = {"every constraint holds": not violated.any()}
        return Scene([data, plane], numbers, lamps, caption)

    return MovingFigure(
        title="Shrink w",
        alt="Thirty points and two margin hyperplanes. Then the arrow w and the region of "
        "feasible weights. As w shrinks the hyperplanes move apart, until one passes a point and "
        "w leaves the region. "
        f"The shortest feasible w has length {best_length:.2f}.",
        sliders=[
            Slider("length of w", best_length + np.arange(-8, 14) / 2, start=10, show="{:.2f}"),
            Slider("angle of w", angles, start=angles[2], show="{:.1f}°"),
        ],
        scene=scene,
    )
