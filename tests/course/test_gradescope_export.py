"""`grade` on Gradescope's export, with its roster or its table of grades."""

import json
from functools import cache

import pytest

from tests.course import classroom
from tests.course.classroom import AUTOMATIC, outcome, read_csv, zipped
from tests.course.gradescope import ANN, BOB, CAT, DAN, GRADES, ROSTER, export
from tests.course.sites import Moodle, Participant

done = cache(classroom.done)
FULL, MISSING = ("graded", AUTOMATIC), ("missing", None)


def upload(user, typed=None, **answers):
    return [user], {"hw.ipynb": done(typed or user["sid"] or user["email"], **answers)}


def grade(room, uploads, history=None, name="export.zip", **settings):
    """The rows that count, by student."""
    room.grade(source=zipped(room.folder / name, export(uploads, history)), **settings)
    rows = [row for row in room.rows() if row["status"] != "superseded"]
    assert len(rows) == len({row["student"] for row in rows})
    return {row["student"]: row for row in rows}


def outcomes(rows):
    return {student: outcome(row) for student, row in rows.items()}


@pytest.mark.parametrize("roster", [ROSTER, GRADES, ROSTER.replace("00123", "123")])
def test_the_roster_gives_each_student_one_row_and_the_staff_none(room, roster):
    rows = grade(room, {11: upload(ANN), 12: upload(BOB), 13: upload(CAT)}, roster=roster)
    assert outcomes(rows) == {"00123": FULL, "b456": FULL, "cat@example.edu": FULL, "789": MISSING}
    assert rows["cat@example.edu"]["name"] == "Cät Example"
    assert "ignored" not in room.said
    assert not list(room.out.glob("[cm]*.csv"))


def test_the_roster_also_serves_a_plain_folder(room):
    rows = room.grade({"a.ipynb": done("00123")}, roster=ROSTER)
    assert outcome(rows["a.ipynb"]) == FULL
    assert set(rows) == {"a.ipynb", "b456", "cat@example.edu", "789"}


@pytest.mark.parametrize("folder", ["", "downloads/assignment_1_export/"])
def test_an_unpacked_export_needs_no_roster(room, folder):
    uploads = {11: upload(ANN, "123"), 12: ([BOB], {"a.pdf": b"%PDF", "b.csv": b"1"})}
    room.grade(export(uploads, folder=folder))
    assert [(row["student"], row["name"], outcome(row)) for row in room.rows()] == [
        ("00123", "Ann Example", FULL),
        ("b456", "Bob Example", ("unreadable", None)),
    ]


def test_a_friends_id_earns_nothing_and_costs_the_friend_nothing(room):
    rows = grade(room, {11: upload(ANN), 12: upload(BOB, "00123")})
    assert outcomes(rows) == {"00123": FULL, "b456": ("flagged", 0)}
    assert f"would earn {AUTOMATIC}" in rows["b456"]["grader_notes"]
    # No reading would cure it, so neither the student nor the class is sent to a section.
    assert "Read again" not in room.page("feedback/b456.html")
    assert "marks lost" not in room.page("summary.html")


def test_two_accounts_that_claim_one_id_are_flagged(room):
    room.grade(export({11: upload(ANN), 12: upload(BOB | {"sid": "00123"})}))
    assert [row["status"] for row in room.rows()] == ["flagged", "flagged"]


def test_a_group_shares_its_marks_through_a_new_upload(room):
    grade(room, {11: ([ANN, BOB], {"hw.ipynb": done("B456")})}, roster=ROSTER)
    assert "still to mark: 1" in room.said
    room.type_in({"00123": {"written": "3"}})
    rows = grade(room, {15: ([ANN, BOB, DAN], {"new.ipynb": done("789")})}, {15: [11]})
    marked = ("graded", AUTOMATIC + 3)
    assert outcomes(rows) == {
        "00123": marked,
        "b456": marked,
        "789": marked,
        "cat@example.edu": MISSING,
    }


@pytest.mark.parametrize("second", ["export.zip", "export (1).zip"])
def test_the_active_upload_counts_and_takes_the_typed_marks(room, second):
    slip, mended = upload(ANN, score_without_w="score = 1234.5"), upload(ANN)
    first = outcome(grade(room, {11: slip})["00123"])[1]
    assert first < AUTOMATIC
    room.type_in({"00123": {"written": "3"}})
    rows = grade(room, {15: mended}, {15: [11]}, second)
    assert outcomes(rows) == {"00123": ("graded", AUTOMATIC + 3)}
    # An old export changes nothing, but the student's going back to the old upload does.
    assert outcomes(grade(room, {11: slip}, name="old.zip")) == outcomes(rows)
    rows = grade(room, {11: slip}, {11: [15]}, "third.zip")
    assert outcomes(rows) == {"00123": ("graded", first + 3)}


def test_a_later_upload_counts_even_if_it_is_worse(room):
    grade(room, {11: upload(ANN)})
    rows = grade(room, {15: ([ANN], {"hw.pdf": b"%PDF"})}, {15: [11]}, "later.zip")
    assert outcomes(rows) == {"00123": ("unreadable", None)}


def test_late_work_joins_the_class_and_the_table_of_grades_says_that_it_is_late(room):
    grade(room, {11: upload(ANN)}, roster=GRADES)
    room.type_in({"00123": {"written": "4"}, "b456": {"comment": "Has an extension."}})
    rows = grade(room, {12: upload(BOB)}, name="late.zip")
    assert (outcome(rows["00123"]), rows["00123"]["late"]) == (("graded", 20), "")
    assert (rows["b456"]["late"], rows["b456"]["comment"]) == ("yes", "Has an extension.")


def test_a_canvas_gradebook_as_the_roster_gives_an_upload_for_canvas(room):
    roster = "Student,ID,SIS User ID,SIS Login ID,Section\nAnn,71,00123,aex,1\nDan,72,789,dex,1\n"
    rows = grade(room, {11: upload(ANN), 12: upload(BOB)}, roster=roster)
    assert "not on the roster" in rows["b456"]["grader_notes"]
    sent = read_csv(room.out / "canvas.csv")[1:]
    assert [(row["ID"], row[classroom.NAME]) for row in sent] == [("71", str(AUTOMATIC))]


def test_marks_typed_before_the_export_had_senders_are_kept(room):
    files = export({11: upload(ANN)})
    notebooks = {name: file for name, file in files.items() if name.endswith(".ipynb")}
    room.grade(notebooks, roster=ROSTER.replace("SID", "Unknown"))
    room.type_in({"00123": {"written": "3"}, "dan@example.edu": {"comment": "Ill."}})
    room.grade(files, roster=ROSTER)
    rows = {row["student"]: row for row in room.rows()}
    assert (outcome(rows["00123"]), rows["789"]["comment"]) == (("graded", AUTOMATIC + 3), "Ill.")


def test_a_students_own_metadata_names_nobody(room):
    inner = export({12: upload(BOB)}, folder="")
    assert outcomes(grade(room, {11: ([ANN], inner)})) == {"00123": ("flagged", 0)}


@pytest.mark.parametrize("text", [b"", b"submission_1: [", b"- 1", json.dumps({"a": 1}).encode()])
def test_damaged_metadata_is_refused(room, text):
    room.hand_in(export({11: upload(ANN)}, folder="") | {"submission_metadata.yml": text})
    assert "Export the submissions from Gradescope again" in room.refusal()


def test_a_moodle_worksheet_as_the_roster_gives_an_upload_for_moodle(room):
    site = Moodle({5: Participant("Ann Example", "00123"), 6: Participant("Dan Example", "789")})
    grade(room, {11: upload(ANN)}, roster=site.worksheet())
    assert site.upload(read_csv(room.out / "moodle.csv")) == {5: 80, 6: None}
