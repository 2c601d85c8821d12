"""The judges of assignment 2."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_gradient, signed_gram
from svm_lesson.exercises.assignments.margin import BY_HAND, opposite_pairs, three_points
from svm_lesson.exercises.chapters.projected_ascent import projection
from svm_lesson.exercises.judging import Mistake, close, compare, exercise, parts


def start_of_a_step(random: RandomState) -> tuple[Vector, Matrix, Vector, float]:
    X = random.randint(1, 4, (3, 2)) * random.choice([-1, 1], (3, 2))
    first, second = random.randint(1, 5, 2)
    return np.array([first, second, first + second]) / 10, X, np.array([1, 1, -1]), 0.1


def whole_step(random: RandomState) -> tuple[Vector, Vector]:
    """Whole numbers whose projection is whole too, and has one multiplier clipped."""
    first, second = random.randint(1, 15, 2)
    y = np.array([1, 1, -1, -1]) * random.choice([-1, 1])
    unclipped = np.array([first + second, -random.randint(4, 12), first, second])
    order = random.permutation(4)
    return (unclipped + random.randint(1, 4) * np.array([1, 1, -1, -1]))[order], y[order]


@exercise("solve-the-dual", draw=three_points)
def solve_the_dual(answer: Any, X: Matrix, y: Vector) -> None:
    alpha, w, b = parts(answer, alpha=(3,), w=(2,), b=())
    i, j = opposite_pairs(X, y)[0]
    step = X[i] - X[j]
    right = np.isin(range(3), (i, j)) * 2 / (step @ step)
    if alpha.min() < 0:
        raise Mistake("A multiplier is never negative. Did you give alpha times y?")
    if abs(alpha @ y) > 2 * BY_HAND:
        raise Mistake("Your multipliers break the equality constraint: alpha.y should be 0.")
    if not close(alpha[right == 0], [0], BY_HAND):
        raise Mistake("One point lies outside the margin. Which, and what is its multiplier?")
    mistakes = {"Half the right size. Both multipliers count in the first sum.": right / 2}
    otherwise = "Write D in terms of the one unknown that is left, and set its slope to 0."
    compare(alpha, right, mistakes, otherwise, BY_HAND)
    right_w = right[i] * step
    compare(w, right_w, {}, "alpha is right. Now add up alpha[i] * y[i] * X[i].", 5 * BY_HAND)
    right_b = 1 - right_w @ X[i]
    mistakes = {"alpha and w are right. Check the sign of b: our f(x) is w.x + b.": -right_b}
    otherwise = "alpha and w are right. A support vector's decision value equals its label."
    compare(b, right_b, mistakes, otherwise, 20 * BY_HAND)


@exercise("step-uphill", draw=start_of_a_step)
def step_uphill(answer: Any, alpha: Vector, X: Matrix, y: Vector, step_size: float) -> None:
    slope = dual_gradient(alpha, signed_gram(X @ X.T, y))
    mistakes = {
        "That is the gradient. Now take the step.": slope,
        "You stepped downhill. We are maximising the dual.": alpha - step_size * slope,
        "You left out the slope of the first sum, which is 1 for each multiplier.": (
            alpha + step_size * (slope - 1)
        ),
        "You used K where Q belongs. Each entry needs its two labels.": (
            alpha + step_size * dual_gradient(alpha, X @ X.T)
        ),
    }
    otherwise = "Move all three at once, by the step size times 1 - Q alpha. Do not clip."
    compare(answer, alpha + step_size * slope, mistakes, otherwise, BY_HAND)


@exercise("step-back", draw=whole_step)
def step_back(answer: Any, v: Vector, y: Vector) -> None:
    projection(answer, v.astype(float), y.astype(float))
