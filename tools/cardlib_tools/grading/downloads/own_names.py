"""Readers for downloads whose files were named by people, and not by an LMS."""

import re
from collections.abc import Iterable
from contextlib import suppress

from cardlib_tools.courses.notebook import Unreadable, read_notebook
from cardlib_tools.grading.downloads.archives import NOTEBOOK_MB, Entry, Folder
from cardlib_tools.grading.downloads.lms import Claims, Origin

_ENDING = re.compile(r"(?i)(\.ipynb|\.zip|\.json|\.txt)+$")
_COURSE_FOLDERS = {"exercises", "notebooks", "checks", "my-course", "solutions"}
# What browsers, editors and people add to the name of a file when they save it again.
_ANOTHER_COPY = re.compile(
    r"\(\d+\)|的?副本|(?<![^\W_])(copy of|kopie von|copi[ae] de|copy|untitled|old|new|final|draft|"
    r"backup|v(?=\d))\d*(?![^\W_])"
)


def students(folder: Folder) -> Claims:
    """Take each folder, zip or notebook for a student of that name."""
    claims = []
    for entry in filter(is_work, folder.entries):
        name = _stem(entry.top) if entry.is_loose else entry.top
        for notebook in folder.course if entry.is_loose else ():
            # ann_03_shuffling and ann_04_the_off_by_one are both Ann's.
            rest = re.sub(rf"{re.escape(notebook)}(\s*\(\d+\)|-Copy\d+)?", "", name).strip(" _-.")
            name = rest if notebook in name and rest else name
        claims.append((entry, Origin("", name)))
    return claims


def files(folder: Folder) -> Claims:
    """Take each notebook or zip for a student, whatever it is called and wherever it lies."""
    found = [entry for entry in folder.entries if entry.is_zip or entry.is_notebook()]
    return [(entry, Origin("", _stem("/".join(entry.inner)))) for entry in found]


def single(folder: Folder) -> Claims:
    """Take it all for one student's."""
    return [(entry, Origin("", _stem(folder.name))) for entry in filter(is_work, folder.entries)]


def is_work(entry: Entry) -> bool:
    """Could this be a student's work? A loose file such as the roster could not."""
    return not entry.is_loose or entry.is_zip or entry.is_notebook()


def is_a_course(folder: Folder) -> bool:
    """Is this one student's own copy of the course, or of its notebooks?"""
    stems = {_stem(entry.top) for entry in folder.entries if is_work(entry)}
    ours = stems <= {*folder.course, *_COURSE_FOLDERS}
    return ours and ("exercises" in stems or len(stems & {*folder.course}) > 1)


def name_in_path(path: Iterable[str], folder: Folder) -> str:
    """The part of a path that could be a person's name. 'Copy of 03_shuffling (1)' gives ''."""
    text = "/".join(_stem(part) for part in path if part not in _COURSE_FOLDERS).casefold()
    for notebook in folder.course:
        text = re.sub(rf"{re.escape(notebook.casefold())}(-\d\b)?", " ", text)
    return " ".join(re.findall(r"[^\W_]+", _ANOTHER_COPY.sub(" ", text)))


def notebooks_by_name(folder: Folder) -> dict[str, list[Entry]]:
    """The notebooks in a folder and in its zips, by the name in their paths."""
    found: dict[str, list[Entry]] = {}
    for entry in folder.entries:
        for item in folder.unzipped(entry):
            if not item.clutter and (item.is_zip or item.is_notebook()):
                found.setdefault(name_in_path(item.inner, folder), []).append(item)
    return found


def names_sharing_a_notebook(by_name: dict[str, list[Entry]], folder: Folder) -> list[str]:
    """Two or more names that each have the same exercise notebook, as in a class. Or else []."""
    names = sorted(filter(None, by_name))
    if len(names) < 2:
        return []
    held = {
        name: {n for entry in by_name[name] for n in _possible_notebooks(entry, folder)}
        for name in names
    }
    holders = ([name for name in names if notebook in held[name]] for notebook in folder.course)
    return next((found for found in holders if len(found) > 1), [])


def _possible_notebooks(entry: Entry, folder: Folder) -> list[str]:
    """The names of the course's notebooks that this file could be."""
    with suppress(Unreadable):
        return read_notebook(entry.read(NOTEBOOK_MB)).which(folder.course)
    return list(folder.course)


def _stem(name: str) -> str:
    return _ENDING.sub("", name) or name
