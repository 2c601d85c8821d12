"""Chapter 9: the unit of one feature, and what it does to the map of C and gamma."""

import numpy as np

from svm_lesson import datasets, fit, kernels
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene

_CS, _GAMMAS = [0.1, 1, 10, 100], [0.0001, 0.001, 0.01, 0.1, 1]
_UNITS = {1: "1 g", 10: "10 g", 30: "30 g", 100: "100 g", 1000: "1 kg", 10_000: "10 kg"}


def _three_fold_error(X: Matrix, y: Vector, C: float, gamma: float) -> float:
    folds = np.arange(len(y)) % 3
    mistakes = 0
    for validation in folds == np.arange(3)[:, None]:
        model = fit(X[~validation], y[~validation], C, kernels.RBF(gamma))
        mistakes += np.sum(model.predict(X[validation]) != y[validation])
    return mistakes / len(y)


def _error_map(errors: Matrix, best: tuple[int, int]) -> Panel:
    panel = Panel(
        (-0.5, len(_GAMMAS) - 0.5),
        (-0.5, len(_CS) - 0.5),
        labels=("γ", "C"),
        title="cross-validation error, in %",
        xticks={j: f"{gamma:g}" for j, gamma in enumerate(_GAMMAS)},
        yticks={i: f"{C:g}" for i, C in enumerate(_CS)},
    )
    panel.cells(range(len(_GAMMAS)), range(len(_CS)), 0.7 - errors / 0.45)
    for (i, j), error in np.ndenumerate(errors):
        panel.text((j, i), f"{100 * error:.0f}", offset=(0, -4), anchor="middle")
    panel.rings(best[::-1], label="best pair", size=2.2)
    return panel


def change_the_unit() -> MovingFigure:
    """Penguins whose mass is written in one unit after another, and the best that a grid finds."""
    birds, y = datasets.penguins(("Adelie", "Chinstrap"), ("bill_length_mm", "body_mass_g"))
    birds, y = birds[::3], y[::3]

    def scene(unit: int) -> Scene:
        X = birds / [1, unit]
        errors = np.array([[_three_fold_error(X, y, C, gamma) for gamma in _GAMMAS] for C in _CS])
        row, column = divmod(int(errors.argmin()), len(_GAMMAS))
        labels = ("bill length, in mm", f"mass, in units of {_UNITS[unit]}")
        plane = Panel.around(X, labels=labels, title="the birds, as the kernel sees them")
        plane.points(X, y, sizes=0.8, classes=("Adélie", "Chinstrap"))

        share = X[:, 1].var() / X.var(axis=0).sum()
        if share > 0.999:
            caption = "Mass drowns the bill. The kernel can hardly see the feature that matters."
        elif share > 0.95:
            caption = "Mass still dominates. It takes a large C to make use of the bill."
        elif share < 0.1:
            caption = "Now the bill drowns mass. Little is lost, since mass tells us little."
        else:
            caption = "Both features count, and the map has a deep valley."
        numbers: dict[str, float | str] = {
            "mass's share of the squared distance": f"{share:.2%}",
            "lowest error": f"{errors.min():.0%}",
        }
        return Scene([plane, _error_map(errors, (row, column))], numbers, caption=caption)

    return MovingFigure(
        title="Change the unit",
        alt="Penguins by bill length and mass, and a map of the cross-validation error over C "
        "and γ. In grams the birds form an upright streak, and every pair does badly. In "
        "units of 100 grams the two species stand apart, and the map has a deep valley.",
        sliders=[Slider("unit of mass", _UNITS, start=100, show=_UNITS.__getitem__)],
        scene=scene,
    )
