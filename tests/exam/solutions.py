"""Each numerical question, solved from its printed text by libraries that share no code with ours.

A function asserts the question's structure. It returns the boxed answers in order, and then the
other numbers that the working may show.
"""

import re
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import clarabel
import numpy as np
import sympy
from numpy.linalg import norm
from pytest import approx
from scipy import ndimage, optimize, sparse, stats
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Perceptron
from sklearn.metrics import confusion_matrix
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_class_weight

from svm_lesson.course.exam.plots import figure

SOLUTIONS = {}


def solves(number):
    return lambda function: SOLUTIONS.setdefault(number, function)


def close(expected):
    return approx(expected, rel=1e-4, abs=1e-5)


def by_columns(matrix):
    """SciPy's own conversion from a dense matrix takes longer than solving these problems."""
    columns = np.array(matrix, dtype=float).T
    at, rows = columns.nonzero()
    starts = np.searchsorted(at, np.arange(len(columns) + 1))
    return sparse.csc_array((columns[at, rows], rows, starts), shape=columns.T.shape)


def qp(H, q, G, h, equalities=0):
    """Minimise z.Hz/2 + q.z subject to Gz <= h, whose first rows may be equalities."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    cones = [clarabel.ZeroConeT(equalities), clarabel.NonnegativeConeT(len(h) - equalities)]
    H, G = (by_columns(matrix) for matrix in (np.triu(H), G))
    q, h = (np.array(vector, dtype=float) for vector in (q, h))
    found = clarabel.DefaultSolver(H, q, G, h, cones, settings).solve()
    assert "Solved" in str(found.status)
    return np.array(found.x), np.array(found.z), found.obj_val


class Machine:
    """The optimum: by Clarabel from the primal problem, or with a kernel, by LIBSVM."""

    def __init__(self, X, y, C=None, **kernel):
        X, y = np.reshape(X, (len(y), -1)).astype(float), np.array(y)
        n, d = X.shape
        if kernel:
            model = SVC(C=C or 1e6, tol=1e-9, **kernel).fit(X, y)
            self.f, self.b = model.decision_function, model.intercept_[0]
            self.alpha = np.zeros(n)
            self.alpha[model.support_] = abs(model.dual_coef_[0])
        else:
            A, slacks = y[:, None] * np.c_[X, np.ones(n)], n if C else 0
            G = np.block([[A, np.eye(n)], [0 * A, np.eye(n)]]) if C else A
            H, q = np.diag([1] * d + [0] * (1 + slacks)), [0] * (d + 1) + [C] * slacks
            z, multipliers, _ = qp(H, q, -G, [-1] * n + [0] * slacks)
            self.w, self.b, self.alpha = z[:d], z[d], multipliers[:n].round(8)
            self.f = lambda points: points @ self.w + self.b
        self.m = y * self.f(X)
        self.square = self.alpha @ self.m
        self.dual = self.alpha.sum() - self.square / 2


def dual(alpha, X, y):
    return sum(alpha) - norm((np.array(alpha) * y) @ X) ** 2 / 2


def gradient(function, at):
    """By central differences, which are exact for a quadratic."""
    return np.array([function(at + d) - function(at - d) for d in np.eye(len(at)) / 1e3]) * 500


def two_and_two(given):
    """Two points and their label, then two more and theirs."""
    rows = given[:10].reshape(2, 5)
    return rows[:, :4].reshape(4, 2), np.repeat(rows[:, 4], 2)


def drawn(plots):
    """What each plot's SVG shows, in the units of its own axes."""
    for svg in ElementTree.fromstring(figure(plots)).iter("svg"):
        ten, zero = (
            float(next(t for t in svg.iter("text") if t.text == tick).get("x"))
            for tick in ("10", "0")
        )

        def places(pixels, scale=10 / (ten - zero)):
            return np.array(pixels, dtype=float).reshape(-1, 2) * [scale, -scale] + [0, 10]

        def centres(circles):
            return places([(circle.get("cx"), circle.get("cy")) for circle in circles])

        positive = centres(svg.findall("circle"))
        negative = places(
            [
                [float(square.get(axis)) + float(square.get("width")) / 2 for axis in "xy"]
                for square in svg.findall("rect")
            ]
        )
        boundary, *dashed = (path.get("d") for path in svg.findall("g/path"))
        yield {
            "X": np.vstack([positive, negative]).round(2),
            "y": np.repeat([1, -1], [len(positive), len(negative)]),
            "boundary": places(re.findall(r"-?[\d.]+", boundary)),
            "dashed": places(re.findall(r"-?[\d.]+", "".join(dashed))),
            "rings": centres(svg.findall("g/circle")),
            "title": svg.findall("text")[-3].text,
        }


def as_set(points):
    return {tuple(point) for point in np.round(points, 3).reshape(-1, 2).tolist()}


def shows_the_lines(plot, machine):
    assert abs(machine.f(plot["boundary"])).max() < 0.02
    assert set(machine.f(plot["dashed"]).round(1)) == {-1, 1}
    return True


@solves(1)
def two_margins(printed):
    margin, m, factor = printed.given
    x = np.array([margin, m * margin])  # With w = 1 / margin, the functional margins are 1 and m.
    w = factor / margin
    return [w * x[1], min(w * x) / w], []


@solves(4)
def measure_a_line(printed):
    (X, y), w, b = two_and_two(printed.given), printed.given[10:12], printed.given[12]
    m = y * (X @ w + b)
    (best, smallest), *_ = qp(np.zeros((2, 2)), [0, -1], np.c_[-y, np.ones(4)], y * (X @ w))
    assert min(m) > 0 and len(set(m)) == 4 and abs(best - b) > 0.1
    assert best != close(-np.mean(X @ w))
    extremes = [min(X[:2] @ w), max(X[2:] @ w)]
    return [m, min(m) / norm(w), best, smallest / norm(w)], [norm(w), smallest, extremes]


@solves(5)
def too_good(printed):
    *w, m, _, reported, _ = printed.given
    assert reported == close(1 / norm(w)) and m < 1
    # Two points at that functional margin, for which this line is the best.
    x = m * np.array(w) / norm(w) ** 2
    best = Machine([x, -x], [1, -1])
    return [norm(x), best.w, best.dual], [norm(w), norm(best.w)]


@solves(6)
def two_constraints(printed):
    z = printed.formula(r"subject to $... \ge", w0=np.array([1, 0]), w1=np.array([0, 1]))
    first, second = printed.formula(r"\ge ...$ and"), printed.formula(r"$w_0 \ge ...$.")
    G = -np.array([z, [1, 0]])
    w, alpha, _ = qp(np.eye(2), [0, 0], G, [-first, -second])
    assert alpha[0] > 0.1 and w[0] > second + 0.1 and second > 0
    assert printed.formula("says that $w = ...$", a0=3, a1=7) == close(tuple(-G.T @ [3, 7]))
    assert printed.given[-4:] == close([first, first + 0.1, second, second + 0.1])
    slopes = gradient(lambda c: qp(np.eye(2), [0, 0], G, -c)[2], np.array([first, second]))
    return [w, alpha, slopes / 10], [z, z @ z, 0.1]


@solves(7)
def dual_by_hand(printed):
    X, y = printed.given[[0, 1, 2, 3, 5, 6]].reshape(3, 2), printed.given[[4, 4, 7]]
    best = Machine(X, y)
    assert min(best.alpha) > 0.1 and best.m == close([1, 1, 1])
    assert printed.formula("$D = ...$", a0=3, a1=7) == close(dual([3, 7, 10], X, y))
    assert printed.formula("which is $...$", a0=3, a1=7) == close(tuple([3, 7, -10] @ X))
    sides = X[:2] - X[2]
    return [best.alpha, best.w, best.b, best.dual], [sides, sides**2 / 2]


@solves(9)
def projection(printed):
    y, v = printed.given.reshape(2, 3)
    alpha, (shift, *_), _ = qp(np.eye(3), -v, [y, *-np.eye(3)], np.zeros(4), equalities=1)
    clipped = np.maximum(v, 0)
    late, (late_shift,), _ = qp(np.eye(3), -clipped, [y], [0], equalities=1)
    assert list(alpha > 0.1) == [True, False, True] and min(late) < -0.1
    return [shift, alpha, late], [late_shift]


@solves(10)
def certificate(printed):
    D, length, m, reported = printed.given
    narrowest = Machine([m / length, -m / length], [1, -1])
    P = narrowest.dual
    widest = optimize.brentq(lambda margin: 0.5 / margin**2 - D, 0.001, 10)
    assert min(P, reported) > D and reported != close(P)
    assert ("No. By weak duality" in printed.scheme) == (reported > P)
    return [P, 1 - D / P, m / length, widest], [narrowest.w]


@solves(13)
def unequal_constraints(printed):
    top, bottom = printed.given
    assert top > -bottom > 0
    x, y = np.array([3, 5, 1, -2]), np.array([1, 1, -1, -1])
    usual = Machine(x, y)
    (w, b), *_ = qp(np.diag([1, 0]), [0, 0], -np.c_[y * x, y], [-top, -top, bottom, bottom])
    factor = w / usual.w[0]
    return [factor, b - factor * usual.b, (3 + b / w) / (3 - 1)], []


@solves(17)
def line_to_multipliers(printed):
    rows, (C, w, b) = printed.given[:8].reshape(2, 4), printed.given[8:]
    x, y = rows[:, :3].ravel(), np.repeat(rows[:, 3], 3)
    best = Machine(x, y, C)
    assert [*best.w, best.b] == close([w, b])
    assert list(np.digitize(best.alpha, [0.01, C - 0.01])) == [0, 1, 2, 2, 1, 0]
    assert printed.formula("says that $... =", a=best.alpha[1]) == close(w)
    slacks = np.maximum(1 - best.m, 0)
    assert printed.formula("$P = ...$") == close(best.dual) == printed.formula("$D = ...$")
    working = [best.m, w**2 / 2, C * sum(slacks), sum(best.alpha), x[4] - x[1], C * (x[3] - x[2])]
    return [slacks, best.alpha, best.dual], working


@solves(18)
def no_free_support_vector(printed):
    x, y, C = printed.given[[0, 2]], printed.given[[1, 3]], printed.given[4]
    best, hard = Machine(x, y, C), Machine(x, y)
    (w,) = best.w
    assert hard.alpha[0] > C
    assert printed.formula("$D = ...$", t=3) == close(dual([3, 3], x, y))
    assert printed.formula("so $w = ...$", t=C) == close(w)
    m = [printed.formula(rf"{words} $... \le 1", b=3) for words in ("That is", "1$ and")]
    assert m == close(y * (w * x + 3))
    # The least and the greatest b whose slack variables add up to the optimum's.
    G = [[0, 1, 1], *np.c_[-y, -np.eye(2)], *-np.eye(3)[1:]]
    h = [sum(1 - best.m) + 1e-8, *(y * w * x - 1), 0, 0]
    ends = [qp(np.zeros((3, 3)), [sign, 0, 0], G, h)[0][0] for sign in (1, -1)]
    apart = x[1] - x[0]
    return [best.alpha[0], w, ends], [hard.alpha, apart, apart**2 / 2, y * w * x]


@solves(19)
def two_bumps(printed):
    x, y, base, new = printed.given[[0, 2]], printed.given[[1, 3]], *printed.given[[4, -1]]
    assert printed.given[5] == base
    best = Machine(x, y, kernel="rbf", gamma=np.log(base))
    (f,), k = best.f([[new]]), base ** -((x - new) ** 2)
    assert abs(f) < 1 and not min(x) <= new <= max(x)
    assert printed.formula("$D = ...$", t=best.alpha[0]) == close(best.dual)
    working = [k, 1 / base, 2 / base, 1 - 1 / base, best.square]
    return [best.alpha[0], best.b, best.square**-0.5, f], working


@solves(20)
def report(printed):
    patients, measurements, kept, _, error = printed.given
    assert kept < patients < measurements / 5
    assert patients == 80 or patients * error % 100 == 0
    return [], []


@solves(21)
def rare_class(printed):
    n, rare, C, S = printed.given
    y = np.repeat([1, -1], [int(rare), int(n - rare)])
    penalties = C * compute_class_weight("balanced", classes=np.array([1, -1]), y=y)
    return [S / n, penalties, np.mean(y == -1)], [n * C, rare * penalties[0], n - rare]


@solves(22)
def kernel_or_not(printed):
    X = np.random.RandomState(0).normal(size=(30, 2)) / 2
    degree = int(re.search(r"z\)\^(\d)", printed.question)[1])
    K = printed.given[0] + printed.given[1] * (X @ X.T) ** degree
    assert np.linalg.eigvalsh(K).min() > -1e-9
    assert np.linalg.eigvalsh(cdist(X, X, "sqeuclidean")).min() < -1
    return [], [-2]


@solves(23)
def louder_kernel(printed):
    _, C, factor = printed.given
    # So near to each other that the penalty decides the weights.
    x = np.array([0.01, -0.01])
    w = Machine(factor * x, [1, -1], C).w * factor
    return [w / Machine(x, [1, -1], 1).w], [factor**2]


@solves(25)
def nearest_points(printed):
    X, y = two_and_two(printed.given)
    Z, totals = y[:, None] * X, [[1, 1, 0, 0], [0, 0, 1, 1]]
    theta, *_ = qp(Z @ Z.T, np.zeros(4), [*totals, *-np.eye(4)], [1, 1, 0, 0, 0, 0], equalities=2)
    best, g = Machine(X, y), theta @ Z
    assert list(theta > 0.01) == [True, True, True, False] and theta[0] != close(0.5)
    return [theta[2:] @ X[2:], theta[:2] @ X[:2], theta, best.w, best.b, best.dual], [g, g @ g]


@solves(26)
def first_pair(printed):
    (x, *partners), C = printed.given[1:7].reshape(3, 2), printed.given[7]
    gains = [Machine([x, partner], [1, -1]).dual for partner in partners]
    clipped = Machine([x, partners[np.argmax(gains)]], [1, -1], C)
    assert clipped.alpha[0] == close(C) and clipped.dual < max(gains) > min(gains)
    squares = cdist([x], partners, "sqeuclidean")
    return [gains, C, clipped.dual], [squares, 2 * C, clipped.square / 2]


@cache
def barrier_parameter():
    n, P, gap, mu = sympy.symbols("n P gap mu")
    # Each point has two products of a multiplier and a slack, and each equals mu.
    duality_gap = sympy.summation(mu + mu, (sympy.Symbol("i"), 1, n))
    return sympy.lambdify(
        [n, P, gap], sympy.solve(duality_gap / P - gap, mu, simplify=False, check=False)[0]
    )


@solves(27)
def central_path(printed):
    n, d, P, gap, more_points, more_features = printed.given
    mu = barrier_parameter()(n, P, gap)
    assert printed.boxed[0] == approx(mu, rel=1e-9, abs=0)
    growth = (more_points * n) * (more_features * d) ** 2 / (n * d**2)
    # The working's "P times the gap" reads as one number.
    return [mu, d + 1, growth], [P * gap]


@solves(28)
def tube(printed):
    epsilon, C = printed.given[:2]
    line = [printed.formula("$f(x) = ...$", x=x) for x in (0, 1)]
    b, w = line[0], line[1] - line[0]
    (x, t), far = printed.given[-7:-1].reshape(3, 2).T, printed.given[-1]
    # Four more points on each edge of the tube, far to each side, make this line the optimum.
    pins, edges = np.tile([-20, -20, 20, 20], 2), np.tile([-epsilon, epsilon], 4)
    A, n = np.c_[np.r_[x, pins], np.ones(11)], 11
    G = np.block([[-A, -np.eye(n)], [A, -np.eye(n)], [0 * A, -np.eye(n)]])
    misses = t - w * x - b
    inside, edge, outside = order = np.argsort(abs(misses))
    for further in (far * np.sign(misses[outside]), 0):
        targets = np.r_[t + further * np.eye(3)[outside], w * pins + b + edges]
        h = np.r_[epsilon - targets, epsilon + targets, np.zeros(n)]
        z, alpha, _ = qp(np.diag([1] + [0] * (n + 1)), [0, 0] + [C] * n, G, h)
        assert z[:2] == close([w, b])
    c = alpha[:n] - alpha[n : 2 * n]
    assert 0 < abs(misses[inside]) < epsilon == close(abs(misses[edge]))
    names = np.array(["first", "second", "third"])[order]
    assert f"The {names[0]} point is inside" in printed.scheme
    assert f"The {names[1]} is on the {'top' if misses[edge] > 0 else 'bottom'}" in printed.scheme
    side = "above" if misses[outside] > 0 else "below"
    assert f"The {names[2]} is {side}" in printed.scheme and f"stays {side}" in printed.scheme
    return [z[2:5], c[inside], c[outside], C * np.sign(c[edge])], [misses]


@solves(30)
def private_features(printed):
    added, *sizes = printed.given
    y = np.repeat([1, -1], np.array(sizes, dtype=int))
    # The bound is reached when all the old features coincide.
    margin = Machine(added * np.eye(len(y)), y, kernel="precomputed").square ** -0.5
    return [margin], [added**0.5, added / np.array(sizes), 4 * margin**2]


@solves(32)
def perceptron(printed):
    X, y, normal = printed.given[1:7].reshape(3, 2), printed.given[7:10], printed.given[10:]
    learner = Perceptron(fit_intercept=False, shuffle=False, max_iter=1, tol=None)
    first = learner.partial_fit(X[:1], y[:1], classes=[-1, 1]).coef_[0].copy()
    w = learner.partial_fit(X[1:], y[1:]).coef_[0]
    m, later = y * (X @ normal), y * (X @ first)
    assert min(m) > 0 and later[1] > 0 > later[2]
    M, R = min(m) / norm(normal), max(norm(X, axis=1))
    return [first, w, M**2, (R / M) ** 2], [m, later, normal @ normal, R**2]


@solves(33)
def ridge_targets(printed):
    _, strength, *rest = printed.given
    x, c = np.reshape(rest[:2], (2, 1)), np.array(rest[2:])
    targets = printed.boxed[-2:]
    model = KernelRidge(alpha=strength, kernel="poly", degree=2, gamma=1, coef0=1).fit(x, targets)
    assert model.dual_coef_ == close(c)
    features = np.c_[[1, 1], 2**0.5 * x, x**2]
    K, w = features @ features.T, c @ features
    return [K[0], K[1, 1], features @ w, w @ w, targets], []


@solves(35)
def pegasos(printed):
    n, C, done, *rest = printed.given[3:]
    w, answers = np.array(rest[:2]), []
    for t, (*x, y) in enumerate(np.reshape(rest[2:], (2, 3)), int(done) + 1):

        def estimate(w, x=x, y=y):
            return w @ w / 2 + n * C * max(0, 1 - y * w @ x)

        answers.append(y * w @ x)
        w = w - gradient(estimate, w) / t
        answers.append(w)
    assert 0 < answers[0] < 1 < answers[2]
    return answers, [done + 1, n * C, (done + 1) / (done + 2)]


@solves(36)
def string_kernel(printed):
    counter = CountVectorizer(analyzer="char", ngram_range=(2, 2))
    counts = counter.fit_transform(re.findall("`(.*?)`", printed.question)).toarray()
    (x, z), names = np.sign(counts), counter.get_feature_names_out()
    lists = re.findall(r"(?:are|share) ((?:[acgt]{2}\b,? ?)+)", printed.scheme)
    assert [sorted(re.findall(r"\w+", words)) for words in lists] == [
        list(names[has > 0]) for has in (x, z, x * z)
    ]
    assert counts.max(axis=1).min() > 1
    return [x @ x, z @ z, x @ z, norm(x - z) ** 2], []


@solves(37)
def mark_the_support_vectors(printed):
    (plot,), (marked,) = drawn(printed.variant.plots), drawn(printed.variant.marked)
    best, named = Machine(plot["X"], plot["y"]), printed.boxed[:6]
    assert as_set(named) == as_set(plot["X"][best.alpha > 1e-3]) == as_set(marked["rings"])
    assert np.sort(best.m)[3] > 1.6 and len(as_set(plot["X"].round())) == 10
    assert len(plot["rings"]) == len(plot["boundary"]) == 0 and shows_the_lines(marked, best)
    levels = [printed.formula("where $...$", u=u, v=v) for u, v in np.reshape(named, (3, 2))]
    assert levels[0] == levels[1]
    assert sorted(levels[1:]) == [printed.formula("equals $...$"), printed.formula("and $...$. B")]
    return [named, best.w, best.b], [levels, -2]


@solves(38)
def free_or_bounded(printed):
    (plot,), (marked,) = drawn(printed.variant.plots), drawn(printed.variant.marked)
    C, X, named = printed.given[0], plot["X"], np.reshape(printed.boxed[:10], (5, 2))
    best = Machine(X, plot["y"], C)
    assert [*best.w, best.b] == close(printed.given[1:4]) and shows_the_lines(plot, best)
    assert as_set(named) == as_set(X[best.alpha > 1e-3]) == as_set(marked["rings"])
    assert as_set(named[3:]) == as_set(X[best.alpha > C - 1e-3])
    assert as_set(named[3:]) == as_set(printed.variant.marked[0].bounded)
    assert len(as_set(X)) == 12 and len(plot["rings"]) == 0
    m = best.m[cdist(named[3:], X).argmin(axis=1)]
    assert m[0] > 0 > m[1]
    return [named, 1 - m], [m]


@solves(39)
def match_the_plots(printed):
    plots = {plot["title"]: plot for plot in drawn(printed.variant.plots)}
    assert list(plots) == ["I", "II", "III", "IV"]
    shown = [plots[name] for name in re.findall(r"\*\*(\w+)\*\*", printed.scheme)]
    small_C, large_C, small_gamma, C, large_gamma, last_C = printed.given[1:]
    X, y = shown[0]["X"], shown[0]["y"]
    wide, narrow = (Machine(X, y, penalty) for penalty in (small_C, large_C))
    smooth = Machine(X, y, C, kernel="rbf", gamma=small_gamma)
    spiky = Machine(X, y, last_C, kernel="rbf", gamma=large_gamma)

    # Each plot draws its own SVM's boundary. A mesh and rounded pixels move it a little.
    for plot, machine in zip(shown, (wide, narrow, smooth, spiky), strict=True):
        assert np.median(abs(machine.f(plot["boundary"][::5]))) < 0.1
    assert norm(narrow.w) > 2.4 * norm(wide.w) and sum(wide.m < 0.99) > sum(narrow.m < 0.99) + 3
    assert shows_the_lines(shown[0], wide) and shows_the_lines(shown[1], narrow)
    curve = shown[2]["boundary"]
    assert np.linalg.svd(curve - curve.mean(axis=0), compute_uv=False)[1] > 0.25 * len(curve) ** 0.5
    mesh = np.mgrid[0:10:41j, 0:10:41j].reshape(2, -1).T
    signs = [machine.f(mesh).reshape(41, 41) > 0 for machine in (smooth, spiky)]
    regions = [ndimage.label(sign)[1] + ndimage.label(~sign)[1] for sign in signs]
    assert regions[0] == 2 and regions[1] >= 4
    return [], []


@solves(40)
def distance(printed):
    w, b, x, y = printed.given[:2], printed.given[2], printed.given[3:5], printed.given[5]
    foot, *_ = qp(np.eye(2), -x, [w], [-b], equalities=1)
    f = w @ x + b
    assert y < 0 and ("is misclassified" in printed.scheme) == (y * f < 0)
    assert printed.formula("That is $... =", x=x, w=w) == close(foot)
    return [f, y * f, norm(x - foot), foot], [w * x, norm(w), norm(x - foot) / norm(w)]


@solves(41)
def step_uphill(printed):
    X, y = printed.given[[0, 1, 2, 3, 5, 6]].reshape(3, 2), printed.given[[4, 4, 7]]
    alpha, eta = printed.given[8:11], printed.given[11]
    slopes = gradient(lambda alpha: dual(alpha, X, y), alpha)
    stepped = alpha + eta * slopes
    assert alpha @ y == 0 and sum(stepped < 0) == 1 and abs(stepped @ y) > 0.01
    return [(alpha * y) @ X, slopes, stepped, stepped @ y], []


@solves(42)
def five_folds(printed):
    n, table, (wrong, tested) = printed.given[0], printed.given[1:22], printed.given[22:]
    gammas, training, *folds = table.reshape(3, 7).T
    errors = np.mean(np.array(folds) / (n / 5), axis=0)
    assert (np.argmin(errors), np.argmin(training), np.argmax(gammas)) == (1, 2, 2)
    deviation = stats.binom.std(tested, wrong / tested) / tested
    return [errors, gammas[1], wrong / tested, deviation], [errors * n]


@solves(43)
def false_alarms(printed):
    n, faulty, alarms, found, classes = printed.given.astype(int)
    parts = np.arange(n)
    table = confusion_matrix(
        parts < faulty, (parts >= faulty - found) & (parts < faulty - found + alarms)
    )
    recall, precision = table[1, 1] / table[1].sum(), table[1, 1] / table[:, 1].sum()
    assert recall != precision
    pairs = len(list(combinations(range(classes), 2)))
    return [recall, precision, table.trace() / n, pairs], [table, n - table.trace(), classes - 1]


@solves(44)
def claimed_optimum(printed):
    X, y = printed.given[[0, 1, 2, 3, 5, 6]].reshape(3, 2), printed.given[[4, 4, 7]]
    line, alpha = printed.given[8:11], printed.given[11:]

    def lagrangian(line):
        return norm(line[:2]) ** 2 / 2 + alpha @ (1 - y * (X @ line[:2] + line[2]))

    m, P = y * (X @ line[:2] + line[2]), norm(line[:2]) ** 2 / 2
    assert gradient(lagrangian, line) == close([0, 0, 0]) and min(alpha) > 0
    assert m[[0, 2]] == close([1, 1]) and 0 < lagrangian(line) < Machine(X, y).dual <= P + 1e-9
    return [m, alpha[1] * (m[1] - 1), P, lagrangian(line)], []


@solves(45)
def kernel_trick(printed):
    constant, X = printed.given[0], printed.given[1:].reshape(2, 2)
    K = polynomial_kernel(X, degree=2, gamma=1, coef0=constant)
    features = [printed.formula("can be $...$", u=u, v=v, uv=u * v) for u, v in X.tolist()]
    assert np.inner(features, features) == close(K)
    square = norm(np.subtract(*features)) ** 2
    return [K[0], K[1, 1], square], [constant**2, 2 * constant, (2 * constant) ** 0.5, 2**0.5]
