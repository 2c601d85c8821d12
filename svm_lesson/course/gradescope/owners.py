"""Whose work an upload to Gradescope is, and which of its files counts.

The autograder and `grade` both decide that here, so they give the same marks.
"""

from collections import defaultdict
from dataclasses import replace

from svm_lesson.course.marking import Result
from svm_lesson.course.roster import Roster, is_one_of
from svm_lesson.course.senders import Member, Sender
from svm_lesson.course.submissions import Submission

OTHER_ID = "other id"


def for_members(result: Result, roster: Roster | None) -> list[Result]:
    """A row for each student whom Gradescope names. An id that is none of theirs earns nothing."""
    submission, sender = _sent(result)
    ids = [own for member in sender.members for own in member.ids]
    if result.marks and not is_one_of(submission.student, ids):
        _withhold_marks(result, submission.student)
    if roster and (late := roster.lateness.get(str(sender.number))) is not None:
        submission.sender = replace(sender, late=late)
    result.in_group = len(sender.members) > 1
    return [_for_member(result, member, roster) for member in sender.members]


def keep_the_active(results: list[Result]) -> list[Result]:
    """Supersede all but one file of each student: the best of the upload that is active now.

    `results` has the latest export's files last. Of the others, only the notebooks keep a row.
    """
    by_owner = defaultdict(list)
    for result in results:
        by_owner[result.owner].append(result)
    kept = []
    for own in by_owner.values():
        active = max((_sent(result)[1] for result in reversed(own)), key=lambda s: s.upload)
        best = best_of([r for r in own if _sent(r)[1].number == active.number])
        for result in own:
            submission, sender = _sent(result)
            if result is not best:
                which = "notebook of this upload" if sender.number == active.number else "upload"
                result.status, result.reason = "superseded", f"Another {which} counts."
                result.marks, result.mistakes, result.flags = {}, {}, []
            if result is best or ".ipynb" in submission.file.lower():
                kept.append(result)
    return kept


def best_of(upload: list[Result]) -> Result:
    """The notebook that was last run with the student's id, or else the nearest thing to one."""

    def merit(result: Result) -> tuple[bool, bool, bool, bool, bool, float]:
        assert result.submission
        name, records = result.submission.file.lower(), result.submission.records
        return (
            bool(result.marks) and result.status != OTHER_ID,
            bool(result.marks),
            not result.submission.refusal and not result.status.startswith("other"),
            ".ipynb" in name,
            name.endswith(".zip"),
            records[-1].time if records else 0,
        )

    return max(upload, key=merit)


def _sent(result: Result) -> tuple[Submission, Sender]:
    assert result.submission and result.submission.sender
    return result.submission, result.submission.sender


def _withhold_marks(result: Result, typed: str) -> None:
    earned = sum(result.marks.values())
    result.status = OTHER_ID
    result.reason = f'The notebook has the id "{typed}", which Gradescope does not know as yours.'
    result.flags.append(f"Under that id, its checked answers would earn {earned:g}.")
    result.marks = dict.fromkeys(result.marks, 0)
    result.mistakes = dict.fromkeys(result.mistakes, "It answers the problems of another id.")
    result.attempts = {}


def _for_member(upload: Result, member: Member, roster: Roster | None) -> Result:
    row = replace(upload, flags=[*upload.flags], notes=[], typed={})
    row.owner, row.name = f"gradescope {member.account}", member.name
    row.student = next(iter(member.ids), member.account)
    if roster and (person := roster.who_is(member)):
        row.person, row.name = person, person.name or member.name
        if person.id != row.student.lstrip("0"):
            row.student = person.id
    elif roster:
        row.flags.append(f'Its sender, "{member.name}", is not on the roster.')
    return row
