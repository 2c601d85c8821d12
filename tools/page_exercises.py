"""Which exercises can be answered in the page, and what the page must know of each."""

import ast
import json
import re
import sys
from dataclasses import dataclass
from functools import cache

from nbformat import NotebookNode, v4

from tools.edition import Edition, Page
from tools.markup import BOX, box_label
from tools.page_python import FOLDER, NEVER_RUN
from tools.paths import ROOT

CHECK = re.compile(r'^check\(\s*"(?P<name>[\w-]+)",\s*(?P<answer>\w*)', re.MULTILINE)
FENCED_PYTHON = re.compile(r"^```(?:python|\{code-cell\}.*)\n((?s:.*?))^```$", re.MULTILINE)
KNOWN_AS = {"sklearn": "scikit-learn", "scipy": "SciPy"}


@dataclass(frozen=True)
class Checked:
    """An exercise with an answer cell. `code` is that cell, and then the blocks of its solution."""

    name: str
    label: str
    title: str
    code: list[str]

    @property
    def lacks(self) -> set[str]:
        """What it imports, directly or through our package, that the page's Python has not."""
        return _lacking(set().union(*map(_imports, self.code)))

    @property
    def function(self) -> str:
        """The name of the function that it asks for, if it asks for one."""
        answer = next(CHECK.finditer(self.code[0]))["answer"]
        return answer if f"def {answer}(" in self.code[0] else ""


def checked(page: Page) -> list[Checked]:
    """The exercises of a page that have an answer cell."""
    boxes = [box for box in BOX.finditer(page.text) if box["kind"] == "exercise"]
    found = []
    for box, end in zip(boxes, [*(box.start() for box in boxes[1:]), None], strict=False):
        code = FENCED_PYTHON.findall(page.text[box.end() : end])
        if code and (call := CHECK.search(code[0])):
            found.append(Checked(call["name"], box_label(box), box["title"], code))
    return found


def mark_answer_cells(notebook: NotebookNode, page: Page) -> None:
    """Tag each answer cell for web/exercises.js, or else follow it with a link to the notebook."""
    exercises = {exercise.name: exercise for exercise in checked(page)}
    for cell in list(notebook.cells):
        call = CHECK.search(cell.source) if cell.cell_type == "code" else None
        if not call or call["name"] not in exercises:
            continue
        if lacks := exercises[call["name"]].lacks:
            needs = " and ".join(sorted(KNOWN_AS.get(name, name) for name in lacks))
            address = f"{'../' * page.name.count('/')}lite/lab/index.html?path={page.stem}.ipynb"
            link = f'<a href="{address}" target="_blank" rel="noopener">the chapter’s notebook</a>'
            note = v4.new_markdown_cell(f"This exercise needs {needs}, so answer it in {link}.")
            notebook.cells.insert(notebook.cells.index(cell) + 1, note)
        else:
            cell.metadata.setdefault("tags", []).extend(["answer", f"answer-{call['name']}"])


def catalogue(edition: Edition) -> list[dict[str, str | int | None]]:
    """The exercises that are answered in the page, in the order of the book."""
    return [
        {
            "name": exercise.name,
            "page": f"{page.name}.html",
            "label": exercise.label,
            "number": page.exercises[exercise.label],
            "function": exercise.function,
            "part": next(map(int, re.findall(r"Your SVM part (\d+)", exercise.title)), None),
        }
        for page in edition.pages
        for exercise in checked(page)
        if not exercise.lacks
    ]


def write_catalogue(edition: Edition) -> None:
    path = edition.html / FOLDER / "exercises.json"
    path.write_text(json.dumps(catalogue(edition)), encoding="utf-8")


def _imports(code: str) -> set[str]:
    """The modules that running the code imports, and the names in them, which may be modules."""
    found = set()
    for node in ast.parse(code).body:
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.rsplit(".", up)[0] for name in found for up in range(name.count(".") + 1)}


@cache
def _imports_of(module: str) -> set[str]:
    stem = ROOT / module.replace(".", "/")
    files = [path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.exists()]
    return _imports(files[0].read_text(encoding="utf-8")) if files else set()


def _lacking(modules: set[str]) -> set[str]:
    waiting, seen = set(modules), set()
    while waiting:
        seen.add(module := waiting.pop())
        if module.startswith("svm_lesson"):
            waiting |= _imports_of(module) - seen
    tops = {module.partition(".")[0] for module in seen}
    others = tops - sys.stdlib_module_names - {"numpy", "svm_lesson"}
    return others or {name for name in seen if NEVER_RUN.search(f"{name.replace('.', '/')}/")}
