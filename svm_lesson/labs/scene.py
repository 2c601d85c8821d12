"""One state of a moving figure or a lab: its plots, its numbers and a sentence about it."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from svm_lesson.labs import theme
from svm_lesson.labs.panel import Panel


@dataclass(frozen=True)
class Scene:
    """One or two panels, named numbers, named lamps that are on or off, and a caption.

    A float is shown to four decimals. Give a string to show it in any other way.
    """

    panels: Sequence[Panel]
    numbers: Mapping[str, float | str] = field(default_factory=dict)
    lamps: Mapping[str, bool] = field(default_factory=dict)
    caption: str = ""

    def drawing(self) -> list[str]:
        """The panels, as pieces of HTML."""
        return [fragment for panel in self.panels for fragment in panel.fragments()]

    def still(self) -> str:
        """The panels as images, which survive where scripts and inline drawings are stripped."""
        return "".join(f'<div class="svm-plot">{_image(panel)}</div>' for panel in self.panels)

    def readout(self) -> list[str]:
        """The numbers, the lamps and the caption, as pieces of HTML."""
        numbers = [
            f"<div><dt>{escape(name)}</dt><dd>{escape(written(value))}</dd></div>"
            for name, value in self.numbers.items()
        ]
        lamps = [
            f'<div class="svm-{"on" if on else "off"}"><b role="img" '
            f'aria-label="{"holds" if on else "fails"}:">{"✓" if on else "✕"}</b> '
            f"{escape(name)}</div>"
            for name, on in self.lamps.items()
        ]
        return [
            *(['<dl class="svm-numbers">', *numbers, "</dl>"] if numbers else []),
            *(['<div class="svm-lamps">', *lamps, "</div>"] if lamps else []),
            f'<div class="svm-caption">{escape(self.caption)}</div>',
        ]


def written(value: float | str) -> str:
    """A number as a figure shows it, with a real minus sign."""
    text = f"{value:z.4f}" if isinstance(value, float) else str(value)
    return re.sub(r"(?<![A-Za-df-z])-(?=[\d∞])", "−", re.sub(r"\binf\b", "∞", text))


def legend(scenes: Iterable[Scene]) -> str:
    """One legend for every mark that any of the scenes names."""
    swatches = {
        label: swatch
        for scene in scenes
        for panel in scene.panels
        for label, swatch in panel.legend.items()
    }
    entries = (
        f'<span><svg viewBox="0 0 26 20" aria-hidden="true">{swatch}</svg>{escape(label)}</span> '
        for label, swatch in swatches.items()
    )
    return f'<div class="svm-legend">{"".join(entries)}</div>'


def _image(panel: Panel) -> str:
    drawing = (
        '<svg xmlns="http://www.w3.org/2000/svg" class="svm-card" '
        f'viewBox="0 0 {panel.width} {panel.height}">'
        f"{theme.image_style()}{''.join(panel.fragments())}</svg>"
    )
    encoded = base64.b64encode(drawing.encode()).decode()
    return f'<img alt="" width="{panel.width}" src="data:image/svg+xml;base64,{encoded}">'
