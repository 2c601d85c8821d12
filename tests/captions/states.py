"""A state of a figure or a lab as a reader sees it, and other libraries' answers to judge it by."""

import inspect
import re
from contextlib import contextmanager
from functools import cached_property
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import ndimage
from scipy.optimize import linprog
from sklearn.svm import SVC

from svm_lesson.labs.panel import Panel

MARKS = ("points", "dots", "rings", "crosses", "curve", "line", "band", "polygon", "bars")
MARKS += ("contours", "scores")


@contextmanager
def recording():
    """Panels note their marks instead of drawing them, which is also much quicker."""

    def recorder(name):
        signature = inspect.signature(getattr(Panel, name))

        def mark(panel, *arguments, **options):
            given = signature.bind(panel, *arguments, **options).arguments
            vars(panel).setdefault("noted", []).append((name, given))

        return mark

    with pytest.MonkeyPatch.context() as patch:
        for name in MARKS:
            patch.setattr(Panel, name, recorder(name))
        yield


class State:
    """A scene and its controls' values. X and y are its points, and w and b its last line."""

    def __init__(self, scene, values):
        self.scene, self.values = scene, values
        self.caption, self.numbers, self.lamps = scene.caption, scene.numbers, scene.lamps

    def marks(self, name):
        """The arguments of each mark of this kind, panel by panel."""
        noted = [mark for panel in self.scene.panels for mark in panel.noted]
        return [SimpleNamespace(**given) for kind, given in noted if kind == name]

    def number(self, name):
        """The first number that is shown under this name."""
        return float(re.search(r"-?[\d.]+(e-?\d+)?", str(self.numbers[name]))[0])

    X = cached_property(lambda self: self.marks("points")[0].X)
    y = cached_property(lambda self: self.marks("points")[0].y)
    w = cached_property(lambda self: np.asarray(self.marks("line")[-1].w))
    b = cached_property(lambda self: self.marks("line")[-1].b)

    @property
    def margins(self):
        """Each point's functional margin."""
        return self.y * (self.X @ self.w + self.b)

    @property
    def margin(self):
        return self.margins.min() / np.linalg.norm(self.w)

    @property
    def alpha(self):
        """The heights of its bars, point by point."""
        bars = self.marks("bars")
        places = np.concatenate([each.x for each in bars])
        return np.concatenate([each.heights for each in bars])[places.argsort()]


def hold_to(claims, states):
    """Each caption is one of `claims`, whose test it passes. A claim's {} stands for a number."""
    patterns = {re.escape(words).replace(r"\{\}", r"(\d+)"): words for words in claims}
    seen, false = set(), []
    for state in states:
        matches = [m for pattern in patterns if (m := re.fullmatch(pattern, state.caption))]
        assert matches, f"Write down what this caption claims: {state.caption}"
        words = patterns[matches[0].re.pattern]
        seen.add(words)
        if not claims[words](state, *map(int, matches[0].groups())):
            false.append((state.values, state.caption))
    assert false == []
    assert not set(claims) - seen, f"No state shows {set(claims) - seen}"


def svm(X, y, C=1e8, **options):
    return SVC(C=C, **{"kernel": "linear", "tol": 1e-9, **options}).fit(X, y)


def widest_margin(X, y):
    return 1 / np.linalg.norm(svm(X, y).coef_)


def separable(X, y):
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(y)), bounds=(None, None)).success


def regions(state):
    """The number of pieces into which the last curved boundary cuts the first panel."""
    curved = [mark.function for mark in state.marks("contours")]
    function = (curved or [mark.score for mark in state.marks("scores")])[-1]
    panel = state.scene.panels[0]
    u, v = np.meshgrid(*(np.linspace(axis.low, axis.high, 80) for axis in (panel.x, panel.y)))
    positive = function(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape) > 0
    return ndimage.label(positive)[1] + ndimage.label(~positive)[1]


def near(one, other):
    return np.allclose(one, other, rtol=1e-4, atol=1e-6)


def rises(values):
    """Whether the values end higher than they start, and never fall by more than rounding."""
    values = list(values)
    return np.all(np.diff(values) > -1e-6) and values[-1] > values[0]
