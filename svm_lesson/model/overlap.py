"""The proof that no boundary separates two classes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from svm_lesson._engine.caratheodory import MAX_REDUCED_FEATURES, reduce_support
from svm_lesson._engine.gram.extended_precision import accurate_sums
from svm_lesson._engine.interior_point.factors import squared_lengths
from svm_lesson._engine.rounding import U, accurate_sum
from svm_lesson.arrays import Matrix, Vector
from svm_lesson.hulls import hull_weights
from svm_lesson.model.evaluation import ByKernel, InFeatureSpace
from svm_lesson.model.sparse_evaluation import InSparseFeatureSpace
from svm_lesson.problem import Problem

FEATURE_TOLERANCE = 1e-12
"""Two means coincide if each feature agrees to this share of the values that they average."""

KERNEL_TOLERANCE = 3e-7
"""The same, as a share of how far the points are spread in the feature space. A kernel gives only
the squared distance, so half of the digits are lost."""

LINEAR_TERM_TOLERANCE = 1e-9
"""A weighted sum of linear terms is above 0 if it exceeds this share of its terms' sizes."""

POLISHING_STEPS = 5
"""Speed only: how often nearly coinciding means are corrected before they are given up on."""


class NotSeparableError(ValueError):
    """A hard margin was asked for, but the classes overlap.

    Attributes:
        weights: The proof. One non-negative number for each training point, summing to 1 in each
            class. The two weighted means coincide in the kernel's feature space, so one point lies
            in both convex hulls, and no boundary can have it on both sides.
    """

    def __init__(self, weights: Vector) -> None:
        super().__init__(weights)
        self.weights = weights

    def __str__(self) -> str:
        return (
            "The classes are not separable at float64 precision: their convex hulls share a "
            "point, as this error's `weights` prove. Give a finite C, such as C=1, to allow "
            "points inside the margin."
        )


def overlap_weights(space: InFeatureSpace | ByKernel, alpha: Vector, polish: bool) -> Vector | None:
    """Hull weights that prove overlap among the points whose C is infinite, if alpha gives any.

    Where the two means coincide, no function meets linear terms whose weighted sum is above 0
    (Farkas's lemma). A classifier's always is. In a regression it shows that no tube is possible.
    """
    weights, linear_term = _coinciding_means(space, alpha, polish), space.problem.linear_term
    if weights is None or not linear_term @ weights > LINEAR_TERM_TOLERANCE * (
        np.abs(linear_term) @ weights
    ):
        return None
    return weights


def _coinciding_means(
    space: InFeatureSpace | ByKernel, alpha: Vector, polish: bool
) -> Vector | None:
    problem, y = space.problem, space.problem.y
    alpha = np.where(np.isinf(problem.C), alpha, 0)
    if not (alpha[y > 0].any() and alpha[y < 0].any() and 0 <= alpha.min() <= alpha.max() < np.inf):
        return None
    weights = hull_weights(alpha, y)
    if isinstance(space, ByKernel):
        return _twins(problem, weights) if not _meet_by_kernel(problem, weights) else weights
    if isinstance(space, InSparseFeatureSpace):
        return _sparse_proof(space, weights, polish)
    F = space.features.well_conditioned(space.points)
    proof = _until_they_meet(weights, partial(_meet, F, y), partial(_polished, F, y), polish)
    # The reduction keeps the means, but not a sum of unequal linear terms.
    if proof is None or F.shape[1] > MAX_REDUCED_FEATURES or np.ptp(problem.linear_term):
        return proof
    fewer = reduce_support(proof, _with_classes(F, y))
    return fewer if _meet(F, y, fewer) else proof


def _sparse_proof(space: InSparseFeatureSpace, weights: Vector, polish: bool) -> Vector | None:
    pair = _twins(space.problem, weights)
    # In a regression each point is its own twin, which proves nothing.
    if pair is not None and space.problem.linear_term @ pair > 0:
        return pair
    meet = partial(space.means_agree, tolerance=FEATURE_TOLERANCE)
    return _until_they_meet(weights, meet, space.polished, polish)


def _until_they_meet(
    weights: Vector,
    meet: Callable[[Vector], bool],
    polished: Callable[[Vector], Vector],
    polish: bool,
) -> Vector | None:
    """The weights, polished if that is asked for and needed, or None if the means still differ."""
    steps = POLISHING_STEPS if polish else 0
    while not meet(weights):
        if steps == 0 or not np.isfinite(weights).all():
            return None
        weights, steps = polished(weights), steps - 1
    return weights


def _meet(F: Matrix, y: Vector, weights: Vector) -> bool:
    """The rounding of the features and of this sum is far below the tolerance."""
    terms = F[weights > 0].T * (weights * y)[weights > 0]
    finest = np.abs(F).min(axis=0, where=F != 0, initial=np.inf)
    allowed = FEATURE_TOLERANCE * (np.abs(terms).sum(axis=1) + finest)
    return bool(np.isfinite(weights).all() and (np.abs(accurate_sum(terms)) <= allowed).all())


def _polished(F: Matrix, y: Vector, weights: Vector) -> Vector:
    """The least change, in proportion to each weight, that makes the two means equal."""
    used, polished = weights > 0, weights.copy()
    rows, roots = _with_classes(F[used], y[used]), np.sqrt(weights[used])
    errors = weights[used] @ rows - np.append(np.zeros(F.shape[1]), [1, 1])
    units = np.maximum(np.abs(rows).max(axis=0), np.finfo(float).tiny)
    polished[used] -= roots * np.linalg.lstsq((rows / units).T * roots, errors / units)[0]
    return hull_weights(np.maximum(polished, 0), y)


def _with_classes(F: Matrix, y: Vector) -> Matrix:
    """The signed features, and two columns that sum each class's weights."""
    return np.column_stack([y[:, None] * F, y > 0, y < 0])


def _meet_by_kernel(problem: Problem, weights: Vector) -> bool:
    X, c, kernel = problem.X[weights > 0], (weights * problem.y)[weights > 0], problem.kernel
    sums = accurate_sums(kernel, X, X, c)
    squared_distance = abs(c @ sums.values) + 2 * np.abs(c) @ sums.errors
    lengths = squared_lengths(kernel, problem.X)
    spread = (lengths + lengths[0] - 2 * kernel(problem.X, problem.X[:1])[:, 0]).max()
    return bool(squared_distance + U * lengths.max() <= KERNEL_TOLERANCE**2 * spread)


def _twins(problem: Problem, weights: Vector) -> Vector | None:
    """The heaviest point and a copy of it in the other class, which overlap under every kernel."""
    i, hard = weights.argmax(), np.isinf(problem.C)
    is_twin = (problem.X[i] == problem.X).all(axis=1) & (problem.y != problem.y[i]) & hard
    pair = np.zeros(len(weights))
    pair[[i, np.where(is_twin, problem.linear_term, -np.inf).argmax()]] = 1
    return pair if is_twin.any() else None
