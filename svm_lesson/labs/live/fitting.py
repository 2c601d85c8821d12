"""The labs that fit an SVM to the learner's own points: chapters 7 and 8, and the playground."""

import math
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from svm_lesson import NotSeparableError, datasets, fit, kernels
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.labs.live.board import Board
from svm_lesson.labs.live.lab import Lab
from svm_lesson.labs.live.multipliers import multiplier_panel
from svm_lesson.labs.player import Choice, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.model import Model
from svm_lesson.optimality import Certificate

ONE_CLASS = "A boundary needs two classes. Add or relabel points until it has both."

_CS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000, math.inf]
_GAMMAS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]


def soft_margin_lab() -> Lab:
    """Drag points, change C, and watch which multipliers stop at C."""
    board = Board({"clouds": datasets.clouds(n=30, distance=2.5)})
    return Lab(
        title="Vary the penalty C",
        alt="Drag points across the margin and change C, and see each point's multiplier.",
        controls={"C": Slider("C", _CS, start=1)},
        scene=lambda C: fitted_scene(board, C, kernels.linear),
        board=board,
    )


def kernel_lab() -> Lab:
    """Choose a data set, a kernel and its settings."""
    return _kernel_lab(
        "Bend the boundary",
        "Choose a data set, a kernel, γ, the degree and C, and see the decision boundary.",
        data="rings",
        kernel="RBF",
    )


def playground() -> Lab:
    """Add, drag, relabel and remove points, with any C and any kernel."""
    return _kernel_lab(
        "Playground",
        "Add, drag, relabel and remove points, change C and the kernel, and see the boundary, "
        "each multiplier α, the margin and the certificate.",
        data="two clouds",
        kernel="linear",
    )


def fit_or_explain(
    X: Matrix, y: Vector, C: float, kernel: kernels.Kernel, cure: str
) -> Model | str:
    """The fitted model, or a sentence on why there is none. `cure` is for classes that overlap."""
    if len(np.unique(y)) < 2:
        return ONE_CLASS
    # On so few points, the interior-point method is quick whatever C and the kernel are. With the
    # RBF kernel and a soft margin, SMO is several times quicker still, which a drag needs.
    by_pairs = isinstance(kernel, kernels.RBF) and math.isfinite(C)
    try:
        # A lamp tells of a fit that was not proved, where warnings would pile up.
        with warnings.catch_warnings(action="ignore"):
            return fit(X, y, C=C, kernel=kernel, solver="smo" if by_pairs else "interior_point")
    except NotSeparableError:
        # The RBF kernel separates any points that are in different places, if only by a hair.
        if isinstance(kernel, kernels.RBF) and not (X[y > 0][:, None] == X[y < 0]).all(-1).any():
            return _too_narrow(X, y, C, kernel)
        return f"The classes overlap, so no boundary of this kind separates them. {cure}"


def certificate_numbers(proof: Certificate) -> dict[str, float | str]:
    """The two values that enclose the optimum, and their gap."""
    gap = "below 1e-9" if proof.gap <= 1e-9 else f"{proof.gap:.2g}"
    return {"primal value": proof.primal, "dual value": proof.dual, "relative gap": gap}


def fitted_scene(board: Board, C: float, kernel: kernels.Kernel) -> Scene:
    """The SVM of the board's points, beside its multipliers."""
    X, y, panel = board.X, board.y, board.panel()
    model = fit_or_explain(X, y, C, kernel, cure="Choose a finite C, or move the points.")
    if isinstance(model, str):
        panel.points(X, y)
        return Scene([panel, multiplier_panel(np.zeros(len(y)), y, C)], caption=model)

    wrong, bounded = y * model.decision_function(X) <= 0, model.alpha == C
    panel.scores(model.decision_function, label="decision boundary")
    panel.points(X, y)
    panel.rings(X[(model.alpha > 0) & ~bounded], label="free support vector")
    panel.rings(X[bounded], label="bounded support vector", colour="purple", stroke="dotted")
    panel.crosses(X[wrong])
    proof = model.certificate
    numbers: dict[str, float | str] = {
        "margin, 1/‖w‖": model.margin,
        "support vectors": f"{len(model.support)} ({bounded.sum()} at C)",
        "mistakes": f"{wrong.sum()} of {len(y)}",
        **certificate_numbers(proof),
    }
    return Scene(
        [
            panel,
            multiplier_panel(model.alpha, y, C, marked=[] if board.held is None else [board.held]),
        ],
        numbers,
        {"proved optimal": proof.optimal},
        "Pick a tool, then press on the points. Dragging one marks its multiplier."
        if proof.optimal
        else _too_narrow(X, y, C, kernel),
    )


def _too_narrow(X: Matrix, y: Vector, C: float, kernel: kernels.Kernel) -> str:
    """The caption of a fit that rounding error has spoilt. It offers γ only if that would help."""
    cure = "Lower C."
    if isinstance(kernel, kernels.RBF) and kernel.gamma < _GAMMAS[-1]:
        sharpest = fit_or_explain(X, y, C, kernels.RBF(_GAMMAS[-1]), cure)
        if isinstance(sharpest, Model) and sharpest.certificate.optimal:
            cure = "Raise γ, or lower C."
    return f"The margin is so narrow that rounding error hides it. {cure}"


def _kernel_lab(title: str, alt: str, data: str, kernel: str) -> Lab:
    corners, labels = datasets.xor()
    noise = 0.4 * np.random.RandomState(0).randn(40, 2)
    sets = {
        "two clouds": datasets.clouds(n=20, distance=5, seed=3),
        "overlapping clouds": datasets.clouds(n=50),
        "rings": datasets.rings(),
        "XOR": (np.tile(corners, (10, 1)) + noise, np.tile(labels, 10)),
        "diagonal": datasets.diagonal(),
    }
    board = Board({data: sets[data], **sets})

    def scene(kernel: str, gamma: float, degree: int, C: float) -> Scene:
        choices: dict[str, kernels.Kernel] = {
            "linear": kernels.linear,
            "polynomial": kernels.Polynomial(degree, gamma),
            "RBF": kernels.RBF(gamma),
        }
        return fitted_scene(board, C, choices[kernel])

    def unused(values: Mapping[str, Any]) -> list[str]:
        idle = {"linear": ["gamma", "degree"], "polynomial": [], "RBF": ["degree"]}
        return idle[values["kernel"]]

    controls = {
        "kernel": Choice("kernel", ["linear", "polynomial", "RBF"], start=kernel),
        "C": Slider("C", _CS, start=10),
        "gamma": Slider("γ", _GAMMAS, start=0.5),
        "degree": Slider("degree", range(1, 6), start=2),
    }
    return Lab(title, alt, controls, scene, board, unused)
