"""Choose a paper's questions. The course code has no say, so that a resit asks the same ones."""

from collections.abc import Iterable, Sequence
from itertools import product

from svm_lesson.course.exam.bank import LEVELS, Question, bank

MINUTES_A_MARK = 1.5
# A paper of at least this many marks has a question of the level.
LEVEL_FROM = {"Recall": 20, "Derive": 30}
# A question without fresh numbers waits until its chapter is this many marks behind another.
HANDICAP = 7


def suitable(chapters: Sequence[str]) -> list[Question]:
    """The questions that need no other chapter, without their optional parts."""
    return [question.core() for question in bank() if set(question.chapters) <= set(chapters)]


def possible_totals(chosen: Sequence[Question], spare: Sequence[Question]) -> set[int]:
    """The totals that `chosen` can reach with some of `spare`, with over half the marks fresh."""

    def sums(fresh: bool) -> set[int]:
        reached = {total(q for q in chosen if q.is_fresh == fresh)}
        for question in spare:
            if question.is_fresh == fresh:
                reached |= {marks + question.marks for marks in reached}
        return reached

    others = sums(False)
    return {fresh + other for fresh in sums(True) for other in others if fresh > other}


def select(chapters: Sequence[str], marks: int) -> list[Question]:
    """Questions on these chapters, from easy to hard. `marks` must be a possible total."""
    chosen: list[Question] = []
    spare = suitable(chapters)
    while total(chosen) < marks:
        # Take the most wanted question that leaves a way to finish, with fresh ones or with any.
        options = sorted(
            product(spare, (True, False)),
            key=lambda pair: _rank(pair[0], pair[1], chosen, chapters, marks),
        )
        for best, then_fresh in options:
            rest = [q for q in spare if q is not best and (q.is_fresh or not then_fresh)]
            if marks in possible_totals([*chosen, best], rest):
                break
        chosen.append(best)
        spare.remove(best)
    return sorted(chosen, key=lambda q: (LEVELS.index(q.level), q.marks, _place(q, chapters)))


def total(questions: Iterable[Question]) -> int:
    return sum(question.marks for question in questions)


def _place(question: Question, chapters: Sequence[str]) -> int:
    """A question counts towards the last chapter that it needs."""
    return chapters.index(question.chapters[-1])


def _rank(
    question: Question,
    then_fresh: bool,
    chosen: list[Question],
    chapters: Sequence[str],
    marks: int,
) -> tuple[int, ...]:
    """Low for what the paper lacks most: a picture, a level, then marks on a chapter."""
    place = _place(question, chapters)
    covered = total(q for q in chosen if _place(q, chapters) == place)
    pictures = sum(q.has_picture for q in chosen)
    wants_picture = question.has_picture and 20 * pictures < marks
    is_new_level = all(q.level != question.level for q in chosen)
    wants_level = is_new_level and marks >= LEVEL_FROM.get(question.level, marks + 1)
    # A paper with too few questions for all the chapters spreads them out.
    apart = min((abs(_place(q, chapters) - place) for q in chosen), default=0)
    behind = covered + (0 if question.is_fresh else HANDICAP)
    urgent = (wants_picture, wants_level, not covered, then_fresh)
    return *(not reason for reason in urgent), behind, -apart, question.number
