"""A Sphinx extension that moves each still picture out of its page, into a file that loads late.

A wide picture gets a second file for phones, with its panels and its legend one under another.
"""

import base64
import hashlib
import io
import json
import re
from pathlib import Path
from typing import Any

from PIL import Image
from sphinx.application import Sphinx

FOLDER = "_images"
PHONE = "screen and (max-width: 599px)"
PICTURE = re.compile(
    r'(?P<start><img class="svm-picture" [^>]*?width="(?P<width>\d+)"[^>]*?) '
    r'src="data:image/png;base64,(?P<png>[^"]+)"(?: data-parts="(?P<parts>[^"]+)")?>'
)
_BLEED, _GAP = 4, 24


def stacked(image: Image.Image, parts: list[list[int]]) -> Image.Image:
    """The parts [left, top, right, bottom] of an image, centred one under another."""
    pieces = [
        image.crop(
            (
                max(left - _BLEED, 0),
                max(top - _BLEED, 0),
                min(right + _BLEED, image.width),
                min(bottom + _BLEED, image.height),
            )
        )
        for left, top, right, bottom in parts
    ]
    width = max(piece.width for piece in pieces) + 2 * _BLEED
    stack = Image.new("RGB", (width, sum(piece.height + _GAP for piece in pieces)), "white")
    top = _GAP // 2
    for piece in pieces:
        stack.paste(piece, ((width - piece.width) // 2, top))
        top += piece.height + _GAP
    return stack


def with_picture_files(body: str, folder: Path, address: str) -> str:
    """A page's HTML, with its pictures written to `folder`, which the page knows as `address`."""

    def link(picture: re.Match[str]) -> str:
        png = base64.b64decode(picture["png"])
        name, image = hashlib.sha256(png).hexdigest()[:16], Image.open(io.BytesIO(png))
        scale = int(picture["width"]) / image.width
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.png").write_bytes(png)
        whole = (
            f'{picture["start"]} height="{round(scale * image.height)}" loading="lazy" '
            f'src="{address}/{name}.png">'
        )
        if not picture["parts"]:
            return whole
        narrow = stacked(image, json.loads(picture["parts"]))
        narrow.save(folder / f"{name}-stacked.png")
        return (
            f'<picture><source media="{PHONE}" srcset="{address}/{name}-stacked.png" '
            f'width="{round(scale * narrow.width)}" height="{round(scale * narrow.height)}">'
            f"{whole}</picture>"
        )

    return PICTURE.sub(link, body)


def edit_body(app: Sphinx, _page: str, _: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is not None:
        address = context["pathto"](FOLDER, resource=True)
        context["body"] = with_picture_files(context["body"], Path(app.outdir, FOLDER), address)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", edit_body)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
