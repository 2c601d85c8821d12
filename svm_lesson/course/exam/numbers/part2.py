"""The numbers of the questions on Part II."""

import numpy as np

from svm_lesson.course.exam.picking import Picker, Working, distinct, exact, signed


def line_to_multipliers(pick: Picker) -> Working:
    """Each class has a non-support vector, a free support vector and a misclassified point."""
    centre, margin = pick(signed(1, 2, 3, 4), page=0), pick([2, 3], page=2)
    beyond = [pick([1, 2, 3], page=2) for _ in range(2)]
    across = [pick(range(1, int(margin)), page=1) for _ in range(2)]
    C = pick(range(2, 10), page=1)
    x = centre + exact(
        [-margin - beyond[0], -margin, across[0], -across[1], margin, margin + beyond[1]]
    )
    w, b = 1 / margin, -centre / margin
    m = exact([-1, -1, -1, 1, 1, 1]) * (w * x + b)
    slacks = np.maximum(1 - m, 0)
    free = (w + C * sum(across)) / (2 * margin)
    alpha = exact([0, free, C, C, free, 0])
    pick.need(free < C, all(x))
    return locals()


def no_free_support_vector(pick: Picker) -> Working:
    negative, apart = pick(range(-6, 7), page=0), pick(signed(2, 3, 4), page=2)
    positive = negative + apart
    C = pick([0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4], page=0.25)
    peak, w = 2 / apart**2, C * apart
    lowest, highest = -1 - w * negative, 1 - w * positive
    pick.need(peak > C, negative, positive, abs(positive) <= 7, distinct(lowest, highest, 0))
    pick.need(lowest != -highest)
    return locals()


def two_bumps(pick: Picker) -> Working:
    """The two points are 1 apart, and the new point is 1 beyond either of them."""
    negative, step = pick(range(-9, 10), page=0), pick([1, -1], page=1)
    positive, new = negative + step, negative + step * pick([2, -1], page=2)
    base = pick([3, 4, 5, 6, 10], page=2)
    k = 1 / base
    t = 1 / (1 - k)
    to_positive, to_negative = k ** ((new - positive) ** 2), k ** ((new - negative) ** 2)
    return locals()


def report(pick: Picker) -> Working:
    patients, error = pick([50, 100, 150, 200], page=80), pick([2, 4, 6, 8], page=4)
    measurements = pick(range(2000, 10000, 1000), page=5000)
    kept, pairs = pick([10, 20, 25, 30, 40], page=30), pick([120, 225, 300, 400], page=200)
    return locals()


def rare_class(pick: Picker) -> Working:
    n = pick([200, 300, 400, 500, 600, 800], page=400)
    rare = n * pick([0.04, 0.05, 0.1, 0.2], page=0.1)
    S = n * pick(range(6, 31), page=15) / 100
    C = pick([3, 4, 5, 6, 8, 10], page=2)
    each = n * C / 2
    pick.need(rare < S < 2 * rare)
    return locals()


def kernel_or_not(pick: Picker) -> Working:
    constant, factor = pick.several(range(2, 13), page=[3, 2])
    degree = pick([2, 3, 4], page=2)
    return locals()


def louder_kernel(pick: Picker) -> Working:
    factor = pick([0.1, 0.2, 0.5, 3, 4, 5, 6, 7, 8, 9, 10, 20], page=2)
    C = pick([*(k / 10 for k in range(1, 10)), 1.5, 2.5, *range(2, 13), 15, 20, 30, 50], page=3)
    pick.need(factor != C, factor * C != 1, factor**2 * C < 1000)
    return locals()
