"""Chapter 10: the weight of a rare class, which trades one kind of mistake for the other."""

import numpy as np

from svm_lesson import datasets, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene

_WEIGHTS = [1, 1.5, 2, 3, 5, 7, 10, 14, 20, 30, 50, 70, 100]


def _rare_clouds(n: int, seed: int) -> tuple[Matrix, Vector]:
    X, y = datasets.clouds(n, seed=seed)
    keep = (y < 0) | (np.arange(n) < n / 20)
    return X[keep], y[keep]


def weigh_the_rare_class() -> MovingFigure:
    """Ten points against two hundred, and what each weight of the ten does to both recalls."""
    X, y = _rare_clouds(400, seed=0)
    X_test, y_test = _rare_clouds(40_000, seed=1000)
    models = [fit(X, y, C=np.where(y > 0, weight, 1.0)) for weight in _WEIGHTS]
    right = np.array([model.predict(X_test) == y_test for model in models])
    rare, common = (100 * right[:, y_test == label].mean(axis=1) for label in (1, -1))

    def scene(step: int) -> Scene:
        weight, model = _WEIGHTS[step], models[step]
        plane = Panel.around(X)
        plane.band(model.w, model.b)
        plane.line(model.w, model.b)
        plane.points(X, y, sizes=np.where(y > 0, 1.2, 0.65), classes=("rare", "common"))

        chart = Panel((0.8, 125), (0, 104), ("weight of the rare class", "recall, in %"), log="x")
        chart.curve(_WEIGHTS, rare, "orange", label="recall of the rare class")
        chart.curve(_WEIGHTS, common, "blue", "dashed", label="recall of the common class")
        chart.dots([[weight, rare[step]], [weight, common[step]]])
        chart.handle([weight, rare[step]])

        rare_total, common_total = weight * np.sum(y > 0), np.sum(y < 0)
        if rare_total < common_total:
            caption = (
                "The common class has the larger total weight, and many rare points are missed."
            )
        elif rare_total == common_total:
            caption = "Balanced: the two classes have the same total weight."
        else:
            caption = "Now the rare class has the larger total weight, and false alarms multiply."
        numbers: dict[str, float | str] = {
            "total weight, rare": f"{rare_total:g}",
            "total weight, common": f"{common_total}",
            "precision, rare": f"{np.mean(y_test[model.predict(X_test) > 0] > 0):.0%}",
            "recall, rare": f"{rare[step]:.0f}%",
            "recall, common": f"{common[step]:.0f}%",
        }
        return Scene([plane, chart], numbers, caption=caption)

    return MovingFigure(
        title="Weigh the rare class",
        alt="Ten rare points among two hundred common ones. As the weight of the rare class "
        "grows, the decision boundary moves into the common class: more of the rare class is "
        "found, and less of the common class.",
        sliders=[
            Slider(
                "weight of the rare class", range(len(_WEIGHTS)), show=lambda i: f"{_WEIGHTS[i]}"
            )
        ],
        scene=scene,
    )
