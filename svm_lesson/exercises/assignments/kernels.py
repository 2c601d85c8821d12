"""The judges of assignment 3."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import signed_gram
from svm_lesson.exercises.assignments.margin import BY_HAND
from svm_lesson.exercises.chapters.lagrange import balanced_multipliers
from svm_lesson.exercises.judging import (
    Mistake,
    close,
    compare,
    exercise,
    numbers,
    parts,
    separable_points,
)
from svm_lesson.geometry import functional_margins
from svm_lesson.kernels import RBF, Polynomial
from svm_lesson.primal import hinge_loss, primal_objective


def line_with_intruders(random: RandomState) -> tuple[Vector, float, Matrix, Vector, int]:
    """Four points: one or more outside the margin, inside it, and on the wrong side."""
    while True:
        w = random.randint(1, 9, 2) * random.choice([-1, 1], 2) / 10
        b, X = int(random.randint(-9, 10)) / 10, random.randint(-4, 5, (4, 2))
        y = random.permutation([1, 1, -1, -1])
        tenths = np.rint(10 * functional_margins(w, b, X, y))
        if tenths.max() > 10 and tenths.min() < 0 and np.any((tenths > 0) & (tenths < 10)):
            return w, b, X, y, int(random.randint(2, 10))


def optimal_margins(random: RandomState) -> tuple[Vector, Vector, int, float]:
    """The functional margins of an optimum, C, and the multiplier of point 0, which is free."""
    C, sign = int(random.randint(2, 10)), random.choice([-1, 1])
    tenths = [10, 10, *random.randint([1, 1, -9, 11], [10, 10, 0, 30])]
    y = np.array([1, 1, 1, -1, -1, random.choice([-1, 1])]) * sign
    order = [0, *random.permutation(range(1, 6))]
    known = C * int(random.choice([1, 2, 3, 4, 6, 7, 8, 9])) / 10
    return np.array(tenths)[order] / 10, y[order], C, known


def support_and_new_point(random: RandomState) -> tuple[Vector, int, Matrix, Vector, Vector]:
    first, second = random.randint(1, 6, 2)
    X = random.randint(1, 4, (4, 2)) * random.choice([-1, 1], (4, 2))
    b = int(random.randint(1, 6) * random.choice([-1, 1]))
    return np.array([first, second, first + second]) / 10, b, X[:3], np.array([1, 1, -1]), X[3]


def two_tables(random: RandomState) -> tuple[Matrix, Matrix, float]:
    d = random.randint(2, 5)
    return random.randn(4, d).round(2), random.randn(3, d).round(2), random.randint(2, 9) / 10


def feasible_multipliers(random: RandomState) -> tuple[Vector, float, Matrix, Vector, float]:
    X, y = separable_points(random, n=6)
    C = float(random.randint(2, 6))
    alpha = random.uniform(0.1, 1, len(y)).round(2)
    alpha /= np.where(y > 0, alpha[y > 0].sum(), alpha[y < 0].sum())
    return C * alpha, round(random.uniform(0.1, 0.9), 1), RBF(0.5)(X, X), y, C


def one_table_twice(random: RandomState) -> tuple[Matrix, Matrix, float]:
    A = random.randn(5, 1).round(2)
    return A, A, 1.5


def linear_kernel(random: RandomState) -> tuple[Vector, float, Matrix, Vector, float]:
    """Unlike an RBF table, this one has negative entries, and no ones on its diagonal."""
    X, y = separable_points(random, n=5, d=7)
    return 2 * balanced_multipliers(random, y), -0.7, X @ X.T, y, 2.0


@exercise("price-the-line", draw=line_with_intruders)
def price_the_line(answer: Any, w: Vector, b: float, X: Matrix, y: Vector, C: int) -> None:
    slack, objective = parts(answer, slack=(4,), objective=())
    margins = functional_margins(w, b, X, y)
    right = hinge_loss(margins)
    mistakes = {
        "A slack variable is never negative. Outside the margin it is 0.": 1 - margins,
        "A point inside the margin has a loss, even on the right side.": right * (margins < 0),
        "A slack variable is not a distance: do not divide by |w|.": right / np.linalg.norm(w),
    }
    otherwise = "A slack variable is how far the functional margin falls short of 1."
    compare(slack, right, mistakes, otherwise, BY_HAND)
    mistakes = {
        "The slack variables are right. In this book C multiplies their sum, not their mean.": (
            primal_objective(w) + C * right.mean()
        ),
        "The slack variables are right. You lost the half in front of w.w.": w @ w
        + C * right.sum(),
    }
    otherwise = "The slack variables are right. Add C times their sum to half of w.w."
    compare(objective, primal_objective(w) + C * right.sum(), mistakes, otherwise, BY_HAND)


@exercise("read-the-multipliers", draw=optimal_margins)
def read_the_multipliers(answer: Any, margins: Vector, y: Vector, C: int, known: float) -> None:
    alpha = numbers(answer, y.shape)
    if not close(alpha[0], known, BY_HAND):
        raise Mistake("Give all six multipliers, starting with the one that you were told.")
    if not close(alpha[margins > 1], [0], BY_HAND):
        raise Mistake(
            "One point lies outside the margin, so its constraint is not active. "
            "What does complementary slackness then say about its multiplier?"
        )
    if not close(alpha[margins < 1], [C] * 3, BY_HAND):
        raise Mistake(
            "A functional margin below 1 gives the same multiplier, mistaken or not. "
            "Such a point has a positive slack variable: which bound is its multiplier at?"
        )
    if abs(alpha @ y) > 10 * BY_HAND:
        raise Mistake("Only the other free support vector is wrong. Use alpha.y = 0.")


@exercise("score-without-w", draw=support_and_new_point)
def score_without_w(answer: Any, alpha: Vector, b: int, X: Matrix, y: Vector, x: Vector) -> None:
    k = Polynomial(degree=2, gamma=1, coef0=1)(X, x[None])[:, 0]
    mistakes = {
        "You left out b.": (alpha * y) @ k,
        "You left out the labels.": alpha @ k + b,
        "You left out the kernel's square.": (alpha * y) @ (X @ x + 1) + b,
        "The 1 belongs inside the square.": (alpha * y) @ ((X @ x) ** 2 + 1) + b,
    }
    otherwise = "Add up alpha[i] * y[i] * k(X[i], x) over the support vectors, then add b."
    compare(answer, (alpha * y) @ k + b, mistakes, otherwise, BY_HAND)


@exercise("rbf-table", draw=two_tables, cases={"a table and itself": one_table_twice})
def rbf_table(answer: Any, A: Matrix, B: Matrix, gamma: float) -> None:
    distances = np.linalg.norm(A[:, None] - B, axis=2)
    mistakes = {
        "The exponent holds the square of the distance.": np.exp(-gamma * distances),
        "That grows with the distance. Check the exponent's sign.": np.exp(gamma * distances**2),
        "gamma multiplies the squared distance. It is not a width.": RBF(0.5 / gamma**2)(A, B),
    }
    otherwise = (
        "Entry (i, j) compares A[i] with B[j]. Work one out by hand: subtract the two points, add "
        "up the squares over the features, and only then multiply by -gamma and take exp."
    )
    compare(answer, RBF(gamma)(A, B), mistakes, otherwise)


@exercise(
    "both-bounds",
    draw=feasible_multipliers,
    cases={"a linear kernel and a negative bias": linear_kernel},
)
def both_bounds(answer: Any, alpha: Vector, b: float, K: Matrix, y: Vector, C: float) -> None:
    primal, dual = parts(answer, primal=(), dual=())
    Q = signed_gram(K, y)
    half, margins = alpha @ Q @ alpha / 2, Q @ alpha + y * b
    mistakes = {
        "The dual uses Q, not K. Each entry needs its two labels.": (
            alpha.sum() - alpha @ K @ alpha / 2
        ),
    }
    otherwise = "The dual is the hard margin's: C only limits the multipliers. Is it second?"
    compare(dual, alpha.sum() - half, mistakes, otherwise)
    mistakes = {
        "The dual is right. The primal also has C times the hinge losses.": half,
        "The dual is right. You left b out of f(x).": half + C * hinge_loss(Q @ alpha).sum(),
        "The dual is right. A hinge loss is never negative.": half + C * (1 - margins).sum(),
    }
    otherwise = "The dual is right. For the primal, write w.w and each f(x) in terms of K."
    compare(primal, half + C * hinge_loss(margins).sum(), mistakes, otherwise)
