"""The pictures of chapter 4."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import bias, weights
from svm_lesson.figures.common import curves
from svm_lesson.figures.drawing import draw_band, draw_line, draw_points, draw_rings, draw_text
from svm_lesson.figures.style import Picture, legend, panels
from svm_lesson.primal import lagrangian


def _draw_few_points(ax: Axes, X: Matrix, y: Vector) -> None:
    """The points, with space around them for their notes."""
    draw_points(ax, X, y)
    xlim, ylim = np.column_stack([X.min(axis=0) - 1.4, X.max(axis=0) + 1.4])
    ax.set(xlim=xlim, ylim=ylim)


def numbered(X: Matrix, y: Vector) -> Picture:
    """A few points, each with its name."""
    picture, (ax,) = panels(
        f"{len(X)} numbered points on a grid: circles for label +1 and squares for label −1.",
        height=3.7,
    )
    _draw_few_points(ax, X, y)
    ax.grid(alpha=0.25)
    for i, x in enumerate(X):
        draw_text(ax, x, f"$x_{i}$", size=12)
    legend(picture)
    return picture


def against_the_bias(w: Vector, alphas: Matrix, X: Matrix, y: Vector) -> Picture:
    """The Lagrangian as a function of b, with one line for each row of multipliers."""
    biases = np.linspace(-20, 20, 41)
    lines = {f"Σ αy = {a @ y:z.1f}": [lagrangian(w, b, a, X, y) for b in biases] for a in alphas}
    return curves(
        biases,
        {name.replace("-", "−"): line for name, line in lines.items()},
        labels=("bias, b", "Lagrangian, L"),
        alt="Straight lines. The one with Σ αy = 0 is level, and the others fall without end.",
    )


def multipliers(X: Matrix, y: Vector, alphas: Mapping[str, Vector]) -> Picture:
    """One panel for each named optimal alpha: its line, and each point's multiplier."""
    listed = "; ".join(", ".join(f"{value:g}" for value in alpha) for alpha in alphas.values())
    picture, axes = panels(
        f"{len(X)} points with the maximum-margin boundary, and a ring around each point whose "
        f"multiplier is positive. The multipliers are {listed}.",
        columns=len(alphas),
    )
    for ax, (name, alpha) in zip(axes, alphas.items(), strict=True):
        w = weights(alpha, X, y)
        b = bias(alpha, w, X, y)
        _draw_few_points(ax, X, y)
        ax.set(title=name)
        draw_band(ax, w, b)
        draw_line(ax, w, b)
        draw_rings(ax, X[alpha > 0])
        for i, x in enumerate(X):
            side, anchor = (1, "left") if y[i] > 0 else (-1, "right")
            words = rf"$\alpha_{i} = {alpha[i]:g}$"
            up = 14 * side if alpha[i] > 0 else -14 * side
            draw_text(ax, x, words, (4 * side, up), ha=anchor, va="center")
    legend(picture)
    return picture
