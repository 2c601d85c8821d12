"""Every moving figure, moved in a real browser."""

import json
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_lesson.labs.moving import every_figure
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene, written
from tests.browser.conftest import patient_context
from tests.browser.gestures import DESKTOP, GUTTER, PHONES, assert_in_view_together, centre, drag
from tools.paths import CHAPTERS

FIGURES = {name: cache(make) for name, make in every_figure().items()}
EXAMPLE = "which_line.turn_the_line"
WHITE = "rgb(255, 255, 255)"

each_figure = pytest.mark.parametrize("name", FIGURES)

SHOWN = """figure => {
    const texts = (selector) => [...figure.querySelectorAll(selector)].map((e) => e.textContent);
    const sliders = [...figure.querySelectorAll("input")];
    return {
        places: sliders.map((slider) => slider.valueAsNumber),
        spoken: sliders.map((slider) => slider.getAttribute("aria-valuetext")),
        settings: texts(".svm-value"),
        names: texts("dt"),
        numbers: texts("dd"),
        lamps: texts(".svm-lamps b"),
        caption: texts(".svm-caption")[0],
        outlines: [...figure.querySelectorAll(".svm-drawing path")].map((e) => e.getAttribute("d")),
    };
}"""
# Keys are slow to send, so the tests show that they work, and this visits every value.
SWEEP = f"""(figure, k) => {{
    const slider = figure.querySelectorAll("input")[k];
    return JSON.stringify(Array.from({{ length: Number(slider.max) + 1 }}, (_, place) => {{
        slider.value = place;
        slider.dispatchEvent(new Event("input"));
        return [({SHOWN})(figure), figure.querySelector(".svm-drawing").innerHTML];
    }}));
}}"""
TEXT_SIZES = """texts => texts.map((text) => {
    const { a, b } = text.getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
})"""


@pytest.fixture(scope="module")
def page(browser):
    with patient_context(browser, has_touch=True) as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def page_without_scripts(browser):
    with browser.new_context(java_script_enabled=False) as context:
        yield context.new_page()


def show(page, *figures):
    page.set_content(
        f'<!doctype html><body style="margin: 0 {GUTTER}px 900px">'
        + "".join(f.html for f in figures)
    )
    return page.locator("svm-figure")


def bring_to_life(page, figure, size=DESKTOP):
    page.set_viewport_size(size)
    card = show(page, figure)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_function("document.querySelector('.svm-readout').style.minHeight")
    return card


def assert_shows(card, figure, places):
    assert_is_state(card.evaluate(SHOWN), figure, places)


def assert_is_state(shown, figure, places):
    scene = figure.scene(*(s.values[i] for s, i in zip(figure.sliders, places, strict=True)))
    settings = [s.names[i] for s, i in zip(figure.sliders, places, strict=True)]
    assert shown["places"] == places
    assert shown["settings"] == shown["spoken"] == settings
    assert shown["names"] == list(scene.numbers)
    assert shown["numbers"] == [written(number) for number in scene.numbers.values()]
    assert shown["lamps"] == ["✓" if on else "✕" for on in scene.lamps.values()]
    assert shown["caption"] == scene.caption
    drawing = "".join(scene.drawing())
    assert shown["outlines"] == [piece.split('"')[0] for piece in drawing.split(' d="')[1:]]


@each_figure
def test_the_keyboard_works_every_slider_and_every_value_shows_the_packages_numbers(page, name):
    figure = FIGURES[name]()
    card = bring_to_life(page, figure)
    places = [slider.start for slider in figure.sliders]
    assert_shows(card, figure, places)
    for _ in range(card.locator(".svm-handle").count()):
        page.keyboard.press("Tab")
    for k, slider in enumerate(figure.sliders):
        for key in ["Tab", "Tab", "End", "Home", "ArrowRight"]:
            page.keyboard.press(key)
        places[k] = 1
        assert_shows(card, figure, places)
        expect(card.get_by_role("slider", name=slider.name, exact=True)).to_be_focused()
        record = json.loads(card.evaluate(SWEEP, k))
        for place, (shown, _) in zip(range(len(slider.values)), record, strict=True):
            places[k] = place
            assert_is_state(shown, figure, places)
        drawings = {drawing for _, drawing in record}
        assert len(drawings) > 1, f"{slider.name} moves nothing"


@each_figure
def test_on_a_phone_a_finger_moves_every_slider_in_sight_of_the_plot_and_the_numbers(page, name):
    figure = FIGURES[name]()
    places = [slider.start for slider in figure.sliders]
    card = bring_to_life(page, figure, PHONES[0])
    for k, slider in enumerate(card.get_by_role("slider").all()):
        box = slider.bounding_box()
        for x, place in ((2, 0), (box["width"] - 2, len(figure.sliders[k].values) - 1)):
            page.touchscreen.tap(box["x"] + x, box["y"] + 15)
            places[k] = place
            assert_shows(card, figure, places)
            assert_in_view_together(card)
    assert min(card.locator("text").evaluate_all(TEXT_SIZES), default=11) >= 11
    page.set_viewport_size(PHONES[1])
    assert_in_view_together(card)


def handle_on_screen(card, figure, places):
    scene = figure.scene(*(s.values[i] for s, i in zip(figure.sliders, places, strict=True)))
    k = next(k for k, panel in enumerate(scene.panels) if panel.handle_at is not None)
    box = card.locator(".svm-panel").nth(k).bounding_box()
    return (box["x"], box["y"]) + scene.panels[k].handle_at * (box["width"], box["height"])


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("landing.push_a_point", [60]),
        ("dual.climb_the_dual", [10, 0]),
        ("primal.shrink_w", [8, 4]),
        ("soft_margin.move_the_outlier", [5, 2]),  # C moves no point, and so stays as it is.
    ],
)
def test_a_handle_follows_the_mouse_even_on_a_scaled_slide(page, name, places):
    page.goto("about:blank")  # Chromium cannot capture the mouse in a document that was rewritten.
    figure = FIGURES[name]()
    card = bring_to_life(page, figure)
    card.evaluate("card => card.style.transform = 'scale(0.7)'")
    start = handle_on_screen(card, figure, [slider.start for slider in figure.sliders])
    np.testing.assert_allclose(centre(card.locator(".svm-handle")), start, atol=0.5)
    # The hand takes hold off centre, and the handle does not jump to it.
    drag(page, start + 8, handle_on_screen(card, figure, places) + 8)
    page.mouse.move(*start)
    assert_shows(card, figure, places)


def test_the_front_pages_point_obeys_a_finger_and_the_keys_without_python(new_page, site):
    page, figure = new_page(viewport=PHONES[0], has_touch=True), FIGURES["landing.push_a_point"]()
    page.goto(f"{site}book/index.html")
    card, handle = page.locator("svm-figure"), page.locator(".svm-handle")
    expect(handle).to_have_css("cursor", "grab")
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    drag(page, centre(handle), handle_on_screen(card, figure, [70]), finger=True)
    assert_shows(card, figure, [70])
    assert page.evaluate("scrollY") == 0
    for key, place in (("ArrowLeft", 71), ("ArrowDown", 72), ("ArrowUp", 71), ("ArrowRight", 70)):
        handle.press(key)
        assert_shows(card, figure, [place])

    elsewhere = centre(handle) + (90, 60)
    drag(page, elsewhere, elsewhere - (0, 120), finger=True)
    page.wait_for_function("scrollY > 50")
    assert_shows(card, figure, [70])
    assert [url for url in requests if "python" in url] == []


@each_figure
def test_a_figure_adds_less_than_300_kb(name):
    assert len(FIGURES[name]().html.encode()) < 300_000


@each_figure
def test_without_scripts_there_is_a_still_picture_and_no_dead_slider(page_without_scripts, name):
    figure = FIGURES[name]()
    card = show(page_without_scripts, figure)
    first = figure.scene(*(slider.values[slider.start] for slider in figure.sliders))
    widths = card.locator("img").evaluate_all("images => images.map((i) => i.naturalWidth)")
    assert len(widths) == len(first.panels)
    assert all(widths)
    assert card.locator("dd").all_text_contents() == [written(n) for n in first.numbers.values()]
    assert card.locator("input, button").count() == 0


def test_a_figure_follows_the_theme_but_prints_light_and_still(new_page):
    page = new_page()
    card = bring_to_life(page, FIGURES[EXAMPLE]())
    expect(card).to_have_css("background-color", WHITE)
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    expect(card).not_to_have_css("background-color", WHITE)
    page.emulate_media(media="print")
    expect(card).to_have_css("background-color", WHITE)
    expect(card.locator(".svm-panel")).to_be_visible()
    expect(card.locator("input:visible, button:visible")).to_have_count(0)


def test_play_runs_to_the_end_and_leaves_other_figures_alone(new_page):
    page, figure = new_page(), FIGURES[EXAMPLE]()
    page.clock.install()
    cards = show(page, figure, figure)
    angle, scale = figure.sliders
    play = cards.last.get_by_role("button", name=f"Play: {scale.name}")
    play.click()
    page.clock.run_for(6000)
    expect(cards.last.get_by_role("slider").last).to_have_value(str(len(scale.values) - 1))
    expect(play).to_have_attribute("aria-pressed", "false")
    assert_shows(cards.last, figure, [angle.start, len(scale.values) - 1])
    assert_shows(cards.first, figure, [angle.start, scale.start])


def test_text_stays_text(page):
    words = '<u>"a" & b</u></script>'

    def scene(_):
        panel = Panel((0, 1), (0, 1), (words, words), title=words)
        panel.dots((0.5, 0.5), label=words)
        panel.text((0.5, 0.5), words)
        return Scene([panel], {words: words}, {words: True}, words)

    figure = MovingFigure(words, words, [Slider(words, [words, "other"])], scene)
    card = bring_to_life(page, figure)
    assert_shows(card, figure, [0])
    assert card.locator("u").count() == 0


@pytest.fixture(scope="module")
def bare_page(browser):
    """A figure needs no file but its page. test_site.py loads the others."""
    with patient_context(browser) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["*/_static/*"]})
        yield page


@pytest.mark.parametrize("stem", ["index", *(path.stem for path in CHAPTERS)])
def test_the_published_page_has_a_figure_that_moves(bare_page, site, stem):
    bare_page.goto(f"{site}book/{stem}.html")
    bare_page.wait_for_function("document.querySelector('svm-figure input')")
    record = json.loads(bare_page.eval_on_selector("svm-figure", SWEEP, 0))
    assert record[0][1] != record[-1][1]
