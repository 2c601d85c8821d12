"""`svm-lesson exam`, and the two pages that it writes."""

import hashlib
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from svm_lesson.course import bundled
from svm_lesson.course.cli import cli
from svm_lesson.course.exam.bank import bank
from svm_lesson.course.exam.paper import Paper, set_paper
from svm_lesson.course.exam.syllabus import chapters_named
from tests.exam.printed import Printed

CODE = "plum otter fjord"
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


def exam(out, *options, course=CODE):
    return CliRunner().invoke(cli, ["exam", "--course", course, "--out", str(out), *options])


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def digest(question):
    """Of the numbers that three codes get, and not of the wording around them."""
    drawn = []
    for variant in map(question.drawn, "ABC"):
        printed = Printed(variant)
        points = [[plot.X.tolist(), plot.y.tolist()] for plot in variant.marked]
        titles = [plot.title for plot in variant.marked]
        drawn.append([[f"{n:.9g}" for n in (*printed.given, *printed.boxed)], points, titles])
    return hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:12]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    out = tmp_path_factory.mktemp("exam")
    result = exam(out)
    assert "60 marks in 90 minutes" in result.output
    return out


@pytest.fixture(scope="module")
def pages(written):
    return [
        BeautifulSoup(files(written)[name], "html.parser")
        for name in ("paper.html", "mark-scheme.html")
    ]


def test_both_pages_stand_alone_and_share_a_version_but_not_the_code(pages):
    versions = {re.search(r"version (\w{6})", page.title.text)[1] for page in pages}
    assert len(versions) == 1
    for page in pages:
        assert not page.select("script, link, [src], [href]")
        assert not re.search(r"url\((?!data:)|@import|otter", str(page).replace("bottom", ""))


def test_the_marks_add_up_on_both_pages(pages):
    for page in pages:
        worth = [int(tag.text.split()[0]) for tag in page.select(".worth")]
        assert sum(worth) == 60
        assert worth == [
            sum(int(tag.text.strip("[]")) for tag in question.select(".marks"))
            for question in page.select(".question")
        ]


def test_the_paper_holds_no_answer(pages):
    paper, scheme = pages
    for sign in ("<menclose", 'r="8.5"', "Rings mark", "linear, C", "of the book"):
        assert sign in str(scheme.body) and sign not in str(paper.body)
    labels = [svg["aria-label"] for svg in paper.select("svg")]
    assert len(labels) == 6
    assert not re.search(r"support|γ|\bC\b|RBF|kernel", " ".join(labels))


@pytest.mark.slow
def test_every_formula_of_the_bank_is_typeset():
    for questions in ([(q, q.public) for q in bank()], [(q, q.drawn(CODE)) for q in bank()]):
        for page in Paper(chapters_named("1-17"), 90, questions).pages().values():
            assert not re.search(r"[$\\]|\*\*", page.decode().partition("<body>")[2])


def test_the_same_code_gives_the_same_files(written, tmp_path):
    assert exam(tmp_path, course=" Plum Otter  FJORD").exit_code == 0
    assert files(tmp_path) == files(written)


def test_another_code_gives_the_same_questions_with_other_numbers():
    first, second = (set_paper(code, "1-8", 90) for code in (CODE, "resit"))
    assert first.version != second.version
    for (question, variant), (same, other) in zip(first.questions, second.questions, strict=True):
        assert question == same
        assert (variant.asked != other.asked) == bool(question.numbers)


def test_a_released_code_keeps_its_numbers():
    """Add a new question's digest to the file. Never change one that is there."""
    assert {str(q.number): digest(q) for q in bank() if q.numbers} == RELEASED["numbers"]


@pytest.mark.parametrize("options", RELEASED["papers"])
def test_released_options_keep_their_questions(options):
    chapters, minutes = options.split()
    numbers = [q.number for q, _ in set_paper(CODE, chapters, int(minutes)).questions]
    assert " ".join(map(str, numbers)) == RELEASED["papers"][options]


def test_another_paper_is_not_overwritten(written):
    before = files(written)
    result = exam(written, course="resit")
    assert result.exit_code and "Nothing was changed" in result.output
    assert files(written) == before


@pytest.mark.parametrize(
    ("option", "value", "cure"),
    [
        *(("--chapters", bad, "from 1 to 17") for bad in ("", "0-3", "8-1", "1-18", "one", "1-")),
        ("--chapters", "1-" + "9" * 5000, "from 1 to 17"),
        *(("--minutes", bad, "Give --minutes from 5 to") for bad in ("0", "-5", "10000000000")),
        ("--minutes", "an hour", "integer"),
        ("--course", " ", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_option_is_refused_with_its_cure(tmp_path, option, value, cure):
    result = exam(tmp_path, option, value)
    assert result.exit_code and cure in result.output
    assert files(tmp_path) == {}


def test_an_empty_code_is_not_answered_with_one_that_students_could_guess(tmp_path):
    assert "ML-2027" not in exam(tmp_path, course="").output


def test_chapters_are_numbered_as_in_the_edition(tmp_path, monkeypatch):
    for name, heading in {"00-tour": "# A tour", "14-regression": "# 1. Regression"}.items():
        (tmp_path / f"{name}.ipynb").write_text(json.dumps({"cells": [{"source": [heading]}]}))
    monkeypatch.setattr(bundled, "BOOK", tmp_path)
    assert [question.number for question, _ in set_paper(CODE, "1", None).questions] == [28]


def test_the_help_says_to_keep_the_code_secret():
    words = " ".join(CliRunner().invoke(cli, ["exam", "--help"]).output.split())
    assert "students cannot guess, and not the homework's" in words
