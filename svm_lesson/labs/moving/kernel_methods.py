"""Chapter 16: the regulariser takes kernel ridge regression from interpolation to a flat line."""

import numpy as np

from svm_lesson import datasets, kernels
from svm_lesson.kernel_methods import ridge_coefficients
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene


def flatten_the_curve() -> MovingFigure:
    """A curve through a noisy wave, beside the coefficient of each point."""
    X, targets = datasets.wave(12, noise=0.3)
    kernel, grid = kernels.RBF(2), np.linspace(-0.5, 6.8, 120)
    K, K_grid = kernel(X, X), kernel(grid[:, None], X)
    interpolating_norm = np.sqrt(targets @ np.linalg.solve(K, targets))

    def scene(lam: float) -> Scene:
        c = ridge_coefficients(K, targets, lam)
        largest_miss = float(np.abs(targets - K @ c).max())
        norm = float(np.sqrt(c @ K @ c))

        plane = Panel((-0.5, 6.8), (-2, 2), ("feature x", "target t"))
        plane.curve(grid, np.sin(grid), "grey", "dashed", label="true wave")
        plane.curve(grid, K_grid @ c, label="prediction")
        plane.dots(np.column_stack([X, targets]), "green", size=0.8)

        bars = Panel((-0.5, 6.8), (-2, 2), ("feature x", "coefficient c"))
        bars.horizontal(0, stroke="thin")
        bars.bars(X[:, 0], c, "blue", 0.2)

        if largest_miss < 0.05:
            caption = "The curve all but passes through every point, noise included."
        elif norm > interpolating_norm / 2:
            caption = "The curve accepts some misses in return for a smaller norm."
        else:
            caption = (
                "The regulariser wins: the coefficients shrink, and the curve sinks towards 0."
            )
        numbers = {"largest miss": largest_miss, "norm of f": norm}
        return Scene([plane, bars], numbers, caption=caption)

    lams = [step * 10.0**power for power in range(-3, 3) for step in (1, 2, 5)]
    return MovingFigure(
        title="Flatten the curve",
        alt="A curve through twelve noisy points, and their coefficients. As lambda grows, the "
        "curve leaves the points, becomes smoother, and sinks to the level line at zero.",
        sliders=[Slider("λ", lams, start=0.001)],
        scene=scene,
    )
