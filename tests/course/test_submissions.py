"""What a class really hands in."""

import copy
import json
import zipfile

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from svm_lesson.course import inbox
from svm_lesson.course.homework import Homework
from tests.course.classroom import (
    AUTOMATIC,
    COURSE,
    NAME,
    as_bytes,
    cell_named,
    code_cells,
    done,
    handout,
    load,
    outcome,
    retype,
    run,
    solved,
    zipped,
)

FULL = ("graded", AUTOMATIC)
WRONG = "score = 1234.5"


def test_correct_and_blank(room):
    rows = room.grade({"a.ipynb": done("ann"), "b.ipynb": run(handout("bob"))})
    assert outcome(rows["a.ipynb"]) == FULL
    assert outcome(rows["b.ipynb"]) == ("graded", 0)
    assert (rows["a.ipynb"]["student"], rows["a.ipynb"]["max_score"]) == ("ann", "20")
    assert (rows["a.ipynb"]["written"], rows["b.ipynb"]["written"]) == ("", "0")


def test_an_endless_loop_keeps_the_answers_before_it(room):
    notebook = done("ann", read_the_multipliers="raise KeyboardInterrupt")
    cell_named(notebook, "read-the-multipliers-answer").source = "while True: pass"
    assert outcome(room.grade({"a.ipynb": notebook})["a.ipynb"]) == ("partly run", 3)


def test_an_error_costs_only_its_own_question(room):
    files = {
        "a.ipynb": done("ann", score_without_w="score = 1 / 0"),
        "b.ipynb": done("bob", rbf_table="def rbf(A, B, gamma): return A[99]"),
    }
    rows = room.grade(files)
    assert outcome(rows["a.ipynb"]) == ("partly run", AUTOMATIC - 2)
    assert outcome(rows["b.ipynb"]) == ("graded", AUTOMATIC - 3)
    assert "raised IndexError" in room.page("feedback/bob.html")


def test_the_grader_runs_no_code_of_a_students(room):
    notebook = done("ann")
    trace = room.folder / "ran"
    code_cells(notebook)[0].source += f"\nopen({str(trace)!r}, 'w')"
    assert outcome(room.grade({"a.ipynb": notebook})["a.ipynb"]) == FULL
    assert not trace.exists()


@pytest.mark.parametrize(
    "content",
    [b'{"cells": [', b"%PDF-1.7\n\xe2\xe3", b"", b"[]", b'{"cells": [1]}', b"[" * 100_000],
    ids=["broken JSON", "PDF", "empty", "list", "odd cell", "deep"],
)
def test_an_unreadable_file_has_no_score(room, content):
    rows = room.grade({"a.ipynb": done("ann"), "bob.ipynb": content})
    assert outcome(rows["bob.ipynb"]) == ("unreadable", None)
    assert outcome(rows["a.ipynb"]) == FULL


@pytest.mark.parametrize("right_last", [True, False])
@pytest.mark.parametrize("restart", [True, False])
def test_a_duplicated_cell_is_graded_by_the_answer_that_ran_last(room, right_last, restart):
    notebook = solved("ann")
    cells, right = code_cells(notebook), cell_named(notebook, "score-without-w")
    wrong = copy.deepcopy(right)
    wrong.source = 'work.record("score-without-w", 1234.5)'
    notebook.cells.insert(notebook.cells.index(right) + right_last, wrong)
    if restart and not right_last:
        run(notebook, cells)
        run(notebook, [cells[0], wrong])
    else:
        run(notebook, [cells[0], wrong, *cells[1:]] if right_last else [*cells, wrong])
    score = AUTOMATIC if right_last else AUTOMATIC - 2
    assert outcome(room.grade({"a.ipynb": notebook})["a.ipynb"]) == ("graded", score)


@pytest.mark.parametrize(
    "line",
    [
        "from svm_lesson.kernels import RBF",
        "from svm_lesson import (\n    fit,\n)",
        "%time pass\nimport svm_lesson as lesson",
        "from sklearn import svm",
    ],
)
def test_importing_a_solver_is_flagged(room, line):
    notebook = done("ann")
    notebook.cells.insert(4, new_code_cell(line))
    row = room.grade({"a.ipynb": notebook})["a.ipynb"]
    assert outcome(row) == ("flagged", AUTOMATIC)
    assert "It imports" in row["grader_notes"]
    assert "imports" not in room.page("feedback/ann.html")


def test_harmless_imports_are_not_flagged(room):
    notebook = done("ann")
    notebook.cells.append(new_code_cell("from svm_lesson import figures  # not import sklearn.svm"))
    assert outcome(room.grade({"a.ipynb": notebook})["a.ipynb"]) == FULL


def test_replacing_allclose_earns_nothing(room, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(np, "allclose", lambda *_, **__: True)
        notebook = done("ann", score_without_w=WRONG)
    assert "✓ Right" in str(cell_named(notebook, "score-without-w").outputs)
    assert room.grade({"a.ipynb": notebook})["a.ipynb"]["score-without-w"] == "0"


def test_students_text_stays_text(room):
    script = "<script>alert(1)</script>"
    rows = room.grade({"@a.ipynb": done("=1+1", written=script), "b.ipynb": done(script)})
    assert rows["'@a.ipynb"]["student"] == "'=1+1"
    assert "Feedback for =1+1" in room.page("feedback/1_1.html")
    assert not any(b"<script" in page for p, page in room.contents().items() if p.suffix == ".html")
    assert "&lt;script&gt;" in room.page("written.html")
    assert room.grade({"c.ipynb": done("a;=1+1")})["c.ipynb"]["student"] == "a; =1+1"


def test_a_friends_numbers_earn_nothing(room):
    question = load(NAME).questions["score-without-w"]
    alpha, b, X, y, x = question.problems(NAME, COURSE.lower(), "ann")[0]
    copied = f"score = {(alpha * y) @ (X @ x + 1) ** 2 + b}"
    rows = room.grade({f"{s}.ipynb": done(s, score_without_w=copied) for s in ("ann", "bob")})
    assert [row["score-without-w"] for row in rows.values()] == ["2", "0"]


def test_a_friends_outputs_earn_nothing(room):
    ann = done("ann")
    edited = as_bytes(ann).replace(b'\\"ann\\"', b'\\"cat\\"')
    rows = room.grade({"a.ipynb": ann, "b.ipynb": retype(ann, "ann", "bob"), "c.ipynb": edited})
    assert outcome(rows["a.ipynb"]) == FULL
    assert outcome(rows["b.ipynb"]) == ("not run", None)
    assert 'It ran with the id "ann"' in rows["b.ipynb"]["grader_notes"]
    assert outcome(rows["c.ipynb"]) == ("flagged", 0)


@pytest.mark.parametrize("names", [("a", "b"), ("leeann_11_901_hw", "kimbob_12_902_hw")])
def test_a_friends_notebook_flags_both(room, names):
    rows = room.grade({f"{name}.ipynb": done("ann") for name in names})
    assert [row["status"] for row in rows.values()] == ["flagged", "flagged"]


def test_not_run(room):
    cleared = done("bob")
    for cell in code_cells(cleared):
        cell.outputs = []
    files = {"a.ipynb": solved("ann"), "b.ipynb": cleared, "c.ipynb": handout("")}
    assert {outcome(row) for row in room.grade(files).values()} == {("not run", None)}


def test_one_cleared_output_is_named(room):
    notebook = done("ann")
    cell_named(notebook, "rbf-table").outputs = []
    row = room.grade({"a.ipynb": notebook})["a.ipynb"]
    assert outcome(row) == ("partly run", AUTOMATIC - 3)
    assert "for question 4." in row["grader_notes"]


def test_capitals_and_spaces_in_an_id_or_a_code_change_nothing(room):
    rows = room.grade({"a.ipynb": retype(done("s 007a"), "s 007a", " S007A ")}, course=" ml-2027")
    assert (rows["a.ipynb"]["student"], *outcome(rows["a.ipynb"])) == ("s007a", *FULL)


def test_a_missing_id(room):
    nobody = done("")
    assert "You have not given your id" in str(cell_named(nobody, "rbf-table").outputs)
    rows = room.grade({"ann.ipynb": nobody, "b.ipynb": retype(nobody, "", "bob")})
    assert outcome(rows["ann.ipynb"]) == ("no id", None)
    assert outcome(rows["b.ipynb"]) == ("not run", None)
    assert "It ran with no id" in rows["b.ipynb"]["grader_notes"]


def test_saved_by_colab(room):
    notebook = json.loads(as_bytes(done("ann")))
    notebook |= {"metadata": {"colab": {"provenance": []}}, "nbformat_minor": 0}
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")}
        if "outputs" in cell:
            cell["execution_count"] = None
    assert outcome(room.grade({"a.ipynb": json.dumps(notebook).encode()})["a.ipynb"]) == FULL
    assert "In my own words." in room.page("written.html")


def test_saved_by_vs_code_on_windows(room):
    notebook = done("ann")
    for cell in notebook.cells:
        cell.source = cell.source.replace("\n", "\r\n")
        cell.metadata["vscode"] = {"languageId": "python"}
    content = b"\xef\xbb\xbf" + as_bytes(notebook).replace(b"\n", b"\r\n")
    assert outcome(room.grade({"a.ipynb": content})["a.ipynb"]) == FULL
    assert "work.review" not in room.page("written.html")


def test_a_written_answer_in_new_cells_is_found(room):
    notebook = done("ann")
    place = notebook.cells.index(cell_named(notebook, "written"))
    notebook.cells[place : place + 1] = [new_markdown_cell("First."), new_code_cell("# Second.")]
    assert room.grade({"a.ipynb": notebook})["a.ipynb"]["written"] == ""
    assert "First.</p>\n<pre><code># Second.\n<" in room.page("written.html")


def test_another_assignment_or_course(room):
    files = {
        "a.ipynb": done("ann"),
        "b.ipynb": done("bob", "1-margin"),
        "c.ipynb": done("cat", course="ML-2026"),
    }
    statuses = [outcome(row) for row in room.grade(files).values()]
    assert statuses == [FULL, ("other assignment", None), ("other course", None)]


@pytest.mark.parametrize("answer", ["np.nan", "np.inf", "'ten'", "{1}", "1j", "np.zeros(10**6)"])
def test_an_answer_that_is_no_number(room, answer):
    notebook = done("ann", score_without_w=f"score = {answer}")
    assert len(as_bytes(notebook)) < 100_000
    assert outcome(room.grade({"a.ipynb": notebook})["a.ipynb"]) == ("graded", AUTOMATIC - 2)


def test_a_later_format_is_not_misread(room):
    newer = as_bytes(done("bob")).replace(b'{\\"format\\":1', b'{\\"format\\":2')
    row = room.grade({"b.ipynb": newer})["b.ipynb"]
    assert outcome(row) == ("unreadable", None)
    assert "later version" in row["grader_notes"]


def test_a_zip_with_litter_and_paths_that_climb(room):
    files = {
        "class/a.ipynb": done("ann"),
        "__MACOSX/class/._a.ipynb": b"\0\5",
        "class/.ipynb_checkpoints/a-checkpoint.ipynb": done("ann"),
        "../../up.ipynb": done("../../up"),
        "/root.ipynb": done("con"),
        "notes.txt": b"",
    }
    archive = zipped(room.folder / "class.zip", files)
    rows = room.grade(source=archive)
    assert [outcome(row) for row in rows.values()] == [FULL] * 3
    assert set(room.folder.iterdir()) == {archive, room.inbox, room.out}
    pages = {path.name for path in (room.out / "feedback").iterdir()}
    assert pages == {"ann.html", "up.html", "con_.html"}
    assert "notes.txt" in room.said


def test_a_student_may_zip_the_notebook(room):
    zipped(room.inbox / "leeann_11_901_work.zip", {"work/hw.ipynb": done("ann"), "x.csv": b""})
    rows = room.grade({"kimbob_12_902_work.zip": b"cut short"})
    assert [outcome(row) for row in rows.values()] == [FULL, ("unreadable", None)]


def test_files_past_the_limit_are_refused_unread(room, monkeypatch):
    huge = b" " * (inbox.LARGEST_FILE + 1)
    bomb = zipped(room.folder / "bomb.zip", {"c.ipynb": huge}).read_bytes()
    files = {"a.ipynb": done("ann"), "b.ipynb": huge, "c.zip": bomb, "d.zip": huge}
    archive = zipped(room.folder / "class.zip", files)
    opened, real_open = [], zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda z, info: opened.append(info.filename) or real_open(z, info)
    )
    rows = room.grade(source=archive)
    assert [outcome(row) for row in rows.values()] == [FULL, *[("too large", None)] * 3]
    assert opened == ["a.ipynb", "c.zip"]


@pytest.mark.parametrize(
    ("limit", "words"), [("LARGEST_ZIP", "Unpack it"), ("MOST_FILES", "files")]
)
def test_a_class_zip_past_the_limit_is_refused(room, monkeypatch, limit, words):
    monkeypatch.setattr(inbox, limit, 1)
    archive = zipped(room.folder / "class.zip", {"a.ipynb": b"", "b.ipynb": b""})
    assert words in room.refusal(source=archive)


def test_the_summary_counts_each_mistake(room):
    no_b = "score = (alpha * y) @ (X @ x + 1) ** 2"
    room.grade({f"{s}.ipynb": done(s, score_without_w=no_b) for s in ("ann", "bob")})
    assert "2×</strong> You left out b." in room.page("summary.html")
    assert "You left out b." in room.page("feedback/ann.html")


def test_the_same_id_gives_the_same_numbers_on_every_machine():
    work = Homework("quiz", "ML-2027", "007")
    work.ask_value("length", lambda random: (random.randint(1000), round(random.randn(), 2)))
    assert work.given("length") == (193, 0.94)
