"""The chapters keep their shape, and stay in step with the package."""

import re
import shutil
import subprocess
import sys

import jupytext
import nbformat
import pytest

from svm_lesson.exercises.judging import EXERCISES
from tools.edition import LAST_REQUIRED_CHAPTER, Edition
from tools.markup import CODE
from tools.pacing import core_minutes
from tools.paths import GENERATED, ROOT

EDITION = Edition()
each_chapter = pytest.mark.parametrize("page", EDITION.chapters, ids=lambda page: page.stem)
each_page = pytest.mark.parametrize("page", EDITION.sources.values(), ids=lambda page: page.stem)
TYPED_NUMBER = re.compile(
    r"\b(?:chapter|section|equation|exercise|eq\.)s?\s+[(\[]?\d|§\s*\d|\[[\d.]+\]\(|\\tag",
    re.IGNORECASE,
)
KINDS = {"Derive", "By hand", "Implement", "Predict", "Find the bug"}


def prose(page):
    return CODE.sub("", page.text)


@each_chapter
def test_source_survives_the_round_trip_through_a_notebook(page):
    notebook = nbformat.reads(jupytext.writes(jupytext.reads(page.text, "md:myst"), "ipynb"), 4)
    again = jupytext.writes(notebook, "md:myst")
    # The header names the version of Jupytext that wrote it.
    assert again.partition("\n---\n")[2] == page.text.partition("\n---\n")[2]


@each_chapter
def test_paragraphs_are_wrapped(page):
    lines = [line for line in prose(page).splitlines() if line[:1].isalpha()]
    assert [line for line in lines if len(line) > 160] == []


@each_page
def test_no_number_is_typed_by_hand(page):
    assert TYPED_NUMBER.findall(re.sub(r"`[^`]+`", "", prose(page))) == []


def test_text_that_cannot_hold_a_reference_numbers_only_the_chapters_of_every_edition():
    texts = [path.read_text("utf-8") for path in ROOT.glob("assignments/*.ipynb")]
    texts += [code for page in EDITION.sources.values() for code in CODE.findall(page.text)]
    for path in (ROOT / "svm_lesson").rglob("*.py"):
        # No page shows the docstring that opens a chapter's own module.
        texts.append(re.sub(r'\A""".*?"""', "", path.read_text("utf-8"), flags=re.DOTALL))
    mentions = re.findall(r"\b[Cc]hapters? (?:\d+(?:, | and | to )?)+", "\n".join(texts))
    assert mentions
    late = [m for m in mentions if max(map(int, re.findall(r"\d+", m))) > LAST_REQUIRED_CHAPTER]
    assert late == []


@pytest.mark.slow
def test_changing_a_formula_makes_nbval_fail(tmp_path):
    shutil.copytree(ROOT / "svm_lesson", tmp_path / "svm_lesson")
    geometry = tmp_path / "svm_lesson" / "geometry.py"
    source = geometry.read_text(encoding="utf-8")
    geometry.write_text(source.replace("/ np.linalg.norm(w)", "/ (w @ w)"), encoding="utf-8")
    options = ["--exitfirst", "--override-ini", f"pythonpath='{tmp_path}' ."]
    command = [sys.executable, "-m", "pytest", *options, GENERATED / "01-which-line.ipynb"]
    changed = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert changed.returncode == 1
    assert "by the formula: 1.0000" in changed.stdout


def test_every_equation_that_a_docstring_names_is_in_the_book():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "svm_lesson").rglob("*.py"))
    named = set(re.findall(r"\beq\.\s+([\w-]+)", code))
    labelled = {label for page in EDITION.chapters for label in page.equations}
    assert named
    assert named <= labelled


@pytest.mark.parametrize("page", EDITION.chapters[1:], ids=lambda page: page.stem)
def test_chapter_ends_with_a_recap_and_solved_exercises(page):
    _, exercises = prose(page).split("\n## Recap")[1].split("\n## Exercises")
    kinds = re.findall(r"\{exercise\} ([\w ]+):", exercises)
    assert len(kinds) >= 5
    assert set(kinds) == KINDS
    for box in ("hint", "solution"):
        assert len(re.findall(rf"\{{{box}\}}.*\n:class: dropdown", exercises)) == len(kinds)


def test_the_tour_comes_first_has_no_number_and_takes_ten_minutes():
    tour = EDITION.chapters[0]
    assert (tour, tour.number) == (EDITION.pages[1], None)
    assert core_minutes(tour.text) == 10


def test_every_check_has_its_cases():
    cases = "".join(path.read_text("utf-8") for path in (ROOT / "tests/exercises").glob("*.py"))
    assert set(EXERCISES) <= set(re.findall(r'Case\(\s*"([\w-]+)"', cases))
