"""A stand-in for Gradescope, which follows the sources that docs/formats.md names."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

from tests.course.classroom import as_bytes

ANN = {"name": "Ann Example", "sid": "00123", "email": "Ann@example.edu"}
BOB = {"name": "Bob Example", "sid": "B456", "email": "bob@example.edu"}
CAT = {"name": "Cät Example", "sid": None, "email": "cat@example.edu"}
DAN = {"name": "Dan Example", "sid": "789", "email": "dan@example.edu"}
FORMATS = {"text", "html", "simple_format", "md", "ansi"}
VISIBILITIES = {"hidden", "after_due_date", "after_published", "visible"}


class Container:
    """The folder /autograder, under another name, as it is once the image has been built."""

    def __init__(self, root, archive):
        self.root, self.source = root, root / "source"
        with zipfile.ZipFile(archive) as unpacked:
            for entry in unpacked.infolist():
                Path(unpacked.extract(entry, self.source)).chmod(entry.external_attr >> 16)
        shutil.copy(self.source / "run_autograder", root)

    def install(self):
        """In place of setup.sh, which needs the network: a Python with only the requirements."""
        venv.create(self.source / "venv", symlinks=True)
        version = "python{}.{}".format(*sys.version_info)
        packages = self.source / "venv" / "lib" / version / "site-packages"
        for line in (self.source / "requirements.txt").read_text().split():
            for folder in Path(sysconfig.get_path("platlib")).glob(line.partition("==")[0] + "*"):
                (packages / folder.name).symlink_to(folder)
        return self

    def receive(self, files, users):
        for folder in ("submission", "results"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
            (self.root / folder).mkdir()
        for name, content in files.items():
            (self.root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / "submission" / name).write_bytes(as_bytes(content))
        metadata = {"id": 1, "users": [{"id": 7, **user} for user in users]}
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata))

    def run(self, files, users):
        self.receive(files, users)
        script = self.root / "run_autograder"
        self.process = subprocess.run(
            [script], cwd=self.root, env={"PATH": os.defpath}, capture_output=True, timeout=120
        )
        return self.results()

    def results(self):
        results = json.loads((self.root / "results" / "results.json").read_bytes())
        tests = results.get("tests", [])
        assert results["score"] == sum(test["score"] for test in tests)
        assert {results[key] for key in results if key.endswith("_format")} <= FORMATS
        assert {part["visibility"] for part in [results, *tests]} <= VISIBILITIES
        assert all(0 <= test["score"] <= test["max_score"] for test in tests)
        return results


def export(uploads, history=None, folder="assignment_1_export/"):
    """The files of "Export Submissions". `uploads` maps a number to its users and its files."""
    files, lines = {}, ["---"]
    for number, (users, own) in uploads.items():
        files |= {f"{folder}submission_{number}/{name}": file for name, file in own.items()}
        lines += [f"submission_{number}:", "  :submitters:" + " []" * (not users)]
        for user in users:
            sid = f"'{user['sid']}'" if user["sid"] else ""
            lines += [f"  - :name: {user['name']}", f"    :sid: {sid}"]
            lines += [f"    :email: {user['email']}"]
        lines += ["  :created_at: 2027-01-04 10:30:00.938335000 Z", "  :status: processed"]
        lines += ["  :results:", "    tests: []", "    output: |", "      ...", "    extra_data: "]
        others = (history or {}).get(number, [])
        lines += ["  :history:" + " []" * (not others)]
        for other in others:
            lines += ["  - :submitters: []", "    :status: processed", f"    :id: {other}"]
        lines += ["..."]
    return files | {f"{folder}submission_metadata.yml": "\n".join(lines).encode()}


ROSTER = """First Name,Last Name,SID,Email,Role,Section
Ann,Example,00123,Ann@example.edu,Student,1
Bob,Example,B456,bob@example.edu,Student,1
Cät,Example,,cat@example.edu,Student,2
Dan,Example,789,dan@example.edu,Student,2
Some,Lecturer,,lecturer@example.edu,Instructor,
Some,Assistant,999,assistant@example.edu,TA,
"""
GRADES = """Name,SID,Email,Total Score,Max Points,Status,Submission ID,Submission Time,\
Lateness (H:M:S),View Count,Submission Count,1: Autograder (16.0 pts)
Ann Example,00123,Ann@example.edu,16.0,20.0,Graded,11,2027-01-04 10:30:00 -0400,00:00:00,0,1,16.0
Bob Example,B456,bob@example.edu,16.0,20.0,Graded,12,2027-01-05 11:30:00 -0400,25:00:00,0,1,16.0
Cät Example,"",cat@example.edu,,20.0,Missing
Dan Example,789,dan@example.edu,,20.0,Missing
"""
