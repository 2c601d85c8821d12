"""Points that the learner drags, adds, relabels and removes."""

from collections.abc import Mapping

import numpy as np

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs.panel import Panel

TOOLS = ("drag", "add +1", "add −1", "relabel", "remove")
MOST_POINTS = 100
_REACH_IN_PIXELS = 20


class Board:
    """The points X and labels y, starting from the first of the named data sets.

    The pointer's place is given as shares of the panel's width and height, from its top left.
    """

    def __init__(self, data: Mapping[str, tuple[Matrix, Vector]]) -> None:
        self.data = data
        self.load(next(iter(data)))

    def load(self, name: str) -> None:
        """Start again from a data set."""
        self._original = self.data[name][0]
        self._view = self.panel()
        self.size = np.array([self._view.width, self._view.height])
        self.start_from(*self.data[name])

    def start_from(self, X: Matrix, y: Vector) -> None:
        """Start again from these points, in the same view."""
        self._start = X, y
        self.X, self.y = X.copy(), y.copy()
        self.held: int | None = None

    def reset(self) -> None:
        """Put the points back where they started."""
        self.start_from(*self._start)

    def handles(self) -> str:
        """HTML that tells the browser where a finger would drag a point, and not scroll."""
        X = self.X.copy()
        # A browser may end a drag if the element under the finger is replaced.
        if self.held is not None:
            X[self.held] = self._taken_from
        return "".join(
            f'<i class="svm-handle" style="left:{across:.1%};top:{down:.1%}"></i>'
            for across, down in self._view.shares(X).tolist()
        )

    def panel(self) -> Panel:
        """Empty axes, which stay put wherever the points go."""
        return Panel.around(self._original)

    def press(self, tool: str, pointer: Vector) -> None:
        """Use one of the TOOLS here."""
        self.held = None
        if tool.startswith("add"):
            if len(self.y) < MOST_POINTS:
                self.X = np.vstack([self.X, self.place(pointer)])
                self.y = np.append(self.y, 1 if tool == "add +1" else -1)
        elif (i := self.point_under(pointer)) is not None:
            if tool == "drag":
                self.held, self._grip = i, self.pointer_at(self.X[i]) - pointer
                self._taken_from = self.X[i].copy()
            elif tool == "relabel":
                self.y[i] *= -1
            else:
                self.X, self.y = np.delete(self.X, i, axis=0), np.delete(self.y, i)

    def move(self, pointer: Vector) -> None:
        """Carry the point that is held, if there is one."""
        if self.held is not None:
            self.X[self.held] = self.place(pointer + self._grip)

    def release(self) -> None:
        """Put the held point down where it is."""
        self.held = None

    def point_under(self, pointer: Vector) -> int | None:
        """The index of the nearest point, if one is within reach."""
        distances = np.linalg.norm(self._view.pixels(self.X) - pointer * self.size, axis=1)
        within_reach = distances.min(initial=np.inf) <= _REACH_IN_PIXELS
        return int(distances.argmin()) if within_reach else None

    def place(self, pointer: Vector) -> Vector:
        """The place under the pointer, in the units of the data, kept inside the view."""
        x, y = self._view.x, self._view.y
        across, down = pointer * self.size
        # Four decimals are far finer than a pixel, and keep a link short.
        place = np.round([x.values(across), y.values(down)], 4)
        return np.clip(place, (x.low, y.low), (x.high, y.high))

    def pointer_at(self, place: Vector) -> Vector:
        """The pointer that lies over a place."""
        return self._view.shares(place)[0]
