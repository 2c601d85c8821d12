import importlib
import inspect
import pkgutil
import re

import numpy as np
import pytest
from numpy.linalg import norm
from scipy.spatial.distance import cdist
from sklearn.metrics import precision_score, recall_score
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from svm_lesson import exercises, fit
from svm_lesson.exercises import assignments  # noqa: F401
from svm_lesson.solvers.projection import project
from tests.exercises.harness import Case, verify


def changed(solution, change):
    """A function whose answer is `change(right answer, *inputs)`."""
    return lambda *inputs: change(solution(*inputs), *inputs)


def three_decimals(solution):
    def rounded(answer, *_):
        return [np.round(part, 3) for part in answer] if type(answer) is tuple else answer.round(3)

    return changed(solution, rounded)


def point_and_line(w, b, x, label):
    return (w @ x + b) / norm(w), label * (w @ x + b)


def fix_the_scale(w, b, X, y):
    smallest = min(y * (X @ w + b))
    return w / smallest, b / smallest, smallest / norm(w)


def solve_the_dual(X, y):
    model = fit(X, y)
    return model.alpha, model.w, model.b


def widest_band(X, y):
    return solve_the_dual(X, y)[1:]


def gaps(W, X, y):
    return (X[y > 0] @ W.T).min(0) - (X[y < 0] @ W.T).max(0)


def best_direction(W, X, y):
    return max(gaps(W, X, y) / norm(W, axis=1)) / 2


def step_uphill(alpha, X, y, rate):
    return alpha + rate * (1 - y * (X @ ((alpha * y) @ X)))


def price_the_line(w, b, X, y, C):
    slack = np.clip(1 - y * (X @ w + b), 0, None)
    return slack, w @ w / 2 + C * slack.sum()


def read_the_multipliers(margins, y, C, known):
    return np.r_[known, np.select([margins < 1, margins == 1], [C, C - known])[1:]]


def score_without_w(alpha, b, X, y, x):
    return (alpha * y) @ polynomial_kernel(X, [x], 2, 1, 1)[:, 0] + b


def both_bounds(alpha, b, K, y, C, clip=0):
    features = np.linalg.cholesky(K)
    w = (alpha * y) @ features
    slack = np.clip(1 - y * (features @ w + b), clip, None)
    return w @ w / 2 + C * slack.sum(), alpha.sum() - w @ w / 2


def one_ruler(X, new):
    return tuple(map(StandardScaler().fit(X).transform, (X, new)))


def svc(C=1, gamma=1):
    return make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma, tol=1e-9))


def held_out(X, y, *_, model=None):
    folds = PredefinedSplit(np.arange(len(y)) % 3)
    return cross_val_predict(model or svc(), X, y, cv=folds, method="decision_function")


def final_model(X, y, X_test, _, C=10, gamma=0.1):
    return C, gamma, svc(C, gamma).fit(X, y).decision_function(X_test)


def leaky_final_model(_, X, y, X_test, __):
    both = scale(np.vstack([X, X_test]))
    return 1, 1, SVC(gamma=1, tol=1e-9).fit(both[: len(y)], y).decision_function(both[len(y) :])


def shares(y, scores):
    return recall_score(y, np.sign(scores)), precision_score(y, np.sign(scores))


def named(solution, mistakes):
    return [(words, changed(solution, change)) for words, change in mistakes.items()]


CASES = [
    Case(
        "point-and-line",
        point_and_line,
        three_decimals(point_and_line),
        named(
            point_and_line,
            {
                "is the decision value": lambda a, w, *_: (a[0] * norm(w), a[1]),
                "Which side": lambda a, *_: (-a[0], a[1]),
                "square": lambda a, w, *_: (a[0] / norm(w), a[1]),
                "left b": lambda a, w, b, *_: (a[0] - b / norm(w), a[1]),
                "sign of the functional": lambda a, *_: (a[0], -a[1]),
                "not divided": lambda a, w, *_: (a[0], a[1] / norm(w)),
            },
        ),
    ),
    Case(
        "fix-the-scale",
        fix_the_scale,
        three_decimals(fix_the_scale),
        named(
            fix_the_scale,
            {
                "but not b": lambda a, w, b, *_: (a[0], b, a[2]),
                "|w| equal to 1": lambda a, w, b, *_: (w / norm(w), b / norm(w), a[2]),
                "full width": lambda a, *_: (*a[:2], 2 * a[2]),
                "not a distance": lambda a, *_: (*a[:2], 1),
            },
        ),
    ),
    Case(
        "widest-band",
        widest_band,
        three_decimals(widest_band),
        named(
            widest_band,
            {
                "w is right": lambda a, *_: (a[0], a[1] + 1),
                "wrong side": lambda a, *_: (-a[0], -a[1]),
                "right line": lambda a, *_: (2 * a[0], 2 * a[1]),
                "wider margin": lambda a, *_: (2 * a[0], 2 * a[1] + 1),
            },
        ),
    ),
    Case(
        "best-direction",
        best_direction,
        lambda W, X, y: best_direction(W[::-1], X + 1, y),
        named(
            best_direction,
            {
                "full width": lambda a, *_: 2 * a,
                "differ in length": lambda _, W, X, y: max(gaps(W, X, y)) / 2,
                "b at 0": lambda _, W, X, y: max(min(y * (X @ w)) / norm(w) for w in W),
            },
        ),
    ),
    Case(
        "solve-the-dual",
        solve_the_dual,
        three_decimals(solve_the_dual),
        named(
            solve_the_dual,
            {
                "never negative": lambda a, X, y: (a[0] * y, *a[1:]),
                "equality constraint": lambda a, *_: (a[0] + 1, *a[1:]),
                "outside the margin": lambda a, X, y: (np.where(y == y.sum(), 1, 2), *a[1:]),
                "Half": lambda a, *_: (a[0] / 2, *a[1:]),
                "Now add up": lambda a, *_: (a[0], -a[1], a[2]),
                "sign of b": lambda a, *_: (*a[:2], -a[2]),
            },
        ),
    ),
    Case(
        "step-uphill",
        step_uphill,
        three_decimals(step_uphill),
        named(
            step_uphill,
            {
                "the gradient": lambda a, alpha, X, y, rate: (a - alpha) / rate,
                "downhill": lambda a, alpha, *_: 2 * alpha - a,
                "first sum": lambda a, alpha, X, y, rate: a - rate,
                "K where Q": lambda _, alpha, X, y, rate: step_uphill(alpha, X, y**2, rate),
            },
        ),
    ),
    Case(
        "step-back",
        project,
        lambda v, y: project(v, y).round().astype(int).tolist(),
        [("then clipped", lambda v, y: np.maximum(v - y * (y @ v) / 4, 0))],
    ),
    Case(
        "price-the-line",
        price_the_line,
        three_decimals(price_the_line),
        named(
            price_the_line,
            {
                "never negative": lambda a, w, b, X, y, C: (1 - y * (X @ w + b), a[1]),
                "inside the margin": lambda a, *_: (a[0] * (a[0] > 1), a[1]),
                "not a distance": lambda a, w, *_: (a[0] / norm(w), a[1]),
                "their mean": lambda a, w, b, X, y, C: price_the_line(w, b, X, y, C / 4),
                "the half": lambda a, w, *_: (a[0], a[1] + w @ w / 2),
            },
        ),
    ),
    Case(
        "read-the-multipliers",
        read_the_multipliers,
        three_decimals(read_the_multipliers),
        named(
            read_the_multipliers,
            {
                "all six": lambda a, *_: 0 * a,
                "outside the margin": lambda a, margins, *_: a + (margins > 1),
                "mistaken or not": lambda a, margins, *_: a * ((margins < 0) | (margins == 1)),
                "alpha.y": lambda a, margins, *_: np.where(margins == 1, a[0], a),
            },
        ),
    ),
    Case(
        "score-without-w",
        score_without_w,
        three_decimals(score_without_w),
        named(
            score_without_w,
            {
                "out b": lambda a, alpha, b, *_: a - b,
                "labels": lambda _, alpha, b, X, y, x: score_without_w(alpha, b, X, y**2, x),
                "kernel's square": lambda _, alpha, b, X, y, x: (alpha * y) @ (X @ x + 1) + b,
                "inside": lambda _, alpha, b, X, y, x: (alpha * y) @ ((X @ x) ** 2 + 1) + b,
            },
        ),
    ),
    Case(
        "rbf-table",
        rbf_kernel,
        lambda A, B, gamma: np.exp(-gamma * cdist(A, B) ** 2).tolist(),
        named(
            rbf_kernel,
            {
                "square": lambda _, A, B, gamma: np.exp(-gamma * cdist(A, B)),
                "sign": lambda a, *_: 1 / a,
                "width": lambda _, A, B, gamma: rbf_kernel(A, B, 0.5 / gamma**2),
            },
        ),
    ),
    Case(
        "both-bounds",
        both_bounds,
        lambda *inputs: np.array(both_bounds(*inputs)).round(8),
        named(
            both_bounds,
            {
                "not K": lambda _, alpha, b, K, y, C: both_bounds(alpha, b, K, y**2, C),
                "hinge losses": lambda _, alpha, b, K, y, C: both_bounds(alpha, b, K, y, 0),
                "left b": lambda _, alpha, b, K, y, C: both_bounds(alpha, 0, K, y, C),
                "never negative": lambda _, *inputs: both_bounds(*inputs, clip=-np.inf),
            },
        ),
    ),
    Case(
        "one-ruler",
        one_ruler,
        lambda X, new: [(table - X.mean(0)) / X.std(0) for table in (X, new)],
        named(
            one_ruler,
            {
                "leak": lambda _, X, new: np.split(scale(np.vstack([X, new])), [len(X)]),
                "units differ": lambda _, X, new: (scale(X), scale(new)),
                "whole table": lambda _, X, new: [(t - X.mean()) / X.std() for t in (X, new)],
            },
        ),
    ),
    Case(
        "held-out-scores",
        held_out,
        three_decimals(held_out),
        [
            ("before the folds", lambda X, y, *_: held_out(scale(X), y, model=svc()[-1])),
            ("had seen", lambda X, y, *_: svc().fit(X, y).decision_function(X)),
        ],
    ),
    Case(
        "recall-and-precision",
        shares,
        lambda y, scores: (np.mean(scores[y > 0] > 0), np.mean(y[scores > 0] > 0)),
        named(
            shares,
            {
                "changed places": lambda a, *_: a[::-1],
                "label -1": lambda _, y, scores: shares(-y, -scores),
            },
        ),
    ),
    Case(
        "final-model",
        final_model,
        lambda *birds: final_model(*birds, C=1, gamma=1),
        named(
            final_model,
            {
                "two lists": lambda a, *_: (3, *a[1:]),
                "leak": leaky_final_model,
                "predicted labels": lambda a, *_: (*a[:2], np.sign(a[2])),
                "you name": lambda a, *_: (1, *a[1:]),
            },
        ),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_judge(case):
    verify(case)


def test_no_judge_takes_the_name_of_another():
    modules = pkgutil.walk_packages(exercises.__path__, f"{exercises.__name__}.")
    code = "".join(inspect.getsource(importlib.import_module(module.name)) for module in modules)
    names = re.findall(r'@exercise\(\s*"([\w-]+)"', code)
    assert len(names) == len(set(names)) > len(CASES)
