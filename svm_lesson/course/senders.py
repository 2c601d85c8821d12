"""Who sent a file, as the site knows them. Canvas and Moodle say so in the file's name."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from svm_lesson.course.records import tidy

_MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_(file|onlinetext)(_.*)?")
# Canvas keeps combining marks in a name, and Python's \w does not match them.
_STUDENT = r"(?P<name>[\w\x80-\U0010ffff]*?)(?P<late>_LATE)?_(?P<id>[1-9]\d*)"
_ANONYMOUS = r"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)"
_CANVAS_FORMS = [
    (site, re.compile(who + what))
    for what in (r"_(?P<upload>\d{1,20})_.+", r"_(link|text)\.html")
    for site, who in (("anonymous", _ANONYMOUS), ("canvas", _STUDENT))
]


class Member(NamedTuple):
    """A student whom Gradescope names. Their `sid` is "" if its roster has none."""

    name: str
    sid: str
    email: str

    @property
    def ids(self) -> list[str]:
        """Their ids, starting with the one that they should type."""
        return [*filter(None, map(tidy, [self.sid, self.email]))]

    @property
    def account(self) -> str:
        """What tells them from everyone else, even if their `sid` is added or corrected later."""
        return tidy(self.email or self.sid or self.name)


@dataclass(frozen=True)
class Sender:
    """A student as the site knows them. Canvas numbers its uploads in the order they came.

    In Moodle it may be a group instead, and only the worksheet can tell. Moodle's default group,
    which holds everyone who has no other, has no id.

    Gradescope names the `members` who share an upload. `number` is that of the upload which they
    have chosen to count, and `upload` that of their newest.
    """

    site: str
    id: str
    name: str = ""
    late: bool = False
    upload: int = 0
    number: int = 0
    members: tuple[Member, ...] = ()

    def __post_init__(self) -> None:
        # A ledger stores them as lists.
        object.__setattr__(self, "members", tuple(Member(*member) for member in self.members))

    @classmethod
    def on_gradescope(cls, members: list[Member], number: int = 0, newest: int = 0) -> "Sender":
        accounts = " ".join(sorted(member.account for member in members))
        names = ", ".join(member.name for member in members)
        return cls("gradescope", accounts, names, False, newest, number, tuple(members))


def senders(file_names: list[str]) -> dict[str, Sender | None]:
    """The sender of each file, or None if its name is not one that the two sites give."""
    parts = {name: _named_part(name) for name in file_names}
    found = {part: _sender(part) for part in parts.values()}
    # Canvas never numbers two uploads alike, so hw_2027_1_a and hw_2027_1_b only look like its own.
    uses = Counter((s.id, s.upload) for s in found.values() if s and s.site == "canvas")
    real = {part: s for part, s in found.items() if s and uses[s.id, s.upload] <= 1}
    return {name: real.get(part) for name, part in parts.items()}


def _named_part(file_name: str) -> str:
    """The outermost folder or file whose name fits one of the patterns."""
    # Canvas makes no folders, so a folder such as spring_2027_1_a names nobody.
    candidates = [p for p in file_name.split("/") if _MOODLE.fullmatch(p) or "." in p]
    return next(filter(_sender, candidates), "")


def _sender(part: str) -> Sender | None:
    if match := _MOODLE.fullmatch(part):
        return Sender("moodle", match["id"] or "", match["name"])
    for site, form in _CANVAS_FORMS:
        if match := form.fullmatch(part):
            words = match.groupdict()
            late, upload = bool(words["late"]), int(words.get("upload", 0))
            return Sender(site, words["id"], words.get("name", ""), late, upload)
    return None
