"""A question: an exercise whose inputs follow from the course code and the student's id."""

import hashlib
import json
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from svm_lesson.exercises.judging import EXERCISES, Draw, Judge, Mistake
from svm_lesson.exercises.practice import TRIALS, is_blank

Problems: TypeAlias = list[tuple[Any, ...]]

NOT_ANSWERED = "Not answered."


def seeded(words: list[str]) -> np.random.RandomState:
    """The same stream on every machine: neither SHA-256 nor RandomState changes."""
    digest = hashlib.sha256(json.dumps(words).encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))


@dataclass
class Question:
    """One value to work out from one problem, or a function to be tried on several.

    A private assignment keeps its judge from the students, so in their notebooks it is None.
    Two questions with the same `inputs_of` and the same `draw` get the same inputs.
    """

    name: str
    draw: Draw
    judge: Judge | None
    wants_function: bool
    inputs_of: str

    @property
    def is_the_books(self) -> bool:
        book = EXERCISES.get(self.name)
        return book is not None and (book.draw, book.judge) == (self.draw, self.judge)

    @property
    def is_the_books_function(self) -> bool:
        return self.wants_function and self.is_the_books

    def problems(self, assignment: str, course: str, student: str) -> Problems:
        random = seeded([assignment, course, student, self.inputs_of])
        return [self.draw(random) for _ in range(TRIALS if self.wants_function else 1)]

    def mistake(self, answers: list[Any], error: str, problems: Problems) -> str:
        """What is wrong with the recorded answers, or "" if nothing is."""
        return self.first_mistake(answers, error, problems)[0]

    def first_mistake(self, answers: list[Any], error: str, problems: Problems) -> tuple[str, int]:
        """The mistake, and the problem that shows it, counted from 1. It is 0 if none does."""
        if error:
            return error, 0
        if len(answers) != len(problems) or any(map(is_blank, answers)):
            return NOT_ANSWERED, 0
        if self.judge:
            for trial, (answer, inputs) in enumerate(zip(answers, problems, strict=True), 1):
                try:
                    self.judge(answer, *inputs)
                except Mistake as mistake:
                    return str(mistake) or "Not right.", trial
        return "", 0


def checksum(problems: Problems) -> float:
    """A number by which the grader can tell that a student was given other inputs."""
    numeric = [value for value in problems[0] if isinstance(value, np.ndarray | Real)]
    arrays = [array for array in map(np.asarray, numeric) if array.dtype.kind in "fiu"]
    return float(sum(np.abs(array[np.isfinite(array)]).sum() for array in arrays))
