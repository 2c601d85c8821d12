"""Notebooks that stopped on an error or put an answer elsewhere, and what `review` tells them."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from tests.course.classroom import (
    cell_named,
    code_cells,
    done,
    handout,
    load,
    outcome,
    run,
    solved,
)

FIRST, SECOND, *_ = load("3-kernels").questions
ANSWER, STUB = "A large C narrows the band.", "YOUR ANSWER HERE"


def without_metadata(notebook):
    for cell in notebook.cells:
        cell.metadata = {}
    return notebook


each_editor = pytest.mark.parametrize(
    "saved", [lambda notebook: notebook, without_metadata], ids=["Jupyter", "no metadata"]
)


@each_editor
@pytest.mark.parametrize("student", ["ann", ""])
@pytest.mark.parametrize(("question", "status"), [(FIRST, "stopped"), (SECOND, "partly run")])
def test_an_error_is_named_with_its_question(room, saved, student, question, status):
    notebook = solved(student)
    cell_named(notebook, f"{question}-answer").source = "x = <b>oops</b>"
    row = room.grade({"ann.ipynb": saved(run(notebook, stop=True))})["ann.ipynb"]
    if student or question == FIRST:
        assert row["status"] == status
        number = [FIRST, SECOND].index(question) + 1
        assert f"In question {number} it stopped on SyntaxError: invalid" in row["grader_notes"]
        assert "SyntaxError" in room.page("feedback/ann.html")
    assert "without being run" not in row["grader_notes"]


def test_an_error_before_the_questions_is_named(room):
    notebook = solved("ann")
    code_cells(notebook)[0].source += "\nimport svm_lessons"
    row = room.grade({"a.ipynb": run(notebook, stop=True)})["a.ipynb"]
    assert outcome(row) == ("stopped", None)
    assert "In the set-up it stopped on ModuleNotFoundError: No module" in row["grader_notes"]


def put(cells, where):
    prompt, closing, review = cells[-4], cells[-2], cells[-1]
    heading, _, rest = prompt.source.partition("\n")
    match where:
        case "last cell":
            cells.append(new_markdown_cell(ANSWER))
        case "last code cell":
            cells.append(new_code_cell(ANSWER))
        case "last raw cell":
            cells.append(new_raw_cell(ANSWER))
        case "first cell":
            cells.insert(0, new_markdown_cell(ANSWER))
        case "over the prompt":
            prompt.source = ANSWER
        case "inside the prompt":
            prompt.source = f"{heading}\n{ANSWER}\n{rest}"
        case "closing cell":
            closing.source += f"\n\n{ANSWER}"
        case "review cell":
            review.source += f"\n# {ANSWER}"


PLACES = ["last cell", "last code cell", "last raw cell", "over the prompt", "inside the prompt"]
PLACES += ["closing cell", "review cell", "first cell"]


@each_editor
@pytest.mark.parametrize("where", PLACES)
def test_a_written_answer_in_the_wrong_place_reaches_the_instructor(room, saved, where):
    notebook = done("ann", written=STUB)
    put(notebook.cells, where)
    assert room.grade({"a.ipynb": saved(notebook)})["a.ipynb"]["written"] == ""
    page = room.page("feedback/ann.html")
    assert ANSWER in room.page("written.html") and page.count(ANSWER) == 1
    assert not any(text in page for text in ("A classmate", "Restart the", "work.re", STUB))


def test_an_answer_that_carries_on_at_the_end_is_whole(room):
    notebook = done("ann", written="See below.")
    put(notebook.cells, "last cell")
    room.grade({"a.ipynb": notebook})
    assert "See below." in room.page("written.html") and ANSWER in room.page("written.html")


@each_editor
def test_code_and_reworded_questions_are_no_written_answer(room, saved):
    notebook = done("ann", written=STUB)
    notebook.cells[4].source += " An earlier release said this too."
    notebook.cells += [new_code_cell(""), new_code_cell("%pip install numpy")]
    assert room.grade({"a.ipynb": saved(notebook)})["a.ipynb"]["written"] == "0"


@pytest.fixture
def review(tmp_path, monkeypatch):
    """What the last cell prints. Jupyter Server tells a kernel its notebook's path like this."""

    def printed(notebook, on_disk=True):
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "hw.ipynb"))
        if on_disk:
            nbformat.write(notebook, tmp_path / "hw.ipynb")
        return code_cells(run(notebook))[-1].outputs[0].text

    return printed


def test_review_says_to_hand_in_finished_work(review):
    assert "hand in" in review(solved("ann"))


@pytest.mark.parametrize(
    ("notebook", "cause"),
    [
        (lambda: solved("ann", written=STUB), "written answer"),
        (lambda: solved("ann", written=" "), "written answer"),
        (lambda: without_metadata(solved("ann", written=STUB)), "written answer"),
        (lambda: solved("ann", score_without_w="1 / 0"), "Still to answer: question 3"),
        (lambda: handout("ann"), "Still to answer: question 1, question 2"),
        (lambda: solved(""), "your id"),
    ],
)
def test_review_says_what_is_unfinished(review, notebook, cause):
    text = review(notebook())
    assert cause in text and "hand in" not in text


def test_review_does_not_vouch_for_a_written_answer_that_it_cannot_see(review):
    text = review(solved("ann", written=STUB), on_disk=False)
    assert STUB in text and "hand in" not in text
