"""Read --chapters and --minutes, with the chapters numbered as in the instructor's edition."""

import json
import re
from dataclasses import dataclass

from svm_lesson.course import bundled
from svm_lesson.course.errors import CourseError
from svm_lesson.course.exam.selection import MINUTES_A_MARK, possible_totals, suitable
from svm_lesson.course.spans import chapter_numbers

USUAL_MINUTES = 90


@dataclass(frozen=True)
class Chapter:
    number: int
    label: str
    title: str


def chapters_named(words: str) -> list[Chapter]:
    """The chapters that a text such as "1-4, 6" names."""
    known = {chapter.number: chapter for chapter in _chapters()}
    if (numbers := chapter_numbers(words, max(known))) is None:
        raise CourseError(
            f"--chapters is {words!r}. Give numbers from 1 to {max(known)}, as in 1-8 or 1-4,7."
        )
    return [known[number] for number in sorted(numbers)]


def timing(labels: list[str], minutes: int | None) -> tuple[int, int]:
    """The paper's minutes and marks. With no time given, it is as near the usual as it can be."""
    totals = possible_totals([], suitable(labels))
    if not totals:
        raise CourseError("These chapters have no question with fresh numbers. Add another.")
    shortest, longest = (int(MINUTES_A_MARK * marks + 0.5) for marks in (min(totals), max(totals)))
    if minutes is None:
        minutes = min(USUAL_MINUTES, longest)
    if not shortest <= minutes <= longest:
        raise CourseError(
            f"The questions on these chapters cannot make a paper of {minutes} minutes. "
            f"Give --minutes from {shortest} to {longest}, or change --chapters."
        )
    return minutes, max(marks for marks in totals if MINUTES_A_MARK * marks <= minutes)


def _chapters() -> list[Chapter]:
    found = []
    for path in bundled.chapters():
        heading = json.loads(path.read_bytes())["cells"][0]["source"][0]
        if numbered := re.match(r"# (\d+)\. (.+)", heading):
            found.append(Chapter(int(numbered[1]), path.stem.partition("-")[2], numbered[2]))
    return found
