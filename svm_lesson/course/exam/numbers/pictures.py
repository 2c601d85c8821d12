"""The points and the plots of the picture questions.

Each function gives `plots` for the question, and `marked` for its answer.
"""

from dataclasses import replace

import numpy as np

from svm_lesson import fit
from svm_lesson.course.exam.picking import Picker, Working, exact, grid, turned
from svm_lesson.course.exam.plots import MESH, Plot, level_curves
from svm_lesson.kernels import RBF

POINTS = grid(range(1, 10))


def _margin_on_a_grid(pick: Picker, gaps: dict[int, list[int]], page: Working) -> Working:
    """Two margin hyperplanes, with `pair` on one, `single` on the other, and seven points beyond.

    They are where `normal @ x` is `low` and `high`. `gaps` lists the differences that these may
    have, for each squared length of the normal vector. The label of the pair is `side`.
    """
    normal = pick(turned((1, 1), (1, 2)), page["normal"])
    gap = pick(gaps[normal @ normal], page["gap"])
    low = 5 * sum(normal) - gap // 2 + pick([-1, 0, 1], page=0)
    high = low + gap
    w, b = 2 * normal / gap, -(high + low) / gap
    side = pick([1, -1], page=1)
    # In whole numbers: how far each point is past the hyperplane of the pair, and of the single.
    levels = POINTS @ normal.astype(int)
    past_pair, past_single = [levels - int(high), int(low) - levels][:: int(side)]
    pair = pick.several(POINTS[past_pair == 0], page["pair"])
    # The single point faces the middle half of the pair's segment, so that all three are needed.
    start, end = pair.astype(int)
    along = (POINTS - start) @ (end - start) / ((end - start) @ (end - start))
    single = pick(POINTS[(past_single == 0) & (abs(along - 0.5) <= 0.25)], page["single"])
    pick.need(b not in (-1, 0, 1))
    others = [
        *pick.several(POINTS[(past_pair >= 2) & (past_pair <= 6)], page["with pair"]),
        *pick.several(POINTS[(past_single >= 2) & (past_single <= 6)], page["with single"]),
    ]
    X, y = exact([*pair, single, *others]), side * exact([1, 1, -1, 1, 1, 1, -1, -1, -1, -1])
    return locals()


def mark_the_support_vectors(pick: Picker) -> Working:
    page = {
        "normal": (1, 1),
        "gap": 4,
        "pair": [(4, 8), (8, 4)],
        "single": (3, 5),
        "with pair": [(7, 7), (6, 9), (9, 6)],
        "with single": [(1, 4), (4, 2), (2, 2), (5, 1)],
    }
    found = _margin_on_a_grid(pick, {2: [3, 4, 5], 5: [4, 5, 6]}, page)
    X, y, w, b = (np.array(found[name], dtype=float) for name in "Xywb")
    plot = Plot(X, y)
    return found | {"plots": [plot], "marked": [replace(plot, f=MESH @ w + b, ringed=X[:3])]}


def free_or_bounded(pick: Picker) -> Working:
    """A point inside the margin and a misclassified one are added, and the line stays optimal."""
    page = {
        "normal": (1, 1),
        "gap": 6,
        "pair": [(4, 9), (9, 4)],
        "single": (3, 4),
        "with pair": [(8, 7), (7, 9), (9, 8)],
        "with single": [(1, 4), (4, 1), (2, 2), (1, 2)],
    }
    found = _margin_on_a_grid(pick, {2: [5, 6], 5: [8, 10]}, page)
    w, b, side, pair, single = (found[name] for name in ("w", "b", "side", "pair", "single"))
    C, label = pick(range(2, 7), page=2), pick([1, -1], page=1)
    f = float(label) * (POINTS @ w.astype(float) + float(b))
    inside = pick(POINTS[(f > 0.15) & (f < 0.45)], page=(5, 6))
    is_near = abs(POINTS - inside.astype(int)).sum(axis=1) <= 3
    wrong = pick(POINTS[is_near & (f > 0.55) & (f < 0.85)], page=(6, 6))
    m = label * exact([w @ inside + b, -(w @ wrong + b)])

    # Solve w = sum of alpha y x for the pair's multipliers. The single point has their sum.
    (p, q), (r, s) = side * (pair - single)
    u, v = w - C * label * (inside - wrong)
    first, second = exact([u * s - v * r, v * p - u * q]) / (p * s - q * r)
    pick.need(min(first, second) > C / 50, first + second < C * 49 / 50)

    X = np.array([inside, wrong, *found["X"]], dtype=float)
    y = np.array([label, -label, *found["y"]], dtype=float)
    plots = [Plot(X, y, MESH @ w.astype(float) + float(b))]
    marked = [replace(plots[0], ringed=X[:5], bounded=X[:2])]
    return found | locals()


def match_the_plots(pick: Picker) -> Working:
    small_C, large_C = pick([0.01, 0.02], page=0.01), pick([100, 200, 500, 1000], page=100)
    small_gamma, large_gamma = pick([0.05, 0.08, 0.1], page=0.1), pick([3, 4, 5], page=4)
    places = pick.several(range(4), page=[2, 0, 3, 1])
    names = [("I", "II", "III", "IV")[int(place)] for place in places]
    X, y = _bent_classes(np.random.RandomState(int(pick(range(10**9), page=3))))
    pick.need(7 <= sum(y > 0) <= 11)

    wide, narrow = (fit(X, y, C=float(C)) for C in (small_C, large_C))
    pick.need(wide.margin > 2.5 * narrow.margin, wide.margin < 4, narrow.margin > 0.25)
    # Without a free support vector, b is not unique, and nor is the plot.
    for model, C in ((wide, small_C), (narrow, large_C)):
        pick.need(any(abs(model.alpha / float(C) - 0.5) < 0.499))
    smooth, spiky = (
        fit(X, y, C=float(large_C), kernel=RBF(float(gamma)))
        for gamma in (small_gamma, large_gamma)
    )
    f = [model.decision_function(MESH) for model in (wide, narrow, smooth, spiky)]
    pick.need(*(min(linear) < -1.25 and max(linear) > 1.25 for linear in f[:2]))  # Dashes show.
    curves, islands = level_curves(f[2], 0), level_curves(f[3], 0)
    pick.need(len(curves) == 1 and _bend(curves[0]) > 1, len(islands) >= 4)

    plots = [
        Plot(X, y, f[i], title=names[i], margins=i < 2, shaded=True) for i in np.argsort(places)
    ]
    settings = [f"linear, C = {float(C):g}" for C in (small_C, large_C)]
    settings += [f"RBF, γ = {float(gamma):g}" for gamma in (small_gamma, large_gamma)]
    marked = [
        replace(plot, title=f"{plot.title}: {settings[names.index(plot.title)]}") for plot in plots
    ]
    return locals()


def _bent_classes(random: np.random.RandomState) -> tuple[np.ndarray, np.ndarray]:
    """Points that do not touch, on the two sides of a parabola that faces in any direction."""
    X = (grid([1.4, 3.2, 5, 6.8, 8.6]) + random.uniform(-0.55, 0.55, (25, 2))).round(2)
    angle = random.uniform(0, 2 * np.pi)
    along, across = ((X - 5) @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]).T
    height = across - 0.12 * along**2
    clear = abs(height) > 0.3
    return X[clear], np.sign(height[clear])


def _bend(curve: np.ndarray) -> float:
    """How far a curve strays from the straight line that fits it best."""
    centred = curve - curve.mean(axis=0)
    return float(np.ptp(centred @ np.linalg.svd(centred, full_matrices=False)[2][1]))
