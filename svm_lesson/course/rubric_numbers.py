"""The numbers of a student's own that a rubric asks about, worked out for whoever marks."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from svm_lesson import fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.course.feedback import feedback
from svm_lesson.course.marking import Result
from svm_lesson.course.sources import Assignment
from svm_lesson.course.values import Value, readable
from svm_lesson.dual import dual_gradient, signed_gram
from svm_lesson.exercises.assignments.project import GAMMAS, PENALTIES, validation_scores
from svm_lesson.exercises.judging import Mistake, parts
from svm_lesson.geometry import functional_margins
from svm_lesson.kernels import RBF

Numbers = dict[str, Any]


def questions_behind(assignment: Assignment, written: str) -> list[str]:
    """The checked questions that a written one names, as in "question 2", or else likely ones."""
    text = f"{assignment.written[written].prompt} {assignment.written[written].rubric}"
    lists = re.findall(r"(?i)\bquestions? ((?:\d+[a-z]?(?:\.\d+)*(?:,? and |, | or )?)+)", text)
    numbers = set(re.findall(r"\d+[a-z]?(?:\.\d+)*", " ".join(lists)))
    questions = assignment.questions
    named = [name for name in questions if assignment.labels[name].title.number in numbers]
    values = [name for name, question in questions.items() if not question.wants_function]
    return named or [name for name in values if _is_worked_out(assignment, name)] or values


def rubric_numbers(result: Result, assignment: Assignment, name: str) -> list[Value]:
    """What the marker needs from one attempted question. It may give the solution away."""
    if not _is_worked_out(assignment, name):
        return feedback(result, assignment, name).given
    attempt = result.attempts[name]
    numbers = _WORKED_OUT[name](attempt.answer, *attempt.inputs)
    return [readable(words, value) for words, value in numbers.items()]


def recorded_answer(result: Result, assignment: Assignment, name: str) -> list[Value]:
    """The student's own answer, unless the numbers that were worked out already say the same."""
    is_repeated = _is_worked_out(assignment, name) and not result.mistakes[name]
    return [] if is_repeated else feedback(result, assignment, name).answer


def _is_worked_out(assignment: Assignment, name: str) -> bool:
    return name in _WORKED_OUT and assignment.questions[name].is_the_books


def _scale(_: Any, w: Vector, b: int, X: Matrix, y: Vector) -> Numbers:
    margins, length = functional_margins(w, b, X, y), np.linalg.norm(w)
    return {
        "w": w,
        "b": b,
        "‖w‖": length,
        "functional margins": margins,
        "margin": margins.min() / length,
        "canonical w": w / margins.min(),
        "canonical b": b / margins.min(),
    }


def _step(_: Any, alpha: Vector, X: Matrix, y: Vector, step_size: float) -> Numbers:
    stepped = alpha + step_size * dual_gradient(alpha, signed_gram(X @ X.T, y))
    holds = {"the sign": stepped.min() > -1e-9, "the equality": abs(stepped @ y) < 1e-9}
    broken = " and ".join(constraint for constraint, held in holds.items() if not held)
    numbers = {"α after the step": stepped, "y": y, "Σαy": stepped @ y}
    return numbers | {"constraints broken": broken or "neither"}


def _kinds_of_point(_: Any, margins: Vector, y: Vector, C: int, alpha_0: float) -> Numbers:
    return {
        "C": C,
        "functional margins": margins,
        "points at C": np.flatnonzero(margins < 1),
        "misclassified": np.flatnonzero(margins < 0),
    }


def _test_birds(answer: Any, X: Matrix, y: Vector, X_test: Matrix, y_test: Vector) -> Numbers:
    for_any_answer = {
        "mistakes of “always Adelie”": np.sum(y_test > 0),
        "cross-validation mistakes": _validation_table(X, y),
    }
    try:
        C, gamma, scores = parts(answer, C=(), gamma=(), test_scores=y_test.shape)
    except (Mistake, ValueError):
        return for_any_answer
    called, real = scores > 0, y_test > 0
    numbers = {
        "C": C,
        "γ": gamma,
        "test mistakes": np.sum(called != real),
        "recall": round(called[real].mean(), 3),
        "precision": round(real[called].mean(), 3) if called.any() else "undefined",
    }
    if C in PENALTIES and gamma in GAMMAS:
        unscaled = fit(X, y, C=C, kernel=RBF(gamma)).decision_function(X_test)
        numbers["mistakes without standardising"] = np.sum((unscaled > 0) != real)
    return numbers | for_any_answer


def _validation_table(X: Matrix, y: Vector) -> list[list[Any]]:
    rows = [
        [f"C = {C}", *(np.sum(y * validation_scores(X, y, C, gamma) <= 0) for gamma in GAMMAS)]
        for C in PENALTIES
    ]
    return [["γ", *GAMMAS], *rows]


def _perceptron(_: Any, X: Matrix, y: Vector, counts: Vector, v: Vector) -> Numbers:
    R, M = np.linalg.norm(X, axis=1).max(), np.min(y * (X @ v)) / np.linalg.norm(v)
    return {"mistakes in all": counts.sum(), "R": R, "M": M, "bound": (R / M) ** 2}


_WORKED_OUT: dict[str, Callable[..., Numbers]] = {
    "fix-the-scale": _scale,
    "step-uphill": _step,
    "read-the-multipliers": _kinds_of_point,
    "final-model": _test_birds,
    "audit-the-perceptron": _perceptron,
}
