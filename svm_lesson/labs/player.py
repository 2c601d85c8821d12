"""A figure that moves without a kernel: Python draws every state, and the page swaps them."""

import base64
import json
import math
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import product
from typing import Any

import numpy as np

from svm_lesson.labs import theme
from svm_lesson.labs.scene import Scene, legend, written

MOST_STATES = 2000
# JupyterLab would take the arrow keys and Enter for its own commands.
_KEEP_KEYS = 'data-lm-suppress-shortcuts="true"'
_HANDLE = (
    '<div class="svm-handle" role="application" tabindex="0" '
    f'aria-label="The point that moves. The arrow keys push it." {_KEEP_KEYS}></div>'
)


class Slider:
    """A control that steps through `values`, from the one nearest to `start`, or from the first.

    `show` writes a value for the reader: a format such as "{:.1f}°", or a function.
    """

    def __init__(
        self,
        name: str,
        values: Iterable[Any],
        start: Any = None,
        show: str | Callable[[Any], str] = "{:zg}",
    ) -> None:
        self.name = name
        self.values = list(values)
        if len(self.values) < 2:
            raise ValueError(f"The slider {name!r} cannot move. Give it at least two values.")
        write = show.format if isinstance(show, str) else show
        self.names = [written(v if isinstance(v, str) else write(v)) for v in self.values]
        if start is None:
            self.start = 0
        elif start in self.values:
            self.start = self.values.index(start)
        else:
            self.start = min(range(len(self.values)), key=lambda i: abs(self.values[i] - start))


class Choice(Slider):
    """A lab's control whose values have no order, and so are picked from a list."""


@dataclass(frozen=True, repr=False)
class MovingFigure:
    """`scene` takes one value of each slider. `alt` says what the figure shows as it moves."""

    title: str
    alt: str
    sliders: list[Slider]
    scene: Callable[..., Scene]

    def __post_init__(self) -> None:
        states = math.prod(len(slider.values) for slider in self.sliders)
        if states > MOST_STATES:
            raise ValueError(
                f"These sliders make {states} states, and a figure holds {MOST_STATES}. "
                "Give them fewer values."
            )

    def __repr__(self) -> str:
        return f"<Moving figure: {self.title}. Run the cell to see it.>"

    def _repr_html_(self) -> str:
        return self.html

    @cached_property
    def html(self) -> str:
        """A still picture of the first state, which the player brings to life where it can run."""
        scenes = [self.scene(*values) for values in product(*(s.values for s in self.sliders))]
        first = self.scene(*(slider.values[slider.start] for slider in self.sliders))
        settings = "".join(
            f'<div class="svm-control">{escape(s.name)}: {escape(s.names[s.start])}</div>'
            for s in self.sliders
        )
        return (
            f"{theme.page_style()}"
            f'<svm-figure class="svm-card tex2jax_ignore mathjax_ignore" role="group" '
            f'aria-label="{escape(self.title)}" '
            f'data-states="{self._pack(scenes)}">'
            f'<div class="svm-title">{escape(self.title)}</div><div class="svm-body">'
            f'<div class="svm-stage{" svm-wide" if len(first.panels) > 1 else ""}">'
            f'<div class="svm-drawing" role="img" aria-label="{escape(self.alt)}">'
            f"{first.still()}</div>{legend(scenes)}</div>"
            f'<div class="svm-side"><div class="svm-controls">{settings}</div>'
            f'<div class="svm-readout" aria-live="polite">{"".join(first.readout())}</div>'
            f"</div></div></svm-figure><script>{theme.compact('player.js')}</script>"
        )

    def _pack(self, scenes: list[Scene]) -> str:
        """All that the player needs, compressed, with each distinct piece of HTML stored once."""
        numbers: dict[str, int] = {}
        frames = [
            [
                [numbers.setdefault(fragment, len(numbers)) for fragment in part]
                for part in (*(panel.fragments() for panel in scene.panels), scene.readout())
            ]
            for scene in scenes
        ]
        states = {
            "fragments": list(numbers),
            "frames": frames,
            "controls": "".join(map(_control, self.sliders)),
            "names": [slider.names for slider in self.sliders],
            "wordiest": "".join(max(scenes, key=lambda scene: len(scene.caption)).readout()),
            "handles": _handles(scenes),
        }
        text = json.dumps(states, ensure_ascii=False, separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode(), level=9)).decode()


def _handles(scenes: list[Scene]) -> list[dict[str, Any]]:
    """Each panel that has a handle, and the handle's place in every state, in percent."""
    handles = []
    for number, panels in enumerate(zip(*(scene.panels for scene in scenes), strict=True)):
        places = [panel.handle_at for panel in panels if panel.handle_at is not None]
        if places and len(places) < len(scenes):
            raise ValueError("Only some states have a handle. Give the panel one in every state.")
        if places:
            percents = np.round(100 * np.array(places), 1).tolist()
            handles.append({"panel": number, "places": percents, "html": _HANDLE})
    return handles


def _control(slider: Slider) -> str:
    name = escape(slider.name)
    return (
        f'<div class="svm-control"><button class="svm-play" type="button" aria-pressed="false" '
        f'aria-label="Play: {name}" {_KEEP_KEYS}></button><label><span>{name}</span>'
        f'<span class="svm-value" aria-hidden="true"></span><input type="range" min="0" '
        f'max="{len(slider.values) - 1}" value="{slider.start}" autocomplete="off" '
        f"{_KEEP_KEYS}></label></div>"
    )
