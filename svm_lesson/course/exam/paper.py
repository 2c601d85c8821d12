"""Write an exam paper and its mark scheme, each as one HTML page that is ready to print."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from markupsafe import Markup

from svm_lesson.course.exam.bank import Question, Variant
from svm_lesson.course.exam.plots import figure
from svm_lesson.course.exam.selection import select, total
from svm_lesson.course.exam.syllabus import Chapter, chapters_named, timing
from svm_lesson.course.exam.templating import TEMPLATES
from svm_lesson.course.typeset import document, typeset, typeset_line


@dataclass(frozen=True)
class Paper:
    chapters: list[Chapter]
    minutes: int
    questions: list[tuple[Question, Variant]]

    @property
    def marks(self) -> int:
        return total(question for question, _ in self.questions)

    @cached_property
    def version(self) -> str:
        """Matches a paper to its scheme. It is made from what is printed, and not from the code."""
        asked = json.dumps([variant.asked for _, variant in self.questions])
        return hashlib.sha256(asked.encode()).hexdigest()[:6].upper()

    def pages(self) -> dict[str, bytes]:
        """The paper and the mark scheme, by file name."""
        return {
            "paper.html": self._page("paper", "Exam paper"),
            "mark-scheme.html": self._page("mark-scheme", "Mark scheme"),
        }

    def _page(self, template: str, kind: str) -> bytes:
        title = f"{kind}, version {self.version}"
        body = TEMPLATES.get_template(f"{template}.html").render(
            paper=self,
            letters=ascii_lowercase,
            typeset=lambda text: typeset(_punctuated(text)),
            typeset_line=lambda text: typeset_line(_punctuated(text)),
            figure=lambda plots: Markup(figure(plots)),
        )
        style = TEMPLATES.get_template("exam.css").render(title=title)
        return document(title, body, style).encode()


def set_paper(course: str, chapters: str, minutes: int | None) -> Paper:
    """The paper of this course code, from the command's --chapters and --minutes."""
    covered = chapters_named(chapters)
    labels = [chapter.label for chapter in covered]
    minutes, marks = timing(labels, minutes)
    return Paper(covered, minutes, [(q, q.drawn(course)) for q in select(labels, marks)])


def _punctuated(text: str) -> str:
    """Move a stop or a comma into the formula before it, so that it cannot start a line."""
    return re.sub(
        r"\$([^$]+)\$([.,:?]?)", lambda m: rf"${m[1]}\text{{{m[2]}}}$" if m[2] else m[0], text
    )
