"""Who sent each file of Gradescope's export, according to its submission_metadata.yml."""

import re
from pathlib import PurePosixPath
from typing import Any

from svm_lesson.course.errors import CourseError
from svm_lesson.course.inbox import MB, File, TooLarge
from svm_lesson.course.senders import Member, Sender
from svm_lesson.extras import require

METADATA = "submission_metadata.yml"
LARGEST_METADATA = 100 * MB
_FOLDER = re.compile(r"submission_\d+")


def export_senders(files: list[File]) -> dict[str, Sender]:
    """The sender of each file that lies in a submission's folder, by the file's name."""
    folders: dict[PurePosixPath, Sender] = {}
    for file in files:
        path = PurePosixPath(file.name) if file.name.endswith(METADATA) else None
        # Inside a submission, a file of this name is the student's own.
        if path and path.name == METADATA and not any(map(_FOLDER.fullmatch, path.parts)):
            folders |= {path.parent / name: sender for name, sender in _read(file).items()}
    return {
        file.name: folders[folder]
        for file in (files if folders else [])
        for folder in PurePosixPath(file.name).parents
        if folder in folders
    }


def _read(file: File) -> dict[str, Sender]:
    """The sender of each submission that has one, by the name of its folder."""
    require("course", "yaml")
    import yaml  # Here, so that a class from another site does not wait for it.

    try:
        # An export may have the marks that end or start a document between its entries.
        text = re.sub(rb"(?m)^(\.\.\.|---)[ \r]*$", b"", file.read(LARGEST_METADATA))
        # Nodes hold only text, so 007 keeps its zeros, and the long results are never converted.
        entries = _fields(yaml.compose(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)).value)
        senders = {name: _sender(name, _fields(entry)) for name, entry in entries.items()}
        return {name: sender for name, sender in senders.items() if sender.members}
    except TooLarge:
        raise CourseError(
            f"{file.name} is over {LARGEST_METADATA // MB} MB. Delete it, and each notebook "
            "goes to the student whose id is typed in it."
        ) from None
    except Exception:
        raise CourseError(
            f"{file.name} is damaged, or is not from a programming assignment. Export the "
            "submissions from Gradescope again."
        ) from None


def _fields(pairs: list[Any]) -> dict[str, Any]:
    """A YAML mapping's contents by key: text, or a list of nodes, or a list of pairs of them."""
    return {key.value: node.value for key, node in pairs}


def _sender(folder: str, entry: dict[str, Any]) -> Sender:
    def text(person: dict[str, str], key: str) -> str:
        return "" if person.get(key) in ("null", "~") else person.get(key, "")

    people = [_fields(node.value) for node in entry[":submitters"]]
    members = [Member(*(text(person, f":{key}") for key in Member._fields)) for person in people]
    number = int(folder.removeprefix("submission_"))
    # A student may go back to an earlier upload, so it is the newest of all that dates the export.
    others = [int(_fields(node.value).get(":id", 0)) for node in entry.get(":history", [])]
    return Sender.on_gradescope(members, number, newest=max([number, *others]))
