"""The labs on the site. One page, with one Python, serves nearly all of these tests."""

import json
from itertools import product

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svm_lesson import labs
from svm_lesson.labs.live.lab import DATA, TOOL
from svm_lesson.labs.live.link import read_link
from svm_lesson.labs.live.page import page_html
from tests.browser.conftest import patient_context
from tests.browser.gestures import DESKTOP, PHONES, assert_in_view_together, centre, drag
from tests.browser.twins import (
    assert_same,
    drag_into_the_other_class,
    number,
    on_screen,
    step_every_control,
)
from tools.paths import NOTEBOOKS, SITE

PYTHON = "**/python/*"
EXAMPLE = "lab=playground&data=XOR&kernel=RBF&C=5&points=1,1,1;-1,1,-1;0.5,-1,-1;-1,-1,1&v=1"
WITH_LABS = [
    path.stem
    for path in NOTEBOOKS
    if any("lab" in cell.metadata.get("tags", []) for cell in nbformat.read(path, 4).cells)
]
each_lab = pytest.mark.parametrize("name", labs.__all__)

REPLACE = """html => {
    for (const lab of document.querySelectorAll("svm-lab")) lab.leaveAddress();
    document.querySelector("svm-lab").parentNode.innerHTML = html;
    // After a change of the window's size the sidebar slides, and would move the lab as we aim.
    for (const motion of document.getAnimations()) if (motion.transitionProperty) motion.finish();
    document.querySelector("svm-lab").scrollIntoView({ behavior: "instant" });
}"""
CAPTIONS = """async (card, settings) => {
    const captions = [];
    for (const setting of JSON.parse(settings)) {
        for (const [name, position] of Object.entries(setting)) {
            card.elements[name].value = position;
            card.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
        }
        while (card.ariaBusy === "true") {
            if (card.querySelector(".svm-problem").textContent) throw JSON.stringify(setting);
            await new Promise((done) => setTimeout(done));
        }
        captions.push(card.querySelector(".svm-caption").textContent);
    }
    return captions;
}"""


@pytest.fixture(scope="module")
def first_visit(browser, site):
    """The playground, opened from a link and moved while Python could not be downloaded."""
    options = {"has_touch": True, "permissions": ["clipboard-read", "clipboard-write"]}
    with patient_context(browser, viewport=DESKTOP, **options) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.route(PYTHON, lambda route: route.abort())
        page.goto(f"{site}book/playground.html#{EXAMPLE}")
        card = page.locator(".svm-lab")
        expect(card.get_by_text("failed")).to_be_in_viewport()
        expect(card.locator(".svm-panel:visible")).to_have_count(0)
        card.get_by_role("slider", name="C").press("Home")
        page.unroute(PYTHON)
        card.get_by_role("button", name="Try again").click()
        expect(card.get_by_role("progressbar")).to_be_in_viewport()
        expect(card).to_have_attribute("aria-busy", "false")
        yield page, number(card, "support vectors").text_content()
        assert errors == []


@pytest.fixture
def page(first_visit):
    first_visit[0].set_viewport_size(DESKTOP)
    return first_visit[0]


def open_labs(page, *names):
    """New labs in the place of the page's own, each with its twin."""
    page.evaluate(REPLACE, "".join(map(page_html, names)))
    cards = page.locator(".svm-lab")
    return [(cards.nth(i), getattr(labs, name)()) for i, name in enumerate(names)]


def follow(page, link):
    page.evaluate(
        """link => new Promise((done) => {
            history.replaceState(null, "", "#");
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = link;
        })""",
        link,
    )


def test_a_link_and_a_first_move_outlast_a_failed_download(first_visit):
    assert first_visit[1] == "4 (4 at C)"


def test_python_is_asked_for_at_the_first_move_and_not_by_a_scroll_or_a_tab(new_page, site):
    page, asked = new_page(viewport=PHONES[0], has_touch=True), []
    page.route(PYTHON, lambda route: asked.append(route.abort()))
    page.goto(f"{site}book/playground.html")
    card, board = page.locator(".svm-lab"), page.get_by_role("application")
    assert_same(card, labs.playground())
    board.focus()
    page.keyboard.press("Tab")
    board.evaluate("board => board.scrollIntoView({ block: 'center', behavior: 'instant' })")
    empty = centre(board) + (100, 60)
    top = page.evaluate("scrollY")
    drag(page, empty, empty - (0, 120), finger=True)
    page.wait_for_function(f"scrollY > {top + 50}")
    assert asked == []
    board.press("n")
    expect(card.get_by_role("button", name="Try again")).to_be_in_viewport()
    assert asked


@each_lab
def test_every_control_gives_the_packages_numbers_in_sight_of_the_plot(page, name):
    page.set_viewport_size(PHONES[0])
    ((card, twin),) = open_labs(page, name)
    step_every_control(card, twin)
    assert_in_view_together(card)
    page.set_viewport_size(PHONES[1])
    assert_in_view_together(card, plots=slice(1))


@pytest.mark.parametrize("name", [name for name in labs.__all__ if name != "kernel_lab"])
def test_the_pages_python_answers_with_every_choice_and_at_the_ends_of_the_sliders(page, name):
    ((card, twin),) = open_labs(page, name)
    lists = [key for key in (DATA, "kernel", "clip", "momentum") if key in twin.controls]
    sliders = [key for key in twin.controls if key not in (*lists, TOOL)]
    settings = [
        dict(zip(lists, choices, strict=True))
        | {key: end * (len(twin.controls[key].values) - 1) for key in sliders}
        for *choices, end in product(*(range(len(twin.controls[k].values)) for k in lists), (0, 1))
    ]
    captions = card.evaluate(CAPTIONS, json.dumps(settings))
    assert [caption for caption in captions if not caption.endswith((".", "?"))] == []


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_a_point_is_dragged_without_scrolling_or_moving_another_lab(page, finger):
    page.set_viewport_size(PHONES[0] if finger else DESKTOP)
    first, second = open_labs(page, "playground", "playground")
    top = page.evaluate("scrollY")
    drag_into_the_other_class(*first, finger)
    assert page.evaluate("scrollY") == top
    step_every_control(*second)
    expect(number(first[0], "mistakes")).to_have_text("1 of 20")


def test_a_tap_or_a_key_adds_a_point_and_a_swipe_does_not(page):
    page.set_viewport_size(PHONES[0])
    ((card, twin),) = open_labs(page, "playground")
    card.get_by_role("radio", name="add +1").check()
    place, top = on_screen(card, twin, twin.board.X[0]), page.evaluate("scrollY")
    page.touchscreen.tap(*place)
    expect(number(card, "mistakes")).to_contain_text("of 21")
    drag(page, place, place - (0, 90), finger=True)
    page.wait_for_function(f"scrollY > {top + 30}")
    card.get_by_role("application").press("Enter")
    expect(card.get_by_text("on point 21, of class +1")).to_be_attached()
    expect(number(card, "mistakes")).to_contain_text("of 22")


def test_the_address_follows_and_the_copied_link_brings_the_state_back(page):
    follow(page, "what-you-see")
    ((card, twin),) = open_labs(page, "playground")
    entries = page.evaluate("history.length")
    drag_into_the_other_class(card, twin, finger=False)
    card.get_by_role("combobox", name="kernel").select_option("RBF")
    page.wait_for_function("location.hash.includes('kernel=RBF')")
    card.get_by_role("slider", name="C").press("End")
    card.get_by_role("button", name="Copy link").click()
    expect(card.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("history.length") == entries
    address = page.evaluate("navigator.clipboard.readText()")
    assert address == page.evaluate("location.href")
    assert "&C=inf&" in address

    link = address.partition("#")[2]
    read_link(link, "playground", twin)
    twin.answer([])
    assert_same(card, twin)
    follow(page, "what-you-see")
    card.get_by_role("combobox", name="data set").select_option("rings")
    follow(page, link)
    assert_same(card, twin)
    expect(card.get_by_role("combobox", name="data set")).to_have_value("0")
    expect(card.locator(".svm-board")).to_be_in_viewport()


def test_a_section_opened_just_after_a_move_keeps_its_address(page):
    ((card, _),) = open_labs(page, "playground")
    address = card.evaluate(
        """async card => {
            const pause = (ms) => new Promise((done) => setTimeout(done, ms));
            card.elements.C.dispatchEvent(new Event("input", { bubbles: true }));
            while (card.ariaBusy === "true") await pause(0);
            history.replaceState(null, "", "#what-you-see");
            dispatchEvent(new Event("hashchange"));
            await pause(450);
            return location.hash;
        }"""
    )
    assert address == "#what-you-see"


def test_a_damaged_link_names_its_fault_as_text_and_leaves_the_usual_start(page):
    ((card, twin),) = open_labs(page, "playground")
    follow(page, "lab=playground&data=XOR&kernel=<u>x</u>&v=1")
    expect(card.get_by_role("alert")).to_contain_text("It sets kernel to “<u>x</u>”")
    assert_same(card, twin)
    assert card.locator("u").count() == 0


@pytest.mark.parametrize(("size", "theme"), [(PHONES[0], "light"), (DESKTOP, "dark")])
def test_axe_finds_nothing_in_a_running_lab(page, size, theme):
    page.set_viewport_size(size)
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
    ((card, _),) = open_labs(page, "playground")
    card.get_by_role("application").press("n")
    expect(card.get_by_text("on point 0")).to_be_visible()
    results = Axe().run(page, context="svm-lab")
    assert results.violations_count == 0, results.generate_report()


def assert_still(page):
    card = page.locator(".svm-lab")
    expect(card.locator(".svm-panel:visible")).to_have_count(2)
    expect(card.locator(".svm-value", has_text="two clouds")).to_be_visible()
    expect(card.locator(":is(input, select, button):visible")).to_have_count(0)


def test_on_paper_a_lab_is_a_still_picture(page):
    open_labs(page, "playground")
    page.emulate_media(media="print")
    assert_still(page)
    page.emulate_media(media="screen")


@pytest.mark.parametrize("scripts", [False, True], ids=["no scripts", "from a file"])
def test_where_a_lab_cannot_run_it_is_a_still_picture_that_says_so(new_page, site, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto(f"{SITE.as_uri() + '/' if scripts else site}book/playground.html")
    assert_still(page)
    expect(page.get_by_text("This is a still picture")).to_be_visible()


@pytest.mark.parametrize("stem", WITH_LABS)
def test_the_published_page_has_its_lab_and_no_widget(site, stem):
    html = (SITE / "book" / f"{stem}.html").read_text(encoding="utf-8")
    assert html.count("<svm-lab ") == 1
    assert "run the notebook from the top" not in html
    assert "jupyter.widget" not in html
    assert "jupyter-widgets" not in html
