"""The pictures that are pasted into Markdown cells, checked and made small enough for a page."""

import base64
import hashlib
import io
import re
import warnings
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from svm_lesson.course.notebook import joined

MOST_PICTURES = 8
MOST_PIXELS = 50_000_000
LARGEST_KEPT = 200_000
WIDEST = 1400

_DATA = r"data:image/[\w.+-]{1,20};base64,"
_PICTURE = re.compile(
    r"!\[(?P<words>[^\[\]\n]{0,200})\]"
    rf"\(<?(?P<address>{_DATA}[\w+/=\s]*+|attachment:(?:[^()<>\n]|\(\d+\)){{1,200}})>?\)"
    r"""|<img\s[^<>]{0,200}?src=["'](?P<source>[^"'<>]*+)["'][^<>]{0,200}>"""
    rf"|<?(?P<bare>{_DATA}[\w+/=]*+)>?"
)
_NAME = re.compile(r"\(pasted:([0-9a-f]{12})\)")


class Album:
    """Takes the pictures out of some texts, and leaves in the place of each a name for its data."""

    def __init__(self) -> None:
        self._encoded: dict[str, str] = {}

    def take(self, markdown: str, attachments: Any = None) -> str:
        """The text, with each picture written as `![words](pasted:digest)`."""

        def named(found: re.Match[str]) -> str:
            address = found["address"] or found["bare"] or found["source"]
            if encoded := _encoded(address, attachments):
                name = hashlib.sha256(encoded.encode(errors="replace")).hexdigest()[:12]
                self._encoded[name] = encoded
                return f"![{found['words'] or ''}](pasted:{name})"
            return f"![{found['words'] or ''}](<{address[:200]}>)"

        return _PICTURE.sub(named, markdown)

    def pictures(self, texts: Iterable[str]) -> dict[str, str]:
        """A `data:` URI for each of the first pictures in these texts that can be shown."""
        names = dict.fromkeys(name for text in texts for name in _NAME.findall(text))
        taken = [name for name in names if name in self._encoded][:MOST_PICTURES]
        uris = {f"pasted:{name}": _small_raster(self._encoded[name]) for name in taken}
        return {address: uri for address, uri in uris.items() if uri}


def _encoded(address: str, attachments: Any) -> str:
    """The picture's base64, if the notebook holds it."""
    if re.match(_DATA, address):
        return address.partition(",")[2]
    name = address.removeprefix("attachment:").partition(' "')[0]
    try:
        by_type = attachments.get(name) or attachments[unquote(name)]
        return joined(next(iter(by_type.values())))
    except (AttributeError, KeyError, TypeError, StopIteration):
        return ""


def _small_raster(encoded: str) -> str:
    """The picture as a PNG or JPEG `data:` URI, or "" if it is damaged, vast or of another kind."""
    from PIL import Image, ImageOps  # Most classes paste no picture.

    try:
        content = base64.b64decode(encoded)
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
        if image.width * image.height > MOST_PIXELS:
            return ""
        kind, side = image.format, WIDEST
        if kind in ("PNG", "JPEG") and len(content) <= LARGEST_KEPT and max(image.size) <= 2 * side:
            image.verify()
            return _uri(kind, content)
        image.thumbnail((side, side))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        page = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
        while True:
            page.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=80)
            if file.tell() <= LARGEST_KEPT:
                return _uri("JPEG", file.getvalue())
            side = side * 3 // 4
            page.thumbnail((side, side))
    except Exception:  # A decoder may raise anything, and the rest of the answer still counts.
        return ""


def _uri(kind: str, content: bytes) -> str:
    return f"data:image/{kind.lower()};base64,{base64.b64encode(content).decode()}"
