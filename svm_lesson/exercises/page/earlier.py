"""The reader's answers to earlier exercises, whose functions a later answer may call."""

import ast
from dataclasses import dataclass, field
from typing import TypedDict

from svm_lesson.exercises.page.cells import Statement, bound, needed_by, statements, undefined


class Saved(TypedDict):
    """An exercise that asks for a function, and the reader's cell, which is "" if untouched."""

    name: str
    number: str
    function: str
    part: int | None
    code: str


@dataclass
class Answer:
    """The statements that make a saved function. It has none if it is unwritten, or has a fault."""

    saved: Saved
    cell: list[Statement] = field(default_factory=list)
    fault: str = ""


def gather(wanted: set[str], saved: list[Saved]) -> list[Answer]:
    """The answers with these functions, and the still earlier ones that they call, in order."""
    wanted, answers = set(wanted), []
    for each in reversed(saved):
        if each["function"] in wanted:
            answers.append(_read(each))
            wanted = wanted - {each["function"]} | undefined(answers[-1].cell)
    return answers[::-1]


def _read(saved: Saved) -> Answer:
    function = saved["function"]
    try:
        cell = needed_by(function, statements(saved["code"], f"Exercise {saved['number']}"))
    except SyntaxError as error:
        return Answer(saved, fault=f"SyntaxError in line {error.lineno}: {error.msg}")
    if saved["code"].strip() and function not in bound(cell):
        return Answer(saved, fault=f"The cell does not define {function}.")
    return Answer(saved, [] if cell and _is_blank(cell[-1].node) else cell)


def _is_blank(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and ast.unparse(node.body[-1]) == "return ..."
