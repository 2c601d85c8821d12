"""The files that a class handed in. A zip is read in memory, and never unpacked."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from svm_lesson.course.errors import CourseError

MB = 1_000_000
LARGEST_FILE = 20 * MB
LARGEST_ZIP = 2_000 * MB
MOST_FILES = 20_000
MOST_NOTEBOOKS_IN_A_STUDENTS_ZIP = 20


class TooLarge(Exception):
    """The file is past the size that the grader reads."""


@dataclass(frozen=True)
class File:
    """A file that has not been read yet. `name` is its path inside the folder or the zip."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def is_notebook(self) -> bool:
        # Some browsers save a notebook as name.ipynb.json or name.ipynb.txt.
        return ".ipynb" in PurePosixPath(self.name).name.lower()

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def read(self, largest: int | None = None) -> bytes:
        if self.size > (largest or LARGEST_FILE):
            raise TooLarge
        with self.open() as file:
            return file.read(self.size + 1)


@contextmanager
def files_in(submissions: Path) -> Iterator[list[File]]:
    """The files of a folder or a zip, without those that computers add by themselves."""
    if submissions.is_dir():
        paths = (path for path in submissions.rglob("*") if path.is_file())
        yield _listed(_on_disk(path, submissions) for path in paths)
    elif submissions.suffix.lower() == ".ipynb":
        yield [_on_disk(submissions, submissions.parent)]
    elif submissions.stat().st_size > LARGEST_ZIP:
        raise CourseError(
            f"{submissions} is over {LARGEST_ZIP // MB:,} MB. Unpack it, and give the folder."
        )
    else:
        try:
            archive = zipfile.ZipFile(submissions)
        except zipfile.BadZipFile:
            raise CourseError(
                f"{submissions} is not a folder or a whole zip. Was its download cut short?"
            ) from None
        with archive:
            yield _listed(_members(archive))


def notebooks_in(name: str, content: bytes) -> list[File]:
    """The notebooks in a zip that one student handed in."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = _members(archive, f"{name}/")
    notebooks = [file for file in members if file.is_notebook and not _is_litter(file)]
    too_many = len(notebooks) > MOST_NOTEBOOKS_IN_A_STUDENTS_ZIP
    if too_many or sum(file.size for file in notebooks) > LARGEST_FILE:
        raise TooLarge
    return notebooks


def _on_disk(path: Path, folder: Path) -> File:
    return File(path.relative_to(folder).as_posix(), path.stat().st_size, lambda: path.open("rb"))


def _members(archive: zipfile.ZipFile, prefix: str = "") -> Iterator[File]:
    for entry in archive.infolist():
        if not entry.is_dir():
            name = prefix + entry.filename.replace("\\", "/")
            yield File(name, entry.file_size, partial(_open_member, archive, entry))


def _open_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # Python can put a bound on what it inflates for these two methods only.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("The zip uses an unusual kind of compression.")
    return archive.open(entry)


def _listed(files: Iterator[File]) -> list[File]:
    listed = []
    for number, file in enumerate(files):
        if number == MOST_FILES:
            raise CourseError(
                f"There are over {MOST_FILES:,} files. Give a folder that holds only submissions."
            )
        if not _is_litter(file):
            listed.append(file)
    return sorted(listed, key=lambda file: file.name)


def _is_litter(file: File) -> bool:
    parts = PurePosixPath(file.name).parts
    return any(
        part in ("__MACOSX", ".ipynb_checkpoints", ".DS_Store") or part.startswith("._")
        for part in parts
    )
