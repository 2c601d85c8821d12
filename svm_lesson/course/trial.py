"""Try a source before a class gets it: its solution must earn every mark, and its hand-out none."""

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from tqdm import tqdm
from traitlets.config import Config

from svm_lesson.course.errors import CourseError
from svm_lesson.course.handouts import for_instructor, for_students
from svm_lesson.course.homework import Homework
from svm_lesson.course.notebook import code_cells, region
from svm_lesson.course.questions import Question
from svm_lesson.course.records import Record
from svm_lesson.course.sources import ID_LINE, Assignment

STUDENTS = ["trial-1", "trial-2", "trial-3"]
_MARKER = re.compile(
    r"(?im)^[^\w\n]*(begin|end)[ \t_-]*(solution|hidden[ \t_-]*test|mark[ \t_-]*scheme)s?[^\w\n]*$"
)
_EXACT = re.compile("(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def try_source(assignment: Assignment, course: str) -> list[Record]:
    """Raise a CourseError if the source would give away its answers or misjudge the class.

    Returns what the solution recorded.
    """
    _check_markers(assignment)
    solution = [cell["source"] for cell in code_cells(for_instructor(assignment, course))]
    handout = [cell["source"] for cell in code_cells(for_students(assignment, course))]
    # Only the cells that lost no solution are run, since a loop around a blank may never end.
    untouched = [
        cell
        for whole, cell in zip(solution, handout, strict=True)
        if cell == region("HIDDEN TESTS").sub("", whole).rstrip() or cell is handout[0]
    ]
    given_away, right = set(assignment.questions), []
    for student in tqdm(STUDENTS, desc="Trying it", unit=" ids", disable=None, leave=False):
        records, errors = _run(solution, student, assignment)
        for name, question in assignment.questions.items():
            if mistake := _mistake(question, records.get(name)):
                cause = errors[0] if errors and name not in records else mistake
                raise CourseError(
                    f'In {assignment.path}, the solution of "{name}" earns no marks with the id '
                    f'"{student}": {cause.rstrip(".")}. Put the solution or its judge right. A '
                    "judge sees only the first code cell and the hidden tests."
                )
            _check_for_a_returned_verdict(question, records[name], assignment)
            right.append(records[name])
        if given_away:
            records, _ = _run(untouched, student, assignment)
            questions = assignment.questions
            given_away = {n for n in given_away if not _mistake(questions[n], records.get(n))}
    if given_away:
        raise CourseError(
            f'The students\' notebook would hold the solution of "{min(given_away)}". In '
            f"{assignment.path}, put it between ### BEGIN SOLUTION and ### END SOLUTION."
        )
    return right


def _check_markers(assignment: Assignment) -> None:
    for cell in assignment.notebook["cells"]:
        for marker in _MARKER.finditer(cell["source"]):
            if not _EXACT.search(marker[0]):
                raise CourseError(
                    f'In {assignment.path}, "{marker[0].strip()}" would hide nothing from the '
                    "students. Write BEGIN or END, a space, and SOLUTION, HIDDEN TESTS or "
                    "MARK SCHEME, all in capitals."
                )


def _run(
    cells: list[str], student: str, assignment: Assignment
) -> tuple[dict[str, Record], list[str]]:
    """What the cells record for this student, and the errors that they raise."""
    first = ID_LINE.sub(f'student_id = "{student}"', cells[0])
    errors = []
    with _shell_in(assignment.path.parent.resolve()) as shell:
        for cell in [first, *cells[1:]]:
            outcome = shell.run_cell(cell)
            error = outcome.error_before_exec or outcome.error_in_exec
            if isinstance(error, KeyboardInterrupt):
                raise error
            if error:
                errors.append(f"{type(error).__name__}: {error}")
    work = shell.user_ns.get("work")
    return work.records if isinstance(work, Homework) else {}, errors


@contextlib.contextmanager
def _shell_in(folder: Path) -> Iterator[InteractiveShell]:
    """A fresh IPython that works in this folder as a kernel would, and shows nothing."""
    matplotlib.use("agg")
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.reset(new_session=False)
    shell.register_magic_function(lambda _: None, magic_name="matplotlib")
    # Nobody sees a traceback or a picture, and both are slow to make.
    shell.InteractiveTB.set_mode("Minimal")
    assert shell.display_formatter
    pictures = shell.display_formatter.mimebundle_formatter
    pictures.enabled = False
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder), capture_output():
            yield shell
    finally:
        sys.path.remove(str(folder))
        pictures.enabled = True


def _mistake(question: Question, record: Record | None) -> str:
    """The grader's verdict, which is "" for a right answer."""
    if record is None:
        return "Nothing was recorded."
    try:
        problems = question.problems(record.assignment, record.course, record.student)
        return question.mistake(record.answers, record.error, problems)
    except Exception as error:
        return f"Its judge raised {type(error).__name__}: {error}"


def _check_for_a_returned_verdict(
    question: Question, record: Record, assignment: Assignment
) -> None:
    """A judge that returns False for a wrong answer would give everyone full marks."""
    assert question.judge
    inputs = question.problems(record.assignment, record.course, record.student)[0]
    try:
        verdict = question.judge(_spoilt(record.answers[0]), *inputs)
    except Exception:
        return
    if verdict is not None:
        raise CourseError(
            f'In {assignment.path}, the judge of "{question.name}" returns its verdict, so every '
            'answer would pass. For a wrong answer it must raise Mistake("...").'
        )


def _spoilt(answer: Any) -> Any:
    if isinstance(answer, list):
        return list(map(_spoilt, answer))
    return 3 * abs(answer) + 1000 if isinstance(answer, int | float) else "not the answer"
