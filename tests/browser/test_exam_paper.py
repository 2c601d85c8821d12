"""The exam paper and its mark scheme, as Chromium prints them."""

import io

import pytest
from pypdf import PdfReader

from svm_lesson.course.exam.bank import bank
from svm_lesson.course.exam.paper import Paper
from svm_lesson.course.exam.syllabus import chapters_named

# Inside the margins, in CSS pixels: A4 is the narrower paper, and Letter the shorter.
WIDTH, HEIGHT = int(174 / 25.4 * 96), int(246 / 25.4 * 96)


@pytest.fixture(scope="module")
def paper():
    return Paper(chapters_named("1-17"), 90, [(q, q.drawn("A")) for q in bank()])


@pytest.mark.parametrize("name", ["paper.html", "mark-scheme.html"])
def test_every_question_fits_on_one_numbered_page(new_page, paper, name):
    page = new_page(viewport={"width": WIDTH, "height": HEIGHT})
    page.emulate_media(media="print")
    page.set_content(paper.pages()[name].decode())
    heights = page.eval_on_selector_all("header, .question", "all => all.map(e => e.offsetHeight)")
    assert len(heights) == len(bank()) + 1 and max(heights) <= HEIGHT
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH

    sheets = PdfReader(io.BytesIO(page.pdf(format="Letter", page_ranges="2"))).pages
    assert f"version {paper.version}" in sheets[0].extract_text()
    assert "Page 2 of" in sheets[0].extract_text()
