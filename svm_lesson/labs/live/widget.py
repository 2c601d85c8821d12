"""A lab in a notebook: anywidget carries the events to Python, and the frames back."""

import sys
from typing import Any, cast
from uuid import uuid4

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Dict, Unicode

from svm_lesson.labs import theme
from svm_lesson.labs.live.card import live_card, still_card
from svm_lesson.labs.live.lab import Lab

# JupyterLab gives each output a row. The widget's row, which says "model not found" in a notebook
# that was reopened, stays hidden unless a lab is alive in it.
_HIDE_A_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(.svm-note) + .jp-OutputArea-child"
    ":not(:has(.svm-lab)){display:none}</style>"
)
_NO_ANSWER = (
    '<div class="svm-waiting" role="alert" hidden>Python has not answered. If no cell is '
    "running, wake the lab: run the notebook from the top down to this cell.</div>"
)


class LabWidget(AnyWidget):
    """Sends a new `frame` in answer to each list of events."""

    _esm = theme.asset("lab.js")
    card = Unicode().tag(sync=True)
    frame = Dict().tag(sync=True)
    if sys.platform == "emscripten":
        # JupyterLite has anywidget's script from the site's build, and its Python from PyPI today.
        _model_module_version = Unicode("*").tag(sync=True)
        _view_module_version = Unicode("*").tag(sync=True)

    def __init__(self, lab: Lab, still_name: str) -> None:
        hide_the_still = (
            f"<style>.{still_name},.jp-OutputArea-child:has(.{still_name})"
            "{display:none!important}</style>"
        )
        card = hide_the_still + live_card(lab, footer=_NO_ANSWER)
        super().__init__(card=card, frame={**lab.frame(), "count": 0})
        self._lab = lab
        self.on_msg(self._answer)

    def _answer(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        self._lab.answer(message["events"])
        # The script waits for each answer, and a frame equal to the last would not be sent.
        self.frame = {**self._lab.frame(), "count": self.frame["count"] + 1}


def show(lab: Lab) -> None:
    """Display a still picture, and after it the widget, which hides the picture while it lives.

    They are two outputs because a front end shows only one form of each, and JupyterLab picks the
    widget even when its kernel is gone.
    """
    name = f"svm-still-{uuid4().hex}"
    still = _HIDE_A_DEAD_WIDGET + still_card(lab, name)
    display({"text/html": still, "text/plain": repr(lab)}, raw=True)

    # The metadata names Colab's widget manager. A viewer without widgets shows nothing more.
    data, metadata = cast(tuple[dict, dict], LabWidget(lab, name)._repr_mimebundle_())
    nothing = {"text/html": '<span class="svm-nothing"></span>', "text/plain": ""}
    display(data | nothing, metadata=metadata, raw=True)
