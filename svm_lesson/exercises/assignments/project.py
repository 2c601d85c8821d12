"""The judges of assignment 4, whose data is a personal split of the Palmer penguins."""

from functools import cache
from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_lesson import datasets, fit
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.exercises.judging import Mistake, close, compare, exercise, numbers, parts
from svm_lesson.kernels import RBF

TRAINING_BIRDS, FOLDS = 90, 3
PENALTIES, GAMMAS = (0.1, 1, 10, 100), (0.01, 0.1, 1, 10)
SCORE_TOLERANCE = 2e-3


@cache
def _birds() -> tuple[Matrix, Vector]:
    return datasets.penguins(("Chinstrap", "Adelie"), ("bill_length_mm", "body_mass_g"))


def split(random: RandomState) -> tuple[Matrix, Vector, Matrix, Vector]:
    """Training birds, their labels, test birds and their labels."""
    X, y = _birds()
    train, test = np.split(random.permutation(len(y)), [TRAINING_BIRDS])
    return X[train], y[train], X[test], y[test]


def few_birds(random: RandomState) -> tuple[Matrix, Matrix]:
    X_train, _, X_test, _ = split(random)
    return X_train[:6], X_test[:3]


def labels_and_scores(random: RandomState) -> tuple[Vector, Vector]:
    """Four different counts, so that no two can change places unnoticed."""
    counts = random.choice(np.arange(2, 15), 4, replace=False)
    y, signs = np.repeat([1, 1, -1, -1], counts), np.repeat([1, -1, 1, -1], counts)
    order = random.permutation(len(y))
    return y[order], (signs * random.uniform(0.1, 2, len(y))).round(2)[order]


def _scaled(X: Matrix, reference: Matrix) -> Matrix:
    return (X - reference.mean(0)) / reference.std(0)


def _scores(X: Matrix, y: Vector, new: Matrix, C: float, gamma: float, ruler: Matrix) -> Vector:
    """The decision values of new points, with everything standardised by the birds in `ruler`."""
    model = fit(_scaled(X, ruler), y, C=C, kernel=RBF(gamma))
    return model.decision_function(_scaled(new, ruler))


def validation_scores(X: Matrix, y: Vector, C: float, gamma: float, leak: bool = False) -> Vector:
    """Each bird's decision value, from the other folds. A leak standardises by all the birds."""
    scores, fold = np.empty(len(y)), np.arange(len(y)) % FOLDS
    for held in (fold == k for k in range(FOLDS)):
        scores[held] = _scores(X[~held], y[~held], X[held], C, gamma, X if leak else X[~held])
    return scores


def three_features(random: RandomState) -> tuple[Matrix, Matrix]:
    return random.randn(9, 3).round(2), random.randn(4, 3).round(2)


@exercise("one-ruler", draw=few_birds, cases={"three features": three_features})
def one_ruler(answer: Any, X_train: Matrix, X_new: Matrix) -> None:
    given = np.vstack(parts(answer, train=X_train.shape, new=X_new.shape))
    both = np.vstack([X_train, X_new])
    mistakes = {
        "The new birds helped to set the scaling, which is a leak.": (_scaled(both, both)),
        "You scaled the new birds by their own mean and standard deviation, so the units differ.": (
            np.vstack([_scaled(X_train, X_train), (X_new - X_new.mean(0)) / (X_new.std(0) + 1e-12)])
        ),
        "You scaled the whole table as one. Each feature needs its own mean and std.": (
            (both - X_train.mean()) / X_train.std()
        ),
    }
    otherwise = (
        "Each column of your new X_train should have mean 0 and standard deviation 1. "
        "Use X_train.mean(axis=0) and X_train.std(axis=0) for both tables."
    )
    compare(given, _scaled(both, X_train), mistakes, otherwise)


@exercise("held-out-scores", draw=split)
def held_out_scores(answer: Any, X: Matrix, y: Vector, *_test_birds: Any) -> None:
    given = numbers(answer, y.shape)
    if close(given, validation_scores(X, y, 1, 1), SCORE_TOLERANCE):
        return
    if close(given, validation_scores(X, y, 1, 1, leak=True), SCORE_TOLERANCE):
        raise Mistake("You standardised once, before the folds. Do it again inside each fold.")
    if close(given, _scores(X, y, X, 1, 1, X), SCORE_TOLERANCE):
        raise Mistake("Each bird's model had seen that bird. Leave its fold out of the fit.")
    raise Mistake("Give each bird to the model of the other two folds, and keep their order.")


@exercise("recall-and-precision", draw=labels_and_scores)
def recall_and_precision(answer: Any, y: Vector, scores: Vector) -> None:
    def shares(truth: Vector, called: Vector) -> list[float]:
        found = np.sum(truth & called)
        return [found / truth.sum(), found / called.sum()]

    right = shares(y > 0, scores > 0)
    mistakes = {
        "The two have changed places. Recall is a share of the real Chinstraps.": right[::-1],
        "Those are the figures for label -1. The Chinstraps are +1.": shares(y < 0, scores < 0),
    }
    otherwise = (
        "Both start from the birds whose label is +1 and whose decision value is positive. Divide "
        "their number by the real Chinstraps for recall, and by the predicted ones for precision."
    )
    compare(parts(answer, recall=(), precision=()), right, mistakes, otherwise)


@exercise("final-model", draw=split)
def final_model(answer: Any, X: Matrix, y: Vector, X_test: Matrix, y_test: Vector) -> None:
    C, gamma, given = parts(answer, C=(), gamma=(), test_scores=y_test.shape)
    if not (np.isclose(C, PENALTIES).any() and np.isclose(gamma, GAMMAS).any()):
        raise Mistake("Choose C and gamma from the two lists in the question.")
    if close(given, _scores(X, y, X_test, C, gamma, X), SCORE_TOLERANCE):
        return
    if close(given, _scores(X, y, X_test, C, gamma, np.vstack([X, X_test])), SCORE_TOLERANCE):
        raise Mistake("The test birds helped to set the scaling, which is a leak.")
    if np.isin(given, (-1, 1)).all():
        raise Mistake("Those are predicted labels. Give the values of decision_function.")
    raise Mistake("Fit on all the training birds, standardised, with the C and gamma you name.")
