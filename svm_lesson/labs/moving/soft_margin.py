"""Chapter 7: a point that strays into the other class, and whose multiplier stops at C."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.arrays import Matrix
from svm_lesson.geometry import functional_margins
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.primal import hinge_loss


def move_the_outlier() -> MovingFigure:
    """Point 0 walks from its own class to the other, beside the graph of its multiplier."""
    X, y = datasets.clouds(n=20, distance=7.5, seed=3)
    walks, Cs = np.linspace(0, 8, 41), [0.25, 0.5, 1, 2]

    def points(walk: float) -> Matrix:
        return np.vstack([np.array([3.0, 2.6]) - walk * np.sqrt([0.5, 0.5]), X[1:]])

    models = {(walk, C): fit(points(walk), y, C=C) for walk in walks.tolist() for C in Cs}

    def scene(walk: float, C: float) -> Scene:
        model, moved = models[walk, C], points(walk)
        alpha, margins = model.alpha[0], functional_margins(model.w, model.b, moved, y)

        plane = Panel.around(X)
        plane.band(model.w, model.b)
        plane.line(model.w, model.b)
        plane.points(moved, y)
        plane.rings(moved[0], label="the outlier", colour="green")
        plane.handle(moved[0])

        graph = Panel((0, 8), (-0.1, 2.2), ("distance walked", "the outlier's α"))
        graph.horizontal(C, label="the upper bound C")
        graph.curve(walks, [models[each, C].alpha[0] for each in walks], "green")
        graph.dots([walk, alpha], "green")

        if alpha == 0:
            caption = "A non-support vector: α is 0, and the line ignores the point."
        elif alpha < C:
            caption = "A free support vector: its margin hyperplane moves along with it."
        elif margins[0] > 0:
            caption = "A bounded support vector: inside the margin, but correctly classified."
        else:
            caption = "A bounded support vector, misclassified. ξ grows, but α cannot pass C."
        numbers = {"α": alpha, "functional margin": margins[0], "ξ": hinge_loss(margins)[0]}
        return Scene([plane, graph], numbers, caption=caption)

    return MovingFigure(
        title="Move the outlier",
        alt="One circle walks from its own class into the squares. Its multiplier is 0 until it "
        "reaches its margin hyperplane, rises while it stays on it, and then stops at C.",
        sliders=[
            Slider("distance walked", walks, start=5.6, show="{:.1f}"),
            Slider("C", Cs, start=1),
        ],
        scene=scene,
    )
