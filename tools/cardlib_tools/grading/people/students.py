"""A student, and the ways in which one person's name is written."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache

from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.lms import Claims
from cardlib_tools.grading.notes import listed

ROSTER = "roster"  # the system of a student who is known only from there


@dataclass
class Student:
    name: str  # as the download has it
    id: str = ""
    system: str = ""  # the LMS
    real_name: str = ""
    other_ids: list[str] = field(default_factory=list)
    namesake: int = 0  # tells apart rows of a roster that are alike
    label: str = ""  # the name, made unique; it heads the student's row
    dropped: bool = False
    aliases: list[str] = field(default_factory=list)  # the keys of work by mail, or of a roster
    files: Claims = field(default_factory=list)

    @property
    def key(self) -> str:
        """What stays the same from one run to the next."""
        return f"{self.system}:{self.id or self.name}:{self.namesake}"

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys([self.key, *self.aliases]))

    @property
    def shown(self) -> str:
        """The real name, with what it takes to tell two such apart."""
        if not self.real_name or words(self.real_name) == words(self.name):
            return self.label
        return f"{self.real_name} ({self.label})"


def label(students: list[Student]) -> None:
    """Two students with one name are told apart by their ids, or else by a number."""
    students.sort(key=lambda student: (student.name.casefold(), student.key))
    names = Counter(student.name for student in students)
    taken: set[str] = set()
    for student in students:
        shared = names[student.name] > 1 and student.id
        wanted = student.label = f"{student.name} ({student.id})" if shared else student.name
        number = 1
        while student.label in taken:
            number += 1
            student.label = f"{wanted} #{number}"
        taken.add(student.label)


def find_student(who: str, students: Sequence[Student], where: str) -> Student:
    """The one student with this label, id or name. An exact match comes before a loose one."""
    wanted = " ".join(who.split()).casefold()

    def fits(*texts: str) -> bool:
        return bool(wanted) and wanted in map(str.casefold, texts)

    found = (
        [s for s in students if s.label == who]
        or [s for s in students if fits(s.label, s.id)]
        or [s for s in students if fits(s.name, s.real_name, s.shown, *s.other_ids)]
        or [s for s in students if same_name(who, s.name) or same_name(who, s.real_name)]
    )
    if len(found) != 1:
        labels = [student.label for student in found or students]
        hint = f" It could be {listed(labels)}." if found else did_you_mean(who, labels)
        raise CourseError(
            f"{where}: there is no single student {who!r}. Write the name as grades.csv has it, "
            f"or the LMS's id.{hint}"
        )
    return found[0]


def words(name: str) -> list[str]:
    """Without case or punctuation, and with 'Doe, Jane' turned round."""
    last, _, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return [word for word in re.split(r"[\s_.,()-]+", f"{first} {last}") if word]


def same_name(one: str, other: str) -> bool:
    """'Jane Doe', 'Doe Jane', 'jane_doe' and Canvas's 'doejane' have a spelling in common."""
    return bool(spellings(one) & spellings(other))


def agree(one: str, other: str) -> bool:
    """Could these be one person? One may have a middle name that the other lacks."""
    fewer, more = sorted(({*_bare(one)}, {*_bare(other)}), key=len)
    return same_name(one, other) or (bool(fewer) and fewer <= more)


@cache  # each name is compared with the whole class
def spellings(name: str) -> frozenset[str]:
    parts = _bare(name)
    return frozenset("".join(parts[turn:] + parts[:turn]) for turn in range(len(parts)))


def _bare(name: str) -> list[str]:
    """The words without their accents and apostrophes, which file names often lose."""
    return [re.sub("[\u0300-\u036f'’/]", "", unicodedata.normalize("NFKD", w)) for w in words(name)]


def did_you_mean(word: str, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=2)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
