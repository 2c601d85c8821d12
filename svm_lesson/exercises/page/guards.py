"""What keeps a reader's code from flooding the page, or from spoiling Python for the next check."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import NoReturn

import numpy as np

MOST_SHOWN = 10_000
MOST_LINES = 100_000
SHARED = ("builtins", "math", "numpy", "numpy.linalg", "numpy.random")


class EndlessOutput(BaseException):
    """Not an Exception, so that it passes through the reader's handlers and the judge's."""


class Output(io.TextIOBase):
    """Keeps the start of what is printed, and ends a program that will not stop printing."""

    def __init__(self) -> None:
        self.text, self.lines = "", 0

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_SHOWN:
            self.text += text[: MOST_SHOWN + 1]
        self.lines += text.count("\n")
        if self.lines > MOST_LINES:
            raise EndlessOutput(
                f"Stopped after {MOST_LINES:,} lines. Is a loop endless? If not, print less."
            )
        return len(text)


def shortened(text: str) -> str:
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}\n… The rest is not shown."


def no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() cannot ask for anything here. Write the value in the code.")


@contextmanager
def isolated(output: Output) -> Iterator[Callable[[], None]]:
    """Print to `output`, and afterwards undo changes to settings and to the shared modules.

    Yields a function that puts back at once what was replaced in those modules, such as `np.sum`.
    """
    modules = [
        (vars(module), vars(module).copy())
        for name, module in sys.modules.items()
        if name in SHARED or name.startswith("svm_lesson")
    ]

    def put_back() -> None:
        for names, before in modules:
            names.update(before)

    streams, depth = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, output
    try:
        with np.errstate(), np.printoptions(), warnings.catch_warnings():
            try:
                yield put_back
            finally:
                put_back()
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        sys.setrecursionlimit(depth)
        for names, before in modules:
            for added in names.keys() - before.keys():
                if not isinstance(names[added], ModuleType):
                    del names[added]
