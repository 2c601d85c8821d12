"""The still pictures on a phone, and the words that point at their panels."""

import ast
import io
import re
from itertools import combinations

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from svm_lesson import datasets
from svm_lesson.figures import lagrange, points
from tools.paths import ROOT
from tools.picture_files import with_picture_files

PANEL = r"(?:panel|picture|plot|chart|graph|figure|map)s?"
BY_ITS_PLACE = re.compile(
    rf"\b(?:left|right|upper|lower|top|bottom)(?:-hand|most)? {PANEL}\b"
    rf"|\b{PANEL} (?:on|at|to) (?:the|its) (?:left|right)\b|\bpanels? (?:above|below|beside)\b"
    r"|(?:^|[.!?)\"] ?)(?:On|At) the (?:left|right)\b(?! (?:side|of)\b)"
    r"|\bon the (?:left|right) (?:is|are)\b(?! \$w\$)|\b(?:Left|Right|Top|Bottom): [a-z]"
)


def placed_panels(text):
    return BY_ITS_PLACE.findall(re.sub(r'"\s*\n\s*f?"|(?<=\s)\s+', "", text).replace("\n", " "))


@pytest.mark.parametrize(
    "words",
    [
        "The right panel is our table.",
        "Watch the map. The left\npanel has one scale.",
        "It works. On the right the ball is low.",
        "The arrows show it, and on the right is $D$.",
        'alt = "Left: a square."',
        "The plot on the left has bars.",
    ],
)
def test_the_search_finds_a_panel_that_is_named_by_its_place(words):
    assert placed_panels(words)


def test_no_text_names_a_panel_by_its_place_since_a_phone_stacks_them():
    patterns = ["book/**/*.md", "assignments/*.ipynb", "svm_lesson/exercises/chapters/*.py"]
    patterns += ["svm_lesson/figures/*.py", "svm_lesson/labs/*/*.py"]
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    found = {path.name: placed_panels(path.read_text("utf-8")) for path in paths}
    assert {name: words for name, words in found.items() if words} == {}


def test_no_label_is_below_ten_points():
    sizes = [
        (node.value.value, path.name)
        for path in (ROOT / "svm_lesson" / "figures").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.keyword) and node.arg in ("size", "fontsize", "labelsize")
    ]
    assert min(sizes)[0] >= 10, min(sizes)


def on_the_site(picture, folder):
    html = with_picture_files(picture._repr_mimebundle_()["text/html"], folder, ".")
    return BeautifulSoup(html, "html.parser")


def ink(file):
    return np.sum(255 - np.asarray(Image.open(file).convert("L"), dtype=int))


@pytest.mark.slow
def test_a_wide_picture_is_stacked_in_its_order_with_nothing_lost_or_doubled(tmp_path):
    picture = lagrange.level_curves()  # Its first panel is the last to be made.
    page = on_the_site(picture, tmp_path)
    whole, stacked = tmp_path / page.img["src"], tmp_path / page.source["srcset"]
    assert ink(stacked) == ink(whole) == ink(io.BytesIO(picture.png()))
    assert int(page.source["width"]) < 0.6 * int(page.img["width"])

    boxes = [part.get_tightbbox() for part in (*picture.axes, *picture.legends)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    parts = BeautifulSoup(picture._repr_mimebundle_()["text/html"], "html.parser").img["data-parts"]
    first, second, legend = ast.literal_eval(parts)
    assert first[2] < second[0]
    assert legend[1] > max(first[3], second[3])


@pytest.mark.slow
def test_a_narrow_picture_is_one_file_that_keeps_its_place_and_its_alt_text(tmp_path):
    alt = 'Points with width="3" > 2 & <b>.'
    page = on_the_site(points(*datasets.three_points(), alt=alt), tmp_path)
    (file,) = tmp_path.iterdir()
    assert (page.source, page.img["alt"], page.img["loading"]) == (None, alt, "lazy")
    width, height = Image.open(file).size
    assert int(page.img["height"]) == pytest.approx(int(page.img["width"]) * height / width, abs=1)
