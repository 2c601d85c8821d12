"""Markdown and TeX become HTML that is inert, and ordinary text stays readable."""

import base64
import io
import re

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from svm_lesson.course.typeset import document, typeset, typeset_line

PNG = "data:image/png;base64,AAAA"


def parsed(markdown, pictures=None):
    return BeautifulSoup(typeset(markdown, pictures), "html.parser")


@pytest.mark.parametrize(
    ("markdown", "element"),
    [
        (r"$\tfrac12 \lVert w \rVert^2, \ldots$", "math mfrac"),
        ("so $ w = 2 $, and", "math mi"),
        ("it costs $5 for $w$", "math mi"),
        (r"$b = \boxed{-1}$", "menclose[notation=box]"),
        ("$$\n\\begin{aligned} a &= b \\\\ &= c \\end{aligned}\n$$", "math[display] mtd[style]"),
        (r"so $$\begin{cases} 1 & \text{if } x \\ 0 & y \end{cases}$$ holds", "mtable mtext"),
        (r"$\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$", "mtr + mtr"),
        ("\\begin{align}\na &= b\n\\end{align}", "math[display] mtable"),
        ("| a |\n|---|\n| $x_i$ |", "table td msub"),
        ("# A heading", "p.heading"),
        ("one<br>two", "p br"),
        (r"so \( \|w\|^2 \) is", "math:not([display]) msup"),
        (r"so \\(w_0\\) is", "math msub"),
        ("so\n\\[\n\\frac12 w\n\\]", "math[display] mfrac"),
        ("it is *not* (**never**), so", "em + strong"),
    ],
)
def test_it_typesets(markdown, element):
    assert len(parsed(markdown).select(element)) >= 1
    assert not parsed(markdown).code


@pytest.mark.parametrize(
    "text",
    [
        "a < b & c > d",
        "$5 and $6",
        "5$ or 6$",
        "2*3*4 and y*(w*x + b), 2*-1 or 3*.5",
        "(3**2 + 4**2)**0.5 and 2*||w||*α*y",
        r"\(\nonsense\)",
        "<b>bold</b> <script>alert(1)</script>",
        "[a link](javascript:alert(1)) <https://example.invalid>",
        "[1]: Vapnik",
        r"$\nonsense{<b>}$",
        r"$\frac{1$",
        r"$\newcommand{\a}[1]{\a{#1#1}} \a x$",
        pytest.param("$" + "{" * 900 + "x" + "}" * 900 + "$", id="deep"),
        pytest.param("$" + "x+" * 5000 + "x$", id="long"),
        pytest.param("|a" * 300 + "\n" + "|-" * 300 + "\na" * 300, id="a vast table"),
        pytest.param("\n\n".join(["|a" * 70 + "\n" + "|-" * 70 + "\na" * 70] * 9), id="tables"),
    ],
)
def test_what_is_not_typeset_is_shown_as_it_was_typed(text):
    page = parsed(text)
    assert page.get_text().strip() == text
    assert {tag.name for tag in page.find_all()} <= {"p", "code", "pre"}


def test_only_a_picture_that_was_supplied_is_shown():
    pictures = {"attachment:a b.png": PNG, "vector": "data:image/svg+xml;base64,AAAA"}
    text = "![mine](<attachment:a b.png>) ![](vector) ![plot](https://example.invalid/p.png)"
    page = parsed(text, pictures)
    assert [image["src"] for image in page.select("img[src]")] == [PNG]
    assert "not shown: plot (https://example.invalid/p.png)" in page.get_text()


def test_a_page_carries_a_maths_font_only_if_it_needs_one():
    assert "@font-face" not in document("<Plain>", typeset("No formula."))
    assert "<title>&lt;Plain&gt;</title>" in document("<Plain>", "")
    page = document("Formulas", typeset_line(r"$\alpha$"))
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"woff;base64,([^)]+)", page)[1])))
    assert "MATH" in font and ord("𝛼") in font.getBestCmap()
    assert len(page) < 60_000
    # The subscript of y lines up with that of x.
    constants, glyph = font["MATH"].table.MathConstants, font["glyf"][font.getBestCmap()[ord("𝑦")]]
    assert (
        constants.SubscriptBaselineDropMin.Value - glyph.yMin
        <= constants.SubscriptShiftDown.Value + 30
    )
