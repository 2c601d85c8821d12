"""The questions: read from their wording, and filled in with numbers.

A file of `wording/` has a heading, and then questions in this form. What stands between << and >>
is a Jinja expression in the variables of the function that `numbers` names, which is in the module
of `numbers/` that has the file's name. Jinja's `if` stands between <% and %>.

    ### 4. Title
    level: Calculate
    chapters: which-line           (all that it needs, in the order of the book)
    numbers: measure_a_line       (if it has any)
    write: fractions              (if decimals would not suit)

    What the parts share.

    Part: What is asked.          ("Optional part:" needs an optional section, and is on no paper)
    [1] A step of the answer, on one line, after its marks.
"""

import importlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import jinja2
import numpy as np

from svm_lesson.course.exam import notation
from svm_lesson.course.exam.picking import Picker, Unsuitable, Working
from svm_lesson.course.exam.plots import Plot
from svm_lesson.course.questions import seeded
from svm_lesson.course.records import tidy

LEVELS = ("Recall", "Calculate", "Explain", "Derive")
PART = re.compile(r"^(Part|Optional part): (.+)\n((?:\[\d\] .+\n?)+)", re.MULTILINE)
STEP = re.compile(r"^\[(\d)\] (.+)", re.MULTILINE)
RESULT = re.compile(r"\\boxed\{.*?\$|\*\*.+?\*\*")


@dataclass(frozen=True)
class Step:
    marks: int
    text: str


@dataclass(frozen=True)
class Part:
    text: str
    steps: tuple[Step, ...]

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)


@dataclass(frozen=True)
class Variant:
    """A question with its numbers in place: Markdown, and the plots of the question and answer."""

    stem: str
    parts: list[Part]
    plots: list[Plot]
    marked: list[Plot]

    @property
    def asked(self) -> list[object]:
        """All that the student is given."""
        points = [(plot.X.tolist(), plot.y.tolist()) for plot in self.plots]
        return [self.stem, *(part.text for part in self.parts), *points]

    @property
    def results(self) -> list[str]:
        return RESULT.findall("\n".join(step.text for part in self.parts for step in part.steps))


@dataclass(frozen=True)
class Question:
    """A question of the bank. `topic` is its heading on the page, and `chapters` are labels."""

    number: int
    title: str
    topic: str
    level: str
    chapters: tuple[str, ...]
    numbers: Callable[[Picker], Working] | None
    fractions: bool
    has_picture: bool
    wording: str

    @cached_property
    def marks(self) -> int:
        return sum(part.marks for part in _parts(self.wording))

    @cached_property
    def is_fresh(self) -> bool:
        """Whether its numbers matter: over half of its marks are for steps that change."""
        steps = [step for part in _parts(self.wording) for step in part.steps]
        changing = sum(step.marks for step in steps if "<<" in step.text)
        return self.level != "Derive" and 2 * changing > self.marks

    def core(self) -> "Question":
        """The question without any part that needs an optional section."""
        kept = PART.sub(lambda part: part[0] if part[1] == "Part" else "", self.wording)
        return replace(self, wording=kept)

    @cached_property
    def public(self) -> Variant:
        """The question as the book's page has it."""
        return self._variant(None)

    def drawn(self, course: str) -> Variant:
        """The question with this code's numbers, whose results are never those of the page."""
        if self.numbers is None:
            return self.public
        random = seeded(["exam", tidy(course), self.numbers.__name__])
        while True:
            with suppress(Unsuitable):
                variant = self._variant(random)
                if (variant.results or variant.asked) != (self.public.results or self.public.asked):
                    return variant

    def _variant(self, random: np.random.RandomState | None) -> Variant:
        working = self.numbers(Picker(random)) if self.numbers else {}
        text = self._template.render(working)
        stem = PART.split(text)[0].strip()
        return Variant(stem, _parts(text), working.get("plots", []), working.get("marked", []))

    @cached_property
    def _template(self) -> jinja2.Template:
        write = notation.Notation(self.fractions)
        environment = jinja2.Environment(
            "<%", "%>", "<<", ">>", "<#", "#>", undefined=jinja2.StrictUndefined, finalize=write.tex
        )
        functions = [write.terms, write.root]
        functions += [notation.labels, notation.scientific, notation.thousands]
        return environment.from_string(self.wording, {f.__name__: f for f in functions})


def _parts(text: str) -> list[Part]:
    return [
        Part(asked, tuple(Step(int(marks), step) for marks, step in STEP.findall(answer)))
        for _, asked, answer in PART.findall(text)
    ]


@cache
def bank() -> list[Question]:
    """Every question, in the order of their numbers."""
    questions = []
    for path in Path(__file__).with_name("wording").glob("*.md"):
        module = importlib.import_module(f"svm_lesson.course.exam.numbers.{path.stem}")
        topic, *entries = path.read_text(encoding="utf-8").split("\n### ")
        for entry in entries:
            head, _, wording = entry.partition("\n\n")
            heading, *lines = head.splitlines()
            number, title = heading.split(". ", 1)
            fields = dict(line.split(": ") for line in lines)
            question = Question(
                number=int(number),
                title=title,
                topic=topic.strip("# \n"),
                level=fields["level"],
                chapters=tuple(fields["chapters"].split(", ")),
                numbers=getattr(module, fields["numbers"]) if "numbers" in fields else None,
                fractions=fields.get("write") == "fractions",
                has_picture=path.stem == "pictures",
                wording=wording,
            )
            questions.append(question)
    return sorted(questions, key=lambda question: question.number)
