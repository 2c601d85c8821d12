"""A class as format 1 stored it. It must give the same grades under every later release.

Commit 07c6a29 wrote the files in `format_1`, in a folder called /class. Never write them again.
"""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from svm_lesson.course.notebook import WRITTEN_STUB
from svm_lesson.course.pasted import Album
from svm_lesson.course.submissions import Reader
from tests.course.classroom import AUTOMATIC, Classroom, load, outcome, read_csv, retype, run
from tests.course.sites import Moodle, Participant

STORED = Path(__file__).with_name("format_1")
QUIZ = STORED / "quiz/source.ipynb"
QUIZ_GRADES = {
    "broken.ipynb": ("unreadable", None),
    "quiz.ipynb": ("no id", 1),
    "s01.ipynb": ("graded", 5),
    "s02.ipynb": ("graded", 2.5),
    "s03.ipynb": ("graded", 4),
    "s04": ("missing", 4),
    "s05.ipynb": ("flagged", 3),
    "s06.ipynb": ("graded", 3),  # Only the ledger has this file; its marks are typed but not run.
    "on paper": ("", 5),
}


def reopened(folder, name):
    room = Classroom(folder)
    shutil.copytree(STORED / name, folder, dirs_exist_ok=True)
    ledger = room.page("ledger.json").replace(f"/class/{name}", json.dumps(str(folder))[1:-1])
    (room.out / "ledger.json").write_text(ledger, encoding="utf-8")
    return room


def test_a_private_source_and_its_typed_marks(tmp_path):
    room = reopened(tmp_path, "quiz")
    for _ in range(2):
        rows = room.grade(name=QUIZ)
        assert {file: outcome(row) for file, row in rows.items()} == QUIZ_GRADES
        assert rows["s01.ipynb"]["tutor"] == "A"
        assert ">- well put<" in room.page("feedback/s01.html")
        assert "Type your id next time." in room.page("feedback/quiz.html")
        assert "Noise must be larger" in room.page("feedback/s06.html")


def test_a_canvas_class_and_its_upload(tmp_path):
    room = reopened(tmp_path, "1-margin")
    for _ in range(2):
        room.grade(name="1-margin")
        for name in ("grades.csv", "canvas.csv"):
            now, then = (read_csv(marks / name) for marks in (room.out, STORED / "1-margin/marks"))
            assert [row | {"key": ""} for row in now] == [row | {"key": ""} for row in then]


def test_marks_typed_for_files_without_an_id_stay_with_them(tmp_path):
    room = reopened(tmp_path, "quiz")
    room.type_in({"broken.ipynb": {"score": "2"}})
    room.grade(name=QUIZ)
    other = retype(nbformat.read(STORED / "quiz/handout.ipynb", as_version=4), "", "s04")
    rows = room.late({"quiz.ipynb": run(other), "broken.ipynb": b"["}, name=QUIZ)
    assert [(row["student"], row["score"]) for row in rows[:3]] == [
        ("broken", "2"),
        ("broken", ""),
        ("quiz", "1"),
    ]
    assert "Type your id next time." not in room.page("feedback/s04.html")


def test_a_row_of_format_1_can_be_deleted(tmp_path):
    room = reopened(tmp_path, "quiz")
    room.delete_row("s06")
    assert outcome(room.grade(name=QUIZ)["s06"]) == ("missing", None)


def with_the_late_file_as(room, file, sender):
    """The ledger as format 1 would have written it, had s06.ipynb come under another name."""
    ledger = json.loads(room.page("ledger.json").replace("s06.ipynb", file))
    next(s for s in ledger["submissions"] if s["file"] == file)["sender"] = sender
    (room.out / "ledger.json").write_text(json.dumps(ledger), encoding="utf-8")


def test_a_canvas_name_that_format_1_could_not_read_gets_its_sender(tmp_path):
    room, file = reopened(tmp_path, "quiz"), "शर्मा_LATE_16_906_quiz.ipynb"
    with_the_late_file_as(room, file, None)
    row = room.grade(name=QUIZ)[file]
    assert (*outcome(row), row["late"]) == ("graded", 3, "yes")


def test_marks_that_format_1_held_for_a_moodle_group_reach_its_members(tmp_path):
    room = reopened(tmp_path, "quiz")
    people = {n: Participant(f"Student {n}", f"s0{n}") for n in range(1, 9)}
    people[6].group = people[7].group = "Team A"
    site = Moodle(people)
    sender = {"site": "moodle", "id": "8", "name": "Team A", "late": False, "upload": 0}
    with_the_late_file_as(room, site.file(8, "Team A"), sender)
    room.grade(name=QUIZ, roster=site.worksheet())
    grades = site.upload(read_csv(room.out / "moodle.csv"))
    assert [grades[n] for n in (6, 7, 8)] == [60, 60, None]


def test_the_notebooks_grade_the_same_in_a_new_folder(room):
    rows = room.grade(name="1-margin", source=STORED / "1-margin/inbox")
    assert [outcome(row) for row in rows.values()] == [("graded", 16), ("graded", 14)]


@pytest.mark.parametrize(
    ("name", "score"), [("2-dual", AUTOMATIC), ("3-kernels", AUTOMATIC), ("4-project", 12)]
)
def test_each_other_assignment_draws_the_same_numbers(room, name, score):
    (row,) = room.grade(name=name, source=STORED / f"others/{name}.ipynb").values()
    assert outcome(row) == ("graded", score)


@pytest.mark.parametrize(
    ("folder", "name", "blank", "answer"),
    [
        ("quiz", QUIZ, "M = ...", "M = 1 / (w @ w) ** 0.5"),
        ("1-margin", "1-margin", "return ...", "return min(y * (X @ w + b)) / (w @ w) ** 0.5"),
    ],
    ids=["quiz", "1-margin"],
)
def test_a_handout_still_runs_and_is_graded(room, folder, name, blank, answer):
    notebook = retype(nbformat.read(STORED / folder / "handout.ipynb", as_version=4), "", "s07")
    cell = next(cell for cell in notebook.cells if blank in cell.source)
    cell.source = cell.source.replace(blank, answer)
    (row,) = room.grade({"a.ipynb": run(notebook)}, name=name).values()
    assert outcome(row) == ("graded", 2)
    assert row.get("written", row.get("why")) == "0"
    assert "error" not in {o.output_type for c in notebook.cells for o in c.get("outputs", [])}


@pytest.mark.parametrize("name", ["1-margin", "2-dual", "3-kernels", "4-project"])
@pytest.mark.parametrize("damage", ["none", "no metadata", "no last recording cell"])
@pytest.mark.parametrize("answer", ["", "My own words."])
def test_the_wording_of_a_handout_is_never_taken_for_an_answer(name, damage, answer):
    cells = nbformat.read(STORED / f"handouts/{name}.ipynb", as_version=4).cells
    for cell in cells:
        cell.source = cell.source.replace(WRITTEN_STUB, answer or WRITTEN_STUB)
        if damage == "no metadata":
            cell.metadata = {}
    if damage == "no last recording cell":
        cells.remove([cell for cell in cells if "work.record(" in cell.source][-1])
    assert Reader(load(name)).finder.answers(cells, Album()) == {"written": answer}
