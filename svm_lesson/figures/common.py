"""Pictures that many chapters use, and that work on the reader's own data too."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import (
    CLASSES,
    draw_band,
    draw_line,
    draw_numbers,
    draw_points,
    draw_rings,
    draw_scores,
)
from svm_lesson.figures.style import FEATURES, GREEN, GREY, INK, PURPLE, Picture, legend, panels
from svm_lesson.geometry import margin, signed_distance

if TYPE_CHECKING:
    from svm_lesson.model import Model

_STROKES = ((INK, "-"), (GREEN, "--"), (PURPLE, "-."), (GREY, ":"))


def points(
    X: Matrix,
    y: Vector,
    lines: Mapping[str, tuple[Vector, float]] | None = None,
    labels: Sequence[str] = FEATURES,
    classes: Sequence[str] = CLASSES,
    equal: bool = True,
    alt: str = "",
) -> Picture:
    """The two classes, with any named lines (w, b). `equal` gives both axes the same scale."""
    lines = lines or {}
    named = f" Lines: {', '.join(lines)}." if lines else ""
    picture, (ax,) = panels(alt or _describe(X, labels, classes) + named, labels=labels)
    draw_points(ax, X, y, classes, equal)
    for (name, (w, b)), (colour, dashes) in zip(lines.items(), cycle(_STROKES)):
        draw_line(ax, w, b, label=name, color=colour, ls=dashes)
    legend(picture)
    return picture


def margins(
    X: Matrix, y: Vector, lines: Mapping[str, tuple[Vector, float]], alt: str = ""
) -> Picture:
    """One panel for each named line (w, b), with its margin and its nearest points."""
    widths = {name: margin(w, b, X, y) for name, (w, b) in lines.items()}
    titles = [f"{name}: margin {width:.4f}" for name, width in widths.items()]
    picture, axes = panels(
        alt or f"{_describe(X, FEATURES, CLASSES)} {'; '.join(titles)}.", columns=len(lines)
    )
    for ax, title, width, (w, b) in zip(axes, titles, widths.values(), lines.values(), strict=True):
        draw_points(ax, X, y)
        draw_band(ax, w, b, level=max(width, 0) * float(np.linalg.norm(w)))
        draw_line(ax, w, b)
        nearest = np.flatnonzero(np.isclose(y * signed_distance(w, b, X), width, rtol=1e-3))
        draw_rings(ax, X[nearest], label="nearest point")
        for i in nearest.tolist():
            draw_numbers(ax, X, [i], towards=y[i] * w)
        ax.set_title(title, fontsize=11)
    legend(picture)
    return picture


def boundaries(
    X: Matrix,
    y: Vector,
    models: Mapping[str, "Model"],
    labels: Sequence[str] = FEATURES,
    classes: Sequence[str] = CLASSES,
    equal: bool = True,
    alt: str = "",
) -> Picture:
    """One panel for each named model (1, 2, 4 or 6), with its boundary, margin and support."""
    columns = min(len(models), 2)
    picture, axes = panels(
        alt or f"{_describe(X, labels, classes)} Fitted boundaries: {', '.join(models)}.",
        columns=columns,
        rows=-(-len(models) // columns),
        labels=labels,
    )
    for ax, (name, model) in zip(axes, models.items(), strict=False):
        draw_points(ax, X, y, classes, equal)
        draw_scores(ax, model.decision_function)
        draw_rings(ax, X[model.support])
        ax.set_title(name, fontsize=11)
    for unused in axes[len(models) :]:
        unused.remove()
    legend(picture)
    return picture


def curves(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    labels: Sequence[str],
    alt: str,
    log: str = "",
) -> Picture:
    """Named curves over one x, each as far as it goes. `log` is "x", "y" or "xy"."""
    picture, (ax,) = panels(alt, height=3.1, labels=labels)
    for (name, values), (colour, dashes) in zip(series.items(), cycle(_STROKES)):
        values = np.asarray(values)
        ax.plot(np.asarray(x)[: len(values)], values, label=name, color=colour, ls=dashes)
    ax.set(**{f"{axis}scale": "log" for axis in log})
    ax.grid(alpha=0.25)
    if len(series) > 1:
        legend(picture)
    return picture


def _describe(X: Matrix, labels: Sequence[str], classes: Sequence[str]) -> str:
    return (
        f"{len(X)} points, {labels[1]} against {labels[0]}: "
        f"circles for {classes[0]} and squares for {classes[1]}."
    )
