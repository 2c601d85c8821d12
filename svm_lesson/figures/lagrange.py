"""The pictures of chapter 3. In all of them the objective is half the squared length of w."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from svm_lesson.arrays import Matrix, Vector
from svm_lesson.figures.drawing import draw_arrow, draw_line, draw_text
from svm_lesson.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, Picture, legend, panels

Lagrangian: TypeAlias = Callable[[Any, Any], Any]

_WEIGHTS = ("$w_0$", "$w_1$")
_INFEASIBLE: dict[str, Any] = {"color": GREY, "alpha": 0.18, "lw": 0}


def one_constraint(bounds: Sequence[float]) -> Picture:
    """For each c in `bounds`, the minimum of the parabola subject to w >= c."""
    picture, axes = panels(
        "A parabola under two constraints. The first allows the bottom, and the optimum is there. "
        "The second forbids it, and the optimum is at the constraint's boundary, on a slope.",
        columns=len(bounds),
        height=3.2,
        labels=("$w$", "objective, $P$"),
    )
    w = np.linspace(-4, 5, 100)
    for ax, c in zip(axes, bounds, strict=True):
        best = max(c, 0)
        ax.axvspan(w[0], c, label="infeasible", **_INFEASIBLE)
        ax.axvline(c, color=INK, lw=2.5)
        ax.plot(w, w**2 / 2, color=BLUE)
        ax.scatter(best, best**2 / 2, s=90, color=ORANGE, zorder=5, label="optimum")
        ax.set(xlim=(w[0], w[-1]), title=rf"$w \geq {c:g}$")
    legend(picture)
    return picture


def level_curves() -> Picture:
    """The objective of two variables as a surface, and from above with its gradient."""
    picture, (flat, above) = panels(
        "First, a bowl-shaped surface, with rings at the heights 2, 8 and 18. Second, the same "
        "rings from above, as circles around the origin. At three points an arrow shows the "
        "gradient. Each points outwards, at right angles to its circle, and is longer where the "
        "bowl is steeper.",
        columns=2,
        labels=_WEIGHTS,
    )
    flat.remove()
    surface: Any = picture.add_subplot(flat.get_subplotspec(), projection="3d")
    angles = np.linspace(0, 2 * np.pi, 81)
    circle = np.array([np.cos(angles), np.sin(angles)])
    u, v = circle[:, None] * np.linspace(0, 6.5, 20)[:, None]
    surface.plot_surface(u, v, (u**2 + v**2) / 2, color=BLUE, alpha=0.12, lw=0)
    style: dict[str, Any] = {"color": BLUE, "ls": "--", "lw": 1.2, "label": "level curve of P"}
    for radius, angle in ((2, 2.4), (4, -0.9), (6, 0.75)):
        level, w = radius**2 / 2, radius * np.array([np.cos(angle), np.sin(angle)])
        surface.plot(*radius * circle, level, **style)
        above.plot(*radius * circle, **style)
        draw_text(above, (0, -radius), f"{level:g}", (0, -10), color=BLUE, ha="center")
        above.scatter(w[0], w[1], color=ORANGE, s=20, zorder=6)
        draw_arrow(above, w, 2 * w, GREEN)
    draw_text(above, 2 * w, r"$\nabla P$", (-28, -6), color=GREEN, size=12)
    surface.set(xlabel=_WEIGHTS[0], ylabel=_WEIGHTS[1], zlabel="$P$", title="the surface")
    surface.set(xticks=[-5, 0, 5], yticks=[-5, 0, 5], zticks=[2, 8, 18])
    surface.view_init(elev=20, azim=30)
    surface.set_box_aspect((1, 1, 0.9), zoom=0.88)
    above.set(xlim=(-8, 10), ylim=(-8, 10), aspect="equal", title="from above")
    legend(picture)
    return picture


def _draw_constraints(ax: Axes, Z: Matrix, c: Vector, w: Vector) -> None:
    """The constraints Z @ w >= c, the point w, and the level curve through it."""
    ax.set(xlim=(-1.5, 9), ylim=(-1.5, 9), aspect="equal")
    for z, bound in zip(Z, c, strict=True):
        foot, along = bound * z / (z @ z), 30 * np.array([-z[1], z[0]])
        corners = foot + np.array([along, -along, -along - 30 * z, along - 30 * z])
        ax.fill(*corners.T, label="infeasible", **_INFEASIBLE)
        draw_line(ax, z, -bound)
    radius = float(np.linalg.norm(w))
    ax.add_patch(Circle((0, 0), radius, fill=False, color=BLUE, ls="--", label="level curve of P"))
    ax.scatter(0, 0, marker="+", color=INK)
    ax.scatter(*w, color=ORANGE, zorder=6)


def along_the_boundary(z: Vector, c: float, points: Matrix) -> Picture:
    """At each point of the line z.w = c: the gradient of the objective, and z."""
    picture, axes = panels(
        "Two points on a constraint's boundary. At the first, the level curve crosses the "
        "boundary, and the gradient and z point in different directions. At the second, the level "
        "curve only touches the boundary, and the gradient is a multiple of z.",
        columns=len(points),
        labels=_WEIGHTS,
    )
    for ax, w in zip(axes, points, strict=True):
        _draw_constraints(ax, z[None], np.array([c]), w)
        draw_arrow(ax, w, 2 * w, GREEN)
        draw_arrow(ax, w, w + z, PURPLE)
        draw_text(ax, 2 * w, r"$\nabla P$", (4, -4), color=GREEN, size=12)
        draw_text(ax, w + z, "$z$", (6, -6), color=PURPLE, size=12)
        ax.set(xlim=(-1.5, 10.5), ylim=(-1.5, 10.5), title=f"$w = ({w[0]:g}, {w[1]:g})$")
    legend(picture)
    return picture


def corners(Z: Matrix, bounds: Mapping[str, Vector]) -> Picture:
    """For each named c, the corner of Z @ w >= c, with the gradient as a sum of normal vectors."""
    picture, axes = panels(
        "Two corners between two constraints. At each, the gradient is drawn as the sum of two "
        "arrows. At the first, both point to the feasible side of their constraints. At the "
        "second, one points to the infeasible side, and the level curve cuts the feasible set.",
        columns=len(bounds),
        labels=_WEIGHTS,
    )
    for ax, (name, c) in zip(axes, bounds.items(), strict=True):
        w = np.linalg.solve(Z, c)
        _draw_constraints(ax, Z, c, w)
        draw_arrow(ax, w, 2 * w, GREEN)
        draw_text(
            ax, 2 * w, r"$\nabla P$", (0, 4) if w[0] > w[1] else (-14, 5), color=GREEN, size=12
        )
        for i, part in enumerate(np.linalg.solve(Z.T, w)[:, None] * Z):
            draw_arrow(ax, w, w + part, PURPLE)
            ax.plot(*np.array([w + part, 2 * w]).T, color=GREY, ls=":")
            offset = (-4, 7) if i == 0 else (-4, -15) if part[0] > 0 else (-18, -17)
            draw_text(ax, w + part, rf"$\alpha_{i} z_{i}$", offset, color=PURPLE, size=12)
        ax.set(xlim=(-2.5, 10), ylim=(-1.5, 11), title=name)
    legend(picture)
    return picture


def lower_bounds(L: Lagrangian, multipliers: Sequence[float], optimum: float) -> Picture:
    """The Lagrangian of one variable at a few multipliers, and the dual function."""
    picture, (first, second) = panels(
        "First, the Lagrangian at several multipliers, each a parabola whose minimum is at or "
        "below the optimum. Second, that minimum against the multiplier, an arch that touches "
        "the optimum from below.",
        columns=2,
        labels=("$w$", r"Lagrangian, $L(w, \alpha)$"),
    )
    w, alphas = np.linspace(-1, 7, 161), np.linspace(0, 6, 121)
    second.plot(alphas, L(w, alphas[:, None]).min(axis=1), color=INK)
    for alpha, colour, dashes in zip(
        multipliers, cycle((BLUE, GREEN, PURPLE)), cycle(("--", "-", "-."))
    ):
        values = L(w, alpha)
        first.plot(w, values, color=colour, ls=dashes, label=rf"$\alpha = {alpha:g}$")
        first.scatter(w[values.argmin()], values.min(), color=colour, zorder=5)
        second.scatter(alpha, values.min(), color=colour, zorder=5)
    for ax in (first, second):
        ax.axhline(optimum, color=GREY, ls=":", label="optimum, $P^*$")
        ax.set(ylim=(0, 8))
    second.set(xlabel=r"multiplier, $\alpha$", ylabel=r"dual function, $D(\alpha)$")
    legend(picture)
    return picture


def saddle(L: Lagrangian, w: float, alpha: float) -> Picture:
    """A contour map of the Lagrangian of one variable, around its saddle point (w, alpha)."""
    picture, (ax,) = panels(
        "A contour map of the Lagrangian over w and alpha. Two lines cross at the optimum and cut "
        "the map into four parts: L is higher than at the optimum in two, and lower in two.",
        height=4.3,
        labels=("$w$", r"$\alpha$"),
    )
    u, v = np.meshgrid(np.linspace(0, 2 * w, 200), np.linspace(0, 2 * alpha, 200))
    values, middle = L(u, v), L(w, alpha)
    ax.contourf(
        u, v, values, [values.min(), middle, values.max()], colors=[BLUE, ORANGE], alpha=0.2
    )
    levels = middle + np.array([-6, -3, -1, 1, 3, 6])
    ax.clabel(ax.contour(u, v, values, levels, colors=GREY, linewidths=0.8))
    ax.contour(u, v, values, [middle], colors=INK, linewidths=1.2)
    ax.scatter(w, alpha, color=INK, zorder=5)
    for words, du, dv in (("higher", 0.8, -0.87), ("lower", 0.45, 0.65)):
        for side in (-1, 1):
            at = (w * (1 + side * du), alpha * (1 + side * dv))
            draw_text(ax, at, words, (0, 0), ha="center", weight="bold")
    return picture
