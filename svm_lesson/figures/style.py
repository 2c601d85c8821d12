"""The look that every still picture shares."""

import base64
import html
import io
import math
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from svm_lesson.palette import BAND, BLUE, FEATURES, GREEN, GREY, INK, ORANGE, PURPLE, YELLOW

__all__ = ["BAND", "BLUE", "FEATURES", "GREEN", "GREY", "INK", "ORANGE", "PURPLE", "YELLOW"]
__all__ += ["Picture", "legend", "panels"]

WIDTH = 4.4
"""Inches. A phone shrinks a picture this wide until its 10-point labels are 11 pixels high."""
DOTS_PER_INCH = 192
_SCREEN_PIXELS_PER_INCH = 108
_PADDING = 0.06


class Picture(Figure):
    """A matplotlib figure that shows itself in a notebook, with its description as alt text."""

    alt = ""

    def png(self) -> bytes:
        """The whole picture, as the contents of a PNG file."""
        return self._png(self._lay_out())

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        whole = self._lay_out()
        png = base64.b64encode(self._png(whole)).decode()
        parts = f' data-parts="{self._parts(whole)}"' if self.get_figwidth() > WIDTH else ""
        image = (
            f'<img class="svm-picture" alt="{html.escape(self.alt)}" '
            f'width="{round(whole.width * _SCREEN_PIXELS_PER_INCH)}" '
            f'style="max-width:100%" src="data:image/png;base64,{png}"{parts}>'
        )
        return {"text/html": image, "image/png": png}

    def _lay_out(self) -> Bbox:
        """Fix the places of the panels and the legend. Returns the box round them, in inches."""
        if engine := self.get_layout_engine():
            engine.execute(self)
            self.set_layout_engine(None)
        # Where the axes have a fixed shape, the engine can push labels into the legend.
        bottom = min(box.y0 for ax in self.axes if (box := ax.get_tightbbox()))
        for drawn in self.legends:
            drawn.set_loc("upper center")
            drawn.set_bbox_to_anchor((0.5, bottom / self.bbox.height), self.transFigure)
        return self.get_tightbbox().padded(_PADDING)

    def _png(self, whole: Bbox) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi="figure", bbox_inches=whole)
        return file.getvalue()

    def _parts(self, whole: Bbox) -> list[list[int]]:
        """Where each panel and the legend are in the PNG, so that the site can stack them.

        Each is [left, top, right, bottom], in pixels from the top left corner.
        """
        left, top = whole.x0 * self.dpi, whole.y1 * self.dpi
        in_order = sorted(self.axes, key=lambda ax: getattr(ax.get_subplotspec(), "num1", 0))
        boxes = (part.get_tightbbox() for part in (*in_order, *self.legends))
        return [
            [round(edge) for edge in (box.x0 - left, top - box.y1, box.x1 - left, top - box.y0)]
            for box in filter(None, boxes)
        ]


def panels(
    alt: str,
    columns: int = 1,
    rows: int = 1,
    height: float | None = None,
    labels: Sequence[str] = FEATURES,
    compact: bool = False,
) -> tuple[Picture, list[Axes]]:
    """A new picture and its labelled axes, row by row. `alt` says what the picture shows.

    `height` is in inches. Several columns make a wide picture, whose panels the site stacks on a
    phone. `compact` panels are small enough to stay side by side there.
    """
    size = (WIDTH, 4.2 * rows) if columns == 1 or compact else (6.6, 3.3 * rows + 0.5)
    picture = Picture((size[0], height or size[1]), DOTS_PER_INCH, layout="constrained")
    FigureCanvasAgg(picture)  # It measures text, which `legend` needs.
    picture.alt = alt
    axes = list(picture.subplots(rows, columns, squeeze=False).flat)
    for ax in axes:
        ax.set(xlabel=labels[0], ylabel=labels[1])
        ax.spines[["top", "right"]].set_visible(False)
    return picture, axes


def legend(picture: Picture) -> None:
    """One legend below all the panels, where it hides no data, in as few rows as fit a phone."""
    entries: dict[str, Artist] = {}
    for ax in picture.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    for columns in sorted({math.ceil(len(entries) / rows) for rows in range(1, 9)}, reverse=True):
        picture.legends.clear()
        drawn = picture.legend(
            entries.values(),
            entries.keys(),
            loc="outside lower center",
            ncols=columns,
            frameon=False,
            borderaxespad=0.3,
            columnspacing=1.2,
            handletextpad=0.5,
        )
        if drawn.get_window_extent().width <= (WIDTH - 0.1) * picture.dpi:
            break
