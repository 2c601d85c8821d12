"""Pick a question's numbers: those of the book's page, or fresh ones."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

Working = dict[str, Any]


class Unsuitable(Exception):
    """The numbers picked so far do not suit the question, so it must start again."""


class Picker:
    """Picks at random, or without `random`, gives the numbers of the page."""

    def __init__(self, random: np.random.RandomState | None) -> None:
        self.random = random

    def __call__(self, options: Sequence[Any] | np.ndarray, page: Any) -> Any:
        """One of the options, in exact fractions."""
        if self.random is None:
            return exact(page)
        self.need(len(options) > 0)
        return exact(options[self.random.randint(len(options))])

    def several(self, options: Sequence[Any] | np.ndarray, page: Sequence[Any]) -> Any:
        """As many of the options as the page has, and none twice."""
        if self.random is None:
            return exact(page)
        self.need(len(options) >= len(page))
        return exact([options[i] for i in self.random.permutation(len(options))[: len(page)]])

    def need(self, *conditions: Any) -> None:
        """Start again unless all these hold. The page's own numbers are exempt."""
        if self.random is not None and not all(conditions):
            raise Unsuitable


def exact(value: Any) -> Any:
    """A number as a fraction, with 0.1 as a tenth, or a table of numbers as an array of them."""
    if isinstance(value, list | tuple | np.ndarray):
        return np.array([exact(entry) for entry in value], dtype=object)
    return Fraction(str(value))


def distinct(*numbers: Any) -> bool:
    return len(set(numbers)) == len(numbers)


def signed(*sizes: float) -> list[float]:
    """Each size with both signs."""
    return [sign * size for size in sizes for sign in (1, -1)]


def grid(coordinates: Sequence[float]) -> np.ndarray:
    """Every point of the plane that has these coordinates."""
    return np.array(list(product(coordinates, repeat=2)))


def turned(*vectors: tuple[float, float]) -> list[tuple[float, ...]]:
    """Each vector with its entries in both orders, and with all their signs."""
    orders = [order for vector in vectors for order in (vector, vector[::-1])]
    return sorted({entries for u, v in orders for entries in product(signed(u), signed(v))})
