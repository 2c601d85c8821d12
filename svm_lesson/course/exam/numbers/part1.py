"""The numbers of the questions on Part I."""

from svm_lesson.course.exam.picking import Picker, Working, distinct, exact, grid, signed, turned


def two_margins(pick: Picker) -> Working:
    margin = pick([0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.2, 1.5, 2.5], page=0.5)
    m = pick(range(2, 10), page=3)
    factor = pick(range(2, 11), page=5)
    pick.need(distinct(m, factor, factor * margin))
    return locals()


def measure_a_line(pick: Picker) -> Working:
    w, length = pick(turned((3, 4)), page=(3, -4)), 5
    b = pick(signed(1, 2, 3, 4, 5), page=2)
    points = grid(signed(1, 2, 3))
    f = points @ w.astype(int) + int(b)
    positives = pick.several(points[f > 1], page=[(2, -2), (1, 0)])
    negatives = pick.several(points[f < -1], page=[(0, 3), (-2, 1)])
    X, y = exact([*positives, *negatives]), exact([1, 1, -1, -1])
    m = y * (X @ w + b)
    lowest, highest = min(positives @ w), max(negatives @ w)
    best = -(lowest + highest) / 2
    between_the_means = -sum(X @ w) / 4
    pick.need(distinct(*m, length), distinct(best, b, -b, 0, between_the_means))
    return locals()


def too_good(pick: Picker) -> Working:
    length = pick([0.25, 0.5, 1.5, 2, 2.5, 3, 4, 5, 6], page=0.5)
    w = length * pick(turned((0.6, 0.8)), page=(0.6, 0.8))
    m = pick([0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.8], page=0.25)
    rescaled = length / m
    pick.need(rescaled.denominator <= 2, 2 < rescaled <= 15, distinct(m / length, m, length))
    return locals()


def two_constraints(pick: Picker) -> Working:
    """Zero breaks both constraints, but only the first is active at the optimum."""
    z = exact([pick([1, 2, 3, 4], page=1), pick(signed(1, 2, 3, 4), page=1)])
    alpha = pick([1.5, 2, 2.5, 3, 4, 5], page=2)
    w = alpha * z
    first, second = z @ w, pick(range(1, 10), page=1)
    rise = exact(0.1)
    pick.need(second < w[0], first <= 60, first.denominator == 1, z[0] != abs(z[1]))
    return locals()


def dual_by_hand(pick: Picker) -> Working:
    """A right angle at the negative point lets each multiplier be found alone."""
    p, q = pick(turned((1, 2), (1, 3), (1, 4), (2, 3), (2, 4)), page=(2, 1))
    corner = pick(grid(signed(1, 2, 3)), page=(0, 0))
    X = corner + exact([(p, 0), (0, q), (0, 0)])
    alpha = exact([2 / p**2, 2 / q**2, 2 / p**2 + 2 / q**2])
    w = exact([2 / p, 2 / q])
    b = -1 - w @ corner
    pick.need(b not in (-1, 0, 1), abs(X).max() <= 5)
    return locals()


def projection(pick: Picker) -> Working:
    """Only the middle entry is clipped."""
    last, shift = pick(range(1, 10), page=1), pick([1, 2, 4, 5, 7], page=2)
    v, y = exact([last + 2 * shift, pick(range(-9, 0), page=-1), last]), exact([1, 1, -1])
    alpha = exact([v[0] - shift, 0, v[2] + shift])
    clipped = v * [1, 0, 1]
    late_shift = clipped @ y / 3
    pick.need(distinct(shift, last, -v[1]), v[0] <= 20)
    return locals()


def certificate(pick: Picker) -> Working:
    """The optimal w is no longer than `length`, and no shorter than `shortest`."""
    length = pick([*range(4, 13), 14, 15, 16, 20], page=5)
    shortest = pick(range(int(length) // 2 + 1, int(length)), page=4)
    m = pick([0.25, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9], page=0.8)
    P, D = length**2 / 2, shortest**2 / 2
    reported = int(P) + pick(signed(1, 2, 3, 4, 5, 6), page=2)
    pick.need(length * m not in (1, shortest), (D / P).denominator <= 100, reported > D)
    return locals()


def unequal_constraints(pick: Picker) -> Working:
    half = pick(range(3, 26), page=2)
    middle = pick(range(1, 25), page=1)
    top, bottom = middle + half, middle - half
    pick.need(bottom < 0, middle != -bottom, top <= 40)
    return locals()
