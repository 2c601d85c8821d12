"""Run a class's cells, and put what they show and the values of `{{ ... }}` into its text."""

import ast
import io
import re
import traceback
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from svm_lesson.display import Markdown
from svm_lesson.figures.style import Picture
from svm_lesson.labs.player import MovingFigure
from svm_lesson.labs.scene import written
from tools.slides.figures import figure_html
from tools.slides.markup import FIGURE
from tools.slides.source import Deck, Passage, fault

CELL = r"^```\{code-cell\}[^\n]*\n(?P<shown>:tags: \[show-input\]\n)?(?P<code>(?s:.*?))^```$"
VALUE = r"\{\{ (?P<value>.+?)(?::(?P<format>[+,]?\.?\d*[defg%]))? \}\}"
CELL_OR_VALUE = re.compile(f"{CELL}|{VALUE}", re.MULTILINE)


def run(deck: Deck) -> list[tuple[str, str]]:
    """The text and the figure of each of the deck's passages, which share one namespace."""
    names: dict[str, Any] = {"__name__": "__main__"}
    places = {id(slide.body): False for slide in deck.slides}
    places |= {id(part): True for each in deck.questions for part in (each.body, each.private)}
    return [_run(passage, deck, names, places.get(id(passage))) for passage in deck.passages()]


def _run(
    passage: Passage, deck: Deck, names: dict[str, Any], on_paper: bool | None
) -> tuple[str, str]:
    """`on_paper` is None for a passage that has no place for a figure."""
    file = f"{deck.page.name}.md"
    figures: list[Picture | MovingFigure] = []

    def replace(found: re.Match[str]) -> str:
        line = passage.line_at(found.start("value" if found["value"] else "code"))
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):
                result = _evaluate(found["value"] or found["code"], file, line, names)
            if found["value"]:
                return shown(result, found["format"])
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == file]
            lines += [error.lineno] if isinstance(error, SyntaxError) else []
            line = (lines[-1] if lines else None) or line
            code = deck.page.text.split("\n")[line - 1].strip()
            raise fault(deck.page, line, f"{error!r}\n    {code}") from error
        parts = [f"```python\n{found['code'].strip()}\n```"] if found["shown"] else []
        parts += [f"```text\n{printed.getvalue()}```"] if printed.getvalue() else []
        if isinstance(result, Picture | MovingFigure):
            if figures or on_paper is None or (on_paper and isinstance(result, MovingFigure)):
                rule = "A slide has one figure, and a question or its answer one still picture."
                raise fault(deck.page, line, f"There is no place for this figure. {rule}")
            figures.append(result)
            parts.append(FIGURE)
        elif isinstance(result, Markdown):
            parts.append(result)
        return "\n" + "\n\n".join(parts) + "\n"

    text = CELL_OR_VALUE.sub(replace, passage.text)
    has_words = bool(text.replace(FIGURE, "").strip())
    return text, "".join(figure_html(each, has_words, bool(on_paper)) for each in figures)


def _evaluate(code: str, file: str, line: int, names: dict[str, Any]) -> Any:
    """Run code that starts on this line of the file, and return its last expression, if any."""
    module = ast.parse("\n" * (line - 1) + code, file)
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, file, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), names)
    return None


def shown(value: Any, spec: str | None) -> str:
    """A value for words or a formula: a vector in brackets, a number to four decimals at most."""
    if isinstance(value, str):
        return value
    if np.ndim(value):
        return f"({', '.join(shown(entry, spec) for entry in value)})"
    if not spec:
        return written(f"{value:z.4f}".rstrip("0").removesuffix("."))
    text = format(value, spec)
    return written(re.sub(r"^-(?=[0.]+%?$)", "", text))
