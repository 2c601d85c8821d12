"""Every caption of every moving figure is true in every state that shows it.

A figure's function here has the figure's name. It takes all the states, asserts what the alt text
and the chapter say of the whole movement, and returns a test for each caption.
"""

from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVR

from svm_lesson import datasets
from svm_lesson.labs.moving import every_figure
from svm_lesson.solvers.smo import smo
from tests.captions.states import (
    State,
    hold_to,
    near,
    recording,
    regions,
    rises,
    separable,
    svm,
    widest_margin,
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", every_figure())
def test_every_caption_is_true_in_every_state(name):
    with recording():
        figure = every_figure()[name]()
        settings = product(*(slider.values for slider in figure.sliders))
        states = [State(figure.scene(*values), values) for values in settings]
    claims = globals().get(name.partition(".")[2])
    assert claims, f"Write down what the captions of {name} claim."
    hold_to(claims(states), states)


def push_a_point(states):
    alone = svm(states[0].X[:-1], states[0].y[:-1])
    return {
        "Push the large orange point. The boundary takes no notice of it, until it reaches the "
        "margin.": lambda s: near(s.w, alone.coef_) and s.margins[-1] > 1,
        "The point has reached the margin and become a support vector. Now the boundary answers "
        "every push.": lambda s: (
            near(s.margins[-1], 1) and s.margin < states[states.index(s) - 1].margin
        ),
    }


def _three_hold_the_widest(s, widest):
    return near(s.margin, widest) and len(s.marks("rings")[0].X) == 3


def widen_the_margin(states):
    widest = widest_margin(states[0].X, states[0].y)
    return {
        "This line puts some birds on the wrong side, so its margin is negative.": lambda s: (
            np.sum(s.margins < 0) > 1
        ),
        "Every bird is on its own side, but another angle has a wider margin.": lambda s: (
            0 < s.margin < 0.999 * widest
        ),
        "The maximum margin. The three ringed birds are its support vectors.": lambda s: (
            _three_hold_the_widest(s, widest)
        ),
    }


def choose_the_penalty(states):
    assert rises(np.linalg.norm(s.w) for s in states)
    assert rises(-s.number("support vectors") for s in states)
    assert all(s.margins.min() < 0 for s in states)

    def share(s):
        return np.mean(s.margins < 1 + 1e-6)

    return {
        "A small penalty: the margin is wide, and many birds have a say.": lambda s: (
            share(s) > 0.1 and np.linalg.norm(s.w) < 1
        ),
        "A larger penalty: the margin is narrow, and a few birds decide.": lambda s: (
            share(s) < 0.1 and np.linalg.norm(s.w) > 1
        ),
    }


def curve_the_boundary(states):
    def training(s):
        return np.sum(s.y * s.marks("contours")[0].function(s.X) <= 0)

    def excess(s):
        return s.number("mistakes, test set") - min(t.number("mistakes, test set") for t in states)

    assert regions(states[-1]) > 10  # The islands.
    return {
        "No straight line cuts out the Chinstraps. Move the slider.": lambda s: (
            s.values == (0,) and not separable(s.X, s.y)
        ),
        "The boundary curves, but too gently to follow the species.": lambda s: (
            s.values > (0,) and training(s) >= 10 and excess(s) >= 5
        ),
        "The boundary follows the species, and does well on the test set.": lambda s: (
            training(s) < 5 and excess(s) == 0
        ),
        "Overfitting: perfect on the training set, but worse on the test set.": lambda s: (
            training(s) == 0 and excess(s) >= 5
        ),
    }


def turn_the_line(states):
    widest = widest_margin(states[0].X, states[0].y)
    return {
        "This line makes mistakes, so its margin is negative. Turn it.": lambda s: s.margin < 0,
        "No mistakes, but another angle has a wider margin. Can you find it?": lambda s: (
            0 < s.margin < 0.999 * widest
        ),
        "The maximum margin, with three support vectors. Now change the scale.": lambda s: (
            _three_hold_the_widest(s, widest)
        ),
    }


def shrink_w(states):
    lengths = sorted(np.linalg.norm(s.w) for s in states if s.margins.min() > 1 - 1e-6)
    assert near(lengths[0], 1 / widest_margin(states[0].X, states[0].y))
    return {
        "Too short for this direction: some point has a functional margin below 1.": lambda s: (
            0 < s.margins.min() < 1  # Above 0, so a longer w would do.
        ),
        "Feasible, but a shorter w is feasible too. You may have to turn it.": lambda s: (
            s.margins.min() >= 1 and np.linalg.norm(s.w) > lengths[0] + 0.1
        ),
        "The optimum. Shrink w or turn it, and a constraint is violated.": lambda s: (
            near(s.margins.min(), 1) and np.linalg.norm(s.w) == lengths[0] < lengths[1] - 0.1
        ),
    }


def move_the_constraint(states):
    def signs(s):
        """Of the slack, and of the slope at the optimum, which the multiplier must equal."""
        (c,), w = s.values, s.marks("dots")[0].X[0]
        assert w == s.number("α") == min((v for v in (0, c) if v >= c), key=abs)
        return np.sign(w - c), np.sign(w)

    return {
        "The constraint is inactive, so its multiplier is 0.": lambda s: signs(s) == (1, 0),
        "The constraint is active, yet its multiplier is 0, like its slack.": lambda s: (
            signs(s) == (0, 0)
        ),
        "The multiplier is positive, so the constraint is active: its slack is 0.": lambda s: (
            signs(s) == (0, 1)
        ),
    }


def climb_the_dual(states):
    optimum = 0.5 / widest_margin(states[0].X, states[0].y) ** 2

    def dual(s):
        return 2 * sum(s.values) - s.w @ s.w / 2

    return {
        "With no multipliers, w is 0 and there is no line.": lambda s: (
            s.values == (0, 0) and not s.marks("line")
        ),
        "D is below P*, as it is for every feasible α but one. Climb higher.": lambda s: (
            dual(s) < optimum - 1e-4
        ),
        "The optimal α. D has reached P*, and each margin hyperplane meets a point.": lambda s: (
            near(dual(s), optimum) and s.values == (0.25, 0) and near(s.margins[[0, 2]], 1)
        ),
    }


def run_the_clock(states):
    last, optimum = states[-1], 0.5 / widest_margin(states[0].X, states[0].y) ** 2
    assert [lamp for lamp in last.lamps if all(s.lamps[lamp] for s in states)] == [
        "stationarity in w"
    ]
    assert all(near(s.w, last.w) for s in states if s.values[0] >= 5000)
    return {
        "w is still short, and the bias puts {} of the points on the wrong side.": lambda s, n: (
            np.sum(s.margins <= 0) == n > 0
            and np.all(s.y * (s.X @ s.w) > 0)
            and np.linalg.norm(s.w) < np.linalg.norm(last.w) / 2
        ),
        "Every point is on its own side, and yet the lamps say that this is no SVM.": lambda s: (
            s.margin > 0 and not all(s.lamps.values())
        ),
        "A multiplier has gone below zero. Watch the line, and then the bars' scale.": lambda s: (
            s.alpha.min() < 0 and s is not last
        ),
        "The line stands still. The multipliers run on, past any feasible dual value.": lambda s: (
            near([*s.w, s.b], [*last.w, last.b]) and s.alpha.sum() - s.w @ s.w / 2 > optimum
        ),
    }


def find_the_shift(states):
    def imbalance(s):
        return s.alpha[:3].sum() - s.alpha[3]

    assert rises(-imbalance(s) for s in states)
    return {
        "Class +1 has the larger total. Raise the shift.": lambda s: (
            imbalance(s) > 0 and s.values < (2,)
        ),
        "Class −1 has the larger total. Lower the shift.": lambda s: (
            imbalance(s) < 0 and s.values > (2,)
        ),
        "The totals are equal, so both constraints hold.": lambda s: (
            imbalance(s) == 0 and s.alpha.min() >= 0
        ),
    }


def move_the_outlier(states):
    def share(s):
        """The outlier's multiplier as a share of C, by another solver."""
        model = svm(s.X, s.y, C=s.values[1])
        return round(abs(model.dual_coef_[0, model.support_ == 0].sum()) / s.values[1], 6)

    def before(s):
        return [t for t in states if t.values[1] == s.values[1] and t.values < s.values][-1]

    assert all(rises(s.number("α") for s in states[i::4]) for i in range(4))
    return {
        "A non-support vector: α is 0, and the line ignores the point.": lambda s: (
            share(s) == 0 and s.margins[0] > 1
        ),
        "A free support vector: its margin hyperplane moves along with it.": lambda s: (
            0 < share(s) < 1 and near(s.margins[0], 1)
        ),
        "A bounded support vector: inside the margin, but correctly classified.": lambda s: (
            share(s) == 1 and 0 < s.margins[0] < 0.9999
        ),
        "A bounded support vector, misclassified. ξ grows, but α cannot pass C.": lambda s: (
            share(s) == 1 and s.margins[0] < min(0, before(s).margins[0])
        ),
    }


def lift_the_rings(states):
    X, y = datasets.rings()

    @cache
    def is_separable(lift):
        return separable(np.column_stack([X, lift * np.sum(X**2, axis=1)]), y)

    return {
        "While the rings lie flat, no line separates them. Lift them.": lambda s: (
            s.values[0] == 0 and not is_separable(0)
        ),
        "The outer ring rises further, and a plane fits between the two.": lambda s: (
            is_separable(s.values[0]) and np.all(y * s.marks("contours")[0].function(X) > 0)
        ),
    }


def change_the_unit(states):
    def mass(s):
        squares = np.sum((s.X[:, None] - s.X) ** 2, axis=(0, 1))
        return squares[1] / squares.sum()

    def error(s, Cs=(0.1, 1, 10, 100)):
        """The lowest three-fold error of these rows of the map, by another solver."""

        def mistakes(C, gamma, out):
            model = svm(s.X[~out], s.y[~out], C, kernel="rbf", gamma=gamma, tol=1e-4)
            return np.sum(model.predict(s.X[out]) != s.y[out])

        folds = [np.arange(len(s.y)) % 3 == fold for fold in range(3)]
        grid = product(Cs, np.geomspace(1e-4, 1, 5))
        return min(sum(mistakes(*pair, out) for out in folds) for pair in grid) / len(s.y)

    return {
        "Mass drowns the bill. The kernel can hardly see the feature that matters.": lambda s: (
            mass(s) > 0.99 and error(s) > 0.25
        ),
        "Mass still dominates. It takes a large C to make use of the bill.": lambda s: (
            mass(s) > 0.9 and error(s, [100]) < 0.06 and error(s, [0.1, 1, 10]) > 0.1
        ),
        "Both features count, and the map has a deep valley.": lambda s: (
            0.1 < mass(s) < 0.9 and error(s, [10]) < 0.06 and error(s, [0.1]) > 0.25
        ),
        "Now the bill drowns mass. Little is lost, since mass tells us little.": lambda s: (
            mass(s) < 0.01 and error(s, [100]) < 0.06
        ),
    }


def weigh_the_rare_class(states):
    def surplus(s):
        return s.number("total weight, rare") - np.sum(s.y < 0)

    assert rises(s.number("recall, rare") for s in states)
    assert rises(-s.number("recall, common") for s in states)
    return {
        "The common class has the larger total weight, and many rare points are missed.": (
            lambda s: surplus(s) < 0 and s.number("recall, rare") < 67
        ),
        "Balanced: the two classes have the same total weight.": lambda s: surplus(s) == 0,
        "Now the rare class has the larger total weight, and false alarms multiply.": lambda s: (
            surplus(s) > 0 and s.number("recall, common") < 90
        ),
    }


def push_the_hulls(states):
    def in_hull(place, corners):
        rows = np.vstack([corners.T, np.ones(len(corners))])
        return linprog(np.zeros(len(corners)), A_eq=rows, b_eq=[*place, 1]).success

    def bisects(s):
        ends = s.marks("dots")[0].X
        length = np.linalg.norm(ends[0] - ends[1])
        return near(ends @ s.w + s.b, [1, -1]) and near(s.margin, length / 2)

    assert rises(s.number("highest D") for s in states if s.lamps["separable"])
    return {
        "The boundary bisects the segment. The shorter it is, the higher D goes.": bisects,
        "The green dot is in both hulls. No line separates, and D = 2t is unbounded.": lambda s: (
            all(in_hull(end, s.X[s.y == side]) for end in s.marks("dots")[0].X for side in (1, -1))
        ),
    }


def the_next_pair(states):
    X, y = states[0].X, states[0].y
    path = [np.zeros(len(y)), *smo(X @ X.T, y, 1, tol=1e-3)]

    def bounds(s):
        """Each point's lower and upper bound on b, from its KKT conditions."""
        alpha = path[s.values[0]]
        residuals = y - X @ (X.T @ (alpha * y))
        at_least, at_most = alpha < 1, alpha > 0  # Of the functional margin, against 1.
        return (
            np.where(np.where(y > 0, at_least, at_most), residuals, -np.inf),
            np.where(np.where(y > 0, at_most, at_least), residuals, np.inf),
        )

    def are_extreme(s, i, j):
        lower, upper = bounds(s)
        return near(lower[i], lower.max()) and near(upper[j], upper.min()) and lower[i] > upper[j]

    assert rises(s.number("dual value") for s in states)
    return {
        "Point {} has the largest lower bound, and {} the smallest upper bound.": are_extreme,
        "The bounds have met: one b suits every point, to within 0.001.": lambda s: (
            bounds(s)[0].max() - 0.001 <= s.b <= bounds(s)[1].min() + 0.001
        ),
    }


def follow_the_central_path(states):
    def kinds(s):
        """Whether each multiplier is near 0 or C, and whether its margin is near 1."""
        margins, alpha = s.marks("points")[1].X.T
        assert near(margins, s.margins)
        return np.minimum(alpha, 1 - alpha) < 0.05, abs(margins - 1) < 0.1

    assert near(states[-1].w.round(2), svm(states[0].X, states[0].y, C=1).coef_.round(2))
    return {
        "Every point has a say: no multiplier is near 0 or near C.": lambda s: (
            not kinds(s)[0].any()
        ),
        "The points are sorting themselves. Multipliers near 0 or C: {} of {}.": (
            lambda s, n, of: kinds(s)[0].sum() == n and of == len(s.y)
        ),
        "Each multiplier is now near 0, near C, or free with a margin near 1.": lambda s: (
            np.logical_or(*kinds(s)).all()
        ),
    }


def widen_the_tube(states):
    X, targets = datasets.wave()

    def facts(s):
        """How far each point is outside the tube, and the size of its coefficient, over C."""
        (epsilon,) = s.values
        model = SVR(C=3, epsilon=epsilon, gamma=0.5, tol=1e-7).fit(X, targets)
        sizes = np.zeros(len(X))
        sizes[model.support_] = abs(model.dual_coef_[0]) / 3
        return (abs(targets - model.predict(X)) - epsilon).round(4), sizes.round(6)

    def some_outside(s):
        outside, sizes = facts(s)
        return outside.max() > 0 and all(sizes[outside > 0] == 1) and not any(sizes[outside < 0])

    def all_free(s):
        outside, sizes = facts(s)
        return outside.max() == 0 and 0 < sizes.max() < 1 and not any(outside[sizes > 0])

    assert rises(-s.number("support vectors") for s in states[::3])
    return {
        "Each point outside has the coefficient ±C, and each point inside has 0.": some_outside,
        "No point is outside. The support vectors lie on the tube, and all are free.": all_free,
        "A level tube holds every point. Every coefficient is 0, and so is w.": lambda s: (
            np.ptp(targets) <= 2 * s.values[0] and np.ptp(s.marks("curve")[0].y) == 0
        ),
    }


def narrow_the_margin(states):
    assert all(s.number("mistakes") < s.number("bound (R/M)²") and s.margin > 0 for s in states)
    return {
        "Every point is within R = 1 of the origin. Halving M multiplies the bound by 4.": (
            lambda s: (
                near(np.linalg.norm(s.X, axis=1).max(), 1)
                and near(abs(s.X[:, 1]).min(), s.values[0])
                and s.number("bound (R/M)²") == round(s.values[0] ** -2, 1)
            )
        )
    }


def flatten_the_curve(states):
    x, targets = states[0].marks("dots")[0].X.T
    K = rbf_kernel(x[:, None], gamma=2)
    interpolating = np.sqrt(targets @ np.linalg.solve(K, targets))

    def miss(s):
        return abs(K @ s.alpha - targets).max()

    def norm(s):
        return np.sqrt(s.alpha @ K @ s.alpha) / interpolating

    assert rises(-np.linalg.norm(s.alpha) for s in states)
    assert norm(states[-1]) < 0.01
    return {
        "The curve all but passes through every point, noise included.": lambda s: miss(s) < 0.05,
        "The curve accepts some misses in return for a smaller norm.": lambda s: (
            miss(s) > 0.05 and norm(s) < 0.95
        ),
        "The regulariser wins: the coefficients shrink, and the curve sinks towards 0.": lambda s: (
            norm(s) < 0.5
        ),
    }


def add_frequencies(states):
    assert regions(states[0]) > regions(states[-1]) == 2  # Stripes, and at last a loop.
    return {
        "Four times as many frequencies leave about half the error, give or take luck.": lambda s: (
            0.35 < s.number("average error in K") * np.sqrt(s.values[0]) < 0.7
        )
    }
