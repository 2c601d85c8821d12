"""A cell's statements, and which of them a function needs."""

import ast
import dis
import linecache
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType


@dataclass(frozen=True)
class Statement:
    """A top-level statement, with the global names that it binds and those that it uses."""

    node: ast.stmt
    text: str
    code: CodeType
    binds: set[str]
    uses: set[str]


def statements(source: str, title: str) -> list[Statement]:
    """The statements of a cell, each compiled by itself, as in a notebook.

    Tracebacks call the cell `title`, and show its lines.
    """
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[title] = (len(source), None, lines, title)
    found = []
    for node in ast.parse(source, title).body:
        code = compile(ast.Module([node], []), title, "exec")
        decorators = [f"@{ast.unparse(each)}\n" for each in getattr(node, "decorator_list", [])]
        text = "".join(decorators) + str(ast.get_source_segment(source, node))
        binds = {i.argval for i in dis.get_instructions(code) if i.opname == "STORE_NAME"}
        found.append(Statement(node, text, code, binds, set(_globals_used(code))))
    return found


def needed_by(function: str, cell: list[Statement]) -> list[Statement]:
    """The statements that define the function and whatever it uses, without the trials of it."""
    variables = {name for each in cell if isinstance(each.node, ast.Assign) for name in each.binds}

    def is_needed(statement: Statement) -> bool:
        may_change = set() if function in statement.uses else statement.uses & variables
        imports_all = isinstance(statement.node, ast.ImportFrom) and not statement.binds
        return imports_all or bool((statement.binds | may_change) & names)

    names = {function}
    while True:
        needed = list(filter(is_needed, cell))
        if (used := {name for each in needed for name in each.uses}) <= names:
            return needed
        names |= used


def undefined(cell: list[Statement]) -> set[str]:
    """The names that the statements use and do not bind."""
    return {name for each in cell for name in each.uses} - bound(cell)


def bound(cell: list[Statement]) -> set[str]:
    return {name for each in cell for name in each.binds}


def _globals_used(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_used(instruction.argval)
