"""Chapter 1's lab: place the line by hand."""

import math

import numpy as np

from svm_lesson import datasets, kernels
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.geometry import functional_margins, margin
from svm_lesson.labs.live.board import Board
from svm_lesson.labs.live.fitting import fit_or_explain
from svm_lesson.labs.live.lab import Lab
from svm_lesson.labs.moving.which_line import draw_margin, unit_normal
from svm_lesson.labs.player import Choice, Slider
from svm_lesson.labs.scene import Scene

_ANGLES, _BIASES = np.arange(-90, 270, 0.5), np.arange(-200, 201) / 100
_NORMALS = np.array([unit_normal(angle) for angle in _ANGLES])


def _widest_on_the_sliders(X: Matrix, y: Vector) -> float:
    """The widest margin of any setting. At each angle, it has the b that is nearest to midway."""
    h = X @ _NORMALS.T
    lowest, highest = h[y > 0].min(axis=0), h[y < 0].max(axis=0)
    b = np.clip(-(lowest + highest) / 2, _BIASES[0], _BIASES[-1]).round(2)
    return float(np.minimum(lowest + b, -highest - b).max())


def line_lab() -> Lab:
    """Move the line and the points, and compare your margin with the best."""
    board = Board({"diagonal": datasets.diagonal()})

    def scene(angle: float, b: float, reveal: bool) -> Scene:
        X, y, w = board.X, board.y, unit_normal(angle)
        panel = board.panel()
        draw_margin(panel, w, b, X, y)
        best = fit_or_explain(X, y, math.inf, kernels.linear, cure="Move or relabel a point.")
        if isinstance(best, str):
            return Scene([panel], caption=best)
        if reveal:
            panel.line(best.w, best.b, "green", "dashed", label="best line")

        reached = margin(w, b, X, y)
        mistakes = int(np.sum(functional_margins(w, b, X, y) <= 0))
        if _widest_on_the_sliders(X, y) < 0.95 * best.margin:
            caption = (
                "For these points, the sliders cannot come within 5% of the best line. "
                "Move a point."
            )
        elif mistakes:
            caption = "Turn and slide the line until every point is on its own side."
        elif reached < 0.95 * best.margin:
            caption = (
                f"You have {int(100 * reached / best.margin)}% of the best margin. Keep going."
            )
        else:
            caption = "Within 5% of the best. Now drag a point: which ones change the best margin?"
        numbers = {"your margin": reached, "best margin": best.margin, "mistakes": mistakes}
        return Scene([panel], numbers, caption=caption)

    return Lab(
        title="Find the maximum margin",
        alt="Turn and slide a line among points that you can drag, and compare its margin with "
        "the best that any line can reach.",
        controls={
            "angle": Slider("angle of the line", _ANGLES, 30, show="{:z.1f}°"),
            "b": Slider("b", _BIASES, start=0, show="{:z.2f}"),
            "reveal": Choice(
                "best line", [False, True], show=lambda on: "shown" if on else "hidden"
            ),
        },
        scene=scene,
        board=board,
    )
