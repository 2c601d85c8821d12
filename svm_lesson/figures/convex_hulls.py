"""The pictures of chapter 11."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import (
    CLASSES,
    draw_band,
    draw_line,
    draw_numbers,
    draw_points,
    draw_rings,
    draw_text,
)
from svm_lesson.figures.style import BLUE, FEATURES, GREEN, INK, ORANGE, Picture, legend, panels
from svm_lesson.hull_shapes import outline
from svm_lesson.hulls import hull_weights
from svm_lesson.model import Model


def hulls(X: Matrix, y: Vector) -> Picture:
    """The two classes, each inside its convex hull."""
    alt = "Each class is wrapped in a polygon. A narrow channel runs between the two polygons."
    picture, (ax,) = panels(alt)
    draw_points(ax, X, y)
    _draw_hulls(ax, X, y)
    legend(picture)
    return picture


def convex_combinations(corners: Matrix, shares: Sequence[tuple[float, float, float]]) -> Picture:
    """A triangle, and the places that these hull weights on its corners give."""
    alt = "A triangle. Convex combinations of its corners: at a corner, on a side and inside."
    picture, (ax,) = panels(alt, height=3.3)
    ax.fill(*corners.T, fc=to_rgba(ORANGE, 0.15), ec=ORANGE)
    ax.scatter(corners[:, 0], corners[:, 1], c=ORANGE, s=60, zorder=3)
    for i, corner in enumerate(corners):
        draw_text(ax, corner, f"$x_{i}$", (0, 10), ha="center")
    for weights in shares:
        mean = np.array(weights) @ corners
        ax.scatter(mean[0], mean[1], c=INK, marker="D", s=18, zorder=4)
        draw_text(ax, mean, str(weights), (0, -15), ha="center")
    ax.set_aspect("equal")
    ax.margins(0.16)
    return picture


def nearest_points(X: Matrix, y: Vector, model: Model) -> Picture:
    """The hulls, their nearest points and the model's margin: whole and close up."""
    picture, (whole, near) = panels(
        "The margin fills the space between the hulls. In close-up, the shortest segment joins "
        "a corner of one hull to a side of the other, and the boundary halves it at a right angle.",
        columns=2,
    )
    weights = hull_weights(model.alpha, y)
    for ax in (whole, near):
        draw_points(ax, X, y)
        _draw_hulls(ax, X, y)
        draw_band(ax, model.w, model.b)
        draw_line(ax, model.w, model.b, label="decision boundary")
        _draw_segment(ax, weights, X, y)
    u, v = weights @ X / 2
    reach = 2.5 * model.margin
    near.set(xlim=(u - reach, u + reach), ylim=(v - reach, v + reach))
    for i in model.support:
        for ax in (whole, near):
            draw_numbers(ax, X, [i], towards=y[i] * model.w)
    legend(picture)
    return picture


def overlap(
    X: Matrix, y: Vector, weights: Vector, labels: Sequence[str], classes: Sequence[str]
) -> Picture:
    """Two hulls that overlap, and beside them the few points whose weights prove it."""
    picture, (whole, few) = panels(
        "The two hulls overlap, and a few points are ringed. Drawn alone, those points have hulls "
        "that still meet, at a place marked with a star.",
        columns=2,
        labels=labels,
    )
    used = weights > 0
    for ax, shown in ((whole, weights >= 0), (few, used)):
        draw_points(ax, X[shown], y[shown], classes, equal=False)
        _draw_hulls(ax, X[shown], y[shown])
        draw_rings(ax, X[used], label="in the certificate")
    shared = weights[y > 0] @ X[y > 0]
    few.scatter(shared[0], shared[1], c=INK, marker="*", s=110, zorder=5, label="in both hulls")
    legend(picture)
    return picture


def reduced_hulls(
    X: Matrix,
    y: Vector,
    models: Mapping[float, Model],
    labels: Sequence[str] = FEATURES,
    classes: Sequence[str] = CLASSES,
) -> Picture:
    """One panel for each C and its model, with the reduced hulls and the segment between them."""
    picture, axes = panels(
        "Each class's hull has shrunk towards its middle, more so for the smaller C. The shrunken "
        "hulls are apart, and the boundary crosses the segment between them at a right angle.",
        columns=len(models),
        labels=labels,
    )
    for ax, (C, model) in zip(axes, models.items(), strict=True):
        cap = C / model.alpha[y > 0].sum()
        draw_points(ax, X, y, classes)
        for marks in ax.collections:
            marks.set_alpha(0.4)
        _draw_hulls(ax, X, y, cap)
        draw_line(ax, model.w, model.b, label="decision boundary", lw=1)
        _draw_segment(ax, hull_weights(model.alpha, y), X, y)
        ax.set_title(f"C = {C:g}: μ = 1/{1 / cap:.3g}", fontsize=11)
    legend(picture)
    return picture


def _draw_hulls(ax: Axes, X: Matrix, y: Vector, cap: float = 1.0) -> None:
    for members, colour, dashes in ((y > 0, ORANGE, "-"), (y < 0, BLUE, "--")):
        corners = outline(X[members], cap)
        ax.fill(*corners.T, fc=to_rgba(colour, 0.15), lw=0)
        ax.plot(*np.vstack([corners, corners[0]]).T, color=colour, ls=dashes, lw=1.3)


def _draw_segment(ax: Axes, weights: Vector, X: Matrix, y: Vector) -> None:
    ends = np.array([weights[members] @ X[members] for members in (y > 0, y < 0)])
    ax.plot(*ends.T, color=GREEN, lw=3, solid_capstyle="butt", zorder=4, label="shortest segment")
