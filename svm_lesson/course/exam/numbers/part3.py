"""The numbers of the questions on Part III."""

import math
from functools import cache
from itertools import permutations

from svm_lesson.course.exam.notation import is_short
from svm_lesson.course.exam.picking import Picker, Working, distinct, exact, grid, signed, turned


def nearest_points(pick: Picker) -> Working:
    """A negative point faces the inside of the positive segment, which runs at 45 degrees."""
    normal = pick(turned((1, 1)), page=(1, 1))
    tangent = normal * [1, -1]
    near = pick(grid(range(-2, 3)), page=(1, 0))
    far = near - normal * pick(grid([1, 2, 3]), page=(2, 1))
    g = normal * pick([1.5, 2, 2.5, 3], page=1.5)
    foot = near + g
    before, after = pick.several([0.5, 1, 1.5, 2, 2.5, 3, 3.5], page=[2.5, 1.5])
    X = exact([foot - before * tangent, foot + after * tangent, near, far])
    along = before / (before + after)
    w = 2 * g / (g @ g)
    b = -1 - w @ near
    pick.need(all(entry.denominator == 1 for entry in X.flat), abs(X).max() <= 6)
    pick.need(b not in (-1, 0, 1), before + after >= 3)
    return locals()


def first_pair(pick: Picker) -> Working:
    """The box constraint cuts the better step short."""
    x = pick(grid(signed(1, 2, 3)), page=(3, 2))
    choices = turned((1, 2), (2, 2), (1, 3), (2, 4), (3, 4))
    offsets = pick.several(choices, page=[(-2, -2), (-3, -4)])
    squares = (offsets**2).sum(axis=1)
    nearer = min(squares)
    C = pick([0.02, 0.05, 0.1, 0.15, 0.2, 0.3], page=0.1)
    gain = 2 * C - C**2 * nearer / 2
    pick.need(2 / nearer > C, is_short(gain), distinct(*(2 / squares), C, gain))
    return locals()


def central_path(pick: Picker) -> Working:
    n = pick([1000, 2000, 2500, 4000, 5000, 10000, 20000, 50000], page=5000)
    d = pick([8, 12, 15, 20, 25, 30, 40], page=20)
    P = pick([120, 160, 200, 240, 300, 400, 600, 800], page=200)
    gap = 10 ** -pick([4, 5, 6, 7, 8], page=6)
    mu = P * gap / (2 * n)
    more_points, more_features = pick([2, 3, 4, 5, 10], page=2), pick([3, 4, 5], page=2)
    pick.need(more_points != more_features, is_short(P / (2 * n)))
    return locals()


def tube(pick: Picker) -> Working:
    """In any order: a point inside the tube, one on its edge, and one outside its other edge."""
    w, b = pick(signed(2, 3, 4), page=2), pick(signed(1, 2, 3, 4, 5), page=1)
    epsilon, C = pick([0.4, 0.5, 0.6, 0.8, 1.5], page=0.5), pick(range(2, 10), page=3)
    x = exact(sorted(pick.several(range(1, 6), page=[0, 1, 2])))
    side = pick([1, -1], page=1)
    edge, outside = ("top", "below") if side > 0 else ("bottom", "above")
    small, large = pick(signed(0.1, 0.2, 0.3), page=0.2), pick([2, 2.5, 3, 4, 5], page=2)
    kinds = pick.several(range(3), page=[0, 1, 2]).astype(int)
    names = [("first", "second", "third")[place] for place in kinds.argsort()]
    misses = exact([small, side * epsilon, -side * large])[kinds]
    t = w * x + b + misses
    loss = large - epsilon
    losses = exact([0, 0, loss])[kinds]
    pick.need(distinct(loss, epsilon, C, 1), large != C, all(t))
    return locals()


@cache
def _sizes_with_a_rational_bound() -> list[tuple[int, int, int]]:
    sizes = [*range(4, 31), *range(32, 101, 4), *range(35, 100, 10), 50, 70, 90]
    return [
        (added, m, n)
        for added in range(2, 25)
        for m, n in permutations(sizes, 2)
        if math.lcm(m, n) <= 200 and math.sqrt(added * (m + n) * m * n).is_integer()
    ]


def private_features(pick: Picker) -> Working:
    added, *sizes = pick(_sizes_with_a_rational_bound(), page=(1, 50, 50))
    square = added / sizes[0] + added / sizes[1]
    pick.need(square not in (1, 4), square.numerator <= 144)
    return locals()
