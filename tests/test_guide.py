"""The instructor's guide adds up, and names only what the book has."""

import re

from svm_lesson.course.exam.bank import bank
from tools.paths import BOOK, ROOT

GUIDE = (BOOK / "teaching" / "guide.md").read_text(encoding="utf-8")


def test_each_class_fills_its_time():
    plans = re.findall(r"((?:\| \d+ \|.*\n)+)\| \*\*(\d+)\*\*", GUIDE)
    assert len(plans) == GUIDE.count("| Minutes |") > 0
    for rows, total in plans:
        assert sum(int(row.split("|")[1]) for row in rows.splitlines()) == int(total)


def test_each_moving_figure_and_lab_exists():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "svm_lesson/labs").rglob("*.py"))
    named = set(re.findall(r"(?<!\*)\*([A-Z][\w ]+)\*(?!\*)", GUIDE))
    assert named
    assert [title for title in named if f'"{title}"' not in code] == []


def test_each_exam_question_tests_one_outcome():
    outcomes = GUIDE.split("## Learning outcomes")[1].split("\n## ")[0]
    cells = re.findall(r"\| ([\d, ]+) \|$", outcomes, re.MULTILINE)
    assert sorted(map(int, ",".join(cells).split(","))) == [question.number for question in bank()]
