"""The `svm-lesson` command."""

import tempfile
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from svm_lesson.course import bundled, grading, sources
from svm_lesson.course.errors import CourseError
from svm_lesson.course.handouts import handouts
from svm_lesson.course.records import tidy
from svm_lesson.course.writing import write_new

FOLDER = click.Path(file_okay=False, path_type=Path)
NAMES = f"NAME_OR_PATH is a source notebook, or one of: {', '.join(bundled.assignments())}."


class Commands(click.Group):
    """Reports the problems that an instructor can put right in one line, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CourseError, ImportError, OSError) as error:
            raise click.ClickException(str(error)) from error


def _course_code(_context: click.Context, _option: click.Parameter, code: str) -> str:
    if not tidy(code):
        raise click.BadParameter("it is empty. Give a code of your own choosing.")
    return code.strip()


course_option = click.option(
    "--course",
    required=True,
    metavar="CODE",
    callback=_course_code,
    help="Any word, the same for assign and grade. A new code gives everyone new numbers.",
)
out_option = click.option("--out", required=True, type=FOLDER, help="The folder to write to.")


@click.group(cls=Commands)
@click.version_option(package_name="svm-lesson")
def cli() -> None:
    """Hand out the chapters and the assignments of the SVM course, and grade what comes back."""


@cli.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def notebooks(folder: Path) -> None:
    """Copy the chapters into DIR, ready to open in Jupyter.

    A file that is there already is left as it is.
    """
    pages = [*bundled.chapters(), *bundled.appendices()]
    copies = {folder / page.relative_to(bundled.BOOK): page for page in pages}
    new = {path: page.read_bytes() for path, page in copies.items() if not path.exists()}
    write_new(new)
    click.echo(f"Wrote {len(new)} files to {folder}. Open that folder in JupyterLab.")
    if kept := len(copies) - len(new):
        click.echo(f"Left {kept} as they were. Delete one to get a fresh copy of it.")


@cli.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--chapter", "wanted", type=int, multiple=True, help="Only this one; may be repeated."
)
def figures(folder: Path, wanted: tuple[int, ...]) -> None:
    """Run the chapters, and save their still pictures in DIR as PNG files."""
    from svm_lesson.course.pictures import pictures  # Only this command needs a Jupyter kernel.

    chapters = {int(path.name.partition("-")[0]): path for path in bundled.chapters()}
    if unknown := set(wanted) - set(chapters):
        raise CourseError(
            f"There is no chapter {min(unknown)}. They run from 1 to {max(chapters)}."
        )
    files: dict[Path, bytes] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for number in tqdm(wanted or chapters, unit=" chapters", disable=None, leave=False):
            files |= pictures(chapters[number], Path(scratch))
    write_new({folder / name: content for name, content in files.items()})
    click.echo(f"Wrote {len(files)} pictures to {folder}.")


@cli.command(epilog=NAMES)
@click.argument("name_or_path")
@course_option
@out_option
@click.option("--gradescope", is_flag=True, help="Also write an autograder for Gradescope.")
def assign(name_or_path: str, course: str, out: Path, gradescope: bool) -> None:
    """Write one notebook for the whole class, and its solution and rubric for you.

    The source is run first: its solution must earn every mark, and the students' copy none.
    """
    from svm_lesson.course.gradescope.archive import autograder_zip
    from svm_lesson.course.trial import try_source  # IPython is slow to import.

    assignment = sources.load(name_or_path)
    files = handouts(assignment, course, out)
    records = try_source(assignment, course)
    archive = out / "instructor" / "autograder.zip"
    extra = {archive: autograder_zip(assignment, course, records)} if gradescope else {}
    write_new(files | extra)
    for purpose, path in zip(["Hand out", "Solution", "Rubric"], files, strict=True):
        click.echo(f"{purpose + ':':10}{path}")
    if gradescope:
        click.echo(f"Upload:   {archive}")
        _explain_gradescope(assignment)


def _explain_gradescope(assignment: sources.Assignment) -> None:
    checked = sum(assignment.points[name] for name in assignment.questions)
    click.echo(f"In Gradescope, set the autograder's points to {checked:g}.")
    if assignment.written:
        rest = assignment.max_score - checked
        click.echo(f"Enable manual grading, with {rest:g} points for the written work.")
    click.echo(
        "Tell the class to type the student ID that Gradescope's roster has for them, or their "
        "e-mail address if it has none."
    )


@cli.command(epilog=NAMES)
@click.argument("name_or_path")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@course_option
@out_option
@click.option(
    "--roster",
    metavar="CSV",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Canvas gradebook, a Moodle grading worksheet, Gradescope's roster or grades, or a "
    'table with a column "student".',
)
@click.option(
    "--canvas-column",
    metavar="TITLE",
    help="The assignment's title in Canvas, if it differs from its name here.",
)
def grade(
    name_or_path: str,
    submissions: Path,
    course: str,
    out: Path,
    roster: Path | None,
    canvas_column: str | None,
) -> None:
    """Grade SUBMISSIONS, a folder or a zip, without running any student's code.

    Run it again with the same --out after you type marks into grades.csv, or when late work
    arrives. Your marks, the roster and the earlier submissions are kept.
    """
    assignment = sources.load(name_or_path)
    outcome = grading.grade(assignment, submissions, course, out, roster, canvas_column)
    click.echo(", ".join(f"{n} {status}" for status, n in outcome.statuses.most_common()) + ".")
    if outcome.ignored:
        click.echo(f"Not notebooks, so ignored: {_some(outcome.ignored)}.")
    if outcome.removed:
        click.echo(f"Removed, since their rows were deleted: {_some(outcome.removed)}.")
    if outcome.gone:
        click.echo(
            f"Kept, though their files have gone: {_some(outcome.gone)}. To remove one, delete its "
            "row from grades.csv."
        )
    click.echo(f"Grades:   {out / 'grades.csv'}")
    click.echo(f"Summary:  {out / 'summary.html'}")
    click.echo(f"Feedback: {out / 'feedback'}")
    _explain_uploads(outcome, out, assignment.max_score)
    if outcome.unmarked:
        click.echo(
            f"Written answers still to mark: {outcome.unmarked}. The scores lack them until you "
            f"read {out / 'written.html'}, type the marks into grades.csv and run this again."
        )


@cli.command()
@click.option(
    "--course",
    required=True,
    metavar="CODE",
    callback=_course_code,
    help="A secret. Anyone who knows it can print the mark scheme, so choose one that students "
    "cannot guess, and not the homework's, which is in their notebooks.",
)
@out_option
@click.option("--chapters", default="1-8", metavar="LIST", help="As in 1-4,7. The default is 1-8.")
@click.option(
    "--minutes", type=int, help="The default is 90, or less if the chapters cannot fill that."
)
def exam(course: str, out: Path, chapters: str, minutes: int | None) -> None:
    """Write an exam paper and its mark scheme, ready to print.

    The same code gives the same paper. Another gives the same questions with other numbers.
    """
    if not bundled.HAS_EXAM:
        raise CourseError(bundled.NO_EXAM)
    from svm_lesson.course.exam.paper import set_paper

    paper = set_paper(course, chapters, minutes)
    files = {out / name: content for name, content in paper.pages().items()}
    write_new(files)
    click.echo(f"Version {paper.version}: {paper.marks} marks in {paper.minutes} minutes.")
    for purpose, path in zip(["Paper", "Mark scheme"], files, strict=True):
        click.echo(f"{purpose + ':':13}{path}")


def _explain_uploads(outcome: grading.Outcome, out: Path, max_score: float) -> None:
    uploads = outcome.uploads
    for name in uploads.files:
        click.echo(f"Upload:   {out / name}")
    if "moodle.csv" in uploads.files:
        click.echo(
            'To replace grades that Moodle has already, tick "Allow updating records that have '
            'been modified more recently in Moodle than in the spreadsheet".'
        )
    if uploads.needs_worksheet:
        click.echo(
            "There is no file for Moodle, because the number in a file's name may be a student's "
            "or a group's. Give the assignment's grading worksheet as --roster, with its rows and "
            "columns as Moodle wrote them."
        )
    elif not outcome.knows_the_site:
        click.echo(
            f"Scores are out of {max_score:g}. For an upload that fits your site, give "
            "Canvas's gradebook or Moodle's grading worksheet as --roster."
        )
    for words, results in [
        ("Left out of the upload as flagged, unknown or scored twice", uploads.held_back),
        ("Cut to the maximum in the upload, since Moodle takes no more", uploads.capped),
    ]:
        if results:
            click.echo(f"{words}: {_some([result.student for result in results])}.")


def _some(names: list[str], most: int = 5) -> str:
    shown = ", ".join(map(repr, names[:most]))
    return shown + (f" and {len(names) - most} more" if len(names) > most else "")
