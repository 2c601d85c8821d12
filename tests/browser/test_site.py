"""Every built page, as a reader's browser shows it."""

import re
from functools import cache
from urllib.parse import unquote, urldefrag
from zipfile import ZipFile

import nbformat
import pytest

from tests.browser.accessibility import NO_TRANSITIONS, serious_faults
from tests.browser.formulas import misfits
from tools.edition import Edition
from tools.launch import download_path
from tools.notebooks import STORED_TYPES, code_cells, keep_outputs
from tools.paths import GENERATED, SITE

PAGES = [page.name for page in Edition().pages]
PHONE = {"width": 390, "height": 800}
each_page = pytest.mark.parametrize("name", [*PAGES, "genindex", "search"])

OPEN_DROPDOWNS = """
document.querySelectorAll('.toggle-hidden').forEach(box => box.classList.remove('toggle-hidden'))
"""
PROSE = """() => {
  const copy = document.querySelector('main').cloneNode(true);
  copy.querySelectorAll('mjx-container, pre, code, script, style').forEach(e => e.remove());
  return copy.textContent;
}"""
# The page may hide what overflows it, so ask each thing whether it sticks out of its scroller.
CUT_OFF = """() => [...document.querySelectorAll('article :is(mjx-container, table, img, pre, p)')]
  .filter(element => {
    if (element.getBoundingClientRect().right <= innerWidth + 1) return false;
    for (let box = element; box.tagName !== 'ARTICLE'; box = box.parentElement)
      if (getComputedStyle(box).overflowX === 'auto'
          && box.getBoundingClientRect().right <= innerWidth + 1) return false;
    return true;
  }).map(element => element.textContent.slice(0, 60))"""


def visit(page, address):
    page.add_init_script(NO_TRANSITIONS)
    page.goto(address)
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate(OPEN_DROPDOWNS)


@cache
def anchors(file):
    return set(re.findall(r'\bid="([^"]+)"', file.read_text(encoding="utf-8")))


def is_dead(link, site):
    if not link.startswith(site):
        return link.startswith("http://127.0.0.1")
    path, anchor = urldefrag(link.removeprefix(site))
    path, _, notebook = unquote(path).partition("?path=")
    if notebook and not (SITE / "lite" / "files" / notebook).is_file():
        return True
    return not (SITE / path).is_file() or bool(
        anchor and unquote(anchor) not in anchors(SITE / path)
    )


@pytest.fixture(scope="module")
def passed():
    return {}


@each_page
def test_page_is_whole_on_a_phone_and_accessible_in_both_themes(new_page, site, passed, name):
    page = new_page(viewport=PHONE)
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("response", lambda response: response.ok or faults.append(response.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    visit(page, f"{site}{name}.html")

    assert [url for url in requests if not url.startswith((site, "data:", "blob:"))] == []
    assert faults == []
    assert re.findall(r"\\[A-Za-z(\[]+|\$|:::|\{(?:eq|cite)\S*", page.evaluate(PROSE)) == []
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").all_text_contents() == []
    links = page.evaluate("[...document.querySelectorAll('a[href]')].map(a => a.href)")
    assert [link for link in links if is_dead(link, site)] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(CUT_OFF) == []
    undescribed = "article img:is(:not([alt]), [alt='']):not([role=img][aria-label] img)"
    assert page.locator(undescribed).count() == 0
    assert misfits(page, PHONE["width"]) == []
    assert serious_faults(page, passed=passed) == {}
    assert misfits(page, 360) == []

    page.emulate_media(color_scheme="dark")
    page.wait_for_function("document.documentElement.dataset.theme === 'dark'")
    assert misfits(page, 1280) == []
    assert serious_faults(page, passed=passed) == {}


def test_the_check_of_contrast_finds_one_faint_word_among_many(new_page):
    page = new_page()
    words = "<p>word</p>" * 9
    page.set_content(f'<main>{words}<div style="background:#333"><p>lost</p></div>{words}</main>')
    (faint,) = serious_faults(page, "main")["color-contrast"]
    assert "lost" in faint


def test_a_look_that_passed_on_one_page_hides_no_faint_token_on_the_next(new_page):
    page, passed = new_page(), {}

    def faults(colour):
        tokens = f'{"<span>word</span> " * 9}<span style="color:{colour}">lost</span>'
        page.set_content(f'<main class="highlight"><pre>{tokens * 3}</pre></main>')
        return serious_faults(page, "main", passed)

    assert faults("#000") == {}
    for _ in range(2):
        assert "lost" in faults("#ccc")["color-contrast"][0]


def test_the_root_of_the_site_leads_to_the_landing_page(new_page, site):
    page = new_page()
    page.goto(site)
    page.wait_for_url(f"{site}book/index.html")
    assert "Support Vector Machines" in page.title()


def test_a_chapter_offers_its_notebook_with_pictures_and_a_zip_of_all(new_page, site):
    page = new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{site}book/04-dual.html")

    def download(link):
        with page.expect_download() as started:
            link.click()
        return started.value

    chapter = download(page.get_by_role("link", name="This notebook"))
    assert chapter.suggested_filename == "04-dual.ipynb"
    text = chapter.path().read_text(encoding="utf-8")
    assert all(part in text for part in ('"image/png"', "b64decode", "<details>"))
    assert ":::" not in text
    from_the_theme = page.locator("a.btn-download-source-button").evaluate("a => a.href")
    assert from_the_theme == chapter.url

    wheel = download(page.get_by_role("link", name="The package"))
    with ZipFile(download(page.get_by_role("link", name="All notebooks")).path()) as archive:
        notebooks = [f"{each.stem}.ipynb" for each in Edition().notebooks]
        assert sorted(archive.namelist()) == sorted([*notebooks, wheel.suggested_filename])
        assert b'"image/png"' in archive.read("04-dual.ipynb")


@pytest.mark.parametrize("page", Edition().notebooks, ids=lambda page: page.stem)
def test_the_build_got_the_outputs_that_are_stored(site, page):
    """nbval checks the same outputs, on Colab's versions of the libraries."""
    built = nbformat.read(SITE / download_path(page), 4)
    keep_outputs(built, STORED_TYPES)
    stored = nbformat.read(GENERATED / f"{page.stem}.ipynb", 4)
    for ran, cell in zip(code_cells(built), code_cells(stored), strict=True):
        assert ran.outputs == cell.outputs, cell.source


def test_a_definition_leads_to_its_row_of_the_glossary(new_page, site):
    page = new_page()
    page.goto(f"{site}book/04-dual.html")
    page.get_by_role("link", name="Gram matrix", exact=True).click()
    assert page.locator("tr:target").inner_text().startswith("Gram matrix")


def test_every_released_page_keeps_its_address(site):
    released = """
        index preface 01-which-line 02-primal 03-lagrange 04-dual 05-gradient-ascent
        06-projected-ascent 07-soft-margin 08-kernels 09-choosing 10-own-data 11-convex-hulls
        12-smo 13-newton 14-regression playground appendices/mathematics appendices/notation
        appendices/derivation appendices/questions appendices/api appendices/references
        teaching/guide teaching/assignments teaching/exam
    """
    assert [name for name in released.split() if not (SITE / f"book/{name}.html").exists()] == []
