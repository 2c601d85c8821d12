"""Each question's number and title, as the notebook's headings give them."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from svm_lesson.course.notebook import RECORD_CALL, Cell, nbgrader_settings, region

_HEADING = re.compile(r"^(#+) +(.*\S)", re.MULTILINE)
_NUMBER = re.compile(r"(?i)(?:question |problem |exercise |q)?(\d+(?:\.\d+)*[a-z]?)[.:)]?(?: +|$)")
_MARKS = re.compile(r" [(\[][\d.]+ (mark|point)s?[)\]]$")


@dataclass(frozen=True)
class Title:
    """The `words` are Markdown. A question with no numbered heading has the number ""."""

    number: str
    words: str

    def __str__(self) -> str:
        return f"{self.number}. {self.words}" if self.number else self.words

    @property
    def short(self) -> str:
        """What a sentence calls the question."""
        return f"question {self.number}" if self.number else self.words


def titles(cells: list[Cell]) -> dict[str, Title]:
    """The title of each question, checked or written. One under no heading goes by its name."""
    found: dict[str, Title | None] = {}
    title, best = None, 0
    for cell in cells:
        settings = nbgrader_settings(cell)
        if cell["cell_type"] == "code":
            names = RECORD_CALL.findall(cell["source"])
            if "Homework(" in cell["source"] and best < 2:
                title, best = None, 0
        elif settings.get("solution"):
            names = [settings.get("grade_id", "")]
        else:
            names = []
            for rank, heading in _headings(cell["source"]):
                if rank >= best:
                    title, best = heading, rank
        for name in names:
            found[name], best = title, 0
    uses = Counter(found.values())
    return {name: _told_apart(title, name, uses[title] > 1) for name, title in found.items()}


def _headings(markdown: str) -> list[tuple[int, Title]]:
    """The headings that students see, ranked: a number and marks make one likelier a question's."""
    for hidden in ("MARK SCHEME", "SOLUTION", "HIDDEN TESTS"):
        markdown = region(hidden).sub("", markdown)
    ranked = []
    for level, line in _HEADING.findall(markdown):
        words, has_marks = _MARKS.subn("", line)
        number = _NUMBER.match(words)
        title = Title(number[1], words[number.end() :]) if number else Title("", words)
        if number or has_marks or level != "#":
            ranked.append((1 + bool(number) + has_marks, title))
    return ranked


def _told_apart(title: Title | None, name: str, is_shared: bool) -> Title:
    if title is None or not title.words:
        return Title(title.number if title else "", name)
    return replace(title, words=f"{title.words} ({name})") if is_shared else title
