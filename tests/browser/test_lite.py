"""From a page of the book into a notebook that runs in the browser."""

import nbformat
import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect

from tests.browser.conftest import patient_context
from tests.browser.pyodide_mirror import build_mirror, use_mirror
from tools.paths import GENERATED


@pytest.fixture(scope="module")
def tab(browser, site, tmp_path_factory):
    """The tab that the playground's button opens. It serves both tests, being slow to load."""
    with patient_context(browser, viewport={"width": 1300, "height": 1400}) as context:
        use_mirror(context, site, build_mirror(tmp_path_factory.mktemp("pyodide")))
        page = context.new_page()
        page.goto(f"{site}book/playground.html")
        with page.expect_popup() as popup:
            page.get_by_role("link", name="In your browser").click()
        expect(popup.value.get_by_text("Python (Pyodide) |")).to_be_visible()
        yield popup.value


def run_menu(tab, item):
    tab.get_by_role("menuitem", name="Run", exact=True).click()
    tab.locator(f".lm-Menu [data-command='runmenu:{item}']").click()


def test_the_first_cell_installs_a_package_whose_labs_answer_and_whose_fits_are_proved(tab):
    """These share one test because Python is slow to start."""
    run_menu(tab, "run-all")
    lab = tab.locator(".svm-lab").first
    expect(lab).to_contain_text("(0 at C)")
    lab.get_by_role("slider").first.press("Home")
    expect(lab).not_to_contain_text("(0 at C)")
    expect(lab).to_contain_text("proved optimal")

    first = tab.locator(".jp-CodeCell").first
    expect(first.locator(".jp-InputPrompt")).to_have_text("[1]:")
    first.locator(".cm-content").click()
    first.locator(".cm-content").fill(
        "from svm_lesson import datasets, fit, kernels; "
        "line = fit(*datasets.diagonal()); "
        "curve = fit(*datasets.clouds(3000), C=1, kernel=kernels.RBF()); "
        "print(round(line.margin, 4), line.certificate.optimal, curve.certificate.optimal)"
    )
    tab.keyboard.press("Control+Enter")
    expect(first.locator(".jp-OutputArea")).to_have_text("0.1816 True True")


def test_with_no_extension_a_solution_is_folded_and_opens_with_its_formulas(tab):
    # Python's download never ends, which spares this notebook its start.
    tab.context.route(f"{PYODIDE_CDN_URL}/**", lambda route: None)
    tab.locator(".jp-DirListing-item", has_text="04-dual.ipynb").dblclick()
    # The notebook draws only the cells that are near the selected one.
    tab.locator(".jp-Notebook h1", has_text="The dual").click()
    cells = nbformat.read(GENERATED / "04-dual.ipynb", as_version=4).cells
    for _ in range(next(i for i, cell in enumerate(cells) if "<b>Solution" in cell.source)):
        tab.keyboard.press("ArrowDown")
    solution = tab.locator("details", has_text="Solution").first
    formula = solution.locator("mjx-container").first
    expect(formula).to_be_attached()
    expect(formula).to_be_hidden()
    solution.locator("summary").click()
    expect(formula).to_be_visible()
