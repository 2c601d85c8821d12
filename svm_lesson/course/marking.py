"""Mark one submission: draw its problems again, and judge what it recorded."""

import math
from dataclasses import dataclass, field
from typing import Any

from svm_lesson.course.questions import NOT_ANSWERED, checksum
from svm_lesson.course.records import Record
from svm_lesson.course.roster import Person
from svm_lesson.course.sources import Assignment
from svm_lesson.course.submissions import SET_UP, Submission

NOT_RECORDED = "No answer was recorded: its cell was not run, or its output was cleared."


@dataclass(frozen=True)
class Attempt:
    """The inputs and the answer of the first trial that failed, or else of the first trial."""

    inputs: tuple[Any, ...]
    answer: Any
    trials: int
    failed_trial: int = 0


@dataclass
class Result:
    """A row of the grades. `reason` is for the student; `flags` are for the instructor alone.

    `notes` tell the instructor something that holds no score back. `typed` has the cells that they
    typed into this row, and `shared` the marks that they typed for another member of its group.
    """

    submission: Submission | None
    status: str
    reason: str = ""
    marks: dict[str, float] = field(default_factory=dict)
    mistakes: dict[str, str] = field(default_factory=dict)
    attempts: dict[str, Attempt] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    student: str = ""
    name: str = ""
    owner: str = ""
    person: Person | None = None
    in_group: bool = False
    typed: dict[str, str] = field(default_factory=dict)
    shared: dict[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """What tells this row from every other, in every run."""
        if not self.submission:
            return self.owner
        return f"{self.submission.key} {self.owner}" if self.in_group else self.submission.key

    def mistake(self, name: str) -> str:
        """What is wrong with an answer, or "". The grader marks a written one only if blank."""
        return self.mistakes.get(name, NOT_ANSWERED if name in self.marks else "")


def mark(submission: Submission, assignment: Assignment, course: str) -> Result:
    """The marks that the recorded answers earn, or the reason why there are none."""
    if submission.refusal:
        return Result(submission, *submission.refusal)
    found = made_for(submission)
    if found and (assignment.name, course) not in found:
        name, code = found[-1]
        if name != assignment.name:
            return Result(submission, "other assignment", f'This notebook is for "{name:.100}".')
        return Result(
            submission, "other course", f'This notebook has the course code "{code:.100}".'
        )
    ours = [r for r in submission.records if (r.assignment, r.course) == (assignment.name, course)]
    if submission.errors and not ours:
        reason = _stopped(submission, next(iter(submission.errors)), assignment)
        return Result(submission, "stopped", reason)
    if not submission.student:
        if not ours:
            return Result(submission, "not run", "The notebook has no id and no recorded answer.")
        return Result(submission, "no id", "No id was typed, so the problems were not personal.")
    latest = {record.question: record for record in ours if record.student == submission.student}
    others = {record.question: record for record in ours if record.question not in latest}
    if not latest:
        reason = "The notebook was saved without being run, or its outputs were cleared."
        if ours:
            reason = _ran_as_another(ours[-1])
        return Result(submission, "not run", reason)

    result = Result(submission, "graded")
    for name, question in assignment.questions.items():
        if name in latest:
            mistake = _judge(latest[name], assignment, result)
        else:
            result.status = "partly run"
            problems = question.problems(assignment.name, course, submission.student)
            result.attempts[name] = Attempt(problems[0], None, len(problems))
            mistake = _ran_as_another(others[name]) if name in others else NOT_RECORDED
            if name in submission.errors:
                mistake = f"It stopped on {submission.errors[name]}."
        result.mistakes[name] = mistake
        result.marks[name] = 0 if mistake else assignment.points[name]
    if absent := [name for name in assignment.questions if name not in latest]:
        listed = ", ".join(assignment.labels[name].title.short for name in absent)
        result.reason = f"Nothing was recorded under this id for {listed}."
        failed = [name for name in (SET_UP, *absent) if name in submission.errors]
        result.reason += "".join(
            f" {_stopped(submission, name, assignment)}" for name in failed[:1]
        )
    result.marks |= {name: 0 for name in assignment.written if not submission.written.get(name)}
    if submission.imports:
        result.flags.append(f"It imports {', '.join(submission.imports)}.")
    return result


def made_for(submission: Submission) -> list[tuple[str, str]]:
    """The assignment and course code of each record, or else of the notebook's metadata."""
    recorded = [(record.assignment, record.course) for record in submission.records]
    return recorded or ([submission.made_for] if submission.made_for else [])


def _stopped(submission: Submission, question: str, assignment: Assignment) -> str:
    label = assignment.labels.get(question)
    place = label.title.short if label else question
    return f"In {place} it stopped on {submission.errors[question]}."


def _ran_as_another(record: Record) -> str:
    ran_with = f'the id "{record.student:.100}"' if record.student else "no id"
    return f"It ran with {ran_with}, and was not run again after the id was changed."


def _judge(record: Record, assignment: Assignment, result: Result) -> str:
    """The mistake, or "". The attempt and any flag are added to `result`."""
    question, flags = assignment.questions[record.question], result.flags
    try:
        problems = question.problems(record.assignment, record.course, record.student)
        mistake, failed = question.first_mistake(record.answers, record.error[:300], problems)
    except Exception as error:  # An answer that trips up a judge must not stop the class.
        flags.append(f"The judge of {question.name} raised {type(error).__name__}: {error}")
        return "The answer could not be checked."
    shown = max(failed - 1, 0)
    answer = record.answers[shown] if record.answers else None
    result.attempts[question.name] = Attempt(problems[shown], answer, len(problems), failed)
    if mistake and not math.isclose(record.checksum, checksum(problems), rel_tol=1e-6):
        flags.append(
            f"In {question.name} it worked on other numbers than its id gives: it ran with "
            "another version of the assignment or of svm-lesson, or its output was edited."
        )
    return mistake
