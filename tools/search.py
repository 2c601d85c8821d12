"""Index the built pages with Pagefind, so that a search leads to a section, not a chapter's top."""

import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, SoupStrainer, Tag
from pylatexenc.latex2text import LatexNodes2Text

from tools import glossary
from tools.edition import Edition, Page

FOLDER = "pagefind"
# A result must not give an answer away, and its excerpt is prose.
NOT_INDEXED = ["dropdown", "cell", "svm-launch", "headerlink", "toctree-wrapper"]
# What pylatexenc does not know, in terms that it does.
PLAINER_TEX = {
    r"\\[td]frac": r"\\frac",
    r"\\ne\b": "≠",
    r"\\arg": "arg ",
    r"\\binom(\{.+?\})(\{.+?\})": r"(\1 choose \2)",
    r"\\[lr]Vert": "‖",
    r"\\[lr]vert": "|",
    r"\^\\top": "{ᵀ}",
    r"\^\*": "*",
}
SMALL_LETTERS = {
    "_": str.maketrans("0123456789+-aeijkmnpt", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₘₙₚₜ"),
    "^": str.maketrans("0123456789+-dknp", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵈᵏⁿᵖ"),
}


@dataclass(frozen=True)
class Entry:
    """A section or an entry of the API reference. `defines` has the terms that it introduces."""

    address: str
    title: str
    page: str
    text: str
    defines: list[str]
    is_reference: bool

    def html(self, place: int) -> str:
        """What Pagefind reads. `place` counts the entries in the order of the book."""
        filters = [f"kind:{'reference' if self.is_reference else 'book'}"]
        filters += [f"defines:{term}" for term in self.defines]
        tags = [f'data-pagefind-filter="{escape(each)}"' for each in filters]
        tags += [f'data-pagefind-sort="place:{place}"']
        # So that "gamma" finds "What does γ do?".
        greek = [unicodedata.name(letter).split()[-1] for letter in re.findall("[α-ω]", self.title)]
        meta = {"page": self.page, "greek": " ".join(greek)}
        tags += [f'data-pagefind-meta="{key}:{escape(text)}"' for key, text in meta.items() if text]
        return (
            f'<html lang="en"><head>{"".join(f"<meta {tag}>" for tag in tags)}</head>'
            f"<body><h1>{escape(self.title)}</h1><p>{escape(self.text)}</p></body></html>"
        )


@cache
def plain_formula(tex: str) -> str:
    """A formula in Unicode, for a result's excerpt."""

    def small(script: re.Match[str]) -> str:
        letters = script[2] or script[3]
        written = letters.translate(SMALL_LETTERS[script[1]])
        return f"{{{written}}}" if set(written).isdisjoint(letters) else script[0]

    for pattern, plainer in PLAINER_TEX.items():
        tex = re.sub(pattern, plainer, tex)
    tex = re.sub(r"([_^])(?:\{(-?\w+)\}|([^{\\]))", small, tex)
    return LatexNodes2Text(strict_latex_spaces="except-in-equations").latex_to_text(f"${tex}$")


def entries(edition: Edition) -> Iterator[Entry]:
    """All that can be found. Of the places where a term is bold, the first defines it."""
    undefined = glossary.terms(edition)
    # The tour meets some terms early, but a chapter has their definitions.
    for page in sorted(edition.pages, key=lambda page: page.number is None):
        article = _article(page, edition)
        name = _words(article.find_all("h1", limit=1)[0])
        # The innermost come first, so each is taken out before its parent's text is read.
        parts = [h.parent for h in article.find_all(_is_heading) if h.parent]
        for part in reversed([part.extract() for part in reversed(parts)]):
            heading = part.find_all(_is_heading, limit=1)[0].extract()
            if is_reference := heading.name == "dt":
                title = str(heading["id"]).removeprefix("svm_lesson.")
                last = title.rpartition(".")[2]
                # Who types "bias" means the idea, and not the function dual.bias.
                is_a_word = last != title and last.isalpha() and last.islower()
                terms = [] if is_a_word else [last.lower()]
            else:
                title = _words(heading)
                rows = {str(a["href"]).partition("#")[2] for a in part.find_all(class_="svm-term")}
                terms = [term for term, row in undefined.items() if row in rows]
                undefined = {term: row for term, row in undefined.items() if row not in rows}
            address = f"{page.name}.html#{heading.get('id') or part['id']}"
            text = re.sub(r"^(Core|Optional) · \d+ min ", "", _words(part))
            yield Entry(address, title, name, text, terms, is_reference)


def write_index(edition: Edition) -> None:
    """Write Pagefind's index and its script into the site."""
    folder = edition.html / FOLDER
    with TemporaryDirectory() as records:
        for number, entry in enumerate(entries(edition)):
            # Pagefind takes a record's address from the name of its file.
            file = Path(records, entry.address)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(entry.html(number), encoding="utf-8")
        options = ["--site", records, "--glob", "**/*#*", "--output-path", str(folder), "--silent"]
        subprocess.run([sys.executable, "-m", "pagefind", *options], check=True)


def _article(page: Page, edition: Edition) -> Tag:
    html = (edition.html / f"{page.name}.html").read_text(encoding="utf-8")
    article = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("article"))
    for hidden in article.find_all(class_=NOT_INDEXED):
        hidden.extract()
    for formula in article.find_all(class_="math"):
        formula.string = plain_formula(formula.text[2:-2]) if formula.name == "span" else "…"
    return article


def _is_heading(tag: Tag) -> bool:
    return tag.name in ("h1", "h2", "h3") or (tag.name == "dt" and tag.has_attr("id"))


def _words(element: Tag) -> str:
    return " ".join(element.get_text().split())
