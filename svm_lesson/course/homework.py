"""What a student's notebook uses to get its problems and to record its answers."""

import html
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from svm_lesson.course.notebook import WRITTEN_STUB, Cell, nbgrader_settings, parse
from svm_lesson.course.outlines import OUTLINES, WRITTEN
from svm_lesson.course.questions import NOT_ANSWERED, Problems, Question, checksum
from svm_lesson.course.records import Record, as_stored, tidy
from svm_lesson.course.sections import Section
from svm_lesson.course.titles import Title, titles
from svm_lesson.exercises import assignments  # noqa: F401  (importing it registers its judges)
from svm_lesson.exercises.functions import call
from svm_lesson.exercises.judging import EXERCISES, Draw, Judge, Mistake
from svm_lesson.exercises.practice import is_blank, try_function

NO_ID = (
    "You have not given your id, so these are not your problems and they earn no marks. "
    "Type it between the quotes in the first code cell, then run all the cells again."
)


class Homework:
    """One student's copy of an assignment."""

    def __init__(self, name: str, course_code: str, student_id: str) -> None:
        self.name, self.course, self.student = name, tidy(course_code), tidy(student_id)
        self.questions: dict[str, Question] = {}
        self.records: dict[str, Record] = {}
        self.reading: dict[str, Section] = {}
        self._mistakes: dict[str, str] = {}

    def ask_value(self, name: str, draw: Draw | None = None, inputs_of: str | None = None) -> None:
        """Ask for one answer to one personal problem. Without `draw`, the book supplies it.

        `inputs_of` names an earlier question, whose problem this one carries on with.
        """
        self._ask(name, draw, wants_function=False, inputs_of=inputs_of)

    def ask_function(self, name: str, draw: Draw | None = None) -> None:
        """Ask for a function, to be tried on personal inputs. Without `draw`, it is the book's."""
        self._ask(name, draw, wants_function=True)

    def judge(self, name: str) -> Callable[[Judge], Judge]:
        """Register `judge(answer, *inputs)`, which raises a Mistake, for a question of your own."""

        def register(judge: Judge) -> Judge:
            self._question(name).judge = judge
            return judge

        return register

    def read_again(self, name: str, section: str, address: str = "") -> None:
        """Name what the feedback tells a student to read after a mistake, with a link if any."""
        if address and not address.startswith(("https://", "http://")):
            raise ValueError(f'The address "{address}" should start with https://.')
        self.reading[name] = Section(section, address)

    def given(self, name: str) -> tuple[Any, ...]:
        """Your inputs for this question. For a function, the first of those it is tried on."""
        self._warn_without_id()
        return self._problems(name)[0]

    def record(self, name: str, answer: Any) -> None:
        """Store the answer in this cell's output, and say whether it is right."""
        question, problems = self._question(name), self._problems(name)
        results, answers, error = [answer], [], ""
        try:
            if question.wants_function and not is_blank(answer):
                results = [call(answer, inputs) for inputs in problems]
            answers = [as_stored(result) for result in results]
            if question.is_the_books_function and not question.mistake(answers, "", problems):
                # Eight personal problems may miss a case. The book's own trials miss none.
                try_function(answer, EXERCISES[name])
        except Mistake as failure:
            error = str(failure)[:300]
        who = (self.name, self.course, self.student)
        record = Record(*who, name, answers, error, checksum(problems), time.time())
        self.records[name] = record
        mistake = self._mistakes[name] = question.mistake(answers, error, problems)
        # nbgrader withholds the marks of a cell that writes to standard error.
        if mistake:
            print(f"✗ {mistake}", file=sys.stderr, flush=True)
        if not self.student:
            print(NO_ID, file=sys.stderr, flush=True)
        verdict = "✓ Right. " if question.judge and not mistake else ""
        text = f'{verdict}Recorded for "{self.student}". Save the notebook to keep it.'
        if not self.student:
            text = f"{verdict}Recorded without an id."
        _show(text, record.to_html(html.escape(text)))

    def review(self) -> None:
        """List what has been recorded since the first cell last ran, and what is left to do."""
        self._warn_without_id()
        cells = _saved_cells()
        titled = self._titles(cells)
        for name, question in self.questions.items():
            if name not in self._mistakes:
                state = "not recorded since the first cell last ran: run all the cells"
            elif self._mistakes[name]:
                state = f"✗ {self._mistakes[name]}"
            else:
                state = "✓ right" if question.judge else "recorded"
            print(titled[name], state.replace("\n", "\n      "), sep="\n    ")
        print(f"\n{self._next_step(titled, cells)}")

    def _titles(self, cells: list[Cell]) -> dict[str, Title]:
        """From the saved notebook, or else from the book's outline, or else the names."""
        known = {name: Title("", name) for name in self.questions}
        outline = OUTLINES.get(self.name, {})
        if list(outline) == [*self.questions, WRITTEN]:
            known = {n: Title(str(i), outline[n].title) for i, n in enumerate(outline, 1)}
        return known | titles(cells)

    def _next_step(self, titled: dict[str, Title], cells: list[Cell]) -> str:
        if not self.student:
            return "Type your id into the first code cell, and run all the cells again."
        blank = [n for n in self.questions if self._mistakes.get(n, NOT_ANSWERED) == NOT_ANSWERED]
        listed = ", ".join(titled[name].short for name in blank)
        steps = [f"Still to answer: {listed}."] if blank else []
        if not cells:
            steps.append(
                "This cell cannot see written answers. Check that no cell still says "
                f"{WRITTEN_STUB}, and save the notebook."
            )
        elif not _written_answers_are_in(cells):
            steps.append(
                "In the saved notebook, a written answer is still blank. Type it in place of "
                f"{WRITTEN_STUB}, save, and run this cell again."
            )
        return "\n".join(steps) or "Now save the notebook, and hand in the .ipynb file."

    def _ask(
        self, name: str, draw: Draw | None, wants_function: bool, inputs_of: str | None = None
    ) -> None:
        judge, seed = None, name
        if draw is None and name in EXERCISES:
            draw, judge = EXERCISES[name].draw, EXERCISES[name].judge
        if inputs_of:
            draw, seed = self._question(inputs_of).draw, self._question(inputs_of).inputs_of
        if draw is None:
            raise ValueError(f'The book draws no inputs for "{name}". Pass your own `draw`.')
        self.questions[name] = Question(name, draw, judge, wants_function, seed)

    def _question(self, name: str) -> Question:
        if name not in self.questions:
            raise ValueError(f'There is no question "{name}", only {", ".join(self.questions)}.')
        return self.questions[name]

    def _problems(self, name: str) -> Problems:
        return self._question(name).problems(self.name, self.course, self.student)

    def _warn_without_id(self) -> None:
        if not self.student:
            _show(NO_ID, f'<strong style="color:#d32f2f">{NO_ID}</strong>')


def _saved_cells() -> list[Cell]:
    """Empty if the notebook's file cannot be found: only Jupyter tells a kernel where it is."""
    try:
        return parse(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
    except (KeyError, OSError, ValueError):
        return []


def _written_answers_are_in(cells: list[Cell]) -> bool:
    for cell in cells:
        text = cell["source"].strip()
        emptied = not text and nbgrader_settings(cell).get("solution")
        if cell["cell_type"] == "markdown" and (emptied or text == WRITTEN_STUB):
            return False
    return True


def _show(text: str, markup: str) -> None:
    # Imported here because the grader builds a Homework too, and has no use for IPython.
    from IPython.display import display

    display({"text/plain": text, "text/html": markup}, raw=True)
