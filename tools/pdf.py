"""Print the built site as one PDF, with a table of contents and every solution open."""

import io
import posixpath
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from tools.chromium import launch_chromium
from tools.edition import Edition

NOT_PRINTED = ".svm-launch, .headerlink, .toctree-wrapper, .tag_hide-input > details"
NUMBER_THE_CONTENTS = """pages => document.querySelectorAll('.svm-contents a').forEach(
  link => link.dataset.page = pages[link.getAttribute('href').slice(1)])"""


def read(page: str, edition: Edition) -> BeautifulSoup:
    return BeautifulSoup((edition.html / f"{page}.html").read_text(encoding="utf-8"), "html.parser")


def one(within: Tag, selector: str) -> Tag:
    return within.select(selector)[0]


def anchor(page: str, fragment: str = "") -> str:
    """A name that stays unique once all the pages are one document."""
    return f"{page.replace('/', '-')}--{fragment}"


def printable(page: str, edition: Edition) -> Tag:
    """The page's article, with its dropdowns open and its links leading within the PDF."""
    article = one(read(page, edition), "article.bd-article")
    for needless in article.select(NOT_PRINTED):
        needless.decompose()
    for dropdown in article.select(".dropdown"):
        dropdown["class"] = " ".join(set(dropdown.get_attribute_list("class")) - {"dropdown"})
    for element in article.select("[id]:not(svg *, svg)"):
        element["id"] = anchor(page, str(element["id"]))
    for link in article.select("a[href]"):
        target = urlsplit(str(link["href"]))
        if not target.scheme:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), target.path))
            other = path.removesuffix(".html") if target.path else page
            if other in edition.sources:
                link["href"] = f"#{anchor(other, target.fragment)}"
            else:
                link.unwrap()
    for picture in article.select("img[loading]"):
        del picture["loading"]
        picture["src"] = ((edition.html / page).parent / str(picture["src"])).as_uri()
    article["id"] = anchor(page)
    return article


def contents(landing: BeautifulSoup, edition: Edition) -> str:
    """The sidebar's parts and chapters, as a list whose page numbers are still to come."""
    pages = (page.name for page in edition.pages[1:])
    entries = [
        f'<a href="#{anchor(next(pages))}">{entry.get_text()}</a>'
        if entry.name == "a"
        else f"<p>{entry.get_text()}</p>"
        for entry in landing.select(".bd-docs-nav .caption, .bd-docs-nav .caption + ul > li > a")
    ]
    return f'<article class="svm-contents"><h1>Contents</h1>{"".join(entries)}</article>'


def whole_book(edition: Edition) -> str:
    landing, *rest = (str(printable(page.name, edition)) for page in edition.pages)
    front = read(edition.pages[0].name, edition)
    # A chapter's head loads MathJax and every style sheet that the pages need.
    head = one(read(next(page.name for page in edition.pages if page.number), edition), "head")
    for script in head.select("script"):
        if "mathjax" not in str(script).lower():
            script.decompose()
    one(head, "title").string = one(front, "article h1").contents[0].get_text()
    body = "".join([landing, contents(front, edition), *rest])
    return f'<!DOCTYPE html><html lang="en" data-theme="light">{head}<body class="svm-book">{body}'


def write_pdf(edition: Edition) -> None:
    joined = edition.html / "book" / "whole-book.html"
    joined.write_text(whole_book(edition), encoding="utf-8")
    try:
        with sync_playwright() as playwright:
            page = launch_chromium(playwright).new_page()
            page.emulate_media(media="print")
            page.goto(joined.as_uri(), timeout=600_000)
            page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")

            def print_book() -> bytes:
                return page.pdf(
                    prefer_css_page_size=True, print_background=True, outline=True, tagged=True
                )

            # The first printing only finds out on which page each chapter starts.
            draft = PdfReader(io.BytesIO(print_book()))
            starts = {
                name.lstrip("/"): (draft.get_destination_page_number(place) or 0) + 1
                for name, place in draft.named_destinations.items()
            }
            page.evaluate(NUMBER_THE_CONTENTS, starts)
            edition.pdf.write_bytes(print_book())
    finally:
        joined.unlink()
    print(f"Wrote {edition.pdf}: {len(draft.pages)} pages.")


if __name__ == "__main__":
    write_pdf(Edition())
