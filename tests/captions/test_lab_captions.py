"""Every caption of every lab is true, and its advice helps, over its controls and its boards.

A lab's function here has the lab's name. It returns the states to try, and a test for each caption.
"""

import math
from functools import cache
from itertools import product

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from svm_lesson import datasets, labs
from tests.captions.states import (
    State,
    hold_to,
    near,
    recording,
    regions,
    separable,
    svm,
    widest_margin,
)

pytestmark = pytest.mark.slow

OPTIMUM = 0.5 / widest_margin(*datasets.diagonal()) ** 2
ONE_CLASS = {
    "A boundary needs two classes. Add or relabel points until it has both.": lambda s: (
        len(set(s.y)) < 2
    )
}
TOO_LONG = "The steps overshoot, and the multipliers have blown up. Lower the step size."


@pytest.mark.parametrize("name", labs.__all__)
def test_every_caption_is_true_and_its_advice_helps(name):
    assert name in globals(), f"Write down what the captions of {name} claim."
    with recording():
        states, claims = globals()[name](getattr(labs, name)())
        hold_to(claims, states)


def state(lab, values, points=None):
    if points:
        lab.board.X, lab.board.y = points
    lab.answer(
        {"type": "set", "control": name, "position": lab.controls[name].values.index(value)}
        for name, value in values.items()
    )
    return State(lab.shown, lab.values)


def grid(lab, boards=(None,), **choices):
    settings = [dict(zip(choices, each, strict=True)) for each in product(*choices.values())]
    return [state(lab, values, points) for points in boards for values in settings]


def spread(lab, name, count):
    """Values of a control from one end to the other."""
    values = lab.controls[name].values
    return [values[i] for i in np.linspace(0, len(values) - 1, count).round().astype(int)]


def changed(lab, s, **values):
    """The state that a reader gets by taking some advice."""
    return state(lab, s.values | values, lab.board and (s.X, s.y))


def edited(X, y):
    """What a reader can make of these points: a stray, twins, near twins, one class, and none."""
    return [
        (X, np.append(-y[0], y[1:])),
        (np.vstack([X, X[0]]), np.append(y, -y[0])),
        (np.vstack([X, X[0] + 0.01]), np.append(y, -y[0])),
        (X, np.ones(len(y))),
        (X[:0], y[:0]),
    ]


def line_lab(lab):
    X, y = datasets.diagonal()
    corner = np.array([[2.1, 2.6], [1.6, 2.1]]), np.array([1.0, -1.0])
    boards = [(X, y), corner, *edited(X, y)]
    states = grid(lab, boards, angle=[-90, 0, 45, 48.5, 269.5], b=[-2, -0.04, 0, 2])
    angles, biases = np.radians(lab.controls["angle"].values), np.array(lab.controls["b"].values)

    @cache
    def facts(board):
        """The widest margin, and the share of it that the best setting of the sliders reaches."""
        X, y = boards[board]
        h = X @ [-np.sin(angles), np.cos(angles)]
        reached = np.minimum(h[y > 0].min(0)[:, None] + biases, -h[y < 0].max(0)[:, None] - biases)
        return widest_margin(X, y), reached.max() / widest_margin(X, y)

    def shares(s):
        widest, at_most = facts([X is s.X and y is s.y for X, y in boards].index(True))
        return s.margin / widest, at_most

    return states, ONE_CLASS | {
        "The classes overlap, so no boundary of this kind separates them. Move or relabel a "
        "point.": lambda s: not separable(s.X, s.y),
        "Turn and slide the line until every point is on its own side.": lambda s: (
            shares(s)[0] <= 0 < shares(s)[1]
        ),
        "You have {}% of the best margin. Keep going.": lambda s, percent: (
            percent <= 100 * shares(s)[0] < percent + 1 <= 95 <= 100 * shares(s)[1]
        ),
        "Within 5% of the best. Now drag a point: which ones change the best margin?": lambda s: (
            shares(s)[0] >= 0.95
        ),
        "For these points, the sliders cannot come within 5% of the best line. Move a point.": (
            lambda s: shares(s)[1] < 0.95
        ),
    }


def ascent_lab(lab):
    sizes = lab.controls["step_size"].values
    states = grid(lab, step_size=sizes, epochs=[1, 100], shift=[0, 3], clip=[False, True])
    states += grid(lab, step_size=[1e-5, 0.1, 0.3, 1], epochs=[1000], shift=[0], clip=[False, True])

    def overshoots(s):
        """A coordinate step lands further from the maximum than it began if η x.x exceeds 2."""
        return s.values["step_size"] * np.sum(s.X**2, axis=1).max() > 2

    return states, {
        TOO_LONG: lambda s: overshoots(s) and changed(lab, s, step_size=0.01).caption != TOO_LONG,
        "The SVM would light every lamp. Is there a setting at which this loop does?": lambda s: (
            not all(s.lamps.values())
        ),
    }


def projected_lab(lab):
    multiples = lab.controls["multiple"].values
    states = grid(lab, multiple=multiples, steps=[1, 10, 100], momentum=[False, True])
    states += grid(lab, multiple=[0.1, 1, 4, 8], steps=[1000], momentum=[False, True])
    return states, {
        TOO_LONG: lambda s: (
            s.values["multiple"] > 2 and changed(lab, s, multiple=2).caption != TOO_LONG
        ),
        "The gap has closed, which proves that this line is the SVM.": lambda s: near(
            0.5 / s.margin**2, OPTIMUM
        ),
        "This line does not separate the classes, so it gives no upper bound.": lambda s: (
            s.w.any() and s.margin <= 0
        ),
        "The optimum lies between the two values. How few steps can close the gap?": lambda s: (
            s.number("dual value") < OPTIMUM < s.number("primal value")
        ),
    }


def _fitting_claims(lab):
    def is_proved(s):
        return s.lamps.get("proved optimal")

    def overlap(s):
        if s.values.get("kernel") == "RBF":  # It separates any points that are not in one place.
            return bool(set(map(tuple, s.X[s.y > 0])) & set(map(tuple, s.X[s.y < 0])))
        degree = s.values["degree"] if s.values.get("kernel") == "polynomial" else 1
        return not separable(PolynomialFeatures(degree).fit_transform(s.X), s.y)

    def helps(s, **values):
        return not is_proved(s) and is_proved(changed(lab, s, **values))

    claims = ONE_CLASS | {
        "Pick a tool, then press on the points. Dragging one marks its multiplier.": is_proved,
        "The classes overlap, so no boundary of this kind separates them. Choose a finite C, or "
        "move the points.": lambda s: overlap(s) and helps(s, C=1000),
    }
    if "gamma" in lab.controls:
        rounding = "The margin is so narrow that rounding error hides it."
        claims[f"{rounding} Lower C."] = lambda s: helps(s, C=1000)
        claims[f"{rounding} Raise γ, or lower C."] = lambda s: (
            helps(s, C=1000) and helps(s, gamma=50)
        )
    return claims


def soft_margin_lab(lab):
    points = lab.board.X, lab.board.y
    return grid(lab, [points, *edited(*points)], C=lab.controls["C"].values), _fitting_claims(lab)


def playground(lab):
    random = np.random.RandomState(0)
    scatter = random.uniform(-3, 3, (100, 2)), random.choice([-1.0, 1.0], 100)
    huddle = 2 + scatter[0][:30] / 100, scatter[1][:30]
    boards = [*lab.board.data.values(), *edited(*lab.board.data["rings"]), scatter, huddle]
    Cs, gammas = [0.01, 1000, math.inf], spread(lab, "gamma", 3)
    states = grid(lab, boards, kernel=["linear"], C=Cs)
    states += grid(lab, boards, kernel=["RBF"], C=Cs, gamma=gammas)
    states += grid(lab, boards, kernel=["polynomial"], C=Cs, gamma=gammas[::2], degree=[2, 5])
    return states, _fitting_claims(lab)


def kernel_lab(lab):
    """It has the playground's scene, so a few states will do."""
    X, y = lab.board.data["rings"]
    boards = [lab.board.data["overlapping clouds"], *edited(X, y), (X / 1000, np.roll(y, 7))]
    return grid(lab, boards, C=[math.inf], gamma=spread(lab, "gamma", 2)), _fitting_claims(lab)


def smo_lab(lab):
    points = lab.board.X, lab.board.y
    states = grid(lab, [points], C=lab.controls["C"].values, steps=[*range(13), 42, 43, 100])
    states += grid(lab, edited(*points), C=spread(lab, "C", 3), steps=[0, 1, 2, 5, 100])

    def slope(s):
        """The dual's slope, after the step, in the direction in which its pair moved."""
        step = s.alpha - changed(lab, s, steps=s.values["steps"] - 1).alpha
        assert np.count_nonzero(step) == 2
        return (1 - s.y * (s.X @ s.w)) @ step / abs(step).max()

    def is_optimal(s):
        model = svm(s.X, s.y, s.values["C"])
        best = abs(model.dual_coef_).sum() - np.sum(model.coef_**2) / 2
        return near(s.alpha.sum() - s.w @ s.w / 2, best)

    return states, ONE_CLASS | {
        "Every multiplier starts at 0. Take the first pair.": lambda s: not s.alpha.any(),
        "This step was clipped: a multiplier reached 0 or C, and the pair stopped.": lambda s: (
            slope(s) > 1e-12
        ),
        "This step went to the maximum of the pair's parabola.": lambda s: abs(slope(s)) < 1e-12,
        "The gap has closed, so this is the optimum. Move a point, or change C.": is_optimal,
    }


def test_what_the_chapters_ask_for_can_be_reached():
    with recording():
        lab = labs.soft_margin_lab()
        assert any(
            not s.marks("rings")[0].X.size for s in grid(lab, C=lab.controls["C"].values[:6])
        )

        lab = labs.kernel_lab()
        assert regions(state(lab, {})) == 2
        assert regions(state(lab, {"gamma": 50})) > 3  # The islands.

        lab = labs.playground()
        for C in (1, 10):
            sharp = {"kernel": "RBF", "gamma": 50, "C": C}
            assert state(lab, sharp, lab.board.data["overlapping clouds"]).number("mistakes") == 0
