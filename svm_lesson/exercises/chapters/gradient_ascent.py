"""The judges of chapter 5."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_lesson import datasets
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_gradient, dual_objective, signed_gram, weights
from svm_lesson.exercises.judging import Draw, compare, exercise, numbers, separable_points
from svm_lesson.geometry import functional_margins
from svm_lesson.optimality import kkt_violations
from svm_lesson.solvers.ascent import coordinate_ascent

STARTER = """
def passes_kkt(alpha, b, X, y):
    w = (alpha * y) @ X
    slack = y * (X @ w + b) - 1
    violations = [-alpha.min(), -slack.min(), np.abs(alpha * slack).max()]
    return max(violations) < 1e-6
"""


def multipliers_and_matrix(random: RandomState) -> tuple[Vector, Matrix]:
    X, y = separable_points(random, n=random.randint(4, 8))
    return random.uniform(0.1, 1, len(y)).round(2), signed_gram(X @ X.T, y).round(4)


def claimed_optimum(random: RandomState) -> tuple[Vector, float, Matrix, Vector]:
    """Multipliers and a bias that are optimal, or break the equality or a margin constraint."""
    flaw = random.choice(["none", "unbalanced", "intruder"])
    pair = random.uniform([[1, 0], [-2, 0]], [[2, 1], [-1, 1]]).round(2)
    y = np.array([1.0, -1.0, 1.0])
    alpha = np.array([1.0, random.choice([0.5, 2]) if flaw == "unbalanced" else 1.0, 0.0])
    alpha *= 2 / (weights(alpha[:2], pair, y[:2]) @ (pair[0] - pair[1]))
    w = weights(alpha[:2], pair, y[:2])
    third = pair[0] + (-0.5 if flaw == "intruder" else 0.5) * w / (w @ w)
    return alpha, float(1 - w @ pair[0]), np.vstack([pair, third]), y


def three_on_the_margin(shares: tuple[float, float], stretch: float = 1) -> Draw:
    """Multipliers for two points on one margin hyperplane and one on the other, with y.alpha = 0.

    The two divide their class's total in these shares. With `stretch` above 1, all three points
    have slack. A fourth point, with a third feature, lies outside the margin.
    """

    def draw(random: RandomState) -> tuple[Vector, float, Matrix, Vector]:
        values = np.array([1, 1, -1, -3])
        X = np.column_stack([values, [shares[1], -shares[0], 0, 0], [0, 0, 0, 1]])
        centre = random.uniform(-2, -1, 3).round(2)
        alpha = stretch * np.array([*shares, 1, 0]) / 2
        return alpha, -stretch * centre[0], X + centre, np.sign(values).astype(float)

    return draw


def one_class_only(label: float) -> Draw:
    """A single multiplier, which meets every condition but the equality constraint."""

    def draw(random: RandomState) -> tuple[Vector, float, Matrix, Vector]:
        x = random.uniform(1, 2, 2).round(2)
        return np.array([1 / (x @ x), 0]), 0.0, np.array([x, -2 * x]), np.array([label, -label])

    return draw


@exercise("one-sweep")
def one_epoch(answer: Any) -> None:
    X, y = datasets.three_points()
    right = next(coordinate_ascent(signed_gram(X @ X.T, y), 0.1))
    mistakes = {
        "You moved all three at once. Each step sees the steps before it.": np.full(3, 0.1),
        "You stopped a multiplier at zero. The article's loop does not.": [0.1, 0, 0.16],
        "Q has negative entries. Keep their signs.": next(coordinate_ascent(X @ X.T, 0.1)),
    }
    otherwise = "In turn, add 0.1 times (1 - row i of Q times the current alpha) to alpha[i]."
    compare(answer, right, mistakes, otherwise, tol=1e-4)


@exercise("rate-for-new-units")
def step_size_for_new_units(answer: Any) -> None:
    mistakes = {
        "The entries of Q have grown, so the same step size now takes bolder steps.": 1,
        "An entry of Q is a product of two points, and both have grown.": 0.1,
        "The dual is more sharply curved now. Should the step size go up or down?": 100,
    }
    otherwise = "What happens to Q? Keep the product of the step size and Q as it was."
    compare(numbers(answer) / 1e-4, 0.01, mistakes, otherwise)


@exercise("best-rate", draw=multipliers_and_matrix)
def best_step_size(answer: Any, alpha: Vector, Q: Matrix) -> None:
    g = dual_gradient(alpha, Q)
    right = g @ g / (g @ Q @ g)
    mistakes = {
        "There the dual is back where it began. The maximum is halfway there.": 2 * right,
        "That fraction is upside down.": 1 / right,
    }
    otherwise = "The gain is a parabola in the step size. Find its maximum."
    compare(answer, right, mistakes, otherwise, tol=1e-5)


@exercise(
    "passes-kkt",
    draw=claimed_optimum,
    cases={
        "three support vectors": three_on_the_margin((0.3, 0.7)),
        "three points on the margin hyperplanes": three_on_the_margin((2, -1)),
        "a margin that could be wider": three_on_the_margin((0.3, 0.7), stretch=2),
        "too much weight on class +1": one_class_only(1),
        "too much weight on class -1": one_class_only(-1),
    },
    starter=STARTER,
)
def passes_kkt(answer: Any, alpha: Vector, b: float, X: Matrix, y: Vector) -> None:
    w = weights(alpha, X, y)
    violations = kkt_violations(w, b, alpha, X, y)
    if max(violations.values()) < 1e-9:
        message = "Your test rejects a true optimum. Does it allow for rounding error?"
        compare(answer, True, {}, message)
    elif violations["stationarity in b"] > 1e-9:
        compare(answer, False, {}, "Your test accepts the wrong line. What did b's derivative say?")
    elif alpha.min() < 0:
        compare(answer, False, {}, "Your test accepts a negative multiplier.")
    elif functional_margins(w, b, X, y).min() > 1 + 1e-9:
        compare(answer, False, {}, "Your test accepts a positive multiplier where there is slack.")
    else:
        compare(answer, False, {}, "Your test accepts a line that has a point inside its margin.")


@exercise("dual-gradient", draw=multipliers_and_matrix)
def gradient(answer: Any, alpha: Vector, Q: Matrix) -> None:
    h = 1e-3
    nudges = h * np.eye(len(alpha))
    rises = [dual_objective(alpha + p, Q) - dual_objective(alpha - p, Q) for p in nudges]
    slopes = np.array(rises) / (2 * h)
    mistakes = {
        "That points downhill. We are maximising the dual.": -slopes,
        "Each multiplier is twice in the double sum, which cancels the half.": 1 - Q @ alpha / 2,
        "You left out the slope of the first term, the sum of the multipliers.": slopes - 1,
    }
    otherwise = (
        "These are not the slopes that we measure by nudging each multiplier in turn. "
        "Differentiate the two terms apart: the sum of the multipliers, then the term with Q."
    )
    compare(answer, slopes, mistakes, otherwise, tol=1e-4)
