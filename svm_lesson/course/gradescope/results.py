"""results.json: what Gradescope shows a student about one upload. All of it is plain text."""

import json
from typing import Any

from svm_lesson.course.feedback import feedback
from svm_lesson.course.gradescope.owners import OTHER_ID
from svm_lesson.course.inbox import LARGEST_FILE, MB
from svm_lesson.course.marking import Result
from svm_lesson.course.notebook import region
from svm_lesson.course.questions import NOT_ANSWERED
from svm_lesson.course.senders import Member
from svm_lesson.course.sources import Assignment

_SETTINGS = {
    "visibility": "visible",
    "stdout_visibility": "hidden",
    "output_format": "text",
    "test_name_format": "text",
    "test_output_format": "text",
}
_AGAIN = "restart the kernel, run all the cells, save, and upload the .ipynb file again."
_FRESH_COPY = f"Download this assignment's notebook, copy your work into it, {_AGAIN}"
_CURES = {
    "unreadable": f"Open your notebook in Jupyter, {_AGAIN}",
    "too large": (
        f"Upload the .ipynb file alone. To bring it under {LARGEST_FILE // MB} MB, take out large "
        f"pictures and long printouts, {_AGAIN}"
    ),
    "other assignment": 'Upload your notebook for "{name}".',
    "other course": _FRESH_COPY,
    "stopped": f"Put that error right, {_AGAIN}",
    "not run": f"Check the id in the first code cell, {_AGAIN}",
    "no id": f"Type your id into the first code cell and work your own problems. Then {_AGAIN}",
    OTHER_ID: f"Type your id into the first code cell and work your own problems. Then {_AGAIN}",
    "partly run": f"To have every answer count, put any error right, {_AGAIN}",
}
UNFINISHED = _SETTINGS | {
    "score": 0,
    "output": (
        "The autograder stopped before it had marked this upload. Upload the .ipynb file alone, "
        "without long printouts. If this message comes again, tell your instructor."
    ),
}


def results(
    result: Result, assignment: Assignment, members: list[Member], notebooks: int
) -> dict[str, Any]:
    """A test for each checked question, under a message that the student always sees."""
    marked = bool(result.marks) and result.status != OTHER_ID
    # With verdicts at once, a student could try each option of a private question in turn.
    secret = marked and _has_hidden_judges(assignment)
    shown = {"visibility": "after_published" if secret else "visible"}
    tests = [_test(result, assignment, name, marked) | shown for name in assignment.questions]
    lines = _about_the_marked(result, assignment, secret) if marked else _about_no_marks(result)
    if cure := _CURES.get(result.status):
        lines.insert(2, cure.format(name=assignment.name))
    if not members:
        lines.append("Gradescope names no student, so this is a test run, and any id is taken.")
    elif result.status in (OTHER_ID, "no id", "not run"):
        lines += _about_ids(members)
    if notebooks > 1 and result.submission:
        lines.append(f'Of your {notebooks} notebooks, "{result.submission.file}" counts.')
    score = sum(result.marks.get(name, 0) for name in assignment.questions)
    return _SETTINGS | {"score": score, "output": "\n".join(filter(None, lines)), "tests": tests}


def as_json(content: dict[str, Any]) -> bytes:
    """Without the NUL and the half characters that a damaged notebook can put into a message."""
    content = content | {"output": _storable(content["output"])}
    return json.dumps(content, indent=1, allow_nan=False).encode()


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


def _has_hidden_judges(assignment: Assignment) -> bool:
    cells = assignment.notebook["cells"]
    return any(region("HIDDEN TESTS").search(cell["source"]) for cell in cells)


def _test(result: Result, assignment: Assignment, name: str, marked: bool) -> dict[str, Any]:
    told = feedback(result, assignment, name)
    return {
        **({"number": told.title.number} if told.title.number else {}),
        "name": told.title.words,
        "score": told.score or 0,
        "max_score": told.max_score,
        "status": "passed" if marked and not told.mistake else "failed",
        "output": _storable(told.as_text()) if marked else "Not marked: see the message above.",
    }


def _about_no_marks(result: Result) -> list[str]:
    return ["THIS UPLOAD EARNS NO MARKS.", result.reason]


def _about_the_marked(result: Result, assignment: Assignment, secret: bool) -> list[str]:
    assert result.submission
    lines = [f'Your notebook was read, with the id "{result.submission.student}".', result.reason]
    blank = [name for name in result.marks if result.mistake(name) == NOT_ANSWERED]
    called = {name: label.title.short for name, label in assignment.labels.items()}
    if blank:
        lines.append(f"Still blank: {', '.join(called[name] for name in blank)}.")
    if secret:
        lines.append("You will see your marks when your instructor publishes the grades.")
    for name in assignment.written:
        lines.append(f"Your instructor marks {called[name]}, out of {assignment.points[name]:g}.")
    return lines


def _about_ids(members: list[Member]) -> list[str]:
    ids = " or ".join(f'"{member.ids[0]}"' for member in members if member.ids)
    whose = "Your group may use" if len(members) > 1 else "On Gradescope your id is"
    return [
        f"{whose} {ids}. If that is not the id that you were told to type, tell your instructor "
        "before you work anything again.",
        "In a group, the member whose id is in the notebook uploads it, and then adds the others.",
    ]
