"""The margin limits the number of mistakes that the perceptron can make."""

import numpy as np

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.solvers.perceptron import perceptron


def points_with_margin(M: float, n: int = 40) -> tuple[Matrix, Vector]:
    """Points with R = 1, whose widest margin is M, about the horizontal axis."""
    random = np.random.RandomState(0)
    y = np.resize([1.0, -1.0], n)
    height = M * random.uniform(1, 1.5, n)
    across = random.uniform(-1, 1, n)
    # The last two face each other on the circle, which fixes both R and M.
    height[-2:], across[-2:] = M, 1
    return np.column_stack([across * np.sqrt(1 - height**2), y * height]), y


def narrow_the_margin() -> MovingFigure:
    """Points in the unit circle, beside the perceptron's count of mistakes and its bound."""
    margins = np.geomspace(0.02, 0.6, 25)
    runs = {M: list(perceptron(*points_with_margin(M))) for M in margins}
    counts = [len(run) for run in runs.values()]
    angles = np.linspace(0, 2 * np.pi, 61)

    def scene(M: float) -> Scene:
        X, y = points_with_margin(M)
        mistakes, bound = len(runs[M]), 1 / M**2

        plane = Panel((-1.1, 1.1), (-1.1, 1.1), equal=True)
        plane.band([0, 1], 0, level=M, label="widest margin")
        plane.curve(np.cos(angles), np.sin(angles), "grey", "thin")
        plane.line(runs[M][-1], 0, label="perceptron's last line")
        plane.points(X, y, sizes=0.8)

        ticks = {tick: f"{tick:g}" for tick in (0.02, 0.05, 0.1, 0.2, 0.5)}
        chart = Panel((0.018, 0.67), (0.7, 4000), ("margin M", "mistakes"), log="xy", xticks=ticks)
        chart.curve(margins, 1 / margins**2, "purple", "dashed", "bound (R/M)²")
        chart.dots(np.column_stack([margins, counts]), "green", 0.7, "counted")
        chart.rings([M, mistakes], label="this margin")
        chart.handle([M, mistakes])

        numbers = {"mistakes": str(mistakes), "bound (R/M)²": f"{bound:.1f}"}
        caption = "Every point is within R = 1 of the origin. Halving M multiplies the bound by 4."
        return Scene([plane, chart], numbers, caption=caption)

    return MovingFigure(
        title="Narrow the margin",
        alt="Two classes inside a circle, with a gap between them. As the gap narrows, the "
        "perceptron tends to make more mistakes, but always fewer than the bound.",
        sliders=[Slider("margin M", margins, start=0.11, show="{:.3f}")],
        scene=scene,
    )
