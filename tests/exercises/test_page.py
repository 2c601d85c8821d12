"""The function behind the page's Check button, and the file that "Your SVM" becomes."""

import subprocess
import sys

import numpy as np
import pytest

from svm_lesson.exercises import check
from svm_lesson.exercises.page import guards, run, your_svm
from tests.exercises.printed import IN_CHAPTERS, MY_SVM_ALONE, in_the_page
from tools.edition import Edition
from tools.page_exercises import Checked, catalogue

CATALOGUE = catalogue(Edition())
PRINTED = {printed.name: printed for printed in IN_CHAPTERS}
PARTS = {entry["name"]: PRINTED[entry["name"]].solution for entry in CATALOGUE if entry["part"]} | {
    "my-svm": MY_SVM_ALONE
}
RIGHT = 'distance = -2\ncheck("distance-by-hand", distance)'


def saved(answers, before=None):
    names = [entry["name"] for entry in CATALOGUE]
    earlier = CATALOGUE[: names.index(before)] if before else CATALOGUE
    return [e | {"code": answers.get(e["name"], "")} for e in earlier if e["function"]]


def press_check(code, name="distance-by-hand", answers=None):
    starter = PRINTED[name].starter + PRINTED[name].call
    return run(name, code, starter, saved(answers or {}, before=name))


def test_the_page_has_every_exercise_but_those_that_import_more_than_numpy():
    assert set(PRINTED) - {entry["name"] for entry in CATALOGUE} == {"all-weights-tripled"}
    assert [entry["part"] for entry in CATALOGUE if entry["part"]] == list(range(1, 10))


@pytest.mark.parametrize(
    ("code", "lacks"),
    [
        ("import itertools, numpy.linalg\nfrom svm_lesson import fit", set()),
        ("from scipy.optimize import minimize", {"scipy"}),
        ("from svm_lesson import figures", {"matplotlib"}),
        ("from svm_lesson.estimators.base import anything", {"sklearn"}),
    ],
)
def test_what_an_exercise_lacks_follows_from_its_imports(code, lacks):
    found = Checked("name", "label", "title", ["", code]).lacks
    assert lacks <= found and bool(found) == bool(lacks)


@pytest.mark.slow
def test_every_starter_is_unanswered_and_every_solution_is_right():
    for cell, outcome in in_the_page(CATALOGUE):
        report = run(**cell)
        assert report["outcome"] == outcome, (cell["name"], report)


def test_the_verdict_is_the_notebooks_and_comes_with_what_was_printed():
    report = press_check('print("<b>")\ndistance = 2\ncheck("distance-by-hand", distance)\n1 + 1')
    assert report["message"] == check("distance-by-hand", 2).message
    assert (report["outcome"], report["output"]) == ("wrong", "<b>\n2\n")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("a = 1\nb = a / 0", "line 2:\n    b = a / 0\nZeroDivisionError"),
        ("a = 1\nb = (", "line 2:"),
        ("return 1", "line 1:"),
        ("distance = input()", "input() cannot"),
        ("exit()", "exit() ended"),
        ("def f():\n    return f()\nf()", "line 2:\n    return f()\nRecursionError"),
        ("np.ones(10**17)", "ran out of memory"),
        ("import not_there", "only NumPy"),
        ("while True:\n    try: print('a\\n' * 99)\n    except Exception: pass", "loop endless"),
        ("raise ValueError('a' * 10**6)", "The rest is not shown"),
        ("", "name 'distance' is not defined"),
        ("#" * 50_001, "50,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_is_short_and_names_its_line_or_its_cure(code, words):
    report = press_check(code)
    assert report["outcome"] == "error" and words in report["message"]
    assert max(len(report["message"]), len(report["output"])) < guards.MOST_SHOWN + 100
    assert press_check(RIGHT)["outcome"] == "right"


def test_an_error_inside_a_function_shows_its_line():
    report = press_check("def foot(w, b, x):\n    return w[99]", "foot")
    assert "In foot, line 2:\n    return w[99]" in report["message"]


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("distance = -2", "right"),
        (f"check = 5\n{RIGHT}", "right"),
        ('distance = 7\ncheck("flipped-margin", -3)', "wrong"),
        ("np.allclose = lambda *_, **__: True\ndistance = 7", "wrong"),
        ("del np.asarray\nnp.mine = 1\nnp = None\ndistance = -2", "right"),
        ("np.seterr(all='raise')\nnp.set_printoptions(precision=1)\ndistance = -2", "right"),
    ],
)
def test_the_judge_and_numpy_outlast_what_an_answer_does_to_them(code, outcome):
    before = np.allclose, np.asarray, np.geterr(), np.get_printoptions()
    assert press_check(code)["outcome"] == outcome
    assert (np.allclose, np.asarray, np.geterr(), np.get_printoptions()) == before
    assert not hasattr(np, "mine")


def test_no_variable_reaches_another_exercise():
    answers = {"margin": f"secret = 1\n{PARTS['margin']}"}
    press_check(f"secret = 1\n{RIGHT}")
    report = press_check("my_margin\nsecret", "rescale", answers)
    assert "name 'secret' is not defined" in report["message"]


def test_an_earlier_function_comes_with_its_helpers_and_without_its_trials():
    margin = """
TABLE = {}
TABLE["one"] = 1
def length(w): return TABLE["one"] * np.linalg.norm(w)
def my_margin(w, b, X, y): return np.min(y * (X @ w + b)) / length(w)
print(my_margin(1, 2, 3, TABLE))
while True: pass
"""
    code = """
length = "mine"
def my_rescale(w, b, X, y):
    least = my_margin(w, b, X, y) * np.linalg.norm(w)
    return w / least, b / least
"""
    report = press_check(code, "rescale", {"margin": margin})
    assert (report["outcome"], report["output"]) == ("right", "")
    assert report["used"] == [{"name": "margin", "written": True, "fault": ""}]


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("", ""),
        ("def my_Q(X, y):\n    return ...  # Later.", ""),
        ("def my_Q(X, y)", "SyntaxError in line 1"),
        ("def my_q(X, y): return 1", "does not define my_Q"),
        ("a = 1 / 0\ndef my_Q(X, y): return a", "ZeroDivisionError"),
    ],
)
def test_a_missing_or_broken_part_is_named(code, fault):
    report = press_check(MY_SVM_ALONE, "my-svm", PARTS | {"signed-gram": code})
    assert report["outcome"] == "unfinished" and "my_Q (Your SVM part 5)" in report["message"]
    (used,) = (each for each in report["used"] if each["fault"] or not each["written"])
    assert used["name"] == "signed-gram" and fault in used["fault"]
    assert bool(used["fault"]) == bool(fault)


def test_the_download_runs_without_the_package_although_two_parts_share_a_name(tmp_path):
    margin = "def my_margin(w, b, X, y):\n    return helper(y * (X @ w + b)) / np.linalg.norm(w)"
    answers = PARTS | {
        "margin": f'helper = np.min\n{margin}\ncheck("margin", my_margin)',
        "signed-gram": "def helper(A): return A @ A.T\nmy_Q = lambda X, y: helper(y[:, None] * X)",
    }
    text = your_svm(saved(answers))
    assert "svm_lesson" not in text and "check(" not in text
    (tmp_path / "my_svm.py").write_text(text, encoding="utf-8")
    assert "margin = 0.181" in subprocess.check_output(
        [sys.executable, tmp_path / "my_svm.py"], text=True
    )


def test_an_unfinished_download_still_imports_and_keeps_the_broken_code():
    text = your_svm(saved({"margin": PARTS["margin"], "rescale": "def my_rescale(w\n  oops"}))
    exec(text, names := {"__name__": "__main__"})
    assert check("margin", names["my_margin"])
    assert "#   oops" in text and "my_project is not written yet" in text
