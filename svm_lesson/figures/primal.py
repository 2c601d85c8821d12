"""The pictures of chapter 2."""

import numpy as np

from svm_lesson.arrays import Vector
from svm_lesson.figures.drawing import draw_arrow, draw_band, draw_line, draw_points, draw_text
from svm_lesson.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, Picture, legend, panels
from svm_lesson.primal import primal_objective


def margin_hyperplanes() -> Picture:
    """A line in canonical form, its margin hyperplanes, and the distances between them."""
    picture, (ax,) = panels(
        "A decision boundary between two dashed margin hyperplanes, on which w.x + b is +1 and -1. "
        "The nearest points lie on them. Each is 1 over the length of w from the boundary.",
        height=3.8,
    )
    w, b = np.array([-0.2, 0.4]), -1.0
    X = np.array([[2, 6], [6, 8], [1, 8], [3.5, 8.8], [5, 2.5], [7, 1], [9, 2.5], [4, 0.3]])
    draw_points(ax, X, np.sign(X @ w + b))
    ax.set(xlim=(0, 13), ylim=(-0.5, 10.5))
    draw_band(ax, w, b)
    draw_line(ax, w, b)
    slope = np.degrees(np.arctan2(-w[0], w[1]))
    for level, name in ((1, "+1"), (0, "0"), (-1, "-1")):
        u = 9.6 - level
        at, text = (u, (level - b - w[0] * u) / w[1]), rf"$w \cdot x + b = {name}$"
        draw_text(ax, at, text, (0, 5), ha="center", rotation=slope, rotation_mode="anchor")
    foot, step = np.array([4.6, 4.8]), w / (w @ w)
    for side in (1, -1):
        draw_arrow(ax, foot, foot + side * step, GREEN)
        draw_text(ax, foot + side * step / 2, r"$1 / \|w\|$", (5, 2), color=GREEN, size=11)
    legend(picture)
    return picture


def feasible_set(x: Vector, y: Vector, best: tuple[float, float]) -> Picture:
    """For points with one feature: each constraint as a line in the plane of (w, b)."""
    picture, (ax,) = panels(
        "The plane of w and b. Each constraint is a straight line, and the feasible set is the "
        "wedge that they all allow. The optimum is the wedge's tip, nearest to w = 0. Two of the "
        "lines pass through it, and the line of the point at 5 does not.",
        labels=("weight, $w$", "bias, $b$"),
    )
    w = np.linspace(0, 3, 301)
    bounds = y[:, None] - np.outer(x, w)
    lower, upper = bounds[y > 0].max(axis=0), bounds[y < 0].min(axis=0)
    ax.fill_between(w, lower, upper, lower <= upper, fc=PURPLE, alpha=0.2, label="feasible set")
    for at, label, bound, dashes in zip(x, y, bounds, ("-", "--", ":"), strict=True):
        ax.plot(w, bound, color=ORANGE if label > 0 else BLUE, ls=dashes, label=f"point at {at:g}")
    ax.scatter(*best, color=INK, zorder=5, label="optimum")
    ax.annotate(
        "smaller objective",
        (0.9, 0.3),
        (1.5, 0.3),
        va="center",
        color=GREY,
        arrowprops={"arrowstyle": "-|>", "color": GREEN},
    )
    ax.set(xlim=(0, 3), ylim=(-8, 1.2))
    legend(picture)
    return picture


def chord(w: Vector, other: Vector) -> Picture:
    """The objective on the straight walk from w to another vector, and its chord."""
    picture, (ax,) = panels(
        "The objective along a straight walk between two vectors. It is a parabola, which hangs "
        "below the straight chord that joins its two ends.",
        height=2.9,
        labels=("fraction of the way, $t$", "objective"),
    )
    fractions = np.linspace(0, 1, 101)
    values = [primal_objective(w + t * (other - w)) for t in fractions]
    ax.plot(fractions, values, color=INK, label=r"$P(w + t\delta)$")
    ax.plot([0, 1], [values[0], values[-1]], "o--", color=GREEN, label="chord")
    draw_text(ax, (0, values[0]), "$P(w)$", (4, 7), size=11)
    draw_text(ax, (1, values[-1]), "$P(w')$", (-20, 11), size=11)
    ax.set(ylim=(0, 1.2 * max(values)))
    legend(picture)
    return picture
