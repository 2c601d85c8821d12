"""The pages that `grade` writes: feedback, the written answers, and the class summary."""

import re
import statistics
from collections import Counter
from functools import cache, partial

from markupsafe import Markup

from svm_lesson.course import summary
from svm_lesson.course.feedback import feedback
from svm_lesson.course.gradebook import Gradebook
from svm_lesson.course.marking import Result
from svm_lesson.course.pasted import Album
from svm_lesson.course.rubric_numbers import questions_behind, recorded_answer, rubric_numbers
from svm_lesson.course.sources import Written
from svm_lesson.course.submissions import Submission
from svm_lesson.course.tables import mark_text
from svm_lesson.course.templating import html_templates
from svm_lesson.course.typeset import document, typeset, typeset_line

_TEMPLATES = html_templates("svm_lesson.course")
_TEMPLATES.filters["mark"] = mark_text
_TEMPLATES.filters["line"] = cache(typeset_line)
_STYLE = _TEMPLATES.get_template("reports.css").render()
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def reports(results: list[Result], book: Gradebook, course: str) -> dict[str, bytes]:
    """Each page, by its path in the output folder."""
    assignment = book.assignment
    current = [result for result in results if result.status != "superseded"]
    files: dict[str, list[Result]] = {}
    paths: dict[str, Result] = {}
    for result in current:
        if result.submission:
            files.setdefault(result.submission.key, []).append(result)
        if result.submission or result.typed:
            paths[_feedback_path(result.student, paths)] = result
    shared = {
        "book": book,
        "assignment": assignment,
        "course": course,
        "answers": {key: _answers(members[0].submission) for key, members in files.items()},
        "authors": list(files.values()),
        "feedback_path": {result.key: path for path, result in paths.items()},
    }

    def page(template: str, title: str, **values: object) -> bytes:
        body = _TEMPLATES.get_template(template).render(shared | values, title=title)
        return document(f"{assignment.name}: {title}", body, _STYLE).encode(errors="replace")

    pages = {}
    for path, result in paths.items():
        name = f" ({result.name})" if result.name not in ("", result.student) else ""
        told = {question: feedback(result, assignment, question) for question in assignment.points}
        title = f"Feedback for {result.student}{name}"
        pages[path] = page("feedback.html", title, result=result, told=told)
    pages["written.html"] = page(
        "written.html",
        "Written answers",
        questions={name: _question(written) for name, written in assignment.written.items()},
        behind={name: questions_behind(assignment, name) for name in assignment.written},
        numbers=partial(rubric_numbers, assignment=assignment),
        recorded=partial(recorded_answer, assignment=assignment),
    )
    waiting = book.still_to_mark(results)
    scores, out_of = summary.scores(results, book, checked_only=waiting > 0)
    tallies = [summary.tally(current, book, name) for name in assignment.points]
    pages["summary.html"] = page(
        "summary.html",
        "How the class did",
        statuses=Counter(map(book.status, results)).most_common(),
        waiting=waiting,
        unmarked={(r.submission.key, n) for r in current if r.submission for n in book.unmarked(r)},
        scores=scores,
        out_of=out_of,
        median=statistics.median(scores) if scores else None,
        tallies=[tally for tally in tallies if tally.marked],
        revisions=summary.revisions(tallies, book),
        attention=[r for r in results if r.notes or book.status(r) not in ("graded", "superseded")],
        students=current,
    )
    return pages


def _answers(submission: Submission | None) -> dict[str, Markup]:
    """The written answers that are not blank, typeset."""
    assert submission
    written = submission.written.items()
    return {name: _with_pictures(text, None, submission.pictures) for name, text in written if text}


def _question(written: Written) -> tuple[Markup, ...]:
    """The question without its heading, the model answer, and the rubric that marks it."""
    prompt = re.sub(r"\A\s*#+ .*\n", "", written.prompt)
    start = re.search(r"(?im)^[#* ]*rubric\b", written.rubric)
    place = start.start() if start else 0
    texts = prompt, written.rubric[:place], written.rubric[place:]
    return tuple(_with_pictures(text, written.attachments, {}) for text in texts)


def _with_pictures(markdown: str, attachments: object, pictures: dict[str, str]) -> Markup:
    # A ledger of format 1 or 2 has no pictures apart, but its texts may hold some as data.
    album = Album()
    text = album.take(markdown, attachments)
    return typeset(text, pictures | album.pictures([text]))


def _feedback_path(student: str, taken: dict[str, Result]) -> str:
    """A file name that is safe on every system, whatever the student typed."""
    stem = re.sub(r"[^\w@-]+", "_", student.lower()).strip("_-")[:50] or "unknown"
    if _WINDOWS_DEVICES.fullmatch(stem):
        stem += "_"
    path, copies = f"feedback/{stem}.html", 1
    while path in taken:
        copies += 1
        path = f"feedback/{stem}-{copies}.html"
    return path
