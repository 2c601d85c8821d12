"""Every lab, driven in a real JupyterLab."""

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svm_lesson import labs
from tests.browser.conftest import patient_context
from tests.browser.twins import (
    assert_same,
    drag_into_the_other_class,
    number,
    on_screen,
    step_every_control,
)
from tools.jupyterlab import command, jupyterlab, run_again

WINDOW = {"width": 1100, "height": 1400}
WHITE = "rgb(255, 255, 255)"
HOW_TO_WAKE = "run the notebook from the top down to this cell"


@pytest.fixture(scope="module")
def tab(browser):
    """One tab serves all the tests, since loading JupyterLab is the slow part."""
    with patient_context(browser, viewport=WINDOW, has_touch=True) as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def server():
    with jupyterlab() as running:
        yield running


@pytest.fixture(scope="module")
def saved(page, server):
    """A notebook in which a lab was run, and which was saved and closed, and its kernel ended."""
    expect(server.run(page, code_of("smo_lab")).locator(".svm-lab")).to_be_visible()
    command(page, "docmanager:save")
    name = page.evaluate(
        """async () => {
            const notebook = jupyterapp.shell.currentWidget;
            await notebook.sessionContext.shutdown();
            notebook.dispose();
            return notebook.context.path;
        }"""
    )
    return (server.folder / name).rename(server.folder / "saved.ipynb")


@pytest.fixture(scope="module")
def page(tab, server):
    """The tab, with a notebook open."""
    server.run(tab, "")
    return tab


def code_of(name):
    return f"from svm_lesson import labs\nlabs.{name}()"


def open_lab(page, name):
    """The lab in JupyterLab, and a twin of it here that says what it should show."""
    # A mark on the cell's old lab keeps it from being taken for the new one.
    page.locator(".svm-lab").evaluate_all("labs => labs.forEach((lab) => lab.dataset.old = '')")
    card = run_again(page, code_of(name)).locator(".svm-lab:not([data-old])")
    twin = getattr(labs, name)()
    assert_same(card, twin)
    return card, twin


@pytest.mark.parametrize("name", labs.__all__)
def test_every_control_gives_the_right_numbers_in_one_plot(page, name):
    step_every_control(*open_lab(page, name))
    expect(page.locator(".svm-note:visible")).to_have_count(0)


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_the_boundary_answers_while_a_point_is_dragged(page, finger):
    drag_into_the_other_class(*open_lab(page, "playground"), finger)


def test_the_keyboard_alone_moves_and_relabels_points(page):
    card, twin = open_lab(page, "soft_margin_lab")
    card.get_by_role("radio", name="drag").focus()
    keys = ["n", "Enter", *["ArrowDown", "ArrowLeft"] * 14, " "]
    for key in ["Tab", "Tab", *keys]:
        page.keyboard.press(key)
    before = twin.shown.numbers["primal value"]
    twin.answer({"type": "key", "key": key} for key in keys)
    assert twin.shown.numbers["primal value"] > before + 0.1
    assert_same(card, twin)
    expect(card.get_by_text("on point 0, of class +1")).to_be_visible()
    for key in [*["Shift+Tab"] * 2, *["ArrowRight"] * 3, "Tab", "Tab", "n", "Enter"]:
        page.keyboard.press(key)
    expect(card.get_by_text("on point 0, of class −1")).to_be_visible()


def test_the_playgrounds_tools_and_its_states_without_an_answer(page):
    card, twin = open_lab(page, "playground")
    X, y, caption = twin.board.X, twin.board.y, card.locator(".svm-caption")

    def use(tool, places, press=page.mouse.click):
        card.get_by_role("radio", name=tool).check()
        for place in places:
            press(*on_screen(card, twin, place))

    intruder = X[y < 0].mean(axis=0)
    use("add +1", [intruder], page.touchscreen.tap)
    expect(number(card, "mistakes")).to_have_text("1 of 21")
    card.get_by_role("slider").first.press("End")
    expect(caption).to_contain_text("The classes overlap")
    use("relabel", [intruder])
    expect(number(card, "mistakes")).to_have_text("0 of 21")
    use("remove", X[np.flatnonzero(y > 0)])
    expect(caption).to_contain_text("A boundary needs two classes")
    card.get_by_role("button", name="put the points back").click()
    expect(number(card, "mistakes")).to_have_text("0 of 20")


def test_the_button_takes_the_next_pair_and_moves_the_slider(page):
    card, _ = open_lab(page, "smo_lab")
    card.get_by_role("button", name="next pair").dblclick()
    expect(number(card, "pairs taken")).to_have_text("3")
    expect(card.get_by_role("slider", name="pairs")).to_have_value("3")


def test_a_flood_of_moves_costs_two_answers_and_ends_at_the_last(page):
    card, _ = open_lab(page, "smo_lab")
    card.get_by_role("slider", name="pairs").evaluate(
        """slider => {
            const readout = slider.form.querySelector(".svm-readout");
            window.answers = 0;
            new MutationObserver(() => window.answers++).observe(readout, { childList: true });
            for (const position of [9, 8, 7, 6, 5, 4, 3, 2]) {
                slider.value = position;
                slider.dispatchEvent(new Event("input", { bubbles: true }));
            }
        }"""
    )
    expect(number(card, "pairs taken")).to_have_text("2")
    assert page.evaluate("window.answers") == 2


def test_axe_finds_nothing_in_a_lab(page):
    open_lab(page, "playground")
    results = Axe().run(page, context=".svm-lab")
    assert results.violations_count == 0, results.generate_report()


def test_a_moving_figure_works_in_jupyterlab_and_follows_its_theme(page):
    code = "from svm_lesson.labs.moving import which_line\nwhich_line.turn_the_line()"
    card = run_again(page, code).locator("svm-figure")
    for _ in range(5):
        card.get_by_role("slider").first.press("ArrowUp")
    expect(card.locator("dd").nth(3)).to_have_text("0.1816")
    expect(card).to_have_css("background-color", WHITE)
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(card).not_to_have_css("background-color", WHITE)


def test_a_lab_whose_kernel_was_restarted_says_how_to_wake_it(page):
    card, _ = open_lab(page, "line_lab")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    card.get_by_role("slider").first.press("Home")
    expect(card.get_by_role("alert")).to_contain_text(HOW_TO_WAKE)


def assert_still(output):
    expect(output.get_by_text(HOW_TO_WAKE)).to_be_visible()
    assert "model not found" not in output.inner_text()
    expect(output.locator("img:visible")).to_have_count(2)
    assert output.locator("img").first.evaluate("image => image.naturalWidth")


def test_a_notebook_from_elsewhere_opens_with_a_still_picture(server, tab, saved):
    # Jupyter trusts only what it saved itself, and strips the styles from any other notebook.
    sent = nbformat.read(saved, 4)
    sent.metadata.title = "Changed elsewhere"
    nbformat.write(sent, server.folder / "sent.ipynb")
    output = server.open(tab, "sent")
    assert_still(output)
    expect(output.locator("style")).to_have_count(0)


def test_a_saved_notebook_reopens_with_a_still_picture_that_can_be_woken(server, tab, saved):
    output = server.open(tab, saved.stem)
    expect(output.get_by_text("model not found")).to_be_attached()  # JupyterLab has given up.
    assert_still(output)
    card = run_again(tab).locator(".svm-lab")
    card.get_by_role("button", name="next pair").click()
    expect(number(card, "pairs taken")).to_have_text("2")
    expect(output.locator(".svm-note")).to_be_hidden()
