"""Which questions a paper gets."""

from collections import Counter

import pytest

from svm_lesson.course.exam.bank import LEVELS
from svm_lesson.course.exam.selection import select, suitable, total
from svm_lesson.course.exam.syllabus import chapters_named, timing

LABELS = [chapter.label for chapter in chapters_named("1-17")]


def paper(labels, minutes):
    minutes, marks = timing(labels, minutes)
    return minutes, select(labels, marks)


@pytest.mark.parametrize(
    ("chapters", "minutes"),
    [(f"1-{last}", minutes) for last in (4, 6, 8, 10, 12, 14, 17) for minutes in (30, 50, None)]
    + [
        ("1-8", 120),
        ("1-12", 120),
        ("1-17", 180),
        ("7-10", 60),
        ("11-14", 30),
        ("1-2,8,15-17", 45),
    ],
)
def test_a_paper_fills_its_time_from_easy_to_hard_and_is_mostly_fresh(chapters, minutes):
    labels = [chapter.label for chapter in chapters_named(chapters)]
    minutes, questions = paper(labels, minutes)
    assert total(questions) == minutes // 1.5
    assert 2 * total(q for q in questions if q.is_fresh) > total(questions)
    assert len({q.number for q in questions}) == len(questions)
    assert {label for q in questions for label in q.chapters} <= set(labels)
    assert not any("Optional" in q.wording for q in questions)
    levels = [LEVELS.index(q.level) for q in questions]
    assert levels == sorted(levels)
    if minutes >= 90:
        assert {"Recall", "Derive"} <= {q.level for q in questions}
        assert {q.number for q in suitable(labels) if q.has_picture} <= {
            q.number for q in questions
        }


@pytest.mark.parametrize(
    ("last", "minutes"), [(4, 30), (6, 60), (8, 90), (10, 90), (12, 120), (17, 180)]
)
def test_the_chapters_are_covered_evenly(last, minutes):
    _, questions = paper(LABELS[:last], minutes)
    marks = Counter()
    for question in questions:
        marks[question.chapters[-1]] += question.marks
    assert set(marks) == set(LABELS[:last])
    assert max(marks.values()) <= 2 * total(questions) / last


@pytest.mark.parametrize("label", LABELS)
def test_one_chapter_makes_a_shorter_paper(label):
    minutes, questions = paper([label], None)
    assert 0 < total(questions) == minutes // 1.5 < 60
