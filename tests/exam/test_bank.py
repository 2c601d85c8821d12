"""The bank, the claims of its proofs, and the book's page that is made from it."""

import re

import numpy as np
import pytest
import sympy
from numpy.linalg import norm

from svm_lesson import fit
from svm_lesson.course.exam.bank import LEVELS, PART, bank
from svm_lesson.course.exam.selection import suitable
from svm_lesson.dual import signed_gram
from tests.editions import edition_in
from tools import stage
from tools.edition import Edition


def page_of(edition):
    edition.pages = [page for page in edition.pages if page.number or page.label == "exam"]
    return stage.pages(edition, {})["book/teaching/exam.md"]


@pytest.fixture(scope="module")
def page():
    return page_of(Edition())


def marks_on(page):
    """Each question's stated marks, which its answer's marks must add up to."""
    stated = {}
    for text in re.split(r"^### ", page, flags=re.MULTILINE)[1:]:
        if ":class: dropdown" in text:
            asked, answer = text.split(":class: dropdown")
            marks = stated[int(text.partition(".")[0])] = int(re.search(r"(\d+) marks\.", asked)[1])
            assert sum(map(int, re.findall(r"\*\*\[(\d)\]\*\*", answer))) == marks
    return stated


def test_a_constant_added_to_a_kernel_changes_no_score():
    X, y = np.array([(2.0, -2), (1, 0), (0, 3), (-2, 1)]), np.array([1, 1, -1, -1])
    plain, raised = fit(X, y), fit(X, y, kernel=lambda A, B: A @ B.T + 7)
    assert raised.decision_function(X) == pytest.approx(plain.decision_function(X))
    assert raised.margin == pytest.approx(1 / norm(plain.w))


@pytest.mark.parametrize("labels", [(1, 1, -1), (1, -1, 1), (-1, 1, 1), (-1, -1, 1)])
def test_the_gain_of_a_pair(labels):
    t, alpha = sympy.Symbol("t"), np.array(sympy.symbols("alpha:3"))
    X, y = np.reshape(sympy.symbols("x:6"), (3, 2)), np.array(labels)
    K = X @ X.T
    moved, Q = alpha + t * y * [1, -1, 0], signed_gram(K, y)
    gain = sum(moved - alpha) - (moved @ Q @ moved - alpha @ Q @ alpha) / 2
    wishes, bend = y - K @ (alpha * y), K[0, 0] + K[1, 1] - 2 * K[0, 1]
    assert sympy.expand(gain - t * (wishes[0] - wishes[1]) + t**2 * bend / 2) == 0


def test_the_wording_is_all_read():
    order = [chapter.label for chapter in Edition().chapters]
    for question in bank():
        assert question.level in LEVELS
        assert sorted(question.chapters, key=order.index) == list(question.chapters)
        _, *after_the_parts = PART.sub("\0", question.wording).split("\0")
        assert after_the_parts and not "".join(after_the_parts).strip()
        # Jinja would take this minus sign for an order to trim spaces.
        assert "<<-" not in question.wording


def test_every_chapter_has_a_question_of_its_own_with_fresh_numbers():
    labels = [page.label for page in Edition().pages if page.number]
    assert [label for label in labels if not any(q.is_fresh for q in suitable([label]))] == []


def test_the_page_has_every_question_and_its_marks_add_up(page):
    marks = marks_on(page)
    assert list(marks) == list(range(1, len(bank()) + 1))
    assert f"{len(marks)} questions, worth {sum(marks.values())} marks" in page
    assert sum(marks[number] for number in range(1, 31)) == 120
    assert page.count("<svg") == 12
    assert "{exam-" not in page


def test_the_page_names_the_questions_with_an_optional_part(page):
    optional = [str(question.number) for question in bank() if question.core() != question]
    assert re.findall(r"of question (\d+), which needs", page) == optional


def test_the_planned_papers_add_up(page):
    papers = re.findall(r"--minutes (\d+)` \| ([\d, ]+) \| (\d+) \|", page)
    assert len(papers) == 4
    for minutes, questions, marks in papers:
        core = [bank()[int(number) - 1].core() for number in questions.split(",")]
        assert sum(question.marks for question in core) == int(marks) == int(minutes) / 1.5


def test_an_edition_leaves_out_the_questions_of_its_dropped_chapters(tmp_path):
    page = page_of(edition_in(tmp_path, drop=["11-", "17-"]))
    marks = marks_on(page)
    assert {question.number for question in bank()} - set(marks) == {24, 25, 30, 35, 36}
    assert f"{len(marks)} questions, worth {sum(marks.values())} marks" in page
    assert "### 25. Left out\n\nThis question is on “Convex hulls” (not in this edition)." in page
    assert "Pegasos" not in page
    assert "`--chapters 1-11 --minutes 120`" in page
