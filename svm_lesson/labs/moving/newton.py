"""Chapter 13: the line and the multipliers, as mu falls along the central path."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.solvers.barrier import central_path, complementarity, signed_rows


def follow_the_central_path() -> MovingFigure:
    """The 30 points at C = 1, beside each point's multiplier against its functional margin."""
    X, y = datasets.diagonal()
    best, A = fit(X, y, C=1), signed_rows(X, y)
    mus = np.geomspace(3, 3e-5, 41)
    path = dict(zip(mus.tolist(), central_path(X, y, 1, mus), strict=True))
    shares = np.clip(1 / (1 + np.exp(np.linspace(-13, 13, 131))), 1e-9, 1 - 1e-9)

    def scene(mu: float) -> Scene:
        point = path[mu]
        w, b, alpha = point.z[:-1], point.z[-1], point.alpha

        plane = Panel.around(X)
        plane.band(w, b)
        plane.line(best.w, best.b, colour="green", stroke="dashed", label="the optimum")
        plane.line(w, b, label="the line at μ")
        plane.points(X, y)

        graph = Panel((-1, 10), (-0.05, 1.05), ("functional margin m", "multiplier α"))
        graph.curve([-1, 1, 1, 10], [1, 1, 0, 0], "green", "dashed")
        margins = 1 + mu / shares - mu / (1 - shares)
        graph.curve(margins.clip(-2, 13), shares, "purple", label="where μ allows a point")
        graph.points(np.column_stack([A @ point.z, alpha]), y)

        settled = np.minimum(alpha, 1 - alpha) < 0.05
        if not settled.any():
            caption = "Every point has a say: no multiplier is near 0 or near C."
        elif np.all(settled | (np.abs(A @ point.z - 1) < 0.1)):
            caption = "Each multiplier is now near 0, near C, or free with a margin near 1."
        else:
            caption = (
                f"The points are sorting themselves. Multipliers near 0 or C: {settled.sum()} "
                f"of {len(y)}."
            )
        error = float(np.linalg.norm(w - best.w))
        numbers = {"duality gap": complementarity(point), "‖w − w*‖": error}
        return Scene([plane, graph], numbers, caption=caption)

    return MovingFigure(
        title="Follow the central path",
        alt="As mu falls, the line settles on the optimum, and the smooth curve that ties each "
        "multiplier to its functional margin sharpens into a step from C down to 0 at margin 1.",
        sliders=[Slider("μ", mus, start=mus[13], show="{:.2g}")],
        scene=scene,
    )
