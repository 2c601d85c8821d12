"""The pictures of chapter 13."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from svm_lesson import fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.dual import dual_gradient, signed_gram, weights
from svm_lesson.figures.common import curves
from svm_lesson.figures.drawing import draw_text
from svm_lesson.figures.style import GREEN, GREY, INK, PURPLE, Picture, legend, panels
from svm_lesson.solvers.ascent import projected_ascent, safe_step_size
from svm_lesson.solvers.barrier import interior_point


def race(X: Matrix, y: Vector, C: float) -> Picture:
    """How far w is from the optimum after each step of gradient ascent and of Newton's method."""
    best, Q = fit(X, y, C).w, signed_gram(X @ X.T, y)

    def errors(path: Iterable[Vector]) -> list[float]:
        return [float(np.linalg.norm(w - best) / np.linalg.norm(best)) for w in islice(path, 300)]

    climb = projected_ascent(lambda alpha: dual_gradient(alpha, Q), y, safe_step_size(Q), C)
    series = {
        "Newton's method": errors(now.z[:-1] for now in interior_point(X, y, C)),
        "projected gradient ascent": errors(weights(alpha, X, y) for alpha in climb),
    }
    alt = (
        "The error in w against the number of steps. Newton's method has seven digits right "
        "within 20 steps. Projected gradient ascent is far behind after 300."
    )
    return curves(range(1, 301), series, ("steps", "relative error in w"), alt, log="y")


def tangents(guesses: Vector) -> Picture:
    """Newton's method on x^2 - 2, from the first guess through the others."""
    picture, (ax,) = panels(
        "The curve x squared minus 2. The tangent at each guess meets the axis at the next guess, "
        "much nearer to the place where the curve does.",
        height=3.2,
        labels=("x", "g(x)"),
    )
    x = np.linspace(1, guesses[0] + 0.15, 100)
    ax.axhline(0, color=GREY, lw=1)
    ax.plot(x, x**2 - 2, color=INK, label="g(x) = x² − 2")
    for here, there in zip(guesses[:-1], guesses[1:], strict=True):
        ax.plot([here, here], [0, here**2 - 2], color=GREY, ls=":")
        ax.plot([here, there], [here**2 - 2, 0], color=GREEN, ls="--", label="tangent")
    ax.scatter(guesses, 0 * guesses, color=PURPLE, zorder=3, label="guess")
    for count, guess in enumerate(guesses):
        draw_text(ax, (guess, 0), str(count), offset=(-2, -15))
    legend(picture)
    return picture


def barrier(mus: Sequence[float]) -> Picture:
    """x^2 / 2 with a log barrier for x >= 1, and its minimum, for each of three mus."""
    picture, (ax,) = panels(
        "Half of x squared, and the same curve with a barrier that shoots up as x falls to 1. "
        "The smaller mu is, the nearer the minimum lies to the constrained optimum at x = 1.",
        height=3.4,
        labels=("x", "objective plus barrier"),
    )
    x, feasible = np.linspace(0.6, 2.2), 1 + np.geomspace(1e-14, 1.2, 600)
    ax.axvspan(0.6, 1, facecolor="none", edgecolor=GREY, hatch="//", lw=0, label="infeasible")
    ax.plot(x, x**2 / 2, color=INK, label="no barrier")
    for mu, dashes in zip(mus, ("--", "-.", ":"), strict=True):
        lowest = (1 + np.sqrt(1 + 4 * mu)) / 2
        heights = feasible**2 / 2 - mu * np.log(feasible - 1)
        ax.plot(feasible, heights, color=GREEN, ls=dashes, label=f"μ = {mu:g}")
        ax.plot(lowest, lowest**2 / 2 - mu * np.log(lowest - 1), "o", color=GREEN)
    ax.plot(1, 0.5, "*", color=PURPLE, ms=12, label="optimum")
    ax.set(xlim=(0.6, 2.2), ylim=(0, 3))
    legend(picture)
    return picture
