"""The judges of assignment 1."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.exercises.judging import Mistake, close, compare, exercise, parts, separable_points
from svm_lesson.geometry import decision_values, functional_margins, margin, midway_bias
from svm_lesson.primal import rescale

BY_HAND = 1e-3
"""The tolerance that lets an answer pass with three decimals.

Rounding grows as it is carried on. So a later part of an answer also passes if it follows from
the student's own earlier part, once that has passed.
"""


def whole_weights(random: RandomState) -> Vector:
    """Weights whose length is a whole number too."""
    legs = [(3, 4), (6, 8), (5, 12), (9, 12), (8, 15), (12, 16), (7, 24), (15, 20)]
    return random.permutation(legs[random.randint(len(legs))]) * random.choice([-1, 1], 2)


def line_and_labelled_point(random: RandomState) -> tuple[Vector, int, Vector, int]:
    while True:
        w, b, x = whole_weights(random), int(random.randint(-20, 21)), random.randint(-9, 10, 2)
        if abs(b) > 2 and abs(w @ x + b) > 5:
            return w, b, x, int(random.choice([-1, 1]))


def loose_line(random: RandomState) -> tuple[Vector, int, Matrix, Vector]:
    """A line that separates four points, with smallest functional margin above 1."""
    while True:
        w, b = whole_weights(random), int(random.randint(-20, 21))
        X = random.randint(-6, 7, (4, 2))
        scores = X @ w + b
        smallest = np.abs(scores).min()
        two_each = (scores > 0).sum() == 2
        if two_each and abs(b) > 2 and 2 <= smallest <= 25 and smallest**2 != w @ w:
            return w, b, X, np.sign(scores)


def three_points(random: RandomState) -> tuple[Matrix, Vector]:
    """Two points that are the support vectors, and a third that lies outside the margin."""
    while True:
        X = random.randint(-6, 7, (3, 2))
        step, beyond = X[0] - X[1], X[2] - X[0]
        in_line = step[0] * beyond[1] == step[1] * beyond[0]
        if step.all() and 4 < step @ step <= 40 and step @ beyond > 0 and not in_line:
            order = random.permutation(3)
            return X[order], np.array([1, -1, 1])[order] * random.choice([-1, 1])


def opposite_pairs(X: Matrix, y: Vector) -> list[tuple[int, int]]:
    """Each positive point with each negative one, the nearest pair first."""
    pairs = [(int(i), int(j)) for i in np.flatnonzero(y > 0) for j in np.flatnonzero(y < 0)]
    return sorted(pairs, key=lambda pair: float(np.linalg.norm(X[pair[0]] - X[pair[1]])))


def follows_from(w: Vector, b: float, X: Matrix, y: Vector) -> bool:
    """Whether b is what this w gives at one of these support vectors, or lies between those."""
    biases = y - X @ w
    return close(b, np.clip(b, biases.min(), biases.max()), BY_HAND)


def directions_and_points(random: RandomState) -> tuple[Matrix, Matrix, Vector]:
    """Candidate weights of unequal lengths, near the direction from one class to the other."""
    X, y = separable_points(random, d=random.randint(2, 4))
    towards = X[y > 0].mean(0) - X[y < 0].mean(0)
    W = (towards + random.randn(6, len(towards))) * random.uniform(0.5, 3, (6, 1))
    return W.round(2), X, y


def useless_directions(random: RandomState) -> tuple[Matrix, Matrix, Vector]:
    X, y = separable_points(random, n=5)
    towards = X[y > 0].mean(0) - X[y < 0].mean(0)
    return (random.randn(3, 2) / 4 - towards).round(2), X, y


@exercise("point-and-line", draw=line_and_labelled_point)
def point_and_line(answer: Any, w: Vector, b: int, x: Vector, label: int) -> None:
    distance, functional_margin = parts(answer, distance=(), functional_margin=())
    f, length = decision_values(w, b, x), np.linalg.norm(w)
    mistakes = {
        "Your distance is the decision value. Divide it by the length of w.": f,
        "The size of the distance is right. Which side of the line is x on?": -f / length,
        "You divided by w.w, which is the square of the length of w.": f / length**2,
        "You left b out of the decision value.": (f - b) / length,
    }
    compare(distance, f / length, mistakes, "The distance is f(x) over |w|.", BY_HAND)
    mistakes = {
        "The distance is right. Check the sign of the functional margin.": -label * f,
        "The distance is right. A functional margin is not divided by |w|.": label * f / length,
    }
    otherwise = "The distance is right. The functional margin is the label times f(x)."
    compare(functional_margin, label * f, mistakes, otherwise, BY_HAND)


@exercise("fix-the-scale", draw=loose_line)
def fix_the_scale(answer: Any, w: Vector, b: int, X: Matrix, y: Vector) -> None:
    new_w, new_b, width = parts(answer, w=(2,), b=(), margin=())
    line, right = np.append(w, b), np.hstack(rescale(w, b, X, y))
    mistakes = {
        "You scaled w but not b, which moves the line.": np.append(right[:-1], b),
        "That makes |w| equal to 1. It is the smallest functional margin that should be 1.": (
            line / np.linalg.norm(w)
        ),
    }
    otherwise = "Find all four functional margins. Which one number brings the smallest to 1?"
    compare(np.append(new_w, new_b), right, mistakes, otherwise, BY_HAND)
    right_width = margin(w, b, X, y)
    mistakes = {
        "w and b are right. But the margin is half of that full width.": 2 * right_width,
        "w and b are right. But the 1 is a functional margin, not a distance.": 1,
    }
    otherwise = "w and b are right. The margin is the distance from the line to the nearest point."
    carried = [1 / np.linalg.norm(new_w), margin(new_w, new_b, X, y)]
    if not any(close(width, value, BY_HAND) for value in carried):
        compare(width, right_width, mistakes, otherwise, BY_HAND)


@exercise("widest-band", draw=three_points)
def widest_band(answer: Any, X: Matrix, y: Vector) -> None:
    w, b = parts(answer, w=(2,), b=())
    i, j = opposite_pairs(X, y)[0]
    step = X[i] - X[j]
    right = np.hstack(rescale(step, midway_bias(step, X, y), X, y))
    given = np.append(w, b)
    if close(given, right, BY_HAND):
        return
    from_rounded_factor = round(2 / (step @ step), 3) * step
    if close(w, right[:2], BY_HAND) or close(w, from_rounded_factor, BY_HAND):
        if follows_from(w, b, X[[i, j]], y[[i, j]]):
            return
        raise Mistake("w is right. Choose b so that both near points have functional margin 1.")
    margins = functional_margins(w, b, X, y)
    if margins.min() <= 0:
        raise Mistake("A point is on your line or on its wrong side. Does w point towards +1?")
    if close(given / margins.min(), right, 10 * BY_HAND):
        raise Mistake("That is the right line. Scale it, and keep at least three decimals.")
    raise Mistake(
        "That line separates the points, but another has a wider margin. The best one lies "
        "halfway between the nearest pair of opposite points, at right angles to the step "
        "from one to the other."
    )


@exercise(
    "best-direction",
    draw=directions_and_points,
    cases={"candidates of which none separates the classes": useless_directions},
)
def best_direction(answer: Any, W: Matrix, X: Matrix, y: Vector) -> None:
    widths = np.array([margin(w, midway_bias(w, X, y), X, y) for w in W])
    mistakes = {
        "That is the full width between the classes. The margin is half of it.": 2 * widths.max(),
        "The rows of W differ in length, and a long one has no advantage.": (
            (widths * np.linalg.norm(W, axis=1)).max()
        ),
        "You kept b at 0. Each direction needs its own best b.": max(margin(w, 0, X, y) for w in W),
    }
    otherwise = "For each row, find the lowest positive point and the highest negative one."
    compare(answer, widths.max(), mistakes, otherwise)
