"""The labs of chapters 5 and 6: gradient ascent, before and after its repair."""

import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, takewhile

import numpy as np

from svm_lesson import datasets, fit, kernels
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_gradient, dual_objective, signed_gram, unweighted_bias, weights
from svm_lesson.geometry import functional_margins, margin, midway_bias
from svm_lesson.labs.live.fitting import certificate_numbers
from svm_lesson.labs.live.lab import Lab
from svm_lesson.labs.live.multipliers import multiplier_panel
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import Choice, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.model import Model
from svm_lesson.optimality import Certificate, kkt_violations, upper_bound
from svm_lesson.solvers.ascent import (
    momentum_ascent,
    projected_ascent,
    safe_step_size,
)

_COUNTS = sorted({int(float(f"{count:.2g}")) for count in np.geomspace(1, 1000, 61)})
_TOO_LONG = "The steps overshoot, and the multipliers have blown up. Lower the step size."


def ascent_lab() -> Lab:
    """The coordinate ascent of chapter 5, with a lamp for each KKT condition."""
    points, y = datasets.diagonal()
    bests = {shift: fit(points + (shift, 0), y) for shift in (np.arange(13) / 4).tolist()}

    def scene(step_size: float, epochs: int, shift: float, clip: bool) -> Scene:
        X, best = points + (shift, 0), bests[shift]
        alpha = ascend_in_the_plane(X, y, step_size, epochs, lowest=0 if clip else -math.inf)
        if not _is_bounded(alpha):
            panels = [_lines(np.zeros(2), 0, X, y, best), multiplier_panel(np.zeros(len(y)), y)]
            return Scene(panels, caption=_TOO_LONG)

        w = weights(alpha, X, y)
        b = unweighted_bias(alpha, w, X, y)
        numbers: dict[str, float] = {
            "margin reached": margin(w, b, X, y),
            "best margin": best.margin,
            "mistakes": int(np.sum(functional_margins(w, b, X, y) <= 0)),
            "negative multipliers": int(np.sum(alpha < 0)),
            "Σαy": float(alpha @ y),
        }
        lamps = {name: miss <= 1e-6 for name, miss in kkt_violations(w, b, alpha, X, y).items()}
        caption = "The SVM would light every lamp. Is there a setting at which this loop does?"
        return Scene(
            [_lines(w, b, X, y, best), multiplier_panel(alpha, y)], numbers, lamps, caption
        )

    step_sizes = [1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
    return Lab(
        title="Try to rescue the loop",
        alt="Change the loop's step size and epochs, shift the data and clip the multipliers, "
        "and see its line, its multipliers and a lamp for each KKT condition.",
        controls={
            "step_size": Slider("step size", step_sizes, start=1e-4, show="{:g}"),
            "epochs": Slider("epochs", _COUNTS, start=1000),
            "shift": Slider("shift of the first feature", bests),
            "clip": Choice("clip α at 0", [False, True], show=_yes_or_no),
        },
        scene=scene,
    )


def projected_lab() -> Lab:
    """Projected gradient ascent, with its duality gap."""
    X, y = datasets.diagonal()
    Q, best = signed_gram(kernels.linear(X, X), y), fit(X, y)

    def certificate(alpha: Vector) -> Certificate:
        w = weights(alpha, X, y)
        primal = upper_bound(w, midway_bias(w, X, y), X, y)
        return Certificate(primal, dual_objective(alpha, Q), feasible=True, tol=1e-9)

    @cache
    def begun(multiple: float, momentum: bool) -> tuple[list[Vector], Iterator[Vector]]:
        """The steps taken so far with these settings, and the steps to come."""
        loop = momentum_ascent if momentum else projected_ascent
        states = loop(partial(dual_gradient, Q=Q), y, multiple * safe_step_size(Q))
        return [], takewhile(_is_bounded, states)

    def scene(multiple: float, steps: int, momentum: bool) -> Scene:
        taken, to_come = begun(multiple, momentum)
        taken += islice(to_come, max(steps - len(taken), 0))
        run = taken[:steps]
        counts = [count for count in _COUNTS if count <= len(run)]
        gaps = np.array([certificate(run[count - 1]).gap for count in counts])
        shown = np.where(np.isfinite(gaps), np.maximum(gaps, 1e-12), np.nan)

        history = Panel((1, 1000), (3e-13, 30), ("steps", "relative gap"), log="xy")
        history.horizontal(1e-9, label="tolerance")
        history.curve(counts, shown, "purple", label="gap")
        if len(run) < steps:
            return Scene([_lines(np.zeros(2), 0, X, y, best), history], caption=_TOO_LONG)
        history.dots([steps, min(max(gaps[-1], 1e-12), 30)], "purple")

        w = weights(run[-1], X, y)
        b = midway_bias(w, X, y)
        proved = gaps[-1] <= 1e-9
        if proved:
            caption = "The gap has closed, which proves that this line is the SVM."
        elif np.isinf(gaps[-1]):
            caption = "This line does not separate the classes, so it gives no upper bound."
        else:
            caption = "The optimum lies between the two values. How few steps can close the gap?"
        numbers = certificate_numbers(certificate(run[-1]))
        return Scene(
            [_lines(w, b, X, y, best), history], numbers, {"proved optimal": bool(proved)}, caption
        )

    multiples = [0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8]
    return Lab(
        title="Close the gap",
        alt="Change the step size, the number of steps and the momentum of projected gradient "
        "ascent, and see its line and its duality gap.",
        controls={
            "multiple": Slider("step size", multiples, start=1, show="{:g} / L"),
            "steps": Slider("steps", _COUNTS, start=100),
            "momentum": Choice("momentum", [False, True], show=_yes_or_no),
        },
        scene=scene,
    )


def ascend_in_the_plane(
    X: Matrix, y: Vector, step_size: float, epochs: int, lowest: float
) -> Vector:
    """The multipliers of `coordinate_ascent` after some epochs, with none allowed below `lowest`.

    Row i of Q times α is y_i w.x_i. Keeping w as two plain floats spares a call of NumPy at every
    step, which in the page is what lets the picture keep up with a slider.
    """
    rows = list(enumerate((y[:, None] * X).tolist()))
    alpha, w1, w2 = [0.0] * len(y), 0.0, 0.0
    for _ in range(epochs):
        for i, (z1, z2) in rows:
            change = step_size * (1 - w1 * z1 - w2 * z2)
            if alpha[i] + change < lowest:
                change = lowest - alpha[i]
            alpha[i] += change
            w1 += change * z1
            w2 += change * z2
    return np.array(alpha)


def _is_bounded(alpha: Vector) -> bool:
    """Whether the multipliers have not blown up."""
    return bool(np.abs(alpha).max() < 1e5)


def _lines(w: Vector, b: float, X: Matrix, y: Vector, best: Model) -> Panel:
    panel = Panel.around(X)
    panel.line(best.w, best.b, "green", "dashed", label="the SVM")
    panel.line(w, b, label="the loop's line")
    panel.points(X, y)
    panel.crosses(X[functional_margins(w, b, X, y) < 0])
    return panel


def _yes_or_no(on: bool) -> str:
    return "yes" if on else "no"
