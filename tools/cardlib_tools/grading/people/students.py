"""A student, and finding one by a name or an id that the instructor typed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlib_tools.files import CourseError
from cardlib_tools.grading.notes import listed
from cardlib_tools.grading.people.names import did_you_mean, name_words, same_name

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
    aliases: list[str] = field(default_factory=list)  # other keys that mean this student

    @property
    def key(self) -> str:
        """A text that identifies this student, and stays the same from one run to the next."""
        return f"{self.system}:{self.id or self.name}:{self.namesake}"

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys([self.key, *self.aliases]))

    @property
    def shown(self) -> str:
        """The name for messages: the label, after the real name if that is different."""
        if not self.real_name or name_words(self.real_name) == name_words(self.name):
            return self.label
        return f"{self.real_name} ({self.label})"


def assign_labels(students: list[Student]) -> None:
    """Sort the students, and give each a unique label: the name, plus an id or a number."""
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
