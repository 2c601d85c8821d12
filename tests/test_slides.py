"""The classes' sources, what they turn into, and how they follow an edition."""

import re
from zipfile import ZipFile

import numpy as np
import pytest

from tests.editions import add_sample_classes, edition_in, phrases, solutions
from tools.edition import BookError, Edition
from tools.paths import ROOT
from tools.slides import cache, plan
from tools.slides.markup import Renderer
from tools.slides.running import run, shown
from tools.slides.site import PRIVATE, PRIVATE_ZIP, PUBLIC, PUBLIC_ZIP, write_slides
from tools.slides.source import Passage, read

EDITION = Edition()
DECKS = plan.every_class(EDITION)
each_deck = pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.page.stem)
OPENING = "# Title\n:reading: dual\n\nNotes (1 min): Begin.\n\n## Slide\n"


@each_deck
def test_a_class_is_complete(deck):
    assert sum(slide.minutes for slide in deck.slides) == 90
    assert sum(bool(slide.options) for slide in deck.slides) == 2
    assert deck.questions
    items = deck.slides + deck.questions
    assert [item.title.text for item in items if not item.private.text.strip()] == []
    assignments = {path.stem for path in ROOT.glob("assignments/*.ipynb")}
    assert {slide.homework for slide in deck.slides} - {""} <= assignments


def test_no_class_repeats_the_solution_of_an_exercise():
    secret, taught = set(), set()
    for chapter in EDITION.chapters:
        text = chapter.text
        for solution in solutions(chapter):
            secret |= phrases(solution)
            text = text.replace(solution, "")
        taught |= phrases(text)
    repeated = {deck.page.stem: phrases(deck.page.text) & (secret - taught) for deck in DECKS}
    assert {name: found for name, found in repeated.items() if found} == {}


def deck_of(text, folder, **options):
    (folder / "01-test.md").write_text(text, **{"encoding": "utf-8", **options})
    return read(folder / "01-test.md", EDITION)


def html_of(body, folder):
    deck = deck_of(f"{OPENING}{body}\n\nNotes (1 min): End.", folder)
    text, _ = run(deck)[4]
    return Renderer(deck.page, EDITION, "../").blocks(Passage(text, 7))


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("\n```{code-cell}\nx = 1\nassert x == 2\n```", 10, "assert x == 2"),
        ("```{code-cell}\nx = 1\nx = = 2\n```", 9, "SyntaxError"),
        ("```{code-cell}\nfrom svm_lesson import fit\nfit([], [])\n```", 9, "fit([], [])"),
        ("Words\nand {{ nothing }}", 8, "NameError"),
        ("\n{chapter}`duel`", 8, "The chapters are"),
        ("\n{eq}`nothing`", 8, "no equation"),
        ("\n{cite}`boser1992`", 8, "cannot use {cite}"),
        ("\n[a lab](../04-dual.md#nowhere)", 8, "no heading `nowhere`"),
        (":chapter: duel", 7, "no chapter 'duel'"),
        (":chaptre: dual", 7, "The settings here are"),
        (":due: soon", 7, "whole number"),
        (":::{note}\nWords\n:::", 7, ":::{steps}"),
        ("- [ ] One\n  > Why\n- [ ] Two\n  > Why", 6, "one as `- [x]`"),
        ("- [x] One\n  > Why\n- [ ] Two", 9, "reason"),
        ("notes: mistyped, and so public\n\n## Next", 6, "Notes (2 min):"),
        ("Notes (1 min): End.\n# Another class", 8, "A slide starts with `##`"),
    ],
)
def test_a_fault_names_its_file_and_line(body, line, message, tmp_path):
    with pytest.raises(BookError, match=rf"01-test.md, line {line}: (?s:.*){re.escape(message)}"):
        html_of(body, tmp_path)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("```{code-cell}\n# A comment\nx = 0.5\n```\n$\\frac{{{ x }}}{2}$", r"\(\frac{0.5}{2}\)"),
        ("{{ [1, 2, 3][1:] }} and {{ 2 / 3:.0% }}", "(2, 3) and 67%"),
        ("```{code-cell}\n:tags: [show-input]\nprint(6 * 7)\n```", ">42\n</code>"),
        ("$a < b$ <b>", r"\(a &lt; b\)</span> &lt;b&gt;"),
        ("One\n\n. . .\n\nTwo", '<div class="fragment"><p>Two'),
        ("+ One", '<li class="fragment">One'),
        (":::{steps}\na &= 5\\%\n&= b % *why*\n:::", r"{}= b  \)</div><div><em>why</em>"),
        ("{eq}`margin`", '<a href="../book/01-which-line.html#equation-margin">(1.4)</a>'),
    ],
)
def test_markup(body, expected, tmp_path):
    assert expected in html_of(body, tmp_path)


def test_values_are_written_as_the_book_writes_them():
    assert shown(np.array([100.0, -1e-9, -0.18163]), None) == "(100, 0, −0.1816)"
    assert shown(-1e-9, ".2f") == "0.00"


def test_a_file_saved_on_windows_is_the_same_class(tmp_path):
    saved = deck_of(
        f"{OPENING}Notes (1 min): End.  ", tmp_path, encoding="utf-8-sig", newline="\r\n"
    )
    assert saved == deck_of(f"{OPENING}Notes (1 min): End.", tmp_path)


def test_a_deck_runs_again_only_when_its_text_or_the_package_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(cache, "ROOT", tmp_path)
    (tmp_path / "svm_lesson").mkdir()
    (tmp_path / "requirements.txt").touch()

    def drawn(words):
        deck = deck_of(f"{OPENING}{{{{ __import__('uuid').uuid4().hex }}}}\n{words}", tmp_path)
        cache.fill_in([deck])
        return deck.slides[1].body.text

    first = drawn("Notes (1 min): End.")
    assert drawn("Notes (1 min): End.") == first != drawn("Notes (1 min): Stop.")
    (tmp_path / "svm_lesson" / "geometry.py").write_text("changed = True")
    assert drawn("Notes (1 min): End.") != first


@pytest.mark.slow
def test_decks_that_run_side_by_side_report_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    bodies = ("{{ 6 * 7 }} {eq}`margin`", "{{ 1 / 0 }}")
    decks = [deck_of(f"{OPENING}{body}\nNotes (1 min): End.", tmp_path) for body in bodies]
    with pytest.raises(BookError, match="line 7: ZeroDivisionError"):
        cache.fill_in(decks)
    assert ["42" in path.read_text() for path in cache.CACHE.iterdir()] == [True]


def sample_edition(folder, drop):
    edition = edition_in(folder, drop=drop)
    for path in folder.glob("book/slides/*.md"):
        path.unlink()
    add_sample_classes(folder)
    return edition


def test_the_plan_closes_up(tmp_path):
    def rows(drop):
        lines = plan.table(sample_edition(tmp_path, drop)).split("\n")[2:]
        return [[cell.strip() for cell in line.split("|")[1:5]] for line in lines]

    assert [row[:2] + row[3:] for row in rows([])] == [
        ["1", "1. Only hulls", ""],
        ["1", "2. Hulls and pairs", "set `hull-homework`; set `pair-homework`"],
        ["2", "No class", "`hull-homework` is due"],
        ["3", "No class", "`pair-homework` is due"],
    ]
    title = EDITION.sources["book/12-smo"].title
    assert rows(["11-"]) == [
        ["1", f"1. {title}", "{chapter-number}`smo`", "set `pair-homework`"],
        ["2", "No class", "", "`pair-homework` is due"],
    ]


@pytest.mark.slow
def test_an_edition_has_a_public_deck_and_a_speakers_deck_of_what_it_keeps(tmp_path):
    edition = sample_edition(tmp_path, ["11-"])
    write_slides(edition)

    def pages(folder, zip_name):
        files = {path.name: path.read_text("utf-8") for path in folder.glob("*.html")}
        with ZipFile(folder / zip_name) as archive:
            zipped = [archive.read(n).decode() for n in archive.namelist() if n.endswith(".html")]
        assert len(zipped) == len(files)
        assert not any('href="../' in text or 'src="../' in text for text in zipped)
        return files, "".join([*files.values(), *zipped])

    public, all_public = pages(edition.html / PUBLIC, PUBLIC_ZIP)
    private, all_private = pages(edition.html / PRIVATE, PRIVATE_ZIP)
    assert sorted(public) == ["91-mixed-worksheet.html", "91-mixed.html", "index.html"]
    assert not re.search("only the speaker|✓|right|data-timing", all_public)
    assert not re.search("goes when|on hulls|reminder", all_public + all_private, re.IGNORECASE)
    secrets = {name: re.findall(r"an? (\w+) that only", text) for name, text in private.items()}
    assert secrets["91-mixed.html"] == ["note", "misconception", "reason"]
    assert secrets["91-mixed-notes.html"] == secrets["91-mixed.html"]
    assert secrets["91-mixed-answers.html"] == ["answer"]
    assert all(words in public["91-mixed.html"] for words in ("Class 1", "3 / 3", ">Chapter 11<"))
    assert "1. A question on pairs" in public["91-mixed-worksheet.html"]
