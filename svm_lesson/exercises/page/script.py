"""Join the reader's parts of "Your SVM" into one file of Python."""

from textwrap import indent

from svm_lesson.exercises.page.cells import bound, undefined
from svm_lesson.exercises.page.earlier import Answer, Saved, gather

HEAD = '''\
"""My support vector machine, from the exercises of "Support Vector Machines, Step by Step"."""

import numpy as np'''
TRIAL = """\
def try_my_svm():
    X = np.random.RandomState(614).randn(30, 2)  # The book's 30 points
    y = np.where(X[:, 1] > X[:, 0], 1.0, -1.0)
    alpha, w, b = my_svm(X, y)
    print("w =", w, " b =", b)
    print("margin =", np.min(y * (X @ w + b)) / np.linalg.norm(w))


if __name__ == "__main__":
    try_my_svm()"""


def your_svm(saved: list[Saved]) -> str:
    """The text of a module with every part that is written, and what those parts call.

    Once it has `my_svm` and all that this calls, running it fits the book's 30 points.
    """
    answers = gather({each["function"] for each in saved if each["part"]}, saved)
    sections = [_section(answer, answers) for answer in answers]
    whole = gather({"my_svm"}, saved)
    if whole and all(answer.cell for answer in whole):
        sections.append(TRIAL)
    return "\n\n\n".join([HEAD, *sections]) + "\n"


def _section(answer: Answer, answers: list[Answer]) -> str:
    saved, function = answer.saved, answer.saved["function"]
    title = f"# Exercise {saved['number']}" + (f", part {saved['part']}" if saved["part"] else "")
    if answer.fault:
        kept = indent(saved["code"], "# ", lambda _: True)
        return f"{title}: {function} is left out. {answer.fault}\n{kept}"
    if not answer.cell:
        return f"{title}: {function} is not written yet."
    code = "\n\n".join(statement.text for statement in answer.cell)
    if any(_clashes(answer, other) for other in answers if other is not answer):
        title += ". It is inside a function, since another part has one of its names too."
        body = indent(f"{code}\n\nreturn {function}", "    ")
        code = f"def make_{function}():\n{body}\n\n\n{function} = make_{function}()"
    return f"{title}\n{code}"


def _clashes(answer: Answer, other: Answer) -> bool:
    """Whether the name of a helper or a variable of `answer` means something else in `other`."""

    def meaning(name: str, within: Answer) -> list[str]:
        texts = [statement.text for statement in within.cell if name in statement.binds]
        return [text for text in texts if text != "import numpy as np"]

    own = bound(answer.cell) - {answer.saved["function"]}
    shared = own & (bound(other.cell) | undefined(other.cell))
    return any(meaning(name, answer) != meaning(name, other) for name in shared)
