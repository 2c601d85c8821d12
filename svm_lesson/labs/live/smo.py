"""Chapter 12's lab: sequential minimal optimisation, one pair at a time."""

from itertools import islice

import numpy as np

from svm_lesson import datasets
from svm_lesson.bias import best_bias
from svm_lesson.dual import dual_objective, signed_gram, weights
from svm_lesson.labs.live.board import Board
from svm_lesson.labs.live.fitting import ONE_CLASS, certificate_numbers
from svm_lesson.labs.live.lab import Lab
from svm_lesson.labs.live.multipliers import multiplier_panel
from svm_lesson.labs.player import Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.optimality import Certificate
from svm_lesson.primal import soft_margin_objective
from svm_lesson.solvers.smo import smo


def smo_lab() -> Lab:
    """Step through SMO pair by pair, on points that you can move."""
    board = Board({"clouds": datasets.clouds(n=16, distance=3, seed=3)})

    def scene(steps: int, C: float) -> Scene:
        X, y, panel = board.X, board.y, board.panel()
        path = [np.zeros(len(y))]
        if len(np.unique(y)) < 2:
            panel.points(X, y)
            return Scene([panel, multiplier_panel(path[0], y, C)], caption=ONE_CLASS)

        K = X @ X.T
        path += islice(smo(K, y, C, tol=1e-12), steps)
        alpha = path[-1]
        pair = np.flatnonzero(alpha != path[-2]).tolist() if len(path) > 1 else []
        w = weights(alpha, X, y)
        b = best_bias(alpha, y - X @ w, y, C)
        primal, dual = (
            soft_margin_objective(w, b, X, y, C),
            dual_objective(alpha, signed_gram(K, y)),
        )
        proof = Certificate(primal, dual, feasible=bool(np.isclose(alpha @ y, 0)), tol=1e-9)

        panel.band(w, b)
        panel.line(w, b, label="boundary")
        panel.curve(X[pair, 0], X[pair, 1], "green", label="the pair that moved")
        panel.points(X, y)
        panel.rings(X[alpha > 0], label="α > 0")
        for i in pair:
            panel.text(X[i], str(i), "green")

        if proof.optimal:
            caption = "The gap has closed, so this is the optimum. Move a point, or change C."
        elif steps == 0:
            caption = "Every multiplier starts at 0. Take the first pair."
        elif np.isin(alpha[pair], (0, C)).any():
            caption = "This step was clipped: a multiplier reached 0 or C, and the pair stopped."
        else:
            caption = "This step went to the maximum of the pair's parabola."
        return Scene(
            [panel, multiplier_panel(alpha, y, C, marked=pair)],
            {"pairs taken": len(path) - 1, **certificate_numbers(proof)},
            {"proved optimal": proof.optimal},
            caption,
        )

    return Lab(
        title="One pair at a time",
        alt="Step through SMO on points that you can drag, and see which two multipliers move, "
        "and how the boundary and the duality gap answer.",
        controls={
            "steps": Slider("pairs", range(101), start=1),
            "C": Slider("C", [0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0], start=1),
        },
        scene=scene,
        board=board,
        next_button=("next pair", "steps"),
    )
