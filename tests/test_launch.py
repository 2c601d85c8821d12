"""The buttons under a page's title, and the addresses in a notebook."""

import re

import nbformat
import pytest

from tests.editions import GITHUB, edition_in
from tools.build import launch_bars
from tools.notebooks import code_cells
from tools.refresh import stored_path, to_store

DUAL = "book/04-dual"


def buttons(edition, name=DUAL):
    found = re.findall(r'<a href="([^"]+)"[^>]*>([^<]+)', launch_bars(edition)[name])
    return {label: link for link, label in found}


def store(edition, name=DUAL):
    page = edition.sources[name]
    nbformat.write(notebook := to_store(page, edition), stored_path(page, edition))
    return notebook


@pytest.mark.parametrize("url", ['""', "https://example.org/OWNER/NAME"])
def test_colab_and_binder_are_hidden_without_a_github_address(tmp_path, url):
    links = buttons(edition_in(tmp_path, url=url))
    assert list(links) == ["In your browser", "This notebook", "All notebooks", "The package"]
    assert links["In your browser"] == "../lite/lab/index.html?path=04-dual.ipynb"


def test_a_page_with_no_code_leads_to_the_playground_on_the_site(tmp_path):
    links = buttons(edition_in(tmp_path), "book/preface")
    assert list(links) == ["The playground", "All notebooks", "The package"]
    assert links["The playground"] == "../book/playground.html"


def test_one_address_reaches_both_buttons_the_setup_cell_and_the_links(tmp_path):
    edition = edition_in(tmp_path, url=f"{GITHUB}.git")
    notebook, links, path = store(edition), buttons(edition), "book/notebooks/04-dual.ipynb"
    assert links["Colab"].endswith(f".google.com/github/OWNER/NAME/blob/main/{path}")
    assert links["Binder"].endswith(f"/v2/gh/OWNER/NAME/main?urlpath=lab/tree/{path}")
    assert f'else "git+{GITHUB}"' in code_cells(notebook)[0].source
    assert "(https://owner.github.io/NAME/book/04-dual.html)" in notebook.cells[0].source
    assert "[Chapter 3](https://owner.github.io/NAME/book/03-lagrange.html)" in str(notebook)


def test_in_the_browser_only_a_chapter_that_calls_the_qp_solver_asks_for_it(tmp_path):
    edition = edition_in(tmp_path)
    for name, extras in (("01-which-line", "figures,labs"), ("02-primal", "figures,labs,qp")):
        assert f"svm-lesson[{extras}]" in code_cells(store(edition, f"book/{name}"))[0].source


def test_a_site_elsewhere_is_linked_by_its_own_address(tmp_path):
    edition = edition_in(tmp_path, url=GITHUB, baseurl="https://example.org/svm")
    assert "(https://example.org/svm/book/04-dual.html)" in store(edition).cells[0].source


@pytest.mark.slow
def test_no_button_opens_a_committed_notebook_whose_solutions_are_now_held_back(tmp_path):
    released = store(edition_in(tmp_path, url=GITHUB))
    edition = edition_in(tmp_path, url=GITHUB, solutions="none")
    nbformat.write(released, stored_path(edition.sources[DUAL], edition))
    assert not {"Colab", "Binder"} & set(buttons(edition))
    store(edition)
    assert {"Colab", "Binder"} <= set(buttons(edition))
