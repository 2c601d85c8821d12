"""Print the built decks, worksheets, notes and answers as PDF files, into _build/slides."""

import shutil

from playwright.sync_api import Page, sync_playwright

from tools.chromium import launch_chromium
from tools.edition import BookError, Edition
from tools.slides.site import PRIVATE, PUBLIC

# A PDF leaves this machine, so its links lead to the published site, or nowhere.
PUBLISH_LINKS = """([here, site]) => [...document.links].forEach(link => {
  if (!link.href.startsWith(here)) return;
  if (site) link.href = site + link.href.slice(here.length);
  else link.replaceWith(...link.childNodes);
})"""


def open_typeset(page: Page, address: str) -> None:
    """Open a deck or a sheet, and wait for its formulas and its moving figures."""
    page.goto(address)
    page.evaluate("MathJax.startup.promise.then(() => window.deckReady)")
    page.wait_for_function(
        "[...document.querySelectorAll('.moving')].every(each => each.querySelector('input'))"
    )


def printed(page: Page, paper: str = "A4") -> bytes:
    """The open page as a PDF. A deck has a size of its own, whatever the paper."""
    return page.pdf(format=paper, prefer_css_page_size=True, print_background=True, tagged=True)


def write_pdfs(edition: Edition) -> None:
    public, private, out = edition.html / PUBLIC, edition.html / PRIVATE, edition.build / "slides"
    files = dict.fromkeys(public.glob("[0-9]*.html"), out)
    if not files:
        raise BookError("The decks have not been built. Run `make book` first.")
    for pattern in ("*-notes.html", "*-answers.html"):
        files |= dict.fromkeys(private.glob(pattern), out / "instructor")
    shutil.rmtree(out, ignore_errors=True)
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for file, folder in files.items():
            open_typeset(page, file.as_uri())
            page.evaluate(PUBLISH_LINKS, [f"{edition.html.as_uri()}/", edition.site])
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{file.stem}.pdf").write_bytes(printed(page))
    print(f"Wrote {len(files)} files to {out}.")


if __name__ == "__main__":
    write_pdfs(Edition())
