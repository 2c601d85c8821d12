"""The pictures of chapter 1."""

import numpy as np
from matplotlib.axes import Axes

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import (
    draw_arrow,
    draw_band,
    draw_line,
    draw_points,
    draw_rings,
    draw_text,
)
from svm_lesson.figures.style import GREEN, GREY, INK, PURPLE, Picture, legend, panels
from svm_lesson.geometry import signed_distance


def three_lines(X: Matrix, y: Vector, lines: dict[str, tuple[Vector, float]]) -> Picture:
    """Three named lines (w, b) among the points, and a close-up of the narrowest place."""
    picture, (whole, close) = panels(
        "Thirty circles and squares, and three lines of different slopes. A close-up of the "
        "narrowest place shows that each line passes between the two classes.",
        columns=2,
    )
    for ax in (whole, close):
        draw_points(ax, X, y)
        strokes = ((INK, "-"), (GREEN, "--"), (PURPLE, "-."))
        for (name, (w, b)), (colour, dashes) in zip(lines.items(), strokes, strict=True):
            draw_line(ax, w, b, label=name, color=colour, ls=dashes, lw=1)
    whole.set(title="All the points")
    close.set(title="A close-up", xlim=(0.2, 1.4), ylim=(0.3, 1.5))
    legend(picture)
    return picture


def _plane_with_line(alt: str, w: Vector, b: float) -> tuple[Picture, Axes]:
    picture, (ax,) = panels(alt, labels=("first feature, $u$", "second feature, $v$"))
    ax.set(xlim=(-1.5, 8), ylim=(-1.5, 7), aspect="equal")
    draw_line(ax, w, b)
    return picture, ax


def normal_vector(w: Vector, b: float, p: Vector, q: Vector) -> Picture:
    """Two points p and q of the boundary, the step between them, and w."""
    picture, ax = _plane_with_line(
        "A decision boundary through the points p and q. The arrow from p to q runs along it, "
        "and the arrow w leaves it at a right angle, towards the side where f is positive.",
        w,
        b,
    )
    ax.scatter(*np.array([p, q]).T, color=INK, zorder=6)
    draw_arrow(ax, p, q, PURPLE)
    draw_arrow(ax, p, p + w, GREEN)
    draw_text(ax, p, "$p$", (-14, -10), size=12)
    draw_text(ax, q, "$q$", (-14, -10), size=12)
    draw_text(ax, (p + q) / 2, "$q - p$", (6, 6), color=PURPLE, size=12)
    draw_text(ax, p + w / 2, "$w$", (-16, 4), color=GREEN, size=12)
    draw_text(ax, (4.2, 3), "positive half-space\n$f(x) > 0$", color=GREY)
    draw_text(ax, (-1.4, -1.3), "negative half-space\n$f(x) < 0$", color=GREY)
    return picture


def shortest_walk(w: Vector, b: float, x: Vector) -> Picture:
    """A point x, its foot p on the boundary, and another point q of the boundary."""
    picture, ax = _plane_with_line(
        "A point x off the boundary. A walk of length t, at right angles to the boundary, joins "
        "its foot p to x. The dashed path from another point q of the boundary to x is longer.",
        w,
        b,
    )
    unit = w / np.linalg.norm(w)
    p = x - signed_distance(w, b, x) * unit
    q = p + 3 * np.array([unit[1], -unit[0]])
    ax.plot(*np.array([q, x]).T, color=GREY, ls="--")
    ax.scatter(*np.array([p, q, x]).T, color=INK, zorder=6)
    draw_arrow(ax, p, x, GREEN)
    draw_text(ax, p, "$p$", (-14, -10), size=12)
    draw_text(ax, q, "$q$", (-14, -10), size=12)
    draw_text(ax, x, "$x$", size=12)
    draw_text(ax, (p + x) / 2, "length $t$", (-54, 6), color=GREEN, size=12)
    return picture


def midway(w: Vector, b: float, X: Matrix, y: Vector) -> Picture:
    """The points, turned so that w points up, and the boundary of the midway bias b."""
    picture, (ax,) = panels(
        "The points, turned so that w points up. A level strip lies between the lowest circle and "
        "the highest square, and the best boundary runs along its middle.",
        height=3.1,
        labels=("position along the line", r"$w \cdot x$"),
    )
    h, up = X @ w, np.array([0.0, 1.0])
    turned = np.column_stack([X @ [w[1], -w[0]], h])
    draw_points(ax, turned, y, equal=False)
    draw_rings(ax, turned[np.isin(h, [h[y > 0].min(), h[y < 0].max()])], label="nearest point")
    ax.set(ylim=(-1, 1))
    draw_band(ax, up, b, level=h[y > 0].min() + b)
    draw_line(ax, up, b, label="midway")
    left = ax.get_xlim()[0]
    draw_text(ax, (left, h[y > 0].min()), "$h_+$", (4, 5), size=12)
    draw_text(ax, (left, h[y < 0].max()), "$h_-$", (4, -13), size=12)
    legend(picture)
    return picture
