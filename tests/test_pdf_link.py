"""The site offers the PDF for as long as the two match."""

import pytest
from bs4 import BeautifulSoup

from tests.editions import edition_in
from tools import build
from tools.pdf_link import offer_pdf


@pytest.fixture
def edition(tmp_path):
    edition = edition_in(tmp_path)
    for name, bar in build.launch_bars(edition).items():
        page = edition.html / f"{name}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(f"<h1>α</h1>{bar}<p><span>Download: text</span></p>", encoding="utf-8")
    edition.pdf.write_text("Every solution")
    return edition


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_page_links_once_to_the_pdf_inside_the_site(edition):
    offer_pdf(edition)
    offer_pdf(edition)
    for page in edition.pages:
        path = edition.html / f"{page.name}.html"
        (link,) = BeautifulSoup(path.read_bytes(), "html.parser").select("a[href$='.pdf']")
        assert link.find_parent(class_="svm-launch")
        target = (path.parent / link["href"]).resolve()
        assert target == edition.html.resolve() / "svm-lesson.pdf"
        assert target.read_text() == "Every solution"


@pytest.mark.parametrize("only", [None, []], ids=["book", "chapter"])
def test_any_later_build_takes_the_pdf_and_its_links_away_even_if_it_fails(
    edition, only, monkeypatch
):
    before = files(edition.html)
    offer_pdf(edition)
    monkeypatch.setattr(build, "launch_bars", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        build.build(edition, only)
    assert files(edition.build) == before
