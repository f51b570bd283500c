"""Sorting the files of a download by student."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from cardlib.course._classroom import archives, lms
from cardlib.course._classroom.archives import Entry, ZipLimits
from cardlib.course._classroom.lms import Origin
from cardlib.course._model.files import CourseError
from cardlib.course._model.notebook import Unreadable

_COURSE_FOLDERS = {"exercises", "notebooks", "checks", "my-course"}
_CLASS_FOLDER = re.compile(r"submi|download|homework|class|作业", re.IGNORECASE)
_NOBODYS = "{}: not a notebook, and in no student's folder"


@dataclass
class Student:
    name: str
    id: str = ""
    system: str = ""  # the LMS
    files: list[tuple[Entry, Origin]] = field(default_factory=list)
    namesake: int = 0  # tells apart rows of a roster that are alike
    label: str = ""  # the name, made unique; it heads the student's row

    @property
    def key(self) -> str:
        """What stays the same from one run to the next."""
        return f"{self.system}:{self.id or self.name}:{self.namesake}"


@dataclass
class Download:
    students: list[Student]
    notes: list[str]  # about files that belong to nobody


def read_download(source: Path, notebooks: Collection[str], limits: ZipLimits) -> Download:
    """`notebooks` are the names of the course's notebooks, which are no student's name."""
    entries = _entries(source, limits)
    clutter = dict.fromkeys(entry.clutter for entry in entries if entry.clutter)
    notes = [f"{path}: ignored, as the system's own" for path in clutter]
    entries = [entry for entry in entries if not entry.clutter]
    strays = [entry for entry in entries if _is_stray(entry)]
    notes += [_NOBODYS.format(entry.path) for entry in strays]
    entries = [entry for entry in entries if entry not in strays]
    depth = _wrappers(entries, notebooks, source)
    if depth:
        notes.append(f"{'/'.join(entries[0].parts[:depth])}: read as the folder of the whole class")
    tops = {entry.parts[depth] for entry in entries}
    origins = lms.read_names(tops, notebooks)
    stems = [top.removesuffix(".ipynb") for top in tops]
    one_student = "exercises" in tops or (len(tops) > 1 and sum(s in notebooks for s in stems) > 1)
    one_student &= all(s in notebooks or s in _COURSE_FOLDERS or s == "solutions" for s in stems)
    students: dict[str, Student] = {}
    for entry in entries:
        origin = origins.get(entry.parts[depth]) or _plain_origin(entry, depth, notebooks)
        if one_student:
            origin = Origin("", source.resolve().stem)
        if origin is None:
            notes.append(_NOBODYS.format(entry.path))
            continue
        student = Student(origin.name, origin.id, origin.system)
        students.setdefault(student.key, student).files.append((entry, origin))
    if not students:
        raise CourseError(f"There are no submissions in {source}: no notebook, zip or folder.")
    for student in students.values():
        _read_nbgrader_times(student, depth, source)
    return Download(list(students.values()), notes)


def label(students: list[Student]) -> None:
    """Two students with one name are told apart by their ids, or else by a number."""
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


def _entries(source: Path, limits: ZipLimits) -> list[Entry]:
    if not source.exists():
        raise CourseError(f"There is no folder or zip called {source}.")
    if source.is_dir():
        entries = list(archives.in_folder(source))
        real = [entry for entry in entries if not entry.clutter and not _is_stray(entry)]
        if len(real) == 1 and real[0].is_zip and not lms.read_names(real[0].parts):
            try:  # the folder may hold just the LMS's own zip
                inside = archives.in_zip(source / real[0].path, limits)
            except Unreadable:
                return entries
            if lms.read_names({entry.parts[0] for entry in inside}):
                return inside + [entry for entry in entries if entry != real[0]]
        return entries
    if source.suffix.lower() == ".ipynb":
        return [archives.in_file(source)]
    try:
        return archives.in_zip(source, limits)
    except Unreadable as error:
        hint = (
            " If that is right, raise --zip-files or --zip-mb." if "more than" in str(error) else ""
        )
        raise CourseError(f"{source} was refused: it is {error}.{hint}") from None


def _is_stray(entry: Entry) -> bool:
    """A loose file that is nobody's work, such as the roster."""
    if len(entry.parts) > 1 or entry.opener is None or entry.is_zip:
        return False
    return not lms.read_names(entry.parts) and not entry.is_notebook()


def _wrappers(entries: list[Entry], notebooks: Collection[str], source: Path) -> int:
    """How many folders lie round the whole class, as when a folder is zipped."""
    if not entries or source.name == "submitted":
        return 0
    for depth in range(1, min(len(entry.parts) for entry in entries)):
        folders = {entry.parts[depth - 1] for entry in entries}
        if len(folders) > 1 or lms.read_names(folders):
            break
        (folder,), inside = folders, {entry.parts[depth] for entry in entries}
        if folder == "submitted" or lms.read_names(inside):
            return depth
        names = {re.sub(r"\s*\(\d+\)", "", Path(name).stem) for name in inside}
        if names & _COURSE_FOLDERS:
            break
        enough = 2 if source.is_file() or _CLASS_FOLDER.search(folder) else 4
        if names & {*notebooks}:  # one student's folder, or a class where some kept the name
            work = [entry for entry in entries if _plain_origin(entry, depth, notebooks)]
            names = {
                entry.parts[depth]
                for entry in work
                if not entry.parts[depth].startswith(tuple(notebooks))
            }
            enough = 4
        if len(names) >= enough:
            return depth
    return 0


def _plain_origin(entry: Entry, depth: int, notebooks: Collection[str]) -> Origin | None:
    top = entry.parts[depth]
    if len(entry.parts) > depth + 1 or entry.opener is None:
        return Origin("", top)
    if not entry.is_zip and not entry.is_notebook():
        return None
    name = re.sub(r"(?i)(\.ipynb|\.zip|\.json|\.txt)+$", "", top) or top
    for notebook in notebooks:  # ann_03_shuffling and ann_04_the_off_by_one are both Ann's
        rest = re.sub(rf"{re.escape(notebook)}(\s*\(\d+\)|-Copy\d+)?", "", name).strip(" _-.")
        if notebook in name and rest:
            return Origin("", rest)
    return Origin("", name)


def _read_nbgrader_times(student: Student, depth: int, source: Path) -> None:
    """nbgrader has STUDENT/ASSIGNMENT/NOTEBOOK, beside timestamp.txt."""
    times = {}
    for entry, _ in student.files:
        if entry.parts[depth + 2 :] == ("timestamp.txt",):
            try:
                times[entry.parts[depth + 1]] = entry.read(0.001).decode("ascii", "replace")
            except Unreadable:
                continue
    for index, (entry, origin) in enumerate(student.files):
        submitted = "submitted" in (source.name, *entry.parts[:depth])
        if not origin.system and len(entry.parts) > depth + 2 and (times or submitted):
            assignment = entry.parts[depth + 1]
            time = re.match(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?", times.get(assignment, ""))
            feedback = f"{origin.name}/{assignment}/feedback.html"
            when = time[0].replace("T", " ") if time else ""
            student.files[index] = entry, Origin("nbgrader", origin.name, "", feedback, when)
