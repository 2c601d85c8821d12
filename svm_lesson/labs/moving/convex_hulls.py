"""Chapter 11: as two hulls meet, their distance falls to 0 and the dual becomes unbounded."""

import numpy as np

from svm_lesson import Model, NotSeparableError, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.hull_shapes import outline
from svm_lesson.hulls import hull_distance, hull_weights
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene

CIRCLES = np.array([[-2, 0.6], [-3.1, 1.9], [-4.3, 1.2], [-4.2, -0.7], [-2.9, -1], [-3.3, 0.4]])
SQUARES = np.array([[1.4, 1], [0.8, -1], [2.1, -1.9], [3.1, -0.6], [2.7, 1.4], [2, -0.2]])


def push_the_hulls() -> MovingFigure:
    """The circles slide towards the squares, beside the dual along the best hull weights."""
    y = np.repeat([1.0, -1.0], [len(CIRCLES), len(SQUARES)])
    totals = np.linspace(0, 12, 97)
    circles_hull, squares_hull = outline(CIRCLES), outline(SQUARES)

    def scene(push: float) -> Scene:
        shift = np.array([push, 0])
        circles = CIRCLES + shift
        X = np.vstack([circles, SQUARES])
        plane = Panel((-4.6, 3.4), (-2.4, 2.4), equal=True)
        model, weights = _nearest_points(X, y)
        if model:
            plane.band(model.w, model.b)
            plane.line(model.w, model.b)
        length = hull_distance(weights, X, y) if model else 0.0
        ends = np.array([weights[y > 0] @ circles, weights[y < 0] @ SQUARES])
        plane.polygon(circles_hull + shift, "orange")
        plane.polygon(squares_hull, "blue")
        plane.points(X, y)
        plane.handle(circles.mean(axis=0))
        plane.rings(X[weights > 0], label="hull weight above 0")
        plane.curve(ends[:, 0], ends[:, 1], "green", "thick", label="shortest segment")
        plane.dots(ends, "green", size=0.8)

        graph = Panel((0, 12), (0, 12), labels=("total of each class, t", "dual objective, D"))
        graph.curve(totals, 2 * totals - (totals * length) ** 2 / 2, "purple", label="D")
        if model:
            top = 2 / length**2
            graph.dots([top, top], "purple")
            caption = "The boundary bisects the segment. The shorter it is, the higher D goes."
        else:
            caption = "The green dot is in both hulls. No line separates, and D = 2t is unbounded."
        numbers: dict[str, float | str] = {
            "distance between the hulls": length,
            "margin": model.margin if model else "none",
            "highest D": top if model else "∞",
        }
        return Scene([plane, graph], numbers, {"separable": model is not None}, caption)

    return MovingFigure(
        title="Push the hulls together",
        alt="Two polygons, joined by the shortest segment between them, and the dual objective "
        "as a parabola. As they approach, the segment shortens and the parabola grows. When they "
        "overlap, the segment is a single point, and the parabola has become a rising line.",
        sliders=[Slider("push", np.arange(43) / 10, start=2.4, show="{:.1f}")],
        scene=scene,
    )


def _nearest_points(X: Matrix, y: Vector) -> tuple[Model | None, Vector]:
    """The model, if there is one, and the hull weights of the nearest points."""
    try:
        model = fit(X, y)
    except NotSeparableError as error:
        return None, error.weights
    return model, hull_weights(model.alpha, y)
