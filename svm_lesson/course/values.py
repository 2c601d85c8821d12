"""A number, an array or any other value, rounded and cut short so that a person can read it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

MOST_ENTRIES, MOST_ROWS, MOST_COLUMNS, LONGEST_WORDS = 12, 8, 8, 200


@dataclass(frozen=True)
class Value:
    """A matrix has `rows`, and anything else `text`. If it is cut short, `size` is its true one."""

    name: str
    text: str = ""
    rows: list[list[str]] = field(default_factory=list)
    size: str = ""

    def __str__(self) -> str:
        width = max((len(cell) for row in self.rows for cell in row), default=0)
        table = "".join("\n" + "".join(c.rjust(width + 2) for c in row) for row in self.rows)
        size = f" ({self.size})" if self.size else ""
        return f"{self.name}{size} =" + (table or f" {self.text}")


def readable(name: str, value: Any) -> Value:
    """The value under this name, with five significant digits."""
    value = _plain(value)
    if not isinstance(value, list):
        return Value(name, _text(value))
    if not _is_matrix(value):
        size = f"{len(value)} entries" if len(value) > MOST_ENTRIES else ""
        return Value(name, _text(value), size=size)
    shown = value if len(value) <= MOST_ROWS else value[: MOST_ROWS // 2]
    rows = [_entries(row, MOST_COLUMNS, depth=2) for row in shown]
    if len(shown) < len(value):
        rows.append(["⋮"] * len(rows[0]))
    is_cut = len(value) > MOST_ROWS or len(value[0]) > MOST_COLUMNS
    return Value(name, rows=rows, size=f"{len(value)} by {len(value[0])}" if is_cut else "")


def _plain(value: Any) -> Any:
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return list(value) if isinstance(value, tuple) else value


def _is_matrix(rows: list[Any]) -> bool:
    if not rows or not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return False
    return bool(rows[0]) and not isinstance(rows[0][0], list)


def _entries(values: list[Any], most: int, depth: int) -> list[str]:
    return [_text(value, depth) for value in values[:most]] + ["…"] * (len(values) > most)


def _text(value: Any, depth: int = 0) -> str:
    if isinstance(value, float):
        # A right answer of 0 often comes out as 1e-17.
        return f"{round(value, 12) + 0:.5g}"
    value = _plain(value)
    if isinstance(value, list):
        return f"[{', '.join(_entries(value, MOST_ENTRIES, depth + 1))}]" if depth < 2 else "[…]"
    text = "..." if value is None else str(value)
    return text if len(text) <= LONGEST_WORDS else f"{text[:LONGEST_WORDS]}…"
