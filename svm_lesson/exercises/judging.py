"""What an exercise is, and the pieces that its judge is built from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.random import RandomState

from svm_lesson.arrays import Matrix, Vector

Draw: TypeAlias = Callable[[RandomState], tuple[Any, ...]]
Judge: TypeAlias = Callable[..., None]


class Mistake(Exception):
    """What is wrong with an answer, in words for the learner."""


class Unfinished(Mistake):
    """An answer that is still to be given, in whole or in part."""


@dataclass(frozen=True)
class Exercise:
    """A judge that raises a Mistake, called as `judge(answer, *inputs)`.

    With `draw`, the learner hands in a function, and the answer is what it returns on the drawn
    inputs. Without it, they hand in the answer itself and there are no inputs. Homework takes its
    personal numbers from `draw`, so a released `draw` never changes.

    `cases` draws the kinds of input that `draw` misses, each under words that follow "tried on".
    `starter` is the faulty function that a "Find the bug" cell starts with.
    `needs` maps the name of an earlier answer that this one builds on to where it was written.
    """

    judge: Judge
    draw: Draw | None = None
    cases: dict[str, Draw] = field(default_factory=dict)
    starter: str = ""
    needs: dict[str, str] = field(default_factory=dict)


EXERCISES: dict[str, Exercise] = {}


def exercise(name: str, draw: Draw | None = None, **details: Any) -> Callable[[Judge], Judge]:
    """Register a judge under the name that `check` takes. `details` are fields of `Exercise`."""

    def register(judge: Judge) -> Judge:
        EXERCISES[name] = Exercise(judge, draw, **details)
        return judge

    return register


def require_finished(answer: Any) -> None:
    """Raise Unfinished if some part of the answer is still `...`, which homework stores as None."""
    if answer is None or answer is ...:
        raise Unfinished("Not finished yet: a part of the answer is still `...`.")
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = list(answer.flat)
    if isinstance(answer, tuple | list):
        for part in answer:
            require_finished(part)


def numbers(answer: Any, shape: tuple[int, ...] = (), name: str = "The answer") -> Any:
    """The answer as finite floats of this shape, or a Mistake that says what it is instead."""
    wanted = f"an array of shape {shape}" if shape else "one number"
    require_finished(answer)
    try:
        values = np.asarray(answer, dtype=float)
    except (TypeError, ValueError, OverflowError):
        if shape and isinstance(answer, tuple | list):
            cause = "Some entry is not a number, or its rows differ in length"
            raise Mistake(f"{name} should be {wanted}. {cause}.") from None
        raise Mistake(f"{name} should be {wanted}, not a {type(answer).__name__}.") from None
    if values.shape != shape:
        got = f"an array of shape {values.shape}" if values.shape else "one number"
        raise Mistake(f"{name} should be {wanted}, not {got}.")
    if not np.isfinite(values).all():
        raise Mistake(f"{name} holds NaN or infinity. Look for a division by zero or an overflow.")
    return values[()]


def parts(answer: Any, **shapes: tuple[int, ...]) -> list[Any]:
    """An answer in several parts: `w, b = parts(answer, w=(2,), b=())`."""
    require_finished(answer)
    if not (isinstance(answer, tuple | list) or np.ndim(answer)) or len(answer) != len(shapes):
        raise Mistake(f"The answer should have {len(shapes)} parts: ({', '.join(shapes)}).")
    named = zip(answer, shapes.items(), strict=True)
    return [numbers(part, shape, name) for part, (name, shape) in named]


def close(values: Any, expected: Any, tol: float = 1e-6) -> bool:
    """Whether the two have one shape and agree to `tol`, absolutely or relatively."""
    same_shape = np.shape(values) == np.shape(expected)
    return same_shape and bool(np.allclose(values, expected, rtol=tol, atol=tol))


def compare(
    answer: Any, right: Any, mistakes: dict[str, Any], otherwise: str, tol: float = 1e-6
) -> None:
    """Judge an answer that is unique. `mistakes` maps a message to the value that earns it."""
    values = numbers(answer, np.shape(right))
    if not close(values, right, tol):
        named = (message for message, wrong in mistakes.items() if close(values, wrong, tol))
        raise Mistake(next(named, otherwise))


def choice(answer: Any, right: str, mistakes: dict[str, str]) -> None:
    """Judge a choice among words. `mistakes` maps each wrong word to its message."""
    word = answer.strip().casefold() if isinstance(answer, str) else ""
    if word != right:
        options = ", ".join(f'"{option}"' for option in sorted([right, *mistakes]))
        raise Mistake(mistakes.get(word, f"Answer with one of {options}."))


def separable_points(random: RandomState, n: int = 8, d: int = 2) -> tuple[Matrix, Vector]:
    """Rounded points, off the origin and in unequal classes, with a clear gap between them."""
    y = random.permutation(np.where(np.arange(n) <= n // 2, 1.0, -1.0))
    normal = random.randn(d)
    normal /= np.linalg.norm(normal)
    X = random.randn(n, d)
    X += np.outer(y * random.uniform(0.4, 2, n) - X @ normal, normal)
    return (X + normal * random.uniform(1, 2)).round(2), y
