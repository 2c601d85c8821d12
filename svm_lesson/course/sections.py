"""The section to read again after a mistake."""

import re
from dataclasses import dataclass

from svm_lesson.course import bundled
from svm_lesson.course.notebook import parse
from svm_lesson.course.outlines import SECTIONS

# Where the site has no public address, these words go on to say how to serve it locally.
_OWN_PAGE = re.compile(r"\[this page of the book\]\((https?://\S+)\)\.\*")


@dataclass(frozen=True)
class Section:
    """Something to read, and its address if that is known."""

    name: str
    address: str = ""


def book_section(number: str) -> Section | None:
    """A section of `SECTIONS`, as this edition numbers it. None if its chapter has been dropped.

    The edition is known from the package's notebooks. Without them it is taken for the whole book.
    """
    chapter, title = SECTIONS[number]
    address = ""
    if bundled.BOOK.is_dir():
        if not (path := bundled.BOOK / f"{chapter}.ipynb").exists():
            return None
        text = "\n".join(cell["source"] for cell in parse(path.read_bytes())["cells"])
        if heading := re.search(rf"(?m)^## ([\d.]+)\. {re.escape(title)}$", text):
            number = heading[1]
        if page := _OWN_PAGE.search(text):
            address = f"{page[1]}#{'-'.join(re.findall('[a-z0-9]+', title.lower()))}"
    return Section(f"Section {number}, “{title}”", address)
