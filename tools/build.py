"""Build the site into _build/html, treating warnings as errors.

Without PATHS, every page runs and the site is built afresh. With them, only those pages run, and
the other pages, the search index, the zip and the wheel stay as they were. A path may also be a
class of book/slides.
"""

import filecmp
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import nbformat
from nbformat import NotebookNode

from tools import npm, search, stage
from tools.downloads import write_chapters, write_side_by_side, write_wheel_and_zip
from tools.edition import BookError, Edition, Page
from tools.launch import download_path, launch_bar
from tools.lite import build_lite
from tools.mathjax import copy_mathjax
from tools.notebooks import copy_outputs, read, run_page, same_code
from tools.page_exercises import write_catalogue
from tools.page_python import write_python
from tools.pdf_link import withdraw_pdf
from tools.refresh import is_in_step, stored_path
from tools.slides.site import PUBLIC, write_slides

MOST_KERNELS = 4
# By default, Python searches Sphinx's many nodes for garbage again and again.
JUPYTER_BOOK = "import gc, jupyter_book.cli.main as cli; gc.set_threshold(200_000); cli.main()"


def build(edition: Edition, only: list[Page] | None = None) -> None:
    """Build the edition's site. If `only` lists pages, do no more than it takes to show them."""
    withdraw_pdf(edition)
    staged, lite = edition.build / "edition", edition.html / "lite"
    settings = stage.settings(edition, launch_bars(edition))
    ran = _with_outputs(edition, only)
    pages = stage.pages(edition, ran)

    # Sphinx keeps what it built before: old numbers, and pages that are now dropped.
    if only is None or stage.changed(settings, staged):
        for stale in (edition.html, staged, edition.build / ".doctrees", edition.build / PUBLIC):
            shutil.rmtree(stale, ignore_errors=True)
    stage.write(settings | pages, staged)

    # Sphinx keeps one core busy, and the other parts of the site need nothing of its output.
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(_write_python, edition)]
        if (edition.html / PUBLIC).exists():
            copy_mathjax(edition.html / PUBLIC / "assets" / "mathjax")
        else:
            jobs.append(pool.submit(write_slides, edition))
        if not (had_lite := lite.exists()):
            jobs.append(pool.submit(_write_lite, edition, ran, lite))

        _run_sphinx(edition, staged)
        if not (edition.html / search.FOLDER).exists():
            jobs.append(pool.submit(search.write_index, edition))
        # Sphinx has put its own input where the download of each page that it wrote belongs.
        written = {
            page: notebook
            for page, notebook in ran.items()
            if filecmp.cmp(staged / f"{page.name}.ipynb", edition.html / download_path(page))
        }
        write_chapters(edition, written)
        if had_lite:
            write_side_by_side(edition, written, lite / "files")
        for job in jobs:
            job.result()


def _run_sphinx(edition: Edition, staged: Path) -> None:
    book = edition.root / "book"
    shutil.copy2(book / "references.bib", staged / "book")
    shutil.copytree(book / "_static", staged / "book" / "_static", dirs_exist_ok=True)
    npm.bundle("bundle", staged / "book" / "_static" / "svm")
    copy_mathjax(staged / "book" / "_static" / "mathjax")

    options = ["--path-output", str(edition.root), "-W", "--keep-going", "--quiet"]
    command = [sys.executable, "-c", JUPYTER_BOOK, "build", str(staged), *options]
    if subprocess.run(command).returncode:
        raise BookError("Jupyter Book found the faults above. Mend them in book/, not in _build/.")


def _write_python(edition: Edition) -> None:
    write_python(edition)
    write_catalogue(edition)


def _write_lite(edition: Edition, ran: dict[Page, NotebookNode], lite: Path) -> None:
    with TemporaryDirectory() as notebooks:
        write_side_by_side(edition, ran, Path(notebooks))
        build_lite(lite, Path(notebooks), write_wheel_and_zip(edition, ran))


def launch_bars(edition: Edition) -> dict[str, str]:
    """The buttons of each page, by name. A page with no code to run offers the playground."""
    # Colab and Binder open the committed notebook, whose solutions may since be held back.
    stale = [
        page
        for page in edition.notebooks
        if page.is_chapter and page not in edition.solved and not is_in_step(page, edition)
    ]
    if edition.github and stale:
        click.echo("Held-back chapters get Colab and Binder buttons once you run `make refresh`.")
    bars = {}
    for page in edition.pages:
        runs = page.has_notebook and "{code-cell}" in page.text
        target = page if runs else edition.sources["book/playground"]
        bars[page.name] = launch_bar(page, target, "" if target in stale else edition.github)
    return bars


def _with_outputs(edition: Edition, only: list[Page] | None) -> dict[Page, NotebookNode]:
    """The notebook of each page that has cells, run now or given its outputs of an earlier run."""

    def with_outputs(page: Page) -> NotebookNode:
        notebook = read(page, edition)
        if only is not None and page not in only:
            for path in (
                edition.build / "edition" / f"{page.name}.ipynb",
                stored_path(page, edition),
            ):
                if path.exists() and same_code(earlier := nbformat.read(path, 4), notebook):
                    copy_outputs(earlier, notebook)
                    return notebook
        run_page(notebook, page, edition)
        return notebook

    # The late chapters take longest. Started last, one of them would leave a core idle.
    pages = [page for page in reversed(edition.pages) if page.is_jupytext]
    # The extra kernel works while another is being waited for.
    with ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, MOST_KERNELS)) as pool:
        return dict(zip(pages, pool.map(with_outputs, pages), strict=True))


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    # Pages and classes run side by side, so BLAS gets no threads of its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    edition = Edition()
    decks = [path for path in paths if path.resolve().parent.name == "slides"]
    pages = [edition.page_at(path) for path in paths if path not in decks]
    if pages or not decks:
        build(edition, pages or None)
    if decks:
        write_slides(edition, decks)


if __name__ == "__main__":
    main()
