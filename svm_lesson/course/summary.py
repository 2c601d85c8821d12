"""How a class did: on each question, and on each section of the book."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from svm_lesson.course.gradebook import Gradebook
from svm_lesson.course.gradescope.owners import OTHER_ID
from svm_lesson.course.marking import Result
from svm_lesson.course.sections import Section

MOST_SECTIONS = 3
_DECIMAL = re.compile(r"(-?\d+\.\d+(?:e[-+]\d+)?)")


@dataclass(frozen=True)
class Tally:
    """One question, over the students who have a mark for it. The commonest mistake is first."""

    name: str
    marked: int
    right: int
    lost: float
    possible: float
    mistakes: list[tuple[str, int]]


@dataclass(frozen=True)
class Revision:
    """A section, the marks of its questions, and those of them on which marks were lost."""

    section: Section | None
    lost: float
    possible: float
    tallies: list[Tally]


def tally(results: list[Result], book: Gradebook, name: str) -> Tally:
    points = book.assignment.points[name]
    # The zeros for another's notebook say nothing about what the class has understood.
    own = [result for result in results if result.marks and result.status != OTHER_ID]
    marks = [(r, mark) for r in own if (mark := book.mark(r, name)) is not None]
    short = [result for result, mark in marks if mark < points]
    mistakes = _commonest([result.mistake(name) for result in short])
    lost = sum(points - mark for _, mark in marks)
    right = len(marks) - len(short)
    return Tally(name, len(marks), right, lost, points * len(marks), mistakes)


def revisions(tallies: list[Tally], book: Gradebook) -> list[Revision]:
    """The sections that lost most marks. A question without a section stands for itself."""
    groups: dict[Section | str, list[Tally]] = defaultdict(list)
    for one in sorted(tallies, key=lambda one: -one.lost):
        groups[book.assignment.labels[one.name].section or one.name].append(one)
    found = [
        Revision(
            section if isinstance(section, Section) else None,
            sum(one.lost for one in group),
            sum(one.possible for one in group),
            [one for one in group if one.lost],
        )
        for section, group in groups.items()
    ]
    return sorted((r for r in found if r.lost), key=lambda r: -r.lost)[:MOST_SECTIONS]


def scores(results: list[Result], book: Gradebook, checked_only: bool) -> tuple[list[float], float]:
    """The class's totals, or its marks for the checked questions, and what they are out of."""
    if not checked_only:
        totals = [score for score in map(book.score, results) if score is not None]
        return totals, book.assignment.max_score
    checked = book.assignment.questions
    marks = [sum(book.mark(r, name) or 0 for name in checked) for r in results if r.marks]
    return marks, sum(book.assignment.points[name] for name in checked)


def _commonest(messages: list[str]) -> list[tuple[str, int]]:
    """Messages that differ only in a decimal, or in the code that they quote, count as one."""
    alike = defaultdict(list)
    for message in filter(None, messages):
        pieces = _DECIMAL.split(message.partition("\n")[0])
        alike[tuple(pieces[::2])].append(pieces)
    counts: Counter[str] = Counter()
    for group in alike.values():
        columns = zip(*group, strict=True)
        counts["".join(same[0] if len(set(same)) == 1 else "…" for same in columns)] += len(group)
    return counts.most_common()
