"""The questions and their answers as MyST, for the book's page."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase

from svm_lesson.course.exam.bank import Question, bank
from svm_lesson.course.exam.plots import figure
from svm_lesson.course.exam.selection import select
from svm_lesson.course.exam.syllabus import timing

# The papers of the course plans: the last chapter of each, and its minutes.
PLANNED = {
    "Quiz": ("dual", 30),
    "After two weeks": ("kernels", 60),
    "After four weeks": ("smo", 120),
    "The whole book": ("text", 120),
}


def filled_in(page: str, chapters: Sequence[str]) -> str:
    """The page without its placeholders, for an edition that has the chapters with these labels."""
    kept = [question for question in bank() if set(question.chapters) <= set(chapters)]
    count = f"{len(kept)} questions, worth {sum(question.marks for question in kept)} marks"
    blocks = []
    for topic, questions in groupby(bank(), lambda question: question.topic):
        blocks.append(f"## {topic}")
        blocks += [_shown(q) if q in kept else _left_out(q, chapters) for q in questions]
    return (
        page.replace("{exam-count}", count)
        .replace("{exam-papers}", _papers(chapters))
        .replace("{exam-questions}", "\n\n".join(blocks))
    )


def _papers(chapters: Sequence[str]) -> str:
    rows = ["| Paper | Options | Questions | Marks |", "|---|---|---|---:|"]
    for name, (last, minutes) in PLANNED.items():
        if last in chapters:
            covered = list(chapters[: chapters.index(last) + 1])
            _, marks = timing(covered, minutes)
            numbers = ", ".join(str(question.number) for question in select(covered, marks))
            options = f"`--chapters 1-{len(covered)} --minutes {minutes}`"
            rows.append(f"| {name} | {options} | {numbers} | {marks} |")
    return "\n".join(rows)


def _shown(question: Question) -> str:
    variant = question.public
    parts = dict(zip(ascii_lowercase, variant.parts, strict=False))
    names = {letter: f"({letter}) " if len(parts) > 1 else "" for letter in parts}
    blocks = [
        f"### {question.number}. {question.title}",
        f"*{question.level}, {question.marks} marks. {_reference(question.chapters)}.*",
        variant.stem,
        figure(variant.plots),
        *(names[letter] + part.text for letter, part in parts.items()),
        f":::{{admonition}} Answer {question.number}\n:class: dropdown",
        figure(variant.marked),
        *(
            f"{names[letter] if step is part.steps[0] else ''}{step.text} **[{step.marks}]**"
            for letter, part in parts.items()
            for step in part.steps
        ),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n:::"


def _left_out(question: Question, chapters: Sequence[str]) -> str:
    """A question keeps its number, since the guide refers to it."""
    missing = [label for label in question.chapters if label not in chapters]
    return f"### {question.number}. Left out\n\nThis question is on {_reference(missing)}."


def _reference(labels: Sequence[str]) -> str:
    return f"{{chapter}}`{', '.join(labels)}`"
