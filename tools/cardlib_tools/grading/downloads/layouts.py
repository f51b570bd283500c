"""Choosing the layout of a download, and so sorting its files by student."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cardlib_tools.courses.catalog import Catalog
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads import archives, lms, own_names
from cardlib_tools.grading.downloads.archives import Entry, Folder, ZipSettings
from cardlib_tools.grading.downloads.attempts import ONE_MOODLE_ASSIGNMENT
from cardlib_tools.grading.downloads.lms import Claims
from cardlib_tools.grading.notes import Note, about, listed, note
from cardlib_tools.grading.people.students import Student

_MEANINGS = {
    "students": "a folder, a zip or a notebook for each student",
    "files": "each notebook is a student",
    "single": "it is all one student's",
    "sections": "a folder or a zip for each section, with different students in each",
    "weeks": "a folder or a zip for each week, with the same students in each",
}
_INDEXES = ("index.html", "submission_metadata.yml")  # an LMS's own


@dataclass
class Download:
    layout: str
    claims: Claims
    notes: list[Note] = field(default_factory=list)  # for the instructor to look at
    skipped: list[str] = field(default_factory=list)  # a line for each file that is nobody's

    @property
    def students(self) -> list[Student]:
        found: dict[str, Student] = {}
        for _, origin in self.claims:
            ids = [origin.other_id] if origin.other_id else []
            student = Student(origin.name, origin.id, origin.system, origin.real_name, ids)
            found.setdefault(student.key, student)
        return list(found.values())


class _Ambiguous(Exception):
    """Several layouts fit. The arguments are the reason, and then the names of those layouts."""


def read_download(
    source: Path, course: Catalog, limits: ZipSettings, layout: str | None = None
) -> Download:
    """Sort a download's files by student, in the given layout or else in the one that fits."""
    if layout is not None and layout not in LAYOUTS:
        raise CourseError(f"There is no layout {layout!r}. Use one of: {', '.join(LAYOUTS)}.")
    entries = archives.in_download(source, limits)
    real = [entry for entry in entries if not entry.clutter]
    whole = Folder(source.resolve().name, real, course, limits)
    try:
        found = _read(whole, layout)
    except _Ambiguous as ambiguous:
        raise CourseError(_ask_for_layout(source, whole, *ambiguous.args)) from None
    if not found.claims:
        raise CourseError(
            f"No name in {source} follows the layout {layout}."
            if layout
            else f"There are no submissions in {source}: no notebook, zip or folder."
        )
    if any(archives.UNREAD_LETTER in origin.name for _, origin in found.claims):
        raise archives.unread_names(source)
    taken = {entry.parts[:n] for entry, _ in found.claims for n in range(len(entry.parts) + 1)}
    strays = [entry.path for entry in real if entry.parts not in taken]
    found.skipped += [f"{path}: not a notebook, and in no student's folder" for path in strays]
    clutter = dict.fromkeys(entry.clutter for entry in entries if entry.clutter)
    found.skipped += [f"{path}: ignored, as the system's own" for path in clutter]
    found.notes += about([path for path in strays if not path.endswith(_INDEXES)], "strays")
    return found


def _read(folder: Folder, layout: str | None = None) -> Download:
    wrapper = ""
    while inner := _lone_folder(folder):
        if layout == "single":
            folder = inner
            break
        if not _is_the_class(inner, layout):
            break
        folder, wrapper = inner, inner.name
    found = Download(layout, LAYOUTS[layout](folder)) if layout else _detect_layout(folder)
    if layout in lms.READERS and found.claims:  # work that came by mail may lie beside it
        found.claims += own_names.students(_unclaimed(folder, found.claims))
    if wrapper:
        found.skipped.append(f"{wrapper}: read as the folder of the whole class")
    return found


def _lone_folder(folder: Folder) -> Folder | None:
    """The one folder or zip that holds all the work, unless an LMS says that it is a student's."""
    work = replace(folder, entries=list(filter(own_names.is_work, folder.entries)))
    if len({entry.top for entry in work.entries}) != 1 or _has_lms_names(folder):
        return None
    return next(work.subfolders(folder.limits), None)


def _has_lms_names(folder: Folder) -> bool:
    return any(reader(folder) for reader in lms.READERS.values())


def _is_the_class(folder: Folder, layout: str | None) -> bool:
    """Does this folder lie round a whole class, as when a folder is zipped?"""
    if _has_lms_names(folder) or folder.name == "submitted":
        return True
    if own_names.names_sharing_a_notebook(own_names.notebooks_by_name(folder), folder):
        return True
    if inner := _lone_folder(folder):
        return _is_the_class(inner, layout)
    named = {own_names.name_in_path([inner.name], folder) for inner in folder.subfolders()} - {""}
    if len(named) < 2 or any(entry.is_loose and entry.is_notebook() for entry in folder.entries):
        return False
    if layout is None:
        raise _Ambiguous(f"{folder.name} may be one student or a class", "single", "students")
    return True


def _detect_layout(folder: Folder) -> Download:
    """Let each LMS's reader take the files that fit it, and read the rest by their own names."""
    found, layouts = Download("", []), []
    for layout, reader in lms.READERS.items():
        claims = reader(folder)
        if claims and (reader is not lms.canvas or _is_canvas(folder, claims)):
            layouts.append(layout)
            found.claims += claims
            folder = _unclaimed(folder, claims)
    if not layouts and own_names.is_a_course(folder):
        return Download("single", own_names.single(folder))
    if claims := own_names.students(folder):
        layouts.append("students")
        found.claims += claims
        _refuse_ambiguous_copies(folder, claims)
        found.notes += _check_for_sections(folder, alone=layouts == ["students"])
    return replace(found, layout=" and ".join(layouts))


def _unclaimed(folder: Folder, claims: Claims) -> Folder:
    taken = {entry for entry, _ in claims}
    return replace(folder, entries=[entry for entry in folder.entries if entry not in taken])


def _is_canvas(folder: Folder, claims: Claims) -> bool:
    """Are these Canvas's names? hw_3_2025001_ann and hw_3_2025002_bob fit its pattern too."""
    by_id: dict[str, dict[str, list[Entry]]] = {}
    for entry, origin in claims:
        if entry.is_zip or entry.is_notebook():
            name = own_names.name_in_path([lms.canvas_original(entry)], folder)
            by_id.setdefault(origin.id, {}).setdefault(name, []).append(entry)
    whole = not own_names.students(_unclaimed(folder, claims))
    one_name = len({origin.name for _, origin in claims}) == 1
    if (whole and not one_name) or not any(
        own_names.names_sharing_a_notebook(s, folder) for s in by_id.values()
    ):
        return True
    if one_name and not whole:
        return False
    raise _Ambiguous("the names fit Canvas, but may be the students' own", "canvas", "students")


def _refuse_ambiguous_copies(folder: Folder, claims: Claims) -> None:
    """Raise if files such as x.ipynb and x (1).ipynb could be one student's or several's."""
    loose = [(entry, origin.name) for entry, origin in claims if entry.is_loose]
    alone = len({origin.name for _, origin in claims}) == 1
    for name, count in Counter(name for _, name in loose).items():
        tops = [entry.top for entry, other in loose if other == name]
        copies = any(sum(notebook in top for top in tops) > 1 for notebook in folder.course)
        if count > 1 and (not own_names.name_in_path([name], folder) or (alone and copies)):
            raise _Ambiguous(f"{listed(tops)} may be one student's or several", "files", "students")


def _check_for_sections(folder: Folder, alone: bool) -> list[Note]:
    """Note each folder that seems to hold a class. Raise if all of them may be sections."""
    crowded, by_name = {}, {}
    for inner in folder.subfolders():
        found = own_names.notebooks_by_name(inner)
        own = own_names.name_in_path([inner.name], folder)
        by_name[inner.name] = {name for name in found if name and own not in name}
        if names := own_names.names_sharing_a_notebook(found, folder):
            crowded[inner.name] = names
        elif not found:
            del by_name[inner.name]
    uses = Counter(name for names in by_name.values() for name in names)
    personal = [top for top in by_name.keys() - crowded if all(uses[n] > 1 for n in by_name[top])]
    if crowded and alone and not personal:
        top, names = next(iter(crowded.items()))
        reason = f"{top} holds one notebook under the names {listed(names)}"
        raise _Ambiguous(reason, "sections", "weeks", "students")
    return [note("crowded", folder=top, names=names) for top, names in crowded.items()]


def _read_each_subfolder(folder: Folder, same_students: bool) -> Claims:
    """Read each folder or zip as a download of its own."""
    parts = {inner.name: _read(inner).claims for inner in folder.subfolders(folder.limits)}
    claims = own_names.students(folder.loose_files())
    places = Counter(name for part in parts.values() for name in {o.name for _, o in part})
    for place, part in parts.items():
        for entry, origin in part:
            if same_students and origin.system == "Moodle":
                raise CourseError(ONE_MOODLE_ASSIGNMENT)
            if not same_students and not origin.id and places[origin.name] > 1:
                origin = replace(origin, name=f"{origin.name} ({place})")
            claims.append((entry, origin))
    return claims


def _ask_for_layout(source: Path, whole: Folder, reason: str, *layouts: str) -> str:
    lines = [f"Nothing was graded, because {source} can be read in several ways: {reason}."]
    for layout in layouts:
        with suppress(CourseError, _Ambiguous):
            names = [student.name for student in _read(whole, layout).students]
            lines.append(f"  --layout {layout}: {_MEANINGS.get(layout, 'a download from it')}")
            lines.append(f"      finds {len(names)}: {listed(names)}")
    return "\n".join([*lines, "Add the one that is right. --dry-run shows each student's files."])


LAYOUTS: dict[str, Callable[[Folder], Claims]] = {
    **lms.READERS,
    "students": own_names.students,
    "files": own_names.files,
    "single": own_names.single,
    "sections": partial(_read_each_subfolder, same_students=False),
    "weeks": partial(_read_each_subfolder, same_students=True),
}
