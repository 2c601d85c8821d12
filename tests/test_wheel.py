"""The wheels and the downloads, each used in a new environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tools.downloads import write_chapters, write_wheel_and_zip
from tools.edition import Edition
from tools.launch import ZIP, download_path
from tools.notebooks import read
from tools.paths import CHAPTERS, ROOT

FIT = """
from svm_lesson import datasets, fit
model = fit(*datasets.penguins())
print(model.certificate.optimal, len(model.support))
"""
# A module is compiled once, when it is first imported. Most never are.
COMPILE_LATE = {"PIP_COMPILE": "false", "PYTHONDONTWRITEBYTECODE": ""}

pytestmark = pytest.mark.slow


class Environment:
    def __init__(self, folder):
        venv.create(folder / "env")
        self.scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
        self.work = folder / "work"
        self.work.mkdir()

    def run(self, program, *arguments, check=True):
        path = f"{self.scripts}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            [self.scripts / program, *arguments],
            cwd=self.work,
            env={**os.environ, **COMPILE_LATE, "PATH": path, "PYTHONUTF8": "1", "PYTHONPATH": ""},
            capture_output=True,
            encoding="utf-8",
        )
        assert not (check and done.returncode), done.stderr
        return done

    def pip(self, *arguments):
        """The tests' own pip, at work on this environment, which so needs none."""
        return self.run(sys.executable, "-m", "pip", "--python", self.scripts.parent, *arguments)

    def install(self, *requirements):
        self.pip("install", *requirements)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The instructor's wheel, as `pip install .` builds it."""
    return Path(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("dist")))))


@pytest.fixture(scope="module")
def numpy_only(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("numpy-only"))
    environment.install(wheel)
    return environment


def test_fit_works_with_numpy_alone(numpy_only):
    frozen = numpy_only.pip("list", "--format=freeze").stdout
    installed = {line.partition("==")[0].replace("_", "-") for line in frozen.split()}
    assert installed == {"numpy", "svm-lesson"}
    assert numpy_only.run("python", "-c", FIT).stdout.split() == ["True", "3"]


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        (["python", "-c", "import svm_lesson.estimators"], "estimators"),
        (["python", "-c", "import svm_lesson.figures"], "figures"),
        (["python", "-c", "from svm_lesson import labs; labs.playground()"], "labs"),
        (["svm-lesson", "notebooks", "chapters"], "course"),
    ],
)
def test_a_missing_extra_names_the_command_that_installs_it(numpy_only, command, extra):
    done = numpy_only.run(*command, check=False)
    assert done.returncode
    assert "pip install" in done.stderr
    assert f"[{extra}]" in done.stderr


def test_a_reader_runs_the_downloads_and_an_instructor_assigns_from_the_wheel(wheel, tmp_path):
    """These share one test because filling an environment is slow."""
    edition = Edition()
    edition.html = tmp_path / "site"
    notebooks = {page: read(page, edition) for page in edition.notebooks}
    chapter = edition.page_at(CHAPTERS[6])
    write_chapters(edition, {chapter: notebooks[chapter]})
    write_wheel_and_zip(edition, notebooks)
    environment = Environment(tmp_path)
    environment.install("ipykernel", "nbclient", "pip")

    def runs_without_the_package(notebook):
        environment.pip("uninstall", "--yes", "svm-lesson")
        assert environment.run("python", "-c", "import svm_lesson", check=False).returncode
        environment.run("jupyter-execute", "--inplace", notebook)
        assert '"image/png"' in notebook.read_text(encoding="utf-8")

    runs_without_the_package(
        Path(shutil.copy(edition.html / download_path(chapter), environment.work))
    )
    # As after an upgrade from a release whose command needed only these.
    environment.install("click", "jinja2")
    assert '".[course]"' in environment.run("svm-lesson", "notebooks", "x", check=False).stderr
    environment.install("math-core", "mdit-py-plugins", "nh3", "pyyaml", "ziamath")
    assert "All notebooks" in environment.run("svm-lesson", "notebooks", "x", check=False).stderr
    shutil.unpack_archive(edition.html / ZIP, environment.work / "zip")
    runs_without_the_package(environment.work / "zip" / CHAPTERS[1].name)

    def gives_the_chapters(folder):
        environment.run("svm-lesson", "notebooks", folder)
        copies = sorted(environment.work.glob(f"{folder}/[0-9]*.ipynb"))
        assert [path.name for path in copies] == [path.name for path in CHAPTERS]

    assign = ("svm-lesson", "assign", "1-margin", "--course", "A", "--out", "week")
    environment.install(f"{next(environment.work.glob('zip/*.whl'))}[course]")
    gives_the_chapters("readers")
    exam = ("svm-lesson", "exam", "--course", "A", "--out", "exam")
    for command in (assign, exam):
        assert "repository" in environment.run(*command, check=False).stderr

    environment.install("--force-reinstall", "--no-deps", wheel)
    gives_the_chapters("instructors")
    environment.run(*assign, "--gradescope")
    shutil.unpack_archive(environment.work / "week/instructor/autograder.zip", tmp_path / "source")
    assert (tmp_path / "source/svm_lesson/course/gradescope/autograder.py").is_file()
    assert not (tmp_path / "source/svm_lesson/bundled").exists()
    solution = environment.work / "week" / "instructor" / "1-margin-solution.ipynb"
    assert "BEGIN SOLUTION" in solution.read_text(encoding="utf-8")
    environment.run(*exam)
    assert "<svg" in (environment.work / "exam" / "paper.html").read_text(encoding="utf-8")
