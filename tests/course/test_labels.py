"""A question has the notebook's number and title everywhere, and a real section of the book."""

import json
import subprocess
import sys

import nbformat
import pytest
from docutils.nodes import make_id
from nbformat.v4 import new_code_cell, new_markdown_cell

from svm_lesson.course import bundled, sources
from svm_lesson.course.errors import CourseError
from svm_lesson.course.outlines import OUTLINES, SECTIONS
from svm_lesson.course.sections import Section, book_section
from svm_lesson.course.titles import titles
from tests.course.classroom import code_cells, done, guides_quiz, load, run
from tests.course.test_format_1 import STORED
from tools import refresh
from tools.edition import Edition
from tools.markup import slug


@pytest.mark.parametrize("name", bundled.assignments())
def test_the_outline_has_the_notebooks_headings_and_every_value_a_name(name):
    assignment = load(name)
    outline = [f"{n}. {entry.title}" for n, entry in enumerate(OUTLINES[name].values(), 1)]
    assert [str(label.title) for label in assignment.labels.values()] == outline
    assert list(assignment.points) == list(OUTLINES[name])
    assert all(label.section for label in assignment.labels.values())
    for question in assignment.questions.values():
        inputs = question.problems(name, "course", "ann")[0]
        assert len(assignment.labels[question.name].inputs) == len(inputs)


def test_each_section_is_a_core_heading_of_the_book():
    used = {entry.section for outline in OUTLINES.values() for entry in outline.values()}
    assert used == set(SECTIONS)
    edition = Edition()
    for number, (chapter, title) in SECTIONS.items():
        page = edition.sources[f"book/{chapter}"]
        assert title in [heading["title"] for heading in page.headings]
        assert page.sections[slug(title)].split(".")[-1] == number.split(".")[-1]
        assert int(chapter[:2]) == int(number.split(".")[0])


def test_a_section_follows_the_editions_address_and_numbers(tmp_path, monkeypatch):
    edition = Edition()
    edition.config["html"]["baseurl"] = ""
    edition.config["repository"]["url"] = ""
    monkeypatch.setattr(bundled, "BOOK", tmp_path)

    def stored():
        notebook = refresh.to_store(edition.sources["book/08-kernels"], edition)
        text = json.dumps(notebook).replace("## 8.4. ", "## 9.4. ")
        (tmp_path / "08-kernels.ipynb").write_text(text, encoding="utf-8")
        return book_section("8.4")

    assert stored() == Section("Section 9.4, “What does γ do?”")
    edition.config["html"]["baseurl"] = "https://example.invalid/svm"
    anchor = make_id("What does γ do?")
    assert stored().address == f"https://example.invalid/svm/book/08-kernels.html#{anchor}"
    assert book_section("17.5") is None


def test_the_review_keeps_a_long_mistake_under_its_title():
    notebook = done("s01", rbf_table="def rbf(A, B, gamma):\n    return unknown")
    assert "\n      Check the spelling" in code_cells(notebook)[-1].outputs[0].text


def test_an_old_handouts_review_has_the_titles_without_seeing_the_notebook(monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    notebook = nbformat.read(STORED / "handouts/3-kernels.ipynb", as_version=4)
    first, *_, review = code_cells(notebook)
    run(notebook, [first, review])
    assert "\n4. Implement: the RBF kernel\n" in review.outputs[0].text


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("## 3. The width (2 marks)\n### A hint", ["3. The width"]),
        ("## Question 2b: The width [1 point]", ["2b. The width"]),
        ("## The width", ["The width"]),
        ("## Problem 4", ["4. a"]),
        ("# Quiz", ["a"]),
        ("=== BEGIN MARK SCHEME ===\n## 1. It is 5\n=== END MARK SCHEME ===\n", ["a"]),
        ("## 1. Two parts", ["1. Two parts (a)", "1. Two parts (b)"]),
    ],
)
def test_a_private_sources_titles(markdown, expected):
    records = [new_code_cell(f'work.record("{name}", x)') for name in "ab"[: len(expected)]]
    start = [new_markdown_cell("## How this works"), new_code_cell("work = Homework()")]
    found = titles([*start, new_markdown_cell(markdown), *records])
    assert list(map(str, found.values())) == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('"margin-of-v", "Lecture 2"', "the questions are margin-of-w"),
        ('"margin-of-w", "Lecture 2", "javascript:1"', "should start with https"),
    ],
)
def test_a_faulty_reading_is_refused(tmp_path, call, cause):
    quiz = guides_quiz()
    code_cells(quiz)[0].source += f"\nwork.read_again({call})"
    nbformat.write(quiz, tmp_path / "quiz.ipynb")
    with pytest.raises(CourseError, match=cause):
        sources.load(str(tmp_path / "quiz.ipynb"))


@pytest.mark.slow
def test_a_student_needs_none_of_the_typesetting_libraries():
    script = "import sys, svm_lesson.course, svm_lesson.course.feedback; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"markdown_it", "math_core", "nh3", "PIL", "fontTools", "jinja2"}.isdisjoint(loaded)
