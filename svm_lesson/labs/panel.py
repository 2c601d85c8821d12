"""One plot of a scene, and the marks that can be drawn on it, in the units of the data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs import svg
from svm_lesson.labs.axes import Axis
from svm_lesson.palette import CLASSES, FEATURES

Colour: TypeAlias = Literal["ink", "grey", "orange", "blue", "green", "purple", "yellow"]
Stroke: TypeAlias = Literal["solid", "dashed", "dotted", "thin", "thick"]
Limits: TypeAlias = tuple[float, float]

_POINT = 4.4
_SWATCH = np.array([[13.0, 10.0]])


class Panel:
    """Labelled axes over the limits `x` and `y`. Each mark is drawn over the ones before it.

    `log` is "x", "y" or "xy". `equal` widens one pair of limits until both axes have one scale.
    `xticks` and `yticks` map places to their names. A mark with a `label` joins the legend.
    """

    def __init__(
        self,
        x: Limits,
        y: Limits,
        labels: Sequence[str] = FEATURES,
        title: str = "",
        log: str = "",
        equal: bool = False,
        xticks: Mapping[float, str] | None = None,
        yticks: Mapping[float, str] | None = None,
        axes: bool = True,
        height: int = 310,
    ) -> None:
        self.width, self.height = 340, height
        left, bottom = (54, height - 42) if axes else (4, height - 4)
        right, top = self.width - (17 if axes else 4), 26 if title else 8
        if equal:
            unit = max((x[1] - x[0]) / (right - left), (y[1] - y[0]) / (bottom - top))
            x, y = _widen(x, unit * (right - left)), _widen(y, unit * (bottom - top))
        self.x = Axis(*x, left, right, "x" in log)
        self.y = Axis(*y, bottom, top, "y" in log)
        self.legend: dict[str, str] = {}
        self.handle_at: Vector | None = None
        self._marks: list[str] = []
        self._frame = svg.text(((left + right) / 2, 16), title, "heading middle") if title else ""
        if axes:
            self._frame += self._axes(labels, xticks, yticks)

    @classmethod
    def around(cls, X: Matrix, **options: Any) -> Self:
        """A panel with room for all these points, and one scale on both axes unless told not."""
        options = {"equal": True, **options}
        spread = np.ptp(X, axis=0)
        padding = 0.09 * (spread.max() if options["equal"] else spread)
        x, y = zip(X.min(axis=0) - padding, X.max(axis=0) + padding, strict=True)
        return cls(x, y, **options)

    def points(
        self, X: Matrix, y: Vector, sizes: ArrayLike = 1, classes: Sequence[str] = CLASSES
    ) -> None:
        """Orange circles for +1 and blue squares for -1. `sizes` multiplies their widths."""
        radii = _POINT * np.broadcast_to(sizes, len(X))
        kinds = ((y > 0, svg.circles, "point orange"), (y < 0, svg.squares, "point blue"))
        for (chosen, shapes, look), label in zip(kinds, classes, strict=True):
            marks = shapes(self.pixels(X[chosen]), radii[chosen], look)
            self._add("".join(marks), label, *shapes(_SWATCH, [5], look))

    def dots(self, X: ArrayLike, colour: Colour = "ink", size: float = 1, label: str = "") -> None:
        """A dot at one place, or at each of several."""
        self._circles(X, _POINT * size, f"point {colour}", label)

    def rings(
        self,
        X: ArrayLike,
        label: str = "support vector",
        colour: Colour = "ink",
        size: float = 1,
        stroke: Stroke = "solid",
    ) -> None:
        """A ring around one place, or around each of several."""
        self._circles(X, 8.5 * size, f"ring {stroke} {colour}", label)

    def crosses(self, X: ArrayLike, label: str = "mistake", colour: Colour = "ink") -> None:
        """A cross through one place, or through each of several."""
        course = "".join(svg.cross(u, v) for u, v in self.pixels(X))
        look = f"ring {colour}"
        self._add(svg.path(course, look), label, svg.path(svg.cross(*_SWATCH[0]), look))

    def curve(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Colour = "ink",
        stroke: Stroke = "solid",
        label: str = "",
    ) -> None:
        """Straight pieces through the places (x[i], y[i]), with a break at each NaN."""
        self._stroke(svg.outline(self.pixels(np.column_stack([x, y]))), colour, stroke, label)

    def line(
        self,
        w: ArrayLike,
        b: float,
        colour: Colour = "ink",
        stroke: Stroke = "solid",
        label: str = "",
    ) -> None:
        """The line w.x + b = 0, right across the view. There is none if w is 0."""
        self._stroke(svg.outline(self._line_ends(w, b)), colour, stroke, label)

    def horizontal(
        self, y: float, colour: Colour = "grey", stroke: Stroke = "dashed", label: str = ""
    ) -> None:
        """A level line, right across the view."""
        self.curve([self.x.low, self.x.high], [y, y], colour, stroke, label)

    def vertical(
        self, x: float, colour: Colour = "grey", stroke: Stroke = "dashed", label: str = ""
    ) -> None:
        """An upright line, right across the view."""
        self.curve([x, x], [self.y.low, self.y.high], colour, stroke, label)

    def band(self, w: ArrayLike, b: float, level: float = 1, label: str = "") -> None:
        """The strip where w.x + b is between -level and +level, with dashed edges."""
        corners = np.vstack([self._line_ends(w, b - level), self._line_ends(w, b + level)[::-1]])
        self._area(svg.outline(corners, closed=True), "band", label)

    def polygon(self, corners: ArrayLike, colour: Colour | None = None, label: str = "") -> None:
        """A tinted area with an outline. Without a colour it looks like the margin."""
        look = f"tint {colour}" if colour else "band"
        self._area(svg.outline(self.pixels(corners), closed=True), look, label)

    def arrow(
        self, tail: ArrayLike, head: ArrayLike, colour: Colour = "ink", label: str = ""
    ) -> None:
        """An arrow between two places."""
        start, tip = self.pixels([np.asarray(tail), np.asarray(head)])
        length = float(np.linalg.norm(tip - start))
        back = (start - tip) * 10 / max(length, 10)
        side = 0.42 * np.array([-back[1], back[0]])
        self._stroke(svg.outline(np.array([start, tip + back])), colour, "solid", label)
        barbs = np.array([tip, tip + back + side, tip + back - side])
        self._add(svg.path(svg.outline(barbs, closed=True), f"filled {colour}"))

    def text(
        self,
        at: ArrayLike,
        words: str,
        colour: Colour = "ink",
        offset: tuple[float, float] = (8, 8),
        anchor: Literal["start", "middle", "end"] = "start",
    ) -> None:
        """Words that sit `offset` pixels to the right of a place, and above it."""
        place = self.pixels(at)[0] + (offset[0], -offset[1])
        self._add(svg.text(place, words, f"note {colour} {anchor}"))

    def bars(
        self,
        x: ArrayLike,
        heights: ArrayLike,
        colour: Colour = "grey",
        width: float = 0.8,
        label: str = "",
    ) -> None:
        """A bar from 0 to each height."""
        x, look = np.asarray(x), f"filled {colour}"
        sides = self.x.pixels(x - width / 2), self.x.pixels(x + width / 2)
        bars = np.column_stack([*sides, self.y.pixels(heights)]).tolist()
        floor = float(self.y.pixels(0))
        marks = "".join(svg.rectangle(u0, floor, u1, v, look) for u0, u1, v in bars)
        self._add(marks, label, svg.rectangle(8, 3, 18, 17, look))

    def cells(self, x: ArrayLike, y: ArrayLike, shares: Matrix, colour: Colour = "green") -> None:
        """A heat map: the cell at (x[j], y[i]) is as strong as shares[i, j], from 0 to 1."""
        u, v = _edges(self.x.pixels(x)).tolist(), _edges(self.y.pixels(y)).tolist()
        marks = (
            svg.rectangle(u[j], v[i], u[j + 1], v[i + 1], f"tile {colour}", max(share, 0))
            for (i, j), share in np.ndenumerate(shares)
        )
        self._add("".join(marks))

    def contours(
        self,
        function: Callable[[Matrix], Vector],
        levels: Sequence[float],
        colour: Colour = "grey",
        stroke: Stroke = "thin",
        label: str = "",
    ) -> None:
        """The curves on which a function of the rows of a matrix takes these values."""
        surface = self._surface(function)
        pieces = (piece for level in levels for piece in surface.lines(level))
        self._stroke("".join(map(svg.outline, pieces)), colour, stroke, label)

    def scores(self, score: Callable[[Matrix], Vector], label: str = "") -> None:
        """A decision boundary of any shape, and its margin: decision values from -1 to +1."""
        surface = self._surface(score)
        loops = (
            svg.outline(loop, closed=True)
            for corners, starts in zip(*surface.filled(-1, 1), strict=True)
            for loop in np.split(corners, starts[1:-1])
        )
        self._area("".join(loops), "band", "")
        self._stroke("".join(map(svg.outline, surface.lines(0))), "ink", "solid", label)

    def handle(self, at: ArrayLike) -> None:
        """Let the reader drag this place of a moving figure, to any other state's handle."""
        self.handle_at = self.shares(at)[0]

    def shares(self, X: ArrayLike) -> Matrix:
        """Where each place lands, as shares of the width and the height, from the top left."""
        return self.pixels(X) / (self.width, self.height)

    def pixels(self, X: ArrayLike) -> Matrix:
        """Where each place lands in the drawing."""
        X = np.asarray(X, dtype=float).reshape(-1, 2)
        return np.column_stack([self.x.pixels(X[:, 0]), self.y.pixels(X[:, 1])])

    def fragments(self) -> list[str]:
        """The drawing as pieces of SVG, many of which the next scene will have too."""
        left, top = self.x.start, self.y.end
        width, height = self.x.end - left, self.y.start - top
        opening = (
            f'<svg class="svm-panel" '
            f'viewBox="0 0 {self.width} {self.height}">{self._frame}'
            # An inner drawing of the plot's size cuts off whatever leaves the view.
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}">'
        )
        return [opening, *self._marks, "</svg></svg>"]

    def _axes(
        self,
        labels: Sequence[str],
        xticks: Mapping[float, str] | None,
        yticks: Mapping[float, str] | None,
    ) -> str:
        left, right, bottom, top = self.x.start, self.x.end, self.y.start, self.y.end
        xticks = self.x.ticks() if xticks is None else xticks
        yticks = self.y.ticks() if yticks is None else yticks
        course, words = f"M{left},{top}V{bottom}H{right}", []
        for u, name in zip(self.x.pixels(list(xticks)), xticks.values(), strict=True):
            course += f"M{u:.1f},{bottom}v4"
            words.append(svg.text((u, bottom + 18), name, "tick middle"))
        for v, name in zip(self.y.pixels(list(yticks)), yticks.values(), strict=True):
            course += f"M{left},{v:.1f}h-4"
            words.append(svg.text((left - 7, v + 4), name, "tick end"))
        words.append(svg.text(((left + right) / 2, bottom + 36), labels[0], "middle"))
        words.append(svg.text((12, (top + bottom) / 2), labels[1], "middle", upright=True))
        return svg.path(course, "pen thin grey") + "".join(words)

    def _line_ends(self, w: ArrayLike, b: float) -> Matrix:
        """The pixels of two places on the line, beyond the edges of the view."""
        w = np.asarray(w, dtype=float)
        if not 0 < np.hypot(*w) < np.inf:
            return np.empty((0, 2))
        low, high = np.array([[self.x.low, self.y.low], [self.x.high, self.y.high]])
        centre, span = (low + high) / 2, high - low
        normal = w * span
        length = np.hypot(*normal)
        foot = -(w @ centre + b) / length * normal / length
        along = np.array([-normal[1], normal[0]]) / length
        return self.pixels(centre + span * np.array([foot - along, foot + along]))

    def _surface(self, function: Callable[[Matrix], Vector]) -> Any:
        """The function on a grid that overhangs the view, so that no outline shows at its rim."""
        u, v = np.meshgrid(
            np.linspace(self.x.start - 3, self.x.end + 3, 56),
            np.linspace(self.y.end - 3, self.y.start + 3, 56),
        )
        places = np.column_stack([self.x.values(u.ravel()), self.y.values(v.ravel())])
        return contour_generator(u, v, np.reshape(function(places), u.shape))

    def _circles(self, X: ArrayLike, radius: float, look: str, label: str) -> None:
        pixels = self.pixels(X)
        marks = svg.circles(pixels, [radius] * len(pixels), look)
        self._add("".join(marks), label, *svg.circles(_SWATCH, [min(radius, 7.5)], look))

    def _stroke(self, course: str, colour: Colour, stroke: Stroke, label: str) -> None:
        look = f"pen {stroke} {colour}"
        self._add(svg.path(course, look), label, svg.path("M1,10h24", look))

    def _area(self, course: str, look: str, label: str) -> None:
        self._add(svg.path(course, look), label, svg.rectangle(2, 4, 24, 16, look))

    def _add(self, mark: str, label: str = "", swatch: str = "") -> None:
        self._marks.append(mark)
        if label:
            self.legend[label] = swatch


def _widen(limits: Limits, span: float) -> Limits:
    middle = (limits[0] + limits[1]) / 2
    return middle - span / 2, middle + span / 2


def _edges(centres: Vector) -> Vector:
    """The borders of cells that have these centres."""
    halves = np.diff(centres) / 2
    return np.concatenate(
        [centres[:1] - halves[:1], centres[:-1] + halves, centres[-1:] + halves[-1:]]
    )
