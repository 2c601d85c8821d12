"""The landing page: only the support vectors decide where the boundary lies."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene


def push_a_point() -> MovingFigure:
    """One point travels towards the other class, and the SVM is solved again at every step."""
    others, labels = datasets.clouds(n=22, distance=6, seed=3)
    y = np.append(labels, 1)
    start, end = np.array([1.6, 4.8]), np.array([-2.6, 0.9])
    undisturbed = fit(others, labels)

    def scene(share: float) -> Scene:
        pushed = start + share * (end - start)
        X = np.vstack([others, pushed])
        model = fit(X, y)
        alpha = model.alpha[-1]

        panel = Panel.around(np.vstack([others, start, end]))
        panel.band(model.w, model.b, label="margin")
        panel.line(undisturbed.w, undisturbed.b, "grey", "dotted", label="boundary at first")
        panel.line(model.w, model.b, label="decision boundary")
        panel.curve([start[0], end[0]], [start[1], end[1]], "orange", "dotted")
        panel.points(X, y, sizes=np.append(np.ones(len(others)), 1.7))
        panel.handle(pushed)
        panel.rings(others[model.alpha[:-1] > 0])
        if alpha > 0:
            panel.rings(pushed, label="", size=1.4)
            caption = (
                "The point has reached the margin and become a support vector. "
                "Now the boundary answers every push."
            )
        else:
            caption = (
                "Push the large orange point. The boundary takes no notice of it, "
                "until it reaches the margin."
            )
        numbers = {"margin": model.margin, "the point's multiplier, α": alpha}
        return Scene([panel], numbers, {"proved optimal": model.certificate.optimal}, caption)

    return MovingFigure(
        title="Push a point",
        alt="Two classes of points, and the line with the widest margin. One point travels "
        "towards the other class. Nothing else moves until it reaches the margin; from then on the "
        "margin narrows and the line turns to make way for it.",
        sliders=[Slider("push", np.linspace(0, 1, 81), show="{:.0%}")],
        scene=scene,
    )
