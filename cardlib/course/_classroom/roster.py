"""The roster: who is in the class, so that those who handed in nothing get a row too."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from cardlib.course._classroom.download import Student
from cardlib.course._classroom.tables import Table, heading, read_table
from cardlib.course._model.files import CourseError

_NAME = ("full name", "student name", "name", "student", "姓名", "学生姓名", "学生", "名字")
_FIRST = ("first name", "given name", "first", "名")
_LAST = ("last name", "surname", "family name", "last", "姓")
_ID = (
    *("id", "identifier", "student id", "user id", "id number", "student number", "学号", "學號"),
    *("username", "login", "SIS User ID", "SIS Login ID", "OrgDefinedId", "email", "email address"),
)
_HEADINGS = set(map(heading, (*_NAME, *_FIRST, *_LAST, *_ID)))


@dataclass(frozen=True)
class Enrolled:
    name: str
    ids: tuple[str, ...]


def read_roster(path: Path) -> list[Enrolled]:
    table = read_table(path, lambda cells: any(heading(cell) in _HEADINGS for cell in cells))
    people = _with_header(table) if table.header else _bare_names(table)
    if not people:
        raise CourseError(f"The roster {path} lists nobody.")
    # A row that is repeated with its id is one person. Without an id it may be two.
    return [p for i, p in enumerate(people) if not p.ids or p not in people[:i]]


def _with_header(table: Table) -> list[Enrolled]:
    name, first, last = (table.column(*names) for names in (_NAME, _FIRST, _LAST))
    if name is not None and first is None and last is not None:
        name, first = None, name  # "Name" beside "Surname"
    id_columns, people = table.columns(*_ID), []
    for row in table.rows:
        ids = tuple(_id(row.get(column)) for column in id_columns if row.get(column))
        full = " ".join((row.get(name) or f"{row.get(first)} {row.get(last)}").split())
        if (full or ids) and heading(full) not in ("pointspossible", "total"):
            people.append(Enrolled(full or ids[0], ids))
    return people


def _bare_names(table: Table) -> list[Enrolled]:
    for row in table.rows:
        if any(row.cells[1:]) or re.search("[;\t]", row.get(0)):
            raise CourseError(
                f"{table.path}, line {row.line}: the roster has several columns, but no heading "
                "says which is which. Put a row such as 'name,id' at the top."
            )
    return [Enrolled(row.get(0), ()) for row in table.rows]


def _id(text: str) -> str:
    return re.sub(r"^#|^Participant (?=\d)|(?<=\d)\.0+$", "", text)


def add_absent(students: list[Student], roster: list[Enrolled]) -> list[str]:
    """Match by id and then by name, add who is left over, and return notes for the report."""
    unmatched, notes = list(students), []
    known = {id(student): _id_forms(student.id or student.name) for student in students}
    spellings = {id(student): _spellings(student.name) for student in students}
    listed = {spelling for person in roster for spelling in _spellings(person.name)}
    by_name = []
    for person in roster:
        forms = {form for text in person.ids for form in _id_forms(text)}
        found = [student for student in unmatched if known[id(student)] & forms]
        # The roster's numbers may not be the LMS's, so an id never beats another person's name.
        found = [
            s for s in found if same_name(s.name, person.name) or not spellings[id(s)] & listed
        ]
        unmatched = [student for student in unmatched if student not in found[:1]]
        by_name += [] if found else [person]
    matched: set[str] = set()
    for person in by_name:
        wanted = _spellings(person.name)
        found = [student for student in unmatched if spellings[id(student)] & wanted]
        found.sort(key=lambda student: student.name != person.name)
        if found:
            unmatched.remove(found[0])
            matched.add(person.name)
            continue
        absent = Student(person.name, person.ids[0] if person.ids else "", "roster")
        while any(student.key == absent.key for student in students):
            absent.namesake += 1
        students.append(absent)
        if person.name in matched:
            notes.append(f"Several students are called {person.name}. Check which one is missing.")
    return notes + [f"{student.name} handed in, but is not on the roster." for student in unmatched]


def _id_forms(text: str) -> set[str]:
    """Spreadsheets drop leading zeros, and a login is often the start of an address."""
    return {text.casefold().lstrip("0"), text.casefold().partition("@")[0].lstrip("0")} - {""}


def same_name(one: str, other: str) -> bool:
    return bool(_spellings(one) & _spellings(other))


def _spellings(name: str) -> set[str]:
    """'Jane Doe', 'Doe, Jane', 'jane_doe' and Canvas's 'doejane' have a spelling in common."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare.casefold()) or [name]
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
