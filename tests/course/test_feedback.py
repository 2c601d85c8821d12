"""What the feedback, the written answers and the summary say."""

import base64
import io
import json
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svm_lesson.course.marking import mark
from svm_lesson.course.pasted import LARGEST_KEPT, MOST_PICTURES, Album
from svm_lesson.course.records import Record, tidy
from svm_lesson.course.rubric_numbers import questions_behind, rubric_numbers
from svm_lesson.course.submissions import Submission
from svm_lesson.course.values import readable
from tests.course.classroom import (
    COURSE,
    NAME,
    Classroom,
    cell_named,
    code_cells,
    done,
    guides_quiz,
    handout,
    load,
    read_csv,
    run,
)

FORMAT_2 = Path(__file__).with_name("format_2")
RBF_RIGHT_ONCE = """
calls = []
def rbf(A, B, gamma):
    calls.append(gamma)
    return np.exp(-gamma * ((A[:, None] - B) ** 2).sum(axis=2)) + (len(calls) > 1)
"""


def encoded(image, kind="PNG"):
    image.save(file := io.BytesIO(), kind)
    return base64.b64encode(file.getvalue()).decode()


def parsed(room, page):
    return BeautifulSoup(room.page(page), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def given(name, question, student):
    return load(name).questions[question].problems(name, tidy(COURSE), student)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"))
    slips = {"score_without_w": "score = 1234.5", "rbf_table": RBF_RIGHT_ONCE}
    ann = done("ann", written=r"Ann has $\alpha = C$. ![my plot](attachment:p.png)", **slips)
    picture = {"p.png": {"image/png": encoded(Image.new("RGB", (4, 4)))}}
    cell_named(ann, "written").attachments = picture
    bob = done("bob", written="Bob's words.", score_without_w="score = 4321.5")
    room.grade({"a.ipynb": ann, "b.ipynb": bob})
    room.type_in({"ann": {"written": "3"}})
    room.late({"c.ipynb": done("cat")})
    return room


def test_a_page_has_the_title_the_numbers_the_answer_the_mistake_and_the_section(graded):
    text = words(parsed(graded, "feedback/ann.html").select("section")[2])
    ((alpha, b, _, _, x),) = given(NAME, "score-without-w", "ann")
    assert text.startswith("3. By hand: a decision value without w 0 / 2 ✗ Add up")
    assert "Read again: Section 8.3, “Where did w go?”" in text
    assert f"alpha = {alpha.tolist()} b = {b} X =" in text
    assert text.endswith(f"x = {x.tolist()} You answered score = 1234.5")


def test_a_function_is_shown_on_the_first_inputs_that_it_got_wrong(graded):
    section = parsed(graded, "feedback/ann.html").select("section")[3]
    A, _, gamma = given(NAME, "rbf-table", "ann")[1]
    assert "wrong on trial 2" in words(section) and f"gamma = {gamma}" in words(section)
    assert list(map(float, section.table.stripped_strings)) == A.ravel().tolist()


def test_a_page_has_nothing_of_the_rubric_or_of_another_student(graded):
    text = words(parsed(graded, "feedback/ann.html").main)
    assert not any(secret in text for secret in ("Rubric", "Model answer", "points at C"))
    assert not any(others in text for others in ("bob", "Bob", "4321.5"))
    assert "Read again" not in words(parsed(graded, "feedback/cat.html").main)


def test_a_written_answer_is_typeset_beside_its_numbers_and_keeps_its_picture(graded):
    answer = parsed(graded, "written.html").article
    assert answer.math and answer.img["alt"] == "my plot"
    ((margins, *_),) = given(NAME, "read-the-multipliers", "ann")
    assert f"misclassified = [{margins.argmin()}]" in words(answer)


def test_the_summary_links_what_is_to_mark_and_names_the_sections(graded):
    summary, written = parsed(graded, "summary.html"), parsed(graded, "written.html")
    waiting = [written.find(id=a["href"].partition("#")[2]) for a in summary.select(".links a")]
    assert [answer.a.text for answer in waiting] == ["bob", "cat"]
    pages = [a["href"] for a in summary.select(".students a")]
    assert pages == ["feedback/ann.html", "feedback/bob.html", "feedback/cat.html"]
    first, second, third = map(words, summary.select(".revision"))
    assert first.startswith("Section 8.3, “Where did w go?” 4 of 21 marks lost")
    assert "3. By hand: a decision value without w 2× Add up" in first
    assert second.startswith("Section 8.4") and third.startswith("Section 7.4")


def test_a_private_assignment_names_its_own_reading_and_hides_an_unused_input(room):
    quiz, path = guides_quiz(), room.folder / "quiz.ipynb"
    first, answer, check = code_cells(quiz)
    first.source = first.source.replace("/ 10,)", "/ 10, 987.5)")
    answer.source = answer.source.replace("(w,) =", "w, _ =")
    check.source = check.source.replace("answer, w)", "answer, w, secret)")
    nbformat.write(quiz, path)
    room.grade({"a.ipynb": run(handout("ann", str(path)))}, name=path)
    section = parsed(room, "feedback/ann.html").section
    assert words(section).startswith("margin-of-w 0 / 2 ✗ Not answered. Read again: Lecture 2")
    assert "w = [" in words(section) and "987.5" not in words(section)


def test_a_marks_folder_of_format_2_opens_whole_and_gets_the_new_pages(tmp_path):
    """Release 0.2.0 wrote these files, in a folder called /class. Never write them again."""
    room = Classroom(tmp_path)
    shutil.copytree(FORMAT_2, tmp_path, dirs_exist_ok=True)
    ledger = room.page("ledger.json").replace("/class", json.dumps(str(tmp_path))[1:-1])
    (room.out / "ledger.json").write_text(ledger, encoding="utf-8")
    for _ in range(2):
        room.grade(name="1-margin")
        then = read_csv(FORMAT_2 / "marks/grades.csv")
        assert [row | {"key": ""} for row in room.rows()] == [row | {"key": ""} for row in then]
        read_again, only_in_the_ledger = parsed(room, "written.html").select(".answer")
        assert read_again.img and only_in_the_ledger.img and only_in_the_ledger.math
        assert "not shown: lost" in words(only_in_the_ledger)
        assert "distance = 1234.5" in words(parsed(room, "feedback/s02.html").main)


def numbers_for(name, answer=None):
    (question,) = questions_behind(load(name), "written")
    record = Record(name, tidy(COURSE), "ann", question, [answer], "", 0, 0)
    result = mark(Submission("", None, student="ann", records=[record]), load(name), tidy(COURSE))
    values = rubric_numbers(result, load(name), question)
    return {value.name: value.rows or value.text for value in values}


def test_the_numbers_for_a_rubric_are_answers_that_the_judges_accept():
    def accepts(name, question, answer):
        return (
            not load(name).questions[question].mistake([answer], "", given(name, question, "ann"))
        )

    shown = numbers_for("1-margin")
    answer = [json.loads(shown[part]) for part in ("canonical w", "canonical b", "margin")]
    assert accepts("1-margin", "fix-the-scale", answer)
    assert accepts("2-dual", "step-uphill", json.loads(numbers_for("2-dual")["α after the step"]))
    shown = numbers_for("5-kernel-methods")
    ((X, y, counts, _),) = given("5-kernel-methods", "audit-the-perceptron", "ann")
    answer = [(counts * y) @ X, float(shown["M"]), float(shown["bound"])]
    assert accepts("5-kernel-methods", "audit-the-perceptron", answer)


def test_the_numbers_for_the_report_follow_the_students_own_model():
    (*_, y_test), birds = given("4-project", "final-model", "ann")[0], 129
    shown, chinstraps = numbers_for("4-project", [10, 1, [1.0] * birds]), np.sum(y_test > 0)
    assert (shown["recall"], int(shown["test mistakes"])) == ("1", birds - chinstraps)
    assert float(shown["precision"]) == round(chinstraps / birds, 3)
    table = shown["cross-validation mistakes"]
    assert list(numbers_for("4-project", "nonsense").values()) == [str(chinstraps), table]


def test_the_table_for_the_report_is_scikit_learns():
    ((X, y, *_),) = given("4-project", "final-model", "ann")
    (_, *gammas), *rows = numbers_for("4-project")["cross-validation mistakes"]
    assert (len(rows), len(gammas)) == (4, 4)
    folds = PredefinedSplit(np.arange(len(y)) % 3)
    for label, *counts in rows:
        for gamma, count in zip(gammas, counts, strict=True):
            svc = SVC(C=float(label.removeprefix("C = ")), gamma=float(gamma), tol=1e-9)
            predicted = cross_val_predict(make_pipeline(StandardScaler(), svc), X, y, cv=folds)
            assert int(count) == np.sum(predicted != y)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (np.array([1 / 3, -1e-17, 2.0]), "v = [0.33333, 0, 2]"),
        ([[1, -20], [3, 4]], "v =\n    1  -20\n    3    4"),
        (list(range(90)), "v (90 entries) = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, …]"),
        ([[1], [2, [3]], None, float("nan")], "v = [[1], [2, […]], ..., nan]"),
        (10**400, "v = 1" + "0" * 199 + "…"),
    ],
    ids=["rounded", "matrix", "long", "ragged", "vast"],
)
def test_a_value_is_readable(value, text):
    assert str(readable("v", value)) == text


def test_a_large_matrix_is_cut():
    value = readable("K", np.zeros((90, 30)))
    assert (value.size, np.shape(value.rows)) == ("90 by 30", (5, 9))


def pictures_in(markdown, attachments=None):
    album = Album()
    text = album.take(markdown, attachments)
    assert "base64" not in text
    return list(album.pictures([text]).values())


@pytest.mark.parametrize(
    "markdown",
    [
        "![](attachment:a%20b (1).png)",
        '<img width="300" src="attachment:a b (1).png">',
        "![image.png](data:image/png;base64,DATA)",
        "[image1]: <data:image/png;base64,DATA>",
    ],
)
def test_a_picture_is_found_however_it_was_pasted(markdown):
    data = encoded(Image.new("RGB", (4, 4)))
    found = pictures_in(markdown.replace("DATA", data), {"a b (1).png": {"image/png": [data]}})
    assert found == [f"data:image/png;base64,{data}"]


def test_pictures_are_limited_in_kind_size_and_number():
    def pasted(*contents):
        return pictures_in(" ".join(f"![](data:image/png;base64,{data})" for data in contents))

    noise = np.random.RandomState(0).randint(0, 256, (700, 900, 3), dtype=np.uint8)
    (shrunk,) = pasted(encoded(Image.fromarray(noise), "BMP"))
    assert shrunk.startswith("data:image/jpeg") and len(shrunk) < 1.34 * LARGEST_KEPT
    vector = base64.b64encode(b"<svg><script>1</script></svg>").decode()
    assert pasted(vector, "AAA", encoded(Image.new("1", (8000, 8000)))) == []
    assert len(pasted(*(encoded(Image.new("L", (n, 1))) for n in range(1, 20)))) == MOST_PICTURES
