"""Chapter 5: coordinate ascent through 100,000 epochs, with a lamp for each KKT condition."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.dual import dual_objective, signed_gram, unweighted_bias, weights
from svm_lesson.geometry import functional_margins, margin
from svm_lesson.labs.live.multipliers import multiplier_panel
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.optimality import kkt_violations
from svm_lesson.solvers.fast_forward import fast_forward


def run_the_clock() -> MovingFigure:
    """The line and the multipliers of the article's loop, as its epochs go by."""
    X, y = datasets.diagonal()
    Q, best = signed_gram(X @ X.T, y), fit(X, y)

    def scene(epochs: int) -> Scene:
        alpha = fast_forward(epochs, Q, step_size=1e-4)
        w = weights(alpha, X, y)
        b = unweighted_bias(alpha, w, X, y)
        wrong = functional_margins(w, b, X, y) <= 0
        dual = dual_objective(alpha, Q)

        panel = Panel.around(X)
        panel.line(best.w, best.b, "green", "dashed", label="the SVM")
        panel.line(w, b, label="learned line")
        panel.points(X, y)
        panel.crosses(X[wrong])

        if count := wrong.sum():
            caption = (
                f"w is still short, and the bias puts {count} of the points on the wrong side."
            )
        elif alpha.min() >= 0:
            caption = "Every point is on its own side, and yet the lamps say that this is no SVM."
        elif dual <= best.certificate.primal:
            caption = "A multiplier has gone below zero. Watch the line, and then the bars' scale."
        else:
            caption = "The line stands still. The multipliers run on, past any feasible dual value."
        numbers: dict[str, float | str] = {
            "margin reached": margin(w, b, X, y),
            "maximum margin": best.margin,
            "dual value": dual,
            "Σαy": float(alpha @ y),
        }
        lamps = {name: miss <= 1e-6 for name, miss in kkt_violations(w, b, alpha, X, y).items()}
        return Scene([panel, multiplier_panel(alpha, y)], numbers, lamps, caption)

    counts = [int(float(f"{count:.2g}")) for count in np.geomspace(10, 100_000, 61)]
    return MovingFigure(
        title="Run the clock",
        alt="The line of coordinate ascent among the 30 points, and a bar for each multiplier. "
        "After a few thousand epochs the line stops, short of the SVM, while the bars keep "
        "growing, some of them downwards. Only the lamp of stationarity in w is lit throughout.",
        sliders=[Slider("epochs", counts, start=1000, show="{:,}")],
        scene=scene,
    )
