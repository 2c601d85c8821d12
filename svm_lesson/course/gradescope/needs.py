"""Find the libraries and files that grading a source needs, by grading it in a fresh Python."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

from svm_lesson.course import bundled, sources
from svm_lesson.course.errors import CourseError
from svm_lesson.course.records import Record
from svm_lesson.course.sources import Assignment


def needs(assignment: Assignment, records: list[Record]) -> tuple[list[str], list[Path]]:
    """The pinned requirements, and the data files that the source opens by a relative path.

    `records` are right answers, which take each judge to its end.
    """
    folders = [str(bundled.PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    trial = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(assignment.path)],
        input=json.dumps([asdict(record) for record in records]).encode(),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        capture_output=True,
    )
    if trial.returncode:
        cause = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CourseError(f"{assignment.path} cannot be graded on its own: {cause}")
    modules, opened = json.loads(trial.stdout.splitlines()[-1])
    files = [Path(name) for name in opened]
    for file in files:
        if file.is_absolute() or ".." in file.parts:
            raise CourseError(
                f"{assignment.path} reads {file}, which Gradescope will not have. Put that file "
                "in this folder, and have the source open it by its name alone."
            )
    return _pins(modules, assignment), files


def _pins(modules: list[str], assignment: Assignment) -> list[str]:
    # Looking through all that is installed is slow, and most sources need only NumPy.
    owners = {"numpy": ["numpy"]} if modules == ["numpy"] else metadata.packages_distributions()
    if unknown := [module for module in modules if module not in owners]:
        raise CourseError(
            f"{assignment.path} imports {unknown[0]}, which pip did not install, so Gradescope "
            "cannot. Copy what it needs of that into its first code cell or its hidden tests."
        )
    names = {name for module in modules for name in owners[module]}
    return sorted(f"{name}=={metadata.version(name)}" for name in names)


def _watch_grading(source: str, records: list[Record]) -> tuple[list[str], list[str]]:
    """The libraries that judging the records imports, and the instructor's files that it reads."""
    opened: set[str] = set()
    before = set(sys.modules)

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path):
            opened.add(str(arguments[0]))

    sys.addaudithook(note)
    assignment = sources.load(source)
    for record in records:
        question = assignment.questions[record.question]
        problems = question.problems(record.assignment, record.course, record.student)
        question.mistake(record.answers, record.error, problems)
    specs = (getattr(sys.modules[name], "__spec__", None) for name in set(sys.modules) - before)
    tops = {spec.name.partition(".")[0] for spec in specs if spec and spec.has_location}
    libraries = {top for top in tops if top[0].isalpha()} - sys.stdlib_module_names
    data = [name for name in sorted(opened - {source}) if _is_the_instructors(Path(name), source)]
    return sorted(libraries - {"svm_lesson"} | {"numpy"}), data


def _is_the_instructors(file: Path, source: str) -> bool:
    if not file.is_file() or file.suffix in (".py", ".pyc"):
        return False
    ours = (Path(sys.prefix), Path(sys.base_prefix), bundled.PACKAGE, bundled.BOOK)
    near = file.is_relative_to(Path(source).absolute().parent)
    hidden = any(part.startswith(".") for part in file.parts)
    return not file.is_absolute() or (
        near and not hidden and not any(map(file.is_relative_to, ours))
    )


if __name__ == "__main__":
    stored = [Record(**record) for record in json.load(sys.stdin)]
    print("\n" + json.dumps(_watch_grading(sys.argv[1], stored)))
