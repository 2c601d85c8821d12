"""Imports run one way, and the mathematics needs NumPy alone."""

import ast
import re
import subprocess
import sys

import pytest

from tools.paths import ROOT

PACKAGE = ROOT / "svm_lesson"
MODULES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})

# A part may import from its own layer and from those above it in this list.
LAYERS = [
    {"arrays", "datasets", "display", "extras", "palette"},
    {"geometry", "kernels", "primal", "dual", "optimality", "bias", "hulls", "hull_shapes"}
    | {"problem", "kernel_methods", "bounds", "text", "approximation"},
    {"solvers"},
    {"_engine"},
    {"model"},
    {"estimators", "figures", "labs", "exercises", "tables"},
    {"course"},
]
MODEL_LAYER = LAYERS.index({"model"})


def layer(part):
    return next(number for number, parts in enumerate(LAYERS) if part in parts)


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "write the import in full"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_imports_run_one_way(path):
    own = layer(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    for top, *rest in imported(path):
        if top == "svm_lesson":
            is_module = rest and any(rest[0] in parts for parts in LAYERS)
            assert (layer(rest[0]) if is_module else MODEL_LAYER) <= own, rest
        elif own <= MODEL_LAYER:
            assert top in sys.stdlib_module_names | {"numpy", "scipy", "tqdm", "threadpoolctl"}


def test_nothing_that_a_reader_sees_uses_the_engine():
    shown = [
        *(
            path
            for part in ("figures", "labs", "exercises")
            for path in (PACKAGE / part).rglob("*.py")
        ),
        *(ROOT / "book").rglob("*.md"),
        *(ROOT / "assignments").glob("*.ipynb"),
        *(PACKAGE / "course" / "exam").rglob("*.py"),
    ]
    assert [path for path in shown if re.search(r"\b_engine\b", path.read_text("utf-8"))] == []


def test_importing_the_package_loads_numpy_and_nothing_else():
    script = (
        "import sys; before = set(sys.modules); import svm_lesson;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    others = {name for name in loaded if not name.startswith("_")} - sys.stdlib_module_names
    assert others == {"numpy", "svm_lesson"}
