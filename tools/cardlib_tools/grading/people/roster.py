"""The roster: who is in the class, so that those who handed in nothing get a row too."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlib_tools.files import CourseError
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.people.names import could_be_one_person, name_words, spellings
from cardlib_tools.grading.people.students import ROSTER, Student
from cardlib_tools.grading.tables import Table, heading, read_table

_NAME = (
    *("full name", "student name", "name", "student", "students", "names", "student names"),
    *("姓名", "学生姓名", "学生", "名字"),
)
_FIRST = ("first name", "given name", "first", "名")
_LAST = ("last name", "surname", "family name", "last", "姓")
_ID = (
    *("id", "identifier", "student id", "user id", "id number", "student number", "学号", "學號"),
    *("username", "login", "SIS User ID", "SIS Login ID", "OrgDefinedId", "email", "email address"),
    *("SID", "github_username", "工号"),
)
GROUP = ("group", "Gruppe", "groupe", "grupo", "gruppo", "groep", "小组", "群組", "グループ")
_HEADINGS = set(map(heading, (*_NAME, *_FIRST, *_LAST, *_ID)))


@dataclass(frozen=True)
class Enrolled:
    name: str
    ids: tuple[str, ...] = ()
    group: str = ""

    def as_student(self) -> Student:
        return Student(self.name, "".join(self.ids[:1]), ROSTER, other_ids=[*self.ids])


def read_roster(
    path: Path, students: list[Student], encoding: str | None = None
) -> tuple[list[Enrolled], list[Note]]:
    """The people on a roster, and notes. `students` shows which unknown columns hold ids."""
    table = read_table(path, lambda cells: any(map(_known_heading, cells)), encoding)
    people, notes = (_with_header if table.header else _bare_names)(table, students)
    if not people:
        raise CourseError(f"The roster {path} lists nobody.")
    # A row that is repeated with its id is one person. Without an id it may be two.
    distinct = [each for at, each in enumerate(people) if not each.ids or each not in people[:at]]
    return distinct, notes


def _known_heading(text: str) -> str:
    """The known heading that this is, or one of its parts is, as in 'ID/Login'. Or else ''."""
    parts = map(heading, [text, *re.split("[/／]", text)])
    return next((part for part in parts if part in _HEADINGS), "")


def _with_header(table: Table, students: list[Student]) -> tuple[list[Enrolled], list[Note]]:
    table.refuse_surplus_cells()
    known = list(map(_known_heading, table.headings))

    def columns(titles: Sequence[str]) -> list[int]:
        return [at for title in titles for at, each in enumerate(known) if each == heading(title)]

    name, first, last = (next(iter(columns(titles)), None) for titles in (_NAME, _FIRST, _LAST))
    group = table.column(*GROUP)
    if name is not None and first is None and last is not None:
        name, first = None, name  # "Name" beside "Surname"
    rows = table.rows
    names = [" ".join((r.get(name) or f"{r.get(first)} {r.get(last)}").split()) for r in rows]
    id_columns, unused = columns(_ID), []
    for column, title in enumerate(table.headings):
        if column not in (name, first, last, group, *id_columns):
            values = [_clean_id(row.get(column)) for row in rows]
            if _are_ids(values, names, students):
                id_columns.append(column)
            elif any(values):
                unused.append(repr(title))
    people = []
    for row, full in zip(rows, names, strict=True):
        ids = tuple(_clean_id(row.get(column)) for column in id_columns if row.get(column))
        if (full or ids) and heading(full) not in ("pointspossible", "total"):
            people.append(Enrolled(full or ids[0], ids, row.get(group)))
    return people, about(unused, "roster-columns")


def _are_ids(values: list[str], names: list[str], students: list[Student]) -> bool:
    """Are a column's values unique, and are some of them the students' ids?

    A number counts only if the names agree too, since a row's number can match an id by chance.
    """
    known = {form: s for s in students for form in id_forms([s.id or _login(s.name), s.name])}
    hits = [
        not value.isdecimal()
        or not known[form].id
        or not name
        or could_be_one_person(known[form].name, name)
        for value, name in zip(values, names, strict=True)
        for form in id_forms([value]) & known.keys()
    ]
    given = list(filter(None, values))
    return bool(hits) and all(hits) and len(set(given)) == len(given)


def _bare_names(table: Table, students: list[Student]) -> tuple[list[Enrolled], list[Note]]:
    for row in table.rows:
        if any(row.cells[1:]) or re.search("[;\t]", row.get(0)):
            raise CourseError(
                f"{table.path}, line {row.line}: the roster has several columns, but no heading "
                "says which is which. Put a row such as 'name,id' at the top."
            )
    names = [row.get(0) for row in table.rows]
    known = [student.real_name or student.name for student in students]
    is_doubtful = names and not any(could_be_one_person(names[0], each) for each in known)
    notes = [note("roster-heading", name=names[0])] if is_doubtful else []
    return [Enrolled(name) for name in names], notes


def _clean_id(text: str) -> str:
    return re.sub(r"^#|^Participant (?=\d)|(?<=\d)\.0+$", "", text)


def id_forms(ids: Iterable[str]) -> set[str]:
    """The forms to compare ids in: without case or leading zeros, and an email's first part."""
    texts = [id.casefold().lstrip("0") for id in ids]
    return {*texts, *(text.partition("@")[0] for text in texts)} - {""}


def _login(name: str) -> str:
    """The login in the name of a GitHub Classroom folder, which is ASSIGNMENT-LOGIN."""
    return name.rpartition("-")[2]


def _match_tests(
    students: list[Student], roster: list[Enrolled]
) -> list[Callable[[int, int], object]]:
    """Tests of whether students[s] is roster[p], from the surest to the loosest."""
    ids = [id_forms([s.id or s.name, *s.other_ids]) for s in students]
    names = [s.real_name or s.name for s in students]
    spelt, exact = [spellings(name) for name in names], [name_words(name) for name in names]
    their_ids, their_words = [id_forms(p.ids) for p in roster], [name_words(p.name) for p in roster]
    theirs = [spellings(person.name) for person in roster]
    anybodys = {spelling for found in theirs for spelling in found}
    uses = Counter(names)

    def id_alone(s: int, p: int) -> bool:
        """May an id match without its name? The roster's numbers may not be the LMS's."""
        full_name = students[s].system in ("Moodle", "Brightspace") and uses[names[s]] == 1
        nameless = roster[p].name in roster[p].ids
        return not spelt[s] & anybodys and (nameless or not full_name)

    def in_name(s: int, p: int) -> bool:
        """Does the student's name hold the person's id, as week3-annlee and 2025001张三 do?"""
        ending = any(names[s].casefold().endswith(f"-{i}") for i in their_ids[p] if not i.isdigit())
        parts = {*exact[s], *(part for word in exact[s] for part in re.findall(r"\d+|\D+", word))}
        return ending or bool(their_ids[p] & id_forms(parts) and {*their_words[p]} & parts)

    return [
        lambda s, p: ids[s] & their_ids[p] and could_be_one_person(names[s], roster[p].name),
        lambda s, p: names[s] == roster[p].name,
        lambda s, p: exact[s] == their_words[p],
        lambda s, p: ids[s] & their_ids[p] and id_alone(s, p),
        lambda s, p: spelt[s] & theirs[p],
        lambda s, p: not students[s].id and in_name(s, p),
    ]


def match_roster(
    students: list[Student], roster: list[Enrolled]
) -> tuple[list[Student], list[Note]]:
    """Give the students their real names and ids. Return who is absent, and notes."""
    groups = {heading(s.name) for s in students} & {heading(p.group) for p in roster if p.group}
    students = [student for student in students if heading(student.name) not in groups]
    roster = [person for person in roster if heading(person.group) not in groups]
    unmatched, left, notes = [*range(len(students))], [*range(len(roster))], []
    for test in _match_tests(students, roster):
        fits = {s: [p for p in left if test(s, p)] for s in unmatched}
        wanted = Counter(p for found in fits.values() for p in found)
        for s, found in fits.items():
            if not (free := [p for p in found if p in left]):
                continue
            unmatched.remove(s)
            left.remove(free[0])
            student, person = students[s], roster[free[0]]
            if len(found) > 1 or wanted[free[0]] > 1:
                could_be = [" ".join([roster[p].name, *roster[p].ids[:1]]) for p in found]
                notes.append(note("roster-unsettled", name=student.name, names=could_be))
            else:
                # GitHub Classroom's `identifier` may be an id or a full name.
                only_id = person.name in person.ids and " " not in person.name
                student.real_name = "" if only_id else person.name
                student.other_ids = [*dict.fromkeys([*student.other_ids, *person.ids])]
                student.aliases.append(person.as_student().key)
    absent: list[Student] = []
    for person in (roster[p] for p in left):
        new = person.as_student()
        while any(other.key == new.key for other in absent):
            new.namesake += 1
        absent.append(new)
    return absent, notes + about([students[s].name for s in unmatched], "roster-strangers")
