"""Chapter 4: the dual of three points, over the whole of its feasible set."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_objective, signed_gram, weights
from svm_lesson.geometry import midway_bias
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.primal import primal_objective

_ALL_THREE = np.array([[1, 0, 1], [0, 1, 1]])
"""Turns the first two multipliers into all three, by the equality constraint."""


def climb_the_dual() -> MovingFigure:
    """Two free multipliers on a contour map of D, beside the line that they give."""
    X, y = datasets.three_points()
    Q = signed_gram(X @ X.T, y)
    best = fit(X, y)

    def dual_values(pairs: Matrix) -> Vector:
        alphas = pairs @ _ALL_THREE
        return alphas.sum(axis=1) - np.sum(alphas @ Q * alphas, axis=1) / 2

    def scene(first: float, second: float) -> Scene:
        alpha = np.array([first, second]) @ _ALL_THREE
        w = weights(alpha, X, y)

        dual = Panel((-0.05, 0.45), (-0.1, 0.25), ("α₀", "α₁"), "Level curves of D")
        dual.polygon([(-1, -1), (1, -1), (1, 0), (0, 0), (0, 1), (-1, 1)], "grey", "infeasible")
        dual.contours(dual_values, [0, 0.1, 0.16, 0.2, 0.23, 0.25, 0.27], "blue")
        dual.text((0.37, -0.09), "higher", "blue", (0, 0), "middle")
        dual.text((0.37, 0.2), "lower", "blue", (0, 0), "middle")
        dual.dots((first, second), "green", size=1.4, label="α")
        dual.handle((first, second))

        data = Panel((-0.5, 5), (-0.5, 4.5), title="The line that α gives", equal=True)
        if w.any():
            b = midway_bias(w, X, y)
            data.band(w, b, label="inside the margin")
            data.line(w, b)
        data.points(X, y)
        data.rings(X[alpha > 0], label="α > 0")

        if np.allclose(alpha, best.alpha, atol=1e-4):
            caption = "The optimal α. D has reached P*, and each margin hyperplane meets a point."
        elif w.any():
            caption = "D is below P*, as it is for every feasible α but one. Climb higher."
        else:
            caption = "With no multipliers, w is 0 and there is no line."
        numbers: dict[str, float | str] = {
            "α₂ = α₀ + α₁": f"{alpha[2]:.3f}",
            "w": f"({w[0]:z.3f}, {w[1]:z.3f})",
            "D": dual_objective(alpha, Q),
            "P*": primal_objective(best.w),
        }
        return Scene([dual, data], numbers, caption=caption)

    return MovingFigure(
        title="Climb the dual",
        alt="A contour map of the dual over two multipliers. Then three points, and the line "
        "that the multipliers give. The highest feasible point is on the boundary of the feasible "
        "set, at 0.25 and 0. There each margin hyperplane passes through a point.",
        sliders=[
            Slider("α₀", np.arange(17) / 40, start=0.1, show="{:.3f}"),
            Slider("α₁", np.arange(9) / 40, start=0.175, show="{:.3f}"),
        ],
        scene=scene,
    )
