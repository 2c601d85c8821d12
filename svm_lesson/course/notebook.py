"""A notebook as plain JSON.

The grader does without nbformat, which refuses a student's notebook over a duplicated cell id, and
can take longer to import than a class takes to grade.
"""

import json
import re
from typing import Any, TypeAlias

Notebook: TypeAlias = dict[str, Any]
Cell: TypeAlias = dict[str, Any]

WRITTEN_STUB = "YOUR ANSWER HERE"
RECORD_CALL = re.compile(r"""\.record\(\s*["'](.+?)["']""")


def parse(content: bytes) -> Notebook:
    """The notebook, with each cell's source as one string."""
    notebook = json.loads(content)
    for part in [notebook, *notebook["cells"]]:
        part.setdefault("metadata", {})
    for cell in notebook["cells"]:
        cell["source"] = joined(cell["source"])
    return notebook


def joined(lines: str | list[str]) -> str:
    return "".join(lines).replace("\r\n", "\n")


def code_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def nbgrader_settings(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def region(name: str) -> re.Pattern[str]:
    """The lines from BEGIN name to END name. Group 1 is their indentation, group 2 the inside."""
    lines = rf"^([ \t]*)[^\n]*BEGIN {name}[^\n]*\n(.*?)^[^\n]*END {name}[^\n]*\n?"
    return re.compile(lines, re.MULTILINE | re.DOTALL)
