"""The pictures of chapter 7."""

import numpy as np

from svm_lesson import Model
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.bias import is_free
from svm_lesson.figures.common import boundaries, curves
from svm_lesson.figures.drawing import (
    draw_arrow,
    draw_band,
    draw_line,
    draw_points,
    draw_rings,
    draw_text,
)
from svm_lesson.figures.style import GREEN, GREY, INK, Picture, legend, panels
from svm_lesson.geometry import functional_margins
from svm_lesson.primal import hinge_loss, logistic_loss

_MARGINS = np.linspace(-2, 4, 601)
_LOSS_AXES = ("functional margin, $m$", "loss")


def small_and_large_C(
    X: Matrix, y: Vector, small: Model, large: Model, **names: tuple[str, str]
) -> Picture:
    """The models for C = 0.01 and C = 100."""
    alt = (
        "Two fits to the same penguins. With C = 0.01 the margin hyperplanes are far apart, and "
        "more than half of the birds are support vectors. With C = 100 they are close together, "
        "and only a dozen birds are."
    )
    models = {"C = 0.01": small, "C = 100": large}
    return boundaries(X, y, models, names["labels"], names["classes"], alt=alt)


def hinge_and_zero_one() -> Picture:
    """The hinge loss beside the 0-1 loss."""
    alt = "The hinge loss falls in a straight line to 0 at m = 1. The 0-1 loss drops to 0 at m = 0."
    losses = {"hinge loss": hinge_loss(_MARGINS), "0-1 loss": _MARGINS < 0}
    return curves(_MARGINS, losses, _LOSS_AXES, alt)


def hinge_and_logistic() -> Picture:
    """The hinge loss beside the logistic loss."""
    alt = "The logistic loss falls beside the hinge loss, in a smooth curve that never reaches 0."
    losses = {"hinge loss": hinge_loss(_MARGINS), "logistic loss": logistic_loss(_MARGINS)}
    return curves(_MARGINS, losses, _LOSS_AXES, alt)


def slacks() -> Picture:
    """A few points with their slack variables, and arrows back to their margin hyperplanes."""
    X = np.array([[0.5, 3], [1.5, 2], [3, 1], [6, -1], [1, -3], [3, -2], [8.5, -1.5], [7, -3]])
    y = np.repeat([1.0, -1.0], 4)
    w, b = np.array([0, 0.5]), 0.0
    picture, (ax,) = panels(
        "A level decision boundary with a margin of 2. Points on or beyond their own margin "
        "hyperplane have a slack variable of 0. A circle halfway into the margin has 0.5, and a "
        "misclassified circle has 1.5. Arrows lead from them back to their margin hyperplane.",
        height=3.4,
    )
    draw_points(ax, X, y)
    ax.set(xlim=(-0.5, 11), ylim=(-3.7, 3.7))
    draw_band(ax, w, b)
    draw_line(ax, w, b)
    for x, label, slack in zip(X, y, hinge_loss(functional_margins(w, b, X, y)), strict=True):
        if slack > 0:
            draw_arrow(ax, x, x + label * slack * w / (w @ w), GREEN)
        draw_text(ax, x, rf"$\xi = {slack:g}$", (6, 4))
    for f, name in ((1, "$f = +1$"), (0, "$f = 0$"), (-1, "$f = -1$")):
        draw_text(ax, (11, f / w[1]), name, (-2, 4 if f >= 0 else -12), color=GREY, ha="right")
    legend(picture)
    return picture


def three_kinds(
    w: Vector, b: float, alpha: Vector, X: Matrix, y: Vector, C: float, **names: tuple[str, str]
) -> Picture:
    """A soft-margin answer, beside each point's multiplier against its functional margin."""
    picture, (plane, step) = panels(
        "First, the decision boundary, with points of each class inside the margin. Second, each "
        "point's multiplier against its functional margin. All lie on one step: at height C left "
        "of 1, at height 0 right of 1, and in between only at exactly 1.",
        columns=2,
        labels=names["labels"],
    )
    margins = functional_margins(w, b, X, y)
    on_step = np.column_stack([margins, alpha])
    free = is_free(alpha, C)
    draw_points(plane, X, y, names["classes"])
    draw_band(plane, w, b)
    draw_line(plane, w, b)
    draw_points(step, on_step, y, names["classes"], equal=False)
    step.plot([margins.min(), 1, 1, margins.max()], [C, C, 0, 0], color=INK, lw=1)
    step.set(xlabel="functional margin, $m_i$", ylabel=r"multiplier, $\alpha_i$")
    for height, name in ((C, "bounded"), (C / 2, "free"), (0, "non-support")):
        draw_text(step, (1, height), name, (12, -3 if height else 8))
    for ax, places in ((plane, X), (step, on_step)):
        draw_rings(ax, places[free], label="free support vector")
    legend(picture)
    return picture
