"""Exact numbers in TeX, as a person writes them."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

MOST_PLACES = 3


class Notation:
    """Writes short decimals where it can, or with `fractions`, writes no decimals at all."""

    def __init__(self, fractions: bool) -> None:
        self.fractions = fractions

    def tex(self, value: Any) -> str:
        """A number or a vector. Text stays as it is."""
        if isinstance(value, str):
            return value
        if isinstance(value, tuple | np.ndarray):
            return f"({', '.join(map(self.tex, value))})"
        if value.denominator == 1:
            return str(value)
        if is_short(value) and not self.fractions:
            return str(Decimal(value.numerator) / value.denominator)
        return rf"{'-' * (value < 0)}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"

    def terms(self, *pairs: Any) -> str:
        """A sum, from a coefficient and a symbol for each term: (1, "x", -3, "") gives x - 3."""
        written = []
        for coefficient, symbol in zip(pairs[::2], pairs[1::2], strict=True):
            factor = self.tex(coefficient)
            size = factor.removeprefix("-")
            if size != "0":
                sign = "+" if size == factor else "-"
                written.append(f"{sign} {'' if size == '1' and symbol else size}{symbol}")
        text = " ".join(written)
        return text[2:] if text.startswith("+") else f"-{text[2:]}"

    def root(self, square: Fraction) -> str:
        """The square root, worked out if it is a fraction."""
        root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        return self.tex(root) if root**2 == square else rf"\sqrt{{{self.tex(square)}}}"


def is_short(number: Fraction) -> bool:
    """Whether it is a decimal with few places."""
    return 10**MOST_PLACES % number.denominator == 0


def labels(y: Any) -> str:
    """A label, or a vector of them, with the plus signs shown."""
    return f"({', '.join(map(labels, y))})" if np.ndim(y) else f"{int(y):+}"


def thousands(count: Fraction) -> str:
    return f"{int(count):,}"


def scientific(number: Fraction) -> str:
    digits, exponent = f"{(Decimal(number.numerator) / number.denominator):e}".split("e")
    power = f"10^{{{int(exponent)}}}"
    return power if digits == "1" else rf"{digits} \times {power}"
