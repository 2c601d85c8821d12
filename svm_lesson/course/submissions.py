"""What the grader takes from a student's notebook. The notebook is data, and is never run."""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from svm_lesson.course.handouts import for_students
from svm_lesson.course.inbox import LARGEST_FILE, MB, File, TooLarge, notebooks_in
from svm_lesson.course.notebook import RECORD_CALL, Cell, code_cells, joined, parse
from svm_lesson.course.pasted import Album
from svm_lesson.course.records import FORMAT, NewerFormat, Record, read_records, tidy
from svm_lesson.course.senders import Sender
from svm_lesson.course.sources import Assignment
from svm_lesson.course.written import AnswerFinder

SET_UP = "the set-up"
_SOLVERS = re.compile(
    r"svm_lesson(?!\.(course\.Homework|datasets|display|figures|labs|exercises\.check)\b)"
    r"|sklearn\.svm|scipy\.optimize|cvxopt|cvxpy|quadprog|qpsolvers|osqp|clarabel|libsvm"
)
_TYPED_ID = re.compile(r"""^student_id *= *(?:"([^"\n]*)"|'([^'\n]*)'|(\d+))""", re.MULTILINE)


@dataclass
class Submission:
    """One file. If it could not be read, `refusal` holds its status and the reason.

    `batch` is the folder or zip that it came in, and `gone` says that it is there no longer. `key`
    names it for good, and `arrival` is higher for a file that a later run was the first to see.
    `errors` has the first error in each question's cells, and under SET_UP in those before them.
    """

    file: str
    sender: Sender | None
    digest: str = ""
    batch: str = ""
    refusal: tuple[str, str] | None = None
    student: str = ""
    made_for: tuple[str, str] | None = None
    records: list[Record] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    key: str = ""
    arrival: int = 0
    gone: bool = False


class Reader:
    """Reads submissions, knowing which of their cells were handed out.

    Only `with_pictures` does it decode the pasted pictures, which takes Pillow and much memory.
    """

    def __init__(self, assignment: Assignment, with_pictures: bool = True) -> None:
        self.with_pictures = with_pictures
        handout = for_students(assignment, "")
        self.finder = AnswerFinder(assignment.written, handout["cells"])
        code = [cell["source"] for cell in code_cells(handout)]
        self.handed_out = {source.strip() for source in code}
        self.allowed = {name for source in code for name in _imports(source)}

    def read(self, file: File, sender: Sender | None) -> list[Submission]:
        """The submission in a file, or each of those in a student's zip."""
        submission = Submission(file.name, sender, f"{file.size} bytes")
        try:
            if file.is_zip or file.is_notebook:
                submission.digest = hashlib.sha256(content := file.read()).hexdigest()
            if file.is_zip:
                if notebooks := notebooks_in(file.name, content):
                    return [one for inner in notebooks for one in self.read(inner, sender)]
            elif file.is_notebook:
                return [self._read_notebook(content, replace(submission))]
            submission.refusal = "unreadable", _instead_of_a_notebook(file.name)
        except Exception as error:  # Whatever is wrong with one file, the class is still graded.
            submission.refusal = _refusal(error)
        return [submission]

    def _read_notebook(self, content: bytes, submission: Submission) -> Submission:
        notebook = parse(content)
        stamp = notebook["metadata"].get("svm_lesson")
        if stamp:
            if stamp["format"] > FORMAT:
                raise NewerFormat
            submission.made_for = str(stamp["assignment"]), tidy(stamp["course"])
        code = code_cells(notebook)
        submission.errors = self._errors(code)
        # A restarted kernel counts from 1 again, so the count only settles a tie of the clock.
        code.sort(key=lambda cell: cell.get("execution_count") or 0)
        records = [record for cell in code for record in _records(cell)]
        submission.records = sorted(records, key=lambda record: record.time)
        sources = [cell["source"] for cell in code]
        submission.student = _student(sources, submission.records)
        edited = (source for source in sources if source.strip() not in self.handed_out)
        imported = {name for source in edited for name in _imports(source)} - self.allowed
        submission.imports = sorted(filter(_SOLVERS.match, imported))[:5]
        submission.written = self.finder.answers(notebook["cells"], album := Album())
        if self.with_pictures:
            submission.pictures = album.pictures(submission.written.values())
        return submission

    def _errors(self, code: list[Cell]) -> dict[str, str]:
        """An error belongs to the question that the next recording cell names."""
        errors: dict[str, str] = {}
        waiting = ""
        for cell in code:
            source, error = cell["source"].strip(), _error(cell)
            sets_up = source in self.handed_out and not re.search(r"work\.|YOUR CODE", source)
            if error and ("Homework(" in source or sets_up):
                errors.setdefault(SET_UP, error)
            else:
                waiting = waiting or error
            if waiting and (recorded := RECORD_CALL.search(source)):
                errors.setdefault(recorded[1][:100], waiting)
                waiting = ""
        return errors


def _error(cell: Cell) -> str:
    for output in cell.get("outputs") or []:
        if output.get("output_type") == "error":
            text = f"{output.get('ename')}: {output.get('evalue', '')}"[:200]
            return " ".join(text.split()).rstrip(":.")
    return ""


def _instead_of_a_notebook(name: str) -> str:
    if kind := re.search(r"(?:_|/online)(link|text)\.html$", name):
        return f"A {kind[1]} was handed in, and no .ipynb file."
    return "No .ipynb file was handed in."


def _refusal(error: Exception) -> tuple[str, str]:
    if isinstance(error, TooLarge):
        return "too large", f"The file holds more than the limit of {LARGEST_FILE // MB} MB."
    if isinstance(error, NewerFormat):
        return "unreadable", "It was made with a later version of svm-lesson than the grader's."
    return "unreadable", "The file is damaged, or is not a Jupyter notebook."


def _records(cell: Cell) -> Iterator[Record]:
    for output in cell.get("outputs") or []:
        yield from read_records(joined(output.get("data", {}).get("text/html", "")))


def _student(sources: list[str], records: list[Record]) -> str:
    """The id as typed, or failing that the id that the notebook last ran with."""
    typed = [tidy("".join(found)) for source in sources for found in _TYPED_ID.findall(source)]
    typed = [student for student in typed if student]
    last_run = tidy(records[-1].student) if records else ""
    return last_run if last_run in typed or not typed else typed[-1]


def _imports(source: str) -> Iterator[str]:
    """The dotted name of everything that a cell imports."""
    if "import" not in source:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source[:100_000]))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (module + alias.name for alias in node.names)
