"""How long a user waits: for the import, the command, each chapter and the build."""

import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat

from tools import notebooks
from tools.paths import BOOK, CHAPTERS

# The tour is notebook 0, so each chapter is at its own number.
PARTS = {"I": slice(1, 7), "II": slice(7, 11), "III": slice(11, 15), "IV": slice(15, None)}


def seconds(*arguments: str, repeats: int = 1) -> float:
    """The best time of a new Python process with these arguments."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(perf_counter() - start)
    return min(times)


def command(*arguments: str) -> float:
    with TemporaryDirectory() as folder:
        return seconds("-m", "svm_lesson.course", *arguments, folder)


def run() -> None:
    """Print each wait."""
    cells = [notebooks.run(nbformat.read(path, as_version=4), BOOK) for path in CHAPTERS]
    chapters = [sum(times) for times in cells]
    waits = {
        "`import numpy`": seconds("-c", "import numpy", repeats=20),
        "`import svm_lesson`": seconds("-c", "import svm_lesson", repeats=20),
        "`svm-lesson notebooks`": command("notebooks"),
        "`svm-lesson assign`": command("assign", "2-dual", "--course", "A", "--out"),
        "`svm-lesson exam`": command("exam", "--course", "A", "--out"),
        **{f"Part {name}": sum(chapters[part]) for name, part in PARTS.items()},
        "The slowest chapter": max(chapters),
        "The slowest cell": max(map(max, cells)),
        "A cold build of the site": seconds("-m", "tools.build"),
    }
    print("| Wait | Seconds |\n|---|---:|")
    for name, taken in waits.items():
        print(f"| {name} | {taken:.3g} |")
