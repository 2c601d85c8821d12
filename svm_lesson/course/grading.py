"""One run of `grade`, from the class's files to the output folder."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from svm_lesson.course.errors import CourseError
from svm_lesson.course.gradebook import Gradebook
from svm_lesson.course.gradescope.export import METADATA, export_senders
from svm_lesson.course.identity import claimed_id, identify
from svm_lesson.course.inbox import files_in
from svm_lesson.course.ledger import Ledger
from svm_lesson.course.marking import made_for, mark
from svm_lesson.course.merging import merge
from svm_lesson.course.records import tidy
from svm_lesson.course.reports import reports
from svm_lesson.course.roster import Roster
from svm_lesson.course.senders import senders
from svm_lesson.course.sources import Assignment
from svm_lesson.course.submissions import Reader, Submission
from svm_lesson.course.uploads import Uploads, uploads


@dataclass(frozen=True)
class Outcome:
    """What the command has to tell the instructor."""

    statuses: Counter[str]
    unmarked: int
    uploads: Uploads
    ignored: list[str]
    removed: list[str]
    gone: list[str]
    knows_the_site: bool


def grade(
    assignment: Assignment,
    submissions: Path,
    course_code: str,
    out: Path,
    roster_path: Path | None = None,
    canvas_column: str | None = None,
) -> Outcome:
    """Grade a folder or a zip into `out`, adding to what earlier runs left there."""
    course = tidy(course_code)
    ledger = Ledger.of(out, assignment.name, course)
    book = Gradebook(out / "grades.csv", assignment, ledger)
    batch, ignored = _collect(submissions, assignment)
    if not ledger.submissions:
        _refuse_a_mix_up(batch, assignment.name, course)
    typed_ids = {submission.student for submission in [*ledger.submissions, *batch]} - {""}
    ledger.roster = str(roster_path.resolve()) if roster_path else ledger.roster
    ledger.canvas_column = canvas_column or ledger.canvas_column
    if ledger.roster and not Path(ledger.roster).is_file():
        raise CourseError(f"The last run's roster, {ledger.roster}, has moved. Give --roster.")
    roster = Roster(Path(ledger.roster), typed_ids) if ledger.roster else None
    removed = _update(ledger, batch, book, roster)

    queue = tqdm(ledger.submissions, desc="Grading", unit=" files", disable=None, leave=False)
    results = [mark(submission, assignment, course) for submission in queue]
    results = identify(results, roster, assignment.name)
    book.apply_edits(results)

    for_the_site = uploads(results, book, roster, ledger.canvas_column)
    pages = reports(results, book, course_code)
    ledger.write(out, {"grades.csv": book.to_csv(results), **for_the_site.files, **pages})
    return Outcome(
        statuses=Counter(map(book.status, results)),
        unmarked=book.still_to_mark(results),
        uploads=for_the_site,
        ignored=ignored,
        removed=removed,
        gone=[result.student for result in results if result.submission and result.submission.gone],
        knows_the_site=bool(roster and roster.site),
    )


def _update(
    ledger: Ledger, batch: list[Submission], book: Gradebook, roster: Roster | None
) -> list[str]:
    """Add the batch to the ledger, and drop the files whose rows were deleted. Returns those."""
    marked = {edit.row["file"] for edit in book.edits.typed}
    whose = partial(claimed_id, roster=roster, title=ledger.assignment)
    merged = merge(ledger.submissions, batch, marked, whose)
    deleted = book.edits.deleted - {submission.key for submission in batch}
    ledger.submissions = [submission for submission in merged if submission.key not in deleted]
    return [gone.student or gone.file for gone in merged if gone.key in deleted]


def _collect(submissions: Path, assignment: Assignment) -> tuple[list[Submission], list[str]]:
    """The submissions, and the names of the files that cannot be one."""
    reader = Reader(assignment)
    batch, ignored = [], []
    with files_in(submissions) as files:
        sent_by = senders([file.name for file in files])
        sent_by |= export_senders([file for file in files if not sent_by[file.name]])
        for file in tqdm(files, desc="Reading", unit=" files", disable=None, leave=False):
            if file.is_notebook or file.is_zip or sent_by[file.name]:
                batch += reader.read(file, sent_by[file.name])
            elif not file.name.endswith(METADATA):
                ignored.append(file.name)
    if not batch:
        raise CourseError(f"There is no .ipynb file in {submissions}. Is it the right place?")
    for submission in batch:
        submission.batch = str(submissions.resolve())
    return batch, ignored


def _refuse_a_mix_up(batch: list[Submission], name: str, course: str) -> None:
    found = Counter(pair for submission in batch for pair in set(made_for(submission)))
    if found and (name, course) not in found:
        their_name, their_course = found.most_common(1)[0][0]
        raise CourseError(
            f'No notebook is for "{name}" with the course code "{course}". Most are for '
            f'"{their_name}" with "{their_course}". Check the name, the folder and --course.'
        )
