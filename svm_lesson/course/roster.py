"""The class list: a plain table, or one that Canvas, Moodle or Gradescope exports."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from svm_lesson.course import moodle
from svm_lesson.course.errors import CourseError
from svm_lesson.course.records import tidy
from svm_lesson.course.senders import Member, Sender
from svm_lesson.course.tables import Table, read_table

_ID_TITLES = ["student id", "student number", "SID", "SIS User ID", "SIS Login ID", "ID number"]
_ID_TITLES += ["username", "login", "id", "student", "email", "email address"]
_STAFF = ("instructor", "ta", "reader")
_HASH = re.compile(r"[0-9a-f]{40}")
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+")


@dataclass(frozen=True)
class Person:
    """A student of the class. `site_id` is their number in Canvas or Moodle, or their address
    in Gradescope."""

    id: str
    name: str
    site_id: str
    cells: tuple[str, ...]


class Roster:
    """The people of a class, found by any of their ids or by the name of their file."""

    def __init__(self, path: Path, typed_ids: set[str]) -> None:
        table = read_table(path, lambda table: bool(_site(table) or _id_columns(table)))
        if table is None:
            raise CourseError(
                f'{path} has no column of ids. Give that column the heading "student", or use '
                "Canvas's gradebook or Moodle's grading worksheet as you downloaded it."
            )
        self.table, self.site = table, _site(table)
        self._moodle_names = moodle.name_column(table) if self.site == "moodle" else None
        self._by_id: dict[str, Person] = {}
        self._by_alias: dict[str, set[Person]] = defaultdict(set)
        columns = self._columns_by_use(typed_ids)
        for line, cells in table.rows.items():
            # Canvas has rows for "Points Possible" and for the posting policy.
            if self.site != "canvas" or self._site_id(cells):
                self._add(cells, columns, where=f"Row {line} of {path}")
        self.people = list(self._by_id.values())
        if not self.people:
            raise CourseError(f"{path} lists no students.")
        self._by_site_id = {person.site_id: person for person in self.people}

    def with_id(self, typed: str) -> Person | None:
        """The one person who has this id. A spreadsheet may have turned their 007 into 7."""
        if typed in self._by_id:
            return self._by_id[typed]
        people = self._by_alias.get(typed) or self._by_alias.get(_without_zeros(typed), set())
        return next(iter(people)) if len(people) == 1 else None

    def expected(self) -> list[Person]:
        """Those who should hand in: all but Gradescope's staff and Canvas's Test Student."""
        login, role = self.table.column("SIS Login ID"), self.table.column("Role")
        if self.site != "canvas":
            return [p for p in self.people if role is None or tidy(p.cells[role]) not in _STAFF]
        # Its name may be translated, but its login is a hash, as a real student's seldom is.
        hashed = [p for p in self.people if login is not None and _HASH.fullmatch(p.cells[login])]
        return [
            person
            for person in self.people
            if person.name not in ("Student, Test", "Test Student") and hashed != [person]
        ]

    def who_sent(self, sender: Sender, named: Person | None) -> Person | None:
        """The one student who sent a file. `named` is the owner of the id that is typed in it."""
        person = self._by_site_id.get(sender.id) if sender.site == self.site else None
        if person is None or self.site != "moodle":
            return person
        # The number may be a group's, so something else must point to the same student.
        anonymous = person.cells[moodle.identifier_column(self.table)].removesuffix(sender.id)
        forms = moodle.in_file_names(person.name) | moodle.in_file_names(anonymous)
        words = _words(moodle.plain(sender.name))
        agree = any(own and (own <= words or words <= own) for own in map(_words, forms))
        return person if agree or not person.name or named == person else None

    def who_is(self, member: Member) -> Person | None:
        """The student whom Gradescope names. An address is surer than an id, so it comes first."""
        return next(filter(None, map(self.with_id, reversed(member.ids))), None)

    @cached_property
    def lateness(self) -> dict[str, bool]:
        """Whether each upload was late, by its number, if this is Gradescope's table of grades."""
        number, late = self.table.column("Submission ID"), self.table.column("Lateness (H:M:S)")
        if number is None or late is None:
            return {}
        rows = self.table.rows.values()
        return {_as_id(cells[number]): bool(re.search("[1-9]", cells[late])) for cells in rows}

    def groups_called(self, sender: Sender) -> list[list[Person]]:
        """The members of each Moodle group that could have given a file its name."""
        if (sender.site, self.site) != ("moodle", "moodle"):
            return []
        return list(self._groups.get(moodle.plain(sender.name), {}).values())

    @cached_property
    def _groups(self) -> dict[str, dict[str, list[Person]]]:
        """By the name in a download, then by the name in the worksheet."""
        columns: Iterable[int | None] = moodle.detail_columns(self.table)
        if self.table.column("Identifier") is not None:
            columns = [self.table.column("Group")]
        groups: dict[str, dict[str, list[Person]]] = {}
        # A translated heading is unknown, so the last column that holds the name counts.
        for column in (column for column in columns if column is not None):
            found: dict[str, dict[str, list[Person]]] = defaultdict(dict)
            for person in self.people:
                if (cell := person.cells[column]) not in ("", person.name):
                    for name in moodle.in_file_names(cell):
                        found[name].setdefault(cell, []).append(person)
            groups |= found
        return groups

    def _add(self, cells: list[str], columns: list[int], where: str) -> None:
        ids = [_as_id(cells[column]) for column in columns if cells[column]]
        if not ids:
            raise CourseError(f"{where} has no id. Fill it in, or delete the row.")
        if _ROUNDED.fullmatch(ids[0]):
            raise CourseError(
                f"{where} has the id {ids[0]}, which a spreadsheet has rounded. "
                "Download the roster again, or import its ids as text."
            )
        new = Person(ids[0], self._name(cells, columns), self._site_id(cells), tuple(cells))
        person = self._by_id.setdefault(new.id, new)
        # In Gradescope one student may have two accounts.
        if person.name != new.name or (self.site and person.site_id != new.site_id):
            raise CourseError(f"{where} gives the id {person.id} a second owner.")
        for spelling in set().union(*map(_spellings, ids)):
            self._by_alias[spelling].add(person)

    def _columns_by_use(self, typed_ids: set[str]) -> list[int]:
        """The columns that hold ids, starting with the one that most students typed."""
        rows, typed = self.table.rows.values(), set(map(_without_zeros, typed_ids))

        def uses(column: int) -> int:
            return sum(not typed.isdisjoint(_spellings(_as_id(cells[column]))) for cells in rows)

        columns = _id_columns(self.table)
        if self.site == "moodle":
            # In any language, the user's own fields follow the name.
            fields = moodle.detail_columns(self.table)[:4]
            emails = [column for column in fields if all("@" in cells[column] for cells in rows)]
            number = moodle.identifier_column(self.table)
            named = [column for column in columns if column != number]
            columns = [*named, *filter(uses, fields), *emails, number]
        return sorted(columns, key=uses, reverse=True)

    def _site_id(self, cells: list[str]) -> str:
        if self.site == "moodle":
            return re.sub(r"\D", "", cells[moodle.identifier_column(self.table)])
        column = self._site_column
        return "" if column is None else _as_id(cells[column])

    @cached_property
    def _site_column(self) -> int | None:
        if self.site == "canvas":
            return self.table.column("ID")
        return None if self.table.column("SID") is None else self.table.column("Email")

    def _name(self, cells: list[str], id_columns: list[int]) -> str:
        column = self.table.column
        whole = column("name", "full name", "student name")
        if whole is None and column("student") != id_columns[0]:
            whole = column("student")
        if whole is None:
            whole = self._moodle_names
        parts = [column("first name"), column("last name", "surname")] if whole is None else [whole]
        return " ".join(cells[part] for part in parts if part is not None).strip()


def is_one_of(typed: str, ids: list[str]) -> bool:
    """Whether the typed id is one of these, in any spelling that a roster accepts."""
    return any(_spellings(own) & {typed, _without_zeros(typed)} for own in ids)


def _id_columns(table: Table) -> list[int]:
    return [column for column in map(table.column, _ID_TITLES) if column is not None]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))


def _site(table: Table) -> str:
    if table.column("ID") is not None and table.column("Section") is not None:
        totals = any("Points Possible" in cells for cells in table.rows.values())
        if totals or table.column("SIS User ID", "SIS Login ID") is not None:
            return "canvas"
    return "moodle" if moodle.is_worksheet(table) else ""


def _as_id(cell: str) -> str:
    """An id without what a spreadsheet adds: the apostrophe of '007, or the decimal of 12.0."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", tidy(cell).lstrip("'"))


def _without_zeros(student: str) -> str:
    return student.lstrip("0") if student.isdigit() else student


def _spellings(alias: str) -> set[str]:
    return {alias, _without_zeros(alias), alias.partition("@")[0]} - {""}
