"""The pictures of chapter 10."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import draw_line, draw_text
from svm_lesson.figures.style import BLUE, GREEN, INK, ORANGE, Picture, legend, panels
from svm_lesson.model import Model

_COLOURS = (ORANGE, BLUE, GREEN)


def _draw_classes(ax: Axes, X: Matrix, y: Vector) -> None:
    for name, colour, shape in zip(np.unique(y), _COLOURS, "os^", strict=True):
        u, v = X[y == name].T
        ax.scatter(u, v, s=20, c=colour, marker=shape, label=name, ec="white", lw=0.4)


def three_species(penguins: Any) -> Picture:
    """The bills in the penguins' data frame, as circles, squares and triangles."""
    measured = penguins.dropna(subset="bill_length_mm")
    X = measured[["bill_length_mm", "bill_depth_mm"]].to_numpy()
    y = measured["species"].to_numpy(dtype=str)
    labels = ("bill length, mm", "bill depth, mm")
    picture, (ax,) = panels(
        f"{len(X)} points, {labels[1]} against {labels[0]}, in three clusters that touch: "
        f"{', '.join(np.unique(y))}.",
        labels=labels,
    )
    _draw_classes(ax, X, y)
    legend(picture)
    return picture


def election(X: Matrix, y: Vector, classifiers: Sequence[Model]) -> Picture:
    """Who wins the vote of three linear classifiers in each place, and a close-up of the tie."""
    picture, (whole, near) = panels(
        "Three lines, one for each pair of classes, and the region that each class wins. A "
        "close-up shows a small triangle between the lines, where each class gets one vote.",
        columns=2,
        height=4.2,
        labels=("bill length, standardised", "bill depth, standardised"),
    )
    lines = np.array([[*classifier.w, classifier.b] for classifier in classifiers])
    pairs = (np.delete(lines, left_out, axis=0) for left_out in range(3))
    corners = np.array([np.linalg.solve(pair[:, :2], -pair[:, 2]) for pair in pairs])
    centre, half = corners.mean(axis=0), 0.7 * float(np.ptp(corners, axis=0).max())
    views = (X.min(axis=0) - 0.3, X.max(axis=0) + 0.3), (centre - half, centre + half)
    for ax, (low, high) in zip((whole, near), views, strict=True):
        u, v = np.meshgrid(*np.linspace(low, high, 300).T)
        places = np.column_stack([u.ravel(), v.ravel()])
        votes = np.array([classifier.predict(places) for classifier in classifiers])
        for species, colour in zip(np.unique(y), _COLOURS, strict=True):
            count = np.sum(votes == species, axis=0)
            ax.contourf(u, v, count.reshape(u.shape), [1.5, 3], colors=[colour], alpha=0.16)
        _draw_classes(ax, X, y)
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        for classifier, dashes in zip(classifiers, ("-", "--", ":"), strict=True):
            name = " or ".join(np.asarray(classifier.classes))
            draw_line(ax, classifier.w, classifier.b, ls=dashes, lw=1.2, label=name)
    whole.add_patch(Rectangle(tuple(centre - half), 2 * half, 2 * half, fill=False, color=INK))
    near.set_title("inside the square", fontsize=11)
    draw_text(near, centre, "tie", (0, 0), ha="center", va="center")
    legend(picture)
    return picture


def digits(X: Matrix, titles: Sequence[str], alt: str) -> Picture:
    """Rows of 64 numbers, drawn as 8 by 8 images, five to a line."""
    rows = -(-len(X) // 5)
    picture, axes = panels(
        alt, columns=5, rows=rows, height=1.35 * rows, compact=True, labels=("", "")
    )
    for ax in axes:
        ax.set_axis_off()
    for ax, image, title in zip(axes, X, titles, strict=False):
        ax.imshow(image.reshape(8, 8), cmap="gray_r")
        ax.set_title(textwrap.fill(title, 9), fontsize=10)
    return picture


def roc(fpr: Vector, tpr: Vector, chosen: int) -> Picture:
    """An ROC curve, with a mark at the threshold of index `chosen`."""
    picture, (ax,) = panels(
        "An ROC curve from (0, 0) to (1, 1), beside the diagonal that guessing gives. The chosen "
        f"threshold has a true positive rate of {tpr[chosen]:.0%} and a false positive rate of "
        f"{fpr[chosen]:.0%}.",
        labels=("false positive rate, FPR", "true positive rate, TPR"),
    )
    ax.plot(fpr, tpr, color=BLUE, label="validation folds")
    ax.plot([0, 1], [0, 1], color=INK, ls=":", label="guessing")
    ax.plot(fpr[chosen], tpr[chosen], "D", color=ORANGE, label="chosen threshold")
    legend(picture)
    return picture
