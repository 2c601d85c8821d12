"""A lab's state: it takes the learner's events, and answers with what to show."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import numpy as np

from svm_lesson.extras import require
from svm_lesson.labs.live.board import MOST_POINTS, TOOLS, Board
from svm_lesson.labs.live.cursor import Cursor
from svm_lesson.labs.player import Choice, Slider
from svm_lesson.labs.scene import Scene, legend

# The controls that come with a board. No keyword of a scene has a space in it.
TOOL, DATA = "board tool", "board data"


class Lab:
    """`scene` takes each control's value, by the keyword that `controls` gives it.

    With a `board`, the first panel answers the pointer and the keys. `unused` takes the same
    values, as a mapping, and names the controls that make no difference just now. `next_button`
    gives a button's name, and the control that it moves on by one.
    """

    def __init__(
        self,
        title: str,
        alt: str,
        controls: Mapping[str, Slider],
        scene: Callable[..., Scene],
        board: Board | None = None,
        unused: Callable[[Mapping[str, Any]], Collection[str]] = lambda _: (),
        next_button: tuple[str, str] | None = None,
    ) -> None:
        self.title, self.alt, self.board, self.next_button = title, alt, board, next_button
        self._scene, self._unused, self._keywords = scene, unused, list(controls)
        self.controls = dict(controls)
        if board and len(board.data) > 1:
            self.controls = {DATA: Choice("data set", board.data), **self.controls}
        if board:
            self.controls[TOOL] = Choice("tool", TOOLS)
        self.positions = {keyword: control.start for keyword, control in self.controls.items()}
        self._cursor: Cursor | None = None
        self.shown = scene(**self.values)

    @property
    def values(self) -> dict[str, Any]:
        """The scene's arguments, as the controls stand."""
        return {keyword: self._value(keyword) for keyword in self._keywords}

    def answer(self, events: Iterable[Mapping[str, Any]]) -> None:
        """Apply the events that lab.js sends, in order, and solve once for all of them."""
        for event in events:
            if event["type"] == "set":
                self.set(event["control"], event["position"])
            elif event["type"] == "next":
                self.set(event["control"], self.positions[event["control"]] + 1)
            elif self.board:
                self._use(self.board, event)
        self.shown = self._scene(**self.values)
        if self._cursor:
            self._cursor.draw(self.shown.panels[0])

    def set(self, keyword: str, position: int) -> None:
        """Move a control, without solving."""
        self.positions[keyword] = min(position, len(self.controls[keyword].values) - 1)
        if self.board and keyword == DATA:
            self.board.load(self._value(DATA))

    def frame(self) -> dict[str, Any]:
        """What lab.js shows now: the HTML of each part of the card, and the controls' states."""
        readout = "".join(self.shown.readout())
        if self.board and len(self.board.y) == MOST_POINTS:
            readout += f"<div>A lab holds {MOST_POINTS} points. Remove one to add another.</div>"
        plots = {f"plot{i}": "".join(p.fragments()) for i, p in enumerate(self.shown.panels)}
        return {
            "parts": {
                **plots,
                "handles": self.board.handles() if self.board else "",
                "legend": legend([self.shown]),
                "cursor": self._cursor.describe() if self._cursor else "",
                "readout": readout,
            },
            "positions": dict(self.positions),
            "unused": list(self._unused(self.values)),
        }

    def __repr__(self) -> str:
        return f"<Lab: {self.title}. Run the cell to use it.>"

    def _ipython_display_(self) -> None:
        require("labs", "anywidget")
        from svm_lesson.labs.live.widget import show

        show(self)

    def _value(self, keyword: str) -> Any:
        return self.controls[keyword].values[self.positions[keyword]]

    def _use(self, board: Board, event: Mapping[str, Any]) -> None:
        match event["type"]:
            case "press":
                self._cursor = None
                board.press(self._value(TOOL), np.array(event["at"]))
            case "move":
                board.move(np.array(event["at"]))
            case "release":
                self._cursor = None
                board.release()
            case "key":
                self._cursor = self._cursor or Cursor(board)
                self._cursor.answer(event["key"], self._value(TOOL))
            case "reset":
                board.reset()
