"""A picture or a moving figure as HTML, at the size of its place on a slide or a worksheet."""

import io
from base64 import b64encode
from html import escape

import matplotlib

from svm_lesson.figures.style import Picture
from svm_lesson.labs.player import MovingFigure

# The most inches, across and down. A slide shows an inch as 144 pixels: 10 points become 20.
BESIDE_WORDS, ABOVE_WORDS, ALONE = (4.3, 3.9), (7.4, 3.4), (8.2, 3.9)
ON_PAPER, WIDE_ON_PAPER = (3.4, 3.0), (6.6, 2.6)
WIDE = 6


def figure_html(figure: Picture | MovingFigure, has_words: bool, on_paper: bool) -> str:
    if isinstance(figure, MovingFigure):
        return f'<div class="figure moving" data-prevent-swipe>{figure.html}</div>'
    width, height = figure.get_size_inches()
    is_wide = width > WIDE
    if on_paper:
        most = WIDE_ON_PAPER if is_wide else ON_PAPER
    else:
        most = ALONE if not has_words else ABOVE_WORDS if is_wide else BESIDE_WORDS
    # Text keeps its size in points, so on a smaller picture it is larger once projected.
    figure.set_size_inches(most[0] if is_wide else min(width, most[0]), min(height, most[1]))
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "fixed"}):
        figure.savefig(
            file, format="svg", bbox_inches="tight", pad_inches=0.03, metadata={"Date": None}
        )
    return (
        f'<div class="figure {"wide" if is_wide else "narrow"}"><img alt="{escape(figure.alt)}" '
        f'src="data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"></div>'
    )
