"""The tour: the margin, C and a kernel, on the bills of penguins."""

import numpy as np

from svm_lesson import datasets, fit, kernels
from svm_lesson.arrays import Matrix
from svm_lesson.geometry import functional_margins, margin, midway_bias
from svm_lesson.labs.moving.which_line import draw_margin, unit_normal
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene

_BILL = ("bill_length_mm", "bill_depth_mm")


def _bills(X: Matrix, equal: bool = False) -> Panel:
    return Panel.around(X, labels=("bill length, mm", "bill depth, mm"), equal=equal, height=250)


def widen_the_margin() -> MovingFigure:
    """A line that turns between every sixth Adélie and Gentoo, always midway between them."""
    X, y = (each[::6] for each in datasets.penguins(features=_BILL))
    best = fit(X, y)
    best_angle = np.degrees(np.arctan2(-best.w[0], best.w[1]))

    def scene(angle: float) -> Scene:
        w = unit_normal(angle)
        b = midway_bias(w, X, y)
        panel = _bills(X, equal=True)
        draw_margin(panel, w, b, X, y, classes=("Adélie", "Gentoo"))
        if functional_margins(w, b, X, y).min() <= 0:
            caption = "This line puts some birds on the wrong side, so its margin is negative."
        elif angle == best_angle:
            caption = "The maximum margin. The three ringed birds are its support vectors."
        else:
            caption = "Every bird is on its own side, but another angle has a wider margin."
        return Scene([panel], {"margin": f"{margin(w, b, X, y):z.2f} mm"}, caption=caption)

    return MovingFigure(
        title="Widen the margin",
        alt="Adélie and Gentoo penguins, by the length and depth of their bills, and a line that "
        f"turns between them. Its margin is widest, {best.margin:.2f} mm, where three birds are "
        "equally near to it.",
        sliders=[Slider("angle", best_angle + np.arange(-20, 41, 2), start=40, show="{:z.0f}°")],
        scene=scene,
    )


def choose_the_penalty() -> MovingFigure:
    """The soft-margin SVM of the Adélies and Chinstraps, which overlap, for each C."""
    X, y = datasets.penguins(("Adelie", "Chinstrap"), _BILL)

    def scene(C: float) -> Scene:
        model = fit(X, y, C=C)
        panel = _bills(X)
        panel.band(model.w, model.b, label="margin")
        panel.line(model.w, model.b, label="decision boundary")
        panel.points(X, y, sizes=0.6, classes=("Adélie", "Chinstrap"))
        panel.rings(model.support_vectors, size=0.55, stroke="thin")
        if len(model.support) > len(y) / 10:
            caption = "A small penalty: the margin is wide, and many birds have a say."
        else:
            caption = "A larger penalty: the margin is narrow, and a few birds decide."
        numbers: dict[str, float | str] = {
            "margin": f"{model.margin:.2f} mm",
            "support vectors": len(model.support),
            "mistakes": f"{np.sum(model.predict(X) != y)} of {len(y)}",
        }
        return Scene([panel], numbers, caption=caption)

    return MovingFigure(
        title="Choose the penalty",
        alt="Adélie and Chinstrap penguins, which overlap. As C grows, the margin narrows and "
        "there are fewer support vectors. Some birds are on the wrong side at every C.",
        sliders=[Slider("C", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10], start=0.01)],
        scene=scene,
    )


def curve_the_boundary() -> MovingFigure:
    """Chinstraps against both other species, fitted to half of the birds and tested on the rest."""
    X, y = datasets.penguins(("Chinstrap", "Adelie"), _BILL)
    others, labels = datasets.penguins(("Chinstrap", "Gentoo"), _BILL)
    X, y = np.vstack([X, others[labels < 0]]), np.append(y, labels[labels < 0])
    train, test = slice(0, None, 2), slice(1, None, 2)

    def scene(gamma: float) -> Scene:
        model = fit(
            X[train], y[train], C=10, kernel=kernels.RBF(gamma) if gamma else kernels.linear
        )
        wrong = model.predict(X) != y
        panel = _bills(X)
        panel.contours(model.decision_function, [0], "ink", "solid", label="decision boundary")
        panel.points(X[train], y[train], sizes=0.6, classes=("Chinstrap", "Adélie or Gentoo"))
        if gamma == 0:
            caption = "No straight line cuts out the Chinstraps. Move the slider."
        elif wrong[train].mean() > 0.05:
            caption = "The boundary curves, but too gently to follow the species."
        elif wrong[train].any():
            caption = "The boundary follows the species, and does well on the test set."
        else:
            caption = "Overfitting: perfect on the training set, but worse on the test set."
        numbers = {
            f"mistakes, {name} set": f"{wrong[half].sum()} of {len(y[half])}"
            for name, half in (("training", train), ("test", test))
        }
        return Scene([panel], numbers, caption=caption)

    return MovingFigure(
        title="Curve the boundary",
        alt="Chinstrap penguins beside two other species. A straight line cuts them out badly. "
        "With the RBF kernel the boundary curves around them, and at a large γ it breaks into "
        "islands around single birds.",
        sliders=[
            Slider(
                "kernel",
                [0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10],
                start=0.1,
                show=lambda gamma: f"RBF, γ = {gamma:g}" if gamma else "linear",
            )
        ],
        scene=scene,
    )
