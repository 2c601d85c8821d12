"""The five assignments, and private ones, from their source to their marks."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from svm_lesson.course import bundled
from svm_lesson.course.notebook import region
from tests.course.classroom import (
    AUTOMATIC,
    COURSE,
    NAME,
    code_cells,
    command,
    done,
    guides_quiz,
    handout,
    load,
    outcome,
    retype,
    run,
    solved,
    source_cells,
)
from tests.course.peer import Nbgrader

each_assignment = pytest.mark.parametrize("name", bundled.assignments())


def assign(source, folder):
    return command("assign", source, "--course", COURSE, "--out", folder)


def test_there_are_five():
    assert list(bundled.assignments()) == [
        "1-margin",
        "2-dual",
        "3-kernels",
        "4-project",
        "5-kernel-methods",
    ]


@each_assignment
@pytest.mark.slow
def test_the_solution_earns_every_automatic_mark_in_a_real_kernel(room, name):
    notebook = solved("ann", name)
    NotebookClient(notebook).execute()
    row = room.grade({"a.ipynb": notebook}, name=name)["a.ipynb"]
    assert outcome(row) == ("graded", 20 - load(name).points["written"])
    assert "✗" not in nbformat.writes(notebook)


@each_assignment
@pytest.mark.parametrize("student", ["", "ann"])
def test_a_blank_notebook_runs_to_its_end(name, student):
    cells = code_cells(run(handout(student, name)))
    assert "error" not in {output.output_type for cell in cells for output in cell.outputs}
    assert cells[-1].outputs[0].text.count("Not answered") == len(load(name).questions)


@each_assignment
def test_every_question_is_personal(name):
    for question in load(name).questions.values():
        problems = {repr(question.problems(name, COURSE, str(student))) for student in range(30)}
        assert len(problems) >= 28, question.name


@each_assignment
@pytest.mark.slow
def test_the_handout_holds_no_solution(tmp_path, name):
    assert assign(name, tmp_path).exit_code == 0
    (path,) = (tmp_path / "student").iterdir()
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells) + path.read_text("utf-8")
    source = "\n".join(cell.source for cell in source_cells(name))
    secrets = [inside for _, inside in region("SOLUTION").findall(source)]
    assert len(secrets) == len(load(name).questions)
    secrets.append(load(name).written["written"].rubric)
    for line in "\n".join(secrets).splitlines():
        assert len(line.strip()) < 12 or line.strip() not in text
    assert not any(cell.outputs for cell in code_cells(notebook))
    assert code_cells(notebook)[0].source.startswith('student_id = ""\n')
    stamp = {"format": 1, "assignment": name, "course": COURSE}
    assert notebook.metadata.svm_lesson == stamp
    rubric = (tmp_path / "instructor" / f"{name}-rubric.md").read_text("utf-8")
    assert "**Rubric.**" in rubric and "| Total | 20 |" in rubric
    assert re.search(r"\n\| 1\. [^|]+ \| \d \| `[\w-]+` \|", rubric)


@each_assignment
def test_each_heading_states_the_marks_that_are_given(name):
    headings = "\n".join(cell.source for cell in source_cells(name))
    stated = re.findall(r"^## \d.*\((\d+) marks?\)", headings, re.MULTILINE)
    assert list(map(float, stated)) == list(load(name).points.values())


@pytest.mark.slow
def test_real_nbgrader_generates_and_grades_a_source(tmp_path):
    nbgrader = Nbgrader(tmp_path, NAME)
    assert "np.exp" not in nbformat.writes(nbgrader.released)
    nbgrader.hand_in("ann", solved("ann", score_without_w="score = 1234.5"))
    nbgrader.hand_in("bob", solved(""), typed_id="")
    nbgrader.run("autograde", "hw")
    assert nbgrader.scores() == {"ann": (AUTOMATIC - 2, 20), "bob": (0, 20)}


@pytest.fixture
def quiz(tmp_path):
    return guides_quiz(), tmp_path / "source.ipynb"


@pytest.mark.slow
def test_a_private_assignment_keeps_its_judge_and_is_graded(room, quiz):
    nbformat.write(*quiz)
    assert assign(quiz[1], room.folder).exit_code == 0
    path = room.folder / "student/quiz.ipynb"
    assert not re.search("secret|norm|compare", path.read_text("utf-8"))
    files = {}
    for student, answer in {"ann": "1 / (w @ w) ** 0.5", "bob": "2 / (w @ w) ** 0.5"}.items():
        notebook = retype(nbformat.read(path, as_version=4), "", student)
        notebook.cells[-2].source = notebook.cells[-2].source.replace("...", answer)
        files[f"{student}.ipynb"] = run(notebook)
        assert "Recorded" in str(notebook) and not re.search("[✓✗]", str(notebook))
    rows = room.grade(files, name=quiz[1])
    assert [outcome(row) for row in rows.values()] == [("graded", 2), ("graded", 0)]
    assert "twice the margin" in room.page("feedback/bob.html")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("### END SOLUTION", "", "no partner"),
        ("### END HIDDEN TESTS", "", "no judge"),
        ("student_id = ", "name = ", "needs the lines"),
        ('"points": 2', '"marks": 2', "points"),
        ('"grade": true', '"grade": false', "must be asked"),
        ("import Homework", "import Housework", "ImportError"),
        ("work.record", "print", "must call work.record"),
        ('"cells"', "cells", "not a Jupyter notebook"),
        ("(BEGIN|END) SOLUTION", lambda m: m[0].capitalize(), '"### Begin solution"'),
        (" SOLUTION", "_SOLUTION", '"### BEGIN_SOLUTION"'),
        ("HIDDEN TESTS", "hidden tests", "BEGIN HIDDEN TESTS"),
        ("# Quiz", r"# Quiz\\n=== Begin mark scheme ===", "Begin mark scheme"),
        ("### (BEGIN|END) SOLUTION", "", "would hold the solution"),
        ("SOLUTION", "ANSWER", "would hold the solution"),
        ("answer, 1 / norm", "answer, 3 / norm", "Start from the length"),
        (r"judge\(answer, w\)", "judge(answer)", "TypeError"),
        ("M = 1", "M = one", "NameError"),
        (r"compare\(answer", "return abs(answer - 1 / norm(w)) < 1e-3  # ", "raise Mistake"),
    ],
)
@pytest.mark.slow
def test_a_faulty_source_is_refused(tmp_path, quiz, old, new, cause):
    quiz[1].write_text(re.sub(old, new, nbformat.writes(quiz[0])), encoding="utf-8")
    result = assign(quiz[1], tmp_path / "out")
    assert result.exit_code == 1 and cause in result.output
    assert not (tmp_path / "out").exists()


def test_a_judge_that_works_only_inside_the_notebook_is_refused(tmp_path, quiz):
    notebook, path = quiz
    line = "from numpy.linalg import norm\n"
    notebook.cells[-1].source = notebook.cells[-1].source.replace(line, "")
    notebook.cells[-2].source = line + notebook.cells[-2].source
    nbformat.write(notebook, path)
    result = assign(path, tmp_path / "out")
    assert result.exit_code == 1 and "NameError: name 'norm'" in result.output


@pytest.mark.slow
def test_a_source_may_use_magics_and_the_files_beside_it(tmp_path, quiz):
    notebook, path = quiz
    (tmp_path / "one.txt").write_text("1")
    (tmp_path / "quiz_tools.py").write_text("ONE = int(open('one.txt').read())")
    answer = notebook.cells[-2]
    answer.source = answer.source.replace("M = 1", "%time M = ONE")
    notebook.cells.insert(2, new_code_cell("%matplotlib inline\nfrom quiz_tools import ONE"))
    nbformat.write(notebook, path)
    assert assign(path, tmp_path / "out").exit_code == 0


def test_a_source_that_assign_now_refuses_still_grades(room, quiz):
    notebook, path = quiz
    notebook.cells[-2].source = notebook.cells[-2].source.replace("SOLUTION", "solution")
    nbformat.write(notebook, path)
    row = room.grade({"a.ipynb": run(handout("ann", str(path)))}, name=path)["a.ipynb"]
    assert outcome(row) == ("graded", 2)


@pytest.mark.slow
def test_the_solution_notebook_serves_as_a_source(room):
    assign(NAME, room.folder)
    source = room.folder / "instructor" / f"{NAME}-solution.ipynb"
    nbformat.write(retype(nbformat.read(source, as_version=4), "", "bob"), source)
    assert assign(source, room.folder / "again").exit_code == 0
    assert "bob" not in (room.folder / "again/student" / f"{NAME}.ipynb").read_text("utf-8")
    row = room.grade({"a.ipynb": done("ann")}, name=source)["a.ipynb"]
    assert outcome(row) == ("graded", AUTOMATIC)
    assert "students' copy" in room.refusal(name=room.folder / "student" / f"{NAME}.ipynb")
