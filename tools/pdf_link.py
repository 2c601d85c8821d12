"""Offer the PDF among every page's downloads, for as long as it matches the site."""

import re
import shutil

from tools.edition import Edition

DOWNLOADS = re.compile(r'<p class="svm-launch".*?Download: .*?(?=</span>)')
LINK = re.compile(r'<a class="svm-pdf" .*?</a>')


def offer_pdf(edition: Edition) -> None:
    """Copy the edition's PDF into its site, and link every page to it."""
    shutil.copy(edition.pdf, edition.html)
    _set_links(edition, offered=True)


def withdraw_pdf(edition: Edition) -> None:
    """Remove the PDF, its copy in the site, and the links to it."""
    _set_links(edition, offered=False)
    for path in (edition.pdf, edition.html / edition.pdf.name):
        path.unlink(missing_ok=True)


def _set_links(edition: Edition, offered: bool) -> None:
    for path in (edition.html / "book").rglob("*.html"):
        before = path.read_text(encoding="utf-8")
        text = LINK.sub("", before)
        if offered:
            address = "../" * (len(path.relative_to(edition.html).parts) - 1) + edition.pdf.name
            link = f'<a class="svm-pdf" href="{address}" download>The book as a PDF</a>'
            text = DOWNLOADS.sub(rf"\g<0>{link}", text, count=1)
        if text != before:
            path.write_text(text, encoding="utf-8")
