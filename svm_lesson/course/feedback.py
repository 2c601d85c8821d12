"""One student's feedback on one question, as plain data for a page or for Gradescope."""

from dataclasses import dataclass
from typing import Any

from svm_lesson.course.gradescope.owners import OTHER_ID
from svm_lesson.course.marking import Attempt, Result
from svm_lesson.course.sections import Section
from svm_lesson.course.sources import Assignment
from svm_lesson.course.titles import Title
from svm_lesson.course.values import Value, readable
from svm_lesson.exercises.practice import is_blank


@dataclass(frozen=True)
class Feedback:
    """It holds nothing of the solution or the rubric. `score` is None until there is a mark.

    A function is tried on several inputs. `given` and `answer` are then those of one trial, and
    `trial` is a sentence that says which. A written question has neither.
    """

    title: Title
    score: float | None
    max_score: float
    given: list[Value]
    answer: list[Value]
    trial: str
    mistake: str
    section: Section | None

    def as_text(self) -> str:
        """Everything but the title and the score, as plain text."""
        blocks = [self.mistake or ("Right." if self.score else ""), self.trial]
        for heading, values in (("Your numbers:", self.given), ("Your answer:", self.answer)):
            blocks.append("\n".join([heading, *map(str, values)]) if values else "")
        if self.mistake and self.section:
            blocks.append(f"Read again: {self.section.name} {self.section.address}".strip())
        return "\n\n".join(filter(None, blocks))


def feedback(result: Result, assignment: Assignment, name: str) -> Feedback:
    """The feedback on the question of this name, with the grader's own mark for it."""
    label, score = assignment.labels[name], result.marks.get(name)
    mistake, given, answer, trial = result.mistake(name), [], [], ""
    if attempt := result.attempts.get(name):
        given, answer = _inputs(label.inputs, attempt.inputs), _parts(label.parts, attempt.answer)
        if assignment.questions[name].wants_function:
            trial = _which_trial(attempt, mistake)
    points = assignment.points[name]
    section = None if result.status == OTHER_ID else label.section
    return Feedback(label.title, score, points, given, answer, trial, mistake, section)


def _inputs(names: tuple[str, ...], inputs: tuple[Any, ...]) -> list[Value]:
    """An input that the notebook unpacks as `_` is left out: a draw may hold its own answer."""
    names = names or tuple(f"input {number}" for number in range(1, len(inputs) + 1))
    values = []
    for name, value in zip(names, inputs, strict=False):
        if name.startswith("*"):
            break
        if not name.startswith("_"):
            values.append(readable(name, value))
    return values


def _parts(names: tuple[str, ...], answer: Any) -> list[Value]:
    if is_blank(answer):
        return []
    if len(names) > 1 and isinstance(answer, list) and len(answer) == len(names):
        return [readable(name, part) for name, part in zip(names, answer, strict=True)]
    return [readable(names[0] if len(names) == 1 else "result", answer)]


def _which_trial(attempt: Attempt, mistake: str) -> str:
    if attempt.failed_trial:
        return (
            f"Your function has {attempt.trials} trials, and first went wrong on trial "
            f"{attempt.failed_trial}, which is shown here."
        )
    if mistake and not is_blank(attempt.answer):
        return (
            f"Your function was right on your own {attempt.trials} trials, of which this is the "
            "first. It went wrong on one of the book's further trials."
        )
    return f"This is the first of your function's {attempt.trials} trials."
