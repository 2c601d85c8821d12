"""The notebooks that come with the package: inside a wheel, or beside it in a checkout."""

from pathlib import Path

from svm_lesson.course.errors import CourseError

PACKAGE = Path(__file__).parents[1]
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

BOOK = _ROOT / "book" / "notebooks"
_FROM_THE_SITE = (
    "This copy of the package came from the book's site, and has no {}. In a clone of the "
    'repository, run: python -m pip install --force-reinstall ".[course]"'
)
NO_ASSIGNMENTS, NO_EXAM = map(_FROM_THE_SITE.format, ["assignments", "exam questions"])
HAS_EXAM = (PACKAGE / "course" / "exam" / "bank.py").is_file()


def chapters() -> list[Path]:
    """The book's chapters, in order."""
    if not BOOK.is_dir():
        raise CourseError(
            "This copy of the package came inside one chapter, and has no others. Download "
            '"All notebooks" from any page of the book.'
        )
    return sorted(BOOK.glob("[0-9]*.ipynb"))


def appendices() -> list[Path]:
    """The other notebooks, which the chapters link to."""
    return sorted(BOOK.glob("[!0-9]*.ipynb"))


def assignments() -> dict[str, Path]:
    """The source of each assignment, by name."""
    return {path.stem: path for path in sorted(_ROOT.glob("assignments/*.ipynb"))}
