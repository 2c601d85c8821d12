"""What an output folder remembers between runs of `grade`."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from svm_lesson.course.errors import CourseError
from svm_lesson.course.migration import from_format_1
from svm_lesson.course.records import Record
from svm_lesson.course.senders import Sender
from svm_lesson.course.submissions import Submission
from svm_lesson.course.writing import keep_copy, replace

NAME = "ledger.json"
FORMAT = 3


@dataclass
class Ledger:
    """The submissions read so far, and what was written, so that a person's edits can be told.

    `rows` maps the key of every row that grades.csv ever had to what the grader put in it.
    `files` maps each file of the last run to its digest.
    """

    assignment: str
    course: str
    roster: str | None = None
    canvas_column: str | None = None
    submissions: list[Submission] = field(default_factory=list)
    rows: dict[str, dict[str, Any]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, out: Path, assignment: str, course: str) -> "Ledger":
        """The folder's ledger, or a new one if nothing has been graded into the folder."""
        if not (out / NAME).exists():
            return cls(assignment, course)
        try:
            stored = json.loads((out / NAME).read_bytes())
            if (version := stored.pop("format")) == 1:
                from_format_1(stored)
            elif version not in (2, FORMAT):  # Format 2 lacks only fields that have a default.
                raise ValueError
            ledger = cls(**stored | {"submissions": [*map(_submission, stored["submissions"])]})
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CourseError(
                f"{out / NAME} is damaged, or comes from a later version of svm-lesson. "
                "Grade into a new folder."
            ) from None
        if (ledger.assignment, ledger.course) != (assignment, course):
            raise CourseError(
                f'{out} holds the grades of "{ledger.assignment}" for the course code '
                f'"{ledger.course}". Check both, or choose another folder for --out.'
            )
        return ledger

    def write(self, out: Path, files: dict[str, bytes]) -> None:
        """Replace the last run's files. One that a person has changed is first copied."""
        if not (out / NAME).exists():
            for name in files:
                if (out / name).exists():
                    raise CourseError(
                        f"{out / name} is there already, with no {NAME} beside it. "
                        "Nothing was changed. Choose another folder for --out."
                    )
        stale = [out / name for name in self.files if name not in files]
        for name in self.files.keys() | files.keys():
            path = out / name
            if path.is_file() and digest(path.read_bytes()) != self.files.get(name):
                keep_copy(path, out / "earlier")
        self.files = {name: digest(content) for name, content in files.items()}
        # The ledger goes first: it can read an old grades.csv, but an old ledger not a new one.
        replace(out / NAME, json.dumps({"format": FORMAT, **vars(self)}, default=vars).encode())
        for name, content in files.items():
            replace(out / name, content)
        for path in stale:
            path.unlink(missing_ok=True)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _submission(stored: dict[str, Any]) -> Submission:
    stored["sender"] = stored["sender"] and Sender(**stored["sender"])
    stored["records"] = [Record(**record) for record in stored["records"]]
    for pair in ("refusal", "made_for"):
        stored[pair] = stored[pair] and tuple(stored[pair])
    return Submission(**stored)
