"""The pictures of chapter 16."""

from collections.abc import Mapping, Sequence

import numpy as np

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import draw_arrow, draw_points, draw_rings, draw_text
from svm_lesson.figures.style import BAND, BLUE, GREEN, GREY, INK, ORANGE, Picture, legend, panels
from svm_lesson.kernel_methods import posterior_variance, principal_components, ridge_coefficients
from svm_lesson.kernels import RBF, Kernel

_LABELS = ("feature, $x$", "target, $t$")


def sum_of_bumps(X: Matrix, targets: Vector) -> Picture:
    """Kernel ridge regression's curve, and the bump that each point adds to it."""
    alt = "A wavy curve passes close to some points. It is the sum of bumps, one at each point."
    picture, (ax,) = panels(alt, height=3.2, labels=_LABELS)
    kernel, grid = RBF(2), np.linspace(X.min() - 1, X.max() + 1, 300)
    bumps = kernel(grid[:, None], X) * ridge_coefficients(kernel(X, X), targets, 0.1)
    ax.plot(grid, bumps, color=GREY, ls="--", lw=1)[0].set_label("one bump")
    ax.plot(grid, bumps.sum(axis=1), color=INK, label="their sum")
    ax.scatter(X, targets, color=GREEN, label="training point", zorder=3)
    legend(picture)
    return picture


def split_weights() -> Picture:
    """A weight vector, as a part in the span of two points plus a perpendicular part."""
    picture, (ax,) = panels(
        "Two training points lie on a line through the origin, their span. The arrow w leaves the "
        "line. It is the longest side of a right-angled triangle, whose other sides are w "
        "parallel, along the line, and w perpendicular.",
        height=3.6,
    )
    origin, inside, w = np.zeros(2), np.array([3, 1.5]), np.array([2.1, 3.3])
    ax.axline((0, 0), slope=0.5, color=GREY, ls=":", label="span")
    ax.scatter([-1, 4], [-0.5, 2], color=GREEN, label="training point", zorder=3)
    for tail, head, colour, name, offset in (
        (origin, w, INK, "$w$", (-16, 4)),
        (origin, inside, BLUE, r"$w_\parallel$", (4, -14)),
        (inside, w, ORANGE, r"$w_\perp$", (8, 2)),
    ):
        draw_arrow(ax, tail, head, colour)
        draw_text(ax, (tail + head) / 2, name, offset, fontsize=13)
    ax.set(xlim=(-1.5, 4.5), ylim=(-1, 3.7), aspect="equal")
    legend(picture)
    return picture


def regions(
    X: Matrix, kernel: Kernel, fits: Mapping[float, tuple[Vector, float]], labels: Sequence[str]
) -> Picture:
    """For each nu and its (alpha, rho), the region that a one-class SVM accepts."""
    alt = "A closed curve surrounds most of a cloud of points. With a larger nu it is smaller."
    picture, axes = panels(alt, columns=len(fits), labels=labels)
    u, v = np.meshgrid(*np.linspace(X.min(axis=0) - 0.5, X.max(axis=0) + 0.5, 80).T)
    K_grid = kernel(np.column_stack([u.ravel(), v.ravel()]), X)
    for ax, (nu, (alpha, rho)) in zip(axes, fits.items(), strict=True):
        f = (K_grid @ alpha - rho).reshape(u.shape)
        ax.contourf(u, v, f, [0, np.inf], colors=[BAND])
        ax.contour(u, v, f, [0], colors=INK, linewidths=1.5)
        ax.scatter(X[:, 0], X[:, 1], s=12, color=GREEN, label="training point", zorder=3)
        draw_rings(ax, X[alpha > 0])
        ax.set_title(f"ν = {nu}", fontsize=11)
    legend(picture)
    return picture


def uncertainty(X: Matrix, targets: Vector, kernel: Kernel, lam: float) -> Picture:
    """A Gaussian process's posterior mean, with two standard deviations on each side."""
    alt = "A shaded strip around a curve is narrow among the points, and wide beyond them."
    picture, (ax,) = panels(alt, height=3.2, labels=_LABELS)
    grid = np.linspace(X.min() - 3, X.max() + 3, 200)[:, None]
    K, K_new = kernel(X, X), kernel(grid, X)
    mean = K_new @ ridge_coefficients(K, targets, lam)
    spread = 2 * np.sqrt(posterior_variance(K, K_new, np.diag(kernel(grid, grid)), lam))
    low, high, name = mean - spread, mean + spread, "± 2 standard deviations"
    ax.fill_between(grid[:, 0], low, high, facecolor=BAND, edgecolor=GREY, ls="--", label=name)
    ax.plot(grid, mean, color=INK, label="mean")
    ax.scatter(X, targets, s=14, color=GREEN, label="training point", zorder=3)
    legend(picture)
    return picture


def principal_direction(X: Matrix, labels: Sequence[str]) -> Picture:
    """Centred points, each joined to its place on the line along which they spread most."""
    alt = "A line runs along a slanting cloud of points. A short perpendicular joins each to it."
    picture, (ax,) = panels(alt, height=4.1, labels=labels)
    w = np.linalg.eigh(X.T @ X).eigenvectors[:, -1]
    ax.plot(*np.stack([X, np.outer(X @ w, w)]).transpose(2, 0, 1), color=GREY, lw=0.6)
    ax.axline((0, 0), tuple(w), color=INK, label="direction of most variance")
    ax.scatter(X[:, 0], X[:, 1], s=14, color=GREEN, label="point", zorder=3)
    ax.set(aspect="equal")
    legend(picture)
    return picture


def components(X: Matrix, y: Vector, named: Mapping[str, Kernel]) -> Picture:
    """Two rings by their first two principal components, for each named kernel."""
    picture, axes = panels(
        "With the linear kernel, one ring still surrounds the other. With the RBF kernel, the "
        "first component puts the rings on opposite sides of the picture.",
        columns=len(named),
        labels=("first component", "second component"),
    )
    for ax, (name, kernel) in zip(axes, named.items(), strict=True):
        Z = principal_components(kernel(X, X), 2)
        draw_points(ax, Z * np.sign(Z[0]), y, ("outer ring", "inner ring"), equal=False)
        ax.set_title(name, fontsize=11)
    legend(picture)
    return picture
