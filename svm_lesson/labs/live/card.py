"""A lab as HTML: the card that lab.js fills and listens to, and a still picture of it."""

import json
from html import escape

from svm_lesson.labs import theme
from svm_lesson.labs.live import cursor
from svm_lesson.labs.live.lab import TOOL, Lab
from svm_lesson.labs.player import Choice, Slider
from svm_lesson.labs.scene import legend

_NO_TEX = "tex2jax_ignore mathjax_ignore"


def live_card(lab: Lab, header: str = "", footer: str = "") -> str:
    """The controls and the present frame, between two pieces of HTML that the front end adds."""
    frame = lab.frame()

    def part(name: str, attributes: str = "") -> str:
        return f'<div data-part="{name}" {attributes}>{frame["parts"][name]}</div>'

    controls = [
        _control(keyword, control, lab.positions[keyword], keyword in frame["unused"])
        for keyword, control in lab.controls.items()
        if keyword != TOOL
    ]
    if lab.next_button:
        label, keyword = map(escape, lab.next_button)
        controls.insert(0, f'<button type="button" name="next" value="{keyword}">{label}</button>')
    picture = f'role="img" aria-label="{escape(lab.alt)}"'
    plots = [part(f"plot{i}", picture) for i in range(len(lab.shown.panels))]
    if lab.board:
        plots[0] = (
            f'<div class="svm-plot svm-board" {picture} data-help="The points. {cursor.HELP}" '
            f'data-keys="{escape(json.dumps(cursor.KEYS))}">{part("plot0")}{part("handles")}</div>'
        )
    live = 'aria-live="polite"'
    readout = part("readout", f'class="svm-readout" {live}')
    return (
        f"{theme.page_style()}<style>{theme.compact('lab.css')}</style>"
        f'<form class="svm-card svm-lab {_NO_TEX}" aria-label="{escape(lab.title)}" '
        f'autocomplete="off"><div class="svm-title">{escape(lab.title)}</div>{header}'
        f"{_tools(lab.controls[TOOL], lab.positions[TOOL]) if lab.board else ''}"
        f'<div class="svm-body"><div class="svm-stage{" svm-wide" if len(plots) > 1 else ""}">'
        f'<div class="svm-drawing">{"".join(plots)}</div>{part("legend")}</div>'
        f'<div class="svm-side"><div class="svm-controls">{"".join(controls)}</div>{readout}</div>'
        f'</div><div class="svm-keys">{cursor.HELP}{part("cursor", live)}</div>{footer}</form>'
    )


def still_card(lab: Lab, name: str) -> str:
    """What stands in for the lab in a notebook with no kernel. `name` is a class for this card."""
    return (
        f'{theme.page_style()}<div class="svm-card svm-note {name} {_NO_TEX}">'
        f'<div class="svm-title">Lab: {escape(lab.title)}</div>{escape(lab.alt)}'
        '<div class="svm-drawing" role="img" aria-label="A still picture of the lab">'
        f"{lab.shown.still()}</div>{legend([lab.shown])}"
        '<div class="svm-caption">This is a still picture. To wake the lab, run the notebook from '
        "the top down to this cell.</div></div>"
    )


def _control(keyword: str, control: Slider, position: int, unused: bool) -> str:
    attributes = f'name="{escape(keyword)}"{" disabled" * unused}'
    if isinstance(control, Choice):
        options = (
            f'<option value="{i}"{" selected" * (i == position)}>{escape(name)}</option>'
            for i, name in enumerate(control.names)
        )
        field = f"<select {attributes}>{''.join(options)}</select>"
    else:
        field = (
            f'<input type="range" {attributes} max="{len(control.names) - 1}" value="{position}" '
            f'data-names="{escape(json.dumps(control.names, ensure_ascii=False))}">'
        )
    value = f'<span class="svm-value" aria-hidden="true">{escape(control.names[position])}</span>'
    return f'<div class="svm-control"><label>{escape(control.name)}{value}{field}</label></div>'


def _tools(tools: Slider, position: int) -> str:
    choices = "".join(
        f'<label><input type="radio" name="{TOOL}" value="{i}"{" checked" * (i == position)}>'
        f"{escape(name)}</label>"
        for i, name in enumerate(tools.names)
    )
    return (
        f'<div class="svm-tools"><div role="radiogroup" aria-label="{tools.name}">{choices}</div>'
        '<button type="button" name="reset">put the points back</button></div>'
    )
