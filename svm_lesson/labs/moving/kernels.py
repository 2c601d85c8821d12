"""Chapter 8: two rings, lifted into three dimensions, where a plane separates them."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene

_SQUARE = 2.5 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])


def _seen(X: Matrix, heights: Vector, tilt: float) -> Matrix:
    """Points at these heights, as seen from `tilt` degrees above the original plane."""
    turn, tilt = np.radians(20), np.radians(tilt)
    across, away = X @ [np.cos(turn), -np.sin(turn)], X @ [np.sin(turn), np.cos(turn)]
    return np.column_stack([across, away * np.sin(tilt) + 0.8 * (heights - 2.5) * np.cos(tilt)])


def lift_the_rings() -> MovingFigure:
    """Each point rises to a share of u² + v², beside the boundary that the plane leaves below."""
    X, y = datasets.rings()

    def squared_radius(X: Matrix) -> Vector:
        return (X**2).sum(axis=1)

    model = fit(np.column_stack([X, squared_radius(X)]), y)

    def plane_height(X: Matrix) -> Vector:
        return -(X @ model.w[:2] + model.b) / model.w[2]

    def scene(lift: float, tilt: float) -> Scene:
        space = Panel((-3.7, 3.7), (-3.7, 3.7), title="Three features", axes=False, equal=True)
        across, up = _seen(_SQUARE, np.zeros(5), tilt).T
        space.curve(across, up, "grey", "thin")
        foot, top = _seen(_SQUARE[[3, 3]], np.array([0, 4.5]), tilt)
        space.arrow(foot, top, "grey")
        space.text(top, "u² + v²", "grey", offset=(0, 6), anchor="middle")
        if lift > 0:
            corners = _seen(_SQUARE, lift * plane_height(_SQUARE), tilt)
            space.polygon(corners, "green", label="separating plane")
        space.points(_seen(X, lift * squared_radius(X), tilt), y, sizes=0.8)

        original = Panel.around(X, title="The original two", labels=("u", "v"))
        if lift > 0:
            original.contours(
                lambda X: squared_radius(X) - plane_height(X),
                [0],
                "green",
                "solid",
                "decision boundary",
            )
        original.points(X, y)

        if lift == 0:
            caption = "While the rings lie flat, no line separates them. Lift them."
        else:
            caption = "The outer ring rises further, and a plane fits between the two."
        return Scene([space, original], {"third feature": f"{lift:.2f} (u² + v²)"}, caption=caption)

    return MovingFigure(
        title="Lift the rings",
        alt="Two rings of points rise out of the plane, each by its squared distance from the "
        "centre. The outer ring rises further, so a flat plane passes between them. In the "
        "original two features, that plane is a circle between the rings.",
        sliders=[
            Slider("lift", np.linspace(0, 1, 11), start=1, show="{:.0%}"),
            Slider("view from above", [0, 5, 10, 15, 30, 45, 60, 90], start=10, show="{}°"),
        ],
        scene=scene,
    )
