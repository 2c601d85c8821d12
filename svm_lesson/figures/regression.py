"""The pictures of chapter 14."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.common import curves
from svm_lesson.figures.drawing import draw_arrow, draw_rings
from svm_lesson.figures.style import BAND, BLUE, GREEN, GREY, INK, ORANGE, Picture, legend, panels
from svm_lesson.primal import tube_loss

_LABELS = ("feature, $x$", "target, $t$")


def tube(
    X: Matrix,
    targets: Vector,
    alt: str,
    predict: Callable[[Matrix], Vector] | None = None,
    epsilon: float = 0.0,
    support: Vector | None = None,
    labels: Sequence[str] = _LABELS,
) -> Picture:
    """Targets against one feature, with any prediction, its tube and its support vectors."""
    picture, (ax,) = panels(alt, height=3.4, labels=labels)
    ax.scatter(X, targets, s=14, color=GREEN, label="training point", zorder=3)
    if predict:
        grid = np.linspace(X.min(), X.max(), 300)
        middle = predict(grid[:, None])
        sides = middle - epsilon, middle + epsilon
        ax.fill_between(grid, *sides, facecolor=BAND, edgecolor=GREY, ls="--", label="tube")
        ax.plot(grid, middle, color=INK, label="prediction")
        if support is not None:
            draw_rings(ax, np.column_stack([X, targets])[support])
        legend(picture)
    return picture


def losses(epsilon: float) -> Picture:
    """The epsilon-insensitive loss and the squared loss, against the miss."""
    misses = np.linspace(-2, 2, 401)
    named = {f"ε-insensitive, with ε = {epsilon}": tube_loss(misses, epsilon), "squared": misses**2}
    alt = "One loss has a flat bottom and straight sides. The other is a steeper parabola."
    return curves(misses, named, ("miss, $e$", "loss"), alt)


def slacks() -> Picture:
    """A tube, with the slack variables of one point above it and one below."""
    x, epsilon = np.arange(7.0), 0.5
    prediction = 1 + 0.4 * x
    misses = np.array([0.2, -0.3, 1.4, 0.1, -1.3, 0.3, -0.2])
    alt = (
        "A tube extends epsilon above and below a rising line. One target lies xi above the top "
        "of the tube, and another lies xi star below its bottom. The rest are inside."
    )
    picture = tube(x[:, None], prediction + misses, alt, lambda X: 1 + 0.4 * X[:, 0], epsilon)
    (ax,) = picture.axes
    spans = {
        r"$\xi$": (2, prediction[2] + epsilon, prediction[2] + misses[2]),
        r"$\xi^*$": (4, prediction[4] - epsilon, prediction[4] + misses[4]),
        r"$\varepsilon$": (2, prediction[2], prediction[2] + epsilon),
    }
    for (name, (at, tail, head)), colour in zip(spans.items(), (ORANGE, BLUE, INK), strict=True):
        draw_arrow(ax, np.array([at, tail]), np.array([at, head]), colour)
        ax.text(at + 0.12, (tail + head) / 2, name, va="center", fontsize=13)
    return picture


def bounds(
    X: Matrix, targets: Vector, epsilon: float, lines: Mapping[str, tuple[float, float]]
) -> Picture:
    """Each target's two bounds on the prediction, and named lines (w, b) that meet them all."""
    picture, (ax,) = panels(
        "Each target has a lower bound epsilon below it, and an upper bound epsilon above it. The "
        "flattest line between them touches the first upper bound and the last lower bound.",
        height=3.6,
        labels=_LABELS,
    )
    ax.vlines(X[:, 0], targets - epsilon, targets + epsilon, color=GREY)
    ax.scatter(X, targets - epsilon, marker="^", color=ORANGE, label="lower bound", zorder=3)
    ax.scatter(X, targets + epsilon, marker="v", color=BLUE, label="upper bound", zorder=3)
    ax.scatter(X, targets, s=20, color=GREEN, label="target", zorder=3)
    for (name, (w, b)), dashes in zip(lines.items(), (":", "-"), strict=True):
        ax.axline((0, b), slope=w, color=INK, ls=dashes, label=name)
    legend(picture)
    return picture
