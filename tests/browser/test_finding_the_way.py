"""Search, the drawers and the folded boxes, as a reader uses them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults

PHONE = {"width": 390, "height": 800}
FIRST_RESULTS = {
    "KKT": ("03-lagrange", "KKT conditions"),
    "bias": ("01-which-line", "bias"),
    "slack": ("02-primal", "slack"),
    "Slack  variables": ("07-soft-margin", "slack variable"),
    "dual": ("03-lagrange", "dual function"),
    "gram matrix": ("04-dual", "Gram matrix"),
}


def search(page, query):
    page.locator(".svm-search input").fill(query)
    expect(page.locator(".svm-search [role=status]")).to_contain_text(f"for “{query}”")
    return page.locator(".svm-search li")


def test_a_term_leads_first_to_the_section_that_defines_it(new_page, site):
    page, tab = new_page(), new_page(java_script_enabled=False)
    page.goto(f"{site}search.html")
    for query, (chapter, term) in FIRST_RESULTS.items():
        results = search(page, query)
        address = results.first.get_by_role("link").evaluate("link => link.href")
        assert address.startswith(f"{site}book/{chapter}.html?")
        assert results.first.locator("mark").count() > 0
        assert re.findall(r"\\|\$", "".join(results.all_inner_texts())) == []
        tab.goto(address)
        assert term in tab.locator("section:target strong").all_inner_texts()


def test_the_reference_comes_first_only_for_its_own_names(new_page, site):
    page = new_page()
    page.goto(f"{site}search.html")
    assert "API" in search(page, "SVCCV").first.locator("small").inner_text()
    results = search(page, "multiplier")
    assert [name for name in results.locator("small").all_inner_texts() if "API" in name] == []
    page.get_by_role("button", name="More results").click()
    expect(results).to_have_count(20)
    expect(results.nth(10).get_by_role("link")).to_be_focused()
    assert search(page, "xylophone").count() == 0
    assert search(page, "nystrom").count() > 0
    assert search(page, '<img src="qqqq">').count() == 0
    assert page.locator(".svm-search img").count() == 0


@pytest.mark.parametrize(("width", "theme"), [(390, "dark"), (1280, "light")])
def test_a_search_by_keyboard_ends_at_the_marked_word(new_page, site, width, theme):
    page = new_page(viewport={**PHONE, "width": width}, color_scheme=theme)
    page.goto(f"{site}book/preface.html")
    page.keyboard.press("Control+k")
    page.keyboard.type("KKT\n")
    link = page.locator(".svm-search li a").first
    expect(link).to_contain_text("KKT")
    assert serious_faults(page, ".svm-search") == {}
    link.press("Enter")
    expect(page.locator("section:target > h2 .highlighted")).to_be_in_viewport()


def test_on_a_phone_the_drawer_closes_and_a_title_opens_its_own_box(new_page, site):
    page = new_page(viewport=PHONE, has_touch=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{site}book/01-which-line.html")
    page.locator(".secondary-toggle").tap()
    page.locator("dialog[open]").get_by_role("link", name="Exercises").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#exercises > h2")).to_be_in_viewport()

    opened = page.locator(".dropdown.admonition:not(.toggle-hidden)")
    page.locator(".hint > .admonition-title").first.tap()
    title = page.locator(".solution > .admonition-title").first
    title.tap()
    expect(opened).to_have_count(2)
    expect(opened.last).to_contain_text("Solution to Exercise 1.1")
    title.get_by_role("button").press("Enter")
    expect(opened).to_have_count(1)
    assert errors == []
