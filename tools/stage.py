"""Write the edition out for Jupyter Book, which so never sees what is dropped or held back."""

import copy
import re
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode

from svm_lesson.course.exam.page import filled_in
from tools import glossary
from tools.edition import Edition, Page
from tools.markup import LINK
from tools.page_exercises import mark_answer_cells
from tools.paths import ROOT
from tools.references import References, resolve
from tools.slides import plan


def settings(edition: Edition, launch_bars: dict[str, str]) -> dict[str, str]:
    """The text of Jupyter Book's two files of settings, by name."""
    config = copy.deepcopy(edition.config)
    sphinx = config["sphinx"]
    sphinx["local_extensions"] = dict.fromkeys(sphinx["local_extensions"], str(ROOT))
    dropped = [page for page in edition.sources.values() if not page.included]
    sphinx["config"]["dropped_equations"] = [label for page in dropped for label in page.equations]
    sphinx["config"]["launch_bars"] = launch_bars
    sphinx["config"]["glossary_terms"] = glossary.terms(edition)
    return {"_config.yml": yaml.safe_dump(config), "_toc.yml": yaml.safe_dump(edition.toc)}


def pages(edition: Edition, ran: dict[Page, NotebookNode]) -> dict[str, str]:
    """The text of each page's file, by name. A page that has run is a notebook."""
    files = {}
    for page in edition.pages:
        if page in ran:
            files[f"{page.name}.ipynb"] = nbformat.writes(_for_the_site(ran[page], page, edition))
        else:
            text = page.text
            if page.name == plan.PAGE:
                text = text.replace(plan.PLACEHOLDER, plan.table(edition))
            elif page.name == "book/teaching/exam":
                text = filled_in(text, [other.label for other in edition.pages if other.number])
            files[f"{page.name}.md"] = _relinked(resolve(text, page, edition), page, edition)
    return files


def changed(files: dict[str, str], folder: Path) -> list[str]:
    """The names of the files that `folder` lacks, or has with another text."""
    return [
        name
        for name, text in files.items()
        if not (folder / name).exists() or (folder / name).read_text(encoding="utf-8") != text
    ]


def write(files: dict[str, str], folder: Path) -> None:
    """Write only what has changed, since Sphinx goes by the time of a file."""
    for name in changed(files, folder):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(files[name], encoding="utf-8")


def _for_the_site(notebook: NotebookNode, page: Page, edition: Edition) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    mark_answer_cells(notebook, page)
    for number, cell in enumerate(notebook.cells):
        cell.id = str(number)
        tags = cell.metadata.setdefault("tags", [])
        if cell.cell_type == "markdown":
            cell.source = _relinked(cell.source, page, edition)
        elif "setup" in tags:
            tags.append("remove-cell")
        elif re.search(r"^check\(", cell.source, re.MULTILINE):
            tags.append("remove-output")  # The page shows a verdict once the reader asks for one.
    return notebook


def _relinked(text: str, page: Page, edition: Edition) -> str:
    def relink(link: re.Match[str]) -> str:
        suffix = ".ipynb" if References(page, edition).linked(link).is_jupytext else ".md"
        return f"[{link['words']}]({link['path']}{suffix}{link['fragment'] or ''})"

    return LINK.sub(relink, text)
