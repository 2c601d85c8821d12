"""What feedback calls a question and its numbers: the words of the notebook itself."""

import re
from dataclasses import dataclass

from svm_lesson.course.notebook import Cell, region
from svm_lesson.course.outlines import OUTLINES, Entry
from svm_lesson.course.questions import Question
from svm_lesson.course.sections import Section, book_section
from svm_lesson.course.titles import Title, titles


@dataclass(frozen=True)
class Label:
    """`inputs` and `parts` are the notebook's names for the inputs and for the answer's parts."""

    title: Title
    section: Section | None
    inputs: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()


def labels(
    assignment: str, cells: list[Cell], questions: dict[str, Question], reading: dict[str, Section]
) -> dict[str, Label]:
    """The label of each question of a source. `reading` has the sections that it names itself."""
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    code = region("SOLUTION").sub("", region("HIDDEN TESTS").sub("", code))
    found = {}
    for name, title in titles(cells).items():
        question = questions.get(name)
        entry = _entry(assignment, name, title, question)
        section = reading.get(name) or (book_section(entry.section) if entry else None)
        recorded = _names(rf"""\.record\(\s*["']{re.escape(name)}["'],\s*\(?([\w\s,]+)\)""", code)
        if question is None:
            found[name] = Label(title, section)
        elif question.wants_function:
            inputs = _names(rf"def {recorded[0]}\(([^)]*)\)", code) if recorded else ()
            found[name] = Label(title, section, inputs, entry.returns if entry else ())
        else:
            given = r"""(?m)^\(?([\w, *]+)\)? = work\.given\(["']{}["']\)$"""
            inputs = _names(given.format(re.escape(name)), code)
            inputs = inputs or _names(given.format(re.escape(question.inputs_of)), code)
            found[name] = Label(title, section, inputs, recorded)
    return found


def _entry(assignment: str, name: str, title: Title, question: Question | None) -> Entry | None:
    """The outline's entry if this is one of its questions, which a private source may borrow."""
    if question is None:
        entry = OUTLINES.get(assignment, {}).get(name)
        return entry if entry and entry.title == title.words else None
    entries = (outline[name] for outline in OUTLINES.values() if name in outline)
    return next(entries, None) if question.is_the_books else None


def _names(pattern: str, code: str) -> tuple[str, ...]:
    """The names in the list that the pattern captures, without annotations and defaults."""
    found = re.search(pattern, code)
    return tuple(re.findall(r"(?:^|,)\s*(\*?\w+)", found[1])) if found else ()
