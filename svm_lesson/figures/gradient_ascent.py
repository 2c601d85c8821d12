"""The pictures of chapter 5."""

from itertools import islice

import numpy as np
from matplotlib.axes import Axes

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_objective
from svm_lesson.figures.drawing import draw_line, draw_points, draw_text
from svm_lesson.figures.style import GREEN, GREY, INK, PURPLE, YELLOW, Picture, legend, panels
from svm_lesson.solvers.ascent import coordinate_ascent


def level_curves(
    Q: Matrix, alt: str, width: float = 1.9, numbered: bool = True
) -> tuple[Picture, Axes]:
    """The level curves of the dual of two points, over this width of the first multiplier."""
    picture, (ax,) = panels(alt, height=3.5, labels=(r"$\alpha_0$", r"$\alpha_1$"))
    grid = np.stack(np.meshgrid(np.linspace(-0.06, 1, 80), np.linspace(-0.09, 0.66, 50)), axis=-1)
    grid *= width
    values = np.apply_along_axis(dual_objective, -1, grid, Q)
    levels = [0, 0.25, 0.5, 0.75, 0.9, 0.98]
    contours = ax.contour(*grid.transpose(2, 0, 1), values, levels, colors=GREY, linewidths=0.7)
    if numbered:
        ax.clabel(contours, fmt="%g")
    ax.set(aspect="equal", xlim=ax.get_xlim(), ylim=ax.get_ylim())
    draw_text(ax, (0, 0), "start", (-12, -15), bbox={"color": "white", "pad": 1})
    return picture, ax


def draw_feasible_ray(ax: Axes, Q: Matrix) -> None:
    """The feasible multipliers of two points of opposite labels, and the best of them."""
    ax.plot([0, 2], [0, 2], color=GREEN, lw=2.5, label="feasible set")
    best = np.full(2, 2 / Q.sum())
    ax.scatter(best[0], best[1], marker="*", s=220, color=YELLOW, ec=INK, zorder=6, label="the SVM")


def climb(Q: Matrix, feasible: bool = False) -> Picture:
    """Coordinate ascent on the dual of two points and, if asked for, the feasible set."""
    alt = "Oval level curves of the dual of two points. A staircase climbs to their centre."
    if feasible:
        alt += " It leaves the feasible ray at once, and passes far from the SVM on it."
    picture, ax = level_curves(Q, alt)
    epochs = np.array([np.zeros(2), *islice(coordinate_ascent(Q, 0.15), 40)])
    ax.step(*epochs.T, where="post", color=PURPLE, lw=1.8, label="coordinate ascent")
    top = np.linalg.solve(Q, np.ones(2))
    ax.scatter(top[0], top[1], marker="x", color=INK, s=60, zorder=4, label="unconstrained maximum")
    if feasible:
        draw_feasible_ray(ax, Q)
    legend(picture)
    return picture


def learned_line(X: Matrix, y: Vector, w: Vector, b: float) -> Picture:
    """The source article's plot: the true diagonal dashed, and the learned line solid."""
    picture, (ax,) = panels(
        "The 30 points on axes from -3 to 3. The learned line, solid, almost covers the true "
        "diagonal, dashed, and has every point on its own side.",
        height=5.0,
    )
    draw_points(ax, X, y)
    ax.set(xlim=(-3, 3), ylim=(-3, 3))
    draw_line(ax, np.array([-1.0, 1.0]), 0, color=YELLOW, ls="--", lw=2, label="true rule")
    draw_line(ax, w, b, label="learned line")
    legend(picture)
    return picture
