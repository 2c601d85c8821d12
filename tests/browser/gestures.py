"""A reader's hand and screen, for the tests of moving figures and labs."""

import time

import numpy as np

DESKTOP = {"width": 1280, "height": 800}
PHONES = [{"width": 390, "height": 800}, {"width": 360, "height": 640}]
# What the site takes from a phone's screen: a margin on each side, and a bar across the top.
GUTTER, BAR = 16, 56

# For each plot, the height from the top of it, the controls or the numbers to the bottom of all.
SPANS = """card => [...card.querySelectorAll(".svm-panel")].map((plot) => {
    const parts = [plot, ...card.querySelectorAll(".svm-controls, .svm-numbers, .svm-lamps")];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    return Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
})"""


def assert_in_view_together(card, plots=slice(None)):
    """Each plot fits on the screen with all the controls, the numbers and the lamps."""
    screen = card.page.viewport_size
    assert max(card.evaluate(SPANS)[plots]) <= screen["height"] - BAR
    assert card.page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def centre(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def drag(page, start, end, finger=False, before_letting_go=lambda: None):
    """Drag with the mouse, or with the touch events that a phone would send."""
    path = np.linspace(start, end, 4)[1:].tolist()
    if finger:
        devtools = page.context.new_cdp_session(page)

        def touch(kind, *places):
            touches = [{"x": x, "y": y} for x, y in places]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        touch("touchStart", start)
        for place in path:
            touch("touchMove", place)
        before_letting_go()
        # A finger that lifts while it moves flings the page, which scrolls on into the next test.
        time.sleep(0.1)
        touch("touchEnd")
    else:
        page.mouse.move(*start)
        page.mouse.down()
        for place in path:
            page.mouse.move(*place)
        before_letting_go()
        page.mouse.up()
