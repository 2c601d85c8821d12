"""The pictures of chapter 9."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import draw_points, draw_predictions, draw_rings, draw_scores
from svm_lesson.figures.style import INK, PURPLE, Picture, legend, panels
from svm_lesson.model import Model


def predictions(X: Matrix, y: Vector, models: Mapping[str, Model]) -> Picture:
    """Four named models, each with the plane tinted by the label that it predicts."""
    picture, axes = panels(
        f"Two noisy rings, and what four models predict: {', '.join(models)}. The boundary goes "
        "from an oval that misses the inner ring, through a near circle, to ragged islands.",
        columns=2,
        rows=2,
    )
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        draw_points(ax, X, y)
        draw_predictions(ax, model.decision_function)
        ax.set_title(name, fontsize=11)
    legend(picture)
    return picture


def left_out(X: Matrix, y: Vector, model: Model, missed: Sequence[int]) -> Picture:
    """A model's support vectors, and the points that are misclassified when left out."""
    picture, (ax,) = panels(
        f"The two rings, with {len(model.support)} support vectors circled. Crosses mark the "
        f"{len(missed)} points that are misclassified when left out. Each is a support vector."
    )
    draw_points(ax, X, y)
    draw_scores(ax, model.decision_function)
    draw_rings(ax, X[model.support])
    u, v = X[missed].T
    ax.scatter(u, v, s=170, c=INK, marker="x", lw=1.2, label="wrong if left out", zorder=5)
    legend(picture)
    return picture


def rounds(folds: Vector) -> Picture:
    """The training set and the validation set in each round of cross-validation."""
    count = folds.max() + 1
    picture, (ax,) = panels(
        f"{count} rows of {len(folds)} points, one row for each round. Each point is in the "
        "validation set in exactly one round, and in the training set in all the others.",
        height=2.3,
        labels=("point", "round"),
    )
    validation = folds == np.arange(count)[:, None]
    turn, point = np.meshgrid(np.arange(count), np.arange(len(folds)), indexing="ij")
    ax.scatter(point[~validation], turn[~validation], s=14, color="0.65", label="training set")
    ax.scatter(
        point[validation], turn[validation], s=60, color=PURPLE, marker="D", label="validation set"
    )
    ax.set(yticks=range(count), xticks=range(0, len(folds), 5), ylim=(count - 0.4, -0.6))
    legend(picture)
    return picture


def error_map(Cs: Sequence[float], gammas: Sequence[float], errors: Matrix) -> Picture:
    """The error of each setting, with a row for each C, and a frame around the first lowest."""
    row, column = (int(index) for index in np.unravel_index(errors.argmin(), errors.shape))
    picture, (ax,) = panels(
        f"A map of the cross-validation error over C and γ. The lowest, {errors.min():.0%}, is "
        f"at C = {Cs[row]:g} and γ = {gammas[column]:.3g}.",
        height=3.5,
        labels=("$\\gamma$", "$C$"),
    )
    shades = LinearSegmentedColormap.from_list("errors", ["#58b79d", "#dcefe9", "white"])
    ax.imshow(errors, cmap=shades, origin="lower", aspect="auto")
    for (i, j), error in np.ndenumerate(errors):
        ax.text(j, i, f"{error:.0%}", ha="center", va="center", color=INK)
    ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, color=INK, lw=2.5))
    ax.set_xticks(range(len(gammas)), [f"{gamma:.3g}" for gamma in gammas])
    ax.set_yticks(range(len(Cs)), [f"{C:g}" for C in Cs])
    return picture
