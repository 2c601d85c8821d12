"""Find a student's written answers, wherever in the notebook they typed them."""

import re

from svm_lesson.course.notebook import WRITTEN_STUB, Cell, nbgrader_settings
from svm_lesson.course.pasted import Album
from svm_lesson.course.sources import Written

LONGEST_TEXT = 20_000
ELSEWHERE = "[Typed outside the answer cell:]"
_FENCE = "~" * 8
_QUESTION = re.compile(r"#+ (\d+)\. .* \((\d+) marks?\)$", re.MULTILINE)


class AnswerFinder:
    """Tells what a student typed from what was handed out."""

    def __init__(self, questions: dict[str, Written], handout: list[Cell]) -> None:
        self.prompts = {name: written.prompt.strip() for name, written in questions.items()}
        self.cells = {cell["source"].strip() for cell in handout} - {WRITTEN_STUB}
        self.lines = {line.strip() for text in self.cells for line in text.splitlines()} - {""}
        others = self.cells - set(self.prompts.values())
        self.headings = {text.partition("\n")[0] for text in others}
        self.numbered = {_number_and_marks(text) for text in others} - {None}

    def answers(self, cells: list[Cell], album: Album) -> dict[str, str]:
        """Each question's text. A blank one gets all the stray text, and the last what follows.

        Pasted pictures go into the album, so that their data does not count as text.
        """
        texts, stray, closing = self._sort(cells, album)
        for name, parts in texts.items():
            is_last = name == list(texts)[-1]
            if extra := stray + closing if not parts else closing * is_last:
                parts += [ELSEWHERE, *extra]
        return {name: _cut("\n\n".join(parts)) for name, parts in texts.items()}

    def _sort(
        self, cells: list[Cell], album: Album
    ) -> tuple[dict[str, list[str]], list[str], list[str]]:
        """The text under each question, and any other text before and after the last check."""
        under: dict[str, list[str]] = {name: [] for name in self.prompts}
        stray: list[str] = []
        closing: list[str] = []
        checks = [n for n, cell in enumerate(cells) if _is_code(cell, with_text="work.record(")]
        last_check = max(checks, default=-1)
        question, past_the_code = None, False
        for place, cell in enumerate(cells):
            text, label = cell["source"].strip(), nbgrader_settings(cell).get("grade_id")
            opened = [n for n, p in self.prompts.items() if label == n or text.startswith(p)]
            if opened or label or text in self.cells:
                question = opened[0] if opened else None
            past_the_code = place > last_check and (past_the_code or not _is_code(cell))
            if not (typed := self._own_words(cell)):
                continue
            if _is_code(cell):
                typed = f"{_FENCE}\n{typed}\n{_FENCE}"
            else:
                typed = album.take(typed, cell.get("attachments"))
            if question:
                under[question].append(typed)
            # A hand-out of another release may word a question differently, its heading too.
            elif _number_and_marks(text) in self.numbered:
                continue
            elif past_the_code:
                closing.append(typed)
            elif not _is_code(cell) and text.partition("\n")[0] not in self.headings:
                stray.append(typed)
        return under, stray, closing

    def _own_words(self, cell: Cell) -> str:
        if _is_code(cell, with_text="Homework(") or _is_code(cell, with_text="pip install"):
            return ""
        lines = cell["source"].replace(WRITTEN_STUB, "").splitlines()
        # The answer cell is kept whole, since an answer may quote its question.
        if nbgrader_settings(cell).get("grade_id") not in self.prompts:
            lines = [line for line in lines if line.strip() not in self.lines]
        return "\n".join(lines).strip()


def _is_code(cell: Cell, with_text: str = "") -> bool:
    return cell["cell_type"] == "code" and with_text in cell["source"]


def _number_and_marks(text: str) -> tuple[str, ...] | None:
    heading = _QUESTION.match(text)
    return heading.groups() if heading else None


def _cut(answer: str) -> str:
    if len(answer) > LONGEST_TEXT:
        return answer[:LONGEST_TEXT] + "\n\n[The rest is in the notebook.]"
    return answer
