"""The page's numbers, and 200 codes' numbers, for every question that has any."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import sklearn

from svm_lesson.course.exam.bank import bank
from tests.exam.printed import Printed, formulas
from tests.exam.solutions import SOLUTIONS, close

NUMERICAL = [question for question in bank() if question.numbers]
CODES = [f"code {number}" for number in range(200)]
CLUMSY = re.compile(
    r"[+-] +[+-]|--|-0(?![.\d])|(?<![\d.{^_c])1(\\alpha|[a-z]\b)|[+-] 0(?![.\d])|\d{6}"
)

each_question = pytest.mark.parametrize("question", NUMERICAL, ids=lambda q: str(q.number))


def flat(parts):
    return [float(entry) for part in parts for entry in np.ravel(part)]


def check(question, variant):
    printed = Printed(variant)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        answers, working = map(flat, SOLUTIONS[question.number](printed))
    assert printed.boxed == close(answers), printed.question
    assert printed.unexplained(answers + working) == [], printed.scheme
    assert printed.false_equations() == []

    text = f"{printed.question}\n{printed.scheme}"
    assert not CLUMSY.search(" ; ".join(formulas(text))), text
    assert not re.search(r"\\|-\d", re.sub(r"\$.*?\$", "", text)), text
    for answer in printed.boxed:
        assert suits_a_pencil(answer), text


@cache
def suits_a_pencil(number):
    """At most four significant digits, or a small fraction, or the root of one."""
    return float(f"{number:.4g}") == pytest.approx(number, rel=1e-12, abs=0) or any(
        float(Fraction(value).limit_denominator(216)) == pytest.approx(value, rel=1e-12)
        for value in (number, number**2)
    )


def test_every_boxed_answer_is_solved_independently():
    boxed = {question.number for question in bank() if r"\boxed" in question.wording}
    assert boxed <= set(SOLUTIONS) == {question.number for question in NUMERICAL}


@each_question
def test_the_answers_of_the_page_are_right(question):
    check(question, question.public)


@pytest.mark.slow
@each_question
def test_each_code_gets_right_answers_and_its_own_numbers(question):
    variants = [question.drawn(code) for code in CODES]
    for variant in variants:
        check(question, variant)
    asked = {repr(variant.asked) for variant in variants}
    # 200 draws from only 200 variants would give about 127.
    assert len(asked) > 120
    assert repr(question.public.asked) not in asked


@pytest.mark.parametrize(
    ("number", "verdict"),
    [(10, "No. By weak duality"), (28, "The first point is inside"), (40, "is misclassified")],
)
def test_a_verdict_cannot_be_learned_from_another_paper(number, verdict):
    schemes = [Printed(bank()[number - 1].drawn(code)).scheme for code in CODES[:30]]
    assert 5 <= sum(verdict in scheme for scheme in schemes) <= 25
