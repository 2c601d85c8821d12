"""A lab's state as the part of an address after the #. docs/formats.md defines the format."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from svm_lesson.arrays import Matrix
from svm_lesson.labs.live.board import MOST_POINTS, Board
from svm_lesson.labs.live.lab import DATA, TOOL, Lab
from svm_lesson.labs.player import Slider

VERSION = "1"
LONGEST = 10_000


class LinkError(ValueError):
    """A link that cannot be opened. The message says why."""


def write_link(name: str, lab: Lab) -> str:
    """The link to the points and the controls of `lab`, which `labs.<name>()` made."""
    fields = {"lab": name}
    for key, keyword in _keywords(lab).items():
        fields[key] = _text(lab.controls[keyword].values[lab.positions[keyword]])
    if lab.board:
        rows = zip(lab.board.X.tolist(), lab.board.y, strict=True)
        fields["points"] = ";".join(f"{x1!r},{x2!r},{label:g}" for (x1, x2), label in rows)
    # The version comes last, so a link that was cut short has none.
    return urlencode({**fields, "v": VERSION}, safe=",;")


def read_link(link: str, name: str, lab: Lab) -> None:
    """Put a new `lab` in the link's state, which its next answer shows, or raise LinkError."""
    fields = _fields(link)
    if (wanted := fields.pop("lab", "")) != name:
        raise LinkError(f"It asks for the lab {_quoted(wanted)}, and this one is “{name}”.")
    points = fields.pop("points", None) if lab.board else None
    keywords = _keywords(lab)
    for key, text in fields.items():
        if key not in keywords:
            raise LinkError(f"It sets {_quoted(key)}, and this lab has only {', '.join(keywords)}.")
        lab.set(keywords[key], _position(key, text, lab.controls[keywords[key]]))
    if lab.board and points is not None:
        rows = _rows(points, lab.board)
        lab.board.start_from(rows[:, :2], rows[:, 2])


def _keywords(lab: Lab) -> dict[str, str]:
    """The keyword of each control that a link holds, by its name there."""
    return {"data" if each == DATA else each: each for each in lab.controls if each != TOOL}


def _fields(link: str) -> dict[str, str]:
    """The link's fields but for its version, which is checked."""
    if len(link) > LONGEST:
        raise LinkError(f"It has {len(link):,} characters, and a link holds {LONGEST:,}.")
    fields: dict[str, str] = {}
    # A link that ends a sentence is often copied with the punctuation.
    for key, text in parse_qsl(link.rstrip(".,;:)"), keep_blank_values=True):
        if key in fields:
            raise LinkError(f"It sets {_quoted(key)} twice.")
        fields[key] = text
    if not (version := fields.pop("v", "")):
        raise LinkError(f"It does not end in “&v={VERSION}”, so it may have been cut short.")
    if version != VERSION:
        raise LinkError(f"Its version is {_quoted(version)}, and this site reads {VERSION}.")
    return fields


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:zg}"


def _position(key: str, text: str, control: Slider) -> int:
    texts = [_text(value) for value in control.values]
    try:
        return texts.index(text if text in texts else _text(float(text)))
    except ValueError:
        choices = ", ".join(texts if len(texts) <= 15 else [*texts[:3], "…", texts[-1]])
        raise LinkError(f"It sets {key} to {_quoted(text)}. The choices are {choices}.") from None


def _rows(points: str, board: Board) -> Matrix:
    """A row for each point: its two features and its label."""
    texts = points.split(";") if points else []
    if len(texts) > MOST_POINTS:
        raise LinkError(f"It has {len(texts)} points, and a lab holds {MOST_POINTS}.")
    view, rows = board.panel(), []
    for i, text in enumerate(texts):
        point = f"Point {i}, {_quoted(text)},"
        try:
            x1, x2, label = map(float, text.split(","))
        except ValueError:
            raise LinkError(f"{point} is not two numbers and a label, such as 0.5,2,-1.") from None
        if label not in (1, -1):
            raise LinkError(f"{point} has a label that is neither 1 nor -1.")
        if not (view.x.low <= x1 <= view.x.high and view.y.low <= x2 <= view.y.high):
            raise LinkError(
                f"{point} is outside the plot, which runs from about {view.x.low:.2f} to "
                f"{view.x.high:.2f} across, and from {view.y.low:.2f} to {view.y.high:.2f} up."
            )
        rows.append((x1, x2, label))
    return np.reshape(rows, (-1, 3))


def _quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 50 else f"“{text[:50]}…”"
