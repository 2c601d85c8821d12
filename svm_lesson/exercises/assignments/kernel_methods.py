"""The judges of assignment 5."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.exercises.assignments.margin import BY_HAND
from svm_lesson.exercises.judging import compare, exercise, parts, separable_points
from svm_lesson.kernels import RBF, Polynomial


def finished_run(random: RandomState) -> tuple[Matrix, Vector, Vector, Vector]:
    """Four points, the perceptron's mistakes on each, and a separating v whose length is 5."""
    while True:
        v = random.permutation([3, 4]) * random.choice([-1, 1], 2)
        X = random.randint(-5, 6, (4, 2))
        y, counts = np.sign(X @ v), np.zeros(4, dtype=int)
        if np.abs(X @ v).min() < 2 or np.abs(X).max() < 3 or y.sum() != 0:
            continue
        for i in np.tile(range(4), 6):
            counts[i] += y[i] * (X[i] @ ((counts * y) @ X)) <= 0
        has_stopped = np.all(y * (X @ ((counts * y) @ X)) > 0)
        if has_stopped and counts.max() > 1 and counts[y > 0].any() and counts[y < 0].any():
            return X, y, counts, v


def weights_off_the_span(random: RandomState) -> tuple[Matrix, Vector]:
    """Two points that are not orthogonal, and a w whose projection has whole coefficients."""
    while True:
        X = random.randint(-2, 3, (2, 3))
        normal, c = np.cross(*X), random.randint(1, 4, 2) * random.choice([-1, 1], 2)
        if normal.any() and X[0] @ X[1] != 0:
            return X, c @ X + normal


def points_and_targets(random: RandomState) -> tuple[Matrix, Vector, float]:
    X, t = random.randn(5, 3).round(2), (3 * random.randn(5) + 2).round(2)
    return RBF(0.5)(X, X), t, random.randint(2, 9) / 10


def polynomial_targets(random: RandomState) -> tuple[Matrix, Vector, float]:
    """Unlike an RBF Gram matrix, this one has negative entries, and no ones on its diagonal."""
    X, t = random.randn(7, 4).round(2), (3 * random.randn(7) - 2).round(2)
    return Polynomial(degree=3, gamma=1, coef0=0)(X, X), t, 2.5


def one_class_optimum(random: RandomState) -> tuple[Vector, float, Matrix, Matrix]:
    """Multipliers of all three kinds, and points placed so that the KKT conditions hold."""
    bounded, outside = random.randint(2, 5, 2)
    free = random.uniform(0.2, 0.9, 2)
    C = 1 / (bounded + free.sum())
    alpha = C * np.concatenate([np.ones(bounded), free, np.zeros(outside)])
    along = [*random.uniform(0.3, 0.9, bounded), 1, 1, *random.uniform(1.2, 2, outside)]
    across = random.randn(len(alpha), 2)
    # The weighted mean of the other features is 0, so w points along the first.
    X = random.uniform(1, 2) * np.column_stack([along, across - alpha @ across])
    order, new = random.permutation(len(alpha)), 2 * random.randn(random.randint(2, 6), 3)
    return alpha[order], float(C), X[order] @ X[order].T, new @ X[order].T


def some_multipliers(
    random: RandomState, n: int = 8, d: int = 2
) -> tuple[Vector, Matrix, Vector, float]:
    X, y = separable_points(random, n, d)
    return random.uniform(0, 0.5, n).round(2), X, y, random.randint(6, 30) / 10


def short_points(random: RandomState) -> tuple[Vector, Matrix, Vector, float]:
    """Short points need multipliers above C, which the plain hinge loss would not allow."""
    alpha, X, y, _ = some_multipliers(random, n=5, d=4)
    return alpha / 10, X / 10, y, 0.2


@exercise("audit-the-perceptron", draw=finished_run)
def audit_the_perceptron(answer: Any, X: Matrix, y: Vector, counts: Vector, v: Vector) -> None:
    w, margin, bound = parts(answer, w=(2,), M=(), bound=())
    mistakes = {
        "Each update carries its point's label.": counts @ X,
        "A point is added once for each mistake on it.": (y * (counts > 0)) @ X,
    }
    compare(w, (counts * y) @ X, mistakes, "w starts at 0. What does each mistake add?", BY_HAND)
    length, R = np.linalg.norm(v), np.linalg.norm(X, axis=1).max()
    M = np.min(y * (X @ v)) / length
    mistakes = {
        "w is right. M is a distance, and v does not have length 1.": M * length,
        "w is right. You left the labels out of M, so it came out negative.": min(X @ v) / length,
    }
    otherwise = "w is right. M is the distance from v's hyperplane to the nearest point."
    compare(margin, M, mistakes, otherwise, BY_HAND)
    mistakes = {"w and M are right. The bound is a square.": R / M}
    otherwise = "w and M are right. R is the length of the longest point."
    compare(bound, (R / M) ** 2, mistakes, otherwise, BY_HAND)


@exercise("onto-the-span", draw=weights_off_the_span)
def onto_the_span(answer: Any, X: Matrix, w: Vector) -> None:
    c, saving = parts(answer, c=(2,), saving=())
    K, values = X @ X.T, X @ w
    right = np.linalg.solve(K, values)
    mistakes = {
        "The points are not orthogonal, so the two equations must be solved together.": (
            values / np.diag(K)
        ),
    }
    otherwise = "Ask that the new weights give each point its old value: two equations in c."
    compare(c, right, mistakes, otherwise, BY_HAND)
    kept = right @ K @ right
    mistakes = {
        "c is right. That is the new squared length. How much smaller is it?": kept,
        "c is right. The new squared length is c.Kc, not c.c.": w @ w - right @ right,
    }
    otherwise = "c is right. Subtract the new weights' squared length from that of w."
    compare(saving, w @ w - kept, mistakes, otherwise, BY_HAND)


@exercise(
    "ridge-with-bias", draw=points_and_targets, cases={"a polynomial kernel": polynomial_targets}
)
def ridge_with_bias(answer: Any, K: Matrix, t: Vector, lam: float) -> None:
    c, b = parts(answer, c=t.shape, b=())
    inverse = np.linalg.inv(K + lam * np.eye(len(t)))
    right = np.sum(inverse @ t) / inverse.sum()
    mistakes = {
        "The targets' mean is only a guess at b. Solve for b and c together.": t.mean(),
        "Adding 1 to the kernel penalises b. Here it is free.": (
            np.linalg.solve(K + 1 + lam * np.eye(len(t)), t).sum()
        ),
    }
    compare(b, right, mistakes, "b is wrong. What does the derivative in b say about sum(c)?")
    mistakes = {"b is right. The coefficients fit only what b leaves of the targets.": inverse @ t}
    otherwise = "b is right. A zero gradient in c makes lam * c[i] the residual t[i] - f(x_i)."
    compare(c, inverse @ (t - right), mistakes, otherwise)


@exercise("one-class-values", draw=one_class_optimum)
def one_class_values(answer: Any, alpha: Vector, C: float, K: Matrix, K_new: Matrix) -> None:
    old, new = K @ alpha, K_new @ alpha
    rho = old[alpha < C].min()
    mistakes = {
        "You left out rho.": new,
        "The decision function subtracts rho.": new + rho,
        "A bounded support vector need not have f = 0.": new - old[alpha > 0].mean(),
    }
    otherwise = (
        "Which training points must have f = 0? They give rho. As in the soft margin, look for a "
        "multiplier that is at neither of its bounds."
    )
    compare(answer, new - rho, mistakes, otherwise)


@exercise("squared-hinge-epoch", draw=some_multipliers, cases={"short points": short_points})
def squared_hinge_epoch(answer: Any, alpha: Vector, X: Matrix, y: Vector, C: float) -> None:
    def after(extra: float, low: float, high: float) -> Vector:
        Q, new = np.outer(y, y) * (X @ X.T) + extra * np.eye(len(y)), alpha.copy()
        for i, row in enumerate(Q):
            new[i] = np.clip(new[i] + (1 - row @ new) / row[i], low, high)
        return new

    squared, right = partial(after, 1 / (2 * C)), after(1 / (2 * C), 0, np.inf)
    mistakes = {
        "That is the epoch for the plain hinge loss.": after(0, 0, C),
        "A multiplier may not fall below 0.": squared(-np.inf, np.inf),
        "With the squared hinge loss, a multiplier has no upper bound.": squared(0, C),
    }
    otherwise = "The last term changes both derivatives. Does w follow each change of alpha?"
    compare(answer, right, mistakes, otherwise)
