"""The marks that pictures are made of. Each function draws on the axes that it is given."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.style import BAND, BLUE, GREY, INK, ORANGE
from svm_lesson.palette import CLASSES


def draw_points(
    ax: Axes, X: Matrix, y: Vector, classes: Sequence[str] = CLASSES, equal: bool = True
) -> None:
    """Circles for +1 and squares for -1. This fixes the view, so call it first."""
    size = 34 if len(X) <= 100 else 16
    for chosen, colour, shape, name in zip(
        (y > 0, y < 0), (ORANGE, BLUE), "os", classes, strict=True
    ):
        u, v = X[chosen].T
        ax.scatter(u, v, s=size, c=colour, marker=shape, label=name, ec="white", lw=0.5, zorder=3)
    spread = np.ptp(X, axis=0)
    spread = np.where(spread > 0, spread, 1)
    padding = 0.12 * (np.full(2, spread.max()) if equal else spread)
    xlim, ylim = zip(X.min(axis=0) - padding, X.max(axis=0) + padding, strict=True)
    ax.set(xlim=xlim, ylim=ylim, aspect="equal" if equal else "auto")


def _line_ends(ax: Axes, w: Vector, b: float) -> Matrix:
    """Two points of the line w.x + b = 0, beyond the edges of the view."""
    low, high = np.array([ax.get_xlim(), ax.get_ylim()]).T
    centre = (low + high) / 2
    foot = centre - (w @ centre + b) / (w @ w) * w
    reach = np.array([-w[1], w[0]]) * np.linalg.norm(high - low) / np.linalg.norm(w)
    return np.array([foot - reach, foot + reach])


def draw_line(ax: Axes, w: Vector, b: float, **style: Any) -> None:
    """The line w.x + b = 0, right across the view."""
    ax.plot(*_line_ends(ax, w, b).T, scalex=False, scaley=False, **{"color": INK, **style})


def draw_band(ax: Axes, w: Vector, b: float, level: float = 1.0) -> None:
    """The strip between the dashed hyperplanes w.x + b = -level and +level."""
    corners = [*_line_ends(ax, w, b - level), *_line_ends(ax, w, b + level)[::-1]]
    ax.add_artist(Polygon(corners, facecolor=BAND, edgecolor=GREY, ls="--", lw=1, zorder=0))


def _over_the_view(ax: Axes, score: Callable[[Matrix], Vector]) -> tuple[Matrix, Matrix, Matrix]:
    u, v = np.meshgrid(np.linspace(*ax.get_xlim(), 200), np.linspace(*ax.get_ylim(), 200))
    return u, v, score(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)


def draw_predictions(ax: Axes, score: Callable[[Matrix], Vector]) -> None:
    """A decision boundary of any shape, with each side tinted in the colour of its class."""
    u, v, scores = _over_the_view(ax, score)
    ax.contourf(u, v, scores, [-np.inf, 0, np.inf], colors=[BLUE, ORANGE], alpha=0.15)
    ax.contour(u, v, scores, [0], colors=INK, linewidths=1)


def draw_scores(ax: Axes, score: Callable[[Matrix], Vector]) -> None:
    """A decision boundary of any shape, and its margin: decision values from -1 to +1."""
    u, v, scores = _over_the_view(ax, score)
    ax.contourf(u, v, scores, [-1, 1], colors=[BAND], zorder=0)
    ax.contour(u, v, scores, [-1, 1], colors=GREY, linestyles="--", linewidths=1)
    ax.contour(u, v, scores, [0], colors=INK, linewidths=1.5)


def draw_rings(ax: Axes, points: Matrix, label: str = "support vector") -> None:
    """A ring around each of these points."""
    size, width = (130, 1.2) if len(points) <= 30 else (55, 0.5)
    u, v = points.T
    ax.scatter(u, v, s=size, lw=width, fc="none", ec=INK, label=label, zorder=4)


def draw_numbers(
    ax: Axes, X: Matrix, indices: Iterable[int], towards: ArrayLike = (1.0, 0.0)
) -> None:
    """The numbers of these points, set off from them in the direction `towards`."""
    u, v = 15 * np.asarray(towards) / np.linalg.norm(towards)
    halo = [withStroke(linewidth=3, foreground="white")]
    for i in indices:
        draw_text(ax, X[i], str(i), (u, v), ha="center", va="center", path_effects=halo)


def draw_text(
    ax: Axes, at: ArrayLike, text: str, offset: tuple[float, float] = (8, 6), **style: Any
) -> None:
    """Text that sits `offset` printer's points away from a place in the data."""
    u, v = np.asarray(at)
    ax.annotate(text, (u, v), xytext=offset, textcoords="offset points", zorder=5, **style)


def draw_arrow(ax: Axes, tail: ArrayLike, head: ArrayLike, colour: str = INK) -> None:
    """An arrow between two places in the data."""
    style = {"arrowstyle": "-|>", "color": colour, "lw": 1.8, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(np.asarray(head)), tuple(np.asarray(tail)), arrowprops=style, zorder=5)
