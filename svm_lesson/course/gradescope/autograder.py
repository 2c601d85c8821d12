"""What run_autograder runs: mark one upload, and write results.json. It needs only NumPy.

python -m svm_lesson.course.gradescope.autograder /autograder
"""

import contextlib
import json
import sys
from dataclasses import replace
from pathlib import Path

from svm_lesson.course import sources
from svm_lesson.course.errors import CourseError
from svm_lesson.course.gradescope.owners import best_of, for_members
from svm_lesson.course.gradescope.results import as_json, results
from svm_lesson.course.inbox import MOST_FILES, files_in
from svm_lesson.course.marking import Result, mark
from svm_lesson.course.records import tidy
from svm_lesson.course.sections import Section
from svm_lesson.course.senders import Member, Sender
from svm_lesson.course.sources import Assignment
from svm_lesson.course.submissions import Reader

SETTINGS = "settings.json"
SOURCE = "assignment/source.ipynb"


def settings(assignment: Assignment, course: str) -> bytes:
    """The course code, and each question's section in this edition, which the zip cannot know."""
    sections = {name: label.section for name, label in assignment.labels.items()}
    return json.dumps({"course": course, "sections": sections}, default=vars).encode()


def main(root: Path) -> None:
    """Grade what is in `root`, a folder laid out as Gradescope lays out /autograder."""
    stored = json.loads((root / "source" / SETTINGS).read_bytes())
    members = _members(root / "submission_metadata.json")
    source = root / "source" / SOURCE
    with contextlib.chdir(source.parent):
        assignment = sources.load(str(source))
        notebooks, result = _mark(root / "submission", members, assignment, tidy(stored["course"]))
    for name, section in stored["sections"].items():
        label = assignment.labels[name]
        assignment.labels[name] = replace(label, section=section and Section(**section))
    # Only the instructor sees what is printed.
    print(ascii(f"{result.status}. {' '.join(result.flags)}"))
    content = as_json(results(result, assignment, members, notebooks))
    (root / "results" / "results.json").write_bytes(content)


def _members(metadata: Path) -> list[Member]:
    """Those whom Gradescope names. An instructor's test run may name nobody."""
    users = json.loads(metadata.read_bytes()).get("users") if metadata.exists() else None
    return [Member(*(str(user.get(key) or "") for key in Member._fields)) for user in users or []]


def _mark(
    folder: Path, members: list[Member], assignment: Assignment, course: str
) -> tuple[int, Result]:
    """How many notebooks the upload has, and the result of the file that counts."""
    reader, sender = Reader(assignment, with_pictures=False), Sender.on_gradescope(members)
    try:
        with files_in(folder) as files:
            found = [submission for file in files for submission in reader.read(file, sender)]
    except CourseError:
        return 0, Result(None, "too large", f"The upload has over {MOST_FILES:,} files.")
    if not found:
        return 0, Result(None, "unreadable", "No .ipynb file was handed in.")
    marked = [mark(submission, assignment, course) for submission in found]
    if members:
        marked = [for_members(result, roster=None)[0] for result in marked]
    return sum(".ipynb" in submission.file.lower() for submission in found), best_of(marked)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
