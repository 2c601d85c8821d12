"""A class to test on: students who run their notebooks, and an instructor who runs the command."""

import copy
import csv
import json
import re
import zipfile
from functools import cache

import nbformat
from click.testing import CliRunner
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svm_lesson.course import sources
from svm_lesson.course.cli import cli
from svm_lesson.course.handouts import for_students
from tools.paths import BOOK

NAME, COURSE = "3-kernels", "ML-2027"
AUTOMATIC = 16
load = cache(sources.load)


def source_cells(name):
    return nbformat.from_dict(load(name).notebook).cells


def guides_quiz():
    """The private assignment that the instructor's guide prints."""
    guide = (BOOK / "teaching/assignments.md").read_text("utf-8")
    section = guide.split("## Write a private assignment")[1].split("\n## ")[0]
    cells = [new_code_cell(code) for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL)]
    (metadata,) = re.findall(r"```json\n(.*?)```", section, re.DOTALL)
    cells[-1].metadata = nbformat.from_dict(json.loads(metadata))
    cells[-2].outputs = [new_output("stream", text="The secret is 5.")]
    return new_notebook(cells=[new_markdown_cell("# Quiz"), *cells], metadata={"key": "secret"})


def handout(student, name=NAME, course=COURSE):
    """The students' notebook, with an id typed in."""
    return retype(nbformat.from_dict(for_students(load(name), course)), "", student)


def solved(student, name=NAME, course=COURSE, **answers):
    """The handout with the solutions typed in, not yet run. `answers` replaces some of them."""
    notebook = handout(student, name, course)
    for cell, source in zip(notebook.cells, source_cells(name), strict=True):
        settings = cell.metadata.get("nbgrader", {})
        if settings.get("solution"):
            question = settings["grade_id"].removesuffix("-answer").replace("-", "_")
            own_words = "In my own words." if cell.cell_type == "markdown" else source.source
            cell.source = answers.pop(question, own_words)
    assert not answers
    return notebook


def retype(notebook, old, new):
    notebook = copy.deepcopy(notebook)
    first = code_cells(notebook)[0]
    first.source = first.source.replace(f'student_id = "{old}"', f'student_id = "{new}"')
    return notebook


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def cell_named(notebook, grade_id):
    cells = notebook.cells
    return next(c for c in cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id)


def run(notebook, cells=None, stop=False):
    """Run cells from a fresh start, as a kernel would, but in this process and so much sooner.

    With `stop` an error ends the run, as it does under "Run all".
    """
    InteractiveShell.instance()
    names = {}
    for count, cell in enumerate(cells or code_cells(notebook), start=1):
        cell.execution_count, errors = count, []
        with capture_output() as shown:
            try:
                exec("display = lambda *_: None\n" + cell.source, names)
            except (Exception, KeyboardInterrupt) as error:
                kind = type(error).__name__
                errors = [new_output("error", ename=kind, evalue=str(error), traceback=[])]
        streams = {"stdout": shown.stdout, "stderr": shown.stderr}
        cell.outputs = [
            *(new_output("stream", name=name, text=text) for name, text in streams.items() if text),
            *(new_output("display_data", data=output.data) for output in shown.outputs),
            *errors,
        ]
        if errors and (stop or errors[0].ename == "KeyboardInterrupt"):
            break
    return notebook


def done(student, name=NAME, course=COURSE, **answers):
    return run(solved(student, name, course, **answers))


def as_bytes(content):
    return content if isinstance(content, bytes) else nbformat.v4.writes(content).encode()


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def command(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Classroom:
    def __init__(self, folder):
        self.folder, self.inbox, self.out = folder, folder / "inbox", folder / "marks"
        self.inbox.mkdir()

    def hand_in(self, files):
        for name, content in files.items():
            (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
            (self.inbox / name).write_bytes(as_bytes(content))

    def attempt(self, *options, roster=None, name=NAME, course=COURSE, source=None):
        if roster is not None:
            path = self.folder / "roster.csv"
            path.write_bytes(roster if isinstance(roster, bytes) else roster.encode())
            options += ("--roster", path)
        source = source or self.inbox
        return command("grade", name, source, "--course", course, "--out", self.out, *options)

    def grade(self, files=None, *options, **settings):
        """The rows of grades.csv by file, or by student where there is no file."""
        self.hand_in(files or {})
        result = self.attempt(*options, **settings)
        assert result.exit_code == 0, result.output
        self.said = result.output
        return {row["file"] or row["student"]: row for row in self.rows()}

    def rows(self):
        return read_csv(self.out / "grades.csv")

    def late(self, files, folder="late", **settings):
        """Grade another folder, and return all the rows as a list."""
        (self.folder / folder).mkdir(exist_ok=True)
        self.hand_in({f"../{folder}/{name}": content for name, content in files.items()})
        self.grade(source=self.folder / folder, **settings)
        return self.rows()

    def refusal(self, *options, **settings):
        before = self.contents()
        result = self.attempt(*options, **settings)
        assert result.exit_code != 0
        assert self.contents() == before
        return result.output

    def contents(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}

    def page(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def type_in(self, edits, delimiter=",", encoding="utf-8", change=lambda rows: rows):
        """Open grades.csv, type into the rows of these files or students, and save it."""
        rows = self.rows()
        for row in rows:
            row |= edits.get(row["file"]) or edits.get(row["student"], {})
        rows = change(rows)
        with (self.out / "grades.csv").open("w", encoding=encoding, newline="") as file:
            columns = dict.fromkeys(column for row in rows for column in row)
            writer = csv.DictWriter(file, columns, delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)

    def delete_row(self, student):
        self.type_in({}, change=lambda rows: [row for row in rows if row["student"] != student])


def outcome(row):
    """The status and the score. A flagged row offers its score in the notes."""
    score = row["score"] or "".join(
        re.findall(r"accept its score, type (\S+)", row["grader_notes"])
    )
    return row["status"], float(score) if score else None
