"""The still pictures of the built site: files that load late, with labels that a phone can show."""

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from PIL import Image

from svm_lesson.figures.style import DOTS_PER_INCH
from tests.test_pictures import ink
from tools.edition import Edition
from tools.paths import SITE

# A screen's width and that of its column of text. The second is the narrowest that does not stack.
COLUMNS = {390: 358, 600: 568}
LABEL_IN_DOTS = 10 / 72 * DOTS_PER_INCH
INTENDED_WIDTH = "i => +(innerWidth < 600 ? i.previousSibling : i).getAttribute('width')"


def label_in_pixels(file, width, column):
    return LABEL_IN_DOTS * min(int(width), column) / Image.open(file).width


def test_every_picture_is_a_lazy_file_with_labels_of_eleven_pixels(site):
    labels = {}
    for page in Edition().chapters:
        file, tags = SITE / f"{page.name}.html", SoupStrainer(["picture", "img"])
        html = BeautifulSoup(file.read_text("utf-8"), "html.parser", parse_only=tags)
        for image in html.select(".svm-picture"):
            assert image["loading"] == "lazy"
            whole = file.parent / image["src"], image["width"]
            source = image.parent.source if image.parent.name == "picture" else None
            narrow = (file.parent / source["srcset"], source["width"]) if source else whole
            if source:
                assert ink(narrow[0]) == ink(whole[0]), f"Stacking cuts: {image['alt']}"
            labels[image["alt"]] = min(
                label_in_pixels(*narrow, COLUMNS[390]), label_in_pixels(*whole, COLUMNS[600])
            )
    assert len(labels) > 50
    assert {alt: size for alt, size in labels.items() if size < 11} == {}


def test_a_phone_gets_the_stacked_picture_and_a_wider_screen_the_whole_one(site, new_page):
    # The dark theme would pad the picture, and so shrink it.
    page = new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page.goto(f"{site}book/04-dual.html")
    image = page.locator("picture .svm-picture").first
    for screen, column in COLUMNS.items():
        page.set_viewport_size({"width": screen, "height": 800})
        image.scroll_into_view_if_needed()
        page.wait_for_function(
            "([image, narrow]) => image.naturalWidth"
            " && image.currentSrc.includes('stacked') === narrow",
            arg=[image.element_handle(), screen == 390],
        )
        box, shape = image.bounding_box(), image.evaluate("i => i.naturalWidth / i.naturalHeight")
        assert box["width"] >= min(column, image.evaluate(INTENDED_WIDTH)) - 1
        assert box["width"] / box["height"] == pytest.approx(shape, rel=0.01)
