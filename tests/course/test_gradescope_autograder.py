"""The autograder's own scripts, run on the zip's copy of the package in a stand-in container."""

import base64
import io
import json
import os
import subprocess
import sys
import zipfile
from functools import cache

import nbformat
import numpy as np
import pytest
from PIL import Image

from svm_lesson.course.inbox import LARGEST_FILE
from tests.course import classroom
from tests.course.classroom import (
    AUTOMATIC,
    COURSE,
    NAME,
    command,
    guides_quiz,
    handout,
    load,
    retype,
    run,
    solved,
    zipped,
)
from tests.course.gradescope import ANN, BOB, CAT, DAN, Container, export

pytestmark = pytest.mark.slow
done = cache(classroom.done)


def assign(source, folder, course=COURSE):
    return command("assign", source, "--course", course, "--out", folder, "--gradescope")


def built(source, folder, course=COURSE):
    said = assign(source, folder, course)
    assert said.exit_code == 0, said.output
    return Container(folder / "autograder", folder / "instructor" / "autograder.zip").install()


@pytest.fixture(scope="module")
def container(tmp_path_factory):
    return built(NAME, tmp_path_factory.mktemp("week"))


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(hidden="pass"):
        notebook = guides_quiz()
        cell = notebook.cells[-1]
        cell.source = cell.source.replace("    mistakes =", f"    {hidden}\n    mistakes =")
        # As some editors save it, so that the hand-out needs ids of its own.
        del notebook.cells[0]["id"]
        notebook.cells[1].id = notebook.cells[2].id
        (tmp_path / "quiz.ipynb").write_text(json.dumps(notebook))
        return str(tmp_path / "quiz.ipynb")

    return write


def one(notebook):
    return {"hw.ipynb": notebook}


def in_a_zip(files):
    return {"work.zip": zipped(io.BytesIO(), files).getvalue()}


ODD_TEXT = rb"""{"cells": [], "metadata": {"svm_lesson":
    {"format": 1, "assignment": "a\u0000\ud800", "course": ""}}}"""


def with_a_picture():
    Image.new("RGB", (2, 2)).save(picture := io.BytesIO(), "PNG")
    encoded = base64.b64encode(picture.getvalue()).decode()
    return one(done("123", written=f"![A sketch](data:image/png;base64,{encoded})"))


# The students, what they upload, its score, and the cause and the cure that they must be told.
UPLOADS = {
    "no zeros": ([ANN], lambda: {"a/b/hw.ipynb": done("123"), "b.pdf": b""}, AUTOMATIC, ["123"]),
    "no sid": ([CAT], lambda: in_a_zip(one(done("Cat@Example.edu"))), AUTOMATIC, []),
    "picture": ([ANN], with_a_picture, AUTOMATIC, ["instructor marks question 6"]),
    "group": ([ANN, BOB], lambda: one(done("b456")), AUTOMATIC, []),
    "test run": ([], lambda: one(done("123")), AUTOMATIC, ["test run"]),
    "friend": ([BOB], lambda: one(done("123")), 0, ['id "123"', 'your id is "b456"']),
    "retyped": ([BOB], lambda: one(retype(done("123"), "123", "b456")), 0, ["not run again"]),
    "several": (
        [BOB],
        lambda: {"a.ipynb": handout(""), "b.ipynb": done("b456"), "c.ipynb": done("00123")},
        AUTOMATIC,
        ['3 notebooks, "b.ipynb" counts'],
    ),
    "nothing": ([ANN], dict, 0, ["No .ipynb file", "upload the .ipynb"]),
    "never run": ([ANN], lambda: one(solved("123")), 0, ["without being run", "run all"]),
    "no id": ([CAT], lambda: one(done("")), 0, ["No id", '"cat@example.edu"']),
    "other work": ([ANN], lambda: one(handout("123", "1-margin")), 0, ["1-margin", NAME]),
    "odd text": ([ANN], lambda: one(ODD_TEXT), 0, ['is for "a?"']),
    "damaged": ([ANN], lambda: one(b'{"cells": [') | {"a.txt": b""}, 0, ["damaged", "Jupyter"]),
    "huge": ([ANN], lambda: one(b" " * (LARGEST_FILE + 1)), 0, ["limit of 20 MB", "take out"]),
}


@pytest.mark.parametrize("case", UPLOADS)
def test_any_upload_gets_the_marks_that_grade_gives_and_is_told_why(container, room, case):
    users, files, score, words = UPLOADS[case]
    results = container.run(files(), users)
    assert container.process.returncode == 0, container.process.stderr
    assert results["score"] == score
    assert [word for word in words if word not in results["output"]] == []
    assert {test["visibility"] for test in results["tests"]} == {"visible"}
    if files():
        room.grade(export({11: (users, files()), 12: ([DAN], one(done("789")))}))
        rows = [r for r in room.rows() if r["status"] != "superseded" and r["student"] != "789"]
        marks = [[float(row[name] or 0) for name in load(NAME).questions] for row in rows]
        assert marks == [[test["score"] for test in results["tests"]]] * max(1, len(users))


def test_a_slip_is_explained_and_no_code_of_the_students_is_run(container, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    notebook = classroom.done("00123", score_without_w="score = 1234.5")
    notebook.cells.append(nbformat.v4.new_code_cell(trap))
    scripts = dict.fromkeys(["numpy.py", "sitecustomize.py"], trap.encode())
    results = container.run(one(notebook) | scripts, [ANN])
    assert not (tmp_path / "ran").exists()
    assert sum(test["max_score"] for test in results["tests"]) == AUTOMATIC
    (failed,) = [test for test in results["tests"] if test["status"] == "failed"]
    assert results["score"] == AUTOMATIC - failed["max_score"]
    assert f"## {failed['number']}. {failed['name']} (" in "".join(c.source for c in notebook.cells)
    section = load(NAME).labels["score-without-w"].section
    for words in ("then add b.", "Your numbers:", "score = 1234.5", section.name, section.address):
        assert words in failed["output"]


def test_there_is_a_result_even_if_python_stops(container):
    container.receive(one(done("123")), [ANN])
    (container.root / "submission_metadata.json").write_text("{")
    assert subprocess.run(container.root / "run_autograder", capture_output=True).returncode
    assert "tell your instructor" in container.results()["output"]


def test_the_zip_holds_what_grading_needs_and_no_more(container):
    assert (container.source / "requirements.txt").read_text() == f"numpy=={np.__version__}\n"
    for script in ("setup.sh", "run_autograder"):
        assert os.access(container.source / script, os.X_OK)
        assert b"\r" not in (container.source / script).read_bytes()
    with zipfile.ZipFile(container.root.parent / "instructor" / "autograder.zip") as archive:
        assert [name for name in archive.namelist() if name.endswith((".ipynb", ".pyc"))] == [
            "assignment/source.ipynb"
        ]


def test_a_private_assignment_shows_no_verdict_until_it_is_published(quiz, tmp_path):
    (tmp_path / "tolerance.txt").write_text("0.001")
    source = quiz("import threadpoolctl; float(open('tolerance.txt').read())")
    course = 'ML \'27 "$(touch x)" é'
    assert command("assign", source, "--course", course, "--out", tmp_path).exit_code == 0
    container = built(source, tmp_path, course)
    assert "\nthreadpoolctl==" in (container.source / "requirements.txt").read_text()
    seen = []
    for answer, score in {"1 / (w @ w) ** 0.5": 2, "2 / (w @ w) ** 0.5": 0}.items():
        notebook = handout("00123", source, course)
        notebook.cells[-2].source = notebook.cells[-2].source.replace("...", answer)
        results = container.run(one(run(notebook)), [ANN])
        (test,) = results["tests"]
        assert (test["score"], test["visibility"]) == (score, "after_published")
        seen.append(results["output"])
    assert seen[0] == seen[1]
    assert "twice the margin" in test["output"]


def test_the_same_command_writes_the_same_zip(container):
    assert f"points to {AUTOMATIC}." in assign(NAME, container.root.parent).output


def test_a_source_that_reads_what_the_zip_cannot_carry_is_refused(quiz, tmp_path):
    (tmp_path / "key.txt").write_text("1")
    said = assign(quiz(f"open({str(tmp_path / 'key.txt')!r}).close()"), tmp_path / "out")
    assert "key.txt, which Gradescope will not have" in said.output
    assert not (tmp_path / "out").exists()


def test_setup_asks_uv_for_our_python_and_the_pinned_requirements(container, tmp_path):
    """pip and uv are stand-ins that note their arguments, since the real ones need the network."""
    log, fake = tmp_path / "log", tmp_path / "python3"
    install = f'mkdir -p installer/bin; ln -sf "{fake}" installer/bin/uv'
    fake.write_text(f'#!/bin/sh\necho "$@" >> "{log}"\n{install}\n')
    fake.chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.defpath}"
    subprocess.run([container.source / "setup.sh"], cwd="/", env={"PATH": path}, check=True)
    _, pip, python, requirements = log.read_text().splitlines()
    assert "uv==" in pip
    assert python == "venv --python {}.{} venv".format(*sys.version_info)
    assert requirements.endswith("requirements.txt")
