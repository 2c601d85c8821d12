"""Run an answer cell as a notebook would after a restart, and report what happened."""

import ast
import traceback
from collections.abc import Callable
from typing import Any, Literal, TypedDict

import numpy as np

from svm_lesson.exercises.page.cells import Statement, statements, undefined
from svm_lesson.exercises.page.earlier import Saved, gather
from svm_lesson.exercises.page.guards import EndlessOutput, Output, isolated, no_input, shortened
from svm_lesson.exercises.practice import Verdict, check

TITLE = "Your answer"
MOST_CHARACTERS = 50_000
MOST_FRAMES = 6

Outcome = Literal["right", "wrong", "unfinished", "error"]


class Used(TypedDict):
    """An earlier exercise whose function the cell calls. `fault` is why that could not be run."""

    name: str
    written: bool
    fault: str


class Report(TypedDict):
    """`message` is the verdict of `check`, or the error that came before it."""

    outcome: Outcome
    message: str
    output: str
    used: list[Used]


def run(name: str, code: str, starter: str, earlier: list[Saved]) -> Report:
    """Run `code`, which the reader made of the cell `starter`, and judge it as exercise `name`.

    It starts with `np`, `check`, and whichever functions of the `earlier` answers it calls.
    """
    output, names = Output(), _new_names()
    used: list[Used] = []
    outcome: Outcome
    try:
        if len(code) > MOST_CHARACTERS:
            raise ValueError(f"An answer may have {MOST_CHARACTERS:,} characters. Shorten it.")
        with isolated(output) as put_back:
            cell = statements(code, TITLE)
            used = _supply(undefined(cell), earlier, names)
            if not any(_is_check(statement, name) for statement in cell):
                cell += statements(starter, "The check")[-1:]
            verdict = _run_cell(cell, name, names, put_back)
        wrong = verdict.message.startswith("✗")
        outcome, message = "right" if verdict else "wrong" if wrong else "unfinished", str(verdict)
    except BaseException as error:  # exit() too
        names.clear()  # It may hold all the memory.
        outcome, message = "error", _describe(error)
    names.clear()
    return Report(
        outcome=outcome, message=shortened(message), output=shortened(output.text), used=used
    )


def _new_names() -> dict[str, Any]:
    return {"__name__": "__main__", "np": np, "check": check, "input": no_input}


def _supply(wanted: set[str], earlier: list[Saved], names: dict[str, Any]) -> list[Used]:
    """Add the wanted functions to `names`. Each keeps its own variables and helpers."""
    functions: dict[str, Any] = {}
    used = []
    for answer in gather(wanted, earlier):
        own, function, fault = _new_names() | functions, answer.saved["function"], answer.fault
        try:
            for statement in answer.cell:
                exec(statement.code, own)
            if answer.cell:
                functions[function] = own[function]
        except Exception as error:
            fault = shortened(f"{type(error).__name__}: {error}")
        used.append(Used(name=answer.saved["name"], written=bool(answer.cell), fault=fault))
    names.update({name: functions[name] for name in wanted & functions.keys()})
    return used


def _is_check(statement: Statement, name: str) -> bool:
    match statement.node:
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(checked), _], [])):
            return checked == name
    return False


def _run_cell(
    cell: list[Statement], name: str, names: dict[str, Any], put_back: Callable[[], None]
) -> Verdict:
    """The verdict of the cell's last check, by the real `check` whatever that name now means."""

    def value(expression: ast.expr, statement: Statement) -> Any:
        return eval(compile(ast.Expression(expression), statement.code.co_filename, "eval"), names)

    for statement in cell:
        match statement.node:
            case ast.Expr(ast.Call(args=[_, expression])) if _is_check(statement, name):
                answer = value(expression, statement)
                put_back()
                verdict = check(name, answer)
            case ast.Expr(expression) if statement is _last_of_the_readers(cell):
                if (shown := value(expression, statement)) is not None:
                    print(repr(shown))
            case _:
                exec(statement.code, names)
    return verdict


def _last_of_the_readers(cell: list[Statement]) -> Statement:
    return [statement for statement in cell if statement.code.co_filename == TITLE][-1]


def _describe(error: BaseException) -> str:
    """The error, after the last few lines of the reader's own code that led to it."""
    if isinstance(error, SyntaxError) and error.filename == TITLE:
        _, *rest = traceback.format_exception_only(error)
        return f"{TITLE}, line {error.lineno}:\n{''.join(rest)}".rstrip()
    traceback.clear_frames(error.__traceback__)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        f"{frame.filename}, line {frame.lineno}:\n    {frame.line}\n"
        for frame in frames
        if frame.filename.startswith((TITLE, "Exercise "))
    ]
    if isinstance(error, SystemExit):
        words = "exit() ended the code before it was checked. Take it out."
    elif isinstance(error, MemoryError):
        words = "MemoryError: Python ran out of memory. Is an array huge, or a list ever growing?"
    elif isinstance(error, EndlessOutput):
        words = str(error)
    elif isinstance(error, ModuleNotFoundError):
        words = f"{error}. The page's Python has only NumPy. For more, open the chapter's notebook."
    else:
        words = "".join(traceback.format_exception_only(error)).rstrip()
    return "".join([*dict.fromkeys(lines[-MOST_FRAMES:]), words])
