"""Turn a source into the students' notebook and the instructor's files."""

import ast
import copy
import json
import re
import textwrap
from functools import partial
from pathlib import Path

from svm_lesson.course.errors import CourseError
from svm_lesson.course.notebook import WRITTEN_STUB, Notebook, code_cells, nbgrader_settings, region
from svm_lesson.course.records import FORMAT
from svm_lesson.course.sources import COURSE_LINE, ID_LINE, Assignment

_LEFT_OVER = re.compile(r"(BEGIN|END)\s+(SOLUTION|HIDDEN\s+TESTS|MARK\s+SCHEME)")


def handouts(assignment: Assignment, course: str, out: Path) -> dict[Path, bytes]:
    """The files that `assign` writes."""
    name = assignment.name
    texts = {
        out / "student" / f"{name}.ipynb": _written(for_students(assignment, course)),
        out / "instructor" / f"{name}-solution.ipynb": _written(for_instructor(assignment, course)),
        out / "instructor" / f"{name}-rubric.md": _rubric(assignment, course),
    }
    return {path: f"{text}\n".encode() for path, text in texts.items()}


def _written(notebook: Notebook) -> str:
    import nbformat  # Slow to import, and `grade` has no use for it.

    # nbformat would draw a missing or repeated id at random, and no two runs would agree.
    if notebook.get("nbformat_minor", 0) >= 5:
        seen = {None}
        for place, cell in enumerate(notebook["cells"]):
            if cell.get("id") in seen:
                cell["id"] = f"svm-lesson-{place}"
            seen.add(cell["id"])
    return nbformat.writes(nbformat.from_dict(notebook))


def for_students(assignment: Assignment, course: str) -> Notebook:
    """The source without its solutions, its hidden tests, its outputs and its private metadata."""
    notebook = for_instructor(assignment, course)
    notebook["metadata"] = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "svm_lesson": {"format": FORMAT, "assignment": assignment.name, "course": course},
    }
    checks = "\n".join(cell["source"] for cell in notebook["cells"] if ".record(" in cell["source"])
    for cell in notebook["cells"]:
        settings = nbgrader_settings(cell)
        is_solution = settings.get("solution")
        if cell["cell_type"] != "code" and is_solution:
            cell["source"] = WRITTEN_STUB
            cell.pop("attachments", None)
        elif is_solution and "BEGIN SOLUTION" not in cell["source"]:
            cell["source"] = "# YOUR CODE HERE"
        for hidden in ("HIDDEN TESTS", "MARK SCHEME"):
            cell["source"] = region(hidden).sub("", cell["source"])
        cell["source"] = region("SOLUTION").sub(partial(_blank, checks), cell["source"]).rstrip()
        if left_over := _LEFT_OVER.search(cell["source"]):
            first_line = cell["source"].splitlines()[0]
            raise CourseError(
                f'"{left_over[0]}" has no partner in the cell that starts '
                f'"{first_line}". Give each BEGIN its END.'
            )
        cell["metadata"] = {"nbgrader": settings, "deletable": False} if settings else {}
    return notebook


def for_instructor(assignment: Assignment, course: str) -> Notebook:
    """The source, with the course code filled in, no id and no outputs."""
    notebook = copy.deepcopy(assignment.notebook)
    code = code_cells(notebook)
    line = f"course_code = {json.dumps(course, ensure_ascii=False)}"
    code[0]["source"] = COURSE_LINE.sub(lambda _: line, code[0]["source"])
    code[0]["source"] = ID_LINE.sub('student_id = ""', code[0]["source"])
    for cell in code:
        cell["outputs"], cell["execution_count"] = [], None
    return notebook


def _blank(checks: str, solution: re.Match[str]) -> str:
    """What stands in for a solution: `...` for each answer, so that the notebook still runs."""
    indent, inside = solution.groups()
    try:
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inside))))
    except SyntaxError:
        nodes = []
    if indent:
        lines = ["return ..." if any(isinstance(node, ast.Return) for node in nodes) else "..."]
    else:
        names = (n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        recorded = re.findall(r"\w+", " ".join(re.findall(r"\.record\([^,]*,(.*)", checks)))
        lines = [f"{name} = ..." for name in dict.fromkeys(names) if name in recorded]
    return "".join(f"{indent}{line}\n" for line in ["# YOUR CODE HERE", *lines])


def _rubric(assignment: Assignment, course: str) -> str:
    lines = [f"# Rubric for {assignment.name}", "", f"Course code: `{course}`", ""]
    lines += ["| Question | Points | Column of grades.csv | Marked by |", "|---|---:|---|---|"]
    for name, points in assignment.points.items():
        marker = "you" if name in assignment.written else "`svm-lesson grade`, all or nothing"
        title = str(assignment.labels[name].title).replace("|", r"\|")
        lines.append(f"| {title} | {points:g} | `{name}` | {marker} |")
    lines.append(f"| Total | {assignment.max_score:g} | | |")
    for written in assignment.written.values():
        lines += ["", written.prompt, "", written.rubric]
    return "\n".join(lines)
