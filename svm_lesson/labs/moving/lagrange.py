"""Chapter 3: a constraint becomes active, and its multiplier leaves zero."""

import numpy as np

from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene


def move_the_constraint() -> MovingFigure:
    """The minimum of w²/2 subject to w >= c, beside the multiplier for every c."""
    bounds = np.arange(-30, 31) / 10
    grid = np.linspace(-4, 6.5, 64)

    def scene(c: float) -> Scene:
        w = alpha = max(c, 0.0)
        optimum = np.array([w, w**2 / 2])

        bowl = Panel((-4, 6.5), (-1, 8), ("w", "objective, P"), "The constraint w ≥ c")
        bowl.polygon([(-5, -2), (c, -2), (c, 9), (-5, 9)], "grey", label="infeasible")
        bowl.curve(grid, grid**2 / 2, "blue")
        if alpha > 0:
            bowl.arrow(optimum, (w - alpha, optimum[1]), "green", label="downhill, −P′(w)")
            bowl.arrow(optimum, (w + alpha, optimum[1]), "purple", label="multiplier, α")
        bowl.dots(optimum, "orange", size=1.5, label="optimum")

        graph = Panel((-3.2, 3.2), (-0.4, 3.4), ("bound, c", "α"), "The multiplier")
        graph.curve(bounds, np.maximum(bounds, 0), "purple")
        graph.dots((c, alpha), "orange", size=1.5)
        graph.handle((c, alpha))

        if c < 0:
            caption = "The constraint is inactive, so its multiplier is 0."
        elif c == 0:
            caption = "The constraint is active, yet its multiplier is 0, like its slack."
        else:
            caption = "The multiplier is positive, so the constraint is active: its slack is 0."
        values = {"w": w, "slack, w − c": w - c, "α": alpha, "α × slack": alpha * (w - c)}
        return Scene([bowl, graph], {k: f"{v:z.1f}" for k, v in values.items()}, caption=caption)

    return MovingFigure(
        title="Move the constraint",
        alt="A parabola, and a constraint w ≥ c whose bound moves in from the left. The multiplier "
        "is 0 until c passes the bottom, and then grows as the optimum is forced uphill.",
        sliders=[Slider("bound, c", bounds, start=2, show="{:z.1f}")],
        scene=scene,
    )
