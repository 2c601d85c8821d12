"""The numbers of the questions on Part IV."""

from collections import Counter
from itertools import pairwise

import numpy as np

from svm_lesson.course.exam.picking import Picker, Working, distinct, exact, grid, signed, turned


def perceptron(pick: Picker) -> Working:
    """The first and third points are mistakes. The rows of Z are the points times their labels."""
    normal = pick(turned((1, 1), (1, 2)), page=(1, 1))
    points = grid(signed(1, 2, 3, 4, 5))
    points = points[points @ normal.astype(int) >= 2]
    first = pick(points, page=(3, -1))
    products = points @ first.astype(int)
    Z = exact([first, pick(points[products > 1], (2, 3)), pick(points[products < 0], (-1, 4))])
    y = pick([(1, -1, -1), (-1, 1, -1), (-1, -1, 1), (1, 1, -1)], page=(1, 1, -1))
    X, m = y[:, None] * Z, Z @ normal
    squares = (Z**2).sum(axis=1)
    R2, M2 = max(squares), min(m) ** 2 / (normal @ normal)
    pick.need(distinct(*m), distinct(*squares), all(Z[0] + Z[2]), (R2 / M2).denominator <= 4)
    pick.need(min(m) != M2)
    return locals()


def ridge_targets(pick: Picker) -> Working:
    x = pick([(1, 2), (2, 1), (-1, -2), (-2, -1), (1, -3), (-3, 1), (-1, 3), (3, -1)], (1, 2))
    c = pick.several(signed(1, 2, 3), page=[3, -1])
    strength = pick(range(2, 7), page=2)
    K = (1 + np.outer(x, x)) ** 2
    fitted = K @ c
    pick.need(c[0] * c[1] < 0, all(fitted), all(fitted + strength * c), c @ fitted < 500)
    return locals()


def pegasos(pick: Picker) -> Working:
    """The first point is classified correctly, but is inside the margin. The second is outside."""
    n, t = pick([20, 50, 100, 200], page=100), pick([4, 5], page=4)
    C = pick([2, 4, 5, 10], page=2) / n
    w = pick(turned((0.5, 1), (1.5, 1), (0.5, 2), (1.5, 2), (2.5, 1)), page=(1.5, -1))
    y = pick.several([1, -1], page=[1, -1])
    points = grid(signed(1, 2, 3))
    inside = points[points @ (2 * y[0] * w).astype(int) == 1]
    X = exact([pick(inside, page=(1, 1)), pick(points, page=(-2, 1))])
    second = ((t - 1) * w + n * C * y[0] * X[0]) / t
    m = y * [w @ X[0], second @ X[1]]
    pick.need(1 < m[1] < 8, all(second), n * C != t)
    return locals()


def string_kernel(pick: Picker) -> Working:
    """Each string repeats a substring, so that counting the occurrences gives other answers."""
    x, z = (
        "".join("acgt"[int(pick(range(4), page="acgt".index(letter)))] for letter in page)
        for page in ("tacgtacc", "ccgtgtaa")
    )
    in_x, in_z = (Counter(map("".join, pairwise(string))) for string in (x, z))
    shared = [substring for substring in in_x if substring in in_z]
    square = len(in_x) + len(in_z) - 2 * len(shared)
    pick.need(2 <= len(shared) < min(len(in_x), len(in_z)), max(len(in_x), len(in_z)) < 7)
    pick.need(any(in_x[s] > 1 for s in shared), square != len(shared))
    return locals()
