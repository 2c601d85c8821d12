"""The pictures of chapter 17."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.common import curves
from svm_lesson.figures.drawing import draw_points, draw_text
from svm_lesson.figures.style import INK, Picture, legend, panels

_AUTHORS = ("Madison", "Hamilton")


def two_words(texts: Vector, authors: Vector) -> Picture:
    """Each paper's rates of "upon" and "on"."""
    papers = [re.findall("[a-z]+", text.lower()) for text in texts]
    rates = np.array([[1000 * p.count(word) / len(p) for word in ("upon", "on")] for p in papers])
    picture, (ax,) = panels(
        'Hamilton\'s papers use "upon" often. Madison\'s hardly use it, and use "on" more. '
        "The disputed papers lie among or near Madison's.",
        height=3.2,
        labels=('"upon", per thousand words', '"on", per thousand words'),
    )
    known = np.isin(authors, _AUTHORS)
    draw_points(ax, rates[known], np.where(authors[known] == "Madison", 1, -1), _AUTHORS, False)
    _draw_disputed(ax, rates[authors == "disputed"])
    legend(picture)
    return picture


def verdicts(
    known: Vector, left_out: Vector, y: Vector, disputed: Vector, values: Vector
) -> Picture:
    """Decision values by paper number: of the known papers when left out, and of the disputed."""
    picture, (ax,) = panels(
        "Decision values by paper. All of Hamilton's are negative, and all but two of Madison's "
        "are positive. The disputed papers are positive, except for number 55.",
        height=3.2,
        labels=("number of the paper", "decision value"),
    )
    draw_points(ax, np.column_stack([known, left_out]), y, _AUTHORS, equal=False)
    places = np.column_stack([disputed, values])
    _draw_disputed(ax, places)
    ax.axhline(0, color=INK, lw=1)
    ax.set_xlim(-2, 88)
    for place in places[values < 0]:
        draw_text(ax, place, f"{place[0]:.0f}", (-19, -4))
    legend(picture)
    return picture


def race(gaps: Mapping[str, Sequence[float]]) -> Picture:
    """The relative gap of each named solver, epoch by epoch."""
    epochs = 1 + np.arange(max(map(len, gaps.values())))
    alt = "Both gaps fall, but that of dual coordinate ascent ends hundreds of times smaller."
    return curves(epochs, gaps, ("epoch", "relative gap"), alt, log="y")


def _draw_disputed(ax: Axes, places: Matrix) -> None:
    ax.scatter(places[:, 0], places[:, 1], s=34, c=INK, marker="x", label="disputed", zorder=4)
