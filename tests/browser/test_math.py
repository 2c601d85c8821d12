"""MathJax as the site configures it. test_site.py holds every formula of the book to its width."""

import unicodedata

import pytest
from playwright.sync_api import expect

from tests.browser.formulas import misfits
from tools.paths import SITE

MATRIX = r"\begin{pmatrix}" + "&".join(["1000"] * 12) + r"\end{pmatrix}"
FORMULAS = {
    "terms": " + ".join([r"w \cdot \sum_i \varphi(x_i - x_j)"] * 3),
    "pair": r"L = \max(0, a + b - C), \qquad H = \min(C, a + b + c + d)",
    "problem": r"""\begin{aligned} \text{maximise} \quad & a + b + c + d + e + f + g + h + i \\
        \text{subject to} \quad & a \ge 0 \end{aligned}""",
    "rare": r"\mathfrak{g} + \mathscr{L} + \cancel{x} + \boldsymbol{\theta} + \text{é}",
    "matrix": MATRIX,
}


@pytest.fixture(scope="module")
def from_a_file(browser, site, tmp_path_factory):
    """A phone's page of those formulas, hidden at first, and the requests that failed or left."""
    static = (SITE / "_static").as_uri()
    sheets = ("styles/pydata-sphinx-theme.css", "book.css")
    file = tmp_path_factory.mktemp("math") / "page.html"
    file.write_text(
        '<!DOCTYPE html><meta charset="utf-8">'
        + "".join(f'<link rel="stylesheet" href="{static}/{sheet}">' for sheet in sheets)
        + f'<script defer src="{static}/mathjax/mathjax.js"></script><main hidden>'
        + "".join(
            rf'<div class="math" id="{id_}">\[{tex}\]</div>' for id_, tex in FORMULAS.items()
        ),
        encoding="utf-8",
    )
    page, faults = browser.new_page(viewport={"width": 320, "height": 800}), []
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request))
    page.on("requestfailed", lambda request: faults.append(request))
    page.on("console", lambda message: faults.append(message.text))
    page.goto(file.as_uri())
    page.evaluate("MathJax.startup.promise")
    page.evaluate("document.querySelector('main').hidden = false")
    yield page, misfits(page, 320), faults
    page.close()


def lines(page, selector):
    texts = page.locator(selector).all_text_contents()
    return ["".join(unicodedata.normalize("NFKC", text).split()) for text in texts]


def test_rare_letters_and_commands_are_typeset_from_a_file_with_no_network(from_a_file):
    page, _, faults = from_a_file
    assert lines(page, "#rare mjx-math") == ["g+L+x+θ+é"]
    assert faults == []


def test_a_box_that_is_opened_later_breaks_between_terms_and_stacks_its_columns(from_a_file):
    page, _, _ = from_a_file
    assert [line[:2] for line in lines(page, "#terms mjx-linebox")] == ["w⋅", "+w"]
    assert [line[:2] for line in lines(page, "#pair mjx-linebox")] == ["L=", "H="]
    rows = lines(page, "#problem mjx-mtr")
    assert rows == ["maximise", "a+b+c+d+e+f+g+h+i", "subjectto", "a≥0"]


def test_only_a_wide_matrix_scrolls_and_it_says_so_and_answers_the_keyboard(from_a_file):
    page, found, _ = from_a_file
    assert found == [f"({'1000' * 12}) scrolls"]
    notice = "box => getComputedStyle(box, '::after').content"
    assert "Scroll sideways" in page.locator("#matrix").evaluate(notice)
    assert page.locator("#pair").evaluate(notice) == "none"
    page.keyboard.press("Tab")
    expect(page.locator("#matrix mjx-container")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")


def test_a_link_lands_on_its_target_after_typesetting(new_page, site):
    page = new_page(viewport={"width": 390, "height": 800})
    # As in Safari, the browser does not make up for what moves above the target.
    style = "<style>* { overflow-anchor: none; scroll-behavior: auto !important }</style>"
    chapter = (SITE / "book" / "12-smo.html").read_text(encoding="utf-8")
    page.route(
        "**/12-smo.html",
        lambda route: route.fulfill(body=chapter + style, content_type="text/html"),
    )
    late = []
    page.route("**/mathjax/core.js", lambda route: late.append(route))
    with page.expect_request("**/mathjax/core.js"):
        page.goto(f"{site}book/12-smo.html#equation-gap-terms", wait_until="domcontentloaded")
    page.wait_for_function("scrollY > 0")
    page.evaluate("scrollBy(0, 1)")  # Or Chromium itself would follow the target while it loads.
    late[0].continue_()
    page.evaluate("MathJax.startup.promise")
    assert 0 <= page.locator("#equation-gap-terms").bounding_box()["y"] < 200
