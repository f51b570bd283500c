"""The data files, pictures and modules that go out beside the notebooks."""

import ast
import posixpath
import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from cardlib_tools.authoring.publishing.choosing import RELEASED
from cardlib_tools.courses.notebook import is_python, read_course_notebook, without_magics
from cardlib_tools.files import CourseError

Files = Mapping[str, bytes]  # by their paths in a course
_TEXT = (".py", ".md", ".html", ".css", ".svg")


def asked_for(files: Files, spare: Files) -> dict[str, bytes]:
    """The spare files that these import or give the relative path of, and so on in turn."""
    found: dict[str, bytes] = {}
    unread = list(files.items()) if spare else []
    while unread:
        for path in sorted(set(_paths_in(*unread.pop())) & spare.keys() - found.keys()):
            found[path] = spare[path]
            unread.append((path, spare[path]))
    return found


def listed(entries: list[str], available: Files, spare: Files) -> dict[str, bytes]:
    """The spare files that are, or lie under, these entries of released.txt."""
    found: dict[str, bytes] = {}
    for entry in entries:
        top = posixpath.normpath(entry).lstrip("/")
        paths = [path for path in available if path == top or path.startswith(f"{top}/")]
        if not paths:
            raise CourseError(
                f"{RELEASED} lists {entry}, but no such file can go out. A path starts with "
                "notebooks/ or exercises/, and is not in exercises/hidden/ or exercises/solutions/."
            )
        if paths == [top] and top.endswith(".ipynb") and top not in spare:
            name = posixpath.basename(top).removesuffix(".ipynb")
            raise CourseError(f"{RELEASED} lists {entry}. Write its name alone: {name}")
        found |= {path: spare[path] for path in paths if path in spare}
    return found


def _paths_in(path: str, data: bytes) -> Iterator[str]:
    """Every path that a file may mean, from the course's root."""
    folder = posixpath.dirname(path)
    folders = {folder, folder.removesuffix("/checks")}  # a check runs in its notebook's folder
    for text in _texts(path, data):
        for relative in [*_quoted_paths(text), *_imported_paths(text)]:
            yield from (posixpath.normpath(posixpath.join(each, relative)) for each in folders)


def _texts(path: str, data: bytes) -> list[str]:
    if not path.endswith(".ipynb"):
        return [data.decode("utf-8-sig", "replace")] if path.endswith(_TEXT) else []
    return [cell.source for cell in read_course_notebook(path, data).cells]


def _quoted_paths(text: str) -> list[str]:
    """What stands in quotes or backticks, in a Markdown link, or after %run or %load."""
    quoted = [match[2] for match in re.finditer(r"""(["'`])(?=([^"'`\n]+)\1)""", text)]
    linked = re.findall(r"\](?:\(|: *)<([^>\n]+)>|\](?:\(|: *)([^\s)]+)", text)
    links = ["".join(groups).partition("#")[0] for groups in linked]
    run = re.findall(r"(?m)^%(?:run|load) +(?:-\w +)*(\S+)", text)
    return [*quoted, *run, *map(unquote, [*quoted, *links])]


def _imported_paths(text: str) -> Iterator[str]:
    code = without_magics(text)
    for node in ast.walk(ast.parse(code)) if "import" in code and is_python(code) else []:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        package = (getattr(node, "module", None) or "").split(".")
        upwards = "../" * (getattr(node, "level", 0) - 1)
        for alias in node.names:
            parts = [part for part in [*package, *alias.name.split(".")] if part]
            for depth in range(1, len(parts) + 1):
                module = upwards + "/".join(parts[:depth])
                yield from (f"{module}.py", f"{module}/__init__.py")
