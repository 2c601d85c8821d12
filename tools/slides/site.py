"""Write the decks and the worksheets into the site: the public ones, and the instructor's."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from svm_lesson.course.templating import html_templates
from tools import npm
from tools.edition import BookError, Edition
from tools.mathjax import copy_mathjax
from tools.slides import plan
from tools.slides.cache import fill_in
from tools.slides.markup import Renderer
from tools.slides.source import Deck, Passage, paths

PUBLIC, PRIVATE = "slides", "book/teaching/slides"
PUBLIC_ZIP, PRIVATE_ZIP = "svm-lesson-slides.zip", "svm-lesson-slides-with-notes.zip"
TEMPLATES = html_templates("tools.slides")


def write_slides(edition: Edition, only: list[Path] | None = None) -> None:
    """Write every class, or only those with these sources. The zips then stay as they were."""
    everything = plan.every_class(edition)
    stems = {path.stem for path in (paths(edition) if only is None else only)}
    wanted = [deck for deck in everything if deck.page.stem in stems]
    if only and (missing := stems - {deck.page.stem for deck in wanted}):
        raise BookError(
            f"{min(missing)}.md is not a class of this edition. Its name must start with a "
            "number, and a chapter of its `:reading:` must be in _toc.yml."
        )
    fill_in(wanted)
    decks, listed = ([plan.in_edition(deck) for deck in each] for each in (wanted, everything))

    assets = edition.html / PUBLIC / "assets"
    npm.bundle("slides", assets)
    copy_mathjax(assets / "mathjax")
    folders = [PUBLIC, PRIVATE] if edition.sources[plan.PAGE].included else [PUBLIC]
    for name in folders:
        folder, private, site = edition.html / name, name == PRIVATE, "../" * len(name.split("/"))
        folder.mkdir(parents=True, exist_ok=True)
        shared = f"{site}{PUBLIC}/" if private else ""
        for file, text in _pages(edition, decks, listed, private, site, shared).items():
            (folder / file).write_text(text, encoding="utf-8")
        if only is None:
            # A zip travels without the book, so its links need the site's full address.
            pages = _pages(edition, decks, listed, private, edition.site or None, None)
            _write_zip(folder / (PRIVATE_ZIP if private else PUBLIC_ZIP), pages, assets)


def _pages(
    edition: Edition,
    decks: list[Deck],
    listed: list[Deck],
    private: bool,
    site: str | None,
    shared: str | None,
) -> dict[str, str]:
    """One folder's pages, by name. `shared` leads to the folder with `assets`; a zip has None."""
    common = {
        "book": edition.config["title"],
        "private": private,
        "site": site,
        "assets": f"{shared or ''}assets",
        "zip": shared is not None and (PRIVATE_ZIP if private else PUBLIC_ZIP),
        "reading": lambda deck: Passage(plan.reading(deck), 1),
        "renderer": lambda deck: Renderer(deck.page, edition, site),
    }
    pages = {"index.html": TEMPLATES.get_template("index.html").render(common, decks=listed)}
    for deck in decks:
        kinds = {"": "deck"} | ({"-notes": "notes"} if private else {})
        if deck.questions:
            kinds |= {"-worksheet": "worksheet"} | ({"-answers": "answers"} if private else {})
        for ending, kind in kinds.items():
            template = TEMPLATES.get_template(f"{kind}.html")
            text = template.render(common, deck=deck, show=Renderer(deck.page, edition, site))
            pages[f"{deck.page.stem}{ending}.html"] = text
    return pages


def _write_zip(path: Path, pages: dict[str, str], assets: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in pages.items():
            archive.writestr(f"{path.stem}/{name}", text)
        for file in sorted(assets.rglob("*")):
            archive.write(file, f"{path.stem}/{file.relative_to(assets.parent).as_posix()}")
