"""Print the built site as one PDF, with a table of contents and every solution open."""

import io
import posixpath
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

import pikepdf
from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Page, sync_playwright

from tools.chromium import launch_chromium
from tools.edition import Edition
from tools.paths import ROOT
from tools.pdf_link import offer_pdf

NOT_PRINTED = (
    ".svm-launch, .headerlink, .toctree-wrapper, picture > source, .tag_hide-input > details"
)
TYPESETTER = ROOT / "web" / "math-for-paper.js"
NUMBER_THE_CONTENTS = """pages => {
  document.querySelectorAll('.svm-contents ~ article').forEach(chapter => chapter.remove());
  for (const link of document.querySelectorAll('.svm-contents a'))
    link.dataset.page = pages[link.getAttribute('href').slice(1)];
}"""


def read(page: str, edition: Edition) -> BeautifulSoup:
    """A built page, with the full addresses of its pictures, scripts and style sheets."""
    path = edition.html / f"{page}.html"
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    for element in soup.find_all(["img", "script", "link"]):
        for name in {"src", "href"} & set(element.attrs):
            element[name] = urljoin(path.as_uri(), str(element[name]))
    return soup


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
    for formula in article.find_all(class_="math"):
        formula.attrs |= {"role": "img", "aria-label": re.sub(r"\\[][()]|\s+", " ", formula.text)}
    article["id"] = anchor(page)
    return article


def contents(landing: BeautifulSoup, edition: Edition) -> str:
    """The sidebar's parts and chapters, as a list whose page numbers are still to come."""
    pages = (page.name for page in edition.pages[1:])
    entries = [
        f'<a href="#{anchor(next(pages))}" data-page="0">{entry.get_text()}</a>'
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
    typesetter = f'<script type="module">{TYPESETTER.read_text(encoding="utf-8")}</script>'
    body = "".join([typesetter, landing, contents(front, edition), *rest])
    return f'<!DOCTYPE html><html lang="en" data-theme="light">{head}<body class="svm-book">{body}'


def number_the_contents(book: pikepdf.Pdf, page: Page) -> None:
    """Fill in the contents of `book`, which was printed from `page`.

    Only a printing shows where the chapters start. The front pages are printed again, and their
    drawing replaces the first one's. The links and the tags stay, since the layout is the same.
    """
    starts = {
        name.lstrip("/"): pikepdf.Page(place[0]).index + 1
        for name, place in book.Root.Dests.items()
    }
    page.evaluate(NUMBER_THE_CONTENTS, starts)
    front = print_page(page)
    for number, numbered in enumerate(front.pages):
        for key in ("/Contents", "/Resources"):
            book.pages[number][key] = book.copy_foreign(front.make_indirect(numbered[key]))


def print_page(page: Page) -> pikepdf.Pdf:
    printed = page.pdf(prefer_css_page_size=True, print_background=True, outline=True, tagged=True)
    return pikepdf.open(io.BytesIO(printed))


def write_pdf(edition: Edition) -> None:
    """Print the edition's site to `edition.pdf`. The site is only read."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        joined = Path(folder, "whole-book.html")
        joined.write_text(whole_book(edition), encoding="utf-8")
        page = launch_chromium(playwright).new_page()
        page.goto(joined.as_uri(), timeout=600_000)
        page.evaluate("readyToPrint")
        with print_page(page) as book:
            number_the_contents(book, page)
            book.save(edition.pdf, object_stream_mode=pikepdf.ObjectStreamMode.generate)
            print(f"Wrote {edition.pdf}: {len(book.pages)} pages.")


def main() -> None:
    edition = Edition()
    write_pdf(edition)
    offer_pdf(edition)


if __name__ == "__main__":
    main()
