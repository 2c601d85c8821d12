"""The pictures of chapter 6."""

from itertools import islice

import numpy as np

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_gradient, dual_objective
from svm_lesson.figures.drawing import draw_arrow
from svm_lesson.figures.gradient_ascent import draw_feasible_ray, level_curves
from svm_lesson.figures.style import GREEN, GREY, INK, PURPLE, Picture, legend, panels
from svm_lesson.solvers.ascent import projected_ascent


def step_and_return(Q: Matrix, y: Vector) -> Picture:
    """Projected gradient ascent on the dual of two points: each step, and its projection."""
    picture, ax = level_curves(
        Q,
        "A close-up of the dual of two points. Each step uphill leaves the feasible ray, and "
        "a dotted path returns to it at a right angle. The returns close in on the SVM.",
        width=0.95,
        numbered=False,
    )
    draw_feasible_ray(ax, Q)
    step_size = 0.19
    alpha = np.zeros(2)
    for projected in islice(projected_ascent(lambda a: dual_gradient(a, Q), y, step_size), 5):
        step = alpha + step_size * dual_gradient(alpha, Q)
        draw_arrow(ax, alpha, step, PURPLE)
        (way_back,) = ax.plot(*np.array([step, projected]).T, color=INK, ls=":")
        ax.scatter(projected[0], projected[1], color=INK, s=16, zorder=6)
        alpha = projected
    ax.plot([], [], color=PURPLE, label="step uphill")
    way_back.set_label("back to the nearest feasible point")
    legend(picture)
    return picture


def curvatures(Q: Matrix) -> Picture:
    """The eigenvectors of a 2 by 2 matrix Q on the dual's level curves, and D along each."""
    picture, (plane, profile) = panels(
        "First, oval level curves of the dual, with one arrow across the ovals and one along "
        "them. Second, the dual along each arrow. Across, where the eigenvalue is large, it is a "
        "narrow parabola. Along, where the eigenvalue is small, it is a wide one.",
        columns=2,
        labels=(r"$\alpha_0$", r"$\alpha_1$"),
    )
    top = np.linalg.solve(Q, np.ones(2))
    t = np.linspace(-1.3, 1.3, 81)
    grid = top + np.stack(np.meshgrid(t, t), axis=-1)
    values = np.apply_along_axis(dual_objective, -1, grid, Q)
    levels = values.max() - np.array([0.55, 0.31, 0.14, 0.035])
    plane.contour(*grid.transpose(2, 0, 1), values, levels, colors=GREY, linewidths=0.7)
    plane.set(aspect="equal")

    eigenvalues, eigenvectors = np.linalg.eigh(Q)
    strokes = [("along", GREEN, "--"), ("across", PURPLE, "-")]
    for value, e, (name, colour, dashes) in zip(eigenvalues, eigenvectors.T, strokes, strict=True):
        e = e * np.sign(e[1])
        line = top + np.outer(t, e)
        plane.plot(*line.T, color=colour, ls=dashes, lw=1)
        draw_arrow(plane, top, top + e, colour)
        label = f"{name} the ovals: eigenvalue {value:.2f}"
        profile.plot(t, [dual_objective(a, Q) for a in line], color=colour, ls=dashes, label=label)
    profile.set(xlabel="distance from the centre", ylabel="dual objective $D$", ylim=(-1, 1.15))
    legend(picture)
    return picture
