"""An assignment's source: a notebook in nbgrader's format, which the instructor trusts."""

import re
import textwrap
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from svm_lesson.course import bundled
from svm_lesson.course.errors import CourseError
from svm_lesson.course.homework import Homework
from svm_lesson.course.labels import Label, labels
from svm_lesson.course.notebook import (
    RECORD_CALL,
    Notebook,
    code_cells,
    nbgrader_settings,
    parse,
    region,
)
from svm_lesson.course.questions import Question

ID_LINE = re.compile(r'^student_id = ".*"', re.MULTILINE)
COURSE_LINE = re.compile(r'^course_code = ".*"', re.MULTILINE)


@dataclass(frozen=True)
class Written:
    """A question that a person marks. Its answer cell holds the model answer and the rubric."""

    prompt: str
    rubric: str
    attachments: dict[str, Any]


@dataclass(frozen=True)
class Assignment:
    """A source notebook and its questions. `points` and `labels` cover both kinds of question."""

    name: str
    path: Path
    notebook: Notebook
    questions: dict[str, Question]
    written: dict[str, Written]
    points: dict[str, float]
    labels: dict[str, Label]

    @property
    def max_score(self) -> float:
        return sum(self.points.values())


def load(name_or_path: str) -> Assignment:
    """Read a source, and refuse one that could not be graded."""
    path = _find(name_or_path)
    try:
        notebook = parse(path.read_bytes())
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise CourseError(f"{path} is not a Jupyter notebook: {error}") from None
    if "svm_lesson" in notebook["metadata"]:
        raise CourseError(f"{path} is the students' copy. Give the source, or its name.")
    work = _declared_work(notebook, path)
    written, points = {}, {}
    for before, cell in pairwise(notebook["cells"]):
        settings = nbgrader_settings(cell)
        if not (settings.get("grade") or settings.get("task")):
            continue
        name = settings.get("grade_id", "")
        if settings.get("solution") and cell["cell_type"] == "markdown":
            attachments = before.get("attachments", {}) | cell.get("attachments", {})
            written[name] = Written(before["source"], cell["source"], attachments)
        elif len(recorded := RECORD_CALL.findall(cell["source"])) == 1:
            name = recorded[0]
        else:
            raise CourseError(
                f'In {path}, the graded cell "{name}" must call work.record once, '
                'or be a Markdown cell that is marked as "solution".'
            )
        worth = settings.get("points")
        if name in points or not name or not isinstance(worth, int | float) or worth < 0:
            raise CourseError(f'In {path}, "{name}" needs a name of its own and its "points".')
        points[name] = float(worth)
    for name in sorted(work.questions.keys() ^ (points.keys() - written.keys())):
        raise CourseError(
            f'In {path}, the question "{name}" must be asked in the first code cell, and recorded '
            'in a cell whose nbgrader metadata has "grade": true and "points".'
        )
    if not sum(points.values()):
        raise CourseError(f"{path} has no question that is worth any points.")
    for question in work.questions.values():
        if question.judge is None:
            raise CourseError(
                f'In {path}, "{question.name}" has no judge. Define one with @work.judge, '
                "between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS."
            )
    for name in sorted(work.reading.keys() - points.keys()):
        raise CourseError(
            f'In {path}, work.read_again names "{name}", but the questions are {", ".join(points)}.'
        )
    named = labels(work.name, notebook["cells"], work.questions, work.reading)
    return Assignment(work.name, path, notebook, work.questions, written, points, named)


def _find(name_or_path: str) -> Path:
    known = bundled.assignments()
    if name_or_path in known:
        return known[name_or_path]
    if not Path(name_or_path).is_file():
        cure = f"The assignments are {', '.join(known)}." if known else bundled.NO_ASSIGNMENTS
        raise CourseError(f'"{name_or_path}" is neither a file nor an assignment. {cure}')
    return Path(name_or_path)


def _declared_work(notebook: Notebook, path: Path) -> Homework:
    """Run the first code cell, which asks the questions, and the hidden judges."""
    code = [cell["source"] for cell in code_cells(notebook)]
    if not (code and ID_LINE.search(code[0]) and COURSE_LINE.search(code[0])):
        raise CourseError(
            f'The first code cell of {path} needs the lines student_id = "" and course_code = "".'
        )
    hidden = [inside for cell in code[1:] for _, inside in region("HIDDEN TESTS").findall(cell)]
    names: dict[str, object] = {"__name__": "__main__"}
    try:
        for part in [code[0], *hidden]:
            exec(textwrap.dedent(part), names)
    except Exception as error:
        raise CourseError(
            f"{path} raised {type(error).__name__}: {error}. Its first code cell and its hidden "
            "tests must run without the other cells, and without % commands."
        ) from error
    work = names.get("work")
    if not isinstance(work, Homework) or not re.fullmatch(r"\w[\w .-]*", str(work.name)):
        raise CourseError(
            f'The first code cell of {path} needs work = Homework("name", course_code, '
            "student_id), with a name made of letters, digits and hyphens."
        )
    return work
