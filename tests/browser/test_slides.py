"""Every deck and worksheet, opened as a file: as projected, and as printed."""

import io
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from tests.browser.accessibility import serious_faults
from tests.browser.decks import FAULTS, SCREEN, SHOW_EVERYTHING, SMALLEST_TEXT, TEX_FAULTS
from tests.browser.test_site import is_dead
from tools.edition import Edition
from tools.paths import SITE
from tools.slides import plan
from tools.slides.pdf import open_typeset, printed
from tools.slides.site import PRIVATE, PRIVATE_ZIP, PUBLIC

DECKS = plan.every_class(Edition())
each_deck = pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.page.stem)
# In pixels. On A4 the text is as wide, and the page is longer.
LETTER_INSIDE_MARGINS = (11 - 2 * 14 / 25.4) * 96
SPEAKERS = (SITE / PRIVATE).as_uri()


@pytest.fixture
def page(new_page, site):
    """A page that may ask nothing of another host, and may meet no error."""
    page, faults = new_page(viewport=SCREEN), []
    local = (site, "file:", "data:", "blob:")
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    assert faults == []


def sheets(page, paper="A4"):
    return PdfReader(io.BytesIO(printed(page, paper))).pages


def printed_height(page):
    """In pixels. It costs far less than a PDF, which only the first class gets."""
    page.emulate_media(media="print")
    return page.evaluate("document.body.getBoundingClientRect().height")


@each_deck
def test_every_slide_fits_is_readable_and_prints_on_a_page_of_its_own(page, deck):
    open_typeset(page, f"{SPEAKERS}/{deck.page.stem}.html")
    page.add_style_tag(content=SHOW_EVERYTHING)
    assert page.evaluate(FAULTS, SMALLEST_TEXT) + page.evaluate(TEX_FAULTS) == []
    links = page.evaluate("[...document.links].map(link => link.href)")
    assert [link for link in links if is_dead(link, f"{SITE.as_uri()}/")] == []
    assert printed_height(page) == len(deck.slides) * SCREEN["height"]


@each_deck
def test_a_worksheet_and_its_answers_take_a_page_each(page, deck):
    for name in ("worksheet", "answers"):
        open_typeset(page, f"{SPEAKERS}/{deck.page.stem}-{name}.html")
        assert page.evaluate(TEX_FAULTS) == []
        assert printed_height(page) <= LETTER_INSIDE_MARGINS


def test_the_first_worksheet_prints_on_one_sheet_of_either_size(page):
    open_typeset(page, f"{SPEAKERS}/01-margin-worksheet.html")
    assert [len(sheets(page, paper)) for paper in ("A4", "Letter")] == [1, 1]


def test_the_first_class_is_accessible(page, site):
    for name in ("index", "01-margin-worksheet", "01-margin"):
        open_typeset(page, f"{site}{PUBLIC}/{name}.html")
        page.add_style_tag(content=SHOW_EVERYTHING)
        page.evaluate("""document.querySelectorAll('.slides > section').forEach(
          slide => (slide.hidden = slide.ariaHidden = null))""")
        assert serious_faults(page) == {}


def test_a_class_can_be_given_from_the_unpacked_zip(page, tmp_path):
    with ZipFile(SITE / PRIVATE / PRIVATE_ZIP) as archive:
        archive.extractall(tmp_path)
    open_typeset(page, next(tmp_path.glob("*/01-margin.html")).as_uri())

    def go_to(selector):
        page.locator(selector).first.evaluate(
            "slide => deck.slide(deck.getIndices(slide).h, 0, -1)"
        )
        return page.locator("section.present")

    slide = go_to("section:has(.steps)")
    assert slide.locator(".step:visible").count() == 1
    page.keyboard.press("ArrowRight")
    assert slide.locator(".step:visible").count() == 2
    pages = sheets(page)
    assert len(pages) == len(DECKS[0].slides)
    assert "subtract" in pages[page.evaluate("deck.getIndices().h")].extract_text()

    slide = go_to("section.vote")
    assert not slide.locator(".right").is_visible()
    page.keyboard.press("ArrowRight")
    assert slide.locator(".right").is_visible()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.locator(".speaker-controls-notes math").first.wait_for()
    assert "A, wrong." in opened.value.locator(".speaker-controls-notes").inner_text()
    opened.value.close()

    slide = go_to("section:has(.moving)")
    number, slider = page.evaluate("deck.getIndices().h"), slide.locator("input").first
    before = int(slider.input_value())
    slider.press("ArrowRight")
    assert (int(slider.input_value()), page.evaluate("deck.getIndices().h")) == (before + 1, number)
    page.keyboard.press("PageDown")
    assert page.evaluate("deck.getIndices().h") == number + 1
