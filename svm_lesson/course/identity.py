"""Work out whose each submission is, which ones count, and who sent none."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath

from svm_lesson.course.gradescope.owners import for_members, keep_the_active
from svm_lesson.course.marking import Result
from svm_lesson.course.records import tidy
from svm_lesson.course.roster import Person, Roster
from svm_lesson.course.submissions import Submission


def identify(results: list[Result], roster: Roster | None, title: str) -> list[Result]:
    """The results with their owners, and a row for each student of the roster who has none.

    A group's result becomes one for each member. `title` is the assignment's name.
    """
    named = [row for r in results if _has_members(r) for row in for_members(r, roster)]
    results = [
        row for r in results if not _has_members(r) for row in _with_owners(r, roster, title)
    ]
    results = _without_attachments(results)
    _supersede(results)
    results += keep_the_active(named)
    _flag_shared_ids(results, roster)
    _note_places(results)
    present = {result.person for result in results}
    for person in roster.expected() if roster else []:
        if person not in present:
            missing = Result(None, "missing", "Nothing was handed in.", person=person)
            missing.student, missing.name = person.id, person.name
            missing.owner = f"id {person.id}"
            results.append(missing)

    return sorted(results, key=_order)


def _has_members(result: Result) -> bool:
    return bool(result.submission and result.submission.sender and result.submission.sender.members)


def _order(result: Result) -> tuple[str, bool, int, str]:
    """The same in every run, since the feedback pages of namesakes are numbered in this order."""
    arrival = result.submission.arrival if result.submission else 0
    file = result.submission.file if result.submission else ""
    return result.student, not result.marks, arrival, file


def claimed_id(submission: Submission, roster: Roster | None, title: str) -> str:
    """The typed id, or else the one id of the roster that the file or its folder is named after."""
    if submission.student or submission.sender or not roster:
        return submission.student
    path = PurePosixPath(submission.file)
    stem = path.name.split(".")[0]
    # The 1 of 1-margin.ipynb or of hw-1.ipynb is nobody's id.
    words = {w for w in re.split("[-_]", stem.replace(title, "")) if len(w) > 2}
    named = {roster.with_id(tidy(word)) for word in {stem, *path.parent.parts, *words} - {title}}
    people = [person for person in named if person]
    return people[0].id if len(people) == 1 else ""


def _with_owners(result: Result, roster: Roster | None, title: str) -> list[Result]:
    """The site knows who sent a file, so its word counts for more than the typed id."""
    submission = result.submission
    assert submission
    sender, typed = submission.sender, submission.student
    claimed = claimed_id(submission, roster, title)
    stem = PurePosixPath(submission.file).name.split(".")[0]
    result.name = sender.name if sender else ""
    result.student = typed or (sender.name or sender.id if sender else stem)
    people = _people(result, roster, claimed) if roster else []
    if roster and len(people) == 1 and not result.in_group:
        person = result.person = people[0]
        result.name = person.name or result.name
        lost_zeros = typed.lstrip("0") == person.id
        unlisted = typed and not roster.with_id(typed) and roster.site == "moodle"
        result.student = typed if lost_zeros or unlisted else person.id
    if sender:
        result.owner = f"{sender.site} {sender.id}"
    else:
        result.owner = f"id {result.student}" if claimed else f"unknown {submission.key}"
    return [_for_member(result, person) for person in people] if result.in_group else [result]


def _people(result: Result, roster: Roster, claimed: str) -> list[Person]:
    """Those of the roster whose work this is. Any doubt is added to the result's flags."""
    assert result.submission
    sender = result.submission.sender
    named = roster.with_id(claimed) if claimed else None
    if not sender or sender.site != roster.site:
        if not named:
            result.flags.append("The student is not on the roster.")
        return [named] if named else []
    groups = roster.groups_called(sender)
    if len(groups) == 1:
        people, result.in_group = groups[0], True
        if not sender.id:
            result.flags.append("Moodle puts everyone who has no group into this one.")
    elif not groups and (person := roster.who_sent(sender, named)):
        people = [person]
    elif sender.site == "moodle":
        result.flags.append(
            f'The worksheet has no one group or student "{sender.name}" to match this file, so its '
            "score goes to nobody. Download the worksheet again, or type it into their own rows."
        )
        return []
    else:
        result.flags.append(f'Its sender, "{sender.name}", is not on the roster.')
        return [named] if named else []
    if named and named not in people:
        result.flags.append(f'It has the id "{claimed}", which is that of {named.name}.')
    return people


def _for_member(group: Result, person: Person) -> Result:
    return replace(
        group,
        person=person,
        student=person.id,
        name=person.name or group.name,
        owner=f"{group.owner} member {person.site_id}",
        flags=[*group.flags],
        notes=[],
        typed={},
    )


def _note_places(results: list[Result]) -> None:
    """Say where a file came from, if it has left that place or nothing else tells it apart."""
    files = {r.submission.key: r.submission.file for r in results if r.submission}
    namesakes = Counter(files.values())
    for result in results:
        if file := result.submission:
            place = Path(file.batch).name
            if file.gone:
                result.notes.append(f'Its file has left "{place}". To remove it, delete this row.')
            elif namesakes[file.file] > 1 and not file.student:
                result.notes.append(f'It came from "{place}".')


def _without_attachments(results: list[Result]) -> list[Result]:
    """Leave out a PDF or a data file that came along with a notebook."""

    def is_notebook(result: Result) -> bool:
        return bool(result.submission and ".ipynb" in result.submission.file.lower())

    with_notebook = {result.owner for result in results if is_notebook(result)}
    return [r for r in results if is_notebook(r) or r.owner not in with_notebook]


def _supersede(results: list[Result]) -> None:
    """Of the files that the site says one student sent, only the latest marked one counts."""

    def recency(result: Result) -> tuple[int, float]:
        assert result.submission and result.submission.sender
        return result.submission.sender.upload, result.submission.records[-1].time

    sent = defaultdict(list)
    for result in results:
        if result.submission and result.submission.sender:
            sent[result.owner].append((result, result.submission.arrival))
    for versions in sent.values():
        if marked := [version for version in versions if version[0].marks]:
            latest, its_arrival = sorted(marked, key=lambda version: recency(version[0]))[-1]
            for other, arrival in versions:
                if other is not latest and (other.marks or arrival < its_arrival):
                    other.status, other.reason = "superseded", "A later notebook was handed in."
                    other.marks, other.mistakes, other.flags = {}, {}, []


def _flag_shared_ids(results: list[Result], roster: Roster | None) -> None:
    users: dict[object, list[Result]] = defaultdict(list)
    for result in results:
        if result.submission and result.submission.student and result.status != "superseded":
            typed = result.submission.student
            if not result.status.startswith("other"):
                users[(roster and roster.with_id(typed)) or typed].append(result)
    for sharing in users.values():
        # Files with no sender may be one student's two attempts, or two students'.
        files = [result.submission for result in sharing if result.submission]
        people = {(f.sender.site, f.sender.id) if f.sender else f.key for f in files}
        if len(people) > 1:
            for result, own in zip(sharing, files, strict=True):
                other = next(file for file in files if file.key != own.key)
                result.flags.append(f'The id "{own.student}" is also in {other.file}.')
