"""Answering exercises in the page. The tests share one tab, so that Python starts seldom."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.cards import Card
from tests.browser.conftest import SUB_PATH, patient_context
from tests.exercises.printed import IN_CHAPTERS, MY_SVM_ALONE, in_the_page
from tools.paths import SITE

CHAPTER = "book/06-projected-ascent.html"
SOLUTIONS = {printed.name: printed.solution for printed in IN_CHAPTERS}
PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}

EXERCISES_ALONE = """document.addEventListener("readystatechange", () => {
  const exercises = document.querySelector("#exercises");
  exercises.parentNode.replaceChildren(exercises);
  exercises.querySelectorAll(".solution, .math").forEach(part => part.remove());
  exercises.style.marginTop = "5000px";
}, {once: true})"""

# The worker's own handler, with its replies kept from the page.
RUN_IN_THE_WORKER = """cells => {
  const [post, replies] = [self.postMessage, []];
  self.postMessage = reply => replies.push(reply.error ?? JSON.parse(reply.text));
  for (const cell of cells)
    self.onmessage({data: {name: "svm_lesson.exercises.page:run", text: JSON.stringify(cell)}});
  self.postMessage = post;
  return replies;
}"""


def key(name):
    return f"svm-lesson:{SUB_PATH}:answer:{name}"


def store(page, name, **record):
    """Store an answer as another tab would."""
    page.evaluate(
        "([key, text]) => { localStorage[key] = text; dispatchEvent(new Event('storage')) }",
        [key(name), json.dumps({"format": 1, **record})],
    )


def exercises():
    return json.loads((SITE / "python" / "exercises.json").read_bytes())


def open_chapter(context, site, chapter=CHAPTER):
    page = context.new_page()
    # The text and its typesetting are most of the cost of a chapter, and are tested elsewhere.
    page.add_init_script(EXERCISES_ALONE)
    page.route(re.compile("mathjax", re.IGNORECASE), lambda route: route.fulfill(body=""))
    page.goto(site + chapter)
    return page


@pytest.fixture(scope="module")
def requests():
    return []


@pytest.fixture(scope="module")
def page(browser, site, requests):
    context = patient_context(browser, viewport=DESKTOP, reduced_motion="reduce")
    context.on("request", lambda request: requests.append(request.url))
    yield open_chapter(context, site)
    context.close()


def test_python_waits_until_it_is_needed_and_a_bad_download_can_be_tried_again(
    page, site, requests
):
    assert [url for url in requests if re.search("/python/|/card-", url)] == []
    card = Card(page, "project")
    assert [url for url in requests if url.endswith(".gzip")] == []

    numpy, held = "**/*numpy.zip.gzip", []
    page.clock.install()
    page.route(numpy, lambda route: held.append(route))
    card.write(SOLUTIONS["project"])
    page.keyboard.press("Control+Enter")
    page.wait_for_function("document.querySelector('.svm-answer progress')?.value > 0.6")
    assert card.all.get_by_role("progressbar").evaluate("bar => bar.value") < 0.8
    page.clock.fast_forward(31_000)
    expect(card.all).to_contain_text("The download of Python failed")

    page.unroute(numpy)
    cut_short = next(SITE.glob("python/*numpy.zip.gzip")).read_bytes()[:9999]
    page.route(numpy, lambda route: route.fulfill(body=cut_short), times=1)
    with page.expect_response(numpy):
        card.button("Try again").click()
    expect(card.all).to_contain_text("The download of Python failed")

    card.button("Try again").click()
    expect(card.verdict).to_have_text("✓ Right.")
    assert [url for url in requests if not url.startswith((site, "blob:", "data:"))] == []
    assert [url for url in requests if "contourpy" in url] == []


def test_every_starter_and_solution_gets_its_verdict_in_the_browsers_python(page):
    assert Card(page, "project").check(SOLUTIONS["project"]) == "✓ Right."
    cells, outcomes = zip(*in_the_page(exercises()), strict=True)
    reports = page.workers[-1].evaluate(RUN_IN_THE_WORKER, list(cells))
    assert len(reports) == 2 * len(exercises()) > 100
    for cell, outcome, report in zip(cells, outcomes, reports, strict=True):
        assert report["outcome"] == outcome, (cell["name"], report)


def test_output_is_text_and_runaway_code_gets_an_error(page):
    card = Card(page, "project-by-hand")
    assert "line 2:\n    1 / 0" in card.check("print('<img src=x>')\n1 / 0")
    expect(card.all.locator("pre")).to_have_text("<img src=x>")
    assert "RecursionError" in card.check("def f(): f()\nf()")
    assert "out of memory" in card.check("a = []\nwhile True: a.append(np.empty(10**7))")
    assert "exit() ended" in card.check("exit()")


def test_an_endless_loop_is_stopped_and_the_next_check_works(page):
    card = Card(page, "project")
    card.write("while True: pass")
    page.keyboard.press("Shift+Enter")
    card.button("Stop").press("Enter")
    expect(card.verdict).to_contain_text("Stopped")
    expect(card.editor).to_have_text("while True: pass")
    expect(card.button("Check")).to_be_focused()
    assert card.check(SOLUTIONS["project"]) == "✓ Right."


def test_a_verdict_below_the_screen_is_brought_into_view(page):
    card = Card(page, "project")
    card.write(SOLUTIONS["project"] + "\n")
    card.editor.evaluate("editor => editor.scrollIntoView({ block: 'end' })")
    expect(card.button("Check")).not_to_be_in_viewport()
    page.keyboard.press("Control+Enter")
    expect(card.verdict).to_have_text("✓ Right.")
    expect(card.verdict).to_be_in_viewport(ratio=0.9)


def test_your_svm_is_built_from_the_saved_parts_and_downloaded(page):
    parts = [entry["name"] for entry in exercises() if entry["part"]]
    for name in parts[2:8]:
        store(page, name, code=SOLUTIONS[name], passed=SOLUTIONS[name])
    store(page, "rescale", code=SOLUTIONS["rescale"])
    card = Card(page, "my-svm")
    assert card.check(MY_SVM_ALONE).startswith("Not finished yet")
    missing, stale = card.all.locator("[data-part=used] li").all()
    expect(missing).to_have_text(re.compile("my_margin.*not written yet"))
    assert missing.get_by_role("link").get_attribute("href").endswith("which-line.html#ex-margin")
    expect(stale).to_have_text(re.compile("my_rescale.*has not passed"))

    store(page, "margin", code=SOLUTIONS["margin"], passed=SOLUTIONS["margin"])
    assert card.check(MY_SVM_ALONE) == "✓ Right."
    expect(card.all).to_contain_text("8 of 9 parts done")
    with page.expect_download() as download:
        card.button("Download your SVM").click()
    exec(download.value.path().read_text("utf-8"), names := {"__name__": "__main__"})
    assert download.value.suggested_filename == "my_svm.py" and "try_my_svm" in names


def test_the_keyboard_passes_through_an_editor_and_can_leave_it(page):
    card = Card(page, "weight-error")
    card.button("Check").focus()
    page.keyboard.press("Shift+Tab")
    expect(card.editor).to_be_focused()
    page.keyboard.press("Tab")
    expect(card.button("Check")).to_be_focused()
    card.write("a")
    for press in ("/", "Tab", "Shift+ArrowLeft", "Escape", "Tab"):
        page.keyboard.press(press)
    expect(card.button("Check")).to_be_focused()
    assert card.editor.text_content() == "    a/"


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_cards_fit_and_are_accessible(page, size, theme):
    Card(page, "first-step").check("# Why?\nprint('a' * 300, 1.5, True)\n1 / 0")
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    page.wait_for_function(f"document.documentElement.dataset.theme === '{theme}'")
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    found = Axe().run(page, context=".svm-answer, .svm-done")
    assert found.violations_count == 0, found.generate_report()


def test_paper_and_a_page_without_scripts_show_the_starter(page, new_page, site):
    starter = ".tag_answer-project .cell_input"
    card = Card(page, "project")
    expect(page.locator(starter)).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(starter)).to_be_visible()
    expect(card.all).to_be_hidden()
    page.emulate_media(media="screen")

    plain = new_page(java_script_enabled=False)
    plain.goto((SITE / "book" / "10-own-data.html").as_uri())
    expect(plain.locator(".tag_answer .cell_input").first).to_be_visible()
    note = plain.locator("p", has_text="This exercise needs")
    assert "scikit-learn" in note.inner_text()
    assert note.locator("a").get_attribute("href").endswith("?path=10-own-data.ipynb")


def test_answers_reach_another_tab_and_survive_a_reset_and_a_reload(page, site):
    first = Card(page, "project")
    first.check(SOLUTIONS["project"])
    tab = open_chapter(page.context, site)
    progress = tab.locator(".bd-docs-nav a.current .svm-done")
    done = int(re.search(r", (\d) of 6 exercises done", progress.text_content())[1])
    second = Card(tab, "project")
    expect(second.all).to_contain_text("✓ Done")

    first.editor.press("ControlOrMeta+End")
    page.keyboard.type("# Mine")
    expect(second.editor).to_contain_text("# Mine")
    expect(second.all).not_to_contain_text("✓ Done")
    expect(progress).to_contain_text(f"{done - 1} of 6")

    second.button("Reset").dblclick()
    expect(first.editor).to_contain_text("return ...")
    tab.reload()
    Card(tab, "project").button("Undo reset").click()
    expect(second.editor).to_contain_text("# Mine")
    tab.close()


def test_check_works_when_an_answer_cannot_be_stored(page):
    card = Card(page, "project")
    store(page, "project", format=2, text="From a later edition")
    assert card.check(SOLUTIONS["project"]) == "✓ Right."
    assert "later edition" in page.evaluate("key => localStorage[key]", key("project"))

    page.evaluate("Object.defineProperty(window, 'localStorage', {get() { throw Error() }}); 0")
    card = Card(page, "raw-units")
    assert card.check(SOLUTIONS["raw-units"]) == "✓ Right."
    expect(card.all.get_by_role("alert")).to_contain_text("not saving")


def test_python_that_breaks_down_says_so(page):
    assert "Python broke down" in Card(page, "project").check("import os\nos._exit(0)")
