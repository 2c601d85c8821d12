"""The plots of the picture questions, as SVG in black, white and grey."""

from dataclasses import dataclass, field
from typing import Any

import contourpy
import numpy as np

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.course.exam.picking import grid
from svm_lesson.course.exam.templating import TEMPLATES
from svm_lesson.labs.svg import outline

TICKS = np.linspace(0, 10, 61)
MESH = grid(TICKS.tolist())
UNIT = 24  # The length of 1 on an axis, in the SVG's own units.


@dataclass(frozen=True)
class Plot:
    """Labelled points in the square from 0 to 10, and a decision function's values on MESH."""

    X: Matrix
    y: Vector
    f: Vector | None = None
    title: str = ""
    margins: bool = True
    shaded: bool = False
    ringed: Matrix = field(default_factory=lambda: np.empty((0, 2)))
    bounded: Matrix = field(default_factory=lambda: np.empty((0, 2)))

    def curves(self, *levels: float) -> str:
        """The SVG path of the places where f has these values."""
        if self.f is None:
            return ""
        found = [curve for level in levels for curve in level_curves(self.f, level)]
        return "".join(outline(pixels(curve)) for curve in found)

    def positive_region(self) -> str:
        """The SVG path around the places where f is positive."""
        assert self.f is not None
        filled: Any = _contours(self.f).filled(0, np.inf)
        return "".join(
            outline(pixels(ring), closed=True)
            for region, at in zip(*filled, strict=True)
            for ring in np.split(region, at[1:-1])
        )

    def description(self) -> str:
        """What a sighted student can see, and no more."""
        if self.shaded and self.f is not None:
            if self.margins:
                between = np.mean(abs(self.f) < 1)
                seen = f"is straight, and {between:.0%} of the plot lies between the dashed lines"
            else:
                pieces = len(level_curves(self.f, 0))
                seen = f"is curved, in {pieces} piece{'s' * (pieces > 1)}"
            return f"Plot {self.title}. Circles and squares, and a decision boundary that {seen}."
        words = f"Circles, with label +1, at {_listed(self.X[self.y > 0])}. "
        words += f"Squares, with label −1, at {_listed(self.X[self.y < 0])}."
        if self.f is not None:
            words += " A solid line runs midway between two dashed lines."
        return words + (f" Rings mark {_listed(self.ringed)}." if len(self.ringed) else "")


def figure(plots: list[Plot]) -> str:
    """The HTML of the plots and their key, which needs no style sheet."""
    page = TEMPLATES.get_template("figure.html")
    return page.render(plots=plots, pixels=pixels, unit=UNIT) if plots else ""


def level_curves(f: Vector, level: float) -> list[Matrix]:
    """The pieces of the curve on which f, given on MESH, equals the level."""
    return [np.asarray(curve) for curve in _contours(f).lines(level)]


def pixels(points: Matrix) -> Matrix:
    return (UNIT * (points * [1, -1] + [0, 10])).round(1)


def _contours(f: Vector) -> contourpy.ContourGenerator:
    return contourpy.contour_generator(TICKS, TICKS, f.reshape(len(TICKS), -1).T)


def _listed(points: Matrix) -> str:
    """Sorted, since the points were made with the support vectors first."""
    return ", ".join(f"({u:g}, {v:g})" for u, v in sorted(points.tolist()))
