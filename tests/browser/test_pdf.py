"""The PDF, printed from the built site."""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from pypdf import PdfReader

from tools.edition import Edition
from tools.markup import BOX
from tools.pdf import anchor, write_pdf


@pytest.fixture(scope="module")
def edition(site, tmp_path_factory):
    edition = Edition()
    edition.pdf = tmp_path_factory.mktemp("pdf") / "book.pdf"
    before = {path: path.stat().st_mtime_ns for path in edition.html.glob("book/**/")}
    with ThreadPoolExecutor() as pool:  # This thread may have the other tests' Playwright.
        pool.submit(write_pdf, edition).result()
    assert {path: path.stat().st_mtime_ns for path in before} == before  # Others are reading it.
    return edition


@pytest.fixture(scope="module")
def pdf(edition):
    return PdfReader(edition.pdf)


def letters(text):
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


@cache
def destinations(pdf):
    return pdf.named_destinations


def start_of(page, pdf):
    return pdf.get_destination_page_number(destinations(pdf)[f"/{anchor(page.name)}"])


def test_the_contents_give_the_page_on_which_each_chapter_starts(edition, pdf):
    front = range(start_of(edition.pages[1], pdf))
    contents = letters("".join(pdf.pages[number].extract_text() for number in front))
    for page in edition.pages[1:]:
        start = start_of(page, pdf)
        assert letters(page.title) in letters(pdf.pages[start].extract_text()[:200])
        assert f"{letters(page.title)}{start + 1}" in contents


def test_the_contents_and_the_bookmarks_lead_to_the_chapters(edition, pdf):
    front = pdf.pages[: start_of(edition.pages[1], pdf)]
    links = {link.get_object().get("/Dest") for page in front for link in page.annotations or []}
    assert links >= {f"/{anchor(page.name)}" for page in edition.pages[1:]}
    bookmarks = [entry for entry in pdf.outline if not isinstance(entry, list)]
    starts = {start_of(page, pdf) for page in edition.pages[1:]}
    assert set(map(pdf.get_destination_page_number, bookmarks)) >= starts
    assert "/StructTreeRoot" in pdf.root_object


def test_a_chapter_has_its_pictures_formulas_and_solutions_and_no_markup(edition, pdf):
    chapter, following = edition.sources["book/04-dual"], edition.sources["book/05-gradient-ascent"]
    pages = pdf.pages[start_of(chapter, pdf) : start_of(following, pdf)]
    text = "\n".join(page.extract_text() for page in pages)
    folded = [box["body"] for box in BOX.finditer(chapter.text) if "dropdown" in box["options"]]
    phrases = re.findall(
        r"(?<= )[a-z]+(?: [a-z]+){3}(?= )", re.sub("```.*?```", "", "".join(folded), flags=re.S)
    )
    assert len(phrases) > 10
    assert [phrase for phrase in phrases if letters(phrase) not in letters(text)] == []
    assert all(f"({number})" in text for number in chapter.equations.values())
    assert re.findall(r"\\(?:sum|alpha|frac)|:::|Show the code", text) == []
    # A formula that the book repeats is typeset once, and copied.
    prose = re.sub("```.*?```", "", chapter.text, flags=re.S)
    assert text.count("𝛼") >= prose.count(r"\alpha") > 100
    fonts = [font.get_object() for font in pages[1]["/Resources"]["/Font"].values()]
    assert any("mjx-ncm" in str(font.get("/FontDescriptor", {}).get("/FontName")) for font in fonts)
    assert any(page.images for page in pages)


def test_no_picture_is_missing_although_the_site_loads_them_late(edition, pdf):
    pages = ((edition.html / f"{page.name}.html").read_text("utf-8") for page in edition.pages)
    pictures = len(re.findall(r'<img [^>]*class="[^"]*svm-picture', "".join(pages)))
    resources = (page["/Resources"].get("/XObject", {}) for page in pdf.pages)
    drawn = [each.get_object() for named in resources for each in named.values()]
    assert sum(each.get("/Width", 0) > 500 for each in drawn) == pictures > 50
