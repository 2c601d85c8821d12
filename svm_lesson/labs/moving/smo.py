"""Chapter 12: each point's bound on b, and the pair that SMO takes next."""

import numpy as np

from svm_lesson import datasets
from svm_lesson.bias import best_bias
from svm_lesson.dual import dual_objective, signed_gram, weights
from svm_lesson.labs import svg
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.solvers.smo import errors, smo, up_and_low, violating_pair

_TRIANGLES = {"lower bound on b": "M13,5l4.2,10h-8.4z", "upper bound on b": "M13,15l4.2,-10h-8.4z"}


def the_next_pair() -> MovingFigure:
    """Twelve points at C = 1, beside each point's bound on b."""
    X, y = datasets.clouds(n=12, distance=2.5, seed=5)
    K, C = X @ X.T, 1.0
    path = [np.zeros(len(y)), *smo(K, y, C, tol=1e-3)]
    bounds = np.array([-errors(alpha, K, y) for alpha in path])

    def scene(step: int) -> Scene:
        alpha, E = path[step], -bounds[step]
        i, j = violating_pair(alpha, E, y, C)
        pair = [i, j] if step < len(path) - 1 else []
        plane = Panel.around(X)
        if step:
            w, b = weights(alpha, X, y), best_bias(alpha, -E, y, C)
            plane.band(w, b)
            plane.line(w, b)
        plane.points(X, y)
        plane.rings(X[pair], "the next pair", "green")

        chart = Panel((-1, len(y)), (bounds.min() - 0.6, bounds.max() + 0.6), ("point", "−E"))
        places = np.column_stack([np.arange(len(y)), -E])
        for members, way in zip(up_and_low(alpha, y, C), (0.45, -0.45), strict=True):
            for number, bound in places[members]:
                chart.arrow((number, bound), (number, bound + way), "grey")
        for name, outline in _TRIANGLES.items():
            chart.legend[name] = svg.path(outline, "filled grey")
        chart.horizontal(-E[i], "purple", "solid", "largest lower bound")
        chart.horizontal(-E[j], "ink", "dashed", "smallest upper bound")
        chart.points(places, y)
        chart.rings(places[pair], "the next pair", "green")
        for k in pair:
            plane.text(X[k], str(k), "green")

        caption = "The bounds have met: one b suits every point, to within 0.001."
        if pair:
            caption = f"Point {i} has the largest lower bound, and {j} the smallest upper bound."
        dual = dual_objective(alpha, signed_gram(K, y))
        numbers = {"KKT violation": E[j] - E[i], "dual value": dual}
        return Scene([plane, chart], numbers, {"violation below 0.001": not pair}, caption)

    return MovingFigure(
        title="The next pair",
        alt="Twelve points and their bounds on b. Each step draws the largest lower bound and the "
        "smallest upper bound together, until they differ by less than 0.001.",
        sliders=[Slider("steps", range(len(path)), start=2)],
        scene=scene,
    )
