"""The exercises as the chapters and the assignments print them, run without a kernel."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jupytext
import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from tools.paths import BOOK, GENERATED, ROOT


@dataclass
class Printed:
    """An answer cell, split before the call that checks it, and the solution's code."""

    path: Path
    name: str
    title: str
    starter: str
    call: str
    solution: str

    def after_a_restart(self):
        """The names that a new kernel has once the set-up cell has run."""
        names = {}
        exec(setup_cell(self.path), names)
        return names

    def __repr__(self):
        return self.name


@cache
def setup_cell(path):
    if path.suffix == ".ipynb":
        return "import numpy as np\nfrom svm_lesson.exercises import assignments, check"
    cells = nbformat.read(GENERATED / f"{path.stem}.ipynb", as_version=4).cells
    first = next(cell for cell in cells if cell.cell_type == "code")
    return TransformerManager().transform_cell(first.source)


def in_chapter(path):
    cells = jupytext.read(path).cells
    for at, cell in enumerate(cells):
        call = re.search(r'^check\(\s*"([\w-]+)".*', cell.source, re.MULTILINE | re.DOTALL)
        if cell.cell_type == "code" and call:
            before, after = ("\n".join(c.source for c in part) for part in (cells[:at], cells[at:]))
            title = re.findall(r"\{exercise\} (.*)", before)[-1]
            solution = after.split("{exercise}")[0].split("{solution}")[1]
            code = "\n".join(re.findall(r"```python\n(.*?)```", solution, re.DOTALL))
            yield Printed(path, call[1], title, cell.source[: call.start()], call[0], code)


def in_assignment(path):
    """The questions that ask for a function. Each may use the functions before it."""
    cells = [cell.source for cell in jupytext.read(path).cells if cell.cell_type == "code"]
    earlier = ""
    for cell, following in zip(cells, cells[1:], strict=False):
        call = re.search(r'work\.record\("([\w-]+)", (\w+)\)', following)
        if call and f'ask_function("{call[1]}")' in cells[0]:
            yield Printed(
                path, call[1], "Implement", earlier, f'check("{call[1]}", {call[2]})', cell
            )
            earlier += f"{cell}\n"


def run(code, names):
    """The value of a cell's last line. As in a notebook, each statement is compiled by itself."""
    *statements, last = ast.parse(code).body
    for statement in statements:
        exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
    return eval(ast.unparse(last), names)


IN_CHAPTERS = [printed for path in sorted(BOOK.glob("[0-9]*.md")) for printed in in_chapter(path)]
IN_ASSIGNMENTS = [
    printed for path in sorted(ROOT.glob("assignments/*.ipynb")) for printed in in_assignment(path)
]
# The last function of the solution, which so depends on the reader's own parts.
MY_SVM_ALONE = next(
    p.solution[p.solution.index("def my_svm") :] for p in IN_CHAPTERS if p.name == "my-svm"
)


def in_the_page(catalogue):
    """The page's arguments for the starter and the solution of each exercise, and the outcome."""
    names = {entry["name"] for entry in catalogue}
    for printed in (each for each in IN_CHAPTERS if each.name in names):
        starter = printed.starter + printed.call
        cell = {"name": printed.name, "starter": starter, "earlier": []}
        yield cell | {"code": starter}, "unfinished"
        yield cell | {"code": printed.starter + printed.solution + printed.call}, "right"
