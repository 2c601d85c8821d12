"""A lab's card in a browser, held against a twin of the lab here that says what it should show."""

from playwright.sync_api import expect

from svm_lesson.labs.live.lab import TOOL
from svm_lesson.labs.player import Choice
from svm_lesson.labs.scene import written
from tests.browser.gestures import drag

SHOWN = """card => {
    const texts = (selector) => [...card.querySelectorAll(selector)].map((e) => e.textContent);
    return [texts("dd"), texts(".svm-caption")[0], texts(".svm-panel").length];
}"""


def assert_same(card, twin):
    card.page.wait_for_function("card => card.ariaBusy === 'false'", arg=card.element_handle())
    numbers = [written(number) for number in twin.shown.numbers.values()]
    assert card.evaluate(SHOWN) == [numbers, twin.shown.caption, len(twin.shown.panels)]


def on_screen(card, twin, place):
    box = card.locator(".svm-board").bounding_box()
    return (box["x"], box["y"]) + twin.board.pointer_at(place) * (box["width"], box["height"])


def number(card, name):
    return card.locator("dl > div", has_text=name).locator("dd")


def step_every_control(card, twin):
    for keyword, control in twin.controls.items():
        if keyword == TOOL:
            continue
        field = card.locator(f'[name="{keyword}"]')
        if keyword in twin.frame()["unused"]:
            expect(field).to_be_disabled()
            continue
        step = -1 if control.start > len(control.values) / 2 else 1
        position = control.start + step
        if isinstance(control, Choice):
            field.select_option(label=control.names[position])
        else:
            field.press("ArrowUp" if step > 0 else "ArrowDown")
            expect(field).to_have_attribute("aria-valuetext", control.names[position])
        twin.answer([{"type": "set", "control": keyword, "position": position}])
        assert_same(card, twin)


def drag_into_the_other_class(card, twin, finger):
    """On the playground's first points, which the boundary must answer before they are let go."""
    X, y = twin.board.X, twin.board.y

    def while_held():
        expect(card.get_by_text("▼")).to_be_visible()
        expect(number(card, "mistakes")).to_have_text("1 of 20")

    start, end = (on_screen(card, twin, place) for place in (X[0], X[y < 0].mean(axis=0)))
    drag(card.page, start, end, finger, before_letting_go=while_held)
    expect(card.get_by_text("▼")).to_have_count(0)
    expect(number(card, "mistakes")).to_have_text("1 of 20")
