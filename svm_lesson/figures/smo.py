"""The pictures of chapter 12."""

from functools import partial
from itertools import islice

import numpy as np
from matplotlib.patches import Rectangle

from svm_lesson import datasets, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_gradient, dual_objective, signed_gram
from svm_lesson.figures.common import curves
from svm_lesson.figures.drawing import draw_text
from svm_lesson.figures.style import BAND, GREEN, GREY, INK, Picture, legend, panels
from svm_lesson.kernels import Kernel
from svm_lesson.solvers.ascent import momentum_ascent, projected_ascent, safe_step_size
from svm_lesson.solvers.smo import smo


def one_pair(C: float) -> Picture:
    """The segment on which two of the three points can move from 0, and the dual along it."""
    picture, (box, graph) = panels(
        "First, two multipliers in their square box, where only the diagonal is feasible. "
        "Second, along it the dual is a parabola, cut off by the box before its maximum.",
        columns=2,
    )
    X, y = datasets.three_points()
    slope, eta = float(y[0] - y[2]), float(np.sum((X[0] - X[2]) ** 2))
    top = slope / eta
    box.add_patch(Rectangle((0, 0), C, C, facecolor=BAND, edgecolor=GREY))
    box.plot([0, 1.3 * top], [0, 1.3 * top], color=GREY, ls=":", label="ruled out by the box")
    box.plot([0, C], [0, C], color=GREEN, lw=2.5, label="feasible")
    box.plot(top, top, "o", mfc="white", mec=INK, label="unconstrained maximum")
    box.plot(C, C, "o", color=INK, label="where the step ends")
    draw_text(box, (0, C), "the box", (5, -14))
    box.set(xlabel="α of point 0", ylabel="α of point 2", aspect="equal")

    def gain(t: Vector | float) -> Vector | float:
        return slope * t - eta * t**2 / 2

    everywhere, feasible = np.linspace(0, 2 * top), np.linspace(0, C)
    graph.axvspan(0, C, color=BAND)
    graph.plot(everywhere, gain(everywhere), color=GREY, ls=":")
    graph.plot(feasible, gain(feasible), color=GREEN, lw=2.5)
    graph.plot(top, gain(top), "o", mfc="white", mec=INK)
    graph.plot(C, gain(C), "o", color=INK)
    graph.set(xlabel="length of the step, t", ylabel="gain in the dual")
    legend(picture)
    return picture


def two_cases() -> Picture:
    """The feasible segment of a pair and its ends L and H, for equal and for opposite labels."""
    picture, axes = panels(
        "Two square boxes. With equal labels the pair moves on a falling diagonal segment, and "
        "with opposite labels on a rising one. L and H are the heights of the segment's ends.",
        columns=2,
        labels=(r"$\alpha_i$", r"$\alpha_j$"),
    )
    segments = {
        "equal labels: the sum is fixed": np.array([[1, 0.3], [0.3, 1]]),
        "opposite labels: the difference is fixed": np.array([[0.3, 0], [1, 0.7]]),
    }
    for ax, (title, ends) in zip(axes, segments.items(), strict=True):
        ax.add_patch(Rectangle((0, 0), 1, 1, facecolor=BAND, edgecolor=GREY))
        ax.plot(*ends.T, color=GREEN, lw=2.5, label="feasible")
        ax.plot(*ends.mean(axis=0), "o", color=INK, label="before the step")
        for name, (across, height) in zip("LH", ends, strict=True):
            ax.plot([across, 1.1], [height, height], color=INK, ls=":", lw=1)
            draw_text(ax, (1.1, height), name, (3, -4))
        ax.set_xticks([0, 1], ["0", "C"])
        ax.set_yticks([0, 1], ["0", "C"])
        ax.set(xlim=(-0.1, 1.25), ylim=(-0.1, 1.1), aspect="equal")
        ax.set_title(title, fontsize=11)
    legend(picture)
    return picture


def race(X: Matrix, y: Vector, C: float, kernel: Kernel) -> Picture:
    """How far three solvers are below the optimal dual value, after each pass through K."""
    K, best = kernel(X, X), fit(X, y, C, kernel).certificate.dual
    Q, steps_a_pass = signed_gram(K, y), len(y) // 2
    gradient = partial(dual_gradient, Q=Q)
    paths = {
        "SMO": islice(smo(K, y, C, tol=1e-5), steps_a_pass - 1, None, steps_a_pass),
        "ascent with momentum": momentum_ascent(gradient, y, safe_step_size(Q), C),
        "projected gradient ascent": projected_ascent(gradient, y, safe_step_size(Q), C),
    }
    series = {
        name: [1 - dual_objective(alpha, Q) / best for alpha in islice(path, 2000)]
        for name, path in paths.items()
    }
    alt = "SMO gets nearer to the optimum in 20 passes than gradient ascent does in a thousand."
    return curves(range(1, 2001), series, ("passes through K", "(D* − D) / D*"), alt, log="xy")
