"""autograder.zip: two scripts, one assignment, and this package, which is not on PyPI."""

import io
import stat
import sys
import zipfile
from pathlib import Path

from svm_lesson.course.bundled import PACKAGE
from svm_lesson.course.gradescope.autograder import SETTINGS, SOURCE, settings
from svm_lesson.course.gradescope.needs import needs
from svm_lesson.course.gradescope.results import UNFINISHED, as_json
from svm_lesson.course.records import Record
from svm_lesson.course.sources import Assignment

SCRIPTS = ("setup.sh", "run_autograder")
_LEFT_OUT = {"__pycache__", "bundled", "exam"}


def autograder_zip(assignment: Assignment, course: str, records: list[Record]) -> bytes:
    """The zip, with the same bytes each time. `records` are those of the source's solution."""
    requirements, data = needs(assignment, records)
    here = Path(__file__).parent
    # The course code is data in a file of its own, and never part of a script.
    files = {
        **{name: (here / name).read_text(encoding="utf-8").encode() for name in SCRIPTS},
        "python-version.txt": f"{sys.version_info.major}.{sys.version_info.minor}\n".encode(),
        "requirements.txt": "".join(f"{line}\n" for line in requirements).encode(),
        "unfinished.json": as_json(UNFINISHED),
        SETTINGS: settings(assignment, course),
        **{(Path(SOURCE).parent / file).as_posix(): file.read_bytes() for file in data},
        SOURCE: assignment.path.read_bytes(),
        **_package(),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or unzip would ignore the permissions.
            entry.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(entry, member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _package() -> dict[str, bytes]:
    paths = (path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*") if path.is_file())
    names = sorted(path.as_posix() for path in paths if _LEFT_OUT.isdisjoint(path.parts))
    return {name: (PACKAGE.parent / name).read_bytes() for name in names}
