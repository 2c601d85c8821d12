"""The numbers of the further calculations for Parts I and II."""

from svm_lesson.course.exam.notation import is_short
from svm_lesson.course.exam.picking import Picker, Working, distinct, exact, grid, signed, turned


def distance(pick: Picker) -> Working:
    """The point has label -1, so its functional margin is not its decision value."""
    w, length = pick(turned((3, 4)), page=(4, 3)), 5
    x = pick(grid(signed(1, 2, 3, 4, 5)), page=(3, 2))
    f = pick(signed(10, 15, 20, 30, 35), page=10)
    b, y = f - w @ x, -1
    foot = x - f * w / length**2
    pick.need(0 < abs(b) <= 12, abs(w @ x) not in (0, f), all(w * x + b), all(foot))
    return locals()


def step_uphill(pick: Picker) -> Working:
    """The step starts from feasible multipliers, and breaks both kinds of constraint."""
    X = pick.several(grid(signed(1, 2, 3)), page=[(1, 2), (3, 1), (1, -1)])
    y = exact([1, 1, -1])
    first, second = pick.several([0.5, 1, 1.5], page=[1, 0.5])
    alpha = exact([first, second, first + second])
    w = (alpha * y) @ X
    pick.need(all(w), abs(w).max() <= 5)
    gradient = 1 - y * (X @ w)
    eta = pick([0.1, 0.2], page=0.1)
    stepped = alpha + eta * gradient
    pick.need(sum(stepped < 0) == 1, all(stepped), all(gradient), all(X @ w), stepped @ y)
    # Three points in a line might not be separable.
    (a, b), (c, d) = X[:2] - X[2]
    pick.need(a * d != b * c)
    return locals()


def five_folds(pick: Picker) -> Working:
    """The smallest gamma underfits, and the largest overfits."""
    n = pick([100, 200], page=100)
    gammas = pick([0.01, 0.02, 0.05, 0.1], page=0.01) * exact([1, 10, 100])
    mistakes = exact(
        [
            [pick(range(4, 10), page=count) for count in (5, 4, 7, 6, 4)],
            [pick(range(1, 6), page=count) for count in (2, 1, 3, 1, 2)],
            [pick(range(3, 9), page=count) for count in (4, 3, 5, 3, 4)],
        ]
    )
    totals = mistakes.sum(axis=1)
    training = [*(totals[:2] - pick.several([2, 3, 4], page=[2, 3])), pick([0, 1], page=0)]
    p = pick([0.1, 0.2], page=0.1)
    tested = pick([100, 400, 2500, 900 if 10 * p == 1 else 1600], page=400)
    pick.need(distinct(*totals), totals[1] + 5 <= min(totals[0], totals[2]), tested != n)
    pick.need(p / 2 < totals[1] / n < p, training[1] > training[2])
    return locals()


def false_alarms(pick: Picker) -> Working:
    n = pick([200, 250, 400, 500], page=500)
    faulty, alarms = pick.several([10, 15, 16, 20, 24, 25, 30, 32, 40, 48, 50], page=[40, 25])
    found = pick(range(6, int(min(faulty, alarms))), page=20)
    errors = faulty + alarms - 2 * found
    classes = pick(range(5, 13), page=6)
    pick.need(*map(is_short, [found / faulty, found / alarms, errors / n]))
    pick.need(2 * found not in (faulty, alarms), errors != faulty)
    return locals()


def claimed_optimum(pick: Picker) -> Working:
    """Every KKT condition holds but complementary slackness, which fails at point 1."""
    first, second = pick.several([0.1, 0.2, 0.25, 0.4, 0.5, 1], page=[0.5, 0.25])
    alpha = exact([first, second, first + second])
    # The sides lead from the negative point to the positive ones.
    sides = grid(range(-3, 4))
    near = pick(sides, page=(1, 1))
    # The near point is on the margin if w.near = 2. Twenty times w is in whole numbers.
    twenty_w = int(20 * first) * near.astype(int) + int(20 * second) * sides
    far = pick(sides[twenty_w @ near.astype(int) == 40], page=(1, 3))
    w = first * near + second * far
    m, P = w @ far - 1, w @ w / 2
    gap = second * (m - 1)
    pick.need(all(w), 0 < gap < P, m != 2, is_short(P))
    X = pick(grid(signed(1, 2)), page=(1, -2)) + exact([near, far, (0, 0)])
    b = -1 - w @ X[2]
    pick.need(b not in (-1, 0, 1))
    return locals()


def kernel_trick(pick: Picker) -> Working:
    constant = pick([3, 4, 5], page=3)
    x, z = X = pick.several(grid(signed(1, 2, 3)), page=[(1, 2), (3, -1)])
    K = (constant + X @ X.T) ** 2
    pick.need(x @ z, K[0, 1] > 1, K[0, 0] != K[1, 1], K.max() <= 225)
    return locals()
