"""A page as a notebook: read from its source, run, and given the outputs of another copy."""

from datetime import datetime
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode

from tools.edition import BookError, Edition, Page
from tools.launch import setup_source
from tools.markup import BOX
from tools.pacing import with_times
from tools.references import resolve

# Pictures would swamp the history, so a committed notebook has only these forms of an output.
STORED_TYPES = ("text/plain", "text/markdown")
HELD_BACK = "*The solutions of this chapter have not been released yet.*"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def read(page: Page, edition: Edition) -> NotebookNode:
    """The page as this edition has it: cells of MyST, and a set-up cell before the first code."""
    notebook = jupytext.reads(with_times(page.text), "md:myst")
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = resolve(cell.source, page, edition)
            if page.is_chapter and page not in edition.solved:
                cell.source = _without_solutions(cell.source)
    if code := code_cells(notebook):
        source = setup_source(notebook, edition.repository)
        setup = nbformat.v4.new_code_cell(source, metadata={"tags": ["setup"]})
        notebook.cells.insert(notebook.cells.index(code[0]), setup)
    return notebook


def _without_solutions(text: str) -> str:
    text = BOX.sub(lambda box: "" if box["kind"] == "solution" else box[0], text)
    return text.replace("## Exercises\n", f"## Exercises\n\n{HELD_BACK}\n").strip()


def run_page(notebook: NotebookNode, page: Page, edition: Edition) -> list[float]:
    """Like `run`, with an error that names the source."""
    try:
        return run(notebook, edition.root / "book")
    except (CellExecutionError, CellTimeoutError) as error:
        raise BookError(f"A cell of {page.name}.md failed.\n{error}") from error


def run(notebook: NotebookNode, folder: Path) -> list[float]:
    """Run the notebook in place, and return the seconds that each code cell took."""
    if not code_cells(notebook):
        return []
    resources = {"metadata": {"path": folder}}
    client = NotebookClient(
        notebook,
        resources=resources,
        coalesce_streams=True,
        store_widget_state=False,
        timeout=300,
        shutdown_kernel="immediate",  # To free every object in turn takes half a second.
    )
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    clocks = [cell.metadata.pop("execution") for cell in code_cells(notebook)]
    return [
        (
            datetime.fromisoformat(clock["iopub.status.idle"])
            - datetime.fromisoformat(clock["iopub.status.busy"])
        ).total_seconds()
        for clock in clocks
    ]


def keep_outputs(notebook: NotebookNode, kinds: tuple[str, ...]) -> None:
    """Drop every form of an output but these MIME types."""
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if "data" in output:
                output.data = {k: v for k, v in output.data.items() if k in kinds}
                output.metadata = {k: v for k, v in output.metadata.items() if k in kinds}


def same_code(one: NotebookNode, other: NotebookNode) -> bool:
    """Whether the two have the same code after their set-up cells."""
    first, second = ([cell.source for cell in code_cells(each)[1:]] for each in (one, other))
    return first == second


def copy_outputs(source: NotebookNode, target: NotebookNode) -> None:
    for ran, cell in zip(code_cells(source), code_cells(target), strict=True):
        cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
