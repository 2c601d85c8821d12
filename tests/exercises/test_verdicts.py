"""What `check` says when an answer is unfinished, or its function fails."""

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from svm_lesson.exercises import check


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("dual-by-hand", [0.4, ...]),
        ("dual-by-hand", np.array([0.4, ...])),
        ("crossing-weights", [0.75, ...]),
        ("primal-by-hand", ([0.4, 0.8], ...)),
        ("primal-by-hand", ([0.4, ...], -2.2)),
        ("narrow-tube", (0.8, ...)),
        ("rescale", lambda w, b, X, y: (w, ...)),
    ],
)
def test_an_answer_with_a_blank_in_it_is_not_finished(name, answer):
    verdict = check(name, answer)
    assert not verdict and verdict.message.startswith("Not finished yet")


def test_a_function_that_is_blank_for_one_case_is_not_finished():
    def margin(w, b, X, y):
        smallest = min(y * (X @ w + b)) / np.linalg.norm(w)
        return smallest if smallest < 0 else ...

    message = check("margin", margin).message
    assert message == "Tried on a line that separates the points: Not answered yet."


def in_a_notebook(*cells):
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    shell.user_ns.update(np=np, check=check)
    return [shell.run_cell(cell).result for cell in cells][-1].message


def test_an_error_is_shown_with_its_line_in_the_cell():
    cell = "def f(w, b, X, y):\n    n = len(y)\n    return X[n]\n\ncheck('margin', f)"
    first, *rest = in_a_notebook(cell).splitlines()
    assert first.startswith("✗ Your function raised IndexError: index 8")
    assert rest == ["In f, line 3:", "    return X[n]"]


def test_an_error_in_a_library_is_shown_at_the_learners_own_line():
    helper = "def length(w):\n    return np.linalg.inv(w)"
    message = in_a_notebook(helper, "check('margin', lambda w, b, X, y: length(w))")
    assert message.endswith("In length, line 2:\n    return np.linalg.inv(w)")


def test_a_function_with_too_few_parameters_has_no_line_to_show():
    message = check("margin", lambda w: 0).message
    assert "takes 1 positional argument but 4 were given" in message and "\n" not in message


def test_an_unknown_name_comes_with_its_cures():
    assert "import the name" in in_a_notebook("check('margin', lambda *_: norm(1))")


@pytest.mark.parametrize("answer", [[0.4, "a"], [[0.4], [0.4, 0.4]]])
def test_a_faulty_list_is_not_refused_for_being_a_list(answer):
    assert "Some entry is not a number" in check("dual-by-hand", answer).message
