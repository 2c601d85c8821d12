"""The pictures of chapter 8."""

from collections.abc import Mapping, Sequence

import numpy as np

from svm_lesson import Model, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import draw_points, draw_predictions, draw_rings, draw_scores
from svm_lesson.figures.style import BLUE, GREY, INK, ORANGE, Picture, legend, panels
from svm_lesson.kernels import RBF


def _title(gamma: float) -> str:
    return f"γ = {gamma:g}, σ = {(2 * gamma) ** -0.5:.2g}"


def xor(X: Matrix, y: Vector, model: Model) -> Picture:
    """The four corners, from far enough away to see the shape of the margin."""
    picture, (ax,) = panels(
        "The four corners of a square, with like labels on each diagonal. The decision boundary "
        "is the two axes, and each corner lies on a hyperbola where f is +1 or -1.",
        labels=("first feature, $u$", "second feature, $v$"),
    )
    draw_points(ax, X, y)
    ax.set(xlim=(-3, 3), ylim=(-3, 3))
    draw_scores(ax, model.decision_function)
    draw_rings(ax, X[model.support])
    legend(picture)
    return picture


def bumps(X: Matrix, y: Vector, gammas: tuple[float, float]) -> Picture:
    """For points with one feature, the decision function and the RBF bumps that add up to it."""
    picture, axes = panels(
        "Points on a line. Each support vector carries a bump, upwards for a circle and downwards "
        "for a square, and f is their sum plus b. With the smaller gamma the bumps overlap "
        "and f is a smooth wave. With the larger it is flat, with a spike at each point.",
        columns=2,
        labels=("the one feature, $x$", "decision value, $f(x)$"),
    )
    grid = np.linspace(X.min() - 1.5, X.max() + 1.5, 500)[:, None]
    for ax, gamma in zip(axes, gammas, strict=True):
        kernel = RBF(gamma)
        model = fit(X, y, kernel=kernel)
        draw_points(ax, np.column_stack([X, np.zeros(len(X))]), y)
        for i in model.support:
            bump = model.alpha[i] * y[i] * kernel(grid, X[[i]])
            ax.fill_between(grid[:, 0], bump[:, 0], color=ORANGE if y[i] > 0 else BLUE, alpha=0.2)
        ax.plot(grid, model.decision_function(grid), color=INK, label="bumps + $b$")
        ax.axhline(0, color=GREY, lw=0.8)
        ax.set(xlim=(grid.min(), grid.max()), ylim=(-2.2, 2.2), aspect="auto")
        ax.set_title(_title(gamma), fontsize=11)
    legend(picture)
    return picture


def predictions(
    X: Matrix,
    y: Vector,
    models: Mapping[float, Model],
    labels: Sequence[str],
    classes: Sequence[str],
) -> Picture:
    """For each of four values of gamma, the plane tinted by the class that its model predicts."""
    picture, axes = panels(
        "The predictions of four models, as gamma grows. The first decision boundary is nearly "
        "straight, the next two curve more and more, and the last is a scatter of small islands.",
        columns=2,
        rows=2,
        labels=labels,
    )
    for ax, (gamma, model) in zip(axes, models.items(), strict=True):
        draw_points(ax, X, y, classes, equal=False)
        draw_predictions(ax, model.decision_function)
        ax.set_title(_title(gamma), fontsize=11)
    legend(picture)
    return picture
