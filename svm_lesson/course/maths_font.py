"""A font for a page's formulas, to embed in it: without one a browser cannot stretch a bracket."""

import base64
import html
import io
import re
import string
from functools import cache
from importlib.metadata import distribution

_ITALIC_LATIN = [*range(0x1D434, 0x1D468), ord("ℎ")]
_ITALIC_GREEK = range(0x1D6FC, 0x1D71C)
_GREEK = range(0x3B1, 0x3CA)
_USUAL = frozenset(
    [*_ITALIC_LATIN, *_ITALIC_GREEK, *_GREEK]
    + [*map(ord, string.printable + "\xa0¯±·×ˆ˜ΔΠΣΦϕϵ←⟂⏟𝟏𝔼‖′…‾ℓℝ→⇒⇔∂∇∈∑−∗∙√∞∣∥∼≈≠≤≥≪≫⊤⋅⋯⟨⟩⟹⟺")]
    + [0x302, 0x303, 0x304, 0x305, 0x2061, 0x2062, 0x2063, 0xFE00]  # Accents and invisible marks.
)
_RARE = frozenset([*range(0x80, 0x400), *range(0x2000, 0x2B00), *range(0x1D400, 0x1D800)])


def font_face(page: str) -> str:
    """The CSS that embeds STIX Two Math for this HTML, or "" if it has no formula.

    Cutting a font takes longer than writing a hundred pages, so there are only two cuts: a small
    one with the usual symbols, and a large one for a page that needs more.
    """
    formulas = "".join(re.findall(r"<math.*?</math>", page, re.DOTALL))
    if not formulas:
        return ""
    unusual = set(map(ord, set(html.unescape(formulas)))) - _USUAL
    return _cut(_USUAL if _RARE.isdisjoint(unusual) else _USUAL | _RARE)


@cache
def _cut(characters: frozenset[int]) -> str:
    from fontTools import subset, ttLib  # Slow to import, and many pages have no formula.

    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    # Names 0, 13 and 14 are the font's copyright and its licence, the SIL Open Font License.
    options = subset.Options(hinting=False, layout_features=[], name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["GDEF", "GPOS", "GSUB"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    with ttLib.TTFont(str(path), recalcBBoxes=False, recalcTimestamp=False) as font:
        cutter.subset(font)
        # A browser hangs a subscript this far below its letter's tail, which sinks that of y.
        font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
        font.flavor = "woff"
        font.save(file := io.BytesIO())
    data = base64.b64encode(file.getvalue()).decode()
    return f'@font-face {{ font-family: "Page Math"; src: url(data:font/woff;base64,{data}); }}\n'
