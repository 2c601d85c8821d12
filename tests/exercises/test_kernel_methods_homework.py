"""The judges of assignment 5, against answers from scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.linalg import norm, solve
from numpy.random import RandomState
from scipy.linalg import null_space
from sklearn.linear_model import Perceptron, Ridge
from sklearn.svm import LinearSVC, OneClassSVM

from svm_lesson.exercises.assignments import kernel_methods
from tests.exercises.harness import Case, verify
from tests.exercises.test_assignment_judges import named, three_decimals


def audit(X, y, counts, v):
    perceptron = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=20).fit(X, y)
    M = min(abs(X @ v)) / norm(v)
    return perceptron.coef_[0], M, (max(norm(X, axis=1)) / M) ** 2


def span(X, w):
    return np.linalg.lstsq(X.T, w)[0], norm(w @ null_space(X)) ** 2


def ridge(K, t, lam):
    features = np.linalg.cholesky(K)
    model = Ridge(alpha=lam).fit(features, t)
    return (t - model.predict(features)) / lam, model.intercept_


def one_system(K, t, lam):
    ones = np.ones((len(t), 1))
    *c, b = solve(np.block([[K + lam * np.eye(len(t)), ones], [ones.T, 0]]), [*t, 0])
    return c, b


def one_class(alpha, C, K, K_new):
    """LIBSVM solves the problem afresh, with multipliers that are 1 / C times ours."""
    model = OneClassSVM(kernel="precomputed", nu=1 / (C * len(K)), tol=1e-9).fit(K)
    return C * model.decision_function(K_new)


def epoch(alpha, X, y, C, low=0, high=np.inf, squared=True):
    """Each multiplier goes to the top of the parabola through three values of the dual."""

    def dual(a):
        return a.sum() - norm((a * y) @ X) ** 2 / 2 - squared * (a @ a) / (4 * C)

    for step in np.eye(len(y)):
        left, middle, right = dual(alpha - step), dual(alpha), dual(alpha + step)
        top = alpha + step * (left - right) / (2 * (left - 2 * middle + right))
        alpha = np.where(step, np.clip(top, low, high), alpha)
    return alpha


CASES = [
    Case(
        "audit-the-perceptron",
        audit,
        three_decimals(audit),
        named(
            audit,
            {
                "label": lambda a, X, y, counts, v: (counts @ X, *a[1:]),
                "once for each": lambda a, X, y, counts, v: ((y * (counts > 0)) @ X, *a[1:]),
                "length 1": lambda a, *_: (a[0], 5 * a[1], a[2]),
                "came out negative": lambda a, X, y, counts, v: (a[0], min(X @ v) / 5, a[2]),
                "a square": lambda a, *_: (*a[:2], np.sqrt(a[2])),
            },
        ),
    ),
    Case(
        "onto-the-span",
        span,
        three_decimals(span),
        named(
            span,
            {
                "orthogonal": lambda a, X, w: (X @ w / norm(X, axis=1) ** 2, a[1]),
                "How much smaller": lambda a, X, w: (a[0], w @ w - a[1]),
                "not c.c": lambda a, X, w: (a[0], w @ w - a[0] @ a[0]),
            },
        ),
    ),
    Case(
        "ridge-with-bias",
        ridge,
        one_system,
        named(
            ridge,
            {
                "only a guess": lambda a, K, t, lam: (a[0], t.mean()),
                "penalises": lambda a, K, t, lam: (
                    a[0],
                    sum(solve(K + 1 + lam * np.eye(len(t)), t)),
                ),
                "leaves": lambda a, K, t, lam: (solve(K + lam * np.eye(len(t)), t), a[1]),
            },
        ),
    ),
    Case(
        "one-class-values",
        one_class,
        lambda a, C, K, K_new: K_new @ a - max(K[a > 0] @ a),
        [
            ("left out", lambda a, C, K, K_new: K_new @ a),
            ("subtracts", lambda a, C, K, K_new: K_new @ a + max(K[a > 0] @ a)),
            ("bounded", lambda a, C, K, K_new: K_new @ a - np.mean(K[a > 0] @ a)),
        ],
    ),
    Case(
        "squared-hinge-epoch",
        epoch,
        lambda *inputs: list(epoch(*inputs)),
        [
            ("plain hinge", lambda a, X, y, C: epoch(a, X, y, C, high=C, squared=False)),
            ("below 0", lambda *inputs: epoch(*inputs, low=-np.inf)),
            ("no upper bound", lambda a, X, y, C: epoch(a, X, y, C, high=C)),
        ],
    ),
]


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_judge(case):
    verify(case)


def test_the_dual_that_is_given_leads_to_the_weights_of_liblinear():
    alpha, X, y, C = kernel_methods.some_multipliers(RandomState(0))
    for _ in range(200):
        alpha = epoch(alpha, X, y, C)
    theirs = LinearSVC(C=C, fit_intercept=False, tol=1e-10).fit(X, y)
    assert (alpha * y) @ X == pytest.approx(theirs.coef_[0], abs=1e-4)
