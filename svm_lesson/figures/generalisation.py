"""The pictures of the chapter on why a wide margin works."""

from itertools import product

import numpy as np

from svm_lesson.figures.drawing import draw_line, draw_points
from svm_lesson.figures.style import GREY, Picture, legend, panels
from svm_lesson.geometry import midway_bias

TRIANGLE = np.array([[0.0, 1.0], [-0.87, -0.5], [0.87, -0.5]])


def three_shattered() -> Picture:
    """The labellings of a triangle's corners in which the top one is positive, each with a line."""
    picture, axes = panels(
        "Four labellings of a triangle's corners. In one, a line passes below three circles. "
        "In each of the others, a line cuts one corner off from the other two.",
        columns=2,
        rows=2,
        height=4.3,
        compact=True,
    )
    for ax, others in zip(axes, product([1.0, -1.0], repeat=2), strict=True):
        y = np.array([1.0, *others])
        draw_points(ax, TRIANGLE, y)
        ax.set(xlim=(-1.3, 1.3), ylim=(-1.1, 1.3), yticks=[-1, 0, 1])
        if y.min() > 0:
            draw_line(ax, np.array([0.0, 1.0]), 0.85)
        else:
            w = y @ TRIANGLE
            draw_line(ax, w, midway_bias(w, TRIANGLE, y))
    legend(picture)
    return picture


def four_not_shattered() -> Picture:
    """The two ways in which four points can lie, each with a labelling that no line gives."""
    picture, (first, second) = panels(
        "First, a square inside a triangle of three circles. Second, a quadrilateral whose "
        "diagonals cross, one joining two circles and the other two squares.",
        columns=2,
    )
    draw_points(first, np.vstack([TRIANGLE, [0.1, 0.0]]), np.array([1, 1, 1, -1]))
    first.plot(*TRIANGLE[[0, 1, 2, 0]].T, color=GREY, ls=":")
    corners = np.array([[-0.87, -0.5], [0.7, 1.0], [-0.6, 0.8], [0.87, -0.3]])
    draw_points(second, corners, np.array([1, 1, -1, -1]))
    for diagonal in (corners[:2], corners[2:]):
        second.plot(*diagonal.T, color=GREY, ls=":")
    legend(picture)
    return picture
